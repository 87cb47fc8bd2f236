"""The folder of a sweep on disk: its lock, and which of its files may be deleted."""

import os
import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from slidegroup.runtime.errors import InputError
from slidegroup.runtime.files import remove_quietly
from slidegroup.runtime.locks import Busy, locked

CHECKPOINT, _LOCK = "sg-sweep.manifest", "sg-sweep.lock"
# What `new_name` gives. Nothing else is ever deleted, except a draft of the checkpoint.
_OURS = re.compile(r"sg-[0-9a-f]{16}\.(shard|moves|probe)")


class WorkFolder(NamedTuple):
    """A folder that this process holds."""

    path: Path

    def remove(self, names: Collection[str]) -> None:
        for name in filter(_OURS.fullmatch, names):
            remove_quietly(self.path / name)

    def remove_all_but(self, names: Collection[str]) -> None:
        self.remove(set(os.listdir(self.path)).difference(names))

    @property
    def free_bytes(self) -> int:
        return shutil.disk_usage(self.path).free


@contextmanager
def held(path: Path) -> Iterator[WorkFolder]:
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
        yield WorkFolder(path.absolute())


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
