"""The one cache in memory, for whatever is derived from a puzzle: groups, routes, arrays, tables.

The entries that were used longest ago are dropped first, when there are too many or when some work
needs the memory. An entry's size is the sum of the `nbytes` of its value and of its key's parts.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")
Key = tuple[Hashable, ...]

MOST_ENTRIES = 256
MOST_BYTES = 1_000_000_000

_entries: OrderedDict[Key, tuple[Any, int]] = OrderedDict()
_lock = Lock()
_held = 0


def recall(key: Key) -> Any:
    """The value of a key, or None."""
    with _lock:
        if (entry := _entries.get(key)) is None:
            return None
        _entries.move_to_end(key)
        return entry[0]


def remember(key: Key, build: Callable[[], Value]) -> Value:
    """The value of a key, built if need be. Threads that race to build it all get the same one."""
    global _held
    value: Value | None = recall(key)
    if value is None:
        built = build()
        weight = sum(getattr(part, "nbytes", 0) for part in (built, *key))
        with _lock:
            rivals = _entries.values() if _held + weight > MOST_BYTES else ()
            heaviest = max([weight, *(entry[1] for entry in rivals)])
        # One large table may exceed the allowance. Room is then left for small entries beside it,
        # or storing each of those would drop the table.
        make_room(max(MOST_BYTES, heaviest + MOST_BYTES // 10) - weight)
        with _lock:
            _held += weight * (key not in _entries)
            value = _entries.setdefault(key, (built, weight))[0]
    return value


def derived(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Keep a function's results by its arguments. A `budget=` is not part of the key."""

    @wraps(function)
    def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        named = [item for item in kwargs.items() if item[0] != "budget"]
        return remember((function, *args, *named), lambda: function(*args, **kwargs))

    return cached


def make_room(size: int) -> None:
    """Drop entries until the rest weigh no more than so many bytes."""
    global _held
    with _lock:
        while _entries and (_held > size or len(_entries) >= MOST_ENTRIES):
            _held -= _entries.popitem(last=False)[1][1]


def forget_all() -> None:
    make_room(-1)
