"""Listing layouts breadth first, in arrays that grow as they must."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import ArrayLike

from slidegroup.model.arrays import Array, MoveArrays
from slidegroup.runtime.budget import Budget
from slidegroup.tables.index.fibres import Fibre, Twists
from slidegroup.tables.index.kernels import (
    EXPANDED,
    HASHED,
    LISTED,
    Columns,
    find_firsts,
    list_layouts,
)

# Cells written by one call of the kernel: some tens of milliseconds.
_SLICE = 2_000_000


class Enumeration:
    """The layouts that can be reached from one start or several, one layer at a time.

    The starts come first: sorted, or if they are known to be `distinct`, as they are given.
    """

    def __init__(
        self,
        arrows: MoveArrays,
        starts: ArrayLike,
        fibre: Fibre,
        *,
        alike: Sequence[range] = (),
        regions: bool = False,
        with_steps: bool = False,
        expected: int = 0,
        distinct: bool = False,
    ):
        self._arrows, self._columns, self._regions = arrows, _columns(fibre, alike), regions
        first_layer = np.asarray(starts) if distinct else np.unique(np.atleast_2d(starts), axis=0)
        count, width = first_layer.shape
        self._most_steps = max(1, _SLICE // width)
        # A layout is always expanded whole, so a call may go past its quota by one layout's steps.
        self._fan = len(arrows.target) if regions else int(np.diff(arrows.first).max())
        margin = self._quota(expected) + self._fan + 2
        self._rows = np.empty((max(expected, count) + margin + 1, width), np.uint16)
        self._rows[:count] = first_layer
        self._slots = np.zeros(0, np.int32)
        self._first_step = np.zeros(len(self._rows) if with_steps else 1, np.int64)
        self._steps = np.empty((margin if with_steps else 0, 3), np.int32)
        self._cursor = np.array([0, count, 0], np.int64)
        # Layer d is the rows from bounds[d] up to bounds[d + 1].
        self.bounds = [0, count]

    @property
    def rows(self) -> Array:
        return self._rows[: self.bounds[-1]]

    @property
    def steps(self) -> tuple[Array, Array]:
        """Where each layout's steps begin, and the steps: target, rearrangement, arrow."""
        first = self._first_step[: self._cursor[EXPANDED] + 1]
        return first, self._steps[: first[-1]]

    def resume(self, rows: Array, sizes: Sequence[int]) -> None:
        """Go on from the `rows` of an earlier listing without steps, in layers of these sizes."""
        self._rows, self.bounds = rows, [0, *accumulate(sizes)]
        self._cursor[[EXPANDED, LISTED]] = self.bounds[-2:]

    def add_layer(self, budget: Budget) -> bool:
        """List the next layer; False if there is none."""
        cursor = self._cursor
        while cursor[EXPANDED] < self.bounds[-1]:
            budget.check()
            quota = self._quota(int(cursor[LISTED]))
            self._make_room(quota + self._fan + 2, budget)
            list_layouts(
                self._arrows,
                self._columns,
                self._regions,
                self._rows,
                self._slots,
                self._first_step,
                self._steps,
                cursor,
                self.bounds[-1],
                quota,
            )
        if cursor[LISTED] == self.bounds[-1]:
            return False
        self.bounds.append(int(cursor[LISTED]))
        return True

    def _quota(self, listed: int) -> int:
        """Steps for one call. Each may need a new row, so a short list takes few at a time."""
        return min(self._most_steps, 256 + listed)

    def _make_room(self, margin: int, budget: Budget) -> None:
        needed = int(self._cursor[LISTED]) + margin
        if needed > len(self._rows):
            budget.require_memory(3 * needed * (self._rows[0].nbytes + 8), "listing the positions")
            self._rows = _grown(self._rows, 2 * needed)
            if len(self._steps):
                self._first_step = _grown(self._first_step, 2 * needed)
        if 3 * needed > 2 * len(self._slots):
            self._slots = np.zeros(1 << (3 * len(self._rows) // 2).bit_length(), np.int32)
            self._cursor[HASHED] = 0
        if len(self._steps):
            needed = int(self._first_step[self._cursor[EXPANDED]]) + margin
            if needed > len(self._steps):
                self._steps = _grown(self._steps, 2 * needed)


def distinct_rows(rows: Array) -> tuple[Array, Array]:
    """The rows without repeats, as they first occur, and each row's number among those."""
    slots, firsts = np.zeros(2 << len(rows).bit_length(), np.int32), np.empty(len(rows), np.int32)
    find_firsts(np.ascontiguousarray(rows), slots, firsts)
    is_first = firsts == np.arange(len(rows))
    return rows[is_first], (np.cumsum(is_first) - 1)[firsts]


def _columns(fibre: Fibre, alike: Sequence[range]) -> Columns:
    runs = 1 + np.array([(run.start, run.stop) for run in alike], np.int64).reshape(-1, 2)
    if isinstance(fibre, Twists):
        pieces = fibre.pieces
        return Columns(0, runs, *map(np.array, (fibre.weights, pieces.fronts, pieces.faces)))
    return Columns(fibre.width, runs, *np.zeros((3, 0), np.int64))


def _grown(array: Array, length: int) -> Array:
    larger = np.empty((length, *array.shape[1:]), array.dtype)
    larger[: len(array)] = array
    return larger
