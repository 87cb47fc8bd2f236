"""The file format of tables and checkpoints: named arrays, which are memory-mapped when read.

A file is the line `slidegroup table 1`, a line of JSON with a description and each array's type
and shape, the arrays, each starting on a multiple of 64 bytes, and the CRC-32 of all that.
"""

import json
import math
import mmap
import sys
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.files import TABLE_SIGNATURE, replacing

_ALIGNMENT = 64
_PIECE = 1 << 26
# This much is still in the processor's cache when it is checked.
_SMALL_PIECE = 1 << 19
_LONGEST_HEADER = 1 << 16


class Stored(NamedTuple):
    """`about` says what the arrays are. It is small, and has only what JSON has."""

    about: dict[str, Any]
    arrays: Mapping[str, Array]

    @property
    def size(self) -> int:
        return sum(array.nbytes for array in self.arrays.values())


def write(path: Path, stored: Stored, budget: Budget) -> None:
    """Write atomically. Raises OSError."""
    checksum = 0
    with replacing(path) as file:
        for piece in _pieces(stored):
            budget.check()
            file.write(piece)
            checksum = zlib.crc32(piece, checksum)
        file.write(checksum.to_bytes(4, "little"))


def read(path: Path, budget: Budget, *, mapped: bool = True) -> Stored | None:
    """None for a file that is missing, damaged, or in another version of the format.

    NumPy's own memory has huge pages, so a table that is not `mapped` is quicker to read at random.
    """
    try:
        with path.open("rb") as file:
            # On Windows a mapped file can be neither renamed, replaced nor removed.
            if sys.platform == "win32" or not mapped:
                data = np.empty(path.stat().st_size, np.uint8).data
                for start in range(0, len(data), _PIECE):
                    budget.check()
                    file.readinto(data[start : start + _PIECE])
            else:
                # A private mapping is writable, so kernels compiled for fresh arrays serve for it.
                data = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))
    except (OSError, ValueError):
        return None
    checksum, body = 0, data[:-4]
    for start in range(0, len(body), _PIECE):
        budget.check()
        checksum = zlib.crc32(body[start : start + _PIECE], checksum)
    if (
        checksum != int.from_bytes(data[-4:], "little")
        or data[: len(TABLE_SIGNATURE)] != TABLE_SIGNATURE
    ):
        return None
    line = bytes(data[len(TABLE_SIGNATURE) : _LONGEST_HEADER]).partition(b"\n")[0]
    header, offset, arrays = json.loads(line), len(TABLE_SIGNATURE) + len(line) + 1, {}
    for name, (dtype, shape) in header["arrays"].items():
        offset += -offset % _ALIGNMENT
        arrays[name] = np.frombuffer(data, dtype, math.prod(shape), offset).reshape(shape)
        offset += arrays[name].nbytes
    return Stored(header["about"], arrays)


def is_sound(path: Path, budget: Budget) -> bool:
    """Whether `read` would take a file. This holds little of it in memory. Raises OSError."""
    with path.open("rb") as file:
        left, checksum = path.stat().st_size - 4, 0
        if file.read(len(TABLE_SIGNATURE)) != TABLE_SIGNATURE:
            return False
        file.seek(0)
        while piece := file.read(min(left, _SMALL_PIECE)):
            budget.check()
            left, checksum = left - len(piece), zlib.crc32(piece, checksum)
        return file.read() == checksum.to_bytes(4, "little")


def read_about(path: Path) -> dict[str, Any]:
    """A file's description, unchecked; empty if it cannot be read."""
    try:
        with path.open("rb") as file:
            if file.read(len(TABLE_SIGNATURE)) == TABLE_SIGNATURE:
                return dict(json.loads(file.readline(_LONGEST_HEADER))["about"])
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return {}


def _pieces(stored: Stored) -> Iterator[bytes | memoryview]:
    shapes = {name: (array.dtype.str, array.shape) for name, array in stored.arrays.items()}
    header = (
        TABLE_SIGNATURE + json.dumps({"about": stored.about, "arrays": shapes}).encode() + b"\n"
    )
    yield header
    offset = len(header)
    for array in stored.arrays.values():
        yield bytes(-offset % _ALIGNMENT)
        offset += -offset % _ALIGNMENT + array.nbytes
        flat = np.ascontiguousarray(array).reshape(-1).view(np.uint8)
        for start in range(0, len(flat), _PIECE):
            yield flat[start : start + _PIECE].data
