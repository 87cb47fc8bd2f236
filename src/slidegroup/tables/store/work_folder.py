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
from slidegroup.tables.store.checkpoints import Checkpoint

# The manifest is written this often, unless that is slow.
SAVE_SECONDS = 1.0
_MANIFEST, _LOCK = "sg-sweep.manifest", "sg-sweep.lock"
# What `new_name` gives. Nothing else is ever deleted, except a draft of the manifest.
_OURS = re.compile(r"sg-[0-9a-f]{16}\.(shard|moves|probe)")


class WorkFolder:
    """A folder that this process holds, for the job of a `name`."""

    def __init__(self, path: Path, name: str, description: str):
        self.path = path
        self.checkpoint = Checkpoint(
            path / _MANIFEST, f"sg-shards1-{name}", description, SAVE_SECONDS
        )

    def read_manifest(self, budget: Budget) -> Any:
        """What was last written, or None for a new job. The folder of another job is refused."""
        arrays = self.checkpoint.read(budget)
        return arrays and json.loads(arrays["json"].tobytes())

    def write_manifest(self, manifest: object, is_durable: bool) -> None:
        """Raises OSError. No budget cuts this short, as it is the last thing done at a stop."""
        text = np.frombuffer(json.dumps(manifest).encode(), np.uint8)
        self.checkpoint.write({"json": text}, Budget(), is_durable)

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


def not_shared(folder: Path, worker: str) -> InputError:
    return InputError(
        f"{worker} does not share {folder}; every worker must read and write it under that path"
    )
