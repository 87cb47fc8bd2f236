"""Wilson's puzzle: tiles slide along the edges of any graph."""

from functools import partial

from slidegroup.families.family import Family, board_caption
from slidegroup.families.graph import Graph
from slidegroup.families.named_graphs import GRAPH_TITLES, graph_examples
from slidegroup.model.moves import Move, exchange
from slidegroup.model.puzzle import Puzzle


def slides(graph: Graph) -> Puzzle:
    rule = partial(_slides, graph)
    home = graph.home
    return Puzzle(
        f"graph:{graph.name}", graph.vertices, rule, home, drawing=graph.drawing, _trusted=True
    )


def _slides(graph: Graph, hole: int) -> list[Move]:
    return [exchange(hole, cell, [(hole, cell)]) for cell in graph.neighbours[hole]]


FAMILY = Family(
    name="graph",
    title="Slides on a graph",
    rule="A tile slides along an edge into the hole.",
    reads="graph",
    build=slides,
    examples=partial(graph_examples, "graph"),
    rank=4,
    heading="Slides on other graphs",
    forms={
        "graph:FILE, swap:FILE": "an edge list, a matrix, DIMACS, GraphML, graph6 or sparse6",
        "graph:a-b,b-c,c-a": "the edges themselves, or a graph6 string",
    },
    gallery=("graph:theta0", "graph:cube", "graph:petersen", "graph:heawood"),
    caption=partial(board_caption, "graph", "slides", "Your graph", GRAPH_TITLES),
)
