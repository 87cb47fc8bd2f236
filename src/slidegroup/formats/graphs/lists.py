"""Graphs as lists: of edges, of each vertex's neighbours, or of an adjacency matrix's rows.

Rows of numbers can often be read in several of these ways. Every way is tried, and if two of them
give different graphs, the text is refused.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import filterfalse, pairwise, takewhile

from slidegroup.families.graph import Graph
from slidegroup.formats.graphs.checks import check_counts, graph_of
from slidegroup.formats.graphs.rows import Row, rows_of
from slidegroup.formats.graphs.tables import below_headings, counts_rows, is_number
from slidegroup.formats.hints import require_one, shown, two_readings
from slidegroup.formats.skipped import Skip, listening, skip
from slidegroup.formats.words import refuse_near_spellings, whole_number
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import counted, quote

# What a text would be, and the function that reads it so.
Reading = tuple[str, Callable[[], Graph]]


def parse_lists(text: str) -> Graph:
    """The graph of an edge list, an adjacency list or an adjacency matrix; it has no name."""
    rows, counts = rows_of(text)
    if not (graph := _from_matrix(rows)):
        if not (rows := below_headings(rows)):
            raise InputError("the graph has no edges")
        graph = _from_matrix(rows) or _only_graph(list(_readings(rows)))
    check_counts(counts, graph, -1)
    # The name that slidegroup gives a graph is one line, and must read back whatever it holds.
    if "\n" in text:
        refuse_near_spellings(filterfalse(str.isdecimal, graph.vertices), "vertex")
    return graph


def _only_graph(readings: Sequence[Reading]) -> Graph:
    """The graph of the readings that fit. If none does, the fault is that of the first."""
    found: list[tuple[str, Graph, list[Skip]]] = []
    faults = []
    for kind, read in readings:
        skips: list[Skip] = []
        try:
            with listening(skips.extend):
                found.append((kind, read(), skips))
        except InputError as error:
            faults.append(error)
    if not found:
        raise faults[0]
    (kind, graph, skips), *others = found
    if rivals := [other for other, rival, _ in others if rival != graph]:
        advice = "head the columns of edges from,to; put counts on two lines; or write `0: 1 2`"
        raise two_readings("this", kind, rivals[0], advice)
    for each in skips:
        skip(each.kind, each.line, each.text)
    return graph


def _readings(rows: list[Row]) -> Iterator[Reading]:
    """With and without counts on the first lines. The likeliest reading comes first."""
    lone = takewhile(
        lambda row: len(row.cells or row.words) == 1 or row.cells[1:2] == [""], rows[:-1][:2]
    )
    counts = [n for row in lone if not row.has_head and (n := whole_number(row.words[0]))]
    if not counts and (stated := _counts_at(rows, 0)):
        size, edges = stated
        if _counts_at(rows, edges + 1) and _vertex_count(rows[1 : edges + 1]) == size:
            next_size, next_edges = _counts_at(rows, edges + 1) or stated
            second = rows[edges + 2 :][:next_edges]
            is_second = len(second) == next_edges and _vertex_count(second) == next_size
            require_one(1 + is_second, "graph")
        fits = _vertex_count(rows[1:]) == size
        if fits or edges == len(rows) - 1:
            yield from _bodies(rows[1:], stated, "counts of vertices and edges above ")
        if fits and edges > size + 1 and not any(str(edges) in row.words for row in rows[1:]):
            # Such a number is no vertex. These are counts, even if the file has been cut short.
            return
    yield from _bodies(rows[len(counts) :], counts, "")


def _counts_at(rows: Sequence[Row], index: int) -> list[int]:
    """The two numbers of a row, if they could count the vertices and edges of the rows below."""
    if index + 1 >= len(rows) or len(rows[index].words) != 2 or rows[index].has_head:
        return []
    size, edges = (whole_number(word) or 0 for word in rows[index].words)
    return [size, edges] if edges >= size - 1 > 0 else []


def _vertex_count(rows: Sequence[Row]) -> int:
    return len({word for row in rows for word in row.words[: None if row.has_head else 2]})


def _bodies(rows: list[Row], counts: list[int], prefix: str) -> Iterator[Reading]:
    """The ways to read the rows below any counts."""

    def reading(kind: str, read: Callable[..., Graph], *arguments: int) -> Reading:
        def counted_graph() -> Graph:
            check_counts(counts, graph := read(rows, *arguments), len(rows))
            return graph

        return prefix + kind, counted_graph

    widths, heads = {len(row.words) for row in rows}, {row.words[0] for row in rows}
    if rows[-1].has_head:
        yield reading("each vertex and its neighbours", _from_neighbours)
        return
    for first in (0, 1):
        if _are_mutual(rows, first):
            yield reading(f"the neighbours of {first}, {first + 1} and so on", _from_bare, first)
            if max(widths) > 2:
                # Longer rows do not agree with each other like that by chance.
                return
    is_closed = len(heads) == len(rows) > 1 and all(heads.issuperset(row.words) for row in rows)
    if is_closed and widths != {2}:
        yield reading("each vertex and its neighbours", _from_neighbours)
    yield reading("a list of edges" + " with weights" * (widths == {3}), _from_edges, 0)
    if widths == {3} and len(rows) > 2 and counts_rows(rows, 0):
        yield reading("a list of edges whose first column numbers the rows", _from_edges, 1)


def _are_mutual(rows: Sequence[Row], first: int) -> bool:
    """Whether each row could be the neighbours of its number, with every edge at both its ends."""
    around = {str(vertex): row.words for vertex, row in enumerate(rows, first)}
    return all(a != b and a in around.get(b, ()) for a in checked(around) for b in around[a])


def _from_edges(rows: Sequence[Row], start: int) -> Graph:
    """The ends are in two columns from `start`. A third is a weight, or the row's number."""
    _refuse_several(rows)
    is_wide = start or all(len(row.words) == 3 and is_number(row.words[2]) for row in rows)
    if is_wide:
        kind = "a column that numbers the rows" if start else "a column of weights"
        skip(kind, rows[0].line, rows[0].words[0 if start else 2])
    edges = []
    for row in checked(rows):
        if len(row.words) != 2 and not is_wide:
            raise InputError(
                f"line {row.line}: an edge is two vertices, but {shown(' '.join(row.words))} has "
                f"{counted(len(row.words), 'word')}"
            )
        edges.append((row.words[start], row.words[start + 1]))
    named = [
        (row, w) for row, edge in zip(rows, edges, strict=True) for w in edge if not w.isdecimal()
    ]
    for row, word in named if len(named) < len(rows) / 2 else ():
        # What a spreadsheet leaves in place of a number.
        if not word.isalnum() or word.lower() in ("nan", "na", "null", "none", "inf", "infinity"):
            raise InputError(
                f"line {row.line}: the other vertices are numbers, but {shown(word)} is not"
            )
        if row.is_apart and len(named) == 1:
            advice = "put # before a remark, or leave no gap above an edge"
            raise two_readings(
                f"line {row.line} ({shown(' '.join(row.words))})", "an edge", "a remark", advice
            )
    return graph_of(edges)


