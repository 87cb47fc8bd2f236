"""What every form of a graph is held to: edges that go both ways, and true counts."""

from collections.abc import Sequence

from slidegroup.families.graph import EDGES, Graph, connected_graph
from slidegroup.runtime import limits
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import quote

Pair = tuple[str, str]


def graph_of(edges: Sequence[Pair], lone: Sequence[str] = (), arcs: Sequence[Pair] = ()) -> Graph:
    """The graph of some edges, further vertices, and arcs, each of which needs its way back."""
    require_both_ways(arcs, edges)
    edges = [*edges, *arcs]
    limits.require(len(edges), EDGES, "edges")
    return connected_graph("", [*lone, *(vertex for edge in edges for vertex in edge)], edges)


def require_both_ways(arcs: Sequence[Pair], edges: Sequence[Pair] = ()) -> None:
    """Each arc needs the arc back, or an edge beside it."""
    there = {*arcs, *edges, *((b, a) for a, b in edges)} if arcs else set()
    for a, b in arcs:
        if (b, a) not in there:
            raise InputError(
                f"the edge from {quote(a)} to {quote(b)} is one-way, and tiles "
                "slide both ways; make the graph undirected, or write a rule file"
            )


def check_counts(counts: Sequence[int], graph: Graph, listed_edges: int) -> None:
    """Hold a file to the counts that it states, so that one cut short is noticed."""
    edges = sum(map(len, graph.neighbours)) // 2
    if len(counts) == 1 and counts[0] == listed_edges:
        return
    if counts and counts[0] != len(graph.vertices):
        raise InputError(
            f"the file states {counts[0]:,} vertices, but its edges join {len(graph.vertices):,}"
        )
    if len(counts) == 2 and counts[1] not in (listed_edges, edges):
        raise InputError(f"the file states {counts[1]:,} edges, but it has {edges:,}")
