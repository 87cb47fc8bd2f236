"""Alike tiles and wildcards: can closed paths take each tile to some cell of its kind?"""

from collections import Counter
from dataclasses import replace
from itertools import islice

from slidegroup.analysis.explanations.by_group import MOST_FACTORS, the_group
from slidegroup.analysis.explanations.by_zones import confinement, zoning
from slidegroup.analysis.explanations.setting import MOST_SHOWN, Setting, Steps, parity_text
from slidegroup.analysis.group_report import proof_by_wilson
from slidegroup.groups.colourings import factor_transporter, orbit_size, transporter
from slidegroup.groups.factor import Factor
from slidegroup.groups.permutation import Images, compose, inverse, is_even
from slidegroup.groups.standard import Giant, Rotations
from slidegroup.model.labelling import classes_of, endings
from slidegroup.model.loops import loop_group
from slidegroup.model.position import Goal, Position
from slidegroup.model.routes import closed
from slidegroup.model.wilson import wilson_factors
from slidegroup.model.zones import cycle_of
from slidegroup.runtime.text import ANY, abbreviated, counted, listed, shorten


def by_colours(setting: Setting) -> Steps:
    puzzle, group = setting.puzzle, loop_group(setting.puzzle)
    yield from _kinds(setting)
    if not puzzle.goal.loose_holes:
        yield from _by_kinds(setting)
        return

    def leads_to(ending: Position, start: Images) -> bool:
        return transporter(group, start, closed(ending).colours) is not None

    if ending := next((each for each in endings(puzzle) if leads_to(each, setting.colours)), None):
        yield f"A hole may end on a {ANY} too. Aim to leave {_emptied(setting, ending)} empty."
        yield from _by_kinds(_aiming_at(setting, ending))
        return
    classes = classes_of(puzzle)
    yield f"A hole may end on a {ANY} too. " + (
        "Moves lead from any board that meets the goal to any other, so one of them decides."
        if len(classes) == 1
        else f"The boards that meet the goal fall into {len(classes):,} classes, and moves lead "
        "from any board to the others of its class. So it is enough to try one of each."
    )
    for number, start in enumerate(islice(classes, MOST_FACTORS)):
        ending = next(each for each in endings(puzzle) if leads_to(each, start.colours))
        yield f"Try to leave {_emptied(setting, ending)} empty{' instead' * bool(number)}."
        yield from _by_kinds(_aiming_at(setting, ending), with_group=not number)
    if len(classes) > MOST_FACTORS:
        yield "The others fail the same tests."


def _kinds(setting: Setting) -> Steps:
    puzzle = setting.puzzle
    holes = set(puzzle.goal.holes)
    counts = Counter(
        puzzle.marks[front].rstrip("'") for front in puzzle.fronts if front not in holes
    )
    alike = [_these(name, count) for name, count in counts.items() if count > 1 and name != ANY]
    if alike:
        yield f"Alike tiles may end on one another's cells: {listed(alike, 12)}."
    if ANY in counts:
        yield (
            f"The goal leaves {counted(counts[ANY], 'tile')} unnamed. Such a tile is written "
            f"{ANY}, and may end on any cell that is marked {ANY}."
        )


def _emptied(setting: Setting, ending: Position) -> str:
    return setting.cells(setting.puzzle.holes(ending.place))


def _aiming_at(setting: Setting, ending: Position) -> Setting:
    goal = setting.goal
    tiles = compose(ending.tiles, goal.tiles)
    return Setting(setting.position, Goal(goal.puzzle, tiles, ending.place, goal.free))


def _by_kinds(setting: Setting, with_group: bool = True) -> Steps:
    """The test, if the holes must end at home: first orbit by orbit, then factor by factor."""
    puzzle, group = setting.puzzle, loop_group(setting.puzzle)
    have, want, graph = setting.colours, puzzle.goal.colours, puzzle.graph
    yield from setting.bringing_hole_home()
    if with_group and puzzle.hole.is_several:
        yield from zoning(setting)
    elif with_group:
        yield f"{the_group(group)} {proof_by_wilson(graph, group) if graph else ''}"
    if graph and not puzzle.hole.is_several and not puzzle.rule.rectangle:
        # The same group, but a cycle's factor is known to be its rotations.
        group = replace(group, factors=tuple(wilson_factors(graph)))
    held, needed = (Counter(zip(group.orbit_leaders, c, strict=True)) for c in (have, want))
    if lacking := needed - held:
        leader, colour = min(lacking, key=lambda pair: (pair[1] in puzzle.goal.free, pair))
        yield _shortage(setting, leader, colour)
        return
    if len({*compose(group.domain, group.orbit_leaders)}) > 1:
        yield "Each set of cells that closed paths mix holds the tiles that the goal wants there."
    disturbed = [f for f in group.factors if compose(f.support, have) != compose(f.support, want)]
    failing = [factor for factor in disturbed if factor_transporter(factor, have, want) is None]
    for factor in failing[:1] or disturbed[:MOST_FACTORS]:
        yield from _by_factor(setting, factor)
    if not disturbed:
        yield "The board now meets the goal."
    elif not failing and disturbed[MOST_FACTORS:]:
        yield "The other sets of tiles that mix pass the same tests."


