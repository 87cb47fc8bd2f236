"""Choosing, by sampled search, the few views under which a position's tree costs least."""

from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.model.position import Position
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.compiled import kernel
from slidegroup.solvers.optimal.entries import distances_of, follow_moves
from slidegroup.solvers.optimal.heuristic import Databases, View
from slidegroup.solvers.optimal.sampling import (
    Level,
    followers_of,
    nodes_in,
    sample,
    seconds_a_move,
)

# What a node costs whatever its views, in units of what each view adds.
_BARE_NODE = 1.5
_MOST_VIEWS, _LATER_READINGS = 12, 4
# A sample with this many nodes at each depth is good enough to revise the first views too.
_WIDE = 150
# The time to read one view for one move in a search, and one look-up for a sampled node.
_SECONDS_A_READING, _SECONDS_A_SAMPLED_LOOKUP = 6e-9, 4e-9
# All views are compared on so many nodes for each of a sample's width.
_TYPICAL = 6
# The fewest and the most distances that are held for those nodes, whatever the memory.
_LEAST_DISTANCES, _MOST_DISTANCES = 20_000, 4_000_000


# For some nodes: each look-up's distances, the moves left, and the nodes that each stands for.
Typical = tuple[Array, Array, Array]


class Choice(NamedTuple):
    """Some views, and about how many nodes and seconds an iteration takes with them."""

    views: tuple[View, ...]
    nodes: float
    seconds: float


class Chooser:
    """Finds the views under which one position's tree costs least."""

    def __init__(self, databases: Databases, position: Position, budget: Budget):
        self._position, self._databases, self._budget = position, databases, budget
        self._views, self._members, self._all = databases.candidates(position.puzzle.home)
        self._followers, self._fan = followers_of(self._all), self._all.tables.automaton.shape[1]
        self._root = self._all.entries(position)[None]
        self._chosen: list[int] = []
        self._most_distances = _MOST_DISTANCES

    def seconds(self, bound: int) -> float:
        """About the time that `improved` takes, for each node of its width."""
        lookups = len(self._all.tables.lookups)
        a_level = 5 * self._fan * seconds_a_move(3) + 2 * lookups * _SECONDS_A_SAMPLED_LOOKUP
        return float((1 + bound) * a_level)

    def bytes(self, bound: int) -> int:
        """About the memory that `improved` takes, for each node of its width."""
        return int(3 * (11 * bound + 200 * self._fan) + 20 * len(self._all.tables.lookups))

    def improved(self, bound: int, width: int, memory: int) -> Choice:
        """Keep the first few of the views chosen so far, and choose the rest anew.

        A sample holds only nodes that its own views let through, so it can judge other views only
        as additions to those. The very first view is a guess, and is dropped once others have
        been found. If the sample is wide, the later views are then kept and the rest chosen again.
        """
        self._most_distances = min(_MOST_DISTANCES, max(memory // 8, _LEAST_DISTANCES))
        if not self._chosen:
            estimates = np.append(distances_of(self._root), 0)[self._members].sum(axis=1)
            guess = [int(estimates.argmax())]
            self._chosen = self._extended(guess, bound, width // 2)[1:] or guess
        self._chosen = self._extended(self._chosen[: 1 + len(self._chosen) // 3], bound, width)
        if width >= _WIDE and (later := self._chosen[1 + len(self._chosen) // 3 :]):
            self._chosen = self._extended(later[:2], bound, width)
        # The sample that chose the views would flatter them.
        nodes = nodes_in(self._sample(self._chosen, bound, 3 * width))
        a_node = self._a_node(len(self._chosen))
        return Choice(tuple(self._views[n] for n in self._chosen), nodes, nodes * a_node)

    def _a_node(self, views: int) -> float:
        """The seconds for a node. Every child is read in the first view, and a few in the rest."""
        readings = self._fan * (_BARE_NODE + 1) + min(self._fan, _LATER_READINGS) * (views - 1)
        return float(readings * _SECONDS_A_READING)

    def _sample(self, chosen: list[int], bound: int, width: int) -> list[Level]:
        views = tuple(self._views[number] for number in chosen)
        heuristic = self._databases.chosen(views, self._position.puzzle.home)
        return sample(heuristic, self._position, bound, width, self._budget)

    def _extended(self, chosen: list[int], bound: int, width: int) -> list[int]:
        """Add the view that cuts most of what is left, for as long as that saves time."""
        if len(chosen) == len(self._views):
            return chosen
        levels = self._sample(chosen, bound, width)
        distances, left, weights = self._typical_nodes(levels, bound, _TYPICAL * width)
        while len(chosen) < _MOST_VIEWS and len(weights):
            self._budget.check()
            sizes = _weights_within(distances, self._members, left, weights)
            best, count = int(sizes.argmin()), len(chosen)
            # The best of many views looks better than it is, and the more so in a narrow sample.
            seconds = sizes[best] * self._a_node(count + 1) * (1 + 0.6 / width**0.5)
            if seconds >= weights.sum() * self._a_node(count):
                break
            chosen = [*chosen, best]
            kept = np.flatnonzero(distances[self._members[best]].sum(axis=0) <= left)
            distances, left, weights = distances.take(kept, axis=1), left[kept], weights[kept]
        return chosen

    def _typical_nodes(self, levels: list[Level], bound: int, count: int) -> Typical:
        """About `count` nodes of a sample, drawn by their weights.

        Reading every look-up is the slow part, so it is done only on the paths to those nodes.
        """
        lookups = self._root.shape[1]
        step = nodes_in(levels) / min(count, max(1, self._most_distances // lookups))
        chances = [np.minimum(1, level.weights / step) for level in levels]
        drawn = [(np.cumsum(each) + 0.5) % 1 < each for each in chances]
        needed = [each.copy() for each in drawn]
        for depth in range(len(levels) - 1, 0, -1):
            needed[depth - 1][levels[depth].parents[needed[depth]]] = True
        entries, rows = self._root, np.zeros(1, np.int64)
        distances, left, weights = [distances_of(entries)], [[bound]], [np.ones(1)]
        for depth, level in enumerate(levels):
            self._budget.check()
            on_path, kept = needed[depth], np.flatnonzero(drawn[depth])
            entries, rows = entries[rows[level.parents[on_path]]], np.cumsum(on_path) - 1
            tiles, arrows = level.tiles[on_path], level.arrows[on_path]
            follow_moves(self._all.tables, entries, self._followers, tiles, arrows)
            distances.append(distances_of(entries[rows[kept]]))
            left.append([bound - depth - 1] * len(kept))
            weights.append(level.weights[kept] / chances[depth][kept])
        by_lookup = np.zeros((lookups + 1, sum(map(len, left))), np.int16)
        by_lookup[:-1] = np.concatenate(distances).T
        return by_lookup, np.concatenate(left).astype(np.int16), np.concatenate(weights)


@kernel
def _weights_within(distances: Array, members: Array, left: Array, weights: Array) -> Array:
    """For each view, the weight of the nodes whose estimate is at most the moves left."""
    sizes, slack = np.zeros(len(members)), left.copy()
    # Whole numbers are added many at a time, and fractions only one by one.
    unit = weights.max() / 2**14
    counts = (weights / unit + 0.5).astype(np.int16)
    for view in range(len(members)):
        for node in range(len(slack)):
            slack[node] = left[node]
        for lookup in members[view]:
            row = distances[lookup]
            for node in range(len(slack)):
                slack[node] -= row[node]
        total = 0
        for node in range(len(slack)):
            total += counts[node] * (slack[node] >= 0)
        sizes[view] = total * unit
    return sizes
