"""The tables that are kept on disk."""

from typing import TYPE_CHECKING

from slidegroup.api.reading import PositionLike, PuzzleLike, read_target
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending
from slidegroup.runtime.errors import InputError

if TYPE_CHECKING:
    from slidegroup.tables.store.cache import CachedTable


def list_tables() -> "list[CachedTable]":
    """The files in the cache, each with its `path`, `puzzle`, `contents`, `size` and `kept`.

    >>> all(table.size > 0 for table in list_tables())
    True
    """
    from slidegroup.tables.store.cache import cached_tables

    return cached_tables()


@public
def build_tables(
    puzzle: PuzzleLike, *, goal: PositionLike | None = None, budget: Budget | None = None
) -> "CachedTable":
    """Build the best tables for solving a puzzle that fit the budget, and keep them on disk.

    >>> build_tables("2x4").contents
    'depths (to)'
    """
    from slidegroup.solvers.optimal.best_tables import best_tables
    from slidegroup.tables.store import cache

    with spending(budget) as budget:
        stored = best_tables(read_target(puzzle, goal).target_puzzle, budget)
    try:
        return cache.keep(stored, budget)
    except OSError as error:
        raise InputError(f"cannot write to {cache.cache_folder()}: {error.strerror}") from None


def clear_tables() -> int:
    """Remove every table and checkpoint from the cache, and return the bytes freed.

    >>> _ = build_tables("2x4")
    >>> clear_tables() > 0, list_tables()
    (True, [])
    """
    from slidegroup.tables.store import cache

    try:
        return cache.clear_cache()
    except OSError as error:
        raise InputError(f"cannot remove {error.filename}: {error.strerror}") from None
