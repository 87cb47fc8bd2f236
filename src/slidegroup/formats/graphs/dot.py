"""Graphs in Graphviz's DOT language.

NetworkX reads it only through pydot or Graphviz itself, and igraph only writes it.
"""

import re
from collections.abc import Iterator

from slidegroup.families.graph import EDGES, Graph
from slidegroup.formats.graphs.checks import Pair, graph_of, require_one
from slidegroup.formats.hints import shown
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.regex import regex

_STRING = r'"(?:[^"\\]|\\.)*+"'
_ID = rf"{_STRING}|-?(?:\w++(?:\.\d*+)?|\.\d++)|<(?:[^<>]|<[^<>]*+>)*+>"
# Below the title `Graph`, a brace may also open a dictionary or a set of pairs.
OPENING = regex(
    rf"^[ \t]*+(?:strict\s++)?(?:di)?graph\b\s*+(?:{_ID})?\s*+\{{(?!\{{\w++,|\S+: \[)", re.I | re.M
)
_TOKEN = regex(rf"(//[^\r\n]*+|#[^\r\n]*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?)|--|->|{_ID}|\S", re.S)
_IS_ID = regex(_ID, re.S)

Attributes = dict[str, str]


def parse_dot(text: str) -> Graph:
    require_one(len(OPENING.findall(text)))
    reader = _Reader(text)
    while reader.token.lower() in ("strict", "graph", "digraph"):
        reader.take()
    if reader.token != "{":
        reader.name()
    vertices = reader.body({}, ("",))
    if reader.token == ";":
        reader.take()
    require_one(2 if reader.token.lower() in ("strict", "graph", "digraph") else 1)
    reader.take("")
    return graph_of(reader.edges, vertices, reader.arcs)


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.edges: list[Pair] = []
        self.arcs: list[Pair] = []
        # A subgraph that is opened again still has its vertices, and its edges' attributes.
        self._subgraphs: dict[tuple[str, ...], tuple[list[str], Attributes]] = {}
        self._tokens: Iterator[re.Match[str]] = (
            m for m in checked(_TOKEN.finditer(text)) if not m[1]
        )
        self.token, self._offset = "", 0
        self.take()

    def take(self, wanted: str | None = None) -> str:
        if wanted is not None and self.token != wanted:
            raise self._fault(f"expected {wanted or 'the end'}, but found {self._found}")
        taken, match = self.token, next(self._tokens, None)
        self.token, self._offset = (match[0], match.start()) if match else ("", len(self.text))
        return taken

    def name(self) -> str:
        if not _IS_ID.fullmatch(self.token):
            raise self._fault(f"expected a name, but found {self._found}")
        word = self.take()
        if word[0] not in '"<':
            return word
        # In quotes, a backslash continues the name on the next line, and + joins two strings.
        word = word[1:-1].replace("\\\n", "").replace('\\"', '"')
        return word + self.name() if self.token == "+" and self.take() else word

    def body(self, defaults: Attributes, path: tuple[str, ...]) -> list[str]:
        """The vertices of the subgraph that `path` names; `defaults` are its edges' attributes."""
        limits.require(len(path), limits.NESTING, "levels of brackets")
        vertices, own = self._subgraphs.setdefault(path, ([], {}))
        self.take("{")
        while self.token != "}":
            if self.token == ";":
                self.take()
            elif self.token.lower() in ("graph", "node", "edge"):
                is_edge = self.take().lower() == "edge"
                given = self._attributes()
                own |= given if is_edge else {}
            else:
                vertices += self._statement(defaults | own, path)
        self.take()
        return list(dict.fromkeys(vertices))

    def _statement(self, defaults: Attributes, path: tuple[str, ...]) -> list[str]:
        """`a -- {b c} -- d [color=red]`, a lone vertex, or a setting."""
        ends, arrows = [self._end(defaults, path)], []
        if self.token == "=":
            self.take()
            self.name()
            return []
        while self.token in ("--", "->"):
            arrows.append(self.take())
            ends.append(self._end(defaults, path))
        attributes = defaults | self._attributes()
        if arrows and "invis" in attributes.get("style", ""):
            raise self._fault("the edge before this is invisible; remove it, or its style")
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
            unnamed = f"\0{self._offset}"
            is_named = self.token != "{" and self.take() and self.token != "{"
            return self.body(defaults, (*path, self.name() if is_named else unnamed))
        vertices: list[str] = []
        while not vertices or (self.token == "," and self.take()):
            vertices.append(self.name())
            # A port says only where on the vertex the edge is drawn.
            while self.token == ":":
                self.take()
                self.name()
        return vertices

    def _attributes(self) -> Attributes:
        attributes = {}
        while self.token == "[":
            self.take()
            while self.token != "]":
                key = self.name()
                self.take("=")
                attributes[key] = self.name()
                if self.token in (",", ";"):
                    self.take()
            self.take()
        return attributes

    @property
    def _found(self) -> str:
        return shown(self.token) or "the end"

    def _fault(self, cause: str) -> InputError:
        above = re.split(r"\r\n?|\n", self.text[: self._offset])
        return InputError(f"line {len(above)}, column {len(above[-1]) + 1} of the DOT: {cause}")
