"""Which words could be tiles. A line is passed over only if this rules it out as data."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from slidegroup.formats.hints import two_readings
from slidegroup.formats.positions.labels import GOAL_WORDS, RESULT_WORDS, role_of
from slidegroup.formats.positions.names import is_goal_name
from slidegroup.formats.words import comment_start, name_of, raw_lines, whole_number, words_of
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checked
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import ANY, HOLE, WALL

# Any row of any board may have these, any number of times.
BLANKS = frozenset(["", "0", HOLE, ANY, WALL])
SYMBOLS = f"write a hole as {HOLE}, a wall as {WALL}, and a goal's wildcard as {ANY}"
_HOLE_WORDS = ("", "0", "-1", "x", "xx", "none", "null", "nil", "nan", "blank", "empty", "hole")
_PACKED = regex(r"[-\d_.*#@?a-z]++|[-\d_.*#@?A-Z]++")
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_LABELLED = regex(r"""\s*+(?:([^:=]{1,60}+)[:=]++)?(.*)""")


@dataclass(frozen=True)
class Vocabulary:
    """What is known of a text's tiles. Numbers, letters and holes could always be tiles."""

    puzzle: Puzzle | None = None
    # The other names, in lower case.
    names: frozenset[str] = frozenset()
    # The count of words in a board, if it is known.
    size: int | None = None
    # Whether a board may have the same tile twice.
    repeats: bool = False
    # Whether tiles may have names that nothing has declared, as those of a goal may.
    is_open: bool = False

    def has(self, word: str) -> bool:
        """Whether a word is a tile's name, and so is neither split nor passed over."""
        word = word.casefold()
        return bool(self.names) and (word.rstrip("'") in self.names or name_of(word) in self.names)

    def could_be_tile(self, word: str) -> bool:
        name = name_of(word).strip().rstrip("'")
        return (
            (len(name) == 1 and name.isascii())
            or name.replace("-", "").isdecimal()
            or whole_number(name) is not None
            or is_hole_mark(name)
            or self.has(word)
        )

    def could_be_packed(self, word: str) -> bool:
        """Whether a word could be some tiles run together."""
        return self.is_open or _PACKED.fullmatch(word) is not None or all(map(self.has, word))

    def fills_board(self, word: str) -> bool:
        """Whether nearly all the characters of a word are tiles of a board of that many cells."""
        if len(word) < 3 or not self.could_be_packed(word):
            return False
        among_digits = any(digit in word for digit in "123456789")
        fitting = sum(
            letter_value(letter, among_digits) <= len(word) or letter in "xX" or self.has(letter)
            for letter in word[:100]
        )
        return 4 * fitting >= 3 * len(word[:100]) or (self.is_open and HOLE in word)

    def with_names(self, words: Iterable[str]) -> "Vocabulary":
        """With the tiles of a goal, which may be alike, or leave some unnamed to wildcards."""
        words = list(words)
        tiles = [word.rstrip("'").casefold() for word in words if name_of(word) not in BLANKS]
        names = frozenset(tile for tile in tiles if not tile.isdecimal())
        repeats = self.repeats or len(set(tiles)) < len(tiles) or (ANY in words and bool(names))
        is_open = self.is_open or (ANY in words and bool(names))
        return replace(self, names=self.names | names, repeats=repeats, is_open=is_open)


def vocabulary_of(text: str, puzzle: Puzzle | None, goal: Sequence[str] | None) -> Vocabulary:
    """The tiles of a puzzle and of a goal. With None for the goal, the text is itself a goal."""
    tiles = Vocabulary(puzzle, is_open=goal is None, repeats=goal is None)
    if puzzle:
        walls = len(puzzle.lattice.walls) if puzzle.lattice else 0
        own = () if puzzle.rule.rectangle else puzzle.labels
        names = frozenset(map(str.casefold, own))
        tiles = replace(tiles, names=names, size=len(puzzle.cells) + walls)
        if puzzle.marks:
            tiles = tiles.with_names(puzzle.marks[point] for point in puzzle.fronts)
    may_have_goal = goal == () and any(map(text.lower().__contains__, (*GOAL_WORDS, *RESULT_WORDS)))
    if not (tiles.is_open or goal or may_have_goal):
        return tiles
    bare = [line[: comment_start(line)] for line in checked(raw_lines(text), 64)]
    for words in [goal] if goal else _goals_among(bare) if may_have_goal else []:
        tiles = tiles.with_names(words)
        if tiles.repeats and not puzzle:
            # Several goals of different sizes leave the size unknown.
            tiles = replace(tiles, size=len(words) if tiles.size in (None, len(words)) else 0)
    return _with_undeclared(tiles, bare, goal is None) if tiles.is_open else tiles


def _sketch(line: str) -> tuple[str, list[str]]:
    """A line's label and its cells, roughly, as they are needed before the line can be read."""
    match = _LABELLED.match(line)
    label, rest = (match[1] or "", match[2]) if match and '"' not in line else ("", line)
    if role_of(rest) or is_goal_name(rest):
        return label or rest, []
    words = words_of(rest)
    is_packed = len(words) == rest.strip(" /").count("/") + 1 and '"' not in rest
    return label, list("".join(words)) if is_packed else words


