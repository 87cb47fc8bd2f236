"""The sweep of a whole puzzle in memory, for a count or for a table of depths."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from slidegroup.model.arrays import Array, move_arrays
from slidegroup.model.labelling import position_count
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Direction, Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import derived
from slidegroup.tables.counts import MOST_ANTIPODES
from slidegroup.tables.index.addresses import Addresses, goal_rows
from slidegroup.tables.index.bases import Base, base_of
from slidegroup.tables.index.steps import build_index
from slidegroup.tables.store.table_files import Stored
from slidegroup.tables.sweep.count import Count
from slidegroup.tables.sweep.search import NO_PLANES, Layer, Sweep


class SweepCount(Count):
    """A bit for every position. If it is given `planes`, each position's depth is written there.

    The caller has checked that there is memory for it.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        direction: Direction,
        max_depth: int | None,
        base: Base,
        budget: Budget,
    ):
        rows, codes = goal_rows(puzzle, base)
        super().__init__(puzzle, max_depth, len(rows), budget)
        arrows = move_arrays(puzzle, backwards=direction == "from", narrow=True)
        index = build_index(arrows, rows, base.fibre, False, base.layouts, budget, base.alike)
        # The goal's layouts come first, and each has a place of its own.
        seeds = range(len(rows)), codes[np.argsort(rows[:, 0])]
        self._sweep, self._direction = Sweep(index, *seeds, puzzle.is_reversible), direction
        self._is_closed = index.rows[:, 0] == puzzle.home
        self.addresses, self.planes = Addresses(puzzle, base, index.rows), NO_PLANES

    def add_layer(self, left: int) -> tuple[int, int]:
        depth, examples = len(self.counts), 0
        if not len(self.planes):
            examples = examples_wanted(self.puzzle, self._direction, self.counts, left)
        elif (bits := depth.bit_length()) > self.planes.shape[1]:
            self.budget.require_memory(8 * len(self.planes) * bits, f"a table with depth {depth}")
            self.planes = np.pad(self.planes, [(0, 0), (0, 1)])
        if not self._sweep.advance(self.budget, self.planes, depth, examples):
            return 0, 0
        layouts, gains, _ = self._sweep.layer
        closed = gains[self._is_closed[layouts]]
        return int(gains.sum(dtype=np.int64)), int(closed.sum(dtype=np.int64))

    def deepest(self) -> Iterator[Position]:
        words = self._sweep.layer.examples
        return self.addresses.positions(words[np.argsort(words[:, 0])[:MOST_ANTIPODES]].tolist())

    def state(self) -> dict[str, Array]:
        return self._reached() | self._sweep.layer._asdict()

    def restore(self, state: Mapping[str, Array]) -> None:
        for name, array in self._reached().items():
            array[...] = state[name]
        self._sweep.layer = Layer(*(state[name].copy() for name in Layer._fields))

    def _reached(self) -> dict[str, Array]:
        return self._sweep.reached._asdict() | {"missing": self._sweep.missing}


def build_depths(puzzle: Puzzle, direction: Direction, budget: Budget) -> Stored:
    """The arrays of a depth table."""
    base = base_of(puzzle)
    count = SweepCount(puzzle, direction, None, base, budget)
    # Room for the likely depth spares copying the planes each time that they grow.
    likely = position_count(puzzle).bit_length() * (2 if puzzle.is_sliding else 1)
    count.planes = np.zeros((base.words, likely.bit_length()), np.int64)
    counts = np.array(count.run()[:2])
    arrays = {"counts": counts, "rows": count.addresses.rows, "planes": count.planes}
    return Stored({"puzzle": puzzle.name[:200], "contents": f"depths ({direction})"}, arrays)


def examples_wanted(puzzle: Puzzle, direction: Direction, counts: Sequence[int], left: int) -> int:
    """How many words of the next layer to keep: none, if it is too small to be the last."""
    may_be_last = not counts or counts[-1] * _greatest_growth(puzzle, direction) >= left
    return MOST_ANTIPODES * may_be_last


@derived
def _greatest_growth(puzzle: Puzzle, direction: Direction) -> int:
    arrows = move_arrays(puzzle, backwards=direction == "from", narrow=True)
    return int(np.bincount(arrows.target, minlength=1).max())
