"""Graphs known by name, numbered from 0, each with its familiar drawing."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise, product
from operator import add, mul
from typing import NamedTuple

from slidegroup.families.graph import EDGES, Edge, Graph, connected_graph, numbered_graph
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked
from slidegroup.runtime.errors import InputError

Centre = tuple[float, float]


class _Drawn(NamedTuple):
    centres: Sequence[Centre]
    edges: Iterable[Edge]


class _Series(NamedTuple):
    """Graphs with numbers in their names. `least` has the smallest value of each number."""

    example: str
    meaning: str
    build: Callable[..., _Drawn]
    least: tuple[int, ...]
    # The count of vertices, known before anything is built.
    size: Callable[..., int]
    spelling: str = "{}"
    # The count of edges too, if they can be many times the vertices.
    edges: Callable[..., int] | None = None


class _Recipe(NamedTuple):
    name: str
    vertices: int
    edges: int
    build: Callable[[], _Drawn]


def _ring(count: int, radius: float = 1, turn: float = 0) -> list[Centre]:
    """Clockwise from the top, or from `turn` steps past it."""
    angles = (2 * math.pi * (step + turn) / count for step in checked(range(count)))
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]


def _round(count: int, step: int = 1, first: int = 0) -> list[Edge]:
    return [(first + vertex, first + (vertex + step) % count) for vertex in checked(range(count))]


def _cycle(count: int) -> _Drawn:
    return _Drawn(_ring(count), _round(count))


def _complete(count: int) -> _Drawn:
    return _Drawn(_ring(count), combinations(range(count), 2))


def _bipartite(upper: int, lower: int) -> _Drawn:
    height = max(upper, lower, 2) / 2
    centres = [(step - upper / 2, 0.0) for step in range(upper)]
    centres += [(step - lower / 2, height) for step in range(lower)]
    return _Drawn(centres, product(range(upper), range(upper, upper + lower)))


def _grid(rows: int, columns: int) -> _Drawn:
    cells = range(rows * columns)
    edges = [(cell, cell + 1) for cell in checked(cells) if (cell + 1) % columns]
    edges += [(cell - columns, cell) for cell in checked(cells[columns:])]
    return _Drawn([(cell % columns, cell // columns) for cell in checked(cells)], edges)


def _star(count: int) -> _Drawn:
    return _Drawn([(0, 0), *_ring(count - 1)], [(0, vertex) for vertex in range(1, count)])


def _wheel(count: int) -> _Drawn:
    centres, spokes = _star(count)
    return _Drawn(centres, [*spokes, *_round(count - 1, first=1)])


def _petersen(count: int, step: int) -> _Drawn:
    """An outer cycle, spokes, and an inner ring whose edges each go `step` places round."""
    if 2 * step >= count:
        raise InputError("gp(n,k) needs k to be less than half of n")
    spokes = [(vertex, count + vertex) for vertex in range(count)]
    centres = _ring(count) + _ring(count, max(0.4, 1 - 2.5 / count) if step == 1 else 0.58)
    return _Drawn(centres, [*_round(count), *spokes, *_round(count, step, count)])


def _chorded(count: int, *jumps: int) -> _Drawn:
    """LCF notation: a cycle, and from each vertex a chord, whose lengths repeat."""
    chords = [(v, (v + jumps[v % len(jumps)]) % count) for v in checked(range(count))]
    return _Drawn(_ring(count), _round(count) + chords)


def _mobius(count: int) -> _Drawn:
    if count % 2:
        raise InputError("a Mobius ladder has an even number of vertices")
    return _chorded(count, count // 2)


def _theta(*lengths: int) -> _Drawn:
    """Vertices 0 and 1, joined by three paths with these numbers of vertices on them."""
    if sorted(lengths)[1] == 0:
        raise InputError("in theta(a,b,c), only one of a, b and c can be 0")
    width = max(lengths) + 1
    centres: list[Centre] = [(0, 0), (width, 0)]
    edges: list[Edge] = []
    for level, length in zip((0, -1, 1), sorted(lengths), strict=True):
        edges += pairwise([0, *range(len(centres), len(centres) + length), 1])
        centres += [(width * (i + 1) / (length + 1), level * width / 3) for i in range(length)]
    return _Drawn(centres, edges)


def _hypercube(dimension: int) -> _Drawn:
    vertices = range(2**dimension)
    return _Drawn(
        (), ((v, v ^ 1 << bit) for v in vertices for bit in range(dimension) if v >> bit & 1)
    )


def _cube() -> _Drawn:
    """A square within a square; a vertex's binary digits are its coordinates."""
    corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
    return _Drawn([(x * r, y * r) for r in (1, 0.45) for x, y in corners], _hypercube(3).edges)


