"""Reading pattern databases in kernels: a position's entry from nothing, or after one move.

A *look-up* is one database, read on the board as it is or through a symmetry. A *view* is one
estimate: the sum of some look-ups. An *entry* is one word that says where a position is in a
look-up: from the high bits to the low, its distance (16), layout (32), word (10) and bit (6).
"""

from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.compiled import at, inlined, kernel, population, prefetch
from slidegroup.tables.index.kernels import flood
from slidegroup.tables.patterns.databases import (
    ARRANGEMENT_STRIDE,
    FIRST,
    LAST,
    LAYOUT_STRIDE,
    OFFSET,
    SIDE,
    SIZE,
    TILES,
)


class Tables(NamedTuple):
    """The databases and how they are read. `lookups` has a row of `patterns` for each look-up."""

    automaton: Array
    steps: Array
    reorderings: Array
    shuffled_bits: Array
    planes: Array
    lookups: Array
    # For each view and tile, the look-up that changes when the tile moves.
    owners: Array
    # For each look-up and arrow, the column of `steps` to follow.
    columns: Array
    # The cells that each arrow exchanges, where estimates add up.
    ends: Array
    # How a distance changes, by its low bits before a step and the bits stored after it: see
    # `Coding`.
    changes: Array


class Ranking(NamedTuple):
    """What it takes to find a position's entries from nothing. The first four are stored."""

    terms: Array
    signatures: Array
    by_signature: Array
    # Each layout's side, which tells the lowest bit of a distance. It is empty if that is stored.
    sides: Array
    # For each look-up: the view that it is part of, and the images of the cells and the places.
    views: Array
    seen_cells: Array
    seen_places: Array
    # For each code of an arrangement, 64 times its word plus its bit.
    bits: Array
    # The arrows along which the hole's region spreads. They are empty if every move is a step.
    first: Array
    target: Array


# Given to `find_entries` when no distances are to be remembered.
NO_NOTES = np.zeros(0, np.uint8)


@inlined
def pack_entry(layout: int, word: int, bit: int) -> int:
    """A `bit` above 63 carries over into the word."""
    return (layout << 16 | word << 6) + bit


@inlined
def unpack_entry(entry: int) -> tuple[int, int, int]:
    return entry >> 16 & 0xFFFFFFFF, entry >> 6 & 1023, entry & 63


@inlined
def distance_in(entry: int) -> int:
    return entry >> 48


@inlined
def plus_distance(entry: int, change: int) -> int:
    return entry + (change << 48)


@inlined
def stepped(entry: int, step: int, reorderings: Array, shuffled_bits: Array) -> int:
    """An entry at the layout, word and bit that a step leads to, with its old distance."""
    _, word, bit = unpack_entry(entry)
    # The number of rows is a power of two.
    mask = len(reorderings) - 1
    layout, row = step >> population(mask), step & mask
    # A word's image packs a shuffle and the new word as an entry packs a layout and a word.
    shuffle, word, _ = unpack_entry(reorderings[at(row), at(word)])
    moved = pack_entry(layout, word, shuffled_bits[at(64 * shuffle + bit)])
    return plus_distance(moved, distance_in(entry))


@inlined
def bit_of(entry: int, lookups: Array, lookup: int) -> int:
    """The number of an entry's bit in each plane."""
    by_layout = (entry >> 16 & 0xFFFFFFFF) * lookups[at(lookup), LAYOUT_STRIDE]
    by_arrangement = (entry & 0xFFFF) * lookups[at(lookup), ARRANGEMENT_STRIDE]
    return int(lookups[at(lookup), OFFSET] + by_layout + by_arrangement)


@inlined
def stored_bits(flat_planes: Array, bit: int, width: int) -> int:
    """The number that one bit of each plane spells. The `width` planes' words take turns."""
    code = 0
    for plane in range(width):
        code |= (flat_planes[at((bit >> 6) * width + plane)] >> (bit & 63) & 1) << plane
    return code


@inlined
def change_from(distance: int, code: int, changes: Array) -> int:
    """How a distance changes with a step, given the bits that are stored where it ends."""
    return int(changes[at(8 * (distance & 15) + code)] if len(changes) else code - distance)


def find_entries(
    tables: Tables, ranking: Ranking, boards: Array, places: Array, notes: Array
) -> Array:
    """For each look-up, the entry of each position. A row of `boards` has the tile on each cell."""
    entries = np.empty((len(tables.lookups), len(boards)), np.int64)
    rank_positions(tables.lookups, ranking, boards, places, entries)
    add_distances(tables, ranking.sides, notes, entries)
    return entries


