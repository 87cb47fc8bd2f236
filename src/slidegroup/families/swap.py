"""Slide-and-swap, from Ekenta, Jang and Siehler's "Slide-and-swap permutation groups"."""

from collections.abc import Iterator
from functools import partial

from slidegroup.families.family import Family, board_caption
from slidegroup.families.graph import Graph
from slidegroup.families.named_graphs import GRAPH_TITLES, graph_examples
from slidegroup.model.moves import Move
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import quote


def slide_and_swap(graph: Graph) -> Puzzle:
    for vertex, neighbours in zip(graph.vertices, graph.neighbours, strict=True):
        if len(neighbours) != 3:
            raise InputError(
                "slide-and-swap needs a cubic graph, "
                f"but vertex {quote(vertex)} has degree {len(neighbours)}"
            )
    rule = partial(_slides_and_swaps, graph)
    home = graph.home
    return Puzzle(
        f"swap:{graph.name}", graph.vertices, rule, home, drawing=graph.drawing, _trusted=True
    )


def _slides_and_swaps(graph: Graph, hole: int) -> Iterator[Move]:
    """A tile slides into the hole, and the other two neighbours of the cell that it left swap."""
    for cell in graph.neighbours[hole]:
        c, d = [other for other in graph.neighbours[cell] if other != hole]
        yield Move(hole, cell, ((hole, cell), (cell, hole), (c, d), (d, c)))


_SHOWN = ("cube", "petersen", "tetrahedron", "k33", "prism", "wagner", "heawood", "dodecahedron")

FAMILY = Family(
    name="swap",
    title="Slide-and-swap",
    rule="A tile slides along an edge into the hole, and its other two neighbours swap.",
    reads="graph",
    build=slide_and_swap,
    examples=partial(graph_examples, "swap", degree=3),
    rank=3,
    heading="Slide-and-swap on a cubic graph (graph: in place of swap: gives plain slides)",
    gallery=tuple(f"swap:{name}" for name in _SHOWN),
    caption=partial(board_caption, "swap", "slide-and-swap", "Your graph", GRAPH_TITLES),
)
