"""What each line of a text of positions holds: a heading, a row, a whole board, cycles or moves."""

import re
from collections.abc import Iterator, Sequence

from slidegroup.formats import words as lexer
from slidegroup.formats.generators.scrambles import is_scramble
from slidegroup.formats.hints import located, shown, two_readings
from slidegroup.formats.literals import is_code, literal_in
from slidegroup.formats.positions.labels import NOUNS, Entry, Fact, fact_of, plain_label, role_of
from slidegroup.formats.positions.tables import headless_record, json_record, table_at
from slidegroup.formats.positions.vocabulary import BLANKS, Vocabulary, is_hole_mark, is_whole
from slidegroup.formats.words import LINK, QUOTED, Line, name_of, tokens_of, words_in, words_of
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex

# Words before a colon that is not a time's or a link's; a line's number; or a bullet of YAML.
_LABEL = regex(
    r"""\s*+(?:([^:="'(\[{]{1,40}+):(?!\d\d(?![,\s]++\w++[,\s]++\w)|[:=]|//|\s*+\w++\[.*=)"""
    r"""|\d++[.)](?=\s)(?!\s++\d++\.)|-(?= \[))\s*+"""
)
# The place on a line where a board ends and the label of its goal begins.
_BEFORE_GOAL = regex(r"""(?<=[\d_\])}"'])[\s,;]++(?=(?:goal|target)\w*+ *+[:=] *+\S)""", re.I)
# Tatham's game IDs and HOG2's states. Both give the width first.
_WIDTH_FIRST = regex(
    r"""[\s"]*+(?:(\d{1,7})x(\d{1,7}): ?(?=\d++,)|\((\d{1,7})x(\d{1,7})\))([\d\s,]++)[\s,;"]*+"""
)
# A board as the commands print it: numbers and holes, with slashes between the rows.
_PRINTED = regex(r"[\d_]++(?: [\d_]++)++(?:/[\d_]++(?: [\d_]++)++)++")
_DATE = regex(r"\s*+(?:\d{4}[-/]\d\d[-/]\d\d|\d\d?[-/.]\d\d?[-/.]\d{4})(?![-/.\d])")
_CYCLES = regex(rf"""\s*+(?:\((?:{QUOTED}|[^()\[\]"])*+\)\s*+)++;?\s*+""")
_SIZE = regex(r"\s*+(\d{1,7})\s*+[x\u00d7]\s*+(\d{1,7})[\s,;]*+", re.I)
# However much is said about a board on its own line, that line is no title.
_MANY_TILES = regex(r"(?<![\w.:-])(?:(?:\d{1,4}|_)(?:[\s,;/|\[\]]|\\n)++){3}(?:\d{1,4}|_)\b")
_PROLOG_FACT = regex(r"\s*+([a-z_]++)\d*+(?=\(.*\)\.\s*+$)")


def entries_of(lines: Sequence[Line], tiles: Vocabulary) -> list[Entry]:
    """One entry or more for each line. A table's headings are read together with its rows."""
    entries: list[Entry] = []
    taken = 0
    for index, line in enumerate(checked(lines, 64)):
        if index < taken:
            continue
        is_in_board = bool(entries) and entries[-1].kind == "row" and not line.after_gap
        if found := table_at(lines, index, tiles, is_in_board):
            taken = index + 1 + len(found)
        elif line.text.replace(" ", "").isdecimal():
            # The largest boards, and the longest lists of boards, have this form or the next.
            found = [Entry("row", [line], [tokens_of(line.text)])]
        elif _PRINTED.fullmatch(line.text):
            found = [Entry("board", [line], [row.split() for row in line.text.split("/")])]
        else:
            beside = [*lines[max(0, index - 1) : index], *lines[index + 1 : index + 2]]
            with located(f"line {line.number}" if beside else ""):
                found = list(_entries(line, beside, tiles))
        limits.require(
            len(found[0].rows[0]) - 1 if found and found[0].rows else 0, limits.CELLS, "cells"
        )
        entries += found
    return entries


