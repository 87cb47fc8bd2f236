"""A puzzle's moves as plain arrays, for kernels."""

from array import array
from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from slidegroup.model.moves import Move
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.cache import derived

Array = NDArray[Any]


class MoveArrays(NamedTuple):
    """Moves are numbered as in `Puzzle.moves`. Those from place p are `first[p]` to `first[p + 1]`.

    Likewise `first_shift` cuts up the shifts, each of which sends a `shifted` point to its `image`.
    """

    first: Array
    target: Array
    first_shift: Array
    shifted: Array
    image: Array

    @property
    def source(self) -> Array:
        return np.repeat(np.arange(len(self.first) - 1), np.diff(self.first))

    @property
    def nbytes(self) -> int:
        return sum(column.nbytes for column in self)


@derived
def numbered_moves(puzzle: Puzzle) -> tuple[Move, ...]:
    """The move for each number that a kernel hands back."""
    return tuple(puzzle.moves())


@derived
def move_arrays(puzzle: Puzzle, *, backwards: bool = False, narrow: bool = False) -> MoveArrays:
    """The moves, or their inverses sorted by source; with `narrow`, in the narrow numbering.

    The arrays are shared, so they must not be changed.

    >>> import slidegroup as sg
    >>> moves = move_arrays(sg.read_puzzle("2x2"))
    >>> moves.first.tolist(), moves.target.tolist()
    ([0, 2, 4, 6, 8], [1, 2, 0, 3, 0, 3, 1, 2])
    """
    moves: Iterable[Move] = puzzle.moves()
    if backwards:
        moves = sorted(map(Move.inverse, moves), key=lambda move: move.source)
    return arrays_of(moves, len(puzzle.places), narrow_numbering(puzzle) if narrow else None)


def arrays_of(moves: Iterable[Move], places: int, numbering: list[int] | None) -> MoveArrays:
    """Pack moves that are sorted by source. A `numbering` gives each point a new number."""
    columns, points = array("q"), array("q")
    for move in moves:
        columns.extend((move.source, move.target, len(points) // 2))
        points.extend(chain.from_iterable(move.shifts))
    source, target, first_shift = np.array(columns, np.int64).reshape(-1, 3).T.copy()
    shifts = np.array(points, np.int64).reshape(-1, 2).T
    shifted, image = (np.array(numbering)[shifts] if numbering else shifts).copy()
    first = np.searchsorted(source, np.arange(places + 1)).astype(np.int64)
    return MoveArrays(first, target, np.append(first_shift, len(image)), shifted, image)


def narrow_numbering(puzzle: Puzzle) -> list[int]:
    """Number a rectangle's cells along its shorter side, so that a slide passes few others."""
    if (grid := puzzle.rule.rectangle) and grid.rows < grid.columns:
        rows, columns = grid.rows, grid.columns
        return [cell % columns * rows + cell // columns for cell in range(puzzle.degree)]
    return list(range(puzzle.degree))
