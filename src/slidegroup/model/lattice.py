"""Cells that have rows and columns."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from slidegroup.model.moves import Metric, Move

# The rows and the columns by which the hole goes.
STEPS = {"U": (-1, 0), "L": (0, -1), "R": (0, 1), "D": (1, 0)}


@dataclass(frozen=True)
class Lattice:
    """The rows and columns of a board, for printing, drawing and naming directions.

    A *square* is numbered row by row from 0. The cells are the squares that are not `walls`.
    """

    rows: int
    columns: int
    # Ascending.
    walls: tuple[int, ...] = ()
    # Whether opposite edges are joined.
    wraps: bool = False

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.columns

    @cached_property
    def squares(self) -> Sequence[int]:
        """The square of each cell."""
        everywhere, walls = range(self.rows * self.columns), set(self.walls)
        return [square for square in everywhere if square not in walls] if walls else everywhere

    def cell_on(self, square: int) -> int:
        """The cell on a square, or -1 for a wall."""
        before = bisect_left(self.walls, square)
        return -1 if self.walls[before : before + 1] == (square,) else square - before

    def beside(self, cell: int, direction: str, distance: int = 1) -> int:
        """The cell at a distance in some direction, wrapping round the edges; -1 for a wall."""
        row, column = divmod(self.squares[cell], self.columns)
        down, across = STEPS[direction]
        row = (row + distance * down) % self.rows
        column = (column + distance * across) % self.columns
        return self.cell_on(row * self.columns + column)

    def ray(self, cell: int, direction: str) -> Iterator[int]:
        """The cells in a direction, up to a wall or an edge, or all the way round."""
        row, column = divmod(self.squares[cell], self.columns)
        down, across = STEPS[direction]
        side, along = (self.rows, row) if down else (self.columns, column)
        room = side - 1 if self.wraps else along if down + across < 0 else side - 1 - along
        cells = (self.beside(cell, direction, distance) for distance in range(1, room + 1))
        return takewhile(lambda other: other >= 0, cells)

    def bearing(self, move: Move) -> tuple[str, int] | None:
        """The direction in which a slide or a push takes its hole, and how far."""
        tiles = {b: a for a, b in move.shifts}
        line = [move.source]
        while line[-1] != move.target and line[-1] in tiles:
            line.append(tiles.pop(line[-1]))
        # On a side of two cells, the way that passes no edge comes first.
        for direction in "ULRD" if move.target < move.source else "DRLU":
            if line[1:] and line[1:] == [
                self.beside(line[0], direction, n) for n in range(1, len(line))
            ]:
                return direction, len(line) - 1
        return None


class Grid(NamedTuple):
    """The shape of a rectangle. In the `multi` metric, pushing several tiles is one move."""

    rows: int
    columns: int
    metric: Metric = "single"
