"""Rows of results as lines of a file: JSON Lines, or CSV."""

import csv
import io
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Any

from slidegroup.runtime.text import printable, unrounded

Row = dict[str, Any]
# The type of each column. In CSV, all but text are written as JSON.
Columns = Mapping[str, type]

# A spreadsheet would take a cell that starts with one of the first four as a formula.
_GUARDED = ("=", "+", "-", "@", "'")
_SPOOL_BYTES = 1 << 20


class Spool(SpooledTemporaryFile[bytes]):
    """A list for a row, which waits in a temporary file, as it may not fit in memory."""

    def __init__(self) -> None:
        super().__init__(_SPOOL_BYTES)

    def append(self, entry: Row) -> None:
        self.write(b", " * bool(self.tell()) + json.dumps(entry).encode())

    def drain(self) -> Iterator[bytes]:
        """The JSON of the entries, in pieces. The list is then empty."""
        self.seek(0)
        yield from iter(partial(self.read, _SPOOL_BYTES), b"")
        self.seek(0)
        self.truncate()


class JsonLines:
    header = b""
    # How the quotation marks of a value's JSON are written within a line.
    quote = b'"'

    def line(self, row: Row) -> bytes:
        return json.dumps(row).encode() + b"\n"

    def row(self, line: bytes) -> Row:
        return dict(json.loads(line))

    def opening(self, first_columns: Row) -> bytes:
        """How the line of any row with these first columns begins."""
        return self.line(first_columns).removesuffix(b"}\n") + b', "'

    def is_whole(self, line: bytes) -> bool:
        """Whether a line with no newline has a complete value in it, and so was not cut short."""
        with suppress(ValueError, RecursionError):
            return bool(json.JSONDecoder().raw_decode(line.decode(errors="replace")))
        return False


class Csv:
    quote = b'""'

    def __init__(self, columns: Columns, spreadsheet: bool = False):
        self.columns, self.spreadsheet = columns, spreadsheet
        self.header = ",".join(columns).encode() + b"\n"

    def line(self, row: Mapping[str, Any]) -> bytes:
        return self._written([row.get(column) for column in self.columns]) + b"\n"

    def row(self, line: bytes) -> Row:
        csv.field_size_limit(max(csv.field_size_limit(), len(line)))
        cells = zip(self.columns.items(), next(csv.reader([line.decode()])), strict=True)
        return {
            name: cell.removeprefix("'") if kind is str else json.loads(cell)
            for (name, kind), cell in cells
            if cell
        }

    def opening(self, first_columns: Row) -> bytes:
        return self._written(list(first_columns.values())) + b","

    def is_whole(self, _line: bytes) -> bool:
        """A line of CSV does not show where it ends."""
        return False

    def _written(self, values: list[object]) -> bytes:
        text, cells = io.StringIO(), map(_cell, values)
        csv.writer(text, lineterminator="").writerow(
            map(unrounded, cells) if self.spreadsheet else cells
        )
        return text.getvalue().encode()


def pieces_of(row: Row, form: JsonLines | Csv) -> Iterator[bytes]:
    """The row's line: whole, or in pieces if one of its values is a `Spool`."""
    key = next((key for key, value in row.items() if isinstance(value, Spool)), None)
    if key is None:
        yield form.line(row)
        return
    marker = os.urandom(16).hex()
    before, after = form.line(row | {key: [marker]}).split(marker.encode().join([form.quote] * 2))
    yield before
    yield from (piece.replace(b'"', form.quote) for piece in row[key].drain())
    yield after


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else json.dumps(value)
    text = printable(value).replace("\n", "\\n")
    return f"'{text}" if text.lstrip().startswith(_GUARDED) else text