def _refuse_several(rows: Sequence[Row]) -> None:
    """Blank lines may group the edges of one graph. But groups that repeat an edge, or that each
    join up the same vertices, are graphs of their own."""
    starts = [index for index, row in enumerate(rows) if row.is_apart or not index]
    seen: set[tuple[str, ...]] = set()
    spanned: set[str] = set()
    seconds = []
    for start, end in checked(pairwise([*starts, len(rows)]) if starts[1:] else ()):
        edges = {tuple(row.words[:2]) for row in rows[start:end] if row.words[1:]}
        vertices = {vertex for edge in edges for vertex in edge}
        is_graph = len(edges) >= max(len(vertices) - 1, 2) and len({a for a, _ in edges}) > 1
        is_nested = spanned and (vertices <= spanned or spanned <= vertices)
        if is_graph and (not seen.isdisjoint(edges) or (is_nested and min(spanned) in vertices)):
            seconds.append(rows[start].line)
        seen |= edges
        spanned = spanned or (vertices if is_graph else spanned)
    if seconds:
        evidence = f"the second is on line {seconds[0]}; if they are one, leave no gap"
        require_one(len(seconds) + 1, "graph", evidence)


def _from_neighbours(rows: Sequence[Row]) -> Graph:
    heads = [row.words[0] for row in rows]
    if odd := [row for row in rows if row.has_head != rows[-1].has_head]:
        raise InputError(
            f"line {odd[0].line} must be a vertex, a colon and its neighbours, like the others"
        )
    # A vertex may have several lines, but a list that begins again is another graph.
    again = [
        rows[index].line
        for index in range(2, len(rows))
        if heads[index] == heads[0] != heads[index - 1]
        and (rows[index].is_apart or heads[index : index + 2] == heads[:2])
    ]
    if again and any(len(row.words) > 2 for row in rows):
        require_one(len(again) + 1, "graph", f"the second is on line {again[0]}")
    return graph_of([(row.words[0], other) for row in rows for other in row.words[1:]], heads)


def _from_bare(rows: Sequence[Row], first: int) -> Graph:
    return graph_of([(str(a), b) for a, row in enumerate(rows, first) for b in row.words])


def _from_matrix(rows: Sequence[Row]) -> Graph | None:
    """A square of 0s and 1s, perhaps below its size, or with names above and beside it.

    Three columns or more of nothing else could be no other list.
    """
    table = [row.words for row in rows if not row.has_head]
    if len(table) > 2 and table[0] == [str(len(table) - 1)]:
        table = table[1:]
    if table and all(len(words) == 1 and len(words[0]) == len(table) for words in table):
        table = [list(words[0]) for words in table]
    if len(table) < 2 or len(table[-1]) < 3:
        return None
    names = [str(vertex) for vertex in range(len(table))]
    beside = [words[0] for words in table[1:]]
    if len(set(beside)) > 2 and table[0][-len(beside) :] == beside:
        names, table = beside, [words[1:] for words in table[1:]]
    if len(table[0]) < 3 or not all(set(words) <= {"0", "1"} for words in table):
        return None
    if len(table) % len(table[0]) == 0 and {len(words) for words in table} == {len(table[0])}:
        require_one(len(table) // len(table[0]), "graph")
    for number, words in enumerate(checked(table, 64), 1):
        if len(words) != len(table):
            raise InputError(
                f"an adjacency matrix must be square, but it has {counted(len(table), 'row')}, "
                f"and row {number} has {len(words):,} entries"
            )
    ones = [(a, b) for a, words in enumerate(table) for b, word in enumerate(words) if word == "1"]
    # One triangle of the matrix is enough, but two must agree.
    if any(a > b for a, b in ones) and any(a < b for a, b in ones):
        for a, b in (pair for pair in ones if table[pair[1]][pair[0]] != "1"):
            raise InputError(
                f"an adjacency matrix must be symmetric, but it joins {quote(names[a])} to "
                f"{quote(names[b])} and not back"
            )
    return graph_of([(names[a], names[b]) for a, b in ones], names)
