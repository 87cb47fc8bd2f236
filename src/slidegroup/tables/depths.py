"""Depth tables: the distance of every position of a puzzle. Reading one needs no kernel."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.model.moves import Move
from slidegroup.model.path import Path
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Direction, Puzzle
from slidegroup.model.scramble import shown_for
from slidegroup.model.verdict import is_solvable, judge
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.display import Tabular
from slidegroup.runtime.errors import InputError, Unsolvable
from slidegroup.runtime.text import shorten
from slidegroup.tables.counts import DepthCounts
from slidegroup.tables.index.addresses import Addresses, Spot, rows_and_codes
from slidegroup.tables.index.bases import base_of
from slidegroup.tables.store.cache import Loaded, cached, in_memory
from slidegroup.tables.store.table_files import Stored
from slidegroup.tables.sweep.costs import (
    VAST,
    depth_table_bytes,
    depth_table_name,
    require_few_places,
    require_few_points,
    require_room,
)

if TYPE_CHECKING:
    from slidegroup.formats.arguments import PositionLike

# The hole's place, and where the tiles of the base lie.
State = tuple[int, Spot]


@dataclass(frozen=True, eq=False, repr=False)
class DepthTable(DepthCounts, Tabular):
    """A table of the depth of every position of a puzzle.

    A position's depth is the fewest moves that solve it. If the `direction` is `from`, it is the
    fewest that lead to it from the goal instead. `counts[d]` positions have depth d, and
    `closed_counts[d]` of those have the hole at home. Positions that look alike count as one. If
    the table was made for a `goal`, `puzzle` is the puzzle that has that goal as its solved board.

    >>> import slidegroup as sg
    >>> table = sg.depth_table("2x3")
    >>> deepest = table.sample(table.radius)
    >>> print(deepest, table.depth(deepest), table.path(deepest))
    4 5 _/1 2 3 21 R2ULDLUR2DLULDR2ULDLU
    """

    puzzle: Puzzle
    direction: Direction
    counts: tuple[int, ...]
    closed_counts: tuple[int, ...]
    addresses: Addresses
    # Bit b of planes[w, p] is bit p of the depth of the position at word w, bit b.
    planes: Array
    _totals: dict[tuple[int, bool], Array] = field(default_factory=dict)
    goal: Position | None = None

    def __repr__(self) -> str:
        return f"<DepthTable of {shorten(self.puzzle.name)}, depths 0 to {self.radius}>"

    def depth(self, position: "PositionLike") -> int:
        """The depth of a position. Raises `Unsolvable` if it cannot reach the goal."""
        return self._depth(self._state(self._read(position)))

    def next_move(self, position: "PositionLike") -> Move | None:
        """The first move of a shortest solution of a position, or None if it is solved."""
        if self.direction != "to":
            raise InputError(
                "this table counts moves from the goal, so it has no next move towards it",
                advice="make the table with direction='to'",
            )
        state = self._state(self._read(position))
        return next((move for move, *_ in self._nearer(state, self._depth(state))), None)

    def path(self, position: "PositionLike") -> Path:
        """A shortest path from a position to the goal.

        If the table's direction is `from`, the path leads from the goal to the position.
        """
        return next(self.paths(position))

    def paths(self, position: "PositionLike", budget: Budget | None = None) -> Iterator[Path]:
        """An iterator of all the shortest paths, of which `path` gives the first."""
        here = self._read(position)
        state, back, moves = self._state(here), None, list[Move]()
        depth, untried = self._depth(state), []
        while True:
            if budget:
                budget.check()
            if len(moves) < depth:
                untried.append(self._nearer(state, depth - len(moves), back))
            elif self.direction == "to":
                yield Path(here.puzzle, here.place, tuple(moves))
            else:
                yield Path(here.puzzle, state[0], tuple(reversed(moves)))
            while untried and (step := next(untried[-1], None)) is None:
                untried.pop()
            if not untried or step is None:
                return
            move, state, back = step
            moves[len(untried) - 1 :] = [move]

    def sample(self, depth: int, random: Random | None = None, closed: bool = False) -> Position:
        """A random position of a given depth. Each is as likely as any other.

        `random` is the source of randomness. If `closed` is true, the hole is at home.
        """
        totals = self._running_totals(depth, closed)
        if not totals[-1]:
            raise InputError(f"no position at depth {depth} has the hole at home")
        rank = (random or Random()).randrange(int(totals[-1]))
        layout = int(np.searchsorted(totals, rank, side="right"))
        start, mask = self._mask(depth, layout)
        bits = np.unpackbits(mask.astype("<i8").view(np.uint8), bitorder="little")
        word, bit = divmod(int(np.flatnonzero(bits)[rank - int(totals[layout])]), 64)
        return shown_for(self.addresses.position(start + word, bit), self.goal)

    def positions_at(self, depth: int, closed: bool = False) -> Iterator[Position]:
        """Every position of a given depth. If `closed` is true, only those with the hole home."""
        for layout in np.flatnonzero(np.diff(self._running_totals(depth, closed), prepend=0)):
            start, mask = self._mask(depth, int(layout))
            for position in self.addresses.positions(enumerate(mask.tolist(), start)):
                yield shown_for(position, self.goal)

    def depths_of(self, places: Array, points: Array) -> Array:
        """The depths of many solvable positions. Row r of `points` says where each tile is."""
        base = self.addresses.base
        cells = points[:, list(base.tiles)]
        words, bits = self.addresses.locate(*rows_and_codes(self.puzzle, base, places, cells))
        weights = 1 << np.arange(self.planes.shape[1])
        depths: Array = (self.planes[words] >> bits[:, None] & 1) @ weights
        return depths

    def _read(self, position: "PositionLike") -> Position:
        if isinstance(position, Position):
            return position
        from slidegroup.formats.arguments import position_on

        return position_on((self.goal or self).puzzle, position)

    def _state(self, position: Position) -> State:
        if self.goal and position.puzzle == self.goal.puzzle:
            position = position.relative_to(self.goal)
        if position.puzzle != self.puzzle:
            raise InputError("the position and the table belong to different puzzles")
        if not is_solvable(position):
            raise Unsolvable(judge(position).reason)
        return position.place, self.addresses.spot_of(position)

    def _depth(self, state: State) -> int:
        bit, depth = state[1].bit, 0
        for plane in reversed(self.planes[self.addresses.word_of(*state)].tolist()):
            depth += depth + (plane >> bit & 1)
        return depth

    def _nearer(
        self, state: State, depth: int, back: State | None = None
    ) -> Iterator[tuple[Move, State, State]]:
        """The moves that join a state to one of less depth, each with its two ends.

        The state `back` is known to be deeper.
        """
        place, spot = state
        for move, target, onward in self._steps_from(place):
            points = list(map(onward.get, spot.points, spot.points))
            if back and target == back[0] and points == back[1].points:
                continue
            other = target, spot if points == spot.points else self.addresses.spot(points)
            if self._depth(other) < depth:
                yield move, other, state

    @cached_property
    def _steps_from(self) -> Callable[[int], list[tuple[Move, int, dict[int, int]]]]:
        """The moves that may lead nearer, each with where it takes the hole and the points."""
        puzzle, number, is_to = self.puzzle, self.addresses.numbering, self.direction == "to"
        arriving = defaultdict(list)
        for move in () if is_to else puzzle.moves():
            arriving[move.target].append(move)

        @cache
        def steps_from(place: int) -> list[tuple[Move, int, dict[int, int]]]:
            moves = puzzle.moves_from(place) if is_to else arriving[place]
            steps = ((move, move if is_to else move.inverse()) for move in dict.fromkeys(moves))
            return [(m, s.target, {number[a]: number[b] for a, b in s.shifts}) for m, s in steps]

        return steps_from

    def _mask(self, depth: int, layout: int) -> tuple[int, Array]:
        """A layout's first word, and the bits of its positions at a depth."""
        words = self.addresses.base.fibre.words
        if depth == 0:
            # A layout has one place, so it meets the goal in just one way.
            word, bit = self.addresses.goals
            (goal,) = np.flatnonzero(word // words == layout)
            return int(word[goal]), 1 << bit[goal, None]
        return layout * words, depth_mask(self.planes[layout * words :][:words], depth)

    def _running_totals(self, depth: int, closed: bool) -> Array:
        """For each layout, the positions at a depth in it and in the layouts before it."""
        if not 0 <= depth <= self.radius:
            raise InputError(
                f"no position of {shorten(self.puzzle.name)} lies at depth {depth}; "
                f"the deepest lie at {self.radius}"
            )
        if (depth, closed) not in self._totals:
            rows = self.addresses.rows
            if depth == 0:
                counts = np.arange(len(rows)) < self.counts[0]
            else:
                # The planes have room for the most layouts that there could have been.
                used = self.planes[: len(rows) * self.addresses.base.fibre.words]
                bits = np.bitwise_count(depth_mask(used, depth).view(np.uint64))
                counts = bits.reshape(len(rows), -1).sum(axis=1, dtype=np.int64)
            wanted = rows[:, 0] == self.puzzle.home if closed else True
            self._totals[depth, closed] = np.cumsum(counts * wanted)
        return self._totals[depth, closed]


def depth_mask(planes: Array, depth: int) -> Array:
    """The bits whose planes spell a depth. It must not be 0, which unused bits spell too."""
    mask = np.full(len(planes), -1, np.int64)
    for plane in range(planes.shape[1]):
        mask &= planes[:, plane] if depth >> plane & 1 else ~planes[:, plane]
    return mask


def stored_depths(puzzle: Puzzle, direction: Direction, budget: Budget) -> Loaded:
    def build() -> Stored:
        # This loads Numba.
        from slidegroup.tables.sweep.whole import build_depths

        return build_depths(puzzle, direction, budget)

    require_few_points(puzzle)
    require_few_places(puzzle, puzzle.place_count)
    size = depth_table_bytes(puzzle)
    # A vast table is refused before its name is worked out, which would be slow. Making room for
    # a table that is in memory already could evict it.
    is_too_large = size >= VAST or size > (budget.memory or size)
    if is_too_large or not in_memory(depth_table_name(puzzle, direction)):
        require_room(size, f"the depth table of {shorten(puzzle.name)}", budget)
    return cached(depth_table_name(puzzle, direction), build, budget)


def depth_table(puzzle: Puzzle, budget: Budget, direction: Direction = "to") -> DepthTable:
    """A puzzle's table, from the cache or newly built."""
    loaded = stored_depths(puzzle, direction, budget)

    def table() -> DepthTable:
        arrays = loaded.stored.arrays
        counts, closed_counts = map(tuple, arrays["counts"].tolist())
        addresses = Addresses(puzzle, base_of(puzzle), arrays["rows"])
        return DepthTable(puzzle, direction, counts, closed_counts, addresses, arrays["planes"])

    # A table sorts its layouts and counts its layers on first use, which is worth keeping.
    return loaded.prepare((puzzle, direction), table)
