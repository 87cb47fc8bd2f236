"""Any rule: test the position against each factor of the loop group."""

from slidegroup.analysis.explanations.setting import MOST_SHOWN, Setting, Steps, parity_text
from slidegroup.analysis.group_report import short_name
from slidegroup.groups.chain import Chain
from slidegroup.groups.factor import Factor
from slidegroup.groups.group import Group
from slidegroup.groups.orders import abridged
from slidegroup.groups.permutation import compose, inverse, restrict
from slidegroup.groups.standard import Giant, Rotations
from slidegroup.model.loops import loop_group
from slidegroup.runtime.text import counted

MOST_FACTORS = 3


def by_group(setting: Setting) -> Steps:
    group, images = loop_group(setting.puzzle), setting.images
    yield from setting.bringing_hole_home()
    yield the_group(group)
    if (stray := group.first_stray(images)) is not None:
        orbit = setting.cells(group.orbit(images[stray]))
        yield (
            f"Tile {setting.tile(stray)} is on {setting.cells([images[stray]])}, and closed paths "
            f"keep it within {{{orbit}}}. But it belongs on {setting.cells([stray])}."
        )
    elif failing := group.failing_factor(images):
        yield from by_factor(setting, failing)
    else:
        for factor in group.factors[:MOST_FACTORS]:
            yield from by_factor(setting, factor)
        if group.factors[MOST_FACTORS:]:
            yield "The other sets of tiles that mix pass the same tests."
        if sum(len(factor.support) for factor in group.factors) < len(group.domain):
            yield "Every tile that closed paths cannot move is in its place."


def the_group(group: Group) -> str:
    name = f"the group {short_name(group)}," if group.name else "a group"
    made = f"make {name} of order {abridged(group.order_powers)}"
    return f"Closed paths {made if group.factors else 'move no tile'}."


def by_factor(setting: Setting, factor: Factor) -> Steps:
    """Whether a factor holds the position's permutation of its tiles, which must stay its own."""
    support, action = factor
    if not isinstance(action, Giant | Rotations):
        yield from _by_base(setting, support, factor.chain())
    elif isinstance(action, Giant):
        yield (
            f"Closed paths make {'just the even' if action.alternating else 'all the'} "
            f"permutations of the tiles {setting.tiles(support)}. "
            f"{by_parity(setting, support)}"
        )
    else:
        yield f"Closed paths only turn the tiles on {setting.cells(support)} round in that order."
        yield by_rotation(setting, support)


def by_parity(setting: Setting, support: tuple[int, ...]) -> str:
    labels = [setting.puzzle.labels[point] for point in support]
    difference = parity_text(restrict(setting.images, support), labels)
    return f"The tiles have gone from their cells in the goal by {difference}."


def by_rotation(setting: Setting, cycle: tuple[int, ...]) -> str:
    local = restrict(setting.images, cycle)
    for step, image in enumerate(local):
        if image != (local[0] + step) % len(cycle):
            following = cycle[local.index((local[step - 1] + 1) % len(cycle))]
            return (
                f"Going round, tile {setting.tile(cycle[step - 1])} should be followed by "
                f"{setting.tile(cycle[step])}, and it is followed by {setting.tile(following)}."
            )
    return f"The tiles are in the goal's order, turned {counted(local[0], 'step')} round."


def _by_base(setting: Setting, support: tuple[int, ...], chain: Chain) -> Steps:
    """Find the group's one element that agrees with the position on a base, and compare."""
    local = restrict(setting.images, support)
    residue, depth = chain.sift(local)
    base = [support[point] for point in chain.base]
    yield (
        f"Closed paths mix {len(support):,} tiles together, and where they put {len(base)} of them "
        f"({setting.tiles(base)}) decides where they put the rest."
    )
    forced = compose(inverse(residue), local)
    if depth < len(base):
        reach = sorted(support[forced[point]] for point in chain.levels[depth].transversal)
        yield (
            f"With {setting.tiles(base[:depth])} as on this board, closed paths offer tile "
            f"{setting.tile(base[depth])} only {setting.cells(reach)}. "
            f"But it is on {setting.cells([setting.images[base[depth]]])}."
        )
        return
    others = [point for point in range(len(support)) if point not in chain.base]
    wrong = [point for point in others if forced[point] != local[point]]
    outcome = f"These are not on theirs: {setting.tiles(support[point] for point in wrong)}."
    yield (
        f"Here those are on {setting.cells(setting.images[point] for point in base)}, which leaves "
        f"one cell for each other tile. {outcome if wrong else 'Each is on its own.'}"
    )
    shown = others if len(others) <= MOST_SHOWN else (wrong or others)[:MOST_SHOWN]
    labels = [setting.puzzle.labels[point] for point in support]
    yield [
        ["tile", *(setting.tile(support[point]) for point in shown)],
        ["must be on", *(labels[forced[point]] for point in shown)],
        ["is on", *(labels[local[point]] for point in shown)],
    ]
