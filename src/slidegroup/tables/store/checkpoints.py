"""The checkpoint of a count: one table file that says which count it is, and how far that has got.

A count in memory saves all its arrays there. A count on disk saves its manifest, which names the
files of its shards. Both are recognised, paced and written in the same way.
"""

import os
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.files import remove_drafts
from slidegroup.runtime.text import shorten
from slidegroup.tables.store import table_files

# A count waits this many times as long as its last save took, so that saving costs it little.
PATIENCE = 20
# How the name of each kind of count begins, with the version of its format.
FORMATS = ("sg-sweep1-", "sg-classes1-", "sg-list1-", "sg-shards1-")


class Checkpoint:
    """The file of one count. Its `name` is `sg-`, its format and a dash, and what is counted.

    It is `due` to be written after `seconds`, or later if writing it is slow.
    """

    def __init__(self, path: Path, name: str, description: str, seconds: float):
        self.path, self._seconds = path, seconds
        self._about = {"name": name, "puzzle": description, "contents": "checkpoint"}
        self._due = time.monotonic() + seconds

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    @property
    def is_begun(self) -> bool:
        """Whether the file says that it holds this count."""
        return table_files.read_about(self.path).get("name") == self._about["name"]

    def read(self, budget: Budget) -> Mapping[str, Array] | None:
        """What was last written, or None if there is no file. Any other file is refused."""
        if not os.path.lexists(self.path):
            return None
        about, own = table_files.read_about(self.path), self._about["name"]
        if (stored := table_files.read(self.path, budget)) is None:
            raise damaged(self.path, "damaged" if about else "damaged, or is not a checkpoint")
        if not str(about.get("name")).startswith(FORMATS):
            raise InputError(
                f"{self.path} holds work in a format that this version does not know; "
                "upgrade slidegroup, or give the count another place"
            )
        if about["name"] != own:
            raise InputError(
                f"{self.path} holds another job: {shorten(str(about.get('puzzle')), 200)}; "
                "give each puzzle, goal, metric and direction a place of its own"
            )
        return stored.arrays

    def write(self, arrays: Mapping[str, Array], budget: Budget, is_durable: bool = False) -> None:
        """Replace the file. If it `is_durable`, it survives a power cut too. Raises OSError."""
        start = time.monotonic()
        try:
            remove_drafts(self.path)
            table_files.write(self.path, table_files.Stored(self._about, arrays), budget)
            if is_durable:
                with self.path.open("r+b") as file:
                    os.fsync(file.fileno())
        finally:
            self._due = start + max(self._seconds, PATIENCE * (time.monotonic() - start))

    def remove(self) -> None:
        remove_drafts(self.path)
        with suppress(OSError):
            self.path.unlink()


def damaged(path: Path, how: str = "damaged") -> InputError:
    return InputError(
        f"{path} is {how}, so this count cannot go on; put the file back from a copy, "
        "or begin again in another place"
    )
