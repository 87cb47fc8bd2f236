"""The tables that are kept on disk."""

from contextlib import suppress
from typing import TYPE_CHECKING, Literal, get_args, overload

from slidegroup.api.preparing import prepare
from slidegroup.api.puzzle_reading import PuzzleLike
from slidegroup.api.reading import PositionLike, read_target
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending
from slidegroup.runtime.errors import InputError, OutOfTime, argument

if TYPE_CHECKING:
    from slidegroup.tables.store.cache import CachedTable
    from slidegroup.tables.store.table_files import Stored

TableMethod = Literal["optimal", "fast"]
# A few solves that share this time meet every kernel. Compiling them is not counted.
_SECONDS_TO_WARM = 5


def list_tables() -> "list[CachedTable]":
    """Return a list with a `CachedTable` for each file in slidegroup's cache.

    Each has the file's `path` and `size`, the `puzzle` that it is for, its `contents`, and whether
    it is `kept` because `build_tables` made it.

    >>> all(table.size > 0 for table in list_tables())
    True
    """
    from slidegroup.tables.store.cache import cached_tables

    return cached_tables()


@overload
def build_tables(
    puzzle: PuzzleLike, *, goal: PositionLike | None = None, budget: Budget | None = None
) -> "CachedTable": ...
@overload
def build_tables(
    puzzle: PuzzleLike,
    *,
    goal: PositionLike | None = None,
    method: TableMethod,
    budget: Budget | None = None,
) -> "CachedTable | None": ...
@public
def build_tables(
    puzzle: PuzzleLike,
    *,
    goal: PositionLike | None = None,
    method: TableMethod = "optimal",
    budget: Budget | None = None,
) -> "CachedTable | None":
    """Build the best tables for solving a puzzle, keep them on disk, and return a `CachedTable`.

    This is never required, but it makes later solves quicker. The tables are for one `goal` and one
    `method`, `optimal` or `fast`, and are as large as the `budget` allows.

    The fast method has tables only for some puzzles with no hole. For any other puzzle it compiles
    the code that it will need, and the result is None.

    >>> build_tables("2x4").contents
    'depths (to)'
    """
    from slidegroup.solvers.optimal.best_tables import best_tables
    from slidegroup.tables.store import cache

    if method not in get_args(TableMethod):
        raise InputError(f"{argument('method')} must be optimal or fast, not {method!r}")
    with spending(budget) as budget:
        target = read_target(puzzle, goal)
        if method == "optimal":
            stored: Stored | None = best_tables(target.target_puzzle, budget)
        else:
            from slidegroup.solvers.words.solver import largest_tables

            stored = largest_tables(target.target_puzzle, budget)
            with suppress(OutOfTime):
                brief = budget.within(_SECONDS_TO_WARM)
                prepare(target.puzzle, goal=target, method="fast", budget=brief)
    if stored is None:
        return None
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
