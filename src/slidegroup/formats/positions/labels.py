"""What a label, a key, a column's heading or a variable's name says about a board.

Only the exact words listed here mean anything. Other text can make a file ambiguous, and so get it
refused, but it never decides how the file is read.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from slidegroup.formats.words import Line
from slidegroup.runtime.regex import regex

Rows = list[list[str]]
# A `result`, such as `Output`, is a goal only in a text that also labels a `start`.
Role = Literal["", "start", "goal", "result"]

NOUNS = ("position", "board", "tiles", "state", "grid", "configuration", "matrix", "puzzle")
_NOUN = f"(?: (?:{'|'.join(NOUNS)}))"
GOAL_WORDS = ("goal", "target")
RESULT_WORDS = ("final", "end", "solved", "solution", "central", "output", "result")
_RESULT = f"(?:{'|'.join(RESULT_WORDS)})"
_ROLES: dict[Role, re.Pattern[str]] = {
    "goal": regex(f"(?:{'|'.join(GOAL_WORDS)}){_NOUN}?|{_RESULT}{_NOUN}"),
    "start": regex(f"(?:start|starting|initial|init|input|scramble){_NOUN}?"),
    "result": regex(_RESULT),
}
_KEYS = (
    dict.fromkeys(("rows", "height", "nrows", "num rows"), "rows")
    | dict.fromkeys(("columns", "cols", "width", "ncols", "num cols"), "columns")
    | dict.fromkeys(("size", "side", "dimension", "shape"), "size")
    | dict.fromkeys(("hole", "blank", "empty"), "hole")
)
_SIDES = regex(r"\b([1-9]\d{0,6}) ?(?:[x\u00d7]|by|rows\W++(?:and )?) ?([1-9]\d{0,6})\b", re.I)
_PUZZLE_NAME = regex(r"\d{1,3}|\d++x\d++|(?:m13|torus|graph:|swap:|design:|board:).*", re.I)


class Fact(NamedTuple):
    """Something that the text states about a board, and that is either used or checked."""

    # A `shape` is the rows and then the columns, and `sides` could be in either order. A `size` is
    # one number: a side, or a count of the cells or of the boards.
    key: str
    value: str
    line: int

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(map(int, self.value.split("x")))


@dataclass
class Entry:
    """What a line holds; or, once rows have been grouped, one written position."""

    # A `row` may be part of a board. A `list` is a whole board that does not show its shape. A
    # `table` is a row of cells over a row of their tiles. A `text` is to be read in its turn.
    kind: Literal[
        "heading", "size", "row", "list", "board", "table", "cycles", "moves", "stickers", "text"
    ]
    lines: list[Line]
    rows: Rows = field(default_factory=list)
    text: str = ""
    label: str = ""
    facts: list[Fact] = field(default_factory=list)
    # The text of its goal, if it is given one.
    goal: str = ""

    @property
    def number(self) -> int:
        return self.lines[0].number

    @property
    def words(self) -> list[str]:
        return [word for row in self.rows for word in row]


# Every record of a long file has the same few keys.
@lru_cache(64)
def plain_label(label: str) -> str:
    """`Goal state:`, `goal_state` and `goalState` are all `goal state`."""
    words = re.findall(r"[^\W_]++", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label[:200]))
    return " ".join(words).lower()


@lru_cache(64)
def role_of(label: str) -> Role:
    """What a label calls its board.

    >>> role_of("Goal state:"), role_of("Semi-final:")
    ('goal', '')
    """
    # A hole beside the word makes it a row of tiles.
    words = "" if re.search(r"\b_\b|[?@]", label[:200]) else plain_label(label)
    return next((role for role, pattern in _ROLES.items() if pattern.fullmatch(words)), "")


def mentions_goal(text: str) -> bool:
    return any(word in GOAL_WORDS for word in plain_label(text).split()) or "->" in text


def fact_of(label: str, value: str, line: int) -> Fact | None:
    """The fact that a listed key states, as in `width = 4`."""
    name, value = plain_label(label), value.strip(" \t,;\"'")
    key = _KEYS.get(name, name)
    sides = re.fullmatch(r"[(\[]?([1-9]\d{0,6})(?: ?[x\u00d7,] ?| )([1-9]\d{0,6})[)\]]?", value)
    if key in ("rows", "columns", "size") and re.fullmatch(r"[1-9]\d{0,6}", value):
        return Fact(key, value, line)
    if key == "size" and sides:
        return Fact("sides", "x".join(sides.groups()), line)
    if key == "hole" and value not in ("", "0", "_") and value[0] not in "{[(":
        return Fact(key, value, line)
    is_setting = key == "metric" and value.lower() in ("single", "multi", "stm", "mtm")
    return Fact(key, value, line) if is_setting else None


def is_puzzle_value(key: str, value: str) -> bool:
    """Whether a record's `puzzle` is a puzzle's name, rather than the board itself."""
    return plain_label(key) == "puzzle" and _PUZZLE_NAME.fullmatch(value) is not None


def sides_in(title: str, line: int) -> list[Fact]:
    """`A 2x8 board` does not say which way round, but its list must not be read as a 4x4."""
    return [Fact("sides", "x".join(sides), line) for sides in _SIDES.findall(title[:200])]
