"""Graphs as lists: of edges, of each vertex's neighbours, or of an adjacency matrix's rows."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from slidegroup import limits
from slidegroup.errors import InputError
from slidegroup.families.graph import Graph, connected_graph
from slidegroup.formats import words as lexer
from slidegroup.formats.graph6 import EDGES, numbered_graph
from slidegroup.formats.hints import located, shown
from slidegroup.formats.words import QUOTED, Line, name_of, whole_number
from slidegroup.text import counted, quote

_NAME = rf"{QUOTED}|[\w@]++"
_PAIR = re.compile(rf"({_NAME})\s*+(?:--?+>?+|<->)\s*+({_NAME})")
_PAIRS = re.compile(rf"[\s\[{{]*+(?:{_PAIR.pattern}[\s,;]*+)++[\s\]}}]*+")
_NEIGHBOURS = re.compile(
    rf"({_NAME})\s*+:(?!\d\d:)((?:\s*+[\[({{](?:{QUOTED}|[^\])}}])*+.)|[^:]*+$)"
)
_ATTRIBUTES = re.compile(r"""(?<=[\w"'])\s++\{(?:\}|['"].*)\s*+$""")
_HEADINGS = re.compile(
    r"(source|from|start|src|tail)[ _]?(node|vertex|id)?,(target|to|end|dst|dest|destination|head)"
    r"[ _]?(node|vertex|id)?|(node|vertex)[ _]?[1a],(node|vertex)[ _]?[2b]"
)


class _Row(NamedTuple):
    line: int
    words: list[str]


def parse_edges(text: str) -> Graph:
    """The graph of an edge list, an adjacency list or an adjacency matrix; it has no name."""
    lines = [line._replace(text=lexer.without_code(line.text)) for line in lexer.lines_of(text)]
    if lines and all(_PAIRS.fullmatch(line.text) for line in lines):
        pairs = (pair for line in lines for pair in _PAIR.findall(line.text))
        return _graph([(name_of(a), name_of(b)) for a, b in pairs])
    if lines and all(_NEIGHBOURS.match(line.text.lstrip("{ \t")) for line in lines):
        return _from_neighbours([row for line in lines for row in _neighbour_rows(line)])
    rows = _without_titles([row for line in lines for row in _rows(line)])
    if graph := _from_matrix(rows):
        return graph
    rows, counts = _without_counts(rows)
    if not rows:
        raise InputError("the graph has no edges")
    graph = _from_neighbours(rows) if _lists_neighbours(rows) else _graph(list(_edges(rows)))
    _check_counts(counts, graph, len(rows))
    return graph


def parse_dimacs(text: str) -> Graph:
    """`p edge VERTICES EDGES`, then `e A B` for each edge, numbered from 1."""
    counts: list[int] = []
    edges = []
    for number, line in enumerate(text.lstrip("\ufeff").splitlines(), 1):
        kind, *words = line.split() or "c"
        if kind[0] in "c#%" or kind in ("n", "v", "d", "x"):
            continue
        numbers = [whole_number(word) for word in (words[1:3] if kind == "p" else words[:2])]
        a, b = [*numbers, None, None][:2]
        if kind not in (("e", "a") if counts else ("p",)) or a is None or b is None:
            wanted = "e VERTEX VERTEX" if counts else "p edge VERTICES EDGES"
            raise InputError(f"line {number}: expected `{wanted}`, but found {shown(line)}")
        if kind == "p":
            limits.require(a, limits.CELLS, "vertices")
            limits.require(b, EDGES, "edges")
            counts = [a, b]
        elif min(a, b) >= 1 and max(a, b) <= counts[0]:
            edges.append((a, b))
        else:
            raise InputError(f"line {number}: the vertices are numbered from 1 to {counts[0]:,}")
    if not counts:
        raise InputError("the line `p edge VERTICES EDGES` is missing")
    graph = numbered_graph("", range(1, counts[0] + 1), edges)
    _check_counts(counts, graph, len(edges))
    return graph


def _graph(edges: Sequence[tuple[str, str]], lone: Sequence[str] = ()) -> Graph:
    limits.require(len(edges), EDGES, "edges")
    return connected_graph("", [*lone, *(vertex for edge in edges for vertex in edge)], edges)


def _vertex(word: str) -> str:
    """A spreadsheet writes 7 as `7.0`. Leading zeros stay, since `001` may be a vector."""
    name = name_of(word)
    if not name.isdecimal() and (number := whole_number(name)) is not None:
        return str(number)
    return name


def _rows(line: Line) -> Iterator[_Row]:
    text = _ATTRIBUTES.sub("", line.text) if "{" in line.text else line.text
    tokens = lexer.tokens_of(text)
    if _PAIRS.fullmatch(text):
        yield from (_Row(line.number, list(map(_vertex, pair))) for pair in _PAIR.findall(text))
    elif tokens and tokens[0] in lexer.OPENING:
        with located(f"line {line.number}"):
            lists = [inner for group in lexer.innermost_lists(tokens) for inner in group]
        yield from (_Row(line.number, _fields(inner)) for inner in lists)
    else:
        # Several edges on a line: `0 1/1 2`, or `0 1; 1 2`.
        delimiter = next((mark for mark in "/;," if mark in tokens), "/")
        parts = [part for part in lexer.split_at(tokens, delimiter) if part]
        widths = {len(lexer.words_in(part)) for part in parts}
        if len(parts) < (2 if delimiter == "/" else 3) or len(widths) > 1 or widths == {1}:
            parts = [tokens]
        yield from (_Row(line.number, _fields(part)) for part in parts)


def _fields(tokens: Sequence[str]) -> list[str]:
    """Between commas, semicolons or tabs, a name may have spaces in it."""
    delimiter = next((mark for mark in ";,\t|" if mark in tokens), None)
    fields = lexer.split_at(tokens, delimiter) if delimiter else []
    fields = [words for field in fields if (words := lexer.words_in(field))]
    if len(fields) < 2 or all(word.isdecimal() for field in fields for word in field):
        return [_vertex(word) for word in lexer.words_in(tokens) if word != '""']
    return [" ".join(map(_vertex, field)) for field in fields if field != ['""']]


def _neighbour_rows(line: Line) -> Iterator[_Row]:
    """`0: 1 2`, or a dictionary of lists."""
    for vertex, others in _NEIGHBOURS.findall(line.text):
        yield _Row(
            line.number, list(map(_vertex, [vertex, *lexer.words_in(lexer.tokens_of(others))]))
        )


def _without_titles(rows: list[_Row]) -> list[_Row]:
    """Drop what stands above the edges: a title, or the headings of their columns."""
    rows = [row for row in rows if row.words]
    for index, row in enumerate(rows[:-1][:20]):
        if _HEADINGS.fullmatch(",".join(row.words[:2]).lower()):
            return rows[index + 1 :]
    worded = [index for index, row in enumerate(rows) if not all(map(_is_number, row.words))]
    if worded and worded[-1] == len(worded) - 1 < len(rows) - 1:
        titles, rest = rows[: len(worded)], rows[len(worded) :]
        vertices = {word for row in rest for word in row.words}
        if all(len(row.words) != 2 or vertices.isdisjoint(row.words) for row in titles):
            return rest
        if len(titles) == 1:
            raise InputError(
                f"line {titles[0].line} ({shown(' '.join(titles[0].words))}) could be a title or "
                "an edge; put # before a title, or move an edge further down"
            )
    # Among named vertices, a title shows only by having the wrong number of words.
    below = {word for row in rows if len(row.words) == 2 for word in row.words}
    titles = list(takewhile(lambda row: _is_title(row, below), rows))
    return (
        rows[len(titles) :]
        if all(len(r.words) == 2 for r in rows[len(titles) :]) and below
        else rows
    )


def _is_title(row: _Row, vertices: set[str]) -> bool:
    return not _is_number(row.words[0]) and vertices.isdisjoint(row.words)


def _is_number(word: str) -> bool:
    return word.isdecimal() or re.fullmatch(r"-?\d*+\.?\d++(e[-+]?\d++)?", word, re.I) is not None


def _from_matrix(rows: Sequence[_Row]) -> Graph | None:
    """A square of 0s and 1s, perhaps below its size, or with names above and beside it."""
    table = [row.words for row in rows]
    if len(table) > 2 and table[0] == [str(len(table) - 1)]:
        table = table[1:]
    if table and all(len(words) == 1 and len(words[0]) == len(table) for words in table):
        table = [list(words[0]) for words in table]
    names = [str(vertex) for vertex in range(len(table))]
    beside = [words[0] for words in table[1:]]
    if len(set(beside)) > 2 and table[0][-len(beside) :] == beside:
        names, table = beside, [words[1:] for words in table[1:]]
    if not table or len(table[0]) < 3 or not all(set(words) <= {"0", "1"} for words in table):
        return None
    for number, words in enumerate(table, 1):
        if len(words) != len(table):
            raise InputError(
                f"an adjacency matrix must be square, but it has {counted(len(table), 'row')}, "
                f"and row {number} has {len(words):,} entries"
            )
    ones = [(a, b) for a, words in enumerate(table) for b, word in enumerate(words) if word == "1"]
    if any(a > b for a, b in ones) and any(a < b for a, b in ones):
        for a, b in ones:
            if table[b][a] != "1":
                raise InputError(
                    f"an adjacency matrix must be symmetric, but it joins {quote(names[a])} to "
                    f"{quote(names[b])} and not back"
                )
    return _graph([(names[a], names[b]) for a, b in ones], names)


def _without_counts(rows: list[_Row]) -> tuple[list[_Row], list[int]]:
    """The rows below the count of vertices, and perhaps of edges, and those counts."""
    lone = takewhile(lambda row: len(row.words) == 1, rows[:-1][:2])
    if counts := [number for row in lone if (number := whole_number(row.words[0]))]:
        return rows[len(counts) :], counts
    if len(rows) < 2 or len(rows[0].words) != 2:
        return rows, []
    first, rest = rows[0].words, rows[1:]
    size, edge_count = (whole_number(word) or 0 for word in first)
    vertices = {word for row in rest for word in row.words[:2]}
    fits_size, fits_edges = size == len(vertices), len(rest) in (edge_count, 2 * edge_count)
    if fits_size and fits_edges and size != edge_count and vertices.issuperset(first):
        if not any(set(row.words[:2]) == set(first) for row in rest):
            raise InputError(
                f"line {rows[0].line} ({size} {edge_count}) could be the counts of vertices and "
                "edges, or an edge; put counts on two lines, or move an edge further down"
            )
    are_counts = (
        fits_size and (fits_edges or (edge_count > size + 1 and first[1] not in vertices))
    ) or (fits_edges and size > 1 and vertices.isdisjoint(first))
    return (rest, [size, edge_count]) if are_counts else (rows, [])


def _check_counts(counts: Sequence[int], graph: Graph, listed_edges: int) -> None:
    edges = sum(map(len, graph.neighbours)) // 2
    if len(counts) == 1 and counts[0] == listed_edges:
        return
    if counts and counts[0] != len(graph.vertices):
        raise InputError(
            f"the graph should have {counts[0]:,} vertices, but its edges join "
            f"{len(graph.vertices):,}"
        )
    if len(counts) == 2 and counts[1] not in (listed_edges, edges):
        raise InputError(f"the graph should have {counts[1]:,} edges, but it has {edges:,}")


def _lists_neighbours(rows: Sequence[_Row]) -> bool:
    """Whether each row is a vertex and its neighbours, rather than an edge and its weight."""
    widths = {len(row.words) for row in rows}
    heads = {row.words[0]: set(row.words[1:]) for row in rows}
    if widths in ({1}, {2}) or len(heads) < len(rows):
        return False
    if widths == {3}:
        return all(vertex in heads.get(other, ()) for vertex in heads for other in heads[vertex])
    return all(other in heads for others in heads.values() for other in others)


def _from_neighbours(rows: Sequence[_Row]) -> Graph:
    edges = [(row.words[0], other) for row in rows for other in row.words[1:]]
    return _graph(edges, [row.words[0] for row in rows])


def _edges(rows: Sequence[_Row]) -> Iterator[tuple[str, str]]:
    """A third column is a weight, which no puzzle uses."""
    is_weighted = all(len(row.words) == 3 and _is_number(row.words[2]) for row in rows)
    is_numbered = sum(row.words[0].isdecimal() for row in rows) > 0.75 * len(rows)
    for line, words in rows:
        if len(words) != 2 and not is_weighted:
            raise InputError(
                f"line {line}: an edge is two vertices, but {shown(' '.join(words))} has "
                f"{counted(len(words), 'word')}"
            )
        if is_numbered and (odd := [word for word in words[:2] if _is_damaged(word)]):
            raise InputError(f"line {line}: the vertices are numbered, but one is {shown(odd[0])}")
        yield words[0], words[1]


def _is_damaged(word: str) -> bool:
    """What a spreadsheet leaves in place of a number."""
    return not word.isalnum() or word.lower() in ("nan", "na", "null", "none", "inf", "infinity")