def _entries(line: Line, beside: Sequence[Line], tiles: Vocabulary) -> Iterator[Entry]:
    """The forms that have a signature come first. Any other line is a label and a value."""
    if answers := lexer.json_objects(line.text):
        yield from (json_record(line, answer) for answer in checked(answers))
    elif game := _WIDTH_FIRST.fullmatch(line.text):
        width, height, cells = filter(None, game.groups())
        facts = [Fact("rows", height, line.number), Fact("columns", width, line.number)]
        yield Entry("list", [line], [cells.replace(",", " ").split()], facts=facts)
    elif ("://" in line.text or "www." in line.text) and (link := re.search(LINK, line.text)):
        if "#" in link[0] or not beside:
            raise InputError(
                f"{shown(link[0], 100)} is a link, and links are never opened; give the board "
                "that it shows, or its game ID, or alone a link from `slidegroup play`"
            )
        yield Entry("heading", [line], text=line.text)
    else:
        for part in _BEFORE_GOAL.split(line.text) if '"' not in line.text[:1] else [line.text]:
            label, value, facts = _labelled(part, line.number, tiles)
            if plain_label(label) in ("stickers", "facelets") and value.strip():
                yield Entry("stickers", [line], text=value)
            elif label and (fact := fact_of(label, value, line.number)):
                yield Entry("heading", [line], facts=[fact])
            elif _is_heading(label, value, beside, tiles):
                # Only a label that has no value of its own is the label of the board below.
                label = "" if label and value.strip(" \t,;") else label or value
                yield Entry("heading", [line], text=line.text, label=label, facts=facts)
            else:
                for entry in _data(line, label, value, tiles):
                    entry.label, entry.facts = label, [*entry.facts, *facts]
                    yield entry


def _labelled(text: str, line: int, tiles: Vocabulary) -> tuple[str, str, list[Fact]]:
    """A line's label or variable, its value, and any shape that its code declares."""
    label = ""
    if match := _LABEL.match(text):
        label, text = match[1] or "", text[match.end() :]
    elif (match := _PROLOG_FACT.match(text)) and (role_of(match[1]) or match[1] in NOUNS):
        # Prolog may join a plain list with slashes.
        value = text[match.end() :].rstrip(" .")
        return match[1], f"[{value[1:-1].replace('/', ',')}]" if "[" not in value else value, []
    elif (match := re.match(r"\s*+(\w++)[\s,;]++(?=(?:\w++\W++){3}\w|\d{4})", text)) and role_of(
        match[1]
    ):
        is_label = not tiles.has(match[1]) and all(map(tiles.could_be_tile, words_of(text)[1:]))
        return (match[1], text[match.end() :], []) if is_label else ("", text, [])
    if not is_code(text) or ("=" not in text and _is_moves(label, text, tiles)):
        return label, text, []
    value, name, (rows, columns) = literal_in(text)
    sizes = (("rows", rows), ("columns", columns))
    facts = [Fact(key, str(size), line) for key, size in sizes if size]
    return name if role_of(name) or not label else label, value, facts


def _is_moves(label: str, text: str, tiles: Vocabulary) -> bool:
    if not (tiles.puzzle and tiles.puzzle.generators) or plain_label(label) == "cycles":
        return False
    return plain_label(label) in ("moves", "scramble") or is_scramble(text, tiles.puzzle, tiles.has)


def _is_heading(label: str, value: str, beside: Sequence[Line], tiles: Vocabulary) -> bool:
    """Whether a line cannot be data: at least half of its words are no tiles, even run together."""
    words = words_of(value[:1000])[:40]
    if (
        not beside
        or (words and role_of(label) == "goal")
        or (value.strip() and _is_moves(label, value, tiles))
    ):
        return False
    if (label and len(value.strip(" \t,;")) < 4 and "(" not in value) or _DATE.match(value):
        return True
    if not words or 2 * sum(map(tiles.could_be_tile, words)) > len(words) or _SIZE.fullmatch(value):
        return False
    if role_of(value) or value.rstrip().endswith(":"):
        return True
    if _MANY_TILES.search(value) or all(_is_quoted_position(word, tiles) for word in words):
        return False
    if any(len(word) > 8 and tiles.could_be_packed(word) and is_whole(word) for word in words):
        return False
    if len(set(map(len, words))) == 1 and tiles.fills_board("".join(words).removeprefix("0x")):
        return False
    # One word is a packed row if it has another of its length beside it.
    is_packed = len(words) == 1 and not label and tiles.could_be_packed(words[0])
    return not is_packed or all(
        words_of(b.text)[1:] or len(b.text.strip()) != len(words[0]) for b in beside
    )


def _is_quoted_position(word: str, tiles: Vocabulary) -> bool:
    name = name_of(word).strip()
    if not lexer.is_quoted(word) or tiles.has(word) or len(name) < 4:
        return False
    cells = words_of(name)
    is_listing = cells[1:] and (
        tiles.is_open or 2 * sum(map(tiles.could_be_tile, cells)) > len(cells)
    )
    return bool(is_listing) or tiles.fills_board(name)


