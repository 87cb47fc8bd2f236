"""Everything that slidegroup raises on purpose."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from types import ModuleType
from typing import Any

# Set while a command line runs. It is not a context variable, as the command's threads need it too.
_in_a_command = Event()


class SlidegroupError(Exception):
    """The base of slidegroup's own errors; the message is written for a person.

    >>> issubclass(InputError, SlidegroupError)
    True
    """


class InputError(SlidegroupError, ValueError):
    """Input that cannot be used, or that is past a stated limit.

    >>> import slidegroup as sg
    >>> sg.read_puzzle("0x3")  # doctest: +IGNORE_EXCEPTION_DETAIL
    Traceback (most recent call last):
    InputError: a rectangle needs at least one row and one column
    """


class Unsolvable(SlidegroupError):
    """No moves lead from the position to the goal; the message says why.

    >>> import slidegroup as sg
    >>> sg.solve("m13", "(1 2)")  # doctest: +IGNORE_EXCEPTION_DETAIL
    Traceback (most recent call last):
    Unsolvable: ...
    """


class Stopped(SlidegroupError):
    """Work ended before its answer. That says nothing against there being one.

    A stopped solver leaves its `best` solution, if it has any, and a proved `lower_bound`.
    `solvable` is True, or None if it stopped before the verdict.

    >>> OutOfTime("no time left").best is None
    True
    """

    best: Any = None
    lower_bound: int = 0
    solvable: bool | None = None


class OutOfTime(Stopped):
    """The budget's time ran out.

    >>> issubclass(OutOfTime, Stopped)
    True
    """


class OutOfMemory(Stopped):
    """The work needs more memory than the budget allows.

    >>> issubclass(OutOfMemory, Stopped)
    True
    """


class Cancelled(Stopped):
    """The budget's `cancel` event was set.

    >>> issubclass(Cancelled, Stopped)
    True
    """


def argument(name: str, value: str | int | None = None) -> str:
    """An argument as the reader of a message would write it: in Python, or as a command's option.

    >>> argument("goal"), argument("metric", "multi")
    ('goal=', "metric='multi'")
    >>> with naming_options():
    ...     argument("max_depth", 5), argument("start")
    ('--max-depth 5', '--from')
    """
    if not _in_a_command.is_set():
        return f"{name}={'' if value is None else repr(value)}"
    option = "from" if name == "start" else name.replace("_", "-")
    return f"--{option}" if value is None else f"--{option} {value}"


@contextmanager
def naming_options() -> Iterator[None]:
    """Within this block, messages name the command's options and not the library's arguments."""
    _in_a_command.set()
    try:
        yield
    finally:
        _in_a_command.clear()


def import_extra(module: str, extra: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ImportError:
        raise InputError(
            f"this needs {module.partition('.')[0]}, which is not installed; "
            f"in slidegroup's folder, run: pip install '.[{extra}]'"
        ) from None
