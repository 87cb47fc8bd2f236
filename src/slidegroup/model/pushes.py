"""The rules on a lattice: the hole goes up, left, right or down, and the tiles step back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from slidegroup.model.lattice import STEPS, Grid, Lattice
from slidegroup.model.moves import Metric, Move
from slidegroup.model.rules import Rule
from slidegroup.runtime import limits


@dataclass(frozen=True, eq=False)
class Pushes(Rule):
    """The hole goes one step, or in the multi metric any distance in a straight line."""

    board: Lattice

    @property
    def place_count(self) -> int:
        return len(self.board.squares)

    @property
    def lattice(self) -> Lattice:
        return self.board

    @cached_property
    def is_sliding(self) -> bool:
        return self.metric == "single"

    @cached_property
    def is_reversible(self) -> bool:
        return True

    def in_metric(self, metric: Metric) -> Rule:
        return replace(self, metric=metric)

    def make_moves(self, place: int) -> Iterable[Move]:
        rays = (self.board.ray(place, direction) for direction in STEPS)
        reach = None if self.metric == "multi" else 1
        moves = [move for ray in rays for move in _pushes_along(place, islice(ray, reach))]
        if self.board.wraps:
            # Two pushes lead to each cell of a ring. The shorter comes first, and twins are one.
            return sorted(dict.fromkeys(moves), key=lambda move: len(move.shifts))
        return moves


class Rectangle(Pushes):
    """The same rule with no walls and no joined edges, where arithmetic alone finds the moves."""

    @cached_property
    def rectangle(self) -> Grid:
        return Grid(*self.board.shape, self.metric)

    @property
    def least_shifts(self) -> int:
        rows, columns = self.board.shape
        return 0 if self.is_sliding else rows * columns * (rows**2 + columns**2 - 2) // 3

    @cached_property
    def is_bipartite(self) -> bool:
        # Three cells in a line make a triangle of pushes.
        return self.is_sliding or max(self.board.shape) < 3

    def in_metric(self, metric: Metric) -> Rule:
        rows, columns = self.board.shape
        limits.require(
            rows**2 + columns**2, limits.SHIFTS, "tiles shifted by the moves from one cell"
        )
        return super().in_metric(metric)

    def make_moves(self, place: int) -> Iterator[Move]:
        rows, columns = self.board.shape
        row, column = divmod(place, columns)
        for step, room in (
            (-columns, row),
            (-1, column),
            (1, columns - 1 - column),
            (columns, rows - 1 - row),
        ):
            room = room if self.metric == "multi" else min(room, 1)
            yield from _pushes_along(place, range(place + step, place + step * (room + 1), step))

    def move(self, source: int, target: int) -> Move | None:
        if self.is_sliding:
            return Rule.move(self, source, target)
        # A long row has too many pushes to list for the sake of one.
        columns = self.board.columns
        step = 1 if source // columns == target // columns else columns
        if source == target or (target - source) % step or not 0 <= target < self.place_count:
            return None
        step = step if target > source else -step
        return push_along(range(source, target + step, step))


def push_along(line: Sequence[int]) -> Move:
    """The push that takes the hole from the first of some cells to the last."""
    hole, cell = line[0], line[-1]
    return Move(hole, cell, ((hole, cell), *zip(line[1:], line, strict=False)))


def _pushes_along(hole: int, cells: Iterable[int]) -> Iterator[Move]:
    # Each push shares the shifts of the one before.
    tiles, last = [], hole
    for cell in cells:
        tiles.append((cell, last))
        last = cell
        yield Move(hole, cell, ((hole, cell), *tiles))
