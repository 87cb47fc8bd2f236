"""The tiles' distances from every point, as one table. Importing this imports Numba.

The table is filled by a kernel, as that of the largest graphs has 25 million entries.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import checkpoint
from slidegroup.runtime.compiled import kernel

_UNSEEN = 2**16 - 1


def distance_table(
    steps: Array, size: int, homes: Sequence[Sequence[int]] | None = None
) -> NDArray[np.uint16]:
    """For each set of homes, a row with the distance from each point, or 0 where no way leads.

    Each row of `steps` has two points, and a tile can go from the first to the second. Unless
    `homes` are given, each of the `size` points is a set by itself.
    """
    sets = np.arange(size)[:, None] if homes is None else homes
    first, sources = incoming(steps, size)
    table, queue = np.empty((len(sets), size), np.uint16), np.empty(size, np.int64)
    for row, points in zip(table, sets, strict=True):
        checkpoint()
        queue[: len(points)] = points
        _spread(first, sources, queue, len(points), row)
    return table


def incoming(steps: Array, size: int) -> tuple[Array, Array]:
    """Arrays `first` and `sources`. Steps to p come from `sources[first[p] : first[p + 1]]`."""
    targets, sources = np.divmod(np.unique(steps[:, 1].astype(np.int64) * size + steps[:, 0]), size)
    return np.searchsorted(targets, range(size + 1)), sources


@kernel
def _spread(first: Array, sources: Array, queue: Array, tail: int, row: Array) -> None:
    """Breadth-first search, backwards from the points that are in the queue up to `tail`."""
    for point in range(len(row)):
        row[point] = _UNSEEN
    for point in queue[:tail]:
        row[point] = 0
    head = 0
    while head < tail < len(row):
        point, head = queue[head], head + 1
        for other in sources[first[point] : first[point + 1]]:
            if row[other] == _UNSEEN:
                row[other], queue[tail], tail = row[point] + 1, other, tail + 1
    for point in range(len(row)):
        row[point] *= row[point] != _UNSEEN
