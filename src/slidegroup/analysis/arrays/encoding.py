"""Between *boards*, rows with a number for each cell, and rows of `Position.tiles`."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from slidegroup.groups.rows import inverses, picked, sorting
from slidegroup.model.arrays import Array
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import HOLE, counted, shorten

MOST_POINTS = 2_500
# Entries worked on together, which stay in the processor's cache.
_BATCH = 2**16


class Encoding:
    """The hole is 0. Tiles that are all named by numbers have those, and others count from 1."""

    def __init__(self, puzzle: Puzzle):
        limits.require(puzzle.degree, MOST_POINTS, "cells or faces in each row of an array")
        self.puzzle, self._holes = puzzle, puzzle.goal.holes
        marks = [HOLE if t in self._holes else name for t, name in enumerate(puzzle.tile_names)]
        # Tiles that lie the right way up come first.
        names = sorted(dict.fromkeys(m for m in marks if m != HOLE), key=lambda m: m.endswith("'"))
        is_numbered = all(re.fullmatch("[1-9][0-9]{0,3}", name) for name in names)
        numbers = {HOLE: 0} | {n: int(n) if is_numbered else k for k, n in enumerate(names, 1)}
        self.names = {number: name for name, number in numbers.items()}
        self._top = max(self.names) + 1
        self._numbers = np.array([numbers[mark] for mark in marks], np.min_scalar_type(-self._top))
        self._fronts = np.array(puzzle.fronts)
        self._faces = np.diff(self._fronts, append=puzzle.degree)
        # A kind of piece is known by its faces' count and least number. This finds it from any one.
        self._kinds = np.full((puzzle.faces + 1, self._top + 1), -1, np.int16)
        for count, pieces in enumerate(self._pieces_by_faces()):
            for kind, piece in pieces.items():
                self._kinds[count, piece] = kind
        kinds = self._kinds[self._faces, self._numbers[self._fronts]]
        self._homes = np.argsort(kinds, kind="stable")
        self._sorted_kinds = kinds[self._homes]
        self._own_places = {
            frozenset(place.holes): number for number, place in enumerate(puzzle.own_places or ())
        }
        if len(self._own_places) < len(puzzle.own_places or ()):
            raise InputError(
                f"arrays cannot hold the positions of {shorten(puzzle.name)}, "
                "as two places of its hole leave the same cells empty; use Position values"
            )

    def boards_of(self, tiles: Array) -> Array:
        boards: Array = self._numbers[tiles[:, self._fronts]]
        return boards

    def batches(self, count: int) -> Iterator[slice]:
        """Of so many rows: at least one, even of none."""
        size = max(1, _BATCH // self.puzzle.degree)
        return (slice(first, min(first + size, count)) for first in range(0, max(count, 1), size))

    def checked(self, given: Any) -> Array:
        """Boards as an array of the right shape. Their entries are checked by `tiles_of`."""
        cells, lattice = len(self._fronts), self.puzzle.lattice
        wanted = f"a board of {shorten(self.puzzle.name)} is a row of {counted(cells, 'number')}"
        try:
            boards = np.asarray(given)
        except ValueError:
            odd = next((n for n, row in enumerate(given) if np.size(row) != cells), 0)
            raise InputError(f"row {odd} has another shape; {wanted}") from None
        if boards.shape == (0,) or (lattice and boards.shape[1:] == lattice.shape):
            boards = boards.reshape(len(boards), -1 if boards.size else cells)
        if boards.ndim != 2 or boards.shape[1] != cells:
            raise InputError(
                f"the boards have shape {boards.shape}, and not (N, {cells}); {wanted}"
            )
        if boards.dtype.kind not in "iuf":
            raise InputError(f"the boards hold {boards.dtype.name} values; {wanted}")
        return boards

    def tiles_of(self, boards: Array, first: int) -> Array:
        """Alike tiles are taken in order. `first` is the first row's index, for messages."""
        is_number = (boards >= 0) & (boards < self._top)
        if boards.dtype.kind == "f":
            is_number &= boards == np.floor(boards)
        numbers = np.where(is_number, boards, np.int64(self._top)).astype(np.int64)
        kinds = self._kinds.take(numbers + self._faces * self._kinds.shape[1])
        cells = sorting(kinds)
        if (is_odd := picked(kinds, cells) != self._sorted_kinds).any():
            row = int(is_odd.any(axis=1).argmax())
            raise InputError(f"row {first + row}: {self._fault(boards[row], kinds[row])}")
        tiles: Array = self._homes[inverses(cells)]
        if self.puzzle.faces > 1:
            tiles = self._with_faces(tiles, numbers)
        if self._own_places and self._holes:
            places, which = self.places_of(tiles, first)
            empty = np.array([self.puzzle.holes(place) for place in places], np.int64)
            np.put_along_axis(tiles, empty.reshape(-1, len(self._holes))[which], self._holes, 1)
        return tiles

    def places_of(self, tiles: Array, first: int = 0) -> tuple[list[int], Array]:
        """The places that the hole is at, and for each row an index into those."""
        puzzle = self.puzzle
        if not self._holes:
            return [0], np.zeros(len(tiles), np.int64)
        if not puzzle.hole.is_several and not self._own_places:
            cells = (tiles[:, self._fronts] == self._holes[0]).argmax(axis=1)
            is_met = np.bincount(cells, minlength=len(self._fronts)) > 0
            return np.flatnonzero(is_met).tolist(), (np.cumsum(is_met) - 1)[cells]
        is_empty = np.isin(tiles, self._holes)
        packed = np.packbits(is_empty, axis=1)
        keys = np.ascontiguousarray(packed).view(f"V{packed.shape[1]}")[:, 0]
        _, rows, which = np.unique(keys, return_index=True, return_inverse=True)
        empty = np.nonzero(is_empty[rows])[1].reshape(-1, len(self._holes)).tolist()
        if self._own_places:
            places = [self._own_places.get(frozenset(points), -1) for points in empty]
            if -1 in places:
                row = first + min(rows[np.array(places) < 0])
                raise InputError(f"row {row}: no moves leave just those cells empty")
            return places, which
        return [puzzle.hole.place_of(points) or 0 for points in empty], which

    def _pieces_by_faces(self) -> list[dict[int, Array]]:
        pieces: list[dict[int, Array]] = [{} for _ in range(self.puzzle.faces + 1)]
        kinds: dict[tuple[int, int], int] = {}
        for piece in np.split(self._numbers, self._fronts[1:]):
            pieces[len(piece)][kinds.setdefault((len(piece), piece.min()), len(kinds))] = piece
        return pieces

    def _with_faces(self, homes: Array, numbers: Array) -> Array:
        """From the home cell of each cell's piece, turned so that its number is at the front."""
        fronts, turns = self._fronts[homes], np.zeros_like(homes)
        for turn in range(self.puzzle.faces - 1, -1, -1):
            turns[self._numbers[fronts + turn % self._faces] == numbers] = turn
        cell = np.repeat(np.arange(len(self._faces)), self._faces)
        face = np.arange(len(cell)) - self._fronts[cell]
        tiles: Array = fronts[:, cell] + (turns[:, cell] + face) % self._faces[cell]
        return tiles

    def _fault(self, board: Array, kinds: Array) -> str:
        name = shorten(self.puzzle.name)
        if kinds.min() < 0:
            number = board[cell := int(kinds.argmin())].item()
            what = "does not fit that cell" if number in self.names else f"is no tile of {name}"
            return f"{number}, in column {cell}, {what}"
        have, right = Counter(kinds.tolist()), Counter(self._sorted_kinds.tolist())
        extra, short = (next(iter(one - other)) for one, other in ((have, right), (right, have)))
        home = self._homes[np.searchsorted(self._sorted_kinds, short)]
        return (
            f"it has {int(board[kinds == extra][0])} too often, and "
            f"{self._numbers[self._fronts[home]]} {'too seldom' if have[short] else 'is missing'}"
        )
