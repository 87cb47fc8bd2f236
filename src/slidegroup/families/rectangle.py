"""The 15-puzzle and every other rectangle."""

from collections.abc import Iterator
from functools import partial

from slidegroup import limits
from slidegroup.errors import InputError
from slidegroup.model.puzzle import Grid, Metric, Move, Puzzle


def rectangle(rows: int, columns: int, metric: Metric = "single") -> Puzzle:
    """Cells 1 ... rows * columns, row by row, with the hole at home on the last."""
    if rows < 1 or columns < 1:
        raise InputError("a rectangle needs at least one row and one column")
    limits.require(rows * columns, limits.CELLS, "cells")
    if metric == "multi":
        limits.require(rows**2 + columns**2, limits.SHIFTS, "tiles shifted by the pushes of a cell")
    grid = Grid(rows, columns, metric)
    cells = tuple(map(str, range(1, rows * columns + 1)))
    return Puzzle(
        f"{rows}x{columns}", cells, partial(_pushes, grid), len(cells) - 1, "letters", grid=grid
    )


def _pushes(grid: Grid, hole: int) -> Iterator[Move]:
    """The hole goes up, left, right or down, and each tile that it passes steps back."""
    row, column = divmod(hole, grid.columns)
    for step, room in (
        (-grid.columns, row),
        (-1, column),
        (1, grid.columns - 1 - column),
        (grid.columns, grid.rows - 1 - row),
    ):
        # Each push shares the shifts of the one before.
        tiles = []
        for length in range(1, 1 + (room if grid.metric == "multi" else min(room, 1))):
            target = hole + length * step
            tiles.append((target, target - step))
            yield Move(hole, target, ((hole, target), *tiles))
