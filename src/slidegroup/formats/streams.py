"""Input of any length, read a line at a time."""

import codecs
import gzip
import io
import os
import select
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress

from slidegroup.formats.sources import file_text
from slidegroup.runtime import limits
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import shorten

_PAUSE_SECONDS = 0.1
_CHUNK_BYTES = 1 << 16
# A file up to this size is decoded whole, and so may be in any usual encoding.
_WHOLE_BYTES = 10_000_000


def stream_lines(source: str | os.PathLike[str]) -> Iterator[str | None]:
    """The lines of a file, gzipped or not, or of standard input for `-`.

    While a pipe has nothing to give, this gives None now and then, so its reader is never stuck.
    """
    name = os.fspath(source)
    if name == "-":
        if sys.stdin is None:
            raise InputError("standard input is closed")
        if isinstance(buffer := getattr(sys.stdin, "buffer", None), io.BufferedIOBase):
            yield from _lines(buffer)
        else:
            yield from sys.stdin
        return
    is_gzipped = name.lower().endswith(".gz")
    if not is_gzipped and os.path.isfile(name) and os.path.getsize(name) <= _WHOLE_BYTES:
        text = file_text(name).replace("\ufeff", "")
        yield from (line.removesuffix("\n") for line in io.StringIO(text, newline=None))
        return
    try:
        with gzip.open(name) if is_gzipped else open(name, "rb") as file:
            yield from _lines(file)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "it is not a whole gzip file"
        raise InputError(f"cannot read {shorten(name, 200)}: {cause}") from None


def _lines(file: io.BufferedIOBase) -> Iterator[str | None]:
    """What is read as it arrives is UTF-8. A byte that is not spoils only its own line."""
    characters = codecs.getincrementaldecoder("utf-8")("replace")
    decoder, unfinished, chunk = io.IncrementalNewlineDecoder(characters, True), "", b"?"
    while chunk:
        while not _is_ready(file):
            yield None
        chunk = file.read1(_CHUNK_BYTES)
        if b"\0" in chunk:
            raise InputError("a pipe, a gzipped file or a file over 10 MB must be saved as UTF-8")
        text = decoder.decode(chunk, final=not chunk).replace("\ufeff", "")
        unfinished += text
        limits.require(len(unfinished), limits.FILE_BYTES, "characters on one line")
        if "\n" in text:
            *lines, unfinished = unfinished.split("\n")
            yield from lines
    if unfinished:
        yield unfinished


def _is_ready(file: io.BufferedIOBase) -> bool:
    # Windows cannot ask this of a pipe, so there a read simply waits.
    with suppress(OSError, ValueError):
        return bool(select.select([file], [], [], _PAUSE_SECONDS)[0])
    return True
