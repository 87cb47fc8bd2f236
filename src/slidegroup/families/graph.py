"""The graphs that puzzles are played on."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from heapq import merge
from itertools import islice

from slidegroup.model.drawing import Drawing
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import quote
from slidegroup.runtime.traversal import search_tree

Edge = tuple[int, int]

EDGES = limits.SHIFTS // 4


@dataclass(frozen=True)
class Graph:
    """A connected simple graph, with its vertices in natural order."""

    name: str
    vertices: tuple[str, ...]
    neighbours: tuple[tuple[int, ...], ...]
    # The familiar drawing, if it has one.
    centres: tuple[tuple[float, float], ...] = ()
    # The vertex that a paper leaves empty, if that is not the usual one.
    empty: str | None = None

    @property
    def home(self) -> int:
        return usual_home(self.vertices) if self.empty is None else self.vertices.index(self.empty)

    @property
    def drawing(self) -> Drawing:
        edges = ((a, b) for a, others in enumerate(self.neighbours) for b in others if a < b)
        return Drawing(self.centres, tuple(checked(edges)))


def connected_graph(
    name: str,
    vertices: Iterable[str],
    edges: Iterable[tuple[str, str]],
    centres: Mapping[str, tuple[float, float]] | None = None,
) -> Graph:
    """Check a graph and put it in order. An edge given twice, or both ways, counts once."""
    names = naturally_sorted(vertices)
    if not names:
        raise InputError("the graph has no vertices")
    limits.require(len(names), limits.CELLS, "vertices")
    number = {vertex: index for index, vertex in enumerate(checked(names))}
    drawn = tuple(centres[vertex] for vertex in checked(names)) if centres else ()
    return Graph(name, names, _neighbours(names, ((number[a], number[b]) for a, b in edges)), drawn)


def numbered_graph(name: str, numbers: range, edges: list[Edge]) -> Graph:
    """The graph on some numbers, among which every edge's ends must be."""
    limits.require(len(edges), EDGES, "edges")
    if len(numbers) > len(edges) + 1:
        raise InputError(
            f"the graph is not connected: its {len(numbers):,} vertices need at least "
            f"{len(numbers) - 1:,} edges, and it has {len(edges):,}"
        )
    if not numbers:
        raise InputError("the graph has no vertices")
    limits.require(len(numbers), limits.CELLS, "vertices")
    names, first = tuple(map(str, checked(numbers))), numbers.start
    return Graph(name, names, _neighbours(names, ((a - first, b - first) for a, b in edges)))


def _neighbours(names: Sequence[str], edges: Iterable[Edge]) -> tuple[tuple[int, ...], ...]:
    adjacent: list[list[int]] = [[] for _ in checked(names)]
    for a, b in checked(edges):
        if a == b:
            raise InputError(
                f"vertex {quote(names[a])} is joined to itself, and a loop is not a move"
            )
        adjacent[a].append(b)
        adjacent[b].append(a)
    reached = search_tree(0, adjacent.__getitem__)
    if len(reached) < len(names):
        apart = next(name for index, name in enumerate(names) if index not in reached)
        raise InputError(
            f"the graph is not connected: no path joins {quote(names[0])} and {quote(apart)}"
        )
    return tuple(tuple(sorted(set(others))) for others in checked(adjacent))


def naturally_sorted(names: Iterable[str]) -> tuple[str, ...]:
    """The distinct names, with runs of digits compared as numbers: 2 before 10, v2 before v10."""

    def key(name: str) -> tuple[list[tuple[int, str]], str]:
        if name.isdecimal():
            return [(0, ""), _by_value(name), (0, "")], name
        parts = re.split(r"(\d+)", name)
        return [_by_value(part) if i % 2 else (0, part) for i, part in enumerate(parts)], name

    # Sorted in runs, as a sort cannot be interrupted.
    keys = map(key, dict.fromkeys(checked(names)))
    runs = iter(lambda: sorted(checked(islice(keys, 50_000))), [])
    return tuple(name for _, name in checked(merge(*runs)))


def usual_home(cells: Sequence[str]) -> int:
    """The cell named 0 if there is one, else the last."""
    return cells.index("0") if "0" in cells else len(cells) - 1


def _by_value(digits: str) -> tuple[int, str]:
    digits = digits.lstrip("0")
    return len(digits), digits
