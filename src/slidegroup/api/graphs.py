"""The graph of a puzzle's positions."""

from typing import TYPE_CHECKING

from slidegroup.analysis.state_graph import state_graph_of
from slidegroup.api.puzzle_reading import PuzzleLike
from slidegroup.api.reading import PositionLike, read_target
from slidegroup.model.position import Position
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending
from slidegroup.runtime.errors import InputError

if TYPE_CHECKING:
    import networkx as nx


@public
def state_graph(
    puzzle: PuzzleLike,
    *,
    goal: PositionLike | None = None,
    directed: bool | None = None,
    budget: Budget | None = None,
) -> "nx.Graph[Position]":
    """Return a NetworkX graph of the positions of a small puzzle and the moves between them.

    Each node is a `Position`, whose attribute `depth` is the fewest moves that solve it. The first
    node is the goal. An edge's `weight` is the number of moves that it stands for.

    The graph is directed if `directed` is true, or if some move cannot be undone by a single move.
    Each edge then also has `moves`, the text of those moves.

    >>> graph = state_graph("2x2")
    >>> len(graph), graph.number_of_edges(), max(depth for _, depth in graph.nodes(data="depth"))
    (12, 12, 6)
    """
    with spending(budget) as running:
        target = read_target(puzzle, goal)
        if directed is False and not target.puzzle.is_reversible:
            raise InputError(
                "some moves cannot be undone by one move, so the graph must be directed; "
                "leave out directed=False"
            )
        return state_graph_of(target, bool(directed) or not target.puzzle.is_reversible, running)
