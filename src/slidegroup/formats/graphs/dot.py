"""Graphs in Graphviz's DOT language.

NetworkX reads it only through pydot or Graphviz itself, and igraph only writes it.
"""

import re

from slidegroup.families.graph import EDGES, Graph
from slidegroup.formats.graphs.checks import Pair, graph_of
from slidegroup.formats.hints import require_one
from slidegroup.formats.scanner import Scanner
from slidegroup.runtime import limits
from slidegroup.runtime.regex import regex

_STRING = r'"(?:[^"\\]|\\.)*+"'
_ID = rf"{_STRING}|-?(?:\w++(?:\.\d*+)?|\.\d++)|<(?:[^<>]|<[^<>]*+>)*+>"
# Below the title `Graph`, a brace may also open a dictionary or a set of pairs.
OPENING = regex(
    rf"^[ \t]*+(?:strict\s++)?(?:di)?graph\b\s*+(?:{_ID})?\s*+\{{(?!\{{\w++,|\S+: \[)", re.I | re.M
)
_TOKEN = regex(rf"(//[^\r\n]*+|#[^\r\n]*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?)|--|->|{_ID}|\S", re.S)
_IS_ID = regex(_ID, re.S)
_KEYWORDS = ("strict", "graph", "digraph")

Attributes = dict[str, str]


def parse_dot(text: str) -> Graph:
    require_one(len(OPENING.findall(text)), "graph")
    reader = _Reader(text)
    while reader.accept(*_KEYWORDS):
        pass
    if reader.token != "{":
        reader.name()
    vertices = reader.body({}, ("",))
    reader.accept(";")
    require_one(2 if reader.accept(*_KEYWORDS) else 1, "graph")
    reader.take("")
    return graph_of(reader.edges, vertices, reader.arcs)


class _Reader(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text, _TOKEN)
        self.edges: list[Pair] = []
        self.arcs: list[Pair] = []
        # A subgraph that is opened again still has its vertices, and its edges' attributes.
        self._subgraphs: dict[tuple[str, ...], tuple[list[str], Attributes]] = {}

    def name(self) -> str:
        if not _IS_ID.fullmatch(self.token):
            raise self.expected("a name")
        word = self.take()
        if word[0] not in '"<':
            return word
        # In quotes, a backslash continues the name on the next line, and + joins two strings.
        word = word[1:-1].replace("\\\n", "").replace('\\"', '"')
        return word + self.name() if self.accept("+") else word

    def body(self, defaults: Attributes, path: tuple[str, ...]) -> list[str]:
        """The vertices of the subgraph that `path` names; `defaults` are its edges' attributes."""
        limits.require(len(path), limits.NESTING, "levels of brackets")
        vertices, own = self._subgraphs.setdefault(path, ([], {}))
        self.take("{")
        while not self.accept("}"):
            if kind := self.accept("graph", "node", "edge"):
                given = self._attributes()
                own |= given if kind == "edge" else {}
            elif not self.accept(";"):
                vertices += self._statement(defaults | own, path)
        return list(dict.fromkeys(vertices))

    def _statement(self, defaults: Attributes, path: tuple[str, ...]) -> list[str]:
        """`a -- {b c} -- d [color=red]`, a lone vertex, or a setting."""
        ends, arrows = [self._end(defaults, path)], []
        if self.accept("="):
            self.name()
            return []
        while arrow := self.accept("--", "->"):
            arrows.append(arrow)
            ends.append(self._end(defaults, path))
        attributes = defaults | self._attributes()
        if arrows and "invis" in attributes.get("style", ""):
            raise self.fault("the edge before this is invisible; remove the edge, or its style")
        for arrow, tails, heads in zip(arrows, ends, ends[1:], strict=False):
            way = attributes.get("dir", "forward" if arrow == "->" else "none")
            limits.require(
                len(self.edges) + len(self.arcs) + len(tails) * len(heads), EDGES, "edges"
            )
            pairs = [(b, a) if way == "back" else (a, b) for a in tails for b in heads]
            (self.edges if way in ("none", "both") else self.arcs).extend(pairs)
        return [vertex for end in ends for vertex in end]

    def _end(self, defaults: Attributes, path: tuple[str, ...]) -> list[str]:
        """One end of some edges: a subgraph, or vertices with commas between them."""
        if self.token == "{" or self.token.lower() == "subgraph":
            unnamed = f"\0{self.offset}"
            is_named = self.accept("subgraph") and self.token != "{"
            return self.body(defaults, (*path, self.name() if is_named else unnamed))
        vertices: list[str] = []
        while not vertices or self.accept(","):
            vertices.append(self.name())
            # A port says only where on the vertex the edge is drawn.
            while self.accept(":"):
                self.name()
        return vertices

    def _attributes(self) -> Attributes:
        attributes = {}
        while self.accept("["):
            while not self.accept("]"):
                key = self.name()
                self.take("=")
                attributes[key] = self.name()
                self.accept(",", ";")
        return attributes
