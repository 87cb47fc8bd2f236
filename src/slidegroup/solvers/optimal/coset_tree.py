"""One iteration of IDA* with a coset table, read through every view and on the inverse too."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from slidegroup.groups.permutation import compose, inverse
from slidegroup.model.arrays import Array
from slidegroup.model.labelling import labelled
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import derived
from slidegroup.solvers.optimal.coset_kernels import Lookups, Nodes, expand
from slidegroup.tables.cosets.goals import CoarseGoal, move_images, moves_keeping, views_of
from slidegroup.tables.cosets.signatures import Signatures
from slidegroup.tables.patterns.automaton import ARROW_SHIFT
from slidegroup.tables.store.table_files import Stored

# The children made by one call of the kernel, and the calls between two chances to stop.
_CHILDREN, _CALLS = 20_000, 50


class CosetTree:
    """The paths within a bound, whole or below some prefixes. It answers as a `Tree` does."""

    # A table knows only a few distances, so it cannot tell that a bound may be skipped.
    excess = 1

    def __init__(
        self, lookups: Lookups, automaton: Array, position: Position, bound: int, prefixes: Array
    ):
        self._lookups, self._automaton, self._position = lookups, automaton, position
        self.bound, self.nodes, self._counted = bound, 0, 0
        states = np.tile(_points_of(position)[lookups.solved], (len(prefixes), 1))
        offsets, fan = np.zeros(len(prefixes), np.int64), automaton.shape[1]
        for moves in prefixes.T:
            states, entries = lookups.moves[moves[:, None], states], automaton[offsets // fan]
            offsets = entries[entries >> ARROW_SHIFT == moves[:, None]] % (1 << ARROW_SHIFT)
        self._roots = Nodes(np.hstack([states, prefixes.astype(np.uint8)]), offsets, 0 * offsets)

    def take_counts(self) -> dict[int, int]:
        """The nodes expanded since this was last asked."""
        new, self._counted = self.nodes - self._counted, self.nodes
        return {self.bound: new} if new else {}

    def solutions(self, deepen_below: int = 0) -> Iterator[tuple[int, ...] | None]:
        """Each solution as long as the bound, and None now and then, as a chance to stop.

        With `deepen_below`, a tree with fewer nodes and no solution may be followed by the next.
        This kind of tree never is, as it gains nothing by that.
        """
        for calls, paths in enumerate(self._reached(self._roots, self.bound), 1):
            if self.bound or self._position.is_solved:
                yield from map(tuple, paths.tolist())
            if calls % _CALLS == 0:
                yield None

    def prefixes(self, depth: int) -> Array:
        """All the paths of some length that stay within the bound."""
        return np.concatenate([*self._reached(self._roots, depth)], dtype=np.int64)

    def sampled_nodes(self, width: int, budget: Budget) -> float:
        """About how many nodes the tree has, from a walk down it that keeps a few at each depth."""
        nodes, weight, total, random = self._roots, 1.0, 0.0, np.random.default_rng(width)
        while len(nodes.rows) and self._depth(nodes) < self.bound:
            budget.check()
            total += weight * len(nodes.rows)
            if len(nodes.rows) > width:
                weight *= len(nodes.rows) / width
                kept = random.choice(len(nodes.rows), width, replace=False)
                nodes = Nodes(*(part[kept] for part in nodes))
            nodes = self._children(nodes)
        return max(1.0, total)

    def _reached(self, nodes: Nodes, depth: int) -> Iterator[Array]:
        """The paths to some depth, a few for each call of the kernel. It goes depth first."""
        stack, each = [nodes], max(1, _CHILDREN // self._automaton.shape[1])
        while stack:
            if self._depth(nodes := stack.pop()) == depth:
                yield nodes.rows[:, len(self._lookups.solved) :]
                continue
            if len(nodes.rows) > each:
                stack.append(Nodes(*(part[each:] for part in nodes)))
            self.nodes += min(each, len(nodes.rows))
            if len((children := self._children(Nodes(*(part[:each] for part in nodes)))).rows):
                stack.append(children)
            yield np.zeros((0, depth), np.uint8)

    def _depth(self, nodes: Nodes) -> int:
        return int(nodes.rows.shape[1]) - len(self._lookups.solved)

    def _children(self, nodes: Nodes) -> Nodes:
        (count, width), depth = nodes.rows.shape, self._depth(nodes)
        room = count * self._automaton.shape[1]
        children = Nodes(np.empty((room, width + 1), np.uint8), *np.empty((2, room), np.int64))
        left = self.bound - depth - 1
        made = expand(self._lookups, self._automaton, nodes, depth, left, children)
        return Nodes(*(part[:made] for part in children))


def lookups_in(stored: Stored, puzzle: Puzzle, goal: CoarseGoal) -> Lookups:
    """Every view of a table, on the position and on its inverse."""
    arrays, signatures = stored.arrays, Signatures(puzzle)
    (row_terms, column_terms), symmetries = arrays["terms"], arrays["symmetries"].tolist()
    # A move changes the inverse's estimates far more, so those are likelier to prune.
    ways = list(product((True, False), views_of(puzzle, goal)))
    rows = [[signatures.weights(row_terms, view, is_inverse)] for is_inverse, view in ways]
    columns = [
        [signatures.weights(column_terms, compose(view, each), is_inverse) for each in symmetries]
        for is_inverse, view in ways
    ]
    row_pieces, row_weights = _without_zeros(np.array(rows))
    return Lookups(
        *(arrays["planes"], arrays["row_slots"], arrays["column_slots"]),
        np.array(stored.about["distances"]),
        *(row_pieces, row_weights[:, 0].copy()),
        *_without_zeros(np.array(columns)),
        np.array([is_inverse for is_inverse, _ in ways], np.uint8),
        np.array([moves_keeping(puzzle, goal, view) for _, view in ways]),
        np.array(move_images(puzzle), np.uint8),
        signatures.solved,
    )


def _without_zeros(weights: Array) -> tuple[Array, Array]:
    """For each look-up, the pieces that have any weight, and only their weights."""
    is_used = weights.any(axis=(1, 3))
    pieces = np.argsort(~is_used, kind="stable")[:, : is_used.sum(axis=1).max()]
    return pieces.astype(np.uint8), np.take_along_axis(weights, pieces[:, None, :, None], axis=2)


@derived
def _points_of(position: Position) -> Array:
    """The point on which each sticker lies, with alike ones named as the moves could bring them."""
    plain = labelled(position)
    assert plain is not None
    return np.array(inverse(plain.tiles), np.uint8)
