"""Every position of a small puzzle, and the moves between them, as a NetworkX graph."""

from typing import TYPE_CHECKING

from slidegroup.model.labelling import endings, position_count
from slidegroup.model.path import Path
from slidegroup.model.position import Position
from slidegroup.model.scramble import shown_for
from slidegroup.runtime import limits
from slidegroup.runtime.budget import Budget, checked
from slidegroup.runtime.traversal import levels_of, search_tree

if TYPE_CHECKING:
    import networkx as nx

MOST_POSITIONS = 1_000_000
# What NetworkX takes for a position, besides its tiles, and for each of its moves.
_NODE_BYTES, _EDGE_BYTES = 1000, 400


def state_graph_of(goal: Position, directed: bool, budget: Budget) -> "nx.Graph[Position]":
    """The graph of the positions that can reach a goal. Those that look alike are one node."""
    import networkx as nx

    puzzle = goal.target_puzzle
    count, fan = position_count(puzzle), len(puzzle.moves_from(puzzle.home)) + 1
    limits.require(count, MOST_POSITIONS, "positions")
    size = count * (_NODE_BYTES + 16 * puzzle.degree + fan * _EDGE_BYTES)
    budget.require_memory(size, "a graph of every position")

    # Positions are slow to compare, so the search knows them by their places and colours.
    positions = list(dict.fromkeys(endings(puzzle)))
    number = {(each.place, each.colours): index for index, each in enumerate(positions)}
    arrows: list[dict[int, list[str]]] = []
    texts = {move: str(Path(puzzle, move.source, (move,))) for move in puzzle.moves()}
    for position in checked(positions, 256):
        arrows.append({})
        for move in puzzle.moves_from(position.place):
            after = position.after([move])
            other = number.setdefault((after.place, after.colours), len(positions))
            if other == len(positions):
                positions.append(after)
            arrows[-1].setdefault(other, []).append(texts[move])

    nodes = [shown_for(position, goal) for position in positions]
    graph: nx.Graph[Position] = nx.DiGraph() if directed else nx.Graph()
    for node, depth in zip(nodes, _depths(positions, arrows), strict=True):
        graph.add_node(node, depth=depth)
    for source, targets in checked(enumerate(arrows), 256):
        for target, made in targets.items():
            if directed:
                graph.add_edge(nodes[source], nodes[target], weight=len(made), moves=tuple(made))
            elif source <= target:
                graph.add_edge(nodes[source], nodes[target], weight=len(made))
    return graph


def _depths(positions: list[Position], arrows: list[dict[int, list[str]]]) -> list[int]:
    """The fewest moves that solve each position, by a search backwards from the solved ones."""
    arriving: list[list[int]] = [[] for _ in positions]
    for source, targets in enumerate(arrows):
        for target in targets:
            arriving[target].append(source)
    # The search starts from one more node, which is a step beyond every solved position.
    arriving.append([index for index, position in enumerate(positions) if position.is_solved])
    levels = levels_of(search_tree(len(positions), arriving.__getitem__))
    return [levels[index] - 1 for index in range(len(positions))]
