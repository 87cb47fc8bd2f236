"""Graphs known by name."""

from itertools import combinations

from slidegroup.families.graph import Graph, connected_graph

_EDGES = {
    "tetrahedron": list(combinations(range(4), 2)),
    "cube": [(a, a ^ bit) for a in range(8) for bit in (1, 2, 4)],
    "petersen": [
        edge for i in range(5) for edge in ((i, (i + 1) % 5), (i, i + 5), (i + 5, (i + 2) % 5 + 5))
    ],
    "theta0": [(0, 1), (0, 4), *((i, i % 6 + 1) for i in range(1, 7))],
}


def named_graph(name: str) -> Graph | None:
    if name.lower() not in _EDGES:
        return None
    edges = [(str(a), str(b)) for a, b in _EDGES[name.lower()]]
    return connected_graph(name.lower(), (vertex for edge in edges for vertex in edge), edges)
