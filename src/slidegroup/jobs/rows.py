"""Rows of results as lines of a file: JSON Lines, or CSV."""

import csv
import io
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from slidegroup.runtime.text import printable, unrounded

Row = dict[str, Any]
# The type of each column. In CSV, all but text are written as JSON.
Columns = Mapping[str, type]

# A spreadsheet would take a cell that starts with one of the first four as a formula.
_GUARDED = ("=", "+", "-", "@", "'")


class JsonLines:
    header = b""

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


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else json.dumps(value)
    text = printable(value).replace("\n", "\\n")
    return f"'{text}" if text.lstrip().startswith(_GUARDED) else text
