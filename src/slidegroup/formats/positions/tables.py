"""Positions among other named values: in a JSON object, or in a table with headings."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from string import ascii_lowercase

from slidegroup.formats.hints import located, shown
from slidegroup.formats.positions import labels
from slidegroup.formats.positions.labels import Entry, Fact, plain_label, role_of
from slidegroup.formats.positions.vocabulary import BLANKS, Vocabulary, is_whole
from slidegroup.formats.skipped import skip
from slidegroup.formats.values import as_text
from slidegroup.formats.words import Line, delimiter_of, fields_of, words_of
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import quote

_POSITION_KEYS = ("stickers", "facelets", *labels.NOUNS[:3], "cycles", *labels.NOUNS[3:])
_MOVE_KEYS = ("path", "moves", "solution", "solutions", "steps", "slides")
# Headings begin with a word, or else count the columns from 0 or 1.
_MAY_HEAD = regex(r"""[\s,;|"]*+(?:0\W++1\b|1\W++2\b|[^\W\d]|#)""")
_HEADING = regex(r"#?|Unnamed: \d++|\w[\w .#%()-]*+")
# Beside headings that are numbers, any other word could be the name of a board.
_USUAL = regex(r"|id|index|no?|name|rows?|#|moves|length|steps|depth|cost|optimal", re.I)


def json_record(line: Line, answer: Mapping[str, object]) -> Entry:
    values = {key: _as_text(value) for key, value in answer.items()}
    if (chosen := _position_key(values)) is None:
        raise InputError('the JSON object has no "position"')
    return _record(line, values, chosen, "key")


def headless_record(line: Line, tiles: Vocabulary) -> Entry | None:
    """A whole board in one cell of a table with no headings: `17,8 6 7 2 5 4 3 0 1,31`."""
    if not re.search(r'[^,;|\t]{7}|"[^"]{7}', line.text[:100]) or not (
        delimiter := delimiter_of([line])
    ):
        return None
    fields = enumerate(filter(None, fields_of(line, delimiter)), 1)
    values = {f"number {column}": text for column, text in fields}
    boards = [key for key, text in values.items() if len(text) > 6 and _is_board(text, tiles)]
    if not 1 < len(values) < 100 or not boards:
        return None
    text = values[boards[0]]
    cells = words if (words := words_of(text))[1:] else list(text)
    is_full = (
        len(cells) == tiles.size if tiles.size else "/" in text or (len(cells) ** 0.5).is_integer()
    )
    is_board = is_full and (tiles.repeats or (is_whole(cells) and not BLANKS.isdisjoint(cells)))
    return _record(line, values, boards[0], "column") if is_board else None


def table_at(
    lines: Sequence[Line], start: int, tiles: Vocabulary, is_in_board: bool
) -> list[Entry]:
    """An entry for each row below the headings at `start`; none if that line is no such thing."""
    if start + 1 == len(lines) or not _MAY_HEAD.match(lines[start].text):
        return []
    top, below = lines[start : start + 2]
    if re.match(r"\s*+cell[\s,;]", top.text) and re.match(r"\s*+tile[\s,;]", below.text):
        # The commands draw a board that is not a rectangle as its cells over their tiles.
        return [Entry("table", [top], [words_of(top.text)[1:], words_of(below.text)[1:]])]
    delimiter = delimiter_of([top])
    names, first = fields_of(top, delimiter), fields_of(below, delimiter)
    # R and pandas put no heading above the rows' names.
    names = [""] * (len(first) == len(names) + 1) + names
    are_names = sum(map(bool, names)) > 1 and all(map(_HEADING.fullmatch, names))
    if not are_names or len(names) != len(first) or (not delimiter and delimiter_of([below])):
        return []
    table = _Table(lines, start, delimiter, names, tiles)
    if entries := list(table.spread(is_in_board)) or list(table.records()):
        skip("the headings", top.number, top.text)
    return entries


