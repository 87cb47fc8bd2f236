"""A score that sees pairs of tiles: how two tiles lie now, against how they should lie."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import checkpoint
from slidegroup.solvers.beam.moves import Indices, Longs, MoveTable, Shorts

_UNIT = 64
# No pair is taken to be less likely than this, beside its chance on a mixed board.
_FLOOR = 0.002
_MOST_RELATIONS = 2**16


class PairCosts(NamedTuple):
    """Each pair of points has a *kind*, such as "adjacent", and each pair of tiles a *relation*.

    Tiles t and u on points p and q cost `costs[kind of (p, q), relations[t, u]]`. A move matters
    only for the pairs of points whose kind it changes, which are few if the kinds are well chosen.
    Those of move m are the rows `first[m]` up to `first[m + 1]` of `changes`. A row has the two
    points, their kind before the move, and the kind of the pair to which the move takes them.
    """

    first: Indices
    changes: Indices
    relations: Shorts
    costs: NDArray[np.int32]

    def change(self, _moves: MoveTable, board: Indices, move: int) -> int:
        first, changes, relations, costs = self
        total = 0
        for row in range(first[move], first[move + 1]):
            relation = relations[board[changes[row, 0]], board[changes[row, 1]]]
            total += costs[changes[row, 3], relation] - costs[changes[row, 2], relation]
        return total


class PairKinds(NamedTuple):
    """A way to sort a rule's pairs of points into kinds, with what each move does to them."""

    kinds: Shorts
    first: Indices
    changes: Indices
    # `drift[j, k]` is the chance that a random walk takes a pair of kind j to one of kind k.
    drift: Array

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self)

    def costs_for(self, colours: Longs, weight: int) -> PairCosts:
        """A pair costs the surprise at finding it so, after a random walk from the goal.

        That is minus the logarithm of the chance, which is compared with the chance on a board that
        is quite mixed. Alike tiles may have come from any pair of homes of their colours.
        """
        if not weight:
            return PairCosts(0 * self.first, self.changes, self.kinds, np.zeros((0, 0), np.int32))
        count, is_apart = len(self.drift), ~np.eye(len(colours), dtype=bool)
        mixed = np.bincount(self.kinds[is_apart], minlength=count) / is_apart.sum()
        relations, starts = self.kinds, np.eye(count)
        _, numbers, sizes = np.unique(colours, return_inverse=True, return_counts=True)
        if sizes.max() > 1:
            relations, starts = self._by_colour(numbers, is_apart)
        costs = -weight * _UNIT * np.log(_FLOOR + starts @ self.drift / np.maximum(mixed, 1e-9))
        return PairCosts(
            self.first, self.changes, relations, np.rint(costs.T).astype(np.int32, "C")
        )

    def _by_colour(self, numbers: Array, is_apart: Array) -> tuple[Shorts, Array]:
        """The relations, and for each the shares of the kinds among the homes of such pairs.

        Pairs of colours that have the same shares are one relation, and are found by hashing.
        """
        pairs = numbers[:, None] * (numbers.max() + 1) + numbers
        keys = np.random.default_rng(0).integers(2**30, size=len(self.drift))
        hashes = np.bincount(pairs.ravel(), (keys[self.kinds] * is_apart).ravel())
        relations = np.unique(hashes, return_inverse=True)[1][pairs] % _MOST_RELATIONS
        starts = np.zeros((relations.max() + 1, len(self.drift)))
        np.add.at(starts, (relations[is_apart], self.kinds[is_apart]), 1)
        return relations.astype(np.uint16), starts / starts.sum(axis=1, keepdims=True).clip(1)


def pair_kinds(images: Indices, kinds: Array, walk: float, is_symmetric: bool) -> PairKinds:
    """`images` has a row for each move. Pairs of kind 0 take least time, so most should be.

    The random walk has a random length, in which a pair changes its kind `walk` times on average.
    If the kind of (p, q) tells that of (q, p), it `is_symmetric`, and only one of them is scored.
    """
    special, rows = np.array(np.nonzero(np.triu(kinds) if is_symmetric else kinds)), []
    for image in images:
        checkpoint()
        sources = np.argsort(image)[special]
        a, b = np.hstack([special, sources[:, kinds[*sources] == 0]])
        before, after = kinds[a, b], kinds[image[a], image[b]]
        rows.append(np.column_stack((a, b, before, after))[before != after].astype(np.uint32))
    changes, first = np.concatenate(rows), np.cumsum([0, *map(len, rows)], dtype=np.uint32)
    sizes = np.bincount(kinds[~np.eye(len(kinds), dtype=bool)])
    flows = np.zeros((len(sizes), len(sizes)))
    a, b = changes[:, :2].T
    np.add.at(flows, tuple(changes[:, 2:].T), 1)
    if is_symmetric:
        moves = np.repeat(range(len(rows)), np.diff(first))
        np.add.at(flows, (kinds[b, a], kinds[images[moves, b], images[moves, a]]), 1)
    rates = (flows - np.diag(flows.sum(axis=1))) / sizes.clip(1)[:, None]
    drift = np.linalg.inv(np.eye(len(sizes)) - walk * rates / -np.diag(rates).min())
    return PairKinds(kinds.astype(np.uint16), first, changes, drift)


def offsets(frames: Indices) -> Array:
    """Pairs are of one kind if some of these moves take one to the other. Kind 0 is the diagonal.

    On a ring that turns, the kind of a pair is how far the second point is ahead of the first.
    """
    size = frames.shape[1]
    kinds = np.where(np.eye(size, dtype=bool), -1, np.arange(size**2).reshape(size, size))
    while True:
        checkpoint()
        before = kinds
        for image in frames:
            kinds = np.minimum(kinds, kinds[np.ix_(image, image)])
        if (kinds == before).all():
            return np.asarray(np.unique(kinds, return_inverse=True)[1])
