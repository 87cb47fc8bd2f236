"""Finishing a word by inserting 3-cycles, each at the time where most of its turns cancel.

A 3-cycle that is inserted anywhere in a word changes the end result by another 3-cycle: that of the
same three pieces. So each cycle that would help at the end can be made at any time, and the
cheapest time is usually far cheaper than the end. Clusters are finished one after another, by a
beam of words that are ranked by their length and by the pieces still astray.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import Budget, checked
from slidegroup.solvers.words.clusters import Cluster
from slidegroup.solvers.words.insertion_kernels import (
    NO_PRICE,
    Letters,
    Offers,
    Words,
    faults,
    insert_cycles,
    price_cycles,
)
from slidegroup.solvers.words.three_cycles import ThreeCycles
from slidegroup.solvers.words.turns import Turns, Word

# For one word, at most so many useful cycles are priced.
_MOST_OFFERS = 400
# Mending a piece costs about this share of the shortest 3-cycle.
_SHARE_OF_A_CYCLE = 0.2
# The budget is checked after about so many prices have been looked up.
_SLICE = 10_000_000
_MOST_BYTES, _BYTES_FOR_AN_OFFER = 600_000_000, 60


def letters_of(turns: Turns) -> Letters:
    return Letters(turns.meets, turns.cost, turns.inverse, turns.family)


def worth_of_a_piece(table: ThreeCycles) -> float:
    """About how many moves insertion takes for each piece that is astray."""
    return _SHARE_OF_A_CYCLE * table.shortest


def finished(
    turns: Turns,
    tables: dict[Cluster, ThreeCycles],
    words: Sequence[Word],
    colours: tuple[Array, Array],
    prices: float,
    budget: Budget,
) -> Word | None:
    """One of some words, with cycles inserted so that it takes one colouring to another.

    The words, the most promising first, must be right already outside the clusters, and in their
    parities and sums of twists. The beam is as wide as looking up so many `prices` allows.
    """
    (have, want), longest = colours, max(map(len, words))
    # A word is held with its offers, and with twice as many children as are kept.
    each = _BYTES_FOR_AN_OFFER * _MOST_OFFERS + 12 * (longest + turns.degree)
    width = math.ceil(prices / prices_for(turns, tables, words[0], have, want))
    width = max(1, min(width, min(_MOST_BYTES, budget.memory_allowed // 2) // each))
    words = words[:width]
    ends = [_after(turns, word, have) for word in checked(words, 1)]
    looks = {cluster: cluster.looks(want, *ends) for cluster in checked(tables, 1)}
    astray = {cluster: _astray(cluster, looks[cluster]) for cluster in tables}
    # Words from different roots leave different work in the clusters still to come.
    later = sum(worth_of_a_piece(tables[cluster]) * astray[cluster] for cluster in tables)
    rows = np.array([word + [0] * (longest - len(word)) for word in words], np.int16)
    sizes, lengths = (np.array([*map(measure, words)]) for measure in (len, turns.length))
    beam = Words(rows, sizes, lengths, rows, sizes, np.arange(len(words)))
    for cluster, table in tables.items():
        later = later - worth_of_a_piece(table) * astray[cluster]
        beam = beam._replace(have=looks[cluster][1 + beam.root], astray=astray[cluster][beam.root])
        stage = _Stage(letters_of(turns), cluster, table, looks[cluster][0], later, width)
        if not (solved := list(stage.solutions(beam, budget))):
            return None
        beam = _joined(solved)
        beam = _rows(beam, np.argsort(stage.promise(beam), kind="stable")[:width])
    return list(beam.turns[0, : beam.size[0]].tolist())


class _Stage(NamedTuple):
    """The work on one cluster. `later` has for each root the moves that the others will take."""

    letters: Letters
    cluster: Cluster
    table: ThreeCycles
    want: Array
    later: Array
    width: int

    def promise(self, beam: Words) -> Array:
        """The length of each word, with the estimate for the clusters after this one."""
        return np.asarray(beam.length + self.later[beam.root])

    def solutions(self, beam: Words, budget: Budget) -> Iterator[Words]:
        """Insert one cycle in every word, round after round, and give out those that are done."""
        best = math.inf
        for round_ in range(2 * self.cluster.pieces + 4):
            if (is_done := beam.astray == 0).any():
                yield _rows(beam, is_done)
                best = min(best, self.promise(beam)[is_done].min())
            if not (is_open := ~is_done & (self.promise(beam) < best)).any():
                return
            beam = _rows(beam, is_open)
            offers = self._offers(beam, budget)
            if round_ > self.cluster.pieces:
                # It is always cheap to undo the last cycle, so a narrow beam can go to and fro.
                gains = np.where(offers.price < NO_PRICE, offers.gain, -NO_PRICE)
                offers.price[gains < gains.max(axis=1, keepdims=True)] = NO_PRICE
            beam = self._children(beam, offers)

    def _offers(self, beam: Words, budget: Budget) -> Offers:
        letters, cluster, table, want = self[:4]
        shape = len(beam.size), _MOST_OFFERS
        offers = Offers(np.empty((*shape, 3), np.int32), *np.zeros((4, *shape), np.int32))
        step = 1 + _SLICE // (_MOST_OFFERS * beam.turns.shape[1] + cluster.slots**3)
        for first in range(0, len(beam.size), step):
            budget.check()
            part = slice(first, first + step)
            words, priced = _rows(beam, part), Offers(*(column[part] for column in offers))
            price_cycles(letters, table, cluster.action, want, cluster.faces, words, priced)
        return offers

    def _children(self, beam: Words, offers: Offers) -> Words:
        """The words that the best offers lead to."""
        letters, cluster, table = self[:3]
        left = beam.astray[:, None] - offers.gain
        scores = self.promise(beam)[:, None] + offers.price + worth_of_a_piece(table) * left
        # The same cycles in another order make the same word, so some of those chosen will go.
        count = min(2 * self.width - 1, int((offers.price < NO_PRICE).sum()))
        chosen = np.argpartition(scores, max(0, count - 1), axis=None)[:count]
        chosen = chosen[np.argsort(scores.flat[chosen], kind="stable")]
        pairs = np.stack(np.unravel_index(chosen, scores.shape), axis=1)
        rows = np.zeros((count, beam.size.max() + table.longest), np.int16)
        children = _rows(beam._replace(turns=beam.size), pairs[:, 0])
        children = children._replace(turns=rows, astray=left.flat[chosen])
        insert_cycles(letters, table, cluster.action, cluster.faces, beam, offers, pairs, children)
        firsts = {row.tobytes(): number for number, row in reversed([*enumerate(rows)])}
        return _rows(children, np.array(sorted(firsts.values())[: self.width], np.int64))


def prices_for(
    turns: Turns, tables: dict[Cluster, ThreeCycles], word: Word, have: Array, want: Array
) -> float:
    """About how many prices are looked up for each word of the beam's width."""
    end, prices = _after(turns, word, have), 1.0
    astray = {cluster: _astray(cluster, cluster.looks(want, end))[0] for cluster in tables}
    size = len(word) + sum(count * worth_of_a_piece(tables[c]) / 2 for c, count in astray.items())
    for cluster, count in astray.items():
        times = size * (cluster.action != np.arange(cluster.slots)).any(axis=1).mean()
        offers, rounds = min(_MOST_OFFERS, count**2 / 2), count / 2.5
        # Each core whose first turn merges is written out, to see how much of it cancels.
        table = tables[cluster]
        cores = len(table.cores) * 3 * cluster.faces / cluster.slots**3
        offers *= 1 + cores * table.shortest / len(turns.families)
        prices += rounds * (times * (offers + cluster.slots) + 3 * size + 2 * cluster.slots**2)
    return prices


def _astray(cluster: Cluster, looks: Array) -> Array:
    """For each row of looks after the first, which is the goal, how far it is from that."""
    return np.array([faults(row, looks[0], cluster.faces) for row in looks[1:]])


def _after(turns: Turns, word: Word, colours: Array) -> Array:
    after = np.empty_like(colours)
    after[turns.after(np.arange(turns.degree), word)] = colours
    return after


def _rows(beam: Words, rows: Array | slice) -> Words:
    return Words(*(column[rows] for column in beam))


def _joined(beams: list[Words]) -> Words:
    widest = max(beam.turns.shape[1] for beam in beams)
    padding = [[(0, 0), (0, widest - beam.turns.shape[1])] for beam in beams]
    even = [b._replace(turns=np.pad(b.turns, pad)) for b, pad in zip(beams, padding, strict=True)]
    return Words(*map(np.concatenate, zip(*even, strict=True)))
