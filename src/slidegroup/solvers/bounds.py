"""Lower bounds on the length of a solution that need no tables and no search."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence, Set
from itertools import pairwise

from slidegroup.model.distances import WORDS_PER_STEP, most_tiles_shifted, tile_distances
from slidegroup.model.labelling import homes_of
from slidegroup.model.lattice import Grid
from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.model.routes import way_home
from slidegroup.runtime.budget import checked, checkpoint

# Machine words handled while the tiles' distances are measured: about a second's work.
_MOST_WORK = 300_000_000
# The words allowed for each second of a time limit.
_WORK_A_SECOND = 20_000_000


def lower_bound(position: Position, seconds: float = math.inf) -> int:
    """No fewer moves than this solve the position. It uses a small share of a solver's `seconds`.

    >>> import slidegroup as sg
    >>> lower_bound(sg.read_position("8", "867254301"))
    23
    """
    puzzle = position.puzzle
    if position.is_solved:
        return 0
    if grid := puzzle.rule.rectangle:
        return (
            _on_rectangle(position, grid) if puzzle.goal.is_unique else _by_colour(position, grid)
        )
    work = int(min(_MOST_WORK, _WORK_A_SECOND * max(0, seconds)))
    distances = tile_distances(position, work)
    bound = max(1, *distances, -(-sum(distances) // most_tiles_shifted(puzzle)))
    if puzzle.goal.is_unique and puzzle.place_count == 1:
        bound = max(bound, _by_gaps(position, work))
    return _with_hole(position, bound)


def _with_hole(position: Position, bound: int) -> int:
    """A bound raised to the length of the hole's way home, and to its parity."""
    puzzle = position.puzzle
    if puzzle.goal.loose_holes:
        return bound
    to_home = len(way_home(puzzle, position.place))
    # The way that several holes take is not the shortest.
    bound = max(bound, to_home) if not puzzle.hole.is_several else bound
    return bound + (bound - to_home) % 2 if puzzle.is_bipartite else bound


def _by_gaps(position: Position, work: int) -> int:
    """Consecutive points must hold consecutive tiles, and a move brings few such together.

    This is Helmert's gap bound for pancakes. It holds for any rule.
    """
    points, moves = range(position.puzzle.degree - 1), position.puzzle.moves_from(0)
    if sum(len(move.shifts) for move in moves) * WORDS_PER_STEP > work:
        return 0

    def parted(move: Move) -> int:
        checkpoint()
        to = dict(move.shifts)
        pairs = {p for point in to for p in (point - 1, point) if p in points}
        return sum(abs(to.get(p, p) - to.get(p + 1, p + 1)) != 1 for p in pairs)

    gaps = sum(abs(a - b) != 1 for a, b in pairwise(position.tiles))
    return -(-gaps // (max(map(parted, moves), default=0) or 1))


def _on_rectangle(position: Position, grid: Grid) -> int:
    width, tiles = grid.columns, position.tiles
    holes = frozenset(position.puzzle.goal.holes)
    astray = [(c, tile) for c, tile in checked(enumerate(tiles)) if tile != c and tile not in holes]
    down = [abs(cell // width - tile // width) for cell, tile in astray]
    across = [abs(cell % width - tile % width) for cell, tile in astray]
    if grid.metric == "multi":
        return _pushes(down, grid.rows) + _pushes(across, grid.columns)
    conflicts = _conflicts(tiles, [cell for cell, _ in astray], holes, width)
    return sum(down) + sum(across) + 2 * conflicts


def _by_colour(position: Position, grid: Grid) -> int:
    """Alike tiles need never pass each other, so their rows are matched in turn, as are columns."""
    puzzle, width = position.puzzle, grid.columns
    cells: dict[int, list[int]] = {}
    for cell, colour in checked(enumerate(position.colours)):
        cells.setdefault(colour, []).append(cell)
    down, across, slides = list[int](), list[int](), 0
    # The tiles that have no home of their own.
    unsure = set(puzzle.goal.holes)
    for colour, homes in checked(homes_of(puzzle).items()):
        here, rows, columns = cells[colour], [], []
        if len(here) == len(homes):
            rows = _matched([cell // width for cell in here], [cell // width for cell in homes])
            columns = _matched([cell % width for cell in here], [cell % width for cell in homes])
        down += rows
        across += columns
        slides += max(sum(rows) + sum(columns), len(set(here).difference(homes)))
        unsure.update(homes if len(homes) > 1 else ())
    if grid.metric == "multi":
        by_lines = _pushes(down, grid.rows) + _pushes(across, grid.columns)
        return max(by_lines, -(-slides // most_tiles_shifted(puzzle)))
    conflicts = _conflicts(position.tiles, range(puzzle.degree), unsure, width)
    return _with_hole(position, slides + 2 * conflicts)


def _matched(numbers: list[int], others: list[int]) -> list[int]:
    """The distances in the matching that has both the least sum and the least greatest."""
    return [abs(a - b) for a, b in zip(sorted(numbers), sorted(others), strict=True)]


def _conflicts(tiles: Sequence[int], cells: Sequence[int], but: Set[int], width: int) -> int:
    """How many tiles, but for some, must step off their own lines through these cells."""
    rows = (
        [tile for tile in tiles[row * width : (row + 1) * width] if tile // width == row]
        for row in {cell // width for cell in cells}
    )
    columns = (
        [tile for tile in tiles[column::width] if tile % width == column]
        for column in {cell % width for cell in cells}
    )
    return sum(_must_leave(t for t in line if t not in but) for line in (*rows, *columns))


def _pushes(distances: list[int], side: int) -> int:
    """A push takes each of up to side - 1 tiles one step."""
    return max(*distances, 0, -(-sum(distances) // max(1, side - 1)))


def _must_leave(line: Iterable[int]) -> int:
    """Of tiles on their own line, all but an increasing subsequence must step off it and back."""
    checkpoint()
    ends: list[int] = []
    count = 0
    for tile in line:
        index = bisect_left(ends, tile)
        ends[index : index + 1] = [tile]
        count += 1
    return count - len(ends)
