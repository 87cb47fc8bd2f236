"""The loop group of a graph puzzle, by Wilson's theorem on each biconnected component.

The hole always enters a component by the same vertex, so its other tiles never leave it, and the
loop group is the direct product of the components' groups.
"""

from itertools import pairwise
from typing import Literal, NamedTuple

from slidegroup.groups.factor import Factor, factorise_on, giant_factors
from slidegroup.groups.standard import Rotations
from slidegroup.model.lattice import Grid
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import tree_out
from slidegroup.runtime.budget import checked
from slidegroup.runtime.cache import derived
from slidegroup.runtime.traversal import levels_of, search_tree, way_up

Case = Literal["bridge", "cycle", "theta0", "bipartite", "not bipartite"]
# What a component is in each case, and what the theorem says of it.
CASES: dict[Case, str] = {
    "bridge": "a single edge, so its tile always comes back",
    "cycle": "a cycle, so its tiles only rotate",
    "theta0": "theta0, the one exception, so its six tiles make PGL(2,5)",
    "bipartite": "2-connected and bipartite, so its tiles make just the even permutations",
    "not bipartite": "2-connected and not bipartite, so its tiles make every permutation",
}


class Component(NamedTuple):
    """A biconnected component, and the case of the theorem that it falls under.

    `entry` is its vertex nearest to the hole's home. `cells` are its other vertices, in order round
    it if it is a cycle.
    """

    entry: int
    cells: tuple[int, ...]
    case: Case
    neighbours: dict[int, list[int]]


@derived
def components_of(puzzle: Puzzle) -> list[Component]:
    """The components of a sliding puzzle's graph."""
    import networkx as nx

    distance = levels_of(tree_out(puzzle))
    graph, components = nx.from_edgelist(move[:2] for move in puzzle.moves()), []
    for edges in nx.biconnected_component_edges(graph):
        neighbours: dict[int, list[int]] = {}
        for a, b in checked(edges):
            neighbours.setdefault(a, []).append(b)
            neighbours.setdefault(b, []).append(a)
        entry = min(neighbours, key=distance.__getitem__)
        cells = tuple(sorted(neighbours.keys() - {entry}))
        case: Case
        if len(edges) == 1:
            case = "bridge"
        elif len(edges) == len(neighbours):
            case, cells = "cycle", _along(neighbours, entry, neighbours[entry][0])[:-1]
        elif len(edges) == 8 and _arm_lengths(neighbours) == [2, 3, 3]:
            case = "theta0"
        else:
            odd = any(distance[a] == distance[b] for a, b in edges)
            case = "not bipartite" if odd else "bipartite"
        components.append(Component(entry, cells, case, neighbours))
    return components


def wilson_factors(puzzle: Puzzle) -> list[Factor]:
    """The loop group of a sliding puzzle: a factor for each component that is not a bridge."""
    factors = []
    for component in components_of(puzzle):
        if component.case == "cycle":
            factors.append(Factor(component.cells, Rotations(len(component.cells))))
        elif component.case == "theta0":
            factors += _theta_factors(component)
        else:
            factors += giant_factors(component.cells, component.case == "bipartite")
    return factors


def rectangle_factors(grid: Grid, home: int) -> list[Factor]:
    """A rectangle is a path or one bipartite component; the 2x2's three rotations are A3."""
    if min(grid.rows, grid.columns) == 1:
        return []
    return giant_factors((*range(home), *range(home + 1, grid.rows * grid.columns)), True)


def _along(neighbours: dict[int, list[int]], start: int, step: int) -> tuple[int, ...]:
    """The vertices met from `start` through `step`, up to a branching or back to the start."""
    walk = [start, step]
    while walk[-1] != start and len(neighbours[walk[-1]]) == 2:
        walk.append(sum(neighbours[walk[-1]]) - walk[-2])
    return tuple(walk[1:])


def _arm_lengths(neighbours: dict[int, list[int]]) -> list[int]:
    hub = max(neighbours, key=lambda vertex: len(neighbours[vertex]))
    return sorted(len(_along(neighbours, hub, step)) for step in neighbours[hub])


def _theta_factors(component: Component) -> list[Factor]:
    """The exception has no formula, so its group is computed from its loops."""
    vertices = [*component.cells, component.entry]
    tree = search_tree(component.entry, component.neighbours.__getitem__)
    generators = []
    for a, others in component.neighbours.items():
        for b in others:
            # Entry i is the vertex that the tile of vertices[i] is on.
            board = vertices
            for hole, cell in pairwise([*way_up(tree, a)[::-1], *way_up(tree, b)]):
                board = [hole if v == cell else cell if v == hole else v for v in board]
            generators.append(tuple(map(vertices.index, board)))
    return factorise_on(vertices, generators)
