"""The kernels of a count by symmetry classes.

A position is the colour on each point. It is kept as a row of 16-bit numbers: the
hole's place, the size of the position's class, and then the colours, in as few bits as they need.
"""

from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.compiled import at, kernel
from slidegroup.tables.index.kernels import slot_of_row

PLACE, CLASS_SIZE, COLOURS = range(3)


class Maps(NamedTuple):
    """The moves and the symmetries. `bits` is how many a colour takes."""

    # The moves from place p are those from `first[p]` up to `first[p + 1]`. Each has the place
    # that it leads to, and for each point, the point whose colour it brings there.
    first: Array
    targets: Array
    sources: Array
    # A symmetry has the same, and also changes the colours. The identity is first.
    seen_places: Array
    seen_sources: Array
    seen_colours: Array
    bits: int


@kernel
def write_children(maps: Maps, parents: Array, children: Array) -> int:
    """Write a row for the least symmetric image of each child of some rows; return how many."""
    first, targets, sources, seen_places, seen_sources, seen_colours, bits = maps
    symmetries, points = seen_sources.shape
    parent, child = np.empty(points, np.uint16), np.empty(points, np.uint16)
    least, count = np.empty(points, np.uint16), 0
    for row in range(len(parents)):
        word, held, column = 0, 0, COLOURS
        for point in range(points):
            if held < bits:
                word, held, column = word | parents[row, at(column)] << held, held + 16, column + 1
            parent[point], word, held = word & (1 << bits) - 1, word >> bits, held - bits
        for move in range(first[parents[row, PLACE]], first[parents[row, PLACE] + 1]):
            for point in range(points):
                least[point] = child[point] = parent[sources[at(move), point]]
            place, ties = targets[move], 1
            for symmetry in range(1, symmetries):
                point, order = 0, seen_places[symmetry, targets[move]] - place
                while not order and point < points:
                    colour = seen_colours[symmetry, child[seen_sources[symmetry, at(point)]]]
                    point, order = point + 1, np.int64(colour) - least[at(point)]
                ties += not order
                if order < 0:
                    place, ties = seen_places[symmetry, targets[move]], 1
                    for point in range(points):
                        least[point] = seen_colours[symmetry, child[seen_sources[symmetry, point]]]
            children[count, PLACE], children[count, CLASS_SIZE] = place, symmetries // ties
            word, held, column = 0, 0, COLOURS
            for point in range(points):
                word, held = word | int(least[point]) << held, held + bits
                if held >= 16:
                    children[count, at(column)] = word & 0xFFFF
                    word, held, column = word >> 16, held - 16, column + 1
            if held:
                children[count, at(column)] = word
            count += 1
    return count


@kernel
def keep_new(rows: Array, slots: Array, count: int, end: int) -> int:
    """Of the rows from `count` up to `end`, keep those that are not among the rows before them.

    They are closed up, and entered in the hash table of `slots`. Returns the new count.
    """
    for row in range(count, end):
        slot = slot_of_row(rows, slots, row)
        if not slots[slot]:
            for column in range(rows.shape[1]):
                rows[count, column] = rows[row, column]
            count += 1
            slots[slot] = count
    return count
