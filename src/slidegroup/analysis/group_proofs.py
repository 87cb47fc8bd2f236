"""How a loop group is known, in a paragraph."""

from collections import Counter
from collections.abc import Iterable, Sequence

from slidegroup.groups.chain import Chain
from slidegroup.groups.extension import Extension
from slidegroup.groups.factor import Decomposed, Factor
from slidegroup.groups.group import Group
from slidegroup.groups.orders import (
    abridged,
)
from slidegroup.groups.standard import LEAST_JORDAN_DEGREE, Giant, Rotations
from slidegroup.groups.wreath import Wreath
from slidegroup.model.loops import derive
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.wilson import CASES, components_of
from slidegroup.model.zones import cycle_of, zones_of
from slidegroup.runtime.text import counted, listed, shorten

_MOST_SETS_SHOWN = 6


def sets_text(sets: Sequence[Sequence[str]]) -> str:
    return listed([f"{{{shorten(' '.join(labels))}}}" for labels in sets], _MOST_SETS_SHOWN)


def proof_of(puzzle: Puzzle) -> str:
    """How the loop group is known."""
    derivation = derive(puzzle.plain)
    group = derivation.group
    if derivation.method == "zones":
        return _by_zones(puzzle.plain, group)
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


def _by_zones(puzzle: Puzzle, group: Group) -> str:
    if cycle_of(puzzle):
        return "The board is a cycle, so its tiles only rotate, however many holes there are."
    if not (zones := zones_of(puzzle)):
        return "The board is one corridor, so no tile ever passes another."
    theorem = (
        "Kornhauser, Miller and Spirakis: with several holes, tiles change places at hubs, the "
        "cells on a cycle or with three neighbours or more. Hubs that are near enough form a zone, "
        "whose tiles make every permutation."
    )
    if len(zones[0].hubs) == puzzle.degree:
        return f"{theorem} Here the whole board is one zone."
    names = [
        f"{counted(len(tiles), 'tile')} at {sets_text([[group.labels[hub] for hub in hubs]])}"
        for hubs, tiles in zones
    ]
    alone = len(group.domain) - sum(len(zone.tiles) for zone in zones)
    return (
        f"{theorem} With {puzzle.hole.count:,} holes this board has {counted(len(zones), 'zone')}: "
        f"{listed(names, _MOST_SETS_SHOWN)}."
    ) + f" That leaves {counted(alone, 'tile')} with too few holes to use any hub." * bool(alone)


def proof_by_wilson(puzzle: Puzzle, group: Group) -> str:
    if not group.factors:
        return "The board has no cycle, so every closed path undoes itself."
    if puzzle.rule.rectangle and len(puzzle.cells) == 4:
        return f"Wilson's theorem: the board is {CASES['cycle']}."
    if puzzle.rule.rectangle:
        return f"Wilson's theorem: the board is {CASES['bipartite']}."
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
