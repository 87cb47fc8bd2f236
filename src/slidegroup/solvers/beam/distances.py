"""Tables of the distances between all the points, from which the scores' costs are made.

They are found by kernels, as the tables of the largest graphs have 25 million entries.
"""

import numpy as np
from numpy.typing import NDArray

from slidegroup.model.arrays import Array
from slidegroup.model.lattice import Lattice
from slidegroup.runtime.budget import checkpoint
from slidegroup.runtime.compiled import kernel
from slidegroup.solvers.beam.moves import Indices, Longs, Shorts

# Soft distances are whole numbers of this part of a step.
PARTS = 8
_UNSEEN = 2**16 - 1
_MOST_NEIGHBOURS = 64


def all_pairs(steps: Array, size: int) -> tuple[Shorts, Shorts]:
    """Two tables of the distance to each point from each point, along the rows of `steps`.

    The first counts steps, and has 0 where no way leads. The second is *soft*: a point with several
    short ways to another is a little nearer to it than a point with only one.
    """
    targets, sources = np.divmod(np.unique(steps[:, 1].astype(np.int64) * size + steps[:, 0]), size)
    first = np.searchsorted(targets, range(size + 1))
    hard, soft = np.zeros((2, size, size), np.uint16)
    # A way counts for this much less with each step that it has more than the shortest.
    discount = 0.5 * size / max(size, len(sources))
    queue, ways = np.empty(size, np.int64), np.empty(size)
    for point in range(size):
        checkpoint()
        _spread(first, sources, point, discount, queue, ways, hard[point], soft[point])
    return hard, soft


@kernel
def _spread(
    first: Longs,
    neighbours: Longs,
    source: int,
    discount: float,
    queue: Longs,
    ways: NDArray[np.float64],
    hard: Shorts,
    soft: Shorts,
) -> None:
    """Breadth-first search. Then each point's ways are counted, twice over to add detours."""
    for point in range(len(hard)):
        hard[point], ways[point] = _UNSEEN, 0
    queue[0], hard[source], ways[source], head, tail = source, 0, 1, 0, 1
    while head < tail < len(hard):
        point, head = queue[head], head + 1
        for other in neighbours[first[point] : first[point + 1]]:
            if hard[other] == _UNSEEN:
                hard[other], queue[tail], tail = hard[point] + 1, other, tail + 1
    # A dense graph gets no score that needs the ways, and counting them would take long.
    for _ in range(2 if len(neighbours) <= _MOST_NEIGHBOURS * len(hard) else 0):
        for point in queue[1:tail]:
            total = 0.0
            for other in neighbours[first[point] : first[point + 1]]:
                if hard[other] < hard[point]:
                    total += ways[other]
                else:
                    total += (
                        ways[other] * discount * (1 if hard[other] == hard[point] else discount)
                    )
            # No more than half of a distance is taken off, however many ways there are.
            ways[point] = max(1, min(total, discount ** -min(hard[point] / 2, 50)))
    for point in range(len(hard)):
        if hard[point] == _UNSEEN:
            hard[point] = 0
        else:
            length = hard[point] + np.log(max(ways[point], 1)) / np.log(discount)
            soft[point] = min(round(PARTS * length), _UNSEEN)


def differences(lattice: Lattice) -> Array:
    """The rows, and the columns, between two cells: one entry for each way that they can lie."""
    rows, columns = lattice.shape
    apart = np.reshape(abs(np.mgrid[1 - rows : rows, 1 - columns : columns]), (2, -1))
    return np.minimum(apart, [[rows], [columns]] - apart) if lattice.wraps else apart


def by_offsets(lattice: Lattice, lines: Indices) -> tuple[Shorts, Indices, Indices]:
    """A small table that ignores walls, and a cell's part of an index to it, as home and cell."""
    steps = differences(lattice).sum(axis=0).astype(np.uint16)
    columns = lines[:, 0] * np.uint32(2 * lattice.columns - 1) + lines[:, 1]
    return steps, np.uint32(len(steps) // 2) - columns, columns