@kernel
def rank_positions(
    lookups: Array, ranking: Ranking, boards: Array, places: Array, entries: Array
) -> None:
    """Write where each position is in each look-up, with no distance yet."""
    terms, signatures, by_signature, _, _, seen_cells, seen_places, bits, first, target = ranking
    cells, lying = np.empty(256, np.int64), np.empty(8, np.int64)
    blocked, region = np.empty(len(first), np.int64), np.empty(len(first), np.int64)
    for cell in range(len(first)):
        blocked[cell] = 0
    for row in range(len(boards)):
        for cell in range(boards.shape[1]):
            cells[at(boards[row, cell])] = cell
        for lookup in range(len(lookups)):
            size, signature, code, weight = lookups[lookup, SIZE], 0, 0, 1
            for slot in range(size):
                lying[slot] = seen_cells[lookup, at(cells[at(lookups[lookup, TILES + slot])])]
                signature += terms[1, at(lying[slot])]
                for earlier in range(slot):
                    code += weight * (lying[earlier] > lying[slot])
                weight *= slot + 1
            place = seen_places[lookup, at(places[row])]
            if len(first):
                for slot in range(size):
                    blocked[at(lying[slot])] = 1
                flood(first, target, blocked, place, region)
                place = region[0]
                for slot in range(size):
                    blocked[at(lying[slot])] = 0
            signature += terms[0, at(place)]
            low, count = lookups[lookup, FIRST], lookups[lookup, LAST] - lookups[lookup, FIRST]
            while count > 1:
                low += count // 2 * (signatures[at(low + count // 2)] <= signature)
                count -= count // 2
            entries[lookup, row] = pack_entry(by_signature[at(low)], 0, bits[at(code)])


@kernel
def add_distances(tables: Tables, sides: Array, notes: Array, entries: Array) -> None:
    """Complete some entries with their distances.

    A database may keep only the low bits of a distance, and the rest is counted on a walk downhill
    to the goal. `notes` remembers the distances met on such walks, plus one, by the number of
    their bit. With many positions, later walks then end after a step or two.
    """
    _, steps, reorderings, shuffled_bits, _, lookups, _, _, _, changes = tables
    planes, width = tables.planes.reshape(-1), tables.planes.shape[1]
    walk = np.empty(256, np.int64)

    def distance_of(lookup: int, entry: int) -> int:
        bit, length, noted = bit_of(entry, lookups, lookup), 0, 0
        low_bits = stored_bits(planes, bit, width)
        if not len(changes):
            return low_bits
        if len(sides):
            low_bits = 2 * low_bits + (sides[unpack_entry(entry)[0]] ^ lookups[lookup, SIDE])
        while bit >= 0:
            if bit < len(notes) and notes[at(bit)]:
                noted = notes[at(bit)]
                break
            walk[length & 255], length, bit, layout = bit, length + 1, -1, unpack_entry(entry)[0]
            for column in range(steps.shape[1]):
                if steps[layout, column] >= 0:
                    beside = stepped(entry, steps[layout, column], reorderings, shuffled_bits)
                    bit_beside = bit_of(beside, lookups, lookup)
                    if change_from(low_bits, stored_bits(planes, bit_beside, width), changes) < 0:
                        entry, bit, low_bits = beside, bit_beside, low_bits - 1
                        break
        for taken in range(length if noted + length < 256 else 0):
            if walk[taken] < len(notes):
                notes[walk[taken]] = noted + length - taken
        return int(noted + length - 1)

    for lookup in range(len(lookups)):
        for row in range(entries.shape[1]):
            entry = entries[lookup, row]
            entries[lookup, row] = plus_distance(entry, distance_of(lookup, entry))


def distances_of(entries: Array) -> Array:
    return (entries >> 48).astype(np.int16)


@kernel
def follow_moves(
    tables: Tables, entries: Array, followers: Array, tiles: Array, arrows: Array
) -> None:
    """Update each row of entries for a tile's move along an arrow.

    For each tile, `followers` counts the look-ups that its move changes, and then lists them.
    """
    steps, reorderings, shuffled_bits, planes, lookups = tables[1:6]
    columns, changes = tables.columns, tables.changes
    flat_planes, width = planes.ravel(), planes.shape[1]
    for row in range(len(entries)):
        for index in range(followers[tiles[row], 0]):
            lookup = at(followers[tiles[row], 1 + index])
            entry = entries[row, lookup]
            step = steps[unpack_entry(entry)[0], columns[lookup, arrows[row]]]
            entries[row, lookup] = entry = stepped(entry, step, reorderings, shuffled_bits)
            prefetch(flat_planes, (bit_of(entry, lookups, lookup) >> 6) * width)
    for row in range(len(entries)):
        for index in range(followers[tiles[row], 0]):
            lookup = at(followers[tiles[row], 1 + index])
            entry = entries[row, lookup]
            code = stored_bits(flat_planes, bit_of(entry, lookups, lookup), width)
            change = change_from(distance_in(entry), code, changes)
            entries[row, lookup] = plus_distance(entry, change)
