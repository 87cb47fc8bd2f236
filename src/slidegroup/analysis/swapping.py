"""What is special to slide-and-swap: undoing a move, and the vectors on the cube.

Both follow Ekenta, Jang and Siehler's "Slide-and-swap permutation groups". A vector of three
bits is held as a number, so that a sum of vectors is an exclusive or.
"""

from collections.abc import Iterable
from functools import reduce
from operator import xor
from typing import NamedTuple

from slidegroup.model.moves import Move, net_shifts
from slidegroup.model.path import Path
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.cache import derived
from slidegroup.runtime.errors import InputError

_UNITS = (0b100, 0b010, 0b001)


class AffineMap(NamedTuple):
    """x -> Mx + shift, where the columns of M are the images of 100, 010 and 001."""

    columns: tuple[int, ...]
    shift: int

    def __call__(self, vector: int) -> int:
        used = (column for column, unit in zip(self.columns, _UNITS, strict=True) if vector & unit)
        return self.shift ^ vector_sum(used)

    @property
    def matrix(self) -> list[list[int]]:
        return [[int(bool(column & unit)) for column in self.columns] for unit in _UNITS]


def vector_sum(vectors: Iterable[int]) -> int:
    return reduce(xor, vectors, 0)


@derived
def is_slide_and_swap(puzzle: Puzzle) -> bool:
    """Whether the moves are those of slide-and-swap on a cubic graph."""
    if puzzle.rule.rectangle or not puzzle.hole.is_on_cells:
        return False
    if any(len(set(puzzle.neighbours(cell)) - {cell}) != 3 for cell in range(puzzle.degree)):
        return False
    for a, b, shifts, _ in puzzle.moves():
        others = [cell for cell in puzzle.neighbours(b) if cell != a]
        if set(shifts) != {(a, b), (b, a), tuple(others), tuple(others[::-1])}:
            return False
    return True


def triangles_on(puzzle: Puzzle, move: Move) -> int:
    """How many triangles hold the edge of a move."""
    return len(set(puzzle.neighbours(move.source)) & set(puzzle.neighbours(move.target)))


def shortest_undo(puzzle: Puzzle, move: Move) -> Path:
    """The fewest moves that undo a move of slide-and-swap, by search. There are at most five.

    >>> import slidegroup as sg
    >>> cube = sg.read_puzzle("swap:cube")
    >>> print(shortest_undo(cube, cube.move(0, 1)))
    [1,0,1,0]
    """
    if not is_slide_and_swap(puzzle):
        raise InputError(f"{puzzle.name} is not slide-and-swap")
    queue: list[tuple[Move, ...]] = [()]
    for moves in queue:
        if not net_shifts(played := (move, *moves)):
            break
        queue += [(*moves, onward) for onward in puzzle.moves_from(played[-1].target)]
    return Path(puzzle, move.target, moves)


def cube_vectors(puzzle: Puzzle) -> tuple[int, ...] | None:
    """A different vector for each cell, 000 at home, with each and its neighbours summing to 000.

    Of all slide-and-swap puzzles only the cube has them; any other puzzle gives None.

    >>> import slidegroup as sg
    >>> [f"{vector:03b}" for vector in cube_vectors(sg.read_puzzle("swap:cube"))]
    ['000', '110', '101', '100', '011', '010', '001', '111']
    """
    if puzzle.degree != 8 or not is_slide_and_swap(puzzle):
        return None
    near = puzzle.neighbours(puzzle.home)
    second = sorted({far for cell in near for far in puzzle.neighbours(cell)} - {puzzle.home})
    given = {puzzle.home: 0} | dict(zip(second, _UNITS, strict=False))
    vectors = tuple(
        given.get(cell, vector_sum(given.get(other, 0) for other in puzzle.neighbours(cell)))
        for cell in range(8)
    )
    if len(set(vectors)) < 8 or unbalanced_cells(puzzle, vectors):
        return None
    return vectors


def unbalanced_cells(puzzle: Puzzle, vectors: tuple[int, ...]) -> list[int]:
    """The cells whose vector and whose neighbours' vectors do not sum to 000."""
    return [
        cell
        for cell, vector in enumerate(vectors)
        if vector != vector_sum(vectors[other] for other in puzzle.neighbours(cell))
    ]


def affine_map(position: Position) -> AffineMap | None:
    """On the cube, the map from each tile's vector to its cell's, if that is affine.

    >>> import slidegroup as sg
    >>> affine_map(sg.apply("swap:cube", "[0,1]")).matrix
    [[1, 0, 1], [0, 1, 1], [0, 0, 1]]
    >>> print(affine_map(sg.read_position("swap:cube", "(1 2 3)")))
    None
    """
    vectors = cube_vectors(position.puzzle)
    if vectors is None:
        raise InputError(f"{position.puzzle.name} is not slide-and-swap on the cube")
    goes = {vectors[tile]: vectors[cell] for cell, tile in enumerate(position.tiles)}
    candidate = AffineMap(tuple(goes[unit] ^ goes[0] for unit in _UNITS), goes[0])
    return candidate if all(candidate(x) == y for x, y in goes.items()) else None
