"""Why a position can be solved, or cannot, in a clause that a person can follow."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise

from slidegroup.groups.chain import Chain
from slidegroup.groups.colourings import factor_transporter, orbit_size
from slidegroup.groups.factor import Action, Factor
from slidegroup.groups.group import Group
from slidegroup.groups.orders import abridged
from slidegroup.groups.permutation import (
    Images,
    abridged_cycles,
    compose,
    inverse,
    is_even,
    restrict,
)
from slidegroup.groups.standard import Giant, Rotations
from slidegroup.model.loops import loop_group
from slidegroup.model.position import Position
from slidegroup.model.routes import closed
from slidegroup.runtime.text import ANY, listed, shorten

# Names some tiles, given their homes.
Namer = Callable[[Iterable[int]], str]


def reason_by_tiles(here: Position, tiles: Namer) -> tuple[bool, str]:
    """The verdict and its reason, where each tile has a home of its own."""
    group, images = loop_group(here.puzzle), inverse(here.tiles)
    cycles = abridged_cycles(images, group.labels, 90)
    difference = f"the tiles differ from the goal by the permutation {cycles}"
    obstacle = _obstacle(group, images, tiles, difference)
    return not obstacle, obstacle or _membership(group, cycles, difference)


def reason_by_zones(position: Position, tiles: Namer) -> tuple[bool, str]:
    """Likewise with several holes, in words that hold whichever way the holes go home."""
    puzzle, here = position.puzzle, closed(position)
    group, images = loop_group(puzzle), inverse(here.tiles)
    labels, action, holes = group.labels, _only_action(group), f"with {puzzle.hole.count:,} holes"
    if isinstance(action, Rotations):
        ring, rule = group.factors[0].support, "the board is one cycle, so no tile can pass another"
        laid = compose(ring, here.tiles)
        after = dict(pairwise([*ring, ring[0]]))
        for tile, following in pairwise([*laid, laid[0]]):
            if following != after[tile]:
                return False, (
                    f"{rule}; going one way round, tile {tiles([tile])} is followed by "
                    f"{tiles([following])}, and in the goal by {tiles([after[tile]])}"
                )
        return True, f"{rule}, but the tiles are in the right order round it"
    if (stray := group.first_stray(images)) is not None:
        reach, cell = group.orbit(images[stray]), labels[position.tiles.index(stray)]
        others = tiles(sorted({*compose(reach, here.tiles)} - {stray}))
        return False, (
            f"tile {tiles([stray])} is on cell {cell} and belongs on "
            f"{labels[stray]}, but {holes} it can change places with "
            f"{f'only {others}' if others else 'no other tile'}, so whenever the holes are home it "
            f"is on {listed(compose(reach, labels), last='or')}"
        )
    if action:
        return True, f"{holes}, any two tiles can change places and leave the rest as they were"
    if not group.factors:
        return True, f"{holes} no tile can pass another, but bringing the holes home solves it"
    return True, (
        f"{holes}, not all the tiles can change places; but once the holes are home, each tile is "
        "on its own cell or can change places with the tile that is there"
    )


def why_colours_match(here: Position) -> str:
    """For a solvable position with alike tiles, which are labelled as they are read."""
    puzzle, group = here.puzzle, loop_group(here.puzzle)
    images, action = inverse(here.tiles), _only_action(group)
    if not isinstance(action, Giant):
        if puzzle.goal.loose_holes:
            return f"closed paths{_named(group)} can bring home every tile that matters"
        return (
            f"one of the {abridged(group.order_powers)} permutations that closed paths make"
            f"{_named(group)} takes each tile to a cell of its kind"
        )
    if not action.alternating:
        return "closed paths make every permutation of the tiles"
    if is_even(images):
        return (
            "matching alike tiles with their cells from first to last gives an even permutation, "
            "and closed paths make every even permutation"
        )
    colour, count = min(
        ((c, n) for c, n in Counter(compose(group.domain, puzzle.goal.colours)).items() if n > 1),
        key=lambda pair: pair[1],
        default=(0, 0),
    )
    if not count:
        return "the permutation is odd, but the hole may end elsewhere, where it is even"
    name, which = puzzle.tile_names[colour], "the two" if count == 2 else "two of the"
    kind = (
        "tiles that do not matter"
        if name == ANY
        else f"{name}s"
        if name.isupper()
        else f"{name} tiles"
    )
    return (
        "matching alike tiles with their cells from first to last gives an odd permutation, and "
        f"closed paths make only even ones; but exchange {which} {kind}, and it is even"
    )


def why_colours_differ(here: Position) -> str:
    """What keeps a position with alike tiles from the goal that has the hole at home."""
    puzzle, group = here.puzzle, loop_group(here.puzzle)
    have, want, leaders = here.colours, puzzle.goal.colours, group.orbit_leaders
    held, needed = (Counter(zip(leaders, colours, strict=True)) for colours in (have, want))
    if lacking := needed - held:
        leader, colour = min(lacking, key=lambda pair: (pair[1] in puzzle.goal.free, pair))
        cells, name = [group.labels[p] for p in group.orbit(leader)], puzzle.tile_names[colour]
        if len(cells) == 1:
            found = puzzle.tile_names[have[leader]]
            return f"cell {cells[0]} needs {name} and has {found}, which closed paths never move"
        return (
            f"closed paths keep the tiles on cells {listed(cells)} among themselves, and the goal "
            f"has {name} on {needed[leader, colour]:,} of them, not on {held[leader, colour]:,}"
        )
    support, action = next(f for f in group.factors if factor_transporter(f, have, want) is None)
    cells = [group.labels[point] for point in support]
    if isinstance(action, Rotations):
        now, then = (
            shorten(" ".join(compose(compose(support, c), puzzle.tile_names))) for c in (have, want)
        )
        return (
            f"closed paths only turn the tiles on cells {listed(cells)} round their cycle, "
            f"and no turn of {now} gives {then}"
        )
    if isinstance(action, Giant):
        return (
            f"no two of the tiles on cells {listed(cells)} are alike, they differ from the goal by "
            "an odd permutation, and closed paths make only even ones"
        )
    ways = orbit_size(group, want)
    return f"this is none of the {ways:,} ways that closed paths{_named(group)} lay these tiles"


def _only_action(group: Group) -> Action | None:
    is_one = len(group.factors) == 1 and len(group.factors[0].support) == len(group.domain)
    return group.factors[0].action if is_one else None


def _named(group: Group) -> str:
    return f" (the group {shorten(group.name)})" if group.name else ""


def _membership(group: Group, cycles: str, difference: str) -> str:
    if cycles == "()":
        return "every tile is in its place"
    if isinstance(action := _only_action(group), Giant):
        if action.alternating:
            return f"{difference}, which is even, and closed paths make every even permutation"
        return f"{difference}, and closed paths make every permutation"
    order = abridged(group.order_powers)
    return f"{difference}, one of the {order} that closed paths make{_named(group)}"


def _obstacle(group: Group, images: Images, tiles: Namer, difference: str) -> str | None:
    """What keeps a permutation out of the loop group, or None if it is in it."""
    if (stray := group.first_stray(images)) is not None:
        cell = images[stray]
        reach = [group.labels[point] for point in group.orbit(cell)]
        fate = f"keep it on {listed(reach, last='or')}" if len(reach) > 1 else "never move it"
        return (
            f"tile {tiles([stray])} is on cell {group.labels[cell]} and belongs on "
            f"{group.labels[stray]}, but closed paths {fate}"
        )
    factor = group.failing_factor(images)
    if factor is None:
        return None
    support, action = factor
    if isinstance(action, Rotations):
        return (
            f"tiles {tiles(support)} are out of that cyclic order, "
            "and closed paths only turn them round their cycle"
        )
    if not isinstance(action, Giant):
        local = restrict(images, support)
        if is_even(local) or not all(map(is_even, action.generators)):
            return _forced_tile(group, factor, factor.chain(), local, tiles)
    where = "" if len(support) == len(group.domain) else f" on tiles {tiles(support)}"
    return f"{difference}, which is odd{where}, and closed paths make only even ones"


def _forced_tile(
    group: Group,
    factor: Factor,
    chain: Chain,
    local: Images,
    tiles: Namer,
) -> str:
    """Find the group's element that agrees on most of the base, and a tile where it does not."""
    support, labels = factor.support, group.labels
    residue, depth = chain.sift(local)
    fixed = tiles(sorted(support[point] for point in chain.base[:depth]))
    given = f"with tile{'s' * (depth > 1)} {fixed} where {'they are' if depth > 1 else 'it is'}"
    if depth < len(chain.base):
        point = chain.base[depth]
        cell = labels[support[local[point]]]
        return f"{given}, no closed path puts tile {tiles([support[point]])} on cell {cell}"
    forced = compose(inverse(residue), local)
    point = next(point for point, image in enumerate(local) if image != forced[point])
    return (
        f"{given}, the rest are decided: tile {tiles([support[point]])} would have to be on cell "
        f"{labels[support[forced[point]]]}, and it is on {labels[support[local[point]]]}"
    )
