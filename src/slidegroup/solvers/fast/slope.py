"""A height for each place of the hole on a rectangle, to keep a search from being trapped.

Tiles near an edge mostly belong farther in, so the hole gains by going outward, and would never
leave a corner. Over a closed path those gains come to nothing. The slope cancels them, and leaves
only what the hole gains by circling.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from slidegroup.model.puzzle import Grid
from slidegroup.solvers.fast.kernels import WEIGHT, Aim, Ground, Indices, Longs

_BLUR = 0.3


def slope_of(board: Indices, grid: Grid, ground: Ground, aim: Aim) -> Longs:
    """Solve Poisson's equation for the gains across each side of each cell, slightly blurred."""
    shape = grid.rows, grid.columns

    def cost(tiles: Indices, cells: Indices) -> Longs:
        costs: Longs = aim.tiles[tiles, WEIGHT] * aim.costs[ground.rows[tiles] + cells]
        return costs

    inflow = np.zeros(shape)
    upright = board.reshape(shape), ground.columns.reshape(shape), inflow
    for tiles, cells, sums in (upright, [array.T for array in upright]):
        going_down = cost(tiles[1:], cells[:-1]) - cost(tiles[1:], cells[1:])
        going_up = cost(tiles[:-1], cells[1:]) - cost(tiles[:-1], cells[:-1])
        sums[1:] += (going_down - going_up) / 2
        sums[:-1] -= (going_down - going_up) / 2
    # Mirrored at its edges, the board is periodic, and each wave can be solved by itself.
    mirrored = np.pad(inflow, [(0, side) for side in shape], mode="symmetric")
    heights = np.fft.irfft2(np.fft.rfft2(mirrored) * _response(*shape), mirrored.shape)
    return -np.rint(heights[: grid.rows, : grid.columns]).astype(np.int64).ravel()


@lru_cache(maxsize=2)
def _response(rows: int, columns: int) -> NDArray[np.float64]:
    """The height that each wave of inflow causes."""
    down = 2 - 2 * np.cos(np.pi * np.arange(2 * rows) / rows)
    across = 2 - 2 * np.cos(np.pi * np.arange(columns + 1) / columns)
    stiffness = np.add.outer(down, across)
    stiffness[0, 0] = np.inf
    response: NDArray[np.float64] = np.exp(-_BLUR * stiffness) / stiffness
    return response
