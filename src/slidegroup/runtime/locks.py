"""Locks between processes, and waiting for a lock between threads without ignoring a budget."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Semaphore

from slidegroup.runtime.budget import Budget
from slidegroup.runtime.files import remove_quietly


class Busy(Exception):
    """Another job holds the lock."""


@contextmanager
def locked(path: Path, patience: float = 0) -> Iterator[None]:
    """Hold the lock of a file for a block, and remove the file at the end.

    The lock ends with its process, however that ends. This raises `Busy` if the lock is not free
    within `patience` seconds, and OSError if the file cannot be made or cannot be locked.
    """
    from filelock import FileLock, Timeout

    # A soft lock is only a file, which would block every later job if its owner were killed.
    lock = FileLock(path, thread_local=False, fallback_to_soft=False)
    try:
        lock.acquire(timeout=patience)
    except Timeout:
        raise Busy from None
    except OSError as error:
        if error.errno not in (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP):
            raise
        remove_quietly(path)
        raise OSError(error.errno, "its file system has no locks") from None
    try:
        yield
    finally:
        # The file goes while it is still held. A job that had opened it meanwhile gets a lock on a
        # file with no name; filelock notices that, and tries again with a new file.
        remove_quietly(path)
        lock.release()


@contextmanager
def acquired(semaphore: Semaphore, budget: Budget, waiting: str = "") -> Iterator[None]:
    """Hold a semaphore for a block. Until it is free, heed the budget and report `waiting`."""
    while not semaphore.acquire(timeout=0.05):
        budget.check()
        if waiting:
            budget.report(waiting)
    try:
        yield
    finally:
        semaphore.release()
