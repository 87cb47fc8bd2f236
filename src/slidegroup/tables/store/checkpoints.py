"""The checkpoint of a count: one table file that says which count it is, and how far that has got.

Every kind of count saves the same record, a `Progress`. The state of a count in memory is all of
its arrays. The state of a count on disk is its manifest, which names the files of its shards.
"""

import json
import os
import shutil
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.model.puzzle import Direction, Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.files import remove_drafts, remove_quietly
from slidegroup.runtime.text import shorten
from slidegroup.tables.store import table_files
from slidegroup.tables.store.table_files import Stored

# A checkpoint lies in the cache, in a file that the user named, or in a count's folder on disk.
Home = Literal["cache", "file", "folder"]
# The seconds between two saves. If saving is slow, a count instead waits `PATIENCE` times as long
# as its last save took.
SECONDS: dict[Home, float] = {"cache": 5.0, "file": 5.0, "folder": 1.0}
PATIENCE = 20
# The largest checkpoint that is written to the cache, where nobody has asked for it.
CACHE_ALLOWANCE = 8_000_000_000
# Each kind of count, with the version of its format.
_FORMATS = {
    "sweep": "sg-sweep1",
    "classes": "sg-classes1",
    "list": "sg-list1",
    "shards": "sg-shards2",
}


class Progress(NamedTuple):
    """The counts of the layers that are finished, and the arrays that a count needs to go on."""

    counts: list[int]
    closed_counts: list[int]
    state: Mapping[str, Array]


def count_name(kind: str, puzzle: Puzzle, direction: Direction, checksum: int | None = None) -> str:
    """What identifies a count. The `checksum` is that of the base by which it numbers positions.

    Users' checkpoints are recognised by this text, so it must never change.
    """
    name = f"{_FORMATS[kind]}-{direction}-{puzzle.fingerprint[:32]}"
    return name if checksum is None else f"{name}-{checksum:08x}"


class Checkpoint:
    """The file of the count that has a `name`. In the cache, its faults never stop the count."""

    def __init__(self, path: Path, home: Home, name: str, puzzle: Puzzle, direction: Direction):
        self.path, self._home, self._name = path, home, name
        job = f"{puzzle.name[:100]}, {puzzle.metric} metric, counting {direction} the goal"
        self._about = {
            "name": name,
            "puzzle": puzzle.name[:200],
            "contents": "checkpoint",
            "job": job,
        }
        self._due = time.monotonic() + SECONDS[home]
        # If this is set, each save is flushed to the disk, so that it survives a power cut.
        self.is_durable = False

    @property
    def is_due(self) -> bool:
        return time.monotonic() >= self._due

    @property
    def is_begun(self) -> bool:
        """Whether the file says that it holds this count."""
        return table_files.read_about(self.path).get("name") == self._name

    def is_kept(self, is_complete: bool) -> bool:
        """Whether the file stays once the count has its answer.

        The user's file stays if a deeper count could go on from it. A folder's always stays, so
        that the same command answers again at once.
        """
        return self._home == "folder" or (self._home == "file" and not is_complete)

    def load(self, budget: Budget) -> Progress | None:
        """What was last saved, if anything. Outside the cache, any other file is refused."""
        if not os.path.lexists(self.path):
            return None
        stored = table_files.read(self.path, budget)
        if stored and (stored := _migrated(stored)).about.get("name") == self._name:
            counts, closed_counts = stored.arrays["counts"].tolist()
            return Progress(counts, closed_counts, stored.arrays)
        if self._home == "cache":
            return None
        raise _refusal(self.path, stored)

    def save(self, progress: Progress, budget: Budget) -> None:
        """Replace the file. A fault in a folder is an OSError, as it is for the files beside it."""
        start = time.monotonic()
        counts = np.array([progress.counts, progress.closed_counts], np.int64)
        try:
            self._write(Stored(self._about, {**progress.state, "counts": counts}), budget)
        except OSError as error:
            if self._home == "folder":
                raise
            # A draft goes missing if another run of this count takes it for that of a dead run.
            if self._home == "file" and not isinstance(error, FileNotFoundError):
                raise InputError(f"cannot write {self.path}: {error.strerror}") from None
        finally:
            self._due = start + max(SECONDS[self._home], PATIENCE * (time.monotonic() - start))

    def _write(self, stored: Stored, budget: Budget) -> None:
        if self._home == "cache":
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if stored.size > min(CACHE_ALLOWANCE, shutil.disk_usage(self.path.parent).free // 2):
                return
        remove_drafts(self.path)
        table_files.write(self.path, stored, budget)
        if self.is_durable:
            with self.path.open("r+b") as file:
                os.fsync(file.fileno())

    def remove(self) -> None:
        remove_drafts(self.path)
        remove_quietly(self.path)


def json_state(value: object) -> dict[str, Array]:
    """The state of a count that is not made of arrays. `from_json_state` reads it back."""
    return {"json": np.frombuffer(json.dumps(value).encode(), np.uint8)}


def from_json_state(state: Mapping[str, Array]) -> Any:
    return json.loads(state["json"].tobytes())


def _migrated(stored: Stored) -> Stored:
    """A checkpoint in today's format. One of `sg-shards1` has its counts inside its manifest."""
    if not (name := str(stored.about.get("name"))).startswith("sg-shards1-"):
        return stored
    sides, counts, closed_counts, *rest = from_json_state(stored.arrays)
    arrays = json_state([sides, *rest]) | {"counts": np.array([counts, closed_counts], np.int64)}
    return Stored(stored.about | {"name": name.replace("sg-shards1", _FORMATS["shards"])}, arrays)


def _refusal(path: Path, stored: Stored | None) -> InputError:
    """Why a count cannot go on from a file. `stored` is None if the file could not be read."""
    if stored is None:
        has_header = table_files.read_about(path)
        return damaged(path, "damaged" if has_header else "damaged, or is not a checkpoint")
    if "-".join(str(stored.about.get("name")).split("-")[:2]) not in _FORMATS.values():
        return InputError(
            f"{path} holds work in a format that this version does not know; "
            "upgrade slidegroup, or give the count another place"
        )
    job = stored.about.get("job", stored.about.get("puzzle"))
    return InputError(
        f"{path} holds another job: {shorten(str(job), 200)}; "
        "give each puzzle, goal, metric and direction a place of its own"
    )


def damaged(path: Path, how: str = "damaged") -> InputError:
    return InputError(
        f"{path} is {how}, so this count cannot go on; put the file back from a copy, "
        "or begin again in another place"
    )
