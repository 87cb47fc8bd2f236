"""The one tokenizer of boards, graphs, designs and paths: lines, comments, words and brackets.

A *token* is a word, a delimiter or a bracket. A quoted word keeps its quotes until `name_of`.
Tokens are plain strings, as there may be millions; `Line.where` gives one's line and column.
"""

import csv
import json
import re
import unicodedata
from bisect import bisect
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import Any, NamedTuple

from slidegroup.formats.hints import shown, two_readings
from slidegroup.formats.skipped import skip
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import unescaped

OPENING, CLOSING = frozenset("([{"), frozenset(")]}")
DELIMITERS = frozenset("/;|,\t")
PUNCTUATION = OPENING | CLOSING | DELIMITERS
# The closing double quote is optional so that a text of unclosed ones is still read in one pass.
QUOTED = r""""(?:[^"\\\n]|\\.)*+"?+'*+|(?<![\w'")\]])'[^'\n]*+'"""
LINK = r"\b(?:(?:https?|file)://|www\.)\S++"
LINES = 6_000_000
WORDS_IN_A_LINE = 20_000_000

_TOKEN = regex(rf"{QUOTED}|[()\[\]{{}}/;|,\t]|[^\s()\[\]{{}}/;|,]+")
_NEEDS_TOKENS = regex(r"""[()\[\]{}/;|,\t"']""")
_COMMENT = regex(rf"({QUOTED}|{LINK})|(?:#|(?<!\S)//).*")
# The same for a line on which # is data.
_SPACED_COMMENT = regex(rf"({QUOTED}|{LINK})|(?<!\S)//.*")
_QUOTED_CELL = regex(r'(?<![^\n,;\t])"(?:[^"]|"")*+"(?= *+(?:[\n,;\t#]|\Z))')
_SHEET_ERROR = regex(r"#(?:N/A|NAME\?|(?:DIV/0|VALUE|REF|NUM|NULL|SPILL)!)")
_COLOUR_CODE = regex(r"\x1b\[[\d;]{0,20}m")
_ANY_BRACKET = regex(r"[()\[\]{}]")
_BRACKET = regex(rf"{QUOTED}|([()\[\]{{}}])")
# A code fence, Excel's note of its separator, a line that is only drawn, or the end of a block.
_DECORATION = regex(r"```.*|sep=.?|(?!-(?: ++-)++$)[-+=|,;:\s\u2500-\u257f]{2,}+|[,;]|\};?")
_TYPOGRAPHY = regex(rf"({QUOTED})|[\u2010-\u2015\u2212\u2018-\u201d\u2502\u2551\uff00-\uff0f]")
_PLAIN_FORMS = dict(zip("\u2018\u2019\u201c\u201d\u2502\u2551", "''\"\"||", strict=True))
_FLOAT = regex(r"\d{1,18}(?:\.\d{0,30})?(?:[eE][+-]?\d{1,2})?")


class Line(NamedTuple):
    """A line of the input, or several if a bracket stays open."""

    number: int
    text: str
    # Whether a blank line, a comment or a rule comes just before it.
    after_gap: bool = False
    # Where in the text each line after the first begins.
    breaks: tuple[int, ...] = ()

    def where(self, word: str) -> str | None:
        """The line and the column of the first token that is this word."""
        found = (match.start() for match in checked(_TOKEN.finditer(self.text)) if match[0] == word)
        if (offset := next(found, None)) is None:
            return None
        later = bisect(self.breaks, offset)
        return f"line {self.number + later}, column {offset - (0, *self.breaks)[later] + 1}"


def plain_text(text: str) -> str:
    """The text with one kind of line end, and without a byte-order mark or a terminal's colours."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return _COLOUR_CODE.sub("", text) if "\x1b" in text else text


def raw_lines(text: str) -> list[str]:
    """Every line as it was written, except that a line break in a quoted cell of CSV is escaped."""
    limits.require(max(text.count("\n"), text.count("\r")), LINES, "lines")
    text = plain_text(text)
    if '"' in text:
        # The breaks move to the end of the row, so that later lines keep their numbers.
        text = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", "\\n\0"), text)
        text = "\n".join(
            line.replace("\0", "") + "\n" * line.count("\0") for line in text.split("\n")
        )
    return text.split("\n")


def lines_of(text: str, hash_is_data: Container[int] = ()) -> Iterator[Line]:
    """The lines that say something, with typographic dashes and quotes made plain.

    A `#` starts a comment, except on the lines whose numbers are in `hash_is_data`.
    """
    parts: list[str] = []
    depth, first, gap = 0, 1, False
    for number, raw in enumerate(checked(raw_lines(text), 64), 1):
        line = _cleaned(raw, number, number in hash_is_data)
        if not depth and (not line.strip() or _DECORATION.fullmatch(line.strip())):
            gap = True
            continue
        first = first if depth else number
        parts.append(line)
        depth = bracket_depth(line, depth)
        if not depth:
            breaks = tuple(accumulate(len(p) + 1 for p in parts[:-1])) if first < number else ()
            yield Line(first, " ".join(parts), gap, breaks)
            parts, gap = [], False
    if depth:
        raise InputError(f"a bracket on line {first} is never closed")


def comment_start(line: str, hash_is_data: bool = False) -> int:
    """Where a line's comment begins, or else its length."""
    if "%" in line and line.lstrip().startswith("%"):
        return 0
    if "#" not in line and "//" not in line:
        return len(line)
    found = (_SPACED_COMMENT if hash_is_data else _COMMENT).finditer(line)
    return next((match.start() for match in found if not match[1]), len(line))


