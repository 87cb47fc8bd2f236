"""Reading the numbers that a program or a person gives as arguments."""

from numbers import Real
from typing import Any

from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import printable, shorten


def described(value: object) -> str:
    """A wrong argument, for a message: itself if it is simple, and otherwise its type."""
    is_simple = value is None or isinstance(value, str | Real)
    return printable(shorten(repr(value))) if is_simple else f"a {type(value).__name__}"


_SIZE = regex(r"(?i)[^a-z]*([kmgtp]i?)?(b|bytes?)?\s*")


def whole(name: str, value: Any, least: int | None = None, most: int | None = None) -> int:
    """A whole number as an `int`, whether it came as one of NumPy's or as a float such as 1e9."""
    span = "" if most is None else f" from {least} to {most:,}"
    is_whole = isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0
    if not is_whole or (most is not None and not least <= value <= most):
        raise InputError(f"{name} must be a whole number{span}, not {described(value)}")
    if least is not None and value < least:
        raise InputError(f"{name} must be {least} or more, not {value}")
    return int(value)


def size_in_bytes(size: Any) -> int:
    """A limit on memory, given in bytes or as text.

    >>> size_in_bytes("8G"), size_in_bytes("512 MiB"), size_in_bytes(1.5e9)
    (8000000000, 536870912, 1500000000)
    """
    from humanfriendly import InvalidSize, parse_size

    try:
        # The library reads only the first letter of a unit, so `5 potatoes` would be 5 PB.
        if isinstance(size, str) and not _SIZE.fullmatch(size):
            raise InvalidSize
        return int(parse_size(size) if isinstance(size, str) else size)
    except (InvalidSize, TypeError, ValueError, OverflowError):
        raise InputError(f"{described(size)} is not a size; write it as 500MB or 8GB") from None
