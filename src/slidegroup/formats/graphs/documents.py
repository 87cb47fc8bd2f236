"""Graphs in the files that NetworkX reads: GraphML, GEXF, GML and JSON."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from slidegroup.families.graph import EDGES, Graph, connected_graph
from slidegroup.formats.graphs.checks import graph_of, require_both_ways
from slidegroup.formats.hints import require_one, shown
from slidegroup.formats.skipped import skip
from slidegroup.runtime import limits
from slidegroup.runtime.errors import InputError, SlidegroupError
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import quote

if TYPE_CHECKING:
    import networkx as nx

GML = regex(r"^[ \t]*+graph\s*+\[", re.M)


def of_networkx(graph: "nx.Graph[Any]") -> Graph:
    limits.require(len(graph), limits.CELLS, "vertices")
    limits.require(graph.number_of_edges(), EDGES, "edges")
    names = {node: _node_name(node) for node in graph}
    if repeated := [name for name, count in Counter(names.values()).items() if count > 1]:
        raise InputError(f"two vertices are both written {shown(quote(repeated[0]))}")
    edges = [(names[a], names[b]) for a, b in graph.edges()]
    require_both_ways(edges if graph.is_directed() else [])
    try:
        drawn = {name: graph.nodes[node]["pos"] for node, name in names.items()}
        centres = {name: (float(x), -float(y)) for name, (x, y) in drawn.items()}
    except (KeyError, TypeError, ValueError):
        centres = {}
    return connected_graph("", names.values(), edges, centres)


def parse_xml(text: str) -> Graph:
    import networkx as nx

    kind = "GEXF" if "<gexf" in text[:5000] else "GraphML"
    if "<!ENTITY" in text:
        raise InputError(f"{kind} that declares entities is not read")
    uncommented = re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", text)
    require_one(len(re.findall(r"<graph[\s>]", uncommented)), "graph")
    text = re.sub(r"^<\?xml[^>]*+>", "", text.strip())
    with _reading(kind):
        if kind == "GraphML":
            return of_networkx(nx.parse_graphml(text))
        # Vertices and edges are the same in every version, and NetworkX knows only some.
        text = re.sub(
            r'xmlns="[^"]*gexf\.net/[^"]*+"', 'xmlns="http://www.gexf.net/1.2draft"', text
        )
        return of_networkx(_labelled(nx.read_gexf(io.BytesIO(text.encode()))))


def parse_gml(text: str) -> Graph:
    import networkx as nx

    require_one(len(GML.findall(text)), "graph")
    # NetworkX refuses an edge that is given twice, unless it is told to expect one.
    text = GML.sub("graph [ multigraph 1", re.sub(r"\bmultigraph\s++[01]\b", "", text), count=1)
    with _reading("GML"):
        return of_networkx(_labelled(nx.parse_gml(text, label="id")))


def of_json(document: Mapping[str, Any]) -> Graph | None:
    """`nodes` with `edges` or `links`, as D3 and NetworkX write them; None for other objects."""
    key = next((key for key in ("edges", "links") if isinstance(document.get(key), list)), None)
    if key is None:
        return None
    with _reading("JSON of nodes and edges"):
        ends = [(e["source"], e["target"]) if isinstance(e, dict) else e[:2] for e in document[key]]
        nodes = document.get("nodes", document.get("vertices", []))
        if isinstance(nodes, int):
            raise InputError("the JSON gives a number for its nodes; list them, or remove that key")
        named = [node.get("id") if isinstance(node, dict) else node for node in nodes]
        lone = [_node_name(node) for node in named if node is not None]
        edges = [(_node_name(a), _node_name(b)) for a, b in ends]
    for other in document.keys() - {key, "nodes", "vertices", "directed", "multigraph"}:
        if document[other]:
            skip(f"the key {shown(other, 30)}", 0, str(document[other]))
    require_both_ways(edges if document.get("directed") else [])
    return graph_of(edges, lone)


def _labelled(graph: "nx.Graph[Any]") -> "nx.Graph[Any]":
    """Vertices go by their labels if each has its own, and otherwise by their ids."""
    import networkx as nx

    labels = {node: graph.nodes[node].get("label") for node in graph}
    is_named = None not in labels.values() and len(set(labels.values())) == len(labels)
    return nx.relabel_nodes(graph, labels) if is_named else graph


def _node_name(node: Hashable) -> str:
    return "_".join(map(_node_name, node)) if isinstance(node, tuple | list) else str(node)


@contextmanager
def _reading(kind: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except (MemoryError, SlidegroupError):
        raise
    except Exception as error:
        # These readers raise whatever a malformed file happens to cause.
        raise InputError(f"this is not valid {kind}: {shown(str(error), 100)}") from None
