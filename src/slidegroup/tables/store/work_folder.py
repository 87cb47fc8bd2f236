"""The folder of a sweep on disk: its lock, its manifest, and which of its files may be deleted."""

import json
import os
import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.files import remove_quietly
from slidegroup.runtime.locks import Busy, locked
from slidegroup.runtime.text import shorten
from slidegroup.tables.store import table_files

FORMAT = "sg-shards1"
_MANIFEST, _LOCK = "sg-sweep.manifest", "sg-sweep.lock"
# What `new_name` gives, and a manifest's draft. Nothing else is ever deleted.
_OURS = re.compile(r"sg-[0-9a-f]{16}\.(shard|moves|probe)|\.sg-sweep\.manifest\.[0-9a-f]{8}\.part")


class WorkFolder:
    """A folder that this process holds, for the job of a `name`."""

    def __init__(self, path: Path, name: str, description: str):
        self.path = path
        self._about = {"name": f"{FORMAT}-{name}", "puzzle": description, "contents": "manifest"}

    def read_manifest(self, budget: Budget) -> Any:
        """What was last written, or None for a new job. The folder of another job is refused."""
        path = self.path / _MANIFEST
        if not os.path.lexists(path):
            return None
        if (stored := table_files.read(path, budget)) is None:
            raise damaged(path)
        name, job = (str(stored.about.get(key)) for key in ("name", "puzzle"))
        if not name.startswith(f"{FORMAT}-"):
            raise InputError(f"{self.path} holds work in a format that this version does not know")
        if name != self._about["name"]:
            raise InputError(
                f"{self.path} holds another job: {shorten(job, 200)}; "
                "give each puzzle, goal, metric and direction a folder of its own"
            )
        return json.loads(stored.arrays["json"].tobytes())

    def write_manifest(self, manifest: object, is_durable: bool) -> None:
        """Raises OSError. It is never cut short, as it is also the last thing done at a stop."""
        arrays = {"json": np.frombuffer(json.dumps(manifest).encode(), np.uint8)}
        table_files.write(self.path / _MANIFEST, table_files.Stored(self._about, arrays), Budget())
        if is_durable:
            with (self.path / _MANIFEST).open("r+b") as file:
                os.fsync(file.fileno())

    def remove(self, names: Collection[str]) -> None:
        for name in filter(_OURS.fullmatch, names):
            remove_quietly(self.path / name)

    def remove_all_but(self, names: Collection[str]) -> None:
        self.remove(set(os.listdir(self.path)).difference(names))

    @property
    def free_bytes(self) -> int:
        return shutil.disk_usage(self.path).free


@contextmanager
def held(path: Path, name: str, description: str) -> Iterator[WorkFolder]:
    """The folder, made if need be, and locked, as two jobs would delete each other's files."""
    with ExitStack() as stack:
        try:
            path.mkdir(parents=True, exist_ok=True)
            stack.enter_context(locked(path / _LOCK))
        except Busy:
            raise InputError(f"{path} is in use by another job, which holds {_LOCK}") from None
        except FileExistsError:
            raise InputError(f"cannot work in {path}: it is a file, not a folder") from None
        except OSError as error:
            raise InputError(f"cannot work in {path}: {error.strerror}") from None
        yield WorkFolder(path.absolute(), name, description)


def new_name(kind: str) -> str:
    """No two tasks write one file, even if they do the same work."""
    return f"sg-{os.urandom(8).hex()}.{kind}"


def leave_probe(beside: Path) -> str | None:
    """On a worker: the name of a new file beside one that it should see; None if it cannot."""
    with suppress(OSError):
        beside.open("rb").close()
        beside.with_name(name := new_name("probe")).touch()
        return name
    return None


def damaged(path: Path, how: str = "damaged") -> InputError:
    return InputError(
        f"{path} is {how}, so this count cannot go on; put the file back from a copy, "
        "or begin again in an empty folder"
    )


def not_shared(folder: Path, worker: str) -> InputError:
    return InputError(
        f"{worker} does not share {folder}; every worker must read and write it under that path"
    )
