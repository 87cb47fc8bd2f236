"""One try at a whole solution by beam search: a descent, and then a sweep of what it leaves."""

from typing import NamedTuple

import numpy as np

from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import tree_out
from slidegroup.solvers.fast.beam import Beam
from slidegroup.solvers.fast.kernels import DUE, WEIGHT, Aim, Indices
from slidegroup.solvers.fast.rectangles import outer_lines
from slidegroup.solvers.fast.slope import slope_of
from slidegroup.solvers.fast.terrain import UNIT


class Style(NamedTuple):
    """The power of its distance that a tile costs, and what a conflict costs beside that."""

    power: float
    conflict: float


# Rectangles of more cells than this need a slope, which is measured afresh after each leg.
_SMALL_RECTANGLE = 42
_PATIENCE = 80
# A sweep takes its last cells in one search, and weighs the tile in hand and those already home.
_LAST_CELLS = 30
_LEAD_WEIGHT, _HOME_WEIGHT = 3, 2
_WIDTHS_FOR_ONE_TILE = (32, 256)


class Attempt:
    """A position on its way to the goal, and the moves so far."""

    def __init__(self, position: Position, beam: Beam, width: int, style: Style):
        self._puzzle, self._beam, self._terrain = position.puzzle, beam, beam.terrain
        self._width, self._style = width, style
        self._board, self._place = np.array(position.tiles, np.uint32), position.place
        self._legs = [np.empty(0, np.uint32)]
        self.length = 0

    @property
    def moves(self) -> Indices:
        return np.concatenate(self._legs)

    @property
    def position(self) -> Position:
        return Position(self._puzzle, tuple(self._board.tolist()), self._place)

    def descend(self, longest: int) -> bool:
        """Bring all the tiles nearer at once, for as long as that works. True if it solves."""
        grid, aim = self._puzzle.grid, self._terrain.aim(self._puzzle.home, *self._style)
        if not grid or self._puzzle.degree <= _SMALL_RECTANGLE:
            return self._search(aim, self._width, min(longest, self._beam.depth), partly=True)
        leg, stalls = 15 * max(grid.rows, grid.columns), 0
        while stalls < 2 and self.length < longest:
            before = self.length
            slope = slope_of(self._board, grid, self._terrain.ground, aim)
            if self._search(aim._replace(slope=slope), self._width, leg, partly=True):
                return True
            stalls = stalls + 1 if self.length - before < leg // 4 else max(0, stalls - 0.1)
        return False

    def sweep(self, longest: int) -> bool:
        """Bring the tiles home one by one, the farthest cells first. True if it solves."""
        terrain, order = self._terrain, _farthest_first(self._puzzle)
        pull = UNIT * bool(self._puzzle.holes(self._puzzle.home))
        aim = terrain.aim(-1, *self._style)._replace(pull=2 * pull)
        aim.tiles[:, DUE] = 0
        # If minding every tile fails, mind only those that must be home.
        narrow = terrain.aim(-1, power=1)._replace(pull=pull)
        narrow.tiles[:] = 0
        for left, tile in zip(range(len(order), 0, -1), order, strict=True):
            if left in (_LAST_CELLS, _LAST_CELLS // 2, _LAST_CELLS // 4) and self._finish(aim):
                return True
            aim.tiles[tile, DUE], aim.tiles[tile, WEIGHT] = 1, _LEAD_WEIGHT
            terrain.single_out(narrow, tile)
            if self._board[tile] != tile and not self._bring(tile, aim, narrow):
                return False
            if self.length >= longest:
                return False
            aim.tiles[tile, WEIGHT], narrow.tiles[tile, WEIGHT] = _HOME_WEIGHT, 1
        return self._finish(aim)

    def _bring(self, tile: int, aim: Aim, narrow: Aim) -> bool:
        depth = self._beam.depth
        return self._search(aim._replace(lead=tile), self._width, depth, patience=30) or any(
            self._search(narrow._replace(lead=tile), width, depth) for width in _WIDTHS_FOR_ONE_TILE
        )

    def _finish(self, aim: Aim) -> bool:
        tiles = aim.tiles.copy()
        tiles[:, DUE] = 1
        whole = aim._replace(tiles=tiles, pull=0, place=self._puzzle.home)
        return self._search(whole, max(self._width, _WIDTHS_FOR_ONE_TILE[-1]), self._beam.depth)

    def _search(
        self, aim: Aim, width: int, depth: int, *, patience: int = _PATIENCE, partly: bool = False
    ) -> bool:
        """Play what a search finds if it reaches its aim, or, with `partly`, in any case."""
        moves, solved = self._beam.search(
            self._board, self._place, aim, width=width, depth=depth, patience=patience
        )
        if len(moves) and (solved or partly):
            self._terrain.play(self._board, moves)
            self._place = self._terrain.moves[moves[-1]].target
            self._legs.append(moves)
            self.length += len(moves)
        return solved


def _farthest_first(puzzle: Puzzle) -> list[int]:
    """The tiles' homes, in an order that leaves the hole room round its own."""
    if puzzle.grid:
        order = [cell for line, _ in outer_lines(puzzle.grid, puzzle.home) for cell in line]
    else:
        order = [point for place in reversed(tree_out(puzzle)) for point in puzzle.holes(place)]
    holes = puzzle.holes(puzzle.home)
    return [point for point in dict.fromkeys([*order, *range(puzzle.degree)]) if point not in holes]
