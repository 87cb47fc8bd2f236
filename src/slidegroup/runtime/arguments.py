"""Checking what a program passes to the library, so that a slip gets a message and no traceback.

An argument means the same in every public function, so it is checked by its name, in one table.
Puzzles, positions and moves are not in the table, as the readers check those.
"""

import os
from collections.abc import Callable, Iterable
from datetime import timedelta
from functools import partial, wraps
from numbers import Real
from random import Random
from typing import Any, ParamSpec, TypeVar

from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError, argument
from slidegroup.runtime.numbers import described, whole

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


def _budget(name: str, value: Any) -> Budget:
    """A bare number is a time limit."""
    if isinstance(value, Budget):
        return value
    if isinstance(value, Real | timedelta) and not isinstance(value, bool):
        seconds: Any = value
        return Budget(seconds=seconds)
    raise InputError(f"{name} must be a Budget or a number of seconds, not {described(value)}")


def _file(name: str, value: Any) -> Any:
    if not isinstance(value, str | os.PathLike) or "\0" in str(value):
        raise InputError(f"{name} must be the name of a file, not {described(value)}")
    return value


def _executor(name: str, value: Any) -> Any:
    if not callable(getattr(value, "submit", None)):
        raise InputError(f"{name} must be an Executor, not {described(value)}; see open_executor")
    return value


def _seed(name: str, value: Any) -> Any:
    """Whatever `random.Random` takes, a `Random` itself, or one of NumPy's integers."""
    return value if isinstance(value, Random | str | bytes | float) else whole(name, value)


def _text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} must be text, not {described(value)}")
    return value


def _names(name: str, value: Any) -> Any:
    if not isinstance(value, Iterable):
        raise InputError(f"{name} must be text or a list of names, not {described(value)}")
    return value


def _letters(name: str, value: Any) -> str:
    if _text(name, value) not in ("tile", "hole"):
        raise InputError(f"letters are the tile's or the hole's, and not {described(value)}")
    return str(value)


_CHECKS: dict[str, Callable[[str, Any], Any]] = {
    "budget": _budget,
    "executor": _executor,
    "generators": _names,
    "letters": _letters,
    "seed": _seed,
    "steps": whole,
    **dict.fromkeys(["count", "max_depth", "max_length", "port"], partial(whole, least=0)),
    **dict.fromkeys(["slack", "walk"], partial(whole, least=0)),
    **dict.fromkeys(["first", "moved"], partial(whole, least=1)),
    **dict.fromkeys(["output", "checkpoint", "work", "folder"], _file),
    **dict.fromkeys(["cluster", "direction", "method", "paper", "rule", "style"], _text),
}


def public(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Check the arguments of a function of the library. None is let through only as a default."""
    code = function.__code__
    positional = code.co_varnames[: code.co_argcount]
    defaults = dict(zip(positional[::-1], (function.__defaults__ or ())[::-1], strict=False))
    defaults |= function.__kwdefaults__ or {}

    def check(name: str, value: Any) -> Any:
        is_default = name in defaults and value is defaults[name]
        if is_default or name not in _CHECKS:
            return value
        return _CHECKS[name](argument(name).removesuffix("="), value)

    @wraps(function)
    def checked(*args: Any, **kwargs: Any) -> Value:
        args = (*map(check, positional, args), *args[len(positional) :])
        return function(*args, **{name: check(name, value) for name, value in kwargs.items()})

    return checked
