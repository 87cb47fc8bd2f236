"""Retracing a short scramble of a large puzzle, from the position alone.

Insertions take dozens of moves however near the goal a position is. But a few moves leave marks.
Call two points *bonded* if nearly the same moves shift them, as with stickers that lie side by side
on a cube. A move breaks the bonds that cross its cut, and undoing it mends them. So a narrow beam
that mends the most bonds usually finds a scramble of ten moves or so, played backwards.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array, numbered_moves
from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.runtime.budget import Budget, checkpoint
from slidegroup.runtime.cache import derived
from slidegroup.runtime.errors import OutOfMemory
from slidegroup.solvers.near_pairs import hashes, with_new_keys
from slidegroup.solvers.words.plan import turns_of
from slidegroup.solvers.words.turns import Turns

# Bonds are grown from so many pairs of points, until there are about so many for each point,
# or so many images of them under all the moves.
_SEEDS, _BONDS_FOR_A_POINT, _MOST_IMAGES = 256, 16, 20_000_000
# A position is near the goal if it has less than this share of a long scramble's broken bonds.
_NEAR, _LONG_SCRAMBLE = 0.93, 300
# What a nominal second buys, and the least effort that is likely to succeed.
_LOOKS_A_SECOND, LEAST_EFFORT = 2e8, 0.25
# The beam gives up after so many moves that bring no better position.
_PATIENCE = 4
_CODES = 1 << 21
# A wider beam would go too long between two checks of the budget.
_MOST_LOOKS, _BYTES_FOR_A_LOOK = 20_000_000, 24


class _Bonds(NamedTuple):
    """Pairs of points. Those of one kind are taken to each other by the moves that shift both."""

    ends: Array
    kinds: Array
    # The turns that are one move, or undo one.
    steps: Array
    # The bonds that cross each step's cut begin at `first[step]` of `crossing`. After the step they
    # hold the tiles that were on the points in `sources`.
    first: Array
    crossing: Array
    sources: Array

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self)


class Retracing:
    """Beam searches for one position. The same effort always gives the same moves."""

    def __init__(self, position: Position, bonds: _Bonds):
        self._position, self._bonds = position, bonds
        self._turns = turns_of(position.puzzle.plain)
        self._images = self._turns.images[bonds.steps]
        self._goal = np.array(position.puzzle.goal.colours, np.int32)
        # A bond is whole if the goal has its two colours on some bond of its kind. That is looked
        # up by a sum of random codes: one for each of the colours, and one for the kind.
        size = 3, max(len(self._goal), _SEEDS)
        codes = np.random.default_rng(0).integers(_CODES // 3, size=size, dtype=np.int32)
        *self._codes, kind_codes = codes
        self._kind_codes, self._is_broken = kind_codes[bonds.kinds], np.ones(_CODES, bool)
        self._is_broken[self._keys(self._goal[None], bonds.ends, self._kind_codes)] = False

    def is_near(self) -> bool:
        """Whether the position has clearly more whole bonds than a long scramble leaves."""
        far = self._goal
        for move in np.random.default_rng(0).integers(len(self._images), size=_LONG_SCRAMBLE):
            far = far[self._images[move]]
        here, there = self._broken(np.array([self._position.colours, far])).sum(axis=0)
        return bool(here < _NEAR * there)

    def __call__(self, effort: float, bound: int, budget: Budget) -> list[Move] | None:
        """Try for a solution of fewer than `bound` moves, in about `effort` nominal seconds."""
        boards, images = np.array([self._position.colours], np.int32), self._images
        least, looks = self._broken(boards).sum(), len(self._bonds.crossing) + boards.size
        # Later moves break fewer bonds, so the scramble may be some times as long as it looks.
        longest = int(4 * least * len(images) / len(self._bonds.crossing)) + _PATIENCE
        width = 1 + int(effort * _LOOKS_A_SECOND / looks / longest)
        if width * looks > min(_MOST_LOOKS, budget.memory_allowed // _BYTES_FOR_A_LOOK):
            raise OutOfMemory("a wider beam does not fit")
        words, seen, stalled = np.zeros((1, 0), np.int32), hashes(boards), 0
        while words.shape[1] < min(longest, bound - 1) and stalled < _PATIENCE and len(boards):
            budget.check()
            scores = self._scores_of_children(boards).ravel()
            parents, made = np.divmod(np.argsort(scores, kind="stable")[: 3 * width], len(images))
            children = np.empty((len(made), boards.shape[1]), np.int32)
            np.put_along_axis(children, images[made], boards[parents], axis=1)
            words = np.column_stack([words[parents], made])
            if len(solved := words[(children == self._goal).all(axis=1)]):
                moves = numbered_moves(self._position.puzzle.plain)
                return [moves[k] for k in self._turns.spelt(self._bonds.steps[solved[0]])]
            seen, new = with_new_keys(seen, hashes(children))
            boards, words = children[new[:width]], words[new[:width]]
            stalled, least = 0 if scores.min() < least else stalled + 1, min(least, scores.min())
        return None

    def _scores_of_children(self, boards: Array) -> Array:
        """For each board and each step, how many bonds are broken after it."""
        *_, first, crossing, sources = self._bonds
        before = self._broken(boards).view(np.int8)
        after = self._is_broken.take(self._keys(boards, sources, self._kind_codes[crossing]))
        changes = after.view(np.int8) - before[crossing]
        by_step = [changes[start:end].sum(axis=0, dtype=np.int32) for start, end in pairwise(first)]
        return np.asarray(before.sum(axis=0) + by_step).T

    def _broken(self, boards: Array) -> Array:
        return self._is_broken.take(self._keys(boards, self._bonds.ends, self._kind_codes))

    def _keys(self, boards: Array, ends: Array, kind_codes: Array) -> Array:
        """A row for each bond and a column for each board, as whole rows are quick to gather."""
        keys: Array = self._codes[0].take(boards.T).take(ends[0], axis=0)
        keys += self._codes[1].take(boards.T).take(ends[1], axis=0)
        keys += kind_codes[:, None]
        return keys


def retracing(position: Position) -> Retracing | None:
    """The search, if the rule has bonds and the position seems to be near the goal."""
    if not turns_of(position.puzzle.plain).is_complete:
        return None
    bonds = _bonds_of(turns_of(position.puzzle.plain))
    search = Retracing(position, bonds) if len(bonds.crossing) else None
    return search if search and search.is_near() else None


@derived
def _bonds_of(turns: Turns) -> _Bonds:
    steps = np.flatnonzero(turns.is_given | turns.is_given[turns.inverse])
    images, degree = turns.images[steps], turns.degree
    moved = images != np.arange(degree)
    most = min(_BONDS_FOR_A_POINT * degree, _MOST_IMAGES // len(images))
    keys, found = np.zeros(0, np.int64), list[Array]()
    for kind, latest in enumerate(_seeds(moved)[:, :, None]):
        while latest.size and len(keys) <= most:
            checkpoint()
            keys, new = with_new_keys(keys, latest[0] * degree + latest[1])
            found.append(np.vstack([latest := latest[:, new], np.full(len(new), kind)]))
            moves, bonds = np.nonzero(moved[:, latest[0]] & moved[:, latest[1]])
            latest = images[moves, latest[:, bonds]]
    # A kind that was not finished is left out.
    rows = np.hstack(found)
    ends, kinds = np.vsplit(rows[:, rows[2] < rows[2, -1] + (len(keys) <= most)], [2])
    moves, crossing = np.nonzero(moved[:, ends[0]] != moved[:, ends[1]])
    first = np.searchsorted(moves, np.arange(len(images) + 1))
    sources = np.argsort(images)[moves, ends[:, crossing]]
    return _Bonds(ends, kinds[0], steps, first, crossing, sources)


def _seeds(moved: Array) -> Array:
    """Some pairs of points: each has a random one, and one that the fewest moves part from it."""
    random, shifts = np.random.default_rng(0), moved.astype(np.float32)
    points, counts = random.permutation(np.flatnonzero(moved.any(axis=0)))[:_SEEDS], shifts.sum(0)
    parting = counts[points, None] + counts - 2 * shifts[:, points].T @ shifts
    # Points that no move parts, such as the stickers of one piece, tell nothing.
    parting[parting == 0] = np.inf
    partners = (parting + random.random(parting.shape) / 2).argmin(axis=1)
    return np.column_stack([points, partners])
