"""Variants of the tiles' distances, from which the scores' costs are made."""

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.model.distance_table import incoming
from slidegroup.model.lattice import Lattice
from slidegroup.runtime.budget import checkpoint
from slidegroup.runtime.compiled import kernel
from slidegroup.solvers.beam.moves import Indices, Longs, Shorts

# Soft distances are whole numbers of this part of a step.
PARTS = 8


def softened(steps: Array, table: Shorts) -> Shorts:
    """From the `distance_table` of some steps, a table of *soft* distances.

    A point with several short ways to another is a little nearer to it than a point with only one.
    """
    size, soft = len(table), np.empty_like(table)
    first, sources = incoming(steps, size)
    # A way counts for this much less with each step that it has more than the shortest.
    discount = 0.5 * size / max(size, len(sources))
    for home, row in enumerate(table):
        checkpoint()
        ways, outward = np.eye(1, size, home)[0], np.argsort(row, kind="stable")
        _count_ways(first, sources, outward[row[outward] > 0], row, discount, ways)
        soft[home] = np.rint(PARTS * (row + np.log(ways.clip(1)) / np.log(discount)))
    return soft


@kernel
def _count_ways(
    first: Longs, sources: Longs, outward: Longs, row: Shorts, discount: float, ways: Array
) -> None:
    """Count each point's ways, the nearest point first. A second round adds the detours."""
    for _ in range(2):
        for point in outward:
            total = 0.0
            for other in sources[first[point] : first[point + 1]]:
                level = discount if row[other] == row[point] else discount * discount
                total += ways[other] * (1 if row[other] < row[point] else level)
            # No more than half of a distance is taken off, however many ways there are.
            ways[point] = max(1, min(total, discount ** -(row[point] / 2)))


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
