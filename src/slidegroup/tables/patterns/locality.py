"""Laying a database out so that positions which a search meets together lie together in memory.

The sweep keeps all the arrangements of one layout side by side. That suits it, but not a search.
A slide always changes the layout, and seldom the arrangement, so each position that a search meets
would lie on a page of its own. Where tiles slide, a finished database is therefore transposed: it
has a row of bits for each arrangement, in which layouts with nearly the same cells are neighbours.
A search of the 24-puzzle then touches about a third as many pages and cache lines.
"""

import math

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import checked

# The words that are transposed together, which are few enough for the processor's cache.
_WORDS_A_BLOCK = 50_000


def nearby_order(layouts: Array) -> Array:
    """The layouts' numbers, sorted by where their cells roughly are, and then by the exact cells.

    On a square board, the rough position of a cell is its row.
    """
    places, *cells = layouts.T
    side = math.isqrt(int(layouts[:, 1:].max()) + 1)
    return np.lexsort([places, *cells, *(column // side for column in cells)])


def row_length(layouts: int) -> int:
    """The bits in a row of a transposed database: one for each layout, in whole words."""
    return layouts + -layouts % 64


def transpose(swept: Array, order: Array, transposed: Array) -> None:
    """Fill `transposed` from the planes that a sweep has written, taking its layouts in `order`."""
    planes = swept.shape[1]
    source = swept.view(np.uint64).reshape(len(order), -1, planes)
    target = transposed.view(np.uint64).reshape(source.shape[1], 64, -1, planes)
    groups = np.resize(order, (target.shape[2], 64))
    each = max(8, _WORDS_A_BLOCK // (64 * source[0].size))
    for first in checked(range(0, len(groups), each), 16):
        block = source[groups[first : first + each].T]
        _transpose_squares(block)
        target[:, :, first : first + each] = block.transpose(2, 0, 1, 3)


def _transpose_squares(words: Array) -> None:
    """Exchange bit j of `words[i]` with bit i of `words[j]`, by squares of side 32, 16, 8..."""
    for side in (32, 16, 8, 4, 2, 1):
        upper, lower = words.reshape(32 // side, 2, -1).swapaxes(0, 1)
        differences = upper >> side
        differences ^= lower
        differences &= (2**64 - 1) // (2**side + 1)
        lower ^= differences
        differences <<= side
        upper ^= differences
