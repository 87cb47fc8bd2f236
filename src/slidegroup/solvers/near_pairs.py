"""Finding the pairs of rows that differ in only a few columns, without comparing every pair.

Deal the columns into `radius + 1` hands. Two rows that differ in at most `radius` columns must
agree on one whole hand. So the rows are sorted by each hand in turn, and only those that agree on
it are compared. With more hands, they must agree on several, which takes more sorts but fewer
comparisons.
"""

from collections.abc import Iterator
from itertools import combinations
from math import comb

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import checkpoint

# Sorting a row costs about as much as comparing so many pairs.
_PAIRS_A_SORT = 4
_MOST_SORTS = 250
_BYTES_AT_ONCE = 4_000_000


class NearPairs:
    """The pairs of a row of `first` and a row of `second` that are of one kind, and nearly equal.

    Rows are of bytes, and `kinds` has a number for each row of the two. Iterating gives the pairs'
    row numbers in batches; a pair may come more than once. `work` is about how many pairs that
    takes comparing.

    >>> rows, kinds = np.array([[1, 2, 3], [1, 2, 4], [5, 6, 4]], np.uint8), np.zeros(3, int)
    >>> pairs = NearPairs(rows, rows, (kinds, kinds), radius=1)
    >>> sorted({(int(a), int(b)) for batch in pairs for a, b in zip(*batch) if a < b})
    [(0, 1)]
    """

    def __init__(self, first: Array, second: Array, kinds: tuple[Array, Array], radius: int):
        self._rows, self._kinds, self._radius = (padded(first), padded(second)), kinds, radius
        columns, sort = first.shape[1], _PAIRS_A_SORT * (len(first) + len(second))
        # With no columns to agree on, every pair of one kind is compared.
        self._sorts: list[list[int]] = [[]]
        self.work = sort + int(self._matches([])[2].sum())
        for hands in range(radius + 1, columns + 1):
            count = comb(hands, radius)
            if count > _MOST_SORTS or count * sort >= self.work:
                break
            chosen = combinations(range(hands), hands - radius)
            sorts = [[c for c in range(columns) if c % hands in some] for some in chosen]
            work = count * (sort + int(self._matches(sorts[0])[2].sum()))
            if work < self.work:
                self._sorts, self.work = sorts, work

    def __iter__(self) -> Iterator[tuple[Array, Array]]:
        first, second = self._rows
        at_once = max(1, _BYTES_AT_ONCE // first.shape[1])
        for columns in self._sorts:
            order, starts, counts = self._matches(columns)
            ends = np.cumsum(counts)
            for low in range(0, int(counts.sum()), at_once):
                checkpoint()
                # The candidates are numbered in one run, and these are the ones from `low` on.
                high = min(low + at_once, int(ends[-1]))
                top, bottom = np.searchsorted(ends, [low, high - 1], "right")
                rows = np.arange(top, bottom + 1)
                taken = np.minimum(ends[rows], high) - np.maximum(ends[rows] - counts[rows], low)
                ones = np.repeat(rows, taken)
                others = order[
                    np.arange(low, high) + np.repeat((starts + counts - ends)[rows], taken)
                ]
                unlike = first.take(ones, axis=0) != second.take(others, axis=0)
                distances = sum(np.bitwise_count(unlike.view(np.uint64)).T.astype(np.int32))
                near = np.flatnonzero(distances <= self._radius)
                yield ones[near], others[near]

    def _matches(self, columns: list[int]) -> tuple[Array, Array, Array]:
        """The rows of `second` in order, and for each of `first` the run that agrees with it.

        Rows are sorted by a hash. A collision only adds a pair that is then found not to be near.
        """
        checkpoint()
        ours, theirs = (
            # The kind is kept exactly, in the low bits.
            hashes(rows[:, columns]) << np.uint64(28) | kinds.astype(np.uint64)
            for rows, kinds in zip(self._rows, self._kinds, strict=True)
        )
        order, by_key = np.argsort(theirs, kind="stable"), np.argsort(ours)
        starts, ends = np.empty((2, len(ours)), np.int64)
        starts[by_key] = np.searchsorted(theirs := theirs[order], ours := ours[by_key], "left")
        ends[by_key] = np.searchsorted(theirs, ours, "right")
        return order, starts, ends - starts


def padded(rows: Array) -> Array:
    """The bytes of each row, with zeros after them to make whole words."""
    data = np.ascontiguousarray(rows).view(np.uint8)
    return np.pad(data, [(0, 0), (0, -data.shape[1] % 8 if data.shape[1] else 8)])


def with_new_keys(known: Array, keys: Array) -> tuple[Array, Array]:
    """Some distinct keys with more added, sorted; and the index in `keys` of each that is new."""
    union, firsts = np.unique(np.concatenate([known, keys]), return_index=True)
    return union, np.sort(firsts[firsts >= len(known)]) - len(known)


def hashes(rows: Array) -> Array:
    """A 64-bit hash of each row, whose low bits are as good as its high ones."""
    words = padded(rows).view(np.uint64)
    mixed = np.zeros(len(rows), np.uint64)
    for column in words.T:
        mixed = (mixed ^ column) * np.uint64(0x9E3779B97F4A7C15)
        mixed ^= mixed >> np.uint64(32)
    return mixed
