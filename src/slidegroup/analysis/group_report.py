"""The report on a puzzle's loop group: what it is, and how that is known."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from slidegroup.analysis.counts import arrangement_powers, place_powers, solvable_powers
from slidegroup.analysis.generators import generating_loops
from slidegroup.groups.chain import Chain
from slidegroup.groups.decomposition import Decomposition
from slidegroup.groups.factor import Factor
from slidegroup.groups.group import Group
from slidegroup.groups.orders import (
    Powers,
    abridged,
    all_digits,
    factored,
    product_of,
)
from slidegroup.groups.permutation import abridged_cycles, identity
from slidegroup.groups.standard import Giant
from slidegroup.model.loops import derive, loop_group
from slidegroup.model.path import Letters, Path
from slidegroup.model.position import Goal
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.wilson import CASES, components_of
from slidegroup.model.zones import cycle_of, zones_of
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.display import Tabular
from slidegroup.runtime.text import counted, listed, quote, shorten

_MOST_SETS_SHOWN = 6


@dataclass(frozen=True, repr=False)
class GroupReport(Tabular):
    """A loop group with its `proof`, and closed paths, `loops`, that generate `generated`.

    On all but large boards, `generated` is the whole group. Print the report to read it.

    >>> import slidegroup as sg
    >>> report = group_report(sg.read_puzzle("swap:cube"), sg.Budget())
    >>> report.group.name, report.one_in, report.positions, report.generated.order
    ('PSL(3,2)', 30, 1344, 168)
    """

    puzzle: Puzzle
    group: Group
    proof: str
    loops: tuple[Path, ...]
    generated: Group

    def __repr__(self) -> str:
        return self.text()

    @property
    def positions(self) -> int:
        """How many positions that look different can be solved, with the hole anywhere."""
        return product_of(self._position_powers)

    @property
    def one_in(self) -> int | Fraction:
        """One in this many arrangements can be solved. Only alike tiles can make it a fraction."""
        solvable, every = map(product_of, self._share)
        return every if solvable == 1 else Fraction(every, solvable)

    def as_dict(self, letters: Letters = "tile") -> dict[str, object]:
        """What `group --json` prints. Numbers that can be huge are decimal strings."""
        group, (solvable, every) = self.group, self._share
        route = "slides" if self.puzzle.hole_count > 1 else "path"
        return {
            "name": group.name,
            "order": all_digits(group.order_powers),
            "factored_order": list(group.order_powers.items()),
            "positions": all_digits(self._position_powers),
            "solvable_one_in": all_digits(every) + f"/{all_digits(solvable)}" * bool(solvable),
            "orbits": group.orbits,
            "transitivity": group.transitivity,
            "sharply_transitive": group.is_sharply_transitive,
            "primitive": group.is_primitive,
            "blocks": group.blocks,
            "proof": self.proof,
            "generators": [
                {
                    "cycles": str(loop.permutation),
                    route: loop.slides if route == "slides" else loop.places,
                    "moves": loop.text(letters),
                }
                for loop in self.loops
            ],
            "generators_complete": self._is_complete,
        }

    def facts(self) -> list[tuple[str, str]]:
        """The report's headings, each with its line; that is empty where it does not apply."""
        group, puzzle = self.group, self.puzzle
        order, powers = abridged(group.order_powers), factored(group.order_powers)
        goal = Goal(puzzle, identity(puzzle.degree), puzzle.home, puzzle.free)
        share = f"{' in '.join(map(abridged, self._share))} of " if any(self._share) else ""
        return [
            ("Puzzle", shorten(puzzle.name, 80) + _home_text(puzzle)),
            ("Goal", shorten(str(goal), 160) if puzzle.marks else ""),
            ("Loop group", short_name(group) or "not identified by name"),
            ("Order", order if powers == order else f"{order} = {powers}"),
            (
                "Positions",
                abridged(self._position_powers) + " that look different" * (not puzzle.is_plain),
            ),
            ("Solvable", f"{share}all arrangements"),
            ("Orbits", orbits_text(group)),
            ("Action", action_text(group)),
            ("Proof", self.proof),
        ]

    def text(self, letters: Letters = "tile") -> str:
        """The report for a person, with long numbers and lists abridged."""
        lines = [
            f"{'' if number else title + ':':12}{line}"
            for title, text in self.facts()
            for number, line in enumerate(textwrap.wrap(text, 88, break_on_hyphens=False))
        ]
        return "\n".join([*lines, *self._generator_lines(letters)])

    def _generator_lines(self, letters: Letters) -> list[str]:
        if not self.loops:
            return []
        heading = "Generators, each with a closed path that plays it:"
        if not self._is_complete:
            name, order = short_name(self.generated), abridged(self.generated.order_powers)
            heading = (
                "Closed paths near the hole. They generate only a subgroup"
                f"{f', {name},' if name else ''} of order {order}:"
            )
        cycles = [abridged_cycles(p.permutation.images, self.group.labels, 70) for p in self.loops]
        width = max(map(len, cycles))
        return [heading] + [
            f"  {cycle:{width}}  {shorten(loop.text(letters), 70)}"
            for cycle, loop in zip(cycles, self.loops, strict=True)
        ]

    @property
    def _is_complete(self) -> bool:
        return self.generated.order_powers == self.group.order_powers

    @property
    def _position_powers(self) -> Powers:
        return self._solvable + place_powers(self.puzzle)

    @property
    def _share(self) -> tuple[Powers, Powers]:
        """The solvable arrangements and all of them, in lowest terms."""
        return self._solvable - self._every, self._every - self._solvable

    @cached_property
    def _solvable(self) -> Counter[int]:
        return solvable_powers(self.puzzle)

    @cached_property
    def _every(self) -> Counter[int]:
        return arrangement_powers(self.puzzle)


