"""The cache of tables, in memory and on disk. When the disk fails, tables are only built again."""

import os
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from threading import Semaphore
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import forget_all, remember
from slidegroup.runtime.files import drafted, remove_drafts, remove_quietly
from slidegroup.runtime.locks import Busy, acquired, locked
from slidegroup.runtime.regex import regex
from slidegroup.tables.store import table_files as store
from slidegroup.tables.store.table_files import Stored

# Tables that nobody asked to keep take at most this much of the disk, all together.
DISK_ALLOWANCE = 1_000_000_000
# A smaller table is built about as quickly as it is read, and a census would leave thousands.
SMALLEST_KEPT = 100_000
# About how quickly a table on disk is checked and mapped.
BYTES_READ_A_SECOND = 2e9
_SUFFIXES = (".table", ".kept", ".checkpoint")
# A file's name has its kind, the version of that kind's format, and a digest of its puzzle. The
# folder may be shared with other programs, so no file with any other name is ever touched.
_NAME = regex(
    r"sg-(?P<kind>[a-z]+)(?P<version>\d+)-([\w-]+-)?[0-9a-f]{16,}(-[\w-]+)?(?P<suffix>\.\w+)"
)

Value = TypeVar("Value")


class Loaded:
    """A table in memory. Values that are prepared from it are kept with it, and dropped with it."""

    def __init__(self, stored: Stored):
        self.stored, self.nbytes = stored, stored.size
        self._prepared: dict[Hashable, Any] = {}

    def prepare(self, key: Hashable, build: Callable[[], Value]) -> Value:
        value: Value = self._prepared.get(key) or self._prepared.setdefault(key, build())
        return value


# A table that has left the cache is not loaded a second time while a search still holds it.
_in_use = WeakValueDictionary[Hashable, Loaded]()


class CachedTable(NamedTuple):
    """A table or a checkpoint in the cache, with its `size` in bytes.

    `puzzle` names its puzzle, and `contents` says what it holds. `kept` is true for a table that
    `build_tables` made, which is never removed to make room for others.
    """

    path: Path
    puzzle: str
    contents: str
    size: int
    kept: bool


def cache_folder() -> Path:
    if folder := os.environ.get("SLIDEGROUP_CACHE"):
        return Path(folder)
    from platformdirs import user_cache_path

    return user_cache_path("slidegroup", appauthor=False)


def in_memory(name: str) -> bool:
    return _key(name) in _in_use


def on_disk(name: str) -> bool:
    return size_on_disk(name) > 0


def size_on_disk(name: str) -> int:
    """0 for a table that is not there."""
    for suffix in (".kept", ".table"):
        with suppress(OSError):
            return (cache_folder() / (name + suffix)).stat().st_size
    return 0


def cached(
    name: str, build: Callable[[], Stored], budget: Budget, *, mapped: bool = True
) -> Loaded:
    """The table of a name: from memory, else from the disk, else built by one process only."""

    def load() -> Loaded:
        path = cache_folder() / f"{name}.table"
        if (stored := _read(path, budget, mapped)) is None:
            with _process_lock(path, budget):
                if (stored := _read(path, budget, mapped)) is None:
                    _discard_damaged(path, budget)
                    _save(path, stored := build(), budget)
        return Loaded(stored)

    loading = None if in_memory(name) else remember((Semaphore, name), Semaphore)
    with acquired(loading, budget) if loading else nullcontext():
        _in_use[_key(name)] = loaded = remember(
            _key(name), lambda: _in_use.get(_key(name)) or load()
        )
    return loaded


def keep(stored: Stored, budget: Budget) -> CachedTable:
    """Put a table on disk whatever its size, outside the allowance. Raises OSError."""
    path = cache_folder() / f"{stored.about['name']}.kept"
    path.parent.mkdir(parents=True, exist_ok=True)
    with _process_lock(path, budget):
        remove_drafts(path)
        with suppress(FileNotFoundError):
            path.with_suffix(".table").replace(path)
        if not (path.exists() and store.is_sound(path, budget)):
            store.write(path, stored, budget)
    return _described(path)


