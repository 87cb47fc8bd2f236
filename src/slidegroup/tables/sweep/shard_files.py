"""A shard's file: its layouts' records, and then *sections*, which are arrays of 32-bit numbers.

A file is written once, under a new name, and never changed. It has no header: the manifest has each
section's place and CRC-32, and the sections have each record's. So any part can be read and checked
without the rest.

Most sections are lists of entries. After `packing`'s three columns an entry has a `TAG`, and then a
layout's row, two cells to a column.
"""

import zlib
from io import BufferedReader
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import Budget
from slidegroup.tables.store.checkpoints import damaged
from slidegroup.tables.sweep.packing import SIZE, START, longest_record, pack, unpack

TAG, _ROW = 3, 4
# Words that are moved at a time, which stay in the processor's cache.
PIECE_BYTES = 1 << 16
# Words that are sooner read than skipped.
_GAP = 1 << 10


class Section(NamedTuple):
    file: str
    offset: int
    size: int
    checksum: int


def entry_columns(width: int) -> int:
    return _ROW + (width + 1) // 2


def entries_for(rows: Array, tags: Array | int) -> Array:
    entries = np.zeros((len(rows), entry_columns(rows.shape[1])), np.int32)
    entries[:, TAG], rows_in(entries, rows.shape[1])[...] = tags, rows
    return entries


def rows_in(entries: Array, width: int) -> Array:
    return entries[:, _ROW:].view(np.uint16)[:, :width]


def write_records(
    file: BinaryIO, bits: Array, slots: Array, full: Array, entries: Array, budget: Budget
) -> None:
    """Begin a file with the layouts `bits[slots]`, and complete their entries."""
    count, written = 1 + PIECE_BYTES // len(full), 0
    packed = np.empty(count * longest_record(len(full)), np.int64)
    for first in range(0, len(slots), count):
        budget.check()
        some = slice(first, first + count)
        used = pack(bits, slots[some], full, entries[some], packed)
        entries[some, START] += written
        file.write(packed[:used].data)
        written += used


def write_section(file: BinaryIO, array: Array) -> Section:
    data = array.astype(np.int32, copy=False).tobytes()
    section = Section(Path(file.name).name, file.tell(), len(data), zlib.crc32(data))
    file.write(data)
    return section


def read_section(folder: Path, section: Section, columns: int) -> Array:
    array = np.empty(section.size // 4, np.int32)
    with _opened(folder / section.file) as file:
        file.seek(section.offset)
        if file.readinto(array.data) != section.size or zlib.crc32(array.data) != section.checksum:
            raise damaged(folder / section.file)
    return array.reshape(-1, columns)


def read_records(
    path: Path, entries: Array, full: Array, slots: Array, bits: Array, budget: Budget
) -> None:
    """Unpack some records, in the file's order, into `bits[slots]`. Near ones are read together."""
    if not len(entries):
        return
    starts, ends = entries[:, START], entries[:, START] + entries[:, SIZE]
    is_apart = (starts[1:] - ends[:-1] > _GAP) | (np.diff(starts // PIECE_BYTES) != 0)
    packed = np.empty(PIECE_BYTES + longest_record(len(full)), np.int64)
    with _opened(path) as file:
        for first, last in pairwise([0, *(np.flatnonzero(is_apart) + 1).tolist(), len(entries)]):
            budget.check()
            run = packed[: ends[last - 1] - starts[first]]
            file.seek(8 * int(starts[first]))
            is_whole = file.readinto(run.data) == run.nbytes
            if not (is_whole and unpack(run, entries[first:last], full, slots[first:last], bits)):
                raise damaged(path)


def _opened(path: Path) -> BufferedReader:
    try:
        return path.open("rb")
    except FileNotFoundError:
        raise damaged(path, "missing") from None