class _Table:
    def __init__(
        self, lines: Sequence[Line], start: int, delimiter: str, names: list[str], tiles: Vocabulary
    ) -> None:
        self.lines, self.start, self.delimiter, self.tiles = lines, start, delimiter, tiles
        self.names = names
        self.keys = [name or f"number {column}" for column, name in enumerate(names, 1)]

    def rows(self) -> Iterator[tuple[Line, list[str]]]:
        for index in checked(range(self.start + 1, len(self.lines)), 64):
            fields = fields_of(self.lines[index], self.delimiter)
            is_next_table = fields == self.names and not fields[-1].isdecimal()
            if is_next_table or len(fields) != len(self.names):
                return
            yield self.lines[index], [field.replace("\\n", "\n") for field in fields]

    def records(self) -> Iterator[Entry]:
        """The board is in one column: the one with a listed heading, or else the only such one."""
        _, first = next(self.rows(), (None, self.names))
        values = {k: v for k, v in zip(self.keys, first, strict=True) if v[3:] and k != v}
        boards = {key: text for key, text in values.items() if _is_board(text, self.tiles)}
        # A damaged board under a listed heading must be refused, and not passed over.
        listings = {key: text for key, text in values.items() if words_of(text[:200])[1:]}
        chosen = _position_key(boards) or _position_key(listings)
        if not any(self.tiles.could_be_tile(name) for name in self.names if name[1:]):
            chosen = chosen or next((key for key in boards if not role_of(key)), None)
        # A line that has a board on it is no line of headings.
        doubtful = (n for n in self.names if is_whole(n) or not re.fullmatch(r"[a-zA-Z_]+", n))
        is_data = any(_is_board(name, self.tiles) for name in doubtful)
        if chosen and self.delimiter and not is_data and len(set(self.keys)) == len(self.keys):
            for line, fields in self.rows():
                with located(f"line {line.number}"):
                    yield _record(line, dict(zip(self.keys, fields, strict=True)), chosen, "column")

    def spread(self, is_in_board: bool) -> Iterator[Entry]:
        """Each tile has a column, and those columns' headings differ only in their numbers."""
        runs: dict[str, list[int]] = {}
        for column in sorted(range(len(self.names)), key=lambda c: _order(self.names[c])):
            runs.setdefault(_stem(self.names[column]) or self.keys[column], []).append(column)
        stem = max(runs, key=lambda stem: (len(runs[stem]), role_of(stem) != "goal"))
        run = runs[stem]
        if len(run) < 2 or not (height := self._height(run, is_in_board)):
            return
        # Headings such as r1c1 also give the count of rows.
        rows = len({_order(self.names[column])[:-1] for column in run})
        keys = {name: name if c[1:] else self.keys[c[0]] for name, c in runs.items()}
        for _, (line, fields) in zip(range(height), self.rows(), strict=False):
            cells = [quote(f) if " " in f or "," in f else f for f in map(fields.__getitem__, run)]
            if 2 * sum(map(self.tiles.could_be_tile, cells)) <= len(cells):
                return
            values = {keys[name]: ",".join(fields[c] for c in runs[name]) for name in runs}
            with located(f"line {line.number}"):
                entry = _record(line, values, stem, "column")
            entry.facts += [Fact("rows", str(rows), line.number)] * (1 < rows < len(run))
            yield entry if entry.goal else Entry("row", [line], [cells], facts=entry.facts)

    def _height(self, run: list[int], is_in_board: bool) -> int:
        """How many rows the headings can be over; 0 if they are a row of tiles themselves."""
        headings = [self.names[column] for column in run]
        others = [self.names[column] for column in set(range(len(self.names))).difference(run)]
        if not any(map(self.tiles.could_be_tile, headings)):
            return len(self.lines) if self.delimiter or len(others) < len(run) else 0
        numbers = [str(n) for n in range(len(run) + 1)]
        counts = (numbers[:-1], numbers[1:], list(ascii_lowercase[: len(run)]))
        if [name.lower() for name in headings] not in counts or not all(
            map(_USUAL.fullmatch, others)
        ):
            return 0
        if not all(map(self.tiles.could_be_tile, others)):
            return len(self.lines)
        # The headings could be tiles. Take the rows below them until some tile comes again.
        cells: dict[str, None] = {}
        margin: list[str] = []
        for _, fields in self.rows():
            row = [fields[column] for column in run]
            if not (self.tiles.repeats or cells.keys().isdisjoint(row)):
                break
            cells |= dict.fromkeys(row)
            margin += fields[:1]
        first = int(margin[:1] == ["1"])
        if others and margin == [str(n + first) for n in range(len(margin))]:
            # A corner, and numbered rows. They may be the rows of one board, or a board each.
            is_row = not self.tiles.repeats and is_whole([*self.names, *margin, *cells])
            return 0 if is_row else len(margin) if margin[1:] else len(self.lines)
        if is_in_board or self.tiles.repeats or others or not margin[1:]:
            return 0
        # With no corner, they are headings only if they complete no board, and the rows below do.
        upper = list(takewhile(lambda cell: cell not in headings, cells))
        is_row = len(upper) >= len(run) and is_whole(
            headings + upper[: -(len(upper) % len(run)) or None]
        )
        return len(margin) if not is_row and is_whole(list(cells)) else 0


