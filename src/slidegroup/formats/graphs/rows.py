"""The rows of names in a graph's file, without the code, remarks and comments about them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slidegroup.formats import words as lexer
from slidegroup.formats.graphs.checks import Pair, require_both_ways
from slidegroup.formats.hints import located, require_one, shown, two_readings
from slidegroup.formats.literals import is_code, literal_in
from slidegroup.formats.skipped import skip
from slidegroup.formats.words import QUOTED, Line, name_of, plain_name, words_in, words_of
from slidegroup.runtime.budget import checked
from slidegroup.runtime.regex import regex

_WRAPPERS = {
    "graph": ("Graph", "MultiGraph", "add_edges_from", "from_edgelist", "from_numpy_array"),
    "design": ("IncidenceStructure",),
}
_NAME = rf"{QUOTED}|[\w@]++"
_PAIR = regex(rf"({_NAME})\s*+(--?+>?+|<->)\s*+({_NAME})")
_PAIRS = regex(rf"[\s\[({{]*+(?:{_PAIR.pattern}[\s,;]*+)++[\s\])}}]*+")
_NEIGHBOURS = regex(
    rf"[\s({{,]*+({_NAME})\s*+:(\s*+[\[({{](?:{QUOTED}|[^\])}}:])*+[\])}}]|[^:]*+$)"
)
_ATTRIBUTES = regex(r"""(?<=[\w"'])\s++\{(?:\}|['"].*)\s*+$""")
_NUMBERED_TITLE = regex(r"\W*+graph\W{1,3}\d++\W*+(order\b|$)", re.I)
_PROPERTY = regex(r"\s*+([^\W\d][^:=\"]{1,60}+)(?::(?!=)|=(?= *+[\w.]++ *+$))([^\[(]*+)")
_COUNTS = (r"(?:number of )?(?:vertices|nodes)|order", r"(?:number of )?edges|size")


class Row(NamedTuple):
    """The names on a line, or in one list on it."""

    line: int
    words: list[str]
    # The same with the empty cells, if the line is from a spreadsheet.
    cells: list[str]
    # Whether it is the first after a blank line, or the first of a line that is a list of lists.
    is_apart: bool = False
    # Whether a colon follows its first word, which makes the others that vertex's neighbours.
    has_head: bool = False


def rows_of(text: str, noun: str = "graph") -> tuple[list[Row], list[int]]:
    """The rows of a text, and the counts of vertices and edges that its remarks state.

    A design's blocks are read as rows too, and the `noun` says which of the two the text holds.
    """
    lines, counts = without_remarks(list(lexer.lines_of(text, _lines_with_hash_names(text))))
    titles = [line.number for line in checked(lines) if _NUMBERED_TITLE.match(line.text)]
    if titles[1:]:
        require_one(len(titles), "graph", f"the second is on line {titles[1]}")
    delimiter = lexer.delimiter_of(lines[:1000])
    are_pairs = all(_PAIRS.fullmatch(line.text) or is_code(line.text) for line in lines)
    rows: list[Row] = []
    # The edges that are written `a -> b`, and those written `a -- b`.
    ways: tuple[list[Pair], list[Pair]] = [], []
    programs = 0
    for line in checked(lines, 64):
        # The longest files have only plain names, with one mark between them.
        if (cells := line.text.split(delimiter or " "))[1:] and all(map(str.isalnum, cells)):
            is_numbered = line.text.isascii() and all(map(str.isdecimal, cells))
            words = cells if is_numbered else list(map(plain_name, cells))
            rows.append(Row(line.number, words, words if delimiter else [], line.after_gap))
            continue
        with located(f"line {line.number}"):
            if is_code(line.text) and re.search(r"[\[({]\s*+[\[({]|[\[({].*[:>-]", line.text):
                value = literal_in(line.text, _WRAPPERS[noun])
                skip("code", line.number, line.text[: -len(value.text.lstrip()) or None])
                line, programs = line._replace(text=value.text), programs + bool(value.name)
            found = [row for row in _rows(line, delimiter, are_pairs, ways) if row.words]
        is_apart = line.after_gap or (len(found) > 2 and line.text.lstrip()[0] in "[({")
        rows += [row._replace(is_apart=is_apart) for row in found[:1]] + found[1:]
    require_one(programs, noun)
    require_both_ways(*ways)
    return rows, counts


def _rows(
    line: Line, delimiter: str, are_pairs: bool, ways: tuple[list[Pair], list[Pair]]
) -> Iterator[Row]:
    text = line.text
    if attributes := _ATTRIBUTES.search(text) if "{" in text else None:
        text = text[: attributes.start()]
        if attributes[0].strip() != "{}":
            skip("an edge's attributes", line.number, attributes[0])
    tokens = lexer.tokens_of(text)
    # In a table, `St-Malo,Port-Louis` is one edge, so dashes join names only if all lines do so.
    if _PAIRS.fullmatch(text) and (
        are_pairs or len(tokens) == 1 or not re.search(r"[^\W\d]-\w", text)
    ):
        for a, mark, b in checked(_PAIR.findall(text)):
            ways[mark not in ("->", "-->")].append((name_of(a), name_of(b)))
            yield Row(line.number, [name_of(a), name_of(b)], [])
        return
    # nauty ends its last list of neighbours with a full stop.
    heads = list(_heads(text.rstrip().removesuffix("."))) if ":" in text else []
    if heads and heads[-1]:
        yield from (Row(line.number, words, [], has_head=True) for words in heads)
        return
    if tokens and tokens[0] in lexer.OPENING:
        lists = [inner for group in lexer.innermost_lists(tokens) for inner in group]
    elif not (lists := _several_edges(tokens)):
        if cells := _cells(line._replace(text=text), tokens, delimiter):
            yield Row(line.number, list(filter(None, cells)), cells)
            return
        lists = [tokens]
    yield from (Row(line.number, list(map(plain_name, words_in(part))), []) for part in lists)


def _heads(text: str) -> Iterator[list[str]]:
    """Each vertex of `0: 1 2` or of a dictionary, with its neighbours; then [] if text is left."""
    end = 0
    while match := _NEIGHBOURS.match(text, end):
        yield [name_of(word) for word in (match[1], *words_of(match[2]))]
        end = match.end()
    if text[end:].strip(" \t,})"):
        yield []


def _several_edges(tokens: list[str]) -> list[list[str]]:
    """`0 1/1 2`, or `0 1; 1 2; 2 0`."""
    for delimiter, least in (("/", 2), (";", 3), (",", 3)):
        if delimiter in tokens:
            parts = [part for part in lexer.split_at(tokens, delimiter) if part]
            widths = {len(words_in(part)) for part in parts}
            return parts if len(parts) >= least and len(widths) == 1 and widths != {1} else []
    return []


def _cells(line: Line, tokens: Sequence[str], usual: str) -> list[str]:
    """Between commas, semicolons or tabs, a name may have spaces in it."""
    delimiter = next((mark for mark in (usual, *";,\t|") if mark in tokens), None)
    if delimiter is None:
        return []
    # A semicolon may also just end a statement: `0,1;`.
    line = line._replace(text=re.sub(r"(?<=\d);$", "", line.text)) if delimiter == "," else line
    cells = list(map(plain_name, lexer.fields_of(line, delimiter)))
    filled = list(filter(None, cells))
    is_spaced = any(re.fullmatch(r"\d++[\s,]++[\d\s,]++", cell) for cell in filled[:2])
    return [] if is_spaced or (len(filled) == 1 and " " in filled[0]) else cells


def _lines_with_hash_names(text: str) -> set[int]:
    """The lines on which `#` is part of a name, as in `Room #1`, `C#` or `#1`.

    With a space on each side it starts a comment. Otherwise the other lines must settle it, by
    using the name with the `#` or without it.
    """
    if not re.search(r"\S#|#\S", text):
        return set()
    lines = [Line(number, line) for number, line in enumerate(lexer.raw_lines(text), 1)]
    delimiter = lexer.delimiter_of(
        [line for line in lines[:1000] if not line.text.startswith("# ")]
    )
    rows = [re.sub(r"(?<!\S)#(?!\S).*", "", line.text).split(delimiter or None) for line in lines]
    uses = Counter(cell.strip() for row in rows for cell in row)
    widths = {len(row) for row in rows if "#" not in "".join(row)} - {0}
    later = {cell.strip() for row in rows for cell in row[1:]}
    found = set()
    for line, row in zip(lines, rows, strict=True):
        name = next((cell.strip() for cell in row if "#" in cell), "")
        before, is_first = name.partition("#")[0].strip(), line.text.lstrip().startswith("#")
        if not name or name.startswith('"') or before.isdecimal():
            continue
        is_name = name.endswith("#") or not uses[before] if before else delimiter and not is_first
        is_edge = len(row) in widths and any(uses[cell.strip()] > 1 for cell in row[1:])
        if is_name or (uses[name] > 1 and name in later and (len(row) in widths or not widths)):
            found.add(line.number)
        elif is_first and is_edge and not uses[name[1:]]:
            advice = "put a space after the # of a comment, or quotes round a name"
            raise two_readings(f"line {line.number}", "an edge", "a comment", advice)
    return found


def without_remarks(lines: list[Line]) -> tuple[list[Line], list[int]]:
    """The lines but for those like `Girth: 3` above and below, and the counts that those state."""
    matches = [_PROPERTY.fullmatch(line.text) for line in checked(lines, 64)]
    body = [line for line, match in zip(lines, matches, strict=True) if not match]
    has_heads = bool(body) and ":" in body[-1].text
    names = (
        {word for line in checked(body) for word in words_of(line.text.replace(":", " "))}
        if any(matches)
        else set()
    )
    values = {word for match in matches if match for word in words_of(match[2])}
    if (
        len(body) == len(lines)
        or any(m and m[1].strip() in values | names for m in matches)
        or not body
    ):
        # Those are vertices with their neighbours, since other lines list them.
        return lines, []
    if len(body) == 1 and all(words_of(match[2])[1:] for match in matches if match):
        # So is a title over one vertex and its neighbours.
        return lines, []
    stated, is_apart = {}, False
    for line, match in zip(lines, matches, strict=True):
        is_apart = bool(match) and (is_apart or line.after_gap)
        if not match:
            continue
        key, value = match[1].strip().lower(), words_of(match[2])
        which = [n for n, pattern in enumerate(_COUNTS) if re.fullmatch(pattern, key)]
        if which and re.fullmatch(r"\d{1,9}", "".join(value)):
            stated[which[0]] = int(value[0])
        elif has_heads and value and names.issuperset(value) and (value[1:] or not is_apart):
            advice = "put # before a remark, or list the vertex among its neighbours' neighbours"
            raise two_readings(
                f"line {line.number} ({shown(line.text)})", "a vertex", "a remark", advice
            )
        else:
            skip("a remark", line.number, line.text)
    return body, [stated[which] for which in (0, 1) if which in stated and 0 in stated]