def _dodecahedron() -> _Drawn:
    """gp(10,2), with one of its two pentagons drawn outside, so that no edges cross."""
    middle = [_ring(10, 0.52 if vertex % 2 else 0.68)[vertex] for vertex in range(10)]
    pentagons = [_ring(10, 0.26 if vertex % 2 else 1)[vertex] for vertex in range(10)]
    return _Drawn(middle + pentagons, _petersen(10, 2).edges)


def _theta0() -> _Drawn:
    return _Drawn([(0, 0), *_ring(6, turn=-1.5)], [(0, 1), (0, 4), *_round(6, first=1)])


def _icosahedron() -> _Drawn:
    """Two poles, and between them an antiprism on 1 ... 10."""
    poles = [(11 * (vertex % 2), vertex) for vertex in range(1, 11)]
    return _Drawn((), [*poles, *_round(10, 1, 1), *_round(10, 2, 1)])


_SINGLE_GRAPHS: dict[str, tuple[int, Callable[[], _Drawn]]] = {
    "tetrahedron": (4, lambda: _wheel(4)),
    "k33": (6, lambda: _bipartite(3, 3)),
    "prism": (6, lambda: _petersen(3, 1)),
    "cube": (8, _cube),
    "wagner": (8, lambda: _mobius(8)),
    "petersen": (10, lambda: _petersen(5, 2)),
    "durer": (12, lambda: _petersen(6, 2)),
    "franklin": (12, lambda: _chorded(12, 5, -5)),
    "frucht": (12, lambda: _chorded(12, -5, -2, -4, 2, 5, -2, 2, 5, -2, -5, 4, 2)),
    "truncated-tetrahedron": (12, lambda: _chorded(12, 2, 6, -2)),
    "heawood": (14, lambda: _chorded(14, 5, -5)),
    "moebius-kantor": (16, lambda: _petersen(8, 3)),
    "pappus": (18, lambda: _chorded(18, 5, 7, -7, 7, -7, -5)),
    "desargues": (20, lambda: _petersen(10, 3)),
    "dodecahedron": (20, _dodecahedron),
    "mcgee": (24, lambda: _chorded(24, 12, 7, -7)),
    "nauru": (24, lambda: _petersen(12, 5)),
    "tutte-coxeter": (30, lambda: _chorded(30, -13, -9, 7, -7, 9, 13)),
    "dyck": (32, lambda: _chorded(32, 5, -5, 13, -13)),
    "theta0": (7, _theta0),
    "octahedron": (6, lambda: _Drawn(_ring(6), _round(6) + _round(6, 2))),
    "icosahedron": (12, _icosahedron),
}
_SERIES = {
    "cycle": _Series("cycle10", "a cycle of n vertices", _cycle, (3,), int),
    "path": _Series("path4", "a path of n vertices", lambda n: _grid(1, n), (1,), int),
    "star": _Series("star5", "a hub and n - 1 leaves", _star, (2,), int),
    "wheel": _Series("wheel6", "a hub within a cycle of n - 1 vertices", _wheel, (4,), int),
    "complete": _Series(
        "complete5", "n vertices, all joined", _complete, (1,), int, edges=lambda n: math.comb(n, 2)
    ),
    "bipartite": _Series(
        "bipartite(2,4)",
        "m vertices, each joined to n more",
        _bipartite,
        (1, 1),
        add,
        "({},{})",
        mul,
    ),
    "grid": _Series("grid3x4", "rows and columns", _grid, (1, 1), mul, "{}x{}"),
    "prism": _Series(
        "prism5", "two n-gons, joined", lambda n: _petersen(n, 1), (3,), lambda n: 2 * n
    ),
    "mobius": _Series("mobius8", "the Mobius ladder of n vertices", _mobius, (4,), int),
    "gp": _Series(
        "gp(7,2)",
        "the generalised Petersen graph gp(n,k)",
        _petersen,
        (3, 1),
        lambda n, k: 2 * n,
        "({},{})",
    ),
    "theta": _Series(
        "theta(1,2,3)",
        "two vertices joined by paths through a, b and c more",
        _theta,
        (0, 0, 0),
        lambda a, b, c: a + b + c + 2,
        "({},{},{})",
    ),
    "hypercube": _Series(
        "hypercube4",
        "the cube of n dimensions",
        _hypercube,
        (1,),
        lambda n: 2 ** min(n, 64),
        edges=lambda n: n * 2 ** min(n - 1, 64),
    ),
}

# The cubes of Ekenta, Jang and Siehler's Figures 1 and 17: the letter on each vertex of `cube`.
# The hole's home is the first. Our copy has no figures, so the letters are placed to fit the text.
_LETTERED_CUBES = {"cube-figure1": "abcdefgh", "cube-figure17": "qdecfbag"}