def _shortage(setting: Setting, cell: int, colour: int) -> str:
    puzzle = setting.puzzle
    orbit, name = loop_group(puzzle).orbit(cell), puzzle.tile_names[colour]
    if len(orbit) > 1:
        held, needed = (
            compose(orbit, c).count(colour) for c in (setting.colours, puzzle.goal.colours)
        )
        return (
            f"Closed paths keep the tiles on {setting.cells(orbit)} among themselves, and {name} "
            f"is on {held:,} of those cells. But the goal has it on {needed:,}."
        )
    is_zoned = puzzle.hole.is_several and not cycle_of(puzzle)
    return (
        f"Tile {puzzle.tile_names[setting.colours[cell]]} is on {setting.cells([cell])}. "
        f"{confinement(setting, cell) if is_zoned else 'Closed paths never move it.'} "
        f"But the goal has {name} there."
    )


def _by_factor(setting: Setting, factor: Factor) -> Steps:
    puzzle, (support, action) = setting.puzzle, factor
    found, cells = (
        factor_transporter(factor, setting.colours, puzzle.goal.colours),
        setting.cells(support),
    )
    now, then = (
        compose(compose(support, c), puzzle.tile_names)
        for c in (setting.colours, puzzle.goal.colours)
    )
    if isinstance(action, Rotations):
        outcome = f"A turn of {counted(found[0], 'step')}" if found else "But no turn"
        yield (
            f"Going round {cells}, the tiles read {shorten(' '.join(now))}, and the goal reads "
            f"{shorten(' '.join(then))}. {outcome} makes one into the other."
        )
    elif isinstance(action, Giant) and action.alternating:
        yield from _by_parity(cells, now, then)
    elif isinstance(action, Giant):
        yield f"The tiles on {cells} are those that the goal has there, and any order can be made."
    elif found:
        yield f"One of the permutations of {cells} that closed paths make suits every tile."
        if len(support) <= MOST_SHOWN:
            labels = compose(support, puzzle.labels)
            yield [["tile", *now], ["is on", *labels], ["goes to", *compose(found, labels)]]
    else:
        ways = orbit_size(replace(loop_group(puzzle), factors=(factor,)), puzzle.goal.colours)
        yield (
            f"Closed paths lay the goal's tiles on {cells} in {abbreviated(ways)} ways that look "
            f"different. But {shorten(' '.join(now))} is none of them, as a search through the "
            "group shows."
        )


def _by_parity(cells: str, now: tuple[str, ...], then: tuple[str, ...]) -> Steps:
    """Tell the alike tiles apart, and if that makes an odd permutation, think again."""
    counts = Counter(then)
    even = f"Closed paths make just the even permutations of the tiles on {cells}."
    if counts[ANY] > 1:
        yield (
            f"{even} Two of them do not matter, and exchanging those two turns an odd permutation "
            "into an even one, so the tiles that matter can be put anywhere."
        )
        return
    board, goal = _numbered(now, counts), _numbered(then, counts)
    homes = {name: home for home, name in enumerate(goal)}
    images = list(inverse([homes[name] for name in board]))
    twin = min(counts, key=lambda name: (counts[name] == 1, counts[name]))
    numbering = "Number alike tiles from first to last." if counts[twin] > 1 else "None are alike."
    yield f"{even} {numbering}"
    if len(goal) <= MOST_SHOWN:
        yield [["tile", *board], ["goal", *goal]]
    yield f"The tiles have gone from their cells in the goal by {parity_text(images, goal)}."
    if is_even(images):
        return
    if counts[twin] == 1:
        yield "But with no two tiles alike, nothing can change that."
        return
    a, b = homes[f"{twin}#1"], homes[f"{twin}#2"]
    images[a], images[b] = images[b], images[a]
    which = _these(twin, 2) if counts[twin] == 2 else f"{goal[a]} and {goal[b]}"
    yield (
        f"So exchange {which}: let each end on the other's cell, which looks the same. That gives "
        f"{parity_text(images, goal)}."
    )


def _numbered(names: tuple[str, ...], counts: Counter[str]) -> list[str]:
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(f"{name}#{seen[name]}" if counts[name] > 1 else name)
    return numbered


def _these(name: str, count: int) -> str:
    """`the two Rs`, `the 7 red tiles`."""
    kind = f"{name}s" if name.isupper() else f"{name} tiles"
    return f"the {'two' if count == 2 else f'{count:,}'} {kind}"
