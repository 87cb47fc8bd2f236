"""From a position to its bit in a table of the whole puzzle, and back.

Points have the numbers of `narrow_numbering` here, as they do in the index.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from struct import Struct
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from slidegroup.groups.permutation import compose, inverse
from slidegroup.model.arrays import Array, narrow_numbering
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checked
from slidegroup.tables.index.bases import Base
from slidegroup.tables.index.completion import completed


class Spot(NamedTuple):
    """The tracked tiles' points, the row that they make, and their word and bit in its layout."""

    points: list[int]
    key: bytes
    word: int
    bit: int


@dataclass(frozen=True)
class Addresses:
    """Where each position of a puzzle has its bit, given the layouts' rows."""

    puzzle: Puzzle
    base: Base
    rows: Array

    @cached_property
    def by_row(self) -> Array:
        """The layouts sorted by their rows."""
        return np.lexsort(self.rows.T[::-1])

    @cached_property
    def numbering(self) -> list[int]:
        return narrow_numbering(self.puzzle)

    @cached_property
    def goals(self) -> tuple[Array, Array]:
        """The word and bit of each position that meets the goal."""
        return self.locate(*goal_rows(self.puzzle, self.base))

    def locate(self, rows: Array, codes: Array) -> tuple[Array, Array]:
        """The word and bit of solvable positions, from `rows_and_codes`."""
        layouts = self.by_row[np.searchsorted(self._keys, as_keys(rows))]
        words, bits = np.divmod(self.base.fibre.bits[codes], 64)
        return layouts * self.base.fibre.words + words, bits

    def spot_of(self, position: Position) -> Spot:
        cells = inverse(position.tiles)
        return self.spot([self.numbering[cells[tile]] for tile in self.base.tiles])

    def spot(self, points: list[int]) -> Spot:
        """Like `rows_and_codes` for one position, without NumPy's cost for each call."""
        fibre = self.base.fibre
        row, code = fibre.split_one(points[: fibre.width])
        row += points[fibre.width :]
        for run in self.base.alike:
            row[run.start : run.stop] = sorted(row[run.start : run.stop])
        return Spot(points, self._pack(*row), *divmod(fibre.bits.item(code), 64))

    def word_of(self, place: int, spot: Spot) -> int:
        rank = self._keys.searchsorted(place.to_bytes(2) + spot.key)
        layout: int = self.by_row.item(rank)
        return layout * self.base.fibre.words + spot.word

    def position(self, word: int, bit: int) -> Position:
        fibre = self.base.fibre
        layout, word = divmod(word, fibre.words)
        place, *row = self.rows[layout].tolist()
        row[: fibre.width] = fibre.joined(row[: fibre.width], fibre.codes.item(64 * word + bit))
        cells = dict(zip(self.base.tiles, compose(row, self._points), strict=True))
        return completed(self.puzzle, place, cells)

    def positions(self, words: Iterable[Sequence[int]]) -> Iterator[Position]:
        """The positions in some words, each given as its number and its bits."""
        for word, bits in words:
            left = int(bits) % 2**64
            while left:
                yield self.position(int(word), (left & -left).bit_length() - 1)
                left &= left - 1

    @cached_property
    def _points(self) -> Sequence[int]:
        return inverse(self.numbering)

    @cached_property
    def _keys(self) -> Array:
        return as_keys(self.rows[self.by_row])

    @cached_property
    def _pack(self) -> Callable[..., bytes]:
        return Struct(f">{len(self.base.tiles)}H").pack


def rows_and_codes(
    puzzle: Puzzle, base: Base, places: ArrayLike, cells: Array
) -> tuple[Array, Array]:
    """The layouts and arrangements of positions, from the point of each tile of the base."""
    numbers, width = np.array(narrow_numbering(puzzle))[cells], base.fibre.width
    numbers[:, :width], codes = base.fibre.split(numbers[:, :width])
    for run in base.alike:
        numbers[:, run.start : run.stop].sort()
    return np.column_stack([places, numbers]), codes


def goal_rows(puzzle: Puzzle, base: Base) -> tuple[Array, Array]:
    """The layouts and arrangements that meet the goal: one for each place that will do."""
    return rows_and_codes(puzzle, base, [*puzzle.goal.places()], goal_cells(puzzle, base))


def goal_cells(puzzle: Puzzle, base: Base) -> Array:
    """For each such place, the point of each tile of the base."""
    boards = map(puzzle.goal.tiles_ending_at, checked(puzzle.goal.places(), 16))
    return np.array([compose(base.tiles, inverse(board)) for board in boards], np.int64)


def as_keys(rows: Array) -> Array:
    """Big-endian bytes compare as the rows do."""
    return rows.astype(">u2", order="C").view(f"S{2 * rows.shape[1]}")[:, 0]
