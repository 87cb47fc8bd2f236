"""The loop group of a graph with several holes, after Kornhauser, Miller and Spirakis.

Two tiles can change places only at a *hub*: a vertex on a cycle, or of degree 3 or more. A
*corridor* is a path of bridges with no hub inside. Hubs form one *zone* if an edge that is no
bridge joins them, or a corridor of at most k - 2 bridges, for k holes. A tile belongs to a zone
if there are holes enough to take it there with room to spare, and otherwise never passes another.
Each zone's tiles make their symmetric group, except on a graph that is one cycle.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from slidegroup.groups.factor import Factor, giant_factors
from slidegroup.groups.imprimitivity import block_numbers
from slidegroup.groups.orbits import connected_sets
from slidegroup.groups.standard import Rotations
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import tree_out
from slidegroup.model.wilson import components_of
from slidegroup.runtime.cache import derived


class Zone(NamedTuple):
    """Some hubs, and the cells whose tiles can use them when the holes are at home."""

    hubs: tuple[int, ...]
    tiles: tuple[int, ...]


def zone_factors(puzzle: Puzzle) -> list[Factor]:
    if (ring := cycle_of(puzzle)) is not None:
        holes = set(puzzle.goal.holes)
        tiles = tuple(cell for cell in ring if cell not in holes)
        return [Factor(tiles, Rotations(len(tiles)))] if len(tiles) > 1 else []
    return [factor for zone in zones_of(puzzle) for factor in giant_factors(zone.tiles, False)]


def cycle_of(puzzle: Puzzle) -> tuple[int, ...] | None:
    """The cells in turn, if the board is one cycle."""
    board = puzzle.graph
    assert board is not None
    if board.rule.rectangle and board.rule.rectangle[:2] != (2, 2):
        return None
    parts = components_of(board)
    return (parts[0].entry, *parts[0].cells) if [part.case for part in parts] == ["cycle"] else None


@derived
def zones_of(puzzle: Puzzle) -> list[Zone]:
    """The zones of a board that is not a cycle."""
    board, holes = puzzle.graph, set(puzzle.goal.holes)
    assert board is not None
    cells = range(board.degree)
    if board.rule.rectangle:
        whole = Zone(tuple(cells), tuple(cell for cell in cells if cell not in holes))
        return [whole] if min(board.rule.rectangle[:2]) > 1 else []
    links, serving = _links(board, holes)
    zones = [tuple(sorted(hubs)) for hubs in connected_sets(sorted(links), links.__getitem__)]
    zone_of, tiles = block_numbers(zones, board.degree), defaultdict(list)
    for cell in sorted(serving.keys() - holes):
        tiles[zone_of[serving[cell]]].append(cell)
    return [Zone(hubs, tuple(tiles[number])) for number, hubs in enumerate(zones)]


def holes_beyond(puzzle: Puzzle, holes: Collection[int]) -> dict[tuple[int, int], int]:
    """For each bridge, from either end, how many of some holes are on its far side."""
    board, beyond = puzzle.graph, dict[tuple[int, int], int]()
    assert board is not None
    if board.rule.rectangle and min(board.rule.rectangle[:2]) > 1:
        return beyond
    tree, below = tree_out(board), Counter(holes)
    for cell in list(tree)[:0:-1]:
        below[tree[cell]] += below[cell]
    for entry, (cell, *_), case, _ in components_of(board):
        if case == "bridge":
            beyond[entry, cell], beyond[cell, entry] = below[cell], len(holes) - below[cell]
    return beyond


def _links(board: Puzzle, holes: set[int]) -> tuple[dict[int, list[int]], dict[int, int]]:
    """Two maps: from each hub to the hubs joined to it, and from each cell to a hub it can use."""
    forks = (cell for cell in range(board.degree) if len(set(board.neighbours(cell))) > 2)
    links: dict[int, list[int]] = {cell: [] for cell in forks}
    bridges: dict[int, list[int]] = defaultdict(list)
    for part in components_of(board):
        for cell, others in part.neighbours.items():
            (bridges[cell] if part.case == "bridge" else links.setdefault(cell, [])).extend(others)
    beyond = holes_beyond(board, holes)

    def corridor(hub: int, cell: int) -> Iterator[tuple[int, int]]:
        last = hub
        yield cell, last
        while cell not in links and len(bridges[cell]) == 2:
            cell, last = sum(bridges[cell]) - last, cell
            yield cell, last

    serving = {h: h for h in links if all(beyond[h, other] < len(holes) for other in bridges[h])}
    for hub in links:
        for first in bridges[hub]:
            for distance, (cell, last) in enumerate(corridor(hub, first), 1):
                if beyond[cell, last] > distance:
                    serving.setdefault(cell, hub)
            if cell in links and distance <= len(holes) - 2:
                links[hub].append(cell)
    return links, serving
