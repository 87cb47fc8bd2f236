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

from slidegroup.runtime import limits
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


def _seed(name: str, value: Any) -> Any:
    """Whatever `random.Random` takes, a `Random` itself, or one of NumPy's integers."""
    return value if isinstance(value, Random | str | bytes | float) else whole(name, value)


def _must_be(wanted: str, is_right: Callable[[Any], object]) -> Callable[[str, Any], Any]:
    def check(name: str, value: Any) -> Any:
        if not is_right(value):
            raise InputError(f"{name} must be {wanted}, not {described(value)}")
        return value

    return check


_text = _must_be("text", lambda value: isinstance(value, str))
_file = _must_be(
    "the name of a file", lambda name: isinstance(name, str | os.PathLike) and "\0" not in str(name)
)
_CHECKS: dict[str, Callable[[str, Any], Any]] = {
    "budget": _budget,
    "executor": _must_be("an Executor, as from open_executor", lambda v: hasattr(v, "submit")),
    "generators": _must_be("text or a list of names", lambda value: isinstance(value, Iterable)),
    "letters": _must_be("'tile' or 'hole'", lambda value: str(value) in ("tile", "hole")),
    "seed": _seed,
    "steps": whole,
    "count": partial(whole, least=0, most=limits.RESULTS),
    "first": partial(whole, least=1, most=limits.RESULTS),
    "moved": partial(whole, least=1, most=limits.CELLS),
    "walk": partial(whole, least=0, most=limits.PATH_MOVES),
    **dict.fromkeys(["max_depth", "port"], partial(whole, least=0)),
    **dict.fromkeys(["max_length", "slack"], partial(whole, least=0, most=limits.SEARCHED_MOVES)),
    **dict.fromkeys(["output", "checkpoint", "work", "folder"], _file),
    **dict.fromkeys(["cluster", "direction", "method", "paper", "rule", "style"], _text),
}


def checked_argument(name: str, value: Any) -> Any:
    """The value, in its usual type. An error names the argument as its user would write it."""
    return _CHECKS[name](argument(name).removesuffix("="), value)


def public(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Check the arguments of a function of the library. None is let through only as a default."""
    code = function.__code__
    positional = code.co_varnames[: code.co_argcount]
    defaults = dict(zip(positional[::-1], (function.__defaults__ or ())[::-1], strict=False))
    defaults |= function.__kwdefaults__ or {}

    def check(name: str, value: Any) -> Any:
        is_default = name in defaults and value is defaults[name]
        return value if is_default or name not in _CHECKS else checked_argument(name, value)

    @wraps(function)
    def checked(*args: Any, **kwargs: Any) -> Value:
        args = (*map(check, positional, args), *args[len(positional) :])
        return function(*args, **{name: check(name, value) for name, value in kwargs.items()})

    return checked
