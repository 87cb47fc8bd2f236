"""Graphs in two formats that number their vertices from 1: DIMACS and Pajek."""

import re

from slidegroup.families.graph import EDGES, Graph
from slidegroup.formats.graphs.checks import Pair, check_counts, graph_of
from slidegroup.formats.hints import require_one, shown
from slidegroup.formats.skipped import skip
from slidegroup.formats.words import name_of, whole_number
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex

DIMACS = regex(r"^[ \t]*+p[ \t]++[a-z]++[ \t]++(\d{1,30})(?:[ \t]++(\d{1,30}))?", re.M)
PAJEK = regex(r"^[ \t]*+\*vertices[ \t]++(\d{1,30})()", re.I | re.M)


def parse_dimacs(text: str) -> Graph:
    """`p edge VERTICES EDGES`, then `e A B` for an edge or `a A B` for an arc."""
    size, *counts = _counts(DIMACS, text)
    found: dict[str, list[Pair]] = {"e": [], "a": []}
    for number, line in enumerate(checked(text.split("\n")), 1):
        kind, *words = line.split() or ["p"]
        if kind[0] in "c#%" or kind in ("n", "v", "d", "x"):
            skip("a comment" if kind[0] in "c#%" else "data on the vertices", number, line)
        elif kind in found:
            found[kind] += _pairs(words[:2], size, number)
            if words[2:]:
                skip("a weight", number, words[2])
        elif kind != "p":
            raise InputError(f"line {number}: expected `e VERTEX VERTEX`, but found {shown(line)}")
    graph = graph_of(found["e"], _names(size, found), found["a"])
    check_counts([size, *counts], graph, len(found["e"]) + len(found["a"]))
    return graph


def parse_pajek(text: str) -> Graph:
    """`*Vertices N` and their labels, then sections of edges or of arcs."""
    (size,), section, row = _counts(PAJEK, text), "", 0
    found: dict[str, list[Pair]] = {"e": [], "a": []}
    labels: dict[str, str] = {}
    for number, line in enumerate(checked(text.split("\n")), 1):
        if not (words := re.findall(r'"[^"]*+"|\S++', line)) or words[0][0] == "%":
            continue
        if words[0][0] == "*":
            section, row = words[0][1:].lower(), 0
        elif section == "vertices":
            labels[str(whole_number(words[0]))] = name_of(words[1]) if words[1:] else ""
        elif section in ("edges", "arcs", "edgeslist", "arcslist"):
            ends = words if section.endswith("list") else words[:2]
            found[section[0]] += (
                _pairs(ends, size, number) if words[1:] or ends is not words else []
            )
        elif section == "matrix":
            ends = [str(n) for n, word in enumerate(words, 1) if whole_number(word) != 0]
            found["a"] += _pairs([str(row := row + 1), *ends], size, number)
        else:
            skip("a section", number, line)
    names = {vertex: labels.get(vertex, "") for vertex in _names(size, found)}
    if len({*names.values()} - {""}) < size:
        names = {vertex: vertex for vertex in names}
    edges, arcs = ([(names[a], names[b]) for a, b in pairs] for pairs in found.values())
    return graph_of(edges, list(names.values()), arcs)


def _counts(signature: re.Pattern[str], text: str) -> list[int]:
    require_one(len(lines := signature.findall(text)), "graph")
    counts = [int(count) for count in lines[0] if count]
    for count, limit, noun in zip(
        counts, (limits.CELLS, EDGES), ("vertices", "edges"), strict=False
    ):
        limits.require(count, limit, noun)
    return counts


def _pairs(words: list[str], size: int, line: int) -> list[Pair]:
    """From the first vertex to each of the others."""
    numbers = [whole_number(word) or 0 for word in words]
    if len(numbers) < 2 or not 1 <= min(numbers) <= max(numbers) <= size:
        raise InputError(f"line {line}: an edge is two vertices, numbered from 1 to {size:,}")
    return [(str(numbers[0]), str(other)) for other in numbers[1:]]


def _names(size: int, found: dict[str, list[Pair]]) -> list[str]:
    """A short file may state millions of vertices, so count its edges before listing them."""
    if size > (edges := sum(map(len, found.values()))) + 1:
        raise InputError(
            f"the graph is not connected: it has {size:,} vertices and {edges:,} edges"
        )
    return [str(vertex) for vertex in range(1, size + 1)]