GRAPH_NAMES = (*_SINGLE_GRAPHS, *(series.example for series in _SERIES.values()))
GRAPH_TITLES = {"k33": "K3,3", "theta0": "Wilson's \u03b8\u2080"} | {
    name.lower(): name
    for name in ("Cube", "Petersen", "Tetrahedron", "Prism", "Wagner", "Heawood", "Dodecahedron")
}

# Other spellings, once the case, spaces, hyphens and underscores have gone.
_SINGLE_SPELLINGS = {name.replace("-", ""): name for name in _SINGLE_GRAPHS} | {
    "k4": "tetrahedron",
    "utility": "k33",
    "k3,3": "k33",
    "k(3,3)": "k33",
    "mobiuskantor": "moebius-kantor",
    "duerer": "durer",
    "cubical": "cube",
    "tetrahedral": "tetrahedron",
    "dodecahedral": "dodecahedron",
}
_SERIES_SPELLINGS = {
    "c": "cycle",
    "p": "path",
    "q": "hypercube",
    "moebius": "mobius",
    "mobiusladder": "mobius",
    "moebiusladder": "mobius",
    "petersen": "gp",
    "generalisedpetersen": "gp",
    "generalizedpetersen": "gp",
}
_PLAINER = str.maketrans("\u00f6\u00fc\u00d7", "oux", " _-\u2013")


def named_graph(name: str) -> Graph | None:
    """The graph of a name such as `petersen`, `prism5` or `gp(7,2)`; None if it is not a name."""
    if letters := _LETTERED_CUBES.get(key := name[:100].lower()):
        centres, edges = _cube()
        named = [(letters[a], letters[b]) for a, b in edges]
        cube = connected_graph(key, letters, named, dict(zip(letters, centres, strict=True)))
        return replace(cube, empty=letters[0])
    if not (recipe := _recipe(name)):
        return None
    limits.require(recipe.vertices, limits.CELLS, "vertices")
    limits.require(recipe.edges, EDGES, "edges")
    centres, edges = recipe.build()
    graph = numbered_graph(recipe.name, range(recipe.vertices), list(checked(edges)))
    return replace(graph, centres=tuple((float(x), float(y)) for x, y in checked(centres)))


def graph_size(text: str) -> tuple[int, int]:
    """The vertices of a named graph, and a lower bound on the tiles that its slides shift."""
    recipe = _recipe(text.lstrip("\ufeff").strip())
    return (recipe.vertices, 4 * recipe.edges) if recipe else (0, 0)


def graph_examples(prefix: str, degree: int | None = None) -> dict[str, str]:
    """A puzzle's name and a description for each named graph, or each regular one of a degree."""
    meanings = {series.example: series.meaning for series in _SERIES.values()}
    return {
        f"{prefix}:{graph.name}": meanings.get(graph.name, f"{len(graph.vertices)} vertices")
        for graph in filter(None, map(named_graph, (*GRAPH_NAMES, *_LETTERED_CUBES)))
        if all(degree in (None, len(others)) for others in graph.neighbours)
    }


def _recipe(name: str) -> _Recipe | None:
    key = name[:100].lower().translate(_PLAINER)
    if single := _SINGLE_SPELLINGS.get(key.removesuffix("graph")):
        size, build = _SINGLE_GRAPHS[single]
        return _Recipe(single, size, 0, build)
    # `c-5` and `p 4` are edges, so the numbers must be read as they were typed.
    match = re.fullmatch(
        r"([^\W\d](?:[^\W\d]|[ -](?=[^\W\d])|(?<=\w\w)[ :-])*+)\(?+(\d++(?:[,x\u00d7] ?\d++)*+)\)?",
        name.lower() if len(name) < 100 else "",
    )
    if not match:
        return None
    word, numbers = match[1].translate(_PLAINER).rstrip(":"), re.findall(r"\d+", match[2])
    if word == "k":
        word = "complete" if len(numbers) == 1 else "bipartite"
    word = _SERIES_SPELLINGS.get(word, word)
    return _member(word, list(map(int, numbers))) if word in _SERIES else None


def _member(word: str, numbers: Sequence[int]) -> _Recipe:
    series = _SERIES[word]
    if len(numbers) != len(series.least):
        raise InputError(f"write a graph of the family {word} as in {series.example}")
    if any(number < least for number, least in zip(numbers, series.least, strict=True)):
        smallest = word + series.spelling.format(*series.least)
        raise InputError(f"the smallest graph of that family is {smallest}")
    name, edges = word + series.spelling.format(*numbers), series.edges
    build = partial(series.build, *numbers)
    return _Recipe(name, series.size(*numbers), edges(*numbers) if edges else 0, build)
