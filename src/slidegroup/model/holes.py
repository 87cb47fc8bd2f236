"""The hole of a puzzle: the places where it can be, and the points that are empty at each.

Usually a place is just a cell (`Hole`). A rule may list other places, or have no hole at all
(`ListedHole`). Several holes are alike, so their place is a set of cells (`SeveralHoles`).
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, combinations
from math import comb, perm
from operator import getitem
from typing import NamedTuple

from slidegroup.model.moves import Move
from slidegroup.model.rules import Rule
from slidegroup.runtime.budget import checkpoint
from slidegroup.runtime.text import quote

# Cells remembered, in all the sets together.
_REMEMBERED = 2_000_000
_MOST_BINOMIALS = 250_000
# The moves of several holes are kept only if there are no more places than this.
_MOST_PLACES_KEPT = 100_000


class Place(NamedTuple):
    """A place that is not simply a cell, with the points that are empty when the hole is there."""

    name: str
    holes: tuple[int, ...]


class Hole:
    """One hole that can be on any cell. The other kinds of hole answer the same questions."""

    count = 1
    # Whether the rule's places are the cells, and each cell is one point.
    is_on_cells = True

    def __init__(self, names: Sequence[str]):
        self.names = names

    @property
    def exists(self) -> bool:
        """False for a puzzle such as a cube, whose moves only permute its pieces."""
        return self.count > 0

    @property
    def is_several(self) -> bool:
        return self.count > 1

    @property
    def noun(self) -> str:
        """The word for a sentence about where the hole is, or where the holes are."""
        return "holes" if self.is_several else "hole"

    @property
    def place_count(self) -> int:
        return len(self.names)

    def points(self, place: int) -> tuple[int, ...]:
        """The points that are empty when the hole is at a place."""
        return (place,)

    def place_of(self, points: Sequence[int]) -> int | None:
        """The place at which just these points are empty, if there is one."""
        return points[0] if len(points) == 1 else None

    def places_within(self, pinned: Set[int], free: Set[int]) -> Iterator[int]:
        """The places at which the pinned points are empty, and otherwise only free ones."""
        return (p for p in range(self.place_count) if {*self.points(p)} - free == pinned)

    def moving_by(self, rule: Rule) -> Rule:
        """The moves between these places, given the rule for one hole."""
        return rule

    def move_of(self, place: int, step: Move) -> Move | None:
        """A move of the rule as a move from a place, or None if it cannot be made there."""
        return step if step.source == place else None

    def step_of(self, move: Move) -> Move:
        """The move of the rule that a move between these places is: the reverse of `move_of`."""
        return move


class ListedHole(Hole):
    """A hole whose places are listed. It covers several points, or none, or misses some cells."""

    is_on_cells = False

    def __init__(self, places: Sequence[Place]):
        super().__init__(tuple(place.name for place in places))
        self.count = int(any(place.holes for place in places))
        self._points = [place.holes for place in places]
        self._first_with = {holes: place for place, holes in [*enumerate(self._points)][::-1]}

    def points(self, place: int) -> tuple[int, ...]:
        return self._points[place]

    def place_of(self, points: Sequence[int]) -> int | None:
        return self._first_with.get(tuple(points))


class SeveralHoles(Hole):
    """Each hole moves by the rule for one, wherever no other hole is in its way."""

    names: "HoleSets"

    def __init__(self, cells: Sequence[str], count: int):
        super().__init__(HoleSets(cells, count))
        self.count = count

    @property
    def place_count(self) -> int:
        return self.names.total

    def points(self, place: int) -> tuple[int, ...]:
        return self.names.holes(place)

    def place_of(self, points: Sequence[int]) -> int:
        return self.names.place(points)

    def places_within(self, pinned: Set[int], free: Set[int]) -> Iterator[int]:
        loose = combinations(sorted(free), self.count - len(pinned))
        return (self.place_of([*pinned, *cells]) for cells in loose)

    def moving_by(self, rule: Rule) -> Rule:
        return _AmongHoles(rule.metric, rule, self)

    def move_of(self, place: int, step: Move) -> Move | None:
        holes = self.points(place)
        if [point for point, _ in step.shifts if point in holes] != [step.source]:
            return None
        return step._replace(source=place, target=self.names.after(place, *step[:2]))

    def step_of(self, move: Move) -> Move:
        holes = self.points(move.source)
        source, target = next(shift for shift in move.shifts if shift[0] in holes)
        if target not in holes:
            # A path's next place is far cheaper to find from this one than from its rank.
            self.names.expect(move.target, move.source, source, target)
        return move._replace(source=source, target=target)


@dataclass(frozen=True, eq=False)
class _AmongHoles(Rule):
    """The moves between the places of several holes."""

    rule: Rule
    hole: SeveralHoles

    def __call__(self, place: int) -> tuple[Move, ...]:
        if self.place_count <= _MOST_PLACES_KEPT:
            return super().__call__(place)
        checkpoint()
        return tuple(self.make_moves(place))

    @property
    def place_count(self) -> int:
        return self.hole.place_count

    @property
    def least_shifts(self) -> int:
        return 2 * self.place_count

    def make_moves(self, place: int) -> Iterable[Move]:
        steps = (step for cell in self.hole.points(place) for step in self.rule(cell))
        return filter(None, (self.hole.move_of(place, step) for step in steps))

    def allows(self, move: Move) -> bool:
        if move in self.listed.get(move.source, ()):
            return True
        step = self.hole.step_of(move)
        return self.rule.allows(step) and self.hole.move_of(move.source, step) == move


class HoleSets(Sequence[str]):
    """The names of all the sets of so many cells, numbered by their colexicographic rank.

    >>> sets = HoleSets("abcd", 2)
    >>> list(sets), sets.place([1, 3]), sets.holes(4)
    (['a+b', 'a+c', 'b+c', 'a+d', 'b+d', 'c+d'], 4, (1, 3))
    """

    def __init__(self, cells: Sequence[str], size: int):
        self.cells, self.size = cells, size
        # There may be more than `len` can return.
        self.total = comb(len(cells), size)
        self._known: dict[int, tuple[int, ...]] = {}

    def __len__(self) -> int:
        return self.total

    def __getitem__(self, place: int) -> str:  # type: ignore[override]
        if not -self.total <= place < self.total:
            raise IndexError(place)
        return "+".join(quote(self.cells[cell]) for cell in self.holes(place % self.total))

    def place(self, cells: Iterable[int]) -> int:
        holes = tuple(sorted(cells))
        return self._noted(_rank(holes, 0, self.size), holes)

    def holes(self, place: int) -> tuple[int, ...]:
        if (holes := self._known.get(place)) is None:
            cells, rest, below = [], place, len(self.cells)
            for size in range(self.size, 0, -1):
                below = bisect_right(range(below), rest, key=lambda n, k=size: comb(n, k)) - 1  # type: ignore[misc]
                rest -= comb(below, size)
                cells.append(below)
            self._noted(place, holes := tuple(reversed(cells)))
        return holes

    def after(self, place: int, source: int, target: int) -> int:
        """The place once one hole has moved. Only the holes that it passes change their terms."""
        before = self.holes(place)
        cells = list(before)
        del cells[old := bisect_left(cells, source)]
        cells.insert(new := bisect_left(cells, target), target)
        passed = min(old, new), max(old, new) + 1
        if rows := self._binomials[slice(*passed)]:
            lost, gained = (sum(map(getitem, rows, c[slice(*passed)])) for c in (before, cells))
        else:
            lost, gained = _rank(before, *passed), _rank(cells, *passed)
        return self._noted(place - lost + gained, tuple(cells))

    @cached_property
    def _binomials(self) -> list[list[int]]:
        """Row k has the term of hole k on each cell. It is empty if it would be too large."""
        rows = [list(range(len(self.cells)))]
        while len(rows) < self.size and self.size * len(self.cells) <= _MOST_BINOMIALS:
            rows.append(list(accumulate(rows[-1][:-1], initial=0)))
        return rows if len(rows) == self.size else []

    def expect(self, place: int, before: int, source: int, target: int) -> None:
        """Remember the cells of a place that one slide reaches, to save unranking it later."""
        if place not in self._known:
            self.after(before, source, target)

    def _noted(self, place: int, holes: tuple[int, ...]) -> int:
        if len(self._known) * (self.size + 10) > _REMEMBERED:
            self._known = {}
        self._known[place] = holes
        return place


def _rank(holes: Sequence[int], start: int, end: int) -> int:
    """A sum of binomials. Where holes are many and close, each is got from the one before."""
    total = term = 0
    for index in range(start, end):
        cell = holes[index]
        if term and (gap := cell - holes[index - 1]) < index:
            term = term * perm(cell, gap) // ((index + 1) * perm(cell - index - 1, gap - 1))
        else:
            term = comb(cell, index + 1)
        total += term
    return total
