"""Lists as programs write them. Code is never run, so it may only wrap a literal and name it."""

import re
from collections.abc import Container
from typing import NamedTuple

from slidegroup.formats.hints import shown
from slidegroup.formats.words import QUOTED
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex

# Calls that leave a list as it is. A module's name, such as `np.`, may come before each.
_WRAPPERS = ("array", "asarray", "matrix", "tensor", "list", "tuple", "of", "asList", "vec!")
# `int start[3][3] =`, `start: list[int] =`, `edges :=`, or C++'s `vector<int> start{`.
_ASSIGNMENT = regex(
    r"\s*+([A-Za-z_][\w\s:<>,.*&\[\]]{0,120}?)(?:\s*+(?::?=(?!=)|<-(?!>))|(?<=\w)(?=\{))\s*+"
)
_CALL = regex(r"^\s*+[A-Za-z_][\w.]++!?[(\[]|\]\.[A-Za-z]|\]\]\[|\]\[-?\d*+:")
# Words that say only how the entries are stored.
_STORAGE = regex(
    r",\s*+dtype\s*+=\s*+[\w.'\"]++|\.(?:tolist|copy|astype)\([\w.]*+\)|\bnew \w++(?:\[,?\])++"
)
_RESHAPE = regex(r"\.(?:reshape|view)\(\(?\s*+(-1|\d{1,7})\s*+,\s*+(-1|\d{1,7})\s*+\)?\)")
_OPERATION = regex(
    rf"{QUOTED}|(?<![\w.])([A-Za-z_][\w.]*+!?)(?=[(\[])"
    r"|((?:(?<![\w.])[A-Za-z_]\w*+|(?<=[)\]]))\.[A-Za-z]\w*+|(?<=[)\]])\[[^\[\]]*+\])"
)


class Literal(NamedTuple):
    """A value without the code about it."""

    text: str
    # The variable that it is assigned to, if any.
    name: str = ""
    # The rows and columns that the code declares; 0 for one that it leaves open.
    shape: tuple[int, int] = (0, 0)


def is_code(line: str) -> bool:
    """Whether a line assigns, calls or slices something."""
    return bool(_ASSIGNMENT.match(line) or _CALL.search(line))


def literal_in(line: str, wrappers: Container[str] = ()) -> Literal:
    """The value on a line of code. Any call but the usual ones and `wrappers` is refused.

    >>> literal_in("start = np.array([1, 2, 3, 0]).reshape(2, -1);")
    Literal(text='        ([1, 2, 3, 0])', name='start', shape=(2, 0))
    """
    name, sizes = "", []
    if assignment := _ASSIGNMENT.match(line):
        line, target = line[assignment.end() :], re.split(r"(?<!:):(?!:)", assignment[1])[0]
        *types, name = re.findall(r"[\w.]++", re.sub(r"\[\w*+\]", " ", target))
        if "[" in target and not types:
            raise _never_run(target)
        sizes = re.findall(r"\[(\d{1,7})\]", target)
    if reshape := _RESHAPE.search(line):
        line, sizes = _RESHAPE.sub("", line, count=1), list(reshape.groups())

    def unwrapped(match: re.Match[str]) -> str:
        called = (match[1] or "").rpartition(".")[2]
        if match[2] or (called and called not in _WRAPPERS and called not in wrappers):
            raise _never_run(match[0])
        return " " * len(match[0]) if called else match[0]

    text = _OPERATION.sub(unwrapped, _STORAGE.sub("", line)).rstrip(" \t;.")
    rows, columns = (max(int(size), 0) for size in sizes) if len(sizes) == 2 else (0, 0)
    return Literal(text, name, (rows, columns))


def _never_run(code: str) -> InputError:
    return InputError(
        f"{shown(code)} may change the data, and code is never run; give only the list that results"
    )
