"""The plainest scores: what each tile's distance from home costs, and linear conflicts."""

from typing import NamedTuple

import numpy as np

from slidegroup.runtime.compiled import at, inlined
from slidegroup.solvers.beam.moves import (
    FIRST_SHIFT,
    SOURCE,
    TARGET,
    Indices,
    Longs,
    MoveTable,
    Shorts,
)


class TileCosts(NamedTuple):
    """Tile t on point p costs `weights[t] * costs[rows[t] + columns[p]]`.

    The hole costs the entry of `heights` for its place. With no weights, tiles cost nothing.
    """

    weights: Longs
    costs: Shorts
    rows: Indices
    columns: Indices
    heights: Longs

    def change(self, moves: MoveTable, board: Indices, move: int) -> int:
        table, shifts = moves.table, moves.shifts
        weights, costs, rows, columns, heights = self
        total = heights[table[move, TARGET]] - heights[table[move, SOURCE]]
        first = table[move, FIRST_SHIFT]
        for shift in range(first, table[move + 1, FIRST_SHIFT] if len(weights) else first):
            a, b = shifts[shift, 0], shifts[shift, 1]
            tile = board[a]
            before, after = costs[rows[tile] + columns[a]], costs[rows[tile] + columns[b]]
            total += weights[tile] * (np.int64(after) - np.int64(before))
        return int(total)


class Conflicts(NamedTuple):
    """On a lattice, a `price` for each two tiles that are on their own line, in the wrong sequence.

    One of them must leave the line to let the other pass. Holes and wild tiles have negative
    `colours`, and are in no conflict, nor are alike tiles with each other. It serves single slides.
    """

    price: int
    colours: Longs
    # Each cell's row and column, and the cell on each square, or -1 for a wall.
    lines: Indices
    squares: Longs
    wraps: bool

    def change(self, moves: MoveTable, board: Indices, move: int) -> int:
        price, colours, lines, squares, wraps = self
        if not price:
            return 0
        source, hole = moves.table[move, TARGET], moves.table[move, SOURCE]
        tile = board[source]
        axis = 0 if lines[source, 0] != lines[hole, 0] else 1
        line, colour = lines[tile, axis], colours[tile]
        # The conflicts change only if the slide takes the tile onto its own line, or off it.
        sign = np.int64(lines[hole, axis] == line) - np.int64(lines[source, axis] == line)
        side = squares.shape[1 - axis] if sign and colour >= 0 else 0
        here, home = int(np.int64(lines[hole, 1 - axis])), int(np.int64(lines[tile, 1 - axis]))
        conflicts = 0
        for along in range(side):
            cell = squares[along, line] if axis else squares[line, along]
            other = board[at(cell)] if cell >= 0 else tile
            if lines[other, axis] == line and 0 <= colours[other] != colour:
                now, then = along - here, int(np.int64(lines[other, 1 - axis])) - home
                if wraps:
                    # Each of the two goes home the shorter way round.
                    ways = _shorter(then - now + home - here, side) - _shorter(home - here, side)
                    now = _shorter(now, side)
                    then = now + ways
                conflicts += now * then < 0
        return int(price * sign * conflicts)


@inlined
def _shorter(offset: int, side: int) -> int:
    return offset - side * (2 * offset > side) + side * (2 * offset < -side)
