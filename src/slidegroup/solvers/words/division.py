"""Dividing a puzzle into clusters that 3-cycles can finish, and a small puzzle for phases.

3-cycles change no parity and no sum of twists. *Free* turns, which leave the small puzzle alone,
can put some parities right. Any other parity, and any sum of twists, joins the small puzzle as a
ring.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from slidegroup.groups.linear import Combinations, Span
from slidegroup.model.arrays import Array
from slidegroup.solvers.words.clusters import Cluster
from slidegroup.solvers.words.turns import Turns, Word


class Division:
    """Some clusters are plain, and the small puzzle has all that their 3-cycles cannot mend."""

    def __init__(
        self, turns: Turns, awkward: Sequence[Cluster], plain: Sequence[Cluster], colours: Array
    ):
        self.turns, self.plain = turns, plain
        self._points = np.unique(np.concatenate([[], *(c.riders.ravel() for c in awkward)])).astype(
            int
        )
        self._twisting = [cluster for cluster in plain if cluster.twists(turns.moves).any()]
        # Two pieces that are alike can be exchanged unseen, so then any parity will do.
        self._even = [cluster for cluster in plain if not cluster.has_twins(colours)]
        outside = self._outside_parities(turns.images)
        is_free = (outside == np.arange(outside.shape[1])).all(axis=1)
        parities = self._parities(turns.images)
        self._free = sorted(np.flatnonzero(is_free).tolist(), key=lambda turn: turns.cost[turn])
        vectors = [_sparse(parities[turn]) for turn in self._free]
        self._span = Span([2] * len(self._even), vectors)
        self._mending = Combinations(Span(self._span.moduli), vectors[::-1], 2)
        lasting = self._lasting_parities(turns.moves)
        firsts = {column.tobytes(): number for number, column in enumerate(lasting.T)}.values()
        self._lasting = [column for column in firsts if lasting[:, column].any()]
        # A first row of zeros makes sure that sort 0 is the one that changes no parity.
        rows = np.pad(parities, [(1, 0), (1, 0)])
        self.sort = np.where(
            is_free, np.unique(rows, axis=0, return_inverse=True)[1].ravel()[1:], -1
        )

    @cached_property
    def small(self) -> Turns | None:
        """The small puzzle, with the same numbers for its moves; None if it has no points."""
        moves = self.seen_small(self.turns.moves)
        return Turns(moves, self.turns.made_of) if moves.shape[1] else None

    def seen_small(self, permutations: Array) -> Array:
        """What some permutations of the whole puzzle do to the small one."""
        lasting = self._lasting_parities(permutations)[:, self._lasting].T
        rows = self._outside_parities(permutations)
        return with_rings(rows, [(column, 2) for column in lasting])

    def with_parities_mended(self, where: Array, word: Word) -> Word:
        """A word that solves the small puzzle, and then the turns that make all parities even."""
        odd = _sparse(self._parities(self.turns.after(where, word)[None])[0])
        counts = self._mending.cancelling(odd)
        assert counts is not None
        return self.turns.tidied([*word, *(self._free[-1 - number] for number in counts)])

    def _outside_parities(self, permutations: Array) -> Array:
        rows = np.searchsorted(self._points, permutations[:, self._points])
        return with_rings(rows, [(c.twists(permutations), c.faces) for c in self._twisting])

    def _parities(self, permutations: Array) -> Array:
        columns = [cluster.are_odd(permutations) for cluster in self._even]
        return np.array(columns, np.int64).reshape(len(columns), len(permutations)).T

    def _lasting_parities(self, permutations: Array) -> Array:
        """What is left of the parities when the free turns have mended all that they can."""
        rows = self._parities(permutations)
        for row in rows:
            lasting = list(self._span.reduced(_sparse(row)))
            row[:] = 0
            row[lasting] = 1
        return rows


def with_rings(rows: Array, rings: Iterable[tuple[Array, int]]) -> Array:
    """Permutations of more points. Each ring has a size, and each row turns it by so many steps."""
    for steps, size in rings:
        rows = np.hstack([rows, rows.shape[1] + (np.arange(size) + steps[:, None]) % size])
    return rows


def _sparse(row: Array) -> dict[int, int]:
    return dict.fromkeys(np.flatnonzero(row).tolist(), 1)
