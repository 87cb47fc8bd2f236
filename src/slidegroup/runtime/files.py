"""Writing files safely: a file is the old one or the whole new one, and results are never lost."""

import errno
import os
import re
import stat
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from slidegroup.runtime.errors import InputError

# The first line of every table and checkpoint.
TABLE_SIGNATURE = b"slidegroup table 1\n"
# The first line of what `census` and `solve` keep: a row of JSON, or the header of a CSV file.
_ROWS_SIGNATURE = rb'\{"(line|position)": .*"stamp": "v\d+-\w+-\w+"\}|(line|position),.*,stamp'
_LONGEST_SIGNATURE = 1 << 30


def identity(file: str | int) -> Hashable:
    """A value that is equal for every name or descriptor of one file. A device gives None."""
    try:
        status = os.stat(file)
    except OSError:
        return file
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A draft that takes the place of `path` if the block ends well. Raises OSError.

    The draft gets the permissions of the file that it replaces, before anything is written to it.
    """
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    old = path.stat() if path.exists() else None
    mode = 0o600 if old else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if old:
                _copy_permissions(old, draft)
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(old: os.stat_result, new: Path) -> None:
    # Only the superuser may give a file away, and some file systems have no permissions at all.
    for owner in (-1, old.st_uid) if hasattr(os, "chown") else ():
        with suppress(OSError):
            os.chown(new, owner, old.st_gid)
    with suppress(OSError):
        new.chmod(stat.S_IMODE(old.st_mode))


def drafted(name: str) -> str | None:
    """The name of the file that a draft of `replacing` was to become; None if this is no draft."""
    match = re.fullmatch(r"\.(.+)\.[0-9a-f]{8}\.part", name)
    return match[1] if match else None


def remove_drafts(path: Path) -> None:
    """Remove what killed processes left half written of a file."""
    with suppress(OSError):
        for other in path.parent.iterdir():
            if drafted(other.name) == path.name:
                other.unlink()


def remove_quietly(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def require_replaceable(path: str | os.PathLike[str]) -> None:
    """Refuse to write over the results of a long job, which may have taken days to compute."""
    line = b""
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            line = file.readline(_LONGEST_SIGNATURE)
    if line == TABLE_SIGNATURE or re.fullmatch(_ROWS_SIGNATURE, line.strip(b"\xef\xbb\xbf\r\n")):
        raise InputError(
            f"{os.fspath(path)} holds the results of a job that can be resumed; "
            "choose another file, or remove it first"
        )


def write_file(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write a file that the user asked for, or say why that cannot be done."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    target = Path(path)
    require_replaceable(target)
    try:
        if target.exists() and not target.is_file():
            # A device or a pipe must be written to, not replaced.
            target.write_bytes(data)
            return
        if target.exists() and not os.access(target, os.W_OK):
            # Renaming a draft would get round the file's protection.
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        with replacing(target.resolve()) as file:
            file.write(data)
    except OSError as error:
        raise InputError(f"cannot write {target}: {error.strerror}") from None