def _record(line: Line, values: Mapping[str, str], chosen: str, noun: str) -> Entry:
    """Account for every value beside the position: a goal, a fact, or nothing that matters."""
    entry = Entry("text", [line], text=values[chosen])
    if (
        plain_label(chosen) in ("cycles", "scramble", "stickers", "facelets")
        and entry.text[:1] != "["
    ):
        entry.text = f"{chosen}: {entry.text}"
    for key, text in values.items():
        if (
            key == chosen
            or not text.strip()
            or key == "cycles"
            or (key, chosen) == ("position", "stickers")
        ):
            continue
        is_board = plain_label(key) not in _MOVE_KEYS and _same_tiles(text, values[chosen])
        is_result = role_of(key) == "result" and role_of(chosen) == "start" and is_board
        if (role_of(key) == "goal" or is_result) and not entry.goal:
            entry.goal = text
        elif is_board or role_of(key) == "goal" or re.search(r'"(goal|target)\w*+":', text):
            raise InputError(
                f"the {noun} {shown(key)} holds a second board or a goal, beside {shown(chosen)}; "
                "call it goal if it is the goal, and otherwise remove it"
            )
        elif labels.is_puzzle_value(key, text):
            entry.facts.append(Fact("puzzle", text, line.number))
        elif fact := labels.fact_of(key, text, line.number):
            entry.facts.append(fact)
        else:
            skip(f"the {noun} {shown(key, 30)}", line.number, text)
    entry.facts += labels.sides_in(f"{values.get('m')}x{values.get('n')}", line.number)
    return entry


def _position_key(values: Mapping[str, str]) -> str | None:
    """The first of the listed keys that has a value."""
    given = {
        plain_label(key).removesuffix("s"): key
        for key, text in values.items()
        if text.strip() and not labels.is_puzzle_value(key, text)
    }
    named = [given.get(name.removesuffix("s")) for name in _POSITION_KEYS]
    starts = [key for key in given.values() if role_of(key) == "start" and len(values[key]) > 3]
    return next(filter(None, [*named[:5], *starts, *named[5:]]), None)


def _is_board(text: str, tiles: Vocabulary) -> bool:
    words = words_of(text[:200])[:20]
    if len(words) == 1:
        return tiles.fills_board(words[0]) and (len(set(words[0])) > 3 or tiles.repeats)
    is_named = tiles.is_open and re.search(r"[,/\n]|\b_\b", text) is not None
    return len(words) > 2 and (is_named or all(map(tiles.could_be_tile, words[:-1])))


def _as_text(value: object) -> str:
    if value is None or isinstance(value, bool):
        return "" if value is None else str(value)
    try:
        return as_text(value)
    except InputError:
        # It has objects within it, which are read in their turn if it is the position.
        return json.dumps(value)


def _same_tiles(first: str, second: str) -> bool:
    """Whether two texts have the same letters and digits, in any order and with any hole."""
    if not len(second) // 8 <= len(first) <= 8 * len(second):
        return False
    a, b = (sorted(re.findall(r"[^\W_0]", text)) for text in (first, second))
    return len(a) > 2 and a == b


def _stem(name: str) -> str:
    """What the headings of one run of columns share: `t` for t1 to t9."""
    if len(name) == 1 and name.isalpha():
        return "A"
    stem = re.sub(r"[\d\W_]++|(?<=\s)[a-z]$", "", name.casefold())
    return name and {"g": "goal", "": "0"}.get(stem, stem)


def _order(name: str) -> tuple[int, ...]:
    numbers = tuple(map(int, re.findall(r"\d{1,9}", name)))
    return numbers or (ord(name[-1:].lower()[:1] or " "),)
