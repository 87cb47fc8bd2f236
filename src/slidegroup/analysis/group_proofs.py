"""How a loop group is known, in a paragraph."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from slidegroup.groups.chain import Chain
from slidegroup.groups.extension import Extension
from slidegroup.groups.factor import Decomposed, Factor
from slidegroup.groups.group import Group
from slidegroup.groups.orders import abridged
from slidegroup.groups.permutation import compose
from slidegroup.groups.standard import LEAST_JORDAN_DEGREE, Giant, Rotations
from slidegroup.groups.wreath import Wreath
from slidegroup.model.loops import derive
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.wilson import CASES, components_of
from slidegroup.model.zones import cycle_of, zones_of
from slidegroup.runtime.text import counted, listed, shorten

_MOST_SETS_SHOWN = 6
# An argument goes through at most this many factors, zones or endings.
MOST_CASES = 3


def sets_text(sets: Sequence[Sequence[str]]) -> str:
    return listed([f"{{{shorten(' '.join(labels))}}}" for labels in sets], _MOST_SETS_SHOWN)


def proof_of(puzzle: Puzzle) -> str:
    """How the loop group is known."""
    derivation = derive(puzzle.plain)
    group = derivation.group
    if derivation.method == "zones":
        return " ".join(zones_in_words(puzzle.plain))
    if derivation.method == "wilson":
        return proof_by_wilson(puzzle.graph or puzzle, group)
    if derivation.method == "jordan":
        action = group.factors[0].action
        even = isinstance(action, Giant) and action.alternating
        return (
            f"Closed paths act transitively, and one has a cycle of prime length "
            f"{derivation.prime:,}, more than half of {action.degree:,} and less than "
            f"{action.degree - 2:,}. So by Jordan's theorem they make every even permutation. "
            + ("The moves' parities show that none is odd." if even else "One of them is odd.")
        )
    if not group.factors:
        return "Each move gives one generator, and every one of them is the identity."
    if len(group.factors) == 1 and isinstance(action := group.factors[0].action, Decomposed):
        return f"Each move gives one generator. {_by_parts(action)}"
    return f"Each move gives one generator. {_by_generators(group.factors)}"


def zones_in_words(puzzle: Puzzle) -> Iterator[str]:
    """Paragraphs that say what closed paths can do on a board with several holes."""

    def cells(points: Sequence[int]) -> str:
        return listed(compose(points, puzzle.labels), 12)

    if ring := cycle_of(puzzle):
        yield (
            f"The board is one cycle, through {cells(ring)}. No tile can pass another, "
            "however many holes there are."
        )
        return
    yield (
        "Tiles can change places only at a hub: a cell on a cycle, or with three neighbours or "
        "more. With a second hole, one tile can wait there while another goes by, which "
        "exchanges just those two; so parity is no obstacle."
    )
    if not (zones := zones_of(puzzle)):
        yield "This board is one corridor, with no hub, so its tiles stay in the same order."
        return
    holes = puzzle.hole.count
    if len(zones[0].hubs) < puzzle.degree:
        corridor = f", or a corridor of at most {counted(holes - 2, 'edge')}" * (holes > 2)
        yield (
            f"With {holes:,} holes, two hubs are in one zone if a cycle joins them{corridor}. "
            "A tile can use a zone if it can get to one of its hubs with a hole to spare, "
            "which from d edges away takes d + 1 holes. This board has "
            f"{counted(len(zones), 'zone')}."
        )
    mixing = [zone for zone in zones if len(zone.tiles) > 1]
    for hubs, tiles in mixing[:MOST_CASES]:
        where = f"At the hub{'s' * (len(hubs) > 1)} {cells(hubs)},"
        yield (
            f"{'Every cell is a hub, and' if len(hubs) == puzzle.degree else where} closed "
            f"paths can put the tiles on {cells(tiles)} in any order (Kornhauser, Miller and "
            "Spirakis)."
        )
    if more := len(mixing[MOST_CASES:]):
        yield f"The same goes for {counted(more, 'more zone')}."


def proof_by_wilson(puzzle: Puzzle, group: Group) -> str:
    if not group.factors:
        return "The board has no cycle, so every closed path undoes itself."
    if puzzle.rule.rectangle:
        case = CASES["cycle" if len(puzzle.cells) == 4 else "bipartite"]
        return f"Wilson's theorem: the board is {case}."
    cases = Counter(CASES[part.case] for part in components_of(puzzle))
    if cases.total() == 1:
        return f"Wilson's theorem: the graph is {next(iter(cases))}."
    return (
        f"Cut vertices divide the graph into {cases.total():,} blocks, which no tile leaves for "
        f"good, so the group is a direct product. By Wilson's theorem, {_tally(cases)}."
    )


def _by_generators(factors: Iterable[Factor]) -> str:
    ways = Counter(_way(factor) for factor in factors)
    if ways.total() == 1:
        return f"Their group is {next(iter(ways))}."
    return f"They fall into sets that move no common tile. Of the sets' groups, {_tally(ways)}."


def _by_parts(group: Decomposed) -> str:
    """The order is the product of the elements, ways and combinations that this counts."""
    if isinstance(group, Extension):
        return (
            f"They permute {len(group.blocks)} blocks in {len(group.cosets)} ways. Schreier's "
            f"lemma gives generators for those that keep each block. {_by_parts(group.kernel)}"
        )
    actions = [action for _, action in group.parts]
    sizes = [a.degree for a in actions if isinstance(a, Giant)]
    sizes += [a.count for a in actions if isinstance(a, Wreath)]
    chains = [action for action in actions if isinstance(action, Chain)]
    rings = sum(isinstance(action, Rotations) for action in actions)
    sentences = []
    if sizes:
        core = group.order_powers() - group.allowed.order_powers
        core -= chains[0].order_powers() if chains else Counter()
        shown = listed([f"{size:,}" for size in sorted(set(sizes), reverse=True)], last="or")
        ways = ["Jordan's theorem"] * (max(sizes) >= LEAST_JORDAN_DEGREE)
        ways += ["the order of a stabiliser chain"] * (min(sizes) < LEAST_JORDAN_DEGREE)
        sentences.append(
            f"They permute {counted(len(sizes), 'set')} of {shown} pieces as A_n or S_n, by "
            f"{listed(ways, last='or')}. No set moves in step with any other orbit, so commutators "
            "make every even permutation of each set alone, with any twists that add up to "
            f"nothing: {abridged(core)} elements."
        )
    if rings:
        sentences.append(f"{counted(rings, 'orbit')} can only turn round.")
    for chain in chains:
        sentences.append(
            f"A stabiliser chain gives {_orbit_sizes(chain)} ways for the other "
            f"{chain.degree:,} points."
        )
    return " ".join(sentences) + (
        f" {'With those fixed, l' if chains else 'L'}inear algebra on the moves' parities and "
        f"twists leaves {abridged(group.allowed.order_powers)} of their combinations."
    )


def _orbit_sizes(chain: Chain) -> str:
    return " * ".join(str(len(level.transversal)) for level in chain.levels) or "1"


def _way(factor: Factor) -> str:
    if isinstance(factor.action, Chain):
        sizes = _orbit_sizes(factor.action)
        return f"known from a stabiliser chain (Schreier-Sims), which gives the order as {sizes}"
    if isinstance(factor.action, Decomposed):
        return f"known part by part ({_by_parts(factor.action)})"
    if isinstance(factor.action, Giant):
        return "alternating or symmetric, by Jordan's theorem or the order of a stabiliser chain"
    return "the powers of one cycle"


def _tally(kinds: Counter[str]) -> str:
    """`each of 3 is this; one is that`."""
    return "; ".join(
        f"{f'each of {count:,}' if count > 1 else 'one'} is {kind}"
        for kind, count in kinds.most_common()
    )
