"""A height for each place of the hole on a lattice, to keep a search from being trapped.

Tiles near an edge mostly belong farther in, so the hole gains by going outward, and would never
leave a corner. Over a closed path those gains come to nothing. The potential cancels them, and
leaves only what the hole gains by circling.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from slidegroup.model.lattice import Lattice
from slidegroup.runtime.cache import derived
from slidegroup.solvers.beam.moves import Indices, Longs
from slidegroup.solvers.beam.tile_costs import Conflicts, TileCosts

Floats = NDArray[np.float64]

_WALL = 1 << 22
_BLUR = 0.3
_ROUNDS_FOR_WALLS = 6


def potential_of(
    board: Indices, place: int, lattice: Lattice, costs: TileCosts, cells_of: Conflicts, window: int
) -> Longs:
    """The heights in a square window round the hole's place, and a wall everywhere else.

    Measuring only a window of a large board keeps this cheaper than the search.
    """
    spans = [
        _span(int(centre), side, lattice.wraps, window)
        for centre, side in zip(cells_of.lines[place], lattice.shape, strict=True)
    ]
    cells = cells_of.squares[np.ix_(*spans)]
    rings = [lattice.wraps and side <= window for side in lattice.shape]
    tiles = board[cells]
    rows, columns = costs.rows.take(tiles), costs.columns[cells]
    # The moving hole is measured as if it were a tile, so that its own cell is no exception.
    minded = (cells_of.colours.take(tiles) >= 0) | (tiles == board[place])

    def cost(shift: int, axis: int) -> Floats:
        """Of each tile, if it were so many cells further along an axis."""
        return np.where(minded, costs.costs.take(rows + np.roll(columns, -shift, axis)), 0.0)

    here, slopes, heights, is_wall = cost(0, 0), [], np.zeros(cells.shape), cells < 0
    for axis in (0, 1):
        going, coming = np.roll(cost(-1, axis) - here, -1, axis), cost(1, axis) - here
        slopes.append(np.where(is_wall | np.roll(is_wall, -1, axis), np.nan, (going - coming) / 2))
    # Nothing is gained through a wall, so the slope there is taken to be that of the heights.
    for _ in range(_ROUNDS_FOR_WALLS if lattice.walls else 1):
        inflow = sum(_inflow(slopes[axis], heights, axis, rings[axis]) for axis in (0, 1))
        heights = _heights(np.asarray(inflow), rings)
    potential = np.full(len(board), _WALL, np.int64)
    potential[cells[cells >= 0]] = np.rint(heights[cells >= 0])
    return potential


def _span(centre: int, side: int, wraps: bool, window: int) -> Longs:
    start = centre - window // 2 if wraps else max(0, min(centre - window // 2, side - window))
    return (start + np.arange(min(side, window))) % side


def _inflow(slopes: Floats, heights: Floats, axis: int, is_ring: bool) -> Floats:
    """What it costs the hole to enter each cell along an axis, less what leaving does."""
    slopes = np.where(np.isnan(slopes), heights - np.roll(heights, -1, axis), slopes)
    if not is_ring:
        slopes.swapaxes(0, axis)[-1] = 0
    return np.roll(slopes, 1, axis) - slopes


def _heights(inflow: Floats, rings: list[bool]) -> Floats:
    """Solve Poisson's equation for the gains across each side of each cell, slightly blurred."""
    rows, columns = inflow.shape

    def doubled(field: NDArray[Any], axis: int) -> NDArray[Any]:
        """Mirrored at its edges, the board is periodic, and each wave can be solved by itself."""
        return np.concatenate([field, field if rings[axis] else np.flip(field, axis)], axis)

    # One axis at a time, the rows of the mirror image need no transform of their own.
    waves = np.fft.fft(doubled(np.fft.rfft(doubled(inflow, 1)), 0), axis=0)
    waves = np.fft.ifft(waves * _response(rows, columns), axis=0)
    return -np.fft.irfft(waves[:rows], 2 * columns)[:, :columns]


@derived
def _response(rows: int, columns: int) -> Floats:
    """The height that each wave of inflow causes."""
    down = 2 - 2 * np.cos(np.pi * np.arange(2 * rows) / rows)
    across = 2 - 2 * np.cos(np.pi * np.arange(columns + 1) / columns)
    stiffness = np.add.outer(down, across)
    stiffness[0, 0] = np.inf
    response: Floats = np.exp(-_BLUR * stiffness) / stiffness
    return response
