"""Fibres: what a layout leaves open, numbered so that a step maps words to words.

A fibre's arrangements are cut into *cosets* of a few words each. A step takes a coset to a coset,
and permutes the arrangements within it by a *shuffle*, which is most often the identity, number 0.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import accumulate
from operator import mul

import numpy as np

from slidegroup.groups.permutation import compose
from slidegroup.groups.pieces import Pieces
from slidegroup.model.arrays import Array
from slidegroup.tables.index import arrangements

# The most arrangements in a fibre. A word's number within its layout must fit in 16 bits.
LARGEST = 50_000
# The code of a rearrangement of this many tiles fits in 31 bits.
MOST_ALIKE_ORDERED = 12


@dataclass(frozen=True)
class Fibre(ABC):
    """The arrangements of one layout, each numbered by a *code*.

    A code has a digit for each of the `parts`. Those that differ only in the first `inner` digits
    make one coset.
    """

    parts: tuple[int, ...]
    inner: int

    @property
    @abstractmethod
    def width(self) -> int:
        """How many tiles it arranges. They come first in a layout's row."""

    @property
    @abstractmethod
    def radices(self) -> tuple[int, ...]: ...

    @abstractmethod
    def split(self, points: Array) -> tuple[Array, Array]:
        """For each row of the tiles' points, what the layout keeps of it, and the code."""

    @abstractmethod
    def split_one(self, points: list[int]) -> tuple[list[int], int]:
        """The same for a single position, without NumPy's cost for each call."""

    @abstractmethod
    def joined(self, kept: list[int], code: int) -> list[int]:
        """The reverse of `split_one`."""

    @abstractmethod
    def moved(self, rearrangements: Array, codes: Array) -> Array:
        """For each rearrangement, the code that each arrangement goes to."""

    @abstractmethod
    def inverted(self, rearrangements: Array) -> Array:
        """The rearrangements that undo these."""

    def coset_moves(self, rearrangements: Array) -> tuple[Array, Array]:
        """For each rearrangement and coset, the coset that it goes to, and the shuffle.

        A shuffle is itself a rearrangement, of the `within` fibre.
        """
        cosets, shuffles = np.divmod(self.moved(rearrangements, self.leaders), self.coset)
        return cosets, shuffles

    @cached_property
    def size(self) -> int:
        return math.prod(self.radices)

    @cached_property
    def coset(self) -> int:
        """The arrangements of one coset."""
        return math.prod(self.radices[: self.inner])

    @property
    def leaders(self) -> Array:
        """The first code of each coset."""
        return np.arange(0, self.size, self.coset)

    @cached_property
    def span(self) -> int:
        """The words of one coset."""
        return -(-self.coset // 64)

    @cached_property
    def words(self) -> int:
        return self.span * self.size // self.coset

    @property
    def within(self) -> "Fibre":
        """One coset, as a fibre of its own."""
        return replace(self, parts=self.parts[: self.inner])

    @cached_property
    def bits(self) -> Array:
        """For each code, 64 times its word plus its bit."""
        firsts = 64 * self.span * np.arange(self.size // self.coset)
        return (firsts[:, None] + self._bits_in_coset()).ravel()

    @cached_property
    def full(self) -> Array:
        """A layout's words, once every arrangement is reached."""
        words = np.zeros(self.words, np.int64)
        np.bitwise_or.at(words, self.bits // 64, 1 << self.bits % 64)
        return words

    @cached_property
    def codes(self) -> Array:
        """The reverse of `bits`."""
        codes = np.zeros(64 * self.words, np.int64)
        codes[self.bits] = np.arange(self.size)
        return codes

    def _bits_in_coset(self) -> Array:
        return np.arange(self.coset)


@dataclass(frozen=True)
class Orders(Fibre):
    """How some tiles lie among their cells. Each part is a run of so many alike tiles.

    >>> colours = Orders((3, 4, 4), inner=2)
    >>> colours.coset, colours.words, distinct(8).coset, distinct(8).words
    (35, 330, 120, 672)
    """

    @cached_property
    def width(self) -> int:
        return sum(self.parts)

    @property
    def radices(self) -> tuple[int, ...]:
        return tuple(map(math.comb, accumulate(self.parts), self.parts))

    @cached_property
    def span(self) -> int:
        return 2 if self.is_by_parity else super().span

    def split(self, points: Array) -> tuple[Array, Array]:
        return np.sort(points), arrangements.codes_of(points, self.parts)

    def split_one(self, points: list[int]) -> tuple[list[int], int]:
        kept = sorted(points)
        part_on = dict(zip(points, self._part_of, strict=False))
        return kept, self._codes_by_parts[bytes(map(part_on.__getitem__, kept))]

    def joined(self, kept: list[int], code: int) -> list[int]:
        return [kept[slot] for slot in arrangements.sequences(self.parts)[code].tolist()]

    def moved(self, rearrangements: Array, codes: Array) -> Array:
        return arrangements.codes_of(self._slots(rearrangements, codes), self.parts)

    def inverted(self, rearrangements: Array) -> Array:
        images = arrangements.permutations_at(rearrangements, self.width)
        return arrangements.codes_of(np.argsort(images))

    def coset_moves(self, rearrangements: Array) -> tuple[Array, Array]:
        # Alike tiles hide some of a shuffle from the coset's leader, so it is read off the slots.
        slots = self._slots(rearrangements, self.leaders)
        shuffles = arrangements.codes_of(slots[..., : self.within.width])
        return arrangements.codes_of(slots, self.parts) // self.coset, shuffles

    def _slots(self, rearrangements: Array, codes: Array) -> Array:
        images = arrangements.permutations_at(rearrangements, self.width)
        return images[:, arrangements.sequences(self.parts)[codes]]

    @property
    def is_by_parity(self) -> bool:
        """Up to five distinct tiles have a word of even arrangements and one of odd."""
        return self.inner <= 5 and self.inner == sum(self.parts[: self.inner])

    def _bits_in_coset(self) -> Array:
        codes = super()._bits_in_coset()
        return 64 * arrangements.parities()[codes] + codes // 2 if self.is_by_parity else codes

    @cached_property
    def _part_of(self) -> list[int]:
        return [part for part, size in enumerate(self.parts) for _ in range(size)]

    @cached_property
    def _codes_by_parts(self) -> dict[bytes, int]:
        """The code of each arrangement, written as the part of the tile in each slot."""
        tiles = np.argsort(arrangements.sequences(self.parts))
        text, width = np.array(self._part_of, np.uint8)[tiles].tobytes(), self.width
        return {text[code * width : (code + 1) * width]: code for code in range(self.size)}


@dataclass(frozen=True)
class Twists(Fibre):
    """Which way round some pieces lie. Each part is a piece with so many faces.

    The layout keeps the front of each piece's cell. A step then adds the same to every code,
    digit by digit.
    """

    pieces: Pieces

    @property
    def width(self) -> int:
        return len(self.parts)

    @property
    def radices(self) -> tuple[int, ...]:
        return self.parts

    @cached_property
    def weights(self) -> list[int]:
        return [*accumulate(self.parts, mul, initial=1)][:-1]

    def split(self, points: Array) -> tuple[Array, Array]:
        fronts, faces = np.array([self.pieces.fronts, self.pieces.faces])[:, points]
        return fronts, faces @ self.weights

    def split_one(self, points: list[int]) -> tuple[list[int], int]:
        fronts, faces = self.pieces.fronts, self.pieces.faces
        return [fronts[p] for p in points], sum(map(mul, compose(points, faces), self.weights))

    def joined(self, kept: list[int], code: int) -> list[int]:
        digits = zip(kept, self.weights, self.parts, strict=True)
        return [self.pieces.points[front][code // unit % faces] for front, unit, faces in digits]

    def moved(self, rearrangements: Array, codes: Array) -> Array:
        moved = np.zeros((len(rearrangements), len(codes)), np.int64)
        for unit, faces in zip(self.weights, self.parts, strict=True):
            sums = (np.arange(faces)[:, None] + codes // unit) % faces * unit
            moved += sums[rearrangements // unit % faces]
        return moved

    def inverted(self, rearrangements: Array) -> Array:
        digits = rearrangements[:, None] // self.weights
        undone: Array = -digits % self.parts @ self.weights
        return undone


@cache
def distinct(tiles: int) -> Orders:
    """The orders of some tiles that all differ."""
    return Orders((1,) * tiles, min(tiles, 5))