def _goals_among(lines: Sequence[str]) -> Iterable[list[str]]:
    """The cells on or below each goal's label, in the rows that are as wide as the first."""
    sketches = list(map(_sketch, lines))
    for index, (label, row) in enumerate(sketches):
        # In code, a type may come before the name.
        if {role_of(label), role_of(label.strip().rpartition(" ")[2])} & {"goal", "result"}:
            rest = (sketches[below] for below in range(index + 1, len(lines)))
            rows = [row] if row else [r for _, r in takewhile(lambda s: not s[0], rest) if r[1:]]
            yield [word for row in rows if len(row) == len(rows[0]) for word in row]


def _with_undeclared(tiles: Vocabulary, lines: Sequence[str], is_goal: bool) -> Vocabulary:
    """Where any word may be a tile, each line that is as wide as a row with a hole is a row."""
    rows = {line: row for line in checked(lines, 64) if (row := _sketch(line)[1])[1:]}
    known = [rows[line] for line in lines if all(map(tiles.could_be_tile, rows.get(line, ["no"])))]
    if is_goal and tiles.size and sum(map(len, known)) >= tiles.size:
        # Those lines fill the board, so there is no room for a row of other names.
        tiles = replace(tiles, is_open=False)
        return tiles.with_names(word for row in known for word in row if word != ANY)
    holed = [line for line, row in rows.items() if not BLANKS.isdisjoint(row)] or [*rows][-1:]
    widths = {len(rows[line]) for line in holed}
    data = [line for line in lines if len(rows.get(line, ())) in widths]
    # A name with a space in it makes the rows differ in width. So a line of another width is a row
    # too if it has cells between delimiters, or if only one row would be left without it.
    is_lone = not tiles.size and len(data) == 1 and not re.search(r"[/\[(]", data[0])
    data += [line for line in rows if is_lone or re.search(r"\w[,;|\t]++\w", line)]
    words = (word for line in data for word in rows[line])
    # A list of positions has each in quotes, and a whole board is no tile's name.
    return tiles.with_names(word for word in words if len(words_of(name_of(word))) != tiles.size)


def lines_with_hash_cells(text: str, tiles: Vocabulary) -> set[int]:
    """The lines on which `#` is a cell, since with it they are as wide as the other rows.

    It can then only be the hole. In a text that has another, it is refused.
    """
    lines = raw_lines(text) if "#" in text else []
    doubtful: dict[int, int] = {}
    for number, line in checked((n, line) for n, line in enumerate(lines, 1) if "#" in line):
        before, whole = (_sketch(line[: comment_start(line, kept)])[1] for kept in (False, True))
        comment = whole[len(before) :]
        is_like_cells = tiles.is_open or all(map(tiles.could_be_tile, comment))
        # A rule of hashes is a row only among rows that are packed as it is.
        is_rule = not line.strip("#") and {len(line)} - {
            len(x) for x in lines[:1000] if x.strip("#")
        }
        if whole[1:] and "#" in comment and is_like_cells and not is_rule:
            doubtful[number] = len(whole)
    widths, has_hole = set(), False
    for number, line in enumerate(checked(lines if doubtful else ()), 1):
        row = _sketch(line[: comment_start(line)])[1]
        if row[1:] and all(map(tiles.could_be_tile, row)):
            is_holed = not {HOLE, "0", ANY}.isdisjoint(row)
            has_hole = has_hole or is_holed
            # What is before a doubtful # shows the width of the rows only if it is a whole board.
            is_board = is_holed and len(row) in (tiles.size, math.isqrt(len(row)) ** 2)
            if number not in doubtful or (is_board and (tiles.repeats or is_whole(row))):
                widths.add(len(row))
    numbers = {number for number, width in doubtful.items() if width in widths or not widths}
    if numbers and has_hole:
        advice = f"{SYMBOLS}; or begin a comment with //"
        raise two_readings(f"the # on line {min(numbers)}", "a cell", "a comment", advice)
    return numbers


def is_hole_mark(name: str) -> bool:
    """Whether a word may stand for the hole, on a board that has no tile of that name."""
    return name.strip().lower() in _HOLE_WORDS or not name.strip("_.-*#\u00b7\u25a0\u25a1")


def letter_value(letter: str, among_digits: bool) -> int:
    """`a` is 10 among digits, as in hexadecimal, and otherwise 1. Anything else is -1."""
    value = _DIGITS.find(letter.lower()) if len(letter) == 1 else -1
    return value if among_digits or value < 10 else value - 9


def is_whole(words: Sequence[str]) -> bool:
    """Whether some words could be all the cells of a board whose tiles are numbered."""
    cells = [name for name in map(name_of, words) if not is_hole_mark(name)]
    names = [name for name in cells if name != WALL]
    numbers = [whole_number(name) for name in names]
    among_digits = any(numbers)
    if among_digits and numbers.count(None) == 1 and len(names) == len(words):
        # One letter among numbers is the hole.
        names = [name for name in names if len(name) > 1 or name.isdecimal()]
    values = [
        n if (n := whole_number(name)) is not None else letter_value(name, among_digits)
        for name in names
    ]
    tiles = list(filter(None, values))
    return len(set(tiles)) == len(tiles) > 0 and 0 < min(tiles) <= max(tiles) <= len(cells)