def bracket_depth(line: str, depth: int = 0) -> int:
    """How many brackets are open after a line; refuses nesting past the limit."""
    if _ANY_BRACKET.search(line):
        for match in checked(_BRACKET.finditer(line)):
            if match[1]:
                depth = max(0, depth + (1 if match[1] in OPENING else -1))
                limits.require(depth, limits.NESTING, "levels of brackets")
    return depth


def tokens_of(line: str) -> list[str]:
    if len(line) > WORDS_IN_A_LINE:
        count = sum(1 for _ in islice(_TOKEN.finditer(line), WORDS_IN_A_LINE + 1))
        if count > WORDS_IN_A_LINE:
            raise InputError(f"a line is past the limit of {WORDS_IN_A_LINE:,} words and commas")
    return _TOKEN.findall(line) if _NEEDS_TOKENS.search(line) else line.split()


def words_of(line: str) -> list[str]:
    return words_in(tokens_of(line))


def words_in(tokens: Iterable[str]) -> list[str]:
    return [token for token in tokens if token not in PUNCTUATION]


def split_at(tokens: list[str], delimiter: str) -> list[list[str]]:
    """The fields between delimiters, empty ones included."""
    cuts = [index for index, token in enumerate(tokens) if token == delimiter]
    return [tokens[start + 1 : end] for start, end in pairwise([-1, *cuts, len(tokens)])]


def delimiter_of(lines: Sequence[Line]) -> str:
    """What parts the cells of a table: the mark that most lines have outside quotes, if any."""
    bare = [re.sub(QUOTED, "", line.text) if '"' in line.text else line.text for line in lines]
    counts = {mark: sum(mark in text for text in bare) for mark in "\t;|,"}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else ""


def fields_of(line: Line, delimiter: str) -> list[str]:
    """The cells of a row of a table, empty ones included; with no delimiter, its words."""
    if not delimiter:
        return line.text.split()
    text = line.text.strip().removeprefix("|").removesuffix("|") if delimiter == "|" else line.text
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    try:
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error as error:
        raise InputError(f"line {line.number}: {error}") from None
    return [field.strip() for field in fields]


def innermost_lists(tokens: Sequence[str]) -> list[list[list[str]]]:
    """The tokens of each innermost list, grouped by the list that holds them."""
    groups: list[list[list[str]]] = [[]]
    inner: list[str] | None = None
    for token in checked(tokens):
        if token in OPENING:
            if inner and (stray := words_in(inner)):
                raise InputError(f"{shown(stray[0])} stands beside a list; put it inside one")
            inner = []
        elif token in CLOSING:
            if inner is None:
                groups.append([])
            else:
                groups[-1].append(inner)
            inner = None
        elif inner is not None:
            inner.append(token)
        elif token not in DELIMITERS:
            raise InputError(f"{shown(token)} stands beside a list; put it inside one")
    return [group for group in groups if group]


def is_quoted(word: str) -> bool:
    return len(word) > 1 and word[0] in "\"'" and word[-1] == word[0]


def name_of(word: str) -> str:
    """A word without its quotes, or the escapes that an ASCII terminal has given it."""
    return unescaped(word[1:-1] if is_quoted(word) else word)


def plain_name(word: str) -> str:
    """A vertex's or a point's name. `7.0` is 7; leading zeros stay, as `001` may be a vector."""
    name = name_of(word)
    if name.isascii() and (name.isdecimal() or name[:1].isalpha()):
        return name
    number = whole_number(name)
    return unicodedata.normalize("NFC", name) if number is None else str(number)


def refuse_near_spellings(names: Iterable[str], noun: str) -> None:
    """`Bern` and `BERN` would be two things, and are almost surely meant as one."""
    first: dict[str, str] = {}
    for name in names:
        key = unicodedata.normalize("NFKC", name).casefold().strip(" .")
        if len(key) > 2 and first.setdefault(key, name) != name:
            both = f"{shown(first[key])} and {shown(name)}"
            advice = "spell them the same if they are one, and otherwise rename one"
            raise two_readings(both, f"one {noun}", "two", advice)


def whole_number(word: str) -> int | None:
    """The value of `7`, `07`, `7.0` or `7.00e+00`."""
    if word.isdecimal():
        return int(word) if len(word) <= 18 else None
    if _FLOAT.fullmatch(word) and (value := float(word)).is_integer():
        return int(value)
    return None


def json_objects(line: str) -> list[dict[str, Any]]:
    """The object that a line is, or the objects that it lists; none if it is anything else."""
    if not re.match(r'\s*+\[?\s*+\{\s*+"[^"]*+"\s*+:', line):
        return []
    try:
        value = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not valid JSON: {shown(str(error))}") from None
    objects = value if isinstance(value, list) else [value]
    if not all(isinstance(entry, dict) for entry in objects):
        raise InputError("the list mixes JSON objects with other values")
    return objects


def _cleaned(line: str, number: int, hash_is_data: bool) -> str:
    if not line.isascii():
        # Files that were joined end to end have a byte-order mark at each seam.
        line = _TYPOGRAPHY.sub(_plain, line.lstrip("\ufeff"))
    if "#" in line and (error := _SHEET_ERROR.match(line, comment_start(line))):
        raise InputError(f"line {number} has the spreadsheet error {error[0]}")
    start = comment_start(line, hash_is_data)
    if line[start:].strip("#%/ \t,;"):
        skip("a comment", number, line[start:])
    return line[:start]


def _plain(match: re.Match[str]) -> str:
    if match[1]:
        return match[1]
    if match[0] >= "\uff00":
        return unicodedata.normalize("NFKC", match[0])
    return _PLAIN_FORMS.get(match[0], "-")
