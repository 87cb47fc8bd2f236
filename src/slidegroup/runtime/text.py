"""Names, numbers and sizes as people read them."""

import decimal
import json
import re
from collections.abc import Iterable, Sequence

from slidegroup.runtime.regex import regex

HOLE, ANY, WALL = "_", "?", "@"
_PLAIN = regex(r"[\w@]+")
_ESCAPE = regex(r"\\(?:(x[0-9a-f]{2}|U000[0-9a-f]{5})|.)")
EXACT = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX)


def quote(name: str) -> str:
    """A name as one token: itself if it is plain, else a JSON string with nothing unprintable."""
    if name != HOLE and _PLAIN.fullmatch(name):
        return name
    return json.dumps(name, ensure_ascii=not name.isprintable())


def quote_move(name: str) -> str:
    """Likewise for a move, whose name may end in primes: `R'`."""
    return name if _PLAIN.fullmatch(name.rstrip("'")) and name != HOLE else quote(name)


def unescaped(name: str) -> str:
    """A name without the escapes that `quote` or an ASCII terminal has given it."""
    if "\\" not in name:
        return name
    try:
        return str(json.loads(f'"{_ESCAPE.sub(_as_json, name)}"', strict=False))
    except ValueError:
        return name


def _as_json(escape: re.Match[str]) -> str:
    return json.dumps(chr(int(escape[1][1:], 16)))[1:-1] if escape[1] else escape[0]


def printable(text: str) -> str:
    """The text with its control characters spelt out, so that a terminal only shows it."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(c if c == "\n" or c.isprintable() else ascii(c)[1:-1] for c in text)


def shorten(text: str, limit: int = 60) -> str:
    """The text, cut with an ellipsis if it is longer than the limit."""
    return text if len(text) <= limit else text[: limit - 3] + "..."


def listed(words: Sequence[str], limit: int = 8, last: str = "and") -> str:
    """`1, 2 and 3`, with those past the limit only counted."""
    if len(words) > limit:
        return f"{', '.join(words[:limit])} and {len(words) - limit:,} more"
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def aligned(rows: Iterable[Sequence[object]], sides: str = "", indent: int = 0) -> list[str]:
    """The lines of a table. `sides` has < or > for each column; any others are aligned right."""
    table = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    specs = [f"{sides[column : column + 1] or '>'}{width}" for column, width in enumerate(widths)]
    return [" " * indent + "  ".join(map(format, row, specs)).rstrip() for row in table]


def counted(number: int, noun: str) -> str:
    """`1 move`, `1,234 moves`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def digits(number: int) -> str:
    """All the decimal digits of a natural number; `str` is quadratic, and refuses past 4,300."""
    powers: dict[int, decimal.Decimal] = {}

    def convert(value: int, bits: int) -> decimal.Decimal:
        if bits <= 4096:
            return decimal.Decimal(value)
        half = bits // 2
        if half not in powers:
            powers[half] = EXACT.power(2, half)
        high, low = convert(value >> half, bits - half), convert(value & (1 << half) - 1, half)
        return EXACT.fma(high, powers[half], low)

    return str(convert(number, number.bit_length()))


def unrounded(cell: str) -> str:
    """A cell of CSV that a spreadsheet keeps exactly. It would save 12 digits as 1.23457E+11."""
    return f"'{cell}" if len(cell) > 11 and cell.isdecimal() else cell


def abbreviated(number: int) -> str:
    """`95,040`, or for a very long number its size and leading digits."""
    if number < 10**30:
        return f"{number:,}"
    shift = max(0, number.bit_length() - 128)
    rough = decimal.Context(prec=30, Emax=decimal.MAX_EMAX)
    value = rough.multiply(number >> shift, rough.power(2, shift))
    return f"about {value:.4e} ({value.adjusted() + 1:,} digits)"


def size_text(size: int) -> str:
    """A number of bytes in the nearest decimal unit."""
    if size >= 10**18:
        return f"about 10^{int(size.bit_length() * 0.30103)} bytes"
    from rich.filesize import decimal as in_decimal_units

    return in_decimal_units(size)


def duration_text(seconds: float) -> str:
    """A rough time: `about 40 minutes`."""
    for length, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if seconds >= 2 * length:
            return f"about {counted(round(seconds / length), unit)}"
    return f"about {counted(max(1, round(seconds)), 'second')}"