def _data(line: Line, label: str, text: str, tiles: Vocabulary) -> Iterator[Entry]:
    # A shell passes `\n` on as two characters.
    tokens = tokens_of(text if '"' in text else text.replace("\\n", "/"))
    words = words_in(tokens)
    if role_of(label) == "goal" and re.fullmatch(r"""["']?[a-zA-Z_-]{3,20}["']?[\s,;]*+""", text):
        yield Entry("text", [line], text=name_of(words[0]))
    elif _is_moves(label, text, tiles):
        yield Entry("moves", [line], text=text)
    elif size := _SIZE.fullmatch(text):
        yield Entry("size", [line], facts=[Fact("shape", "x".join(size.groups()), line.number)])
    elif words and all(_is_quoted_position(word, tiles) for word in words):
        yield from (Entry("text", [line], text=name_of(word)) for word in words)
    elif len(words) < 14 and not tiles.has("n") and re.search(r'(?i)(?<![\w"])n/a\b', text):
        # On a board of 14 cells or more, it could be the end of a row and the start of the next.
        raise InputError("n/a is not a tile")
    elif _CYCLES.fullmatch(text) and _means_cycles(tokens, words, tiles):
        yield Entry("cycles", [line], text=text.strip().rstrip(";"))
    elif lexer.OPENING.isdisjoint(tokens) and lexer.CLOSING.isdisjoint(tokens):
        yield headless_record(line._replace(text=text), tiles) or _row(line, tokens, tiles)
    else:
        is_nested = re.search(r"[\[{]\s*+[\[{(]", text) is not None
        for lists in lexer.innermost_lists(tokens):
            yield from _from_lists([_row(line, part, tiles) for part in lists], is_nested, tiles)


def _means_cycles(tokens: Sequence[str], words: Sequence[str], tiles: Vocabulary) -> bool:
    """Tell cycles from a Python tuple, which has the same brackets."""
    has_hole = any(is_hole_mark(name_of(word)) and not tiles.has(word) for word in words)
    is_tuple = tokens.count("(") == 1 and "," in tokens
    if not (tiles.puzzle and tiles.size):
        return not has_hole and not is_tuple
    if is_tuple and len(words) == tiles.size and not has_hole:
        advice = "use [square brackets] for a list, or leave out the commas for a cycle"
        raise two_readings("this", "a list of all the tiles", "one long cycle", advice)
    return not has_hole or 2 * len(words) <= tiles.size


def _from_lists(inner: list[Entry], is_nested: bool, tiles: Vocabulary) -> list[Entry]:
    """Lists side by side are the rows of one board, unless each is a board itself."""
    first = inner[0].words
    if len(inner) == 1:
        # One list in a list is a board of one row, unless it fills a square.
        if is_nested and inner[0].kind == "row":
            inner[0].kind = "list" if (len(first) ** 0.5).is_integer() else "board"
        return inner
    if tiles.repeats:
        are_boards = len(first) == tiles.size
    else:
        are_boards = len(first) > 3 and is_whole(first) and shares_tiles(set(first), inner[1].words)
    if not are_boards and all(entry.kind == "row" for entry in inner):
        return [Entry("board", inner[0].lines, [entry.rows[0] for entry in inner])]
    return [Entry("list", e.lines, e.rows) if e.kind == "row" else e for e in inner]


def shares_tiles(tiles: set[str], row: Sequence[str]) -> bool:
    """Whether most of a row is among some tiles, so that it cannot be of the same board."""
    return 2 * len(tiles.intersection(row) - BLANKS) > min(len(tiles), len(row))


def _row(line: Line, tokens: list[str], tiles: Vocabulary) -> Entry:
    """One row; or a whole board, if slashes or a second kind of delimiter part its rows."""
    if "/" in tokens:
        rows = [_cells(row, tiles) for row in lexer.split_at(tokens, "/") if words_in(row)]
        return Entry("board", [line], rows or [[]])
    cells = _cells(tokens, tiles)
    if (delimiter := _delimiter(tokens)) and len(cells) > tokens.count(delimiter) + 1:
        fields = [field for field in lexer.split_at(tokens, delimiter) if words_in(field)]
        if len(fields) > 1 and len({len(words_in(field)) for field in fields}) == 1:
            return Entry("board", [line], [_cells(field, tiles) for field in fields])
    return Entry("row", [line], [cells])


def _delimiter(tokens: Sequence[str]) -> str:
    return next((delimiter for delimiter in ";|,\t" if delimiter in tokens), "")


def _cells(tokens: list[str], tiles: Vocabulary) -> list[str]:
    """The words of a row, with an empty one for each empty cell of a spreadsheet."""
    if not (delimiter := _delimiter(tokens)):
        return tokens
    if set(tokens[1::2]) == {","} and lexer.DELIMITERS.isdisjoint(tokens[::2]) and len(tokens) % 2:
        cells = tokens[::2]
    else:
        cells = [
            word for part in lexer.split_at(tokens, delimiter) for word in words_in(part) or [""]
        ]
    # Spreadsheets and programs save a hole or a wall as "0", 0.0 or "@".
    odd = (cell for cell in cells if not cell.isdecimal() and not tiles.has(cell))
    plain = {cell: name for cell in odd if (name := lexer.plain_name(cell)) in BLANKS}
    return [plain.get(cell, cell) for cell in cells] if plain else cells
