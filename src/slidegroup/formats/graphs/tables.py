"""Titles and headings above a graph's rows, and which two columns are the ends of an edge."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from slidegroup.formats.graphs.rows import Row
from slidegroup.formats.hints import shown, two_readings
from slidegroup.formats.skipped import skip
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex

TITLE_LINES = 20
_ENDS = [
    regex(rf"({words})[ _]?(node|vertex|id)?|(node|vertex)[ _]?[{marks}]", re.I)
    for words, marks in (
        ("source|from|start|src|tail|origin", "1a"),
        ("target|to|end|de?st|head|destination", "2b"),
    )
]
_ROW_NUMBER = regex(r"|id|index|n[or]?\.?|#|row|line|edge[ _]?(id|no|number)?|unnamed: 0", re.I)
_WEIGHT = regex(r"w|weights?|costs?|length|dist(ance)?|capacity|km|miles|time|value", re.I)
# Other words that head a column or a file, and hardly ever name a vertex.
_USUAL = regex(
    r"u|v|von|nach|de|vers|desde|hasta|van|naar|left|right|first|second|parent|child|name|person"
    r"|friend|neighbou?r|node|vertex|station|city|town|room|graph|edges?|map|network",
    re.I,
)
_NUMBER = regex(r"-?(\d++\.?+\d*+|\.\d++)(e[-+]?\d++)?", re.I)


def below_headings(rows: list[Row]) -> list[Row]:
    """The rows below any titles. Where the columns have headings, those choose two of them."""
    count = _title_count(rows)
    below = rows[count:]
    _refuse_stray_edges(rows[:count], below)
    columns = _ends(rows[count - 1], below) if count and below and not below[0].has_head else None
    for row in rows[: count - bool(columns)]:
        skip("a title", row.line, " ".join(row.words))
    if not columns:
        return below
    names, ends = columns
    skip("the headings", rows[count - 1].line, " ".join(rows[count - 1].words))
    edges, told = [], set(ends)
    for row in checked(below):
        cells = row.cells or row.words
        words = [cells[column] for column in ends if column < len(cells) and cells[column]]
        if len(words) < 2:
            raise InputError(f"line {row.line}: an edge is two vertices, but one is missing")
        for column, cell in enumerate(cells if cells[2:] else ()):
            if cell and column not in told:
                told.add(column)
                name = "".join(names[column : column + 1]) or f"number {column + 1}"
                skip(f"the column {shown(name, 30)}", row.line, cell)
        edges.append(row._replace(words=words, cells=words))
    return edges


def is_number(word: str) -> bool:
    return word.isdecimal() or _NUMBER.fullmatch(word) is not None


def counts_rows(rows: Sequence[Row], column: int) -> bool:
    """Whether a column numbers the rows, from 0 or from 1."""
    found = [(row.cells or row.words)[column : column + 1] for row in rows]
    return any(found == [[str(n)] for n in range(first, first + len(rows))] for first in (0, 1))


def _title_count(rows: Sequence[Row]) -> int:
    """How many of the first rows cannot be data. As an edge, a row that shares no name with the
    rows below would leave the graph in pieces."""
    if not rows or all(map(is_number, rows[0].words)):
        return 0
    uses = Counter(word for row in checked(rows) for word in row.words)
    width, count = len(rows[-1].words), 0
    for row in rows[:TITLE_LINES]:
        uses.subtract(row.words)
        shared = sum(uses[word] > 0 for word in row.words)
        is_listed = all(any(map(end.fullmatch, row.words)) for end in _ENDS)
        is_other_width = not row.cells and (rows[-1].has_head or len(row.words) > width == 2)
        if all(map(is_number, row.words)) or (row.has_head and row.words[1:] and shared):
            break
        if shared and not (is_other_width and 2 * shared <= len(row.words)):
            advice = "put # before a title, or move an edge further down"
            is_numbered = all(
                is_number(word) for below in rows[count + 1 :] for word in below.words
            )
            if is_numbered and not row.cells:
                raise two_readings(
                    f"line {row.line} ({shown(' '.join(row.words))})", "a title", "an edge", advice
                )
            break
        if is_listed or row is rows[-1]:
            count += is_listed
            break
        count += 1
    # But rows as wide as the edges are edges if they are not outnumbered, as in `a b` over `c d`.
    if count and is_listed:
        return count
    alike = [index for index, row in enumerate(rows[:count]) if len(row.words) == width]
    is_numbered = all(map(is_number, rows[-1].words[:2]))
    return alike[0] if alike and len(alike) >= len(rows) - count and not is_numbered else count


def _refuse_stray_edges(titles: Sequence[Row], rows: Sequence[Row]) -> None:
    """A title that looks just like the rows below may be an edge that was meant to join them.

    So `Oslo,Bergen` above `Rome,Bern` is refused, but not `von,nach` or `City A,City B`.
    """
    if not titles or not rows or rows[0].has_head:
        return
    top = titles[-1].words
    if any(pattern.fullmatch(word) for pattern in (*_ENDS, _USUAL) for word in top):
        return
    sample = [row.words for row in rows[:1000]]
    stems = {word[:-1] for words in sample for word in words}
    shapes = {_shape(word) for words in sample for word in words}
    for row in titles:
        # V1 and V2 are headings, unless there is a V3 below them.
        own = {word[:-1] for word in row.words}
        is_series = len(own) == 1 and own.isdisjoint({"", *stems})
        is_alike = len(row.words) == len(sample[0]) and shapes.issuperset(map(_shape, row.words))
        if is_alike and not is_series:
            what = f"line {row.line} ({shown(' '.join(row.words))})"
            advice = "head the columns from,to; put # before a title; or join that edge to the rest"
            raise two_readings(what, "a heading", "an edge that meets no other", advice)


def _shape(name: str) -> tuple[object, ...]:
    """The kinds of character in a name: for Oslo, a capital and then small letters."""
    kinds = (unicodedata.category(character) for character in name[:100])
    return len(name) == 1, *(kind for kind, _ in groupby(kinds))


def _ends(top: Row, rows: Sequence[Row]) -> tuple[list[str], list[int]] | None:
    """The headings, and the columns of an edge's ends; None if the row is only a title."""
    names = top.cells or top.words
    widths = {len(row.cells or row.words) for row in rows}
    if widths == {len(names) + 1} and counts_rows(rows, 0) and not top.cells:
        # R puts no heading above the rows' numbers.
        names = ["", *names]
    listed = [[c for c, name in enumerate(names) if end.fullmatch(name)] for end in _ENDS]
    if all(listed) and (top.cells or len(names) <= 3):
        if widths == {len(names) + 1} and counts_rows(rows, 0) and len(rows) > 2:
            advice = "head all the columns, as in id,from,to or from,to,weight"
            raise two_readings("the column with no heading", "the first", "the last", advice)
        return names, [columns[0] for columns in listed]
    is_matrix = len(names) > 2 and all({"0", "1"}.issuperset(row.words[1:]) for row in rows)
    if is_matrix or widths != {len(names)} or len(names) > 200:
        return None
    columns = [
        column
        for column, name in enumerate(names)
        if not _WEIGHT.fullmatch(name)
        and not (_ROW_NUMBER.fullmatch(name) and (not name or counts_rows(rows, column)))
    ]
    # V1 and V2, or city_a and city_b.
    twins = [c for c in columns if sum(names[c][:-1] == names[d][:-1] != "" for d in columns) == 2]
    if len(twins) == 2 or len(columns) == 2:
        return names, twins if len(twins) == 2 else columns
    # The ends of edges share their names. Take the first two columns if no other shares any.
    first, second, *others = [{(r.cells or r.words)[c] for r in rows} for c in columns] + [
        set()
    ] * 2
    is_clear = (
        top.cells and first & second and not any((first | second) & other for other in others)
    )
    return (names, columns[:2]) if is_clear else None
