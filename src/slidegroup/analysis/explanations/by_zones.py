"""Several holes: a tile keeps to its zone, or if it has none, to its turn in a corridor."""

from slidegroup.analysis.explanations.by_group import MOST_FACTORS, by_rotation
from slidegroup.analysis.explanations.setting import Setting, Steps
from slidegroup.model.loops import loop_group
from slidegroup.model.zones import cycle_of, zones_of
from slidegroup.runtime.text import counted
from slidegroup.runtime.traversal import search_tree


def by_zones(setting: Setting) -> Steps:
    group, images = loop_group(setting.puzzle), setting.images
    yield from setting.bringing_hole_home()
    yield from zoning(setting)
    if cycle_of(setting.puzzle):
        yield from (by_rotation(setting, factor.support) for factor in group.factors)
    elif (stray := group.first_stray(images)) is not None:
        cell = images[stray]
        yield (
            f"Tile {setting.tile(stray)} is on {setting.cells([cell])}. "
            f"{confinement(setting, cell)} But it belongs on {setting.cells([stray])}."
        )
    elif len(group.factors) == 1 and len(group.factors[0].support) == len(group.domain):
        yield "That is every tile, so their order does not matter."
    else:
        yield "Here each tile is in the zone where it belongs, or has none and is in its place."


def zoning(setting: Setting) -> Steps:
    """What closed paths can do on this board, with this many holes."""
    puzzle = setting.puzzle
    if ring := cycle_of(puzzle):
        yield (
            f"The board is one cycle, through {setting.cells(ring)}. No tile can pass another, "
            "however many holes there are, so closed paths only turn the tiles round."
        )
        return
    yield (
        "Tiles can change places only at a hub: a cell on a cycle, or with three neighbours or "
        "more. With a second hole, one tile can wait there while another goes by, which exchanges "
        "just those two; so parity is no obstacle."
    )
    if not (zones := zones_of(puzzle)):
        yield "This board is one corridor, with no hub, so its tiles stay in the same order."
        return
    holes = puzzle.hole.count
    if sum(len(zone.hubs) for zone in zones) < puzzle.degree or len(zones) > 1:
        corridor = f", or a corridor of at most {counted(holes - 2, 'edge')}" * (holes > 2)
        yield (
            f"With {holes:,} holes, two hubs are in one zone if a cycle joins them{corridor}. A "
            "tile can use a zone if it can get to one of its hubs with a hole to spare, which from "
            f"d edges away takes d + 1 holes. This board has {counted(len(zones), 'zone')}."
        )
    mixing = [zone for zone in zones if len(zone.tiles) > 1]
    for hubs, tiles in mixing[:MOST_FACTORS]:
        where = f"the hub{'s' * (len(hubs) > 1)} {setting.cells(hubs)}"
        yield (
            f"{'Every cell is a hub, and' if len(hubs) == puzzle.degree else f'At {where},'} "
            f"closed paths can put the tiles on {setting.cells(tiles)} in any order "
            "(Kornhauser, Miller and Spirakis)."
        )
    if more := len(mixing[MOST_FACTORS:]):
        yield f"The same goes for {counted(more, 'more zone')}."


def confinement(setting: Setting, cell: int) -> str:
    """Why the tile on a cell can go only where it can, when the holes are at home."""
    puzzle = setting.puzzle
    zones, board = zones_of(puzzle), puzzle.graph
    assert board is not None
    if zone := next((zone for zone in zones if cell in zone.tiles), None):
        return (
            f"It can use only the zone of {setting.cells(zone.hubs)}, so closed paths keep it "
            f"within {{{setting.cells(zone.tiles)}}}."
        )
    hubs, holes = {hub for zone in zones for hub in zone.hubs}, set(puzzle.goal.holes)
    ways = []
    for first in sorted(set(board.neighbours(cell))):
        side = [*search_tree(first, lambda c: set(board.neighbours(c)) - {cell})]
        # Up to its first hub, a side is a corridor.
        distance = next((n for n, other in enumerate(side, 1) if other in hubs), 0)
        if count := len(holes.intersection(side)):
            ahead = "there is no hub"
            if distance:
                hub = setting.cells([side[distance - 1]])
                ahead = f"the hub {hub} is {counted(distance, 'edge')} away"
            ways.append(
                f"towards {setting.cells([first])} {ahead}, and that side has "
                f"{counted(count, 'hole')}"
            )
    return f"It can use no hub: {'; '.join(ways)}. So closed paths leave it where it is."
