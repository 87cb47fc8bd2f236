"""Every connected cubic graph of a small size, and the places where a figure fits into one."""

from collections.abc import Iterable, Iterator
from itertools import combinations

import igraph

Edges = tuple[tuple[int, int], ...]


def cubic_graphs(size: int) -> list[Edges]:
    """One graph from each isomorphism class, in canonical form."""
    return sorted({canonical(edges) for edges in _completions((), (0,) * size, 0)})


def canonical(edges: Iterable[tuple[int, int]]) -> Edges:
    """A form that two graphs share exactly when they are isomorphic."""
    graph = igraph.Graph(list(edges))
    return tuple(sorted(graph.permute_vertices(graph.canonical_permutation()).get_edgelist()))


def _completions(edges: Edges, degrees: tuple[int, ...], vertex: int) -> Iterator[Edges]:
    """Give each vertex in turn its missing edges. New vertices are met in order, by symmetry."""
    if vertex == len(degrees):
        yield edges
        return
    if vertex and not degrees[vertex]:
        return
    later = range(vertex + 1, len(degrees))
    met = [other for other in later if 0 < degrees[other] < 3]
    unmet = [other for other in later if not degrees[other]]
    missing = 3 - degrees[vertex]
    for fresh in range(min(missing, len(unmet)) + 1):
        for old in combinations(met, missing - fresh):
            others = (*old, *unmet[:fresh])
            raised = tuple(degree + (other in others) for other, degree in enumerate(degrees))
            yield from _completions((*edges, *((vertex, b) for b in others)), raised, vertex + 1)


def embeddings(figure: str, edges: Iterable[tuple[int, int]]) -> list[dict[str, int]]:
    """Each way to put a figure, `a-b b-c`, on distinct vertices."""
    pattern = igraph.Graph.TupleList(edge.split("-") for edge in figure.split())
    ways = igraph.Graph(list(edges)).get_subisomorphisms_vf2(pattern)
    return [dict(zip(pattern.vs["name"], way, strict=True)) for way in ways]
