"""Going down an iteration's tree one depth at a time, and keeping only a few nodes of each.

A *sample* keeps some at random, which then stand for the others, and so tells how large the tree
is. Nodes with many moves to spare have the largest subtrees, so they are kept most often. This
follows Chen's "Heuristic sampling". A *dive* keeps the nodes that seem nearest to the goal, and may
reach it.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array, numbered_moves
from slidegroup.model.position import Position
from slidegroup.runtime.budget import Budget
from slidegroup.solvers.optimal.frontier import Frontier
from slidegroup.solvers.optimal.heuristic import Heuristic
from slidegroup.solvers.optimal.kernels import node_words
from slidegroup.tables.patterns.databases import SIZE, TILES

# About how a subtree shrinks with each move less that its root has to spare.
_IMPORTANCE = 2.4 ** -np.arange(40.0)
# The most moves that a sample makes at one depth.
_MOST_MOVES = 50_000


# Thins out a depth. Given the nodes' weights, the moves left, each view's estimates and a width, it
# returns the nodes to keep and their new weights.
Thin = Callable[[Array, int, Array, int], tuple[Array, Array]]


class Level(NamedTuple):
    """The sampled nodes of one depth: how each was reached, and how many it stands for."""

    parents: Array
    tiles: Array
    arrows: Array
    weights: Array


def seconds_a_move(views: int) -> float:
    """The time that a sample or a dive takes, for each move from each node that it keeps."""
    return 1.6e-8 * (3 + views)


def sample(
    heuristic: Heuristic, position: Position, bound: int, width: int, budget: Budget
) -> list[Level]:
    """The depths below the root, with about `width` nodes each. It is the same every time."""
    width = min(width, _MOST_MOVES // heuristic.tables.automaton.shape[1])
    thin = partial(_at_random, np.random.default_rng(width))
    return _levels(heuristic, position, bound, width, thin, budget)


def nodes_in(levels: list[Level]) -> float:
    return 1 + sum(float(level.weights.sum()) for level in levels)


def dive(
    heuristic: Heuristic, position: Position, bound: int, width: int, budget: Budget
) -> tuple[tuple[int, ...] | None, int]:
    """A solution as long as the bound, if a beam of some width meets one; and the nodes it took."""
    levels = _levels(heuristic, position, bound, width, _nearest, budget)
    moves, nodes = numbered_moves(position.puzzle), 1 + sum(len(each.arrows) for each in levels)
    for node in range(len(levels[-1].arrows) if 0 < bound == len(levels) else 0):
        budget.check()
        path, ancestor = list[int](), node
        for level in reversed(levels):
            path.insert(0, int(level.arrows[ancestor]))
            ancestor = level.parents[ancestor]
        if position.after(map(moves.__getitem__, path)).is_solved:
            return tuple(path), nodes
    return None, nodes


def dive_bytes(heuristic: Heuristic, bound: int) -> int:
    """The memory for each node of a dive's width: a step at each depth, and its children."""
    a_child = 8 * node_words(heuristic.tables) + 60
    return int(11 * bound + 2 * heuristic.tables.automaton.shape[1] * a_child)


def _levels(
    heuristic: Heuristic, position: Position, bound: int, width: int, thin: Thin, budget: Budget
) -> list[Level]:
    frontier, levels = Frontier(heuristic, position, bound, width), list[Level]()
    weights = np.ones(1, np.float32)
    for left in reversed(range(bound)):
        budget.check()
        parents, arrows = frontier.expand(left)
        if not len(parents):
            break
        kept, weights = np.arange(len(parents)), weights[parents]
        if len(kept) > width:
            kept, weights = thin(weights, left, frontier.estimates(), width)
        tiles = frontier.keep(kept, arrows := arrows[kept])
        levels.append(Level(parents[kept], tiles, arrows, weights))
    return levels


def _at_random(
    random: np.random.Generator, weights: Array, left: int, estimates: Array, width: int
) -> tuple[Array, Array]:
    """Keep nodes by chance, in proportion to the likely size of the trees that they stand for."""
    slack = left - estimates.max(axis=0)
    ranked = np.argsort(slack, kind="stable")
    importance = weights[ranked] * _IMPORTANCE.take(slack.max() - slack[ranked], mode="clip")
    chances = np.minimum(1, importance * (width / importance.sum()))
    is_kept = (np.cumsum(chances) + random.random()) % 1 < chances
    return ranked[is_kept], weights[ranked[is_kept]] / chances[is_kept]


def _nearest(weights: Array, _left: int, estimates: Array, width: int) -> tuple[Array, Array]:
    """Keep the nodes whose greatest estimate and mean estimate have the least sum."""
    scores = len(estimates) * estimates.max(axis=0).astype(np.int32) + estimates.sum(axis=0)
    return np.sort(np.argpartition(scores, width)[:width]), weights[:width].copy()


def followers_of(heuristic: Heuristic) -> Array:
    """The look-ups that each tile's move changes: all of them, where databases do not add up."""
    lookups, cells = heuristic.tables.lookups, heuristic.tables.owners.shape[1]
    follows = np.full((cells, len(lookups)), not len(heuristic.ranking.first))
    for number, row in enumerate(lookups.tolist()):
        follows[row[TILES : TILES + row[SIZE]], number] = True
    return np.column_stack([follows.sum(axis=1), np.argsort(~follows, axis=1, kind="stable")])
