"""A height for each place of the hole on a rectangle, to keep a search from being trapped.

Tiles near an edge mostly belong farther in, so the hole gains by going outward, and would never
leave a corner. Over a closed path those gains come to nothing. The slope cancels them, and leaves
only what the hole gains by circling.
"""

import numpy as np
from numpy.typing import NDArray

from slidegroup.model.puzzle import Grid
from slidegroup.solvers.fast.kernels import WEIGHT, Aim, Ground, Indices, Longs

Floats = NDArray[np.float64]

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
    # Mirrored at the edges, the board is periodic, and each wave can be solved by itself.
    mirrored = np.pad(inflow, [(0, side) for side in shape], mode="symmetric")
    waves = np.fft.rfft2(mirrored)
    down, across = (
        2 - 2 * np.cos(np.pi * np.arange(n) / s) for n, s in zip(waves.shape, shape, strict=True)
    )
    stiffness = np.add.outer(down, across)
    stiffness[0, 0] = np.inf
    heights = np.fft.irfft2(waves * np.exp(-_BLUR * stiffness) / stiffness, mirrored.shape)
    return -np.rint(heights[: grid.rows, : grid.columns]).astype(np.int64).ravel()
