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
    """The base class of all slidegroup's errors. Each has a message that is fit to show a user.

    `message` says what is wrong. `advice`, which may be empty, names an argument, an option or a
    command that would help. `str(error)` gives both. A program whose own users cannot pass those
    arguments shows just the message.

    >>> error = InputError("tile 1 is repeated", advice="pass goal=")
    >>> error.message, str(error)
    ('tile 1 is repeated', 'tile 1 is repeated; pass goal=')
    """

    def __init__(self, message: str = "", *, advice: str = "") -> None:
        super().__init__(message)
        self.message, self.advice = message, advice

    def __str__(self) -> str:
        return f"{self.message}; {self.advice}" if self.advice else self.message


class InputError(SlidegroupError, ValueError):
    """Raised for input that cannot be used, or that is past a stated limit.

    >>> import slidegroup as sg
    >>> sg.read_puzzle("0x3")  # doctest: +IGNORE_EXCEPTION_DETAIL
    Traceback (most recent call last):
    InputError: a rectangle needs at least one row and one column
    """


class Unsolvable(SlidegroupError):
    """Raised when no moves lead from the position to the goal. The message says why.

    >>> import slidegroup as sg
    >>> sg.solve("m13", "(1 2)")  # doctest: +IGNORE_EXCEPTION_DETAIL
    Traceback (most recent call last):
    Unsolvable: ...
    """


class Stopped(SlidegroupError):
    """Raised when work is stopped before it has its answer. An answer may still exist.

    If a solver is stopped, `best` is the shortest solution that it had found, or None. No solution
    has fewer moves than `lower_bound`. `solvable` is True if the position was shown to be solvable,
    and None if the work stopped before that was known.

    >>> OutOfTime("no time left").best is None
    True
    """

    best: Any = None
    lower_bound: int = 0
    solvable: bool | None = None


class OutOfTime(Stopped):
    """Raised when the budget's time runs out.

    >>> issubclass(OutOfTime, Stopped)
    True
    """


class OutOfMemory(Stopped):
    """Raised when the work needs more memory than the budget allows.

    >>> issubclass(OutOfMemory, Stopped)
    True
    """


class Cancelled(Stopped):
    """Raised when the budget's `cancel` event has been set.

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
