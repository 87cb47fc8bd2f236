"""The report on a puzzle's loop group: what it is, and how that is known."""

import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import TYPE_CHECKING

from slidegroup.analysis.counts import arrangement_powers, place_powers, solvable_powers
from slidegroup.analysis.generators import generating_loops
from slidegroup.analysis.group_proofs import proof_of, sets_text
from slidegroup.groups.composition import Unfactored
from slidegroup.groups.group import Group
from slidegroup.groups.notation import product_name
from slidegroup.groups.orders import Powers, abridged, all_digits, factored, product_of
from slidegroup.groups.permutation import abridged_cycles, identity
from slidegroup.model.loops import loop_group
from slidegroup.model.path import Letters, Path
from slidegroup.model.position import Goal
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.display import Tabular
from slidegroup.runtime.text import counted, listed, quote, shorten

if TYPE_CHECKING:
    from slidegroup.model.piece_sets import PieceSet

_MOST_SHOWN = 6
# With more points than this, the cycles of a named move are too long to be of use.
_MOST_POINTS_IN_CYCLES = 40


@dataclass(frozen=True, repr=False)
class GroupReport(Tabular):
    """The result of `group_report`. Print it to read it.

    `group` is the loop group, and `proof` says how it was found. `loops` are short paths that bring
    the hole back home, and `generated` is the group that they generate. That is the whole loop
    group, except on a large board.

    A puzzle with no hole also has its sets of `pieces`, and the `laws` that their parities and
    twists obey.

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
    # The arrangements that can be solved, and all of them, with the hole at home.
    _solvable: Counter[int]
    _every: Counter[int]
    # None for the rare group that is not taken apart.
    composition_factors: dict[str, int] | None
    # For a puzzle with no hole: its sets of pieces, and the laws that tie them.
    pieces: tuple["PieceSet", ...]
    laws: tuple[str, ...]

    def __repr__(self) -> str:
        return self.text()

    @property
    def positions(self) -> int:
        """How many positions that look different can be solved, with the hole anywhere."""
        return product_of(self._position_powers)

    @property
    def one_in(self) -> int | Fraction:
        """How many arrangements of the tiles there are for each one that can be solved.

        It is a whole number, unless some tiles are alike.
        """
        solvable, every = map(product_of, self._share)
        return every if solvable == 1 else Fraction(every, solvable)

    def as_dict(self, letters: Letters = "tile") -> dict[str, object]:
        """Return what `slidegroup group --json` prints. Numbers that can be huge are strings."""
        group, (solvable, every) = self.group, self._share
        route = "slides" if self.puzzle.hole.is_several else "path"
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
            "centre_order": all_digits(group.centre.order_powers),
            "composition_factors": self.composition_factors,
            "pieces": [
                {"name": each.name, "kind": each.kind, "count": each.size, "faces": each.faces}
                for each in self.pieces
            ],
            "laws": self.laws,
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
        goal = Goal(puzzle, identity(puzzle.degree), puzzle.home, puzzle.goal.free)
        share = f"{' in '.join(map(abridged, self._share))} of " if any(self._share) else ""
        return [
            ("Puzzle", shorten(puzzle.name, 80) + _home_text(puzzle)),
            ("Goal", shorten(str(goal), 160) if puzzle.marks else ""),
            ("Loop group", short_name(group) or "not identified by name"),
            ("Order", order if powers == order else f"{order} = {powers}"),
            (
                "Positions",
                abridged(self._position_powers)
                + " that look different" * (not puzzle.goal.is_unique),
            ),
            ("Solvable", f"{share}all arrangements"),
            ("Orbits", "" if self._has_stickers else orbits_text(group)),
            ("Pieces", _pieces_text(self.pieces) if self._has_stickers else ""),
            ("Laws", _laws_text(self.laws)),
            ("Action", action_text(group, name_blocks=not self._has_stickers)),
            ("Centre", product_name([group.centre.name or ""])),
            ("Factors", _factors_text(self.composition_factors or {})),
            ("Proof", self.proof),
        ]

    def text(self, letters: Letters = "tile") -> str:
        """Return the report as it is printed, with long numbers and lists cut short."""
        lines = [
            f"{'' if number else title + ':':12}{line}"
            for title, text in self.facts()
            for number, line in enumerate(textwrap.wrap(text, 88, break_on_hyphens=False))
        ]
        return "\n".join([*lines, *self._generator_lines(letters)])

    def _generator_lines(self, letters: Letters) -> list[str]:
        if not self.loops:
            return []
        if self.puzzle.generators and self.puzzle.degree > _MOST_POINTS_IN_CYCLES:
            moves = listed([loop.text(letters) for loop in self.loops], 24)
            return textwrap.wrap(f"Generators: {moves}", 100, subsequent_indent=" " * 12)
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
    def _has_stickers(self) -> bool:
        """Whether the points are the stickers of pieces, or at any rate too many to list."""
        is_large = self.puzzle.degree > _MOST_POINTS_IN_CYCLES
        return any(is_large or len(each.stickers(0)) > 1 < each.size for each in self.pieces)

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


def group_report(puzzle: Puzzle, budget: Budget) -> GroupReport:
    """All the work is done here, within the budget. Showing the report only puts it into words."""
    loops, generated = generating_loops(puzzle, budget)
    group, factors = loop_group(puzzle), None
    # These properties keep their values.
    _ = group.name, group.blocks, group.centre.name, generated.name
    with suppress(Unfactored):
        factors = group.composition_factors
    pieces, laws = _pieces_and_laws(puzzle.plain) if puzzle.generators else ((), ())
    return GroupReport(
        puzzle,
        group,
        proof_of(puzzle),
        tuple(loops),
        generated,
        solvable_powers(puzzle),
        arrangement_powers(puzzle),
        factors,
        pieces,
        laws,
    )


def _pieces_and_laws(puzzle: Puzzle) -> tuple[tuple["PieceSet", ...], tuple[str, ...]]:
    from slidegroup.model.laws import laws_in_words
    from slidegroup.model.piece_sets import piece_sets

    return tuple(piece_sets(puzzle)), tuple(laws_in_words(puzzle))


def short_name(group: Group) -> str | None:
    """The name, with a run of more than three equal factors written as a power: `(C2)^40`."""
    if group.name is None:
        return None
    runs = ((name, len(list(run))) for name, run in groupby(group.name.split(" x ")))
    terms = (f"({name})^{n}" if n > 3 else " x ".join([name] * n) for name, n in runs)
    return shorten(" x ".join(terms), 200)


def _home_text(puzzle: Puzzle) -> str:
    if not (holes := puzzle.goal.holes):
        return ""
    if puzzle.hole.is_several:
        return f", with the holes at home on {listed([puzzle.labels[hole] for hole in holes])}"
    return f", with the hole at home on {quote(puzzle.places[puzzle.home])}"


def orbits_text(group: Group) -> str:
    orbits = group.orbits
    if len(orbits) == 1:
        return f"one, of {len(group.domain):,}"
    moved = [orbit for orbit in orbits if len(orbit) > 1]
    fixed = [orbit[0] for orbit in orbits if len(orbit) == 1]
    parts = [sets_text(moved), f"{listed(fixed)} fixed" if fixed else ""]
    return "; ".join(filter(None, parts)) or "none"


def _pieces_text(sets: Sequence["PieceSet"]) -> str:
    """`8 corners, each of 3 faces; 4 orbits of 24 centres`."""
    shapes = Counter((each.size, len(each.stickers(0)), each.faces, each.kind) for each in sets)
    phrases = []
    for (size, stickers, faces, kind), orbits in sorted(shapes.items(), key=lambda s: -s[0][1]):
        phrase = f"{orbits:,} orbits of " * (orbits > 1) + counted(size, kind)
        if size == 1:
            phrase = f"{counted(orbits, kind)} turning in place"
        if stickers > 1:
            phrase += f"{', each' * (size * orbits > 1)} of {stickers:,} faces"
        phrases.append(phrase + ", which never turn in place" * (faces == 1 < stickers))
    return _clauses(phrases, 2 * _MOST_SHOWN, "kinds")


def _laws_text(laws: Sequence[str]) -> str:
    """The last may say that the laws are not the whole story, so it is always shown."""
    if len(laws) <= _MOST_SHOWN + 1:
        return "; ".join(laws)
    return f"{_clauses(laws[:-1], _MOST_SHOWN - 1, 'laws')}; {laws[-1]}"


def _clauses(clauses: Sequence[str], most: int, what: str) -> str:
    more = [f"({len(clauses) - most:,} more {what})"] if len(clauses) > most else []
    return "; ".join([*clauses[:most], *more])


def _factors_text(factors: Mapping[str, int]) -> str:
    """The composition factors: `A12, A8, C3 (7 times) and C2 (12 times)`."""
    names = [name + f" ({count:,} times)" * (count > 1) for name, count in factors.items()]
    return listed(names, 2 * _MOST_SHOWN)


def action_text(group: Group, name_blocks: bool = True) -> str:
    if not group.transitivity:
        return "not transitive"
    degree = "transitive" if group.transitivity == 1 else f"{group.transitivity:,}-transitive"
    kind = f"with the blocks {sets_text(group.blocks)}" if group.blocks else "primitive"
    if group.blocks and not name_blocks:
        kind = f"with {len(group.blocks):,} blocks of {len(group.blocks[0]):,}"
    return f"{'sharply ' * group.is_sharply_transitive}{degree}, {kind}"