def group_report(puzzle: Puzzle, budget: Budget) -> GroupReport:
    loops, generated = generating_loops(puzzle, budget)
    return GroupReport(puzzle, loop_group(puzzle), proof_of(puzzle), tuple(loops), generated)


def short_name(group: Group) -> str | None:
    """The name, with a run of more than three equal factors written as a power: `(C2)^40`."""
    if group.name is None:
        return None
    runs = ((name, len(list(run))) for name, run in groupby(group.name.split(" x ")))
    terms = (f"({name})^{n}" if n > 3 else " x ".join([name] * n) for name, n in runs)
    return shorten(" x ".join(terms), 200)


def _home_text(puzzle: Puzzle) -> str:
    if not (holes := puzzle.holes(puzzle.home)):
        return ""
    if puzzle.hole_count > 1:
        return f", with the holes at home on {listed([puzzle.labels[hole] for hole in holes])}"
    return f", with the hole at home on {quote(puzzle.places[puzzle.home])}"


def orbits_text(group: Group) -> str:
    orbits = group.orbits
    if len(orbits) == 1:
        return f"one, of {len(group.domain):,}"
    moved = [orbit for orbit in orbits if len(orbit) > 1]
    fixed = [orbit[0] for orbit in orbits if len(orbit) == 1]
    parts = [_sets(moved), f"{listed(fixed)} fixed" if fixed else ""]
    return "; ".join(filter(None, parts)) or "none"


def action_text(group: Group) -> str:
    if not group.transitivity:
        return "not transitive"
    degree = "transitive" if group.transitivity == 1 else f"{group.transitivity:,}-transitive"
    kind = f"with the blocks {_sets(group.blocks)}" if group.blocks else "primitive"
    return f"{'sharply ' * group.is_sharply_transitive}{degree}, {kind}"


def _sets(sets: Sequence[Sequence[str]]) -> str:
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
        f"{counted(len(tiles), 'tile')} at {_sets([[group.labels[hub] for hub in hubs]])}"
        for hubs, tiles in zones
    ]
    alone = len(group.domain) - sum(len(zone.tiles) for zone in zones)
    return (
        f"{theorem} With {puzzle.hole_count:,} holes this board has {counted(len(zones), 'zone')}: "
        f"{listed(names, _MOST_SETS_SHOWN)}."
    ) + f" That leaves {counted(alone, 'tile')} with too few holes to use any hub." * bool(alone)


def proof_by_wilson(puzzle: Puzzle, group: Group) -> str:
    if not group.factors:
        return "The board has no cycle, so every closed path undoes itself."
    if puzzle.rectangle and len(puzzle.cells) == 4:
        return f"Wilson's theorem: the board is {CASES['cycle']}."
    if puzzle.rectangle:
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


def _way(factor: Factor) -> str:
    if isinstance(factor.action, Chain):
        sizes = " * ".join(str(len(level.transversal)) for level in factor.action.levels)
        return f"known from a stabiliser chain (Schreier-Sims), which gives the order as {sizes}"
    if isinstance(factor.action, Decomposition):
        return "known orbit by orbit, with linear algebra for the parities and twists"
    if isinstance(factor.action, Giant):
        return "alternating or symmetric, by Jordan's theorem or the order of a stabiliser chain"
    return "the powers of one cycle"


def _tally(kinds: Counter[str]) -> str:
    """`each of 3 is this; one is that`."""
    return "; ".join(
        f"{f'each of {count:,}' if count > 1 else 'one'} is {kind}"
        for kind, count in kinds.most_common()
    )
