"""Graphs as text."""

from slidegroup.errors import InputError
from slidegroup.families.graph import Graph, connected_graph
from slidegroup.formats.named_graphs import named_graph


def parse_graph(text: str) -> Graph:
    """A graph from its name or its text; this never opens a file."""
    return named_graph(text) or parse_graph_line(text)


def parse_graph_line(line: str) -> Graph:
    """One line of graph6 or sparse6."""
    import networkx as nx

    try:
        read = nx.from_sparse6_bytes if line.startswith(":") else nx.from_graph6_bytes
        graph = read(line.encode())
    except (ValueError, IndexError, nx.NetworkXError):
        raise InputError(f"{line!r} is not a graph") from None
    return connected_graph(line, map(str, graph), ((str(a), str(b)) for a, b in graph.edges()))
