"""The kernels that pack layouts for the disk, where empty and full words take no room.

A layout's *record* has, for each 64 words in turn, a mask of those that are full, a mask of those
that are neither full nor empty, and then those *mixed* words. A full layout's record is empty.
An *entry* says where a record starts in its file and its size, both in words, and its checksum.
"""

from slidegroup.model.arrays import Array
from slidegroup.runtime.compiled import at, inlined, kernel, population, prefetch

# The first columns of an entry.
START, SIZE, CHECKSUM = range(3)


def longest_record(words: int) -> int:
    return words + 2 * -(-words // 64)


@inlined
def _checksum(packed: Array, start: int, size: int) -> int:
    """A 31-bit checksum. No word depends on the one before it, so the loop is vectorised."""
    total = size
    for index in range(size):
        word = (packed[at(start + index)] + index) * 0x2545F4914F6CDD1D
        total += word ^ (word >> 29 & 0x7FFFFFFFF)
    return total * 0x2545F4914F6CDD1D >> 33 & 0x7FFFFFFF


@inlined
def _lowest_bit(mask: int) -> int:
    return population(~mask & (mask - 1))


@inlined
def _fetch_next(bits: Array, slots: Array, number: int, first: int) -> None:
    """Start to fetch 64 words of the next layout, as waiting for memory is most of the cost."""
    ahead = max(0, slots[min(number + 1, len(slots) - 1)]) * bits.shape[1]
    for word in range(first, min(first + 64, bits.shape[1]), 8):
        prefetch(bits, ahead + word)


@kernel
def pack(bits: Array, slots: Array, full: Array, entries: Array, packed: Array) -> int:
    """Pack the layouts `bits[slots]`, and fill in their entries; return the words used.

    A slot of -1 stands for a full layout.
    """
    words, end = len(full), 0
    for number in range(len(slots)):
        slot, start = slots[number], end
        for first in range(0, words if slot >= 0 else 0, 64):
            _fetch_next(bits, slots, number, first)
            filled = met = 0
            for index in range(min(64, words - first)):
                word = bits[at(slot), at(first + index)]
                filled |= int(word == full[at(first + index)]) << index
                met |= int(word != 0) << index
            mixed = met & ~filled
            packed[at(end)], packed[at(end + 1)] = filled, mixed
            end += 2
            while mixed:
                packed[at(end)] = bits[at(slot), at(first + _lowest_bit(mixed))]
                end += 1
                mixed &= mixed - 1
        entries[number, START], entries[number, SIZE] = start, end - start
        entries[number, CHECKSUM] = _checksum(packed, start, end - start)
    return end


@kernel
def unpack(packed: Array, entries: Array, full: Array, slots: Array, bits: Array) -> bool:
    """Unpack records into `bits[slots]`; False if one is damaged. `packed` starts at the first."""
    words = len(full)
    for number in range(len(slots)):
        slot, size = at(slots[number]), entries[number, SIZE]
        here = entries[number, START] - entries[0, START]
        if _checksum(packed, here, size) != entries[number, CHECKSUM]:
            return False
        for first in range(0, words, 64):
            _fetch_next(bits, slots, number, first)
            filled, mixed = (packed[at(here)], packed[at(here + 1)]) if size else (-1, 0)
            here += 2
            for index in range(min(64, words - first)):
                bits[slot, at(first + index)] = full[at(first + index)] & -(filled >> index & 1)
            while mixed:
                bits[slot, at(first + _lowest_bit(mixed))] = packed[at(here)]
                here += 1
                mixed &= mixed - 1
    return True
