"""An output file that a long job resumes: JSON Lines or CSV, one row a line, only ever appended to.

Each row ends with a stamp: the format's version, a digest of the job's options, and a digest of
the row's input. So the file needs no companion, and a row counts once its newline is written.
"""

import csv
import hashlib
import os
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO, Generic, TypeVar

from slidegroup.jobs.rows import Columns, Csv, JsonLines, Row, pieces_of
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.locks import Busy, locked

Item = TypeVar("Item")


class Job(ABC, Generic[Item]):
    """Work that gives a row for each of many items, in their order.

    Stamps are digests of `options` and of `describe`. Users' files have those digests, so the text
    for a version must never change.
    """

    columns: Columns
    # Everything that the rows depend on, other than their items.
    options: str
    # The versions of the stamp that can be read. New rows get the last.
    versions: tuple[str, ...] = ("v1",)
    spreadsheet = False

    @abstractmethod
    def work(self, items: Iterable[Item | None]) -> Iterator[Row]:
        """Compute the rows. A None among the items is a pause, as in `ordered_map`."""

    @abstractmethod
    def first_columns(self, item: Item) -> Row:
        """The columns that begin an item's row, and that are known before any work."""

    @abstractmethod
    def describe(self, item: Item, version: str) -> str:
        """Everything about an item that its row depends on."""

    def still_holds(self, item: Item, row: Row, version: str) -> bool:
        """A last test of a stored row, for a version whose stamp leaves something out."""
        return True

    def rows(
        self, items: Iterable[Item | None], output: str | os.PathLike[str] | None
    ) -> Iterator[Row]:
        """Every row: those that `output` holds already, then the rest, added to it as they come."""
        if output is None:
            yield from self.work(items)
            return
        path, remaining = Path(output), iter(items)
        with _held(path) as file:
            form = self._form_of(path, file)
            if file.readable():
                torn = yield from self._finished_rows(path, file, form, remaining)
                remaining = chain(torn, remaining)
            if not file.readable() or file.tell() == 0:
                _append(path, file, [form.header])
            stamps: deque[str] = deque()

            def noted(item: Item | None) -> Item | None:
                if item is not None:
                    stamps.append(self._stamp(item, self.versions[-1]))
                return item

            for row in self.work(map(noted, remaining)):
                _append(path, file, pieces_of(row | {"stamp": stamps.popleft()}, form))
                yield row

    def _form_of(self, path: Path, file: BinaryIO) -> JsonLines | Csv:
        if path.suffix.lower() != ".csv":
            return JsonLines()
        columns = {**self.columns, "stamp": str}
        if file.readable():
            file.seek(0)
            header = file.readline(1000).decode(errors="replace")
            names = header.removesuffix("\n").split(",")
            # A file keeps the columns that it began with, though the job may have gained one since.
            if header.endswith(",stamp\n") and file.read(1) and columns.keys() >= {*names}:
                columns = {name: columns[name] for name in names}
        return Csv(columns, self.spreadsheet)

    def _finished_rows(
        self, path: Path, file: BinaryIO, form: JsonLines | Csv, items: Iterator[Item | None]
    ) -> Generator[Row, None, list[Item]]:
        """Check each row against its item, and cut off a last row that was only half written.

        This returns the item of that row, if there was one, as it has been taken from `items`.
        """

        def refusal(cause: str) -> InputError:
            return InputError(f"cannot resume {path}: {cause}; remove it, or choose another file")

        file.seek(0)
        if not form.header.startswith(header := file.read(len(form.header))):
            raise refusal("it was not written by this command with these options")
        end, torn = len(header) if header == form.header else 0, []
        for number, line in enumerate(file, 2 if header else 1):
            item = next((item for item in items if item is not None), None)
            not_ours = f"its line {number:,} is not a row of this job"
            if not line.endswith(b"\n"):
                if item is None or not self._is_torn(line, item, form):
                    raise refusal(not_ours)
                torn.append(item)
                break
            try:
                row = form.row(line)
                version, options, _ = (stamp := row.pop("stamp")).split("-")
            except (ValueError, TypeError, KeyError, AttributeError, RecursionError, csv.Error):
                raise refusal(not_ours) from None
            if version not in self.versions:
                raise refusal("another command, or another version of slidegroup, wrote it")
            if options != _digest(self.options):
                raise refusal("it was written with different options")
            if item is None:
                raise refusal(
                    f"it is from different input: its line {number:,} is past the end of this input"
                )
            if stamp != self._stamp(item, version) or not self.still_holds(item, row, version):
                raise refusal(f"its line {number:,} is from different input")
            end += len(line)
            yield row
        file.seek(end)
        file.truncate()
        return torn

    def _is_torn(self, line: bytes, item: Item, form: JsonLines | Csv) -> bool:
        """Whether a last line with no newline is the start of the item's row, and not a user's."""
        opening = form.opening(self.first_columns(item))
        if not line.startswith(opening):
            return opening.startswith(line)
        stamps = (self._stamp(item, version).encode() for version in self.versions)
        return not form.is_whole(line) or any(line.endswith(b'%s"}' % stamp) for stamp in stamps)

    def _stamp(self, item: Item, version: str) -> str:
        return f"{version}-{_digest(self.options)}-{_digest(self.describe(item, version))}"


def options_text(command: str, options: Mapping[str, object], seconds: float | None) -> str:
    """A job's options, as its stamps have them. The values are text, numbers, truths or None.

    >>> options_text("solve", {"method": "auto", "every": False}, 5)
    "['solve', {'method': 'auto', 'every': False}, 5.0]"
    """
    return repr([command, dict(options), seconds and float(seconds)])


@contextmanager
def _held(path: Path) -> Iterator[BinaryIO]:
    """The file, kept from other jobs. A device or a pipe is only written to."""
    try:
        file = path.open("wb") if path.exists() and not path.is_file() else path.open("a+b")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    with file, ExitStack() as held:
        if file.readable():
            try:
                # The folder may be read-only, or its file system may have no locks.
                with suppress(OSError):
                    real = path.resolve()
                    held.enter_context(locked(real.with_name(f".{real.name}.lock")))
            except Busy:
                raise InputError(f"another job is writing {path}") from None
        yield file


def _append(path: Path, file: BinaryIO, pieces: Iterable[bytes]) -> None:
    try:
        file.writelines(pieces)
        file.flush()
    except BrokenPipeError:
        raise  # A reader that has had enough is no fault.
    except OSError as error:
        # Closing tries the write again, and would raise in place of the message below.
        with suppress(OSError):
            file.close()
        advice = "the rows so far are kept, and the same job resumes after them"
        raise InputError(f"cannot write {path}: {error.strerror}; {advice}") from None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:10]
