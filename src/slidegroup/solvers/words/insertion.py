"""Finishing a word by inserting 3-cycles, each at the time where most of its turns cancel.

A 3-cycle that is inserted anywhere in a word changes the end result by another 3-cycle: that of the
same three pieces. So each cycle that would help at the end can be made at any time, and the
cheapest time is usually far cheaper than the end. Clusters are finished one after another, by a
beam of words that are ranked by their length and by the pieces still astray.
"""

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import Budget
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
MOST_OFFERS = 400
# Mending a piece costs about this share of the shortest 3-cycle.
SHARE_OF_A_CYCLE = 0.25
# The budget is checked after about so many prices have been looked up.
_SLICE = 10_000_000
_MOST_BYTES, _BYTES_FOR_AN_OFFER = 600_000_000, 60


def letters_of(turns: Turns) -> Letters:
    return Letters(turns.meets, turns.cost, turns.inverse, turns.family)


def finished(
    turns: Turns,
    tables: dict[Cluster, ThreeCycles],
    word: Word,
    have: Array,
    want: Array,
    width: int,
    budget: Budget,
) -> Word | None:
    """A word with cycles inserted, so that it takes the colours `have` to `want`.

    It must be right already outside the clusters, and in their parities and sums of twists.
    """
    after = _after(turns, word, have)
    # A word is held with its offers, and with twice as many children as are kept.
    each = _BYTES_FOR_AN_OFFER * MOST_OFFERS + 12 * (len(word) + turns.degree)
    width = max(1, min(width, min(_MOST_BYTES, budget.memory_allowed // 2) // each))
    rows, lengths = np.array([word], np.int16), np.array([turns.length(word)])
    beam: Words | None = Words(rows, np.array([len(word)]), lengths, rows)
    for cluster, table in tables.items():
        if beam is not None:
            looks, wanted = cluster.looks(after, want)
            beam = beam._replace(have=np.tile(looks, (len(beam.size), 1)))
            beam = _with_cluster_solved(turns, cluster, table, beam, wanted, width, budget)
    return None if beam is None else list(beam.turns[0, : beam.size[0]].tolist())


def prices_for_one_word(
    turns: Turns, tables: dict[Cluster, ThreeCycles], word: Word, have: Array, want: Array
) -> float:
    """About how many prices `finished` looks up for each word of its width."""
    after, prices = _after(turns, word, have), 1.0
    looks = {cluster: cluster.looks(after, want) for cluster in tables}
    astray = {c: faults(looks[c][0], looks[c][1], c.faces) for c in tables}
    size = len(word) + sum(astray.values())
    for cluster, count in astray.items():
        times = size * (cluster.action != np.arange(cluster.slots)).any(axis=1).mean()
        offers = min(MOST_OFFERS, count**2 / 2)
        prices += count / 2.5 * (times * (offers + cluster.slots) + 3 * size + 2 * cluster.slots**2)
    return prices


def _after(turns: Turns, word: Word, colours: Array) -> Array:
    after = np.empty_like(colours)
    after[turns.after(np.arange(turns.degree), word)] = colours
    return after


def _with_cluster_solved(
    turns: Turns,
    cluster: Cluster,
    table: ThreeCycles,
    beam: Words,
    want: Array,
    width: int,
    budget: Budget,
) -> Words | None:
    """The shortest words found, the best first. Each round inserts one cycle in every word."""
    astray = np.full(len(beam.size), faults(beam.have[0], want, cluster.faces))
    letters, solved, best = letters_of(turns), [], NO_PRICE
    for _ in range(2 * cluster.pieces + 4):
        if (astray == 0).any():
            solved.append(_rows(beam, astray == 0))
            best = min(best, solved[-1].length.min())
        if not (is_open := (astray > 0) & (beam.length < best)).any():
            break
        beam, astray = _rows(beam, is_open), astray[is_open]
        offers = _offers(letters, cluster, table, beam, want, budget)
        left = astray[:, None] - offers.gain
        scores = beam.length[:, None] + offers.price + SHARE_OF_A_CYCLE * table.shortest * left
        # The same cycles in another order make the same word, so some of those chosen will go.
        count = min(2 * width - 1, int((offers.price < NO_PRICE).sum()))
        chosen = np.argpartition(scores, max(0, count - 1), axis=None)[:count]
        chosen = chosen[np.argsort(scores.flat[chosen], kind="stable")]
        children = Words(
            np.empty((count, beam.size.max() + table.longest), np.int16),
            np.empty(count, np.int64),
            np.empty(count, np.int64),
            np.empty((count, cluster.slots), np.int16),
        )
        pairs = np.stack(np.unravel_index(chosen, scores.shape), axis=1)
        insert_cycles(letters, table, cluster.action, cluster.faces, beam, offers, pairs, children)
        distinct = list(
            {row.tobytes(): k for k, row in reversed(list(enumerate(children.turns)))}.values()
        )
        kept = np.array(sorted(distinct)[:width], np.int64)
        beam, astray = _rows(children, kept), left.flat[chosen[kept]]
    if not solved:
        return None
    widest = max(each.turns.shape[1] for each in solved)
    padded = [
        w._replace(turns=np.pad(w.turns, [(0, 0), (0, widest - w.turns.shape[1])])) for w in solved
    ]
    beam = Words(*map(np.concatenate, zip(*padded, strict=True)))
    return _rows(beam, np.argsort(beam.length, kind="stable")[:width])


def _offers(
    letters: Letters, cluster: Cluster, table: ThreeCycles, beam: Words, want: Array, budget: Budget
) -> Offers:
    shape = len(beam.size), MOST_OFFERS
    offers = Offers(np.empty((*shape, 3), np.int32), *np.zeros((4, *shape), np.int32))
    step = 1 + _SLICE // (MOST_OFFERS * beam.turns.shape[1] + cluster.slots**3)
    for first in range(0, len(beam.size), step):
        budget.check()
        part = slice(first, first + step)
        priced = Offers(*(column[part] for column in offers))
        price_cycles(letters, table, cluster.action, want, cluster.faces, _rows(beam, part), priced)
    return offers


def _rows(beam: Words, rows: Array | slice) -> Words:
    return Words(*(column[rows] for column in beam))
