"""Which form a graph's text has."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from slidegroup.families.graph import EDGES, Graph
from slidegroup.families.named_graphs import GRAPH_NAMES, named_graph
from slidegroup.formats.graphs import dot, sections
from slidegroup.formats.graphs.checks import check_counts
from slidegroup.formats.graphs.documents import GML, of_json, of_networkx, parse_gml, parse_xml
from slidegroup.formats.graphs.graph6 import CODE, decode_graph, has_right_length
from slidegroup.formats.graphs.lists import parse_lists
from slidegroup.formats.graphs.rows import without_remarks
from slidegroup.formats.graphs.tables import TITLE_LINES
from slidegroup.formats.hints import refuse_foreign, require_one, shown, unknown_name
from slidegroup.formats.words import LINK, Line, json_objects, lines_of, plain_text
from slidegroup.runtime import limits
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex
from slidegroup.runtime.text import quote

if TYPE_CHECKING:
    import networkx as nx

# A text with one of these signatures is read whole by that format's grammar, or is refused.
_FORMATS = (
    (regex(r"\A\s*+<"), parse_xml),
    (dot.OPENING, dot.parse_dot),
    (GML, parse_gml),
    (sections.PAJEK, sections.parse_pajek),
    (sections.DIMACS, sections.parse_dimacs),
)
_INSTEAD = "give graph6, or an edge a line"
_FOREIGN = (
    (r"\b(?:Multi)?(?:Di)?Graph ?<\s*+[\d{\[]", f"this is Magma; {_INSTEAD}"),
    (r":=\s*+(?:Matrix\(\s*+\d|(?:GraphTheory:-)?Graph\()", f"this is Maple or GAP; {_INSTEAD}"),
    (r"\A[^:]*?(?<![\w,-])n ?=? ?\d++ ?(?:\$ ?=? ?\d++ ?)?d? ?g[\s!]*+\d[^:]*+\Z",
     f"this is input for nauty's dreadnaut; {_INSTEAD}"),
    (r"\A(?:>>digraph6<<)?&[?-~]++$", "this is digraph6, and tiles slide both ways; give graph6"),
    (rf"\A({LINK})\Z", "{} is a link, and links are never opened; give the graph's file"),
)  # fmt: skip


def parse_graph(text: str) -> Graph:
    """A graph from its name or its text; this never opens a file."""
    text = plain_text(text)
    if not (bare := text.strip()):
        raise InputError("there is no graph to read: the input is empty")
    if graph := named_graph(bare) or _from_code(bare):
        return graph
    refuse_foreign(bare, _FOREIGN)
    head = text[:100_000]
    parse = next((parse for signature, parse in _FORMATS if signature.search(head)), _from_lines)
    return with_own_name(parse(text))


def parse_graph_line(line: str) -> Graph:
    """One line of graph6 or sparse6."""
    if match := CODE.fullmatch(line.strip().lstrip("\ufeff")):
        return decode_graph(match[1])
    raise InputError(f"{shown(line) or 'an empty line'} is not graph6 or sparse6")


def from_networkx(graph: "nx.Graph[Any]") -> Graph:
    """Nodes are named as they print, and `(1, 2)` as `1_2`. Their `pos`, if any, is the drawing."""
    return with_own_name(of_networkx(graph))


def with_own_name(graph: Graph) -> Graph:
    """The graph, named by its edges, so that its puzzle's name reads back."""
    labels = [quote(vertex) for vertex in graph.vertices]
    edges = [f"{labels[a]}-{labels[b]}" for a, b in graph.drawing.edges]
    name = ",".join(edges) + "," * (len(edges) == 1)
    return replace(graph, name=name or f"{labels[0]}:")


def _from_code(text: str) -> Graph | None:
    """graph6 or sparse6, whose brackets and marks are not those of a list."""
    if re.match(r"\d++[ \t,]", text):
        return None
    numbered = enumerate(map(str.strip, text.splitlines()), 1)
    lines = [Line(number, line) for number, line in numbered if line and line[0] != "#"]
    codes = [line.text for line in lines if CODE.fullmatch(line.text)]
    is_word = len(lines) == 1 and re.fullmatch(r"\w+(\([^\[{]*\))?", lines[0].text)
    if is_word and not (codes and has_right_length(codes[0])):
        raise _no_graph(lines[0].text)
    # Above its invariants, a code must be a sound one, or it is the title of a list.
    if not codes or not (len(codes) == len(lines) or has_right_length(codes[0])):
        return None
    rest, counts = without_remarks(lines)
    if len(rest) > len(codes):
        return None
    require_one(len(codes), "graph")
    check_counts(counts, graph := parse_graph_line(codes[0]), -1)
    return graph


def _from_lines(text: str) -> Graph:
    if text.count("\n") > EDGES:
        # Each line that starts with two names is an edge at least, but for a few of headings.
        edges = sum(1 for _ in re.finditer(r"^\w++[ \t,;-]++\w", text, re.M))
        limits.require(edges if edges > EDGES + TITLE_LINES else 0, EDGES, "lines of edges")
    if re.match(r'\s*+\[?\s*+\{\s*+"', text):
        documents = [answer for line in lines_of(text) for answer in json_objects(line.text)]
        require_one(len(documents), "graph")
        if documents and (graph := of_json(documents[0])):
            return graph
    # `my-graph` is far more likely to be a mistaken name than one edge.
    if re.fullmatch(r"(?=.*[^\W\d])[\w.]++(?:[-/ ][\w.]++| [\w ]++)?", text):
        raise InputError(f"{_no_graph(text)}; for a graph of one edge, put a comma after it")
    return parse_lists(text)


def _no_graph(name: str) -> InputError:
    advice = "give a name that `slidegroup puzzles` lists, a file, or graph6"
    return unknown_name(f"there is no graph {shown(name)}", name, GRAPH_NAMES, advice)