def cached_tables() -> list[CachedTable]:
    tables = []
    for path in _files(*_SUFFIXES):
        with suppress(OSError):
            tables.append(_described(path))
    return tables


def clear_cache() -> int:
    """Remove slidegroup's own files, and no others; return the bytes freed. Raises OSError."""
    forget_all()
    _in_use.clear()
    freed = 0
    for path in _files(*_SUFFIXES, drafts=True):
        with suppress(FileNotFoundError):
            freed += path.stat().st_size
            path.unlink()
    for path in _files(".lock"):
        # Letting go of a lock removes its file. One that another job holds is left to that job.
        with suppress(Busy, OSError), locked(path):
            pass
    return freed


def _described(path: Path) -> CachedTable:
    about = store.read_about(path)
    puzzle, contents = about.get("puzzle", "?"), about.get("contents", "unreadable")
    return CachedTable(
        path, str(puzzle), str(contents), path.stat().st_size, path.suffix == ".kept"
    )


def _files(*suffixes: str, drafts: bool = False) -> list[Path]:
    """Our own files with some suffixes, and perhaps their unfinished drafts."""

    def is_wanted(path: Path) -> bool:
        parts = _NAME.fullmatch((drafts and drafted(path.name)) or path.name)
        return parts is not None and parts["suffix"] in suffixes

    with suppress(OSError):
        return sorted(filter(is_wanted, cache_folder().iterdir()))
    return []


def _remove_stale(path: Path) -> None:
    """Remove the tables of the same kind in earlier formats, which nothing will read again."""
    new = _NAME.fullmatch(path.name)
    for other in _files(".table", ".kept"):
        old = _NAME.fullmatch(other.name)
        if new and old and old["kind"] == new["kind"] and int(old["version"]) < int(new["version"]):
            remove_quietly(other)


def _key(name: str) -> tuple[str | None, str]:
    return os.environ.get("SLIDEGROUP_CACHE"), name


def _read(path: Path, budget: Budget, mapped: bool) -> Stored | None:
    stored = store.read(path.with_suffix(".kept"), budget, mapped=mapped)
    stored = stored or store.read(path, budget, mapped=mapped)
    if stored is None or stored.about.get("name") != path.stem:
        return None
    with suppress(OSError):
        os.utime(path)
    return stored


def _discard_damaged(path: Path, budget: Budget) -> None:
    """Solves choose a large table if it is on disk, and may never have the time to build it again.

    One that was asked for leaves an empty file, so that it is kept when it is next built.
    """
    for file in path, path.with_suffix(".kept"):
        with suppress(OSError):
            if not store.is_sound(file, budget):
                file.unlink()
                if file != path:
                    file.touch()


def _save(path: Path, stored: Stored, budget: Budget) -> None:
    stored.about["name"] = path.stem
    _remove_stale(path)
    with suppress(OSError):
        if path.with_suffix(".kept").exists():
            # It was asked for, and has been damaged since.
            path = path.with_suffix(".kept")
        elif SMALLEST_KEPT <= stored.size < DISK_ALLOWANCE:
            _make_room(stored.size)
        else:
            return
        remove_drafts(path)
        store.write(path, stored, budget.afresh(None))


def _make_room(size: int) -> None:
    """Remove the tables that were used longest ago, until the rest and a new one fit."""
    for other in sorted(_files(".table"), key=os.path.getmtime, reverse=True):
        size += other.stat().st_size
        if size > DISK_ALLOWANCE:
            other.unlink()


@contextmanager
def _process_lock(path: Path, budget: Budget) -> Iterator[None]:
    with ExitStack() as held:
        # The lock only saves work. If the folder is read-only or has no locks, build without one.
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            while True:
                budget.check()
                with suppress(Busy):
                    held.enter_context(locked(path.with_suffix(".lock"), patience=0.2))
                    break
                budget.report("Waiting for another process to build a table")
        yield
