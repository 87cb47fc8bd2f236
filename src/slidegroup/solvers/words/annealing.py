"""Bringing most pieces home cheaply, before any 3-cycle is inserted, by simulated annealing.

The energy of a word is its length, and a price for each piece that it leaves astray. A cursor
sweeps through the word, and small changes are tried where it stands. Most are commutators `x y x'
y'`, which move few pieces, and often cost less than their four turns: if y is the next turn, the
change only wraps it in x and x', and if x is the turn after that, it only exchanges the two.

To judge a change it is enough to know, at the cursor, what each slot has and what it should have
for the rest of the word to bring it home. Both are carried along as the cursor moves.
"""

import math
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import Budget
from slidegroup.solvers.words.annealing_kernels import Changes, Weather, list_commutators, sweep
from slidegroup.solvers.words.clusters import Cluster
from slidegroup.solvers.words.insertion import letters_of
from slidegroup.solvers.words.turns import Turns, Word

# The heat, in moves, falls between these. Meanwhile the price of a piece rises between these shares
# of what a 3-cycle would take for it, so that the cheapest gains are made first.
_HEATS, _PRICES = (0.4, 0.22), (0.48, 0.8)
# Those suit commutators that move six slots. Larger ones are riskier, and need up to so much more.
_SMALL_CHANGE, _MOST_BOLDNESS = 6, 1.5
# The work is done in at least so many parts, of at most so many slots. Each part gives one word.
_PARTS, _MOST_FOR_A_PART = 64, 20_000_000
# Where a part ends this far above the best energy, the next starts from the best word again.
_LOST = 10


def changes_for(turns: Turns, clusters: Sequence[Cluster], sort: Array, budget: Budget) -> Changes:
    """The changes to a word that affect only some clusters, given each turn's sort."""
    offsets = np.cumsum([0, *(cluster.slots for cluster in clusters[:-1])], dtype=np.int32)
    action = np.hstack([c.action + offset for c, offset in zip(clusters, offsets, strict=True)])
    rows, moved = np.nonzero(action != np.arange(action.shape[1]))
    single = np.flatnonzero(turns.is_given)
    free = np.array(sorted(single[sort[single] >= 0], key=sort.__getitem__), np.int64)
    changes = Changes(
        action=action,
        first_moved=np.searchsorted(rows, np.arange(len(turns) + 1)),
        moved=moved.astype(np.int32),
        first_shift=np.zeros(len(turns) ** 2 + 1, np.int64),
        shifts=np.empty((0, 2), np.int32),
        sort=sort,
        single=single,
        free=free,
        first_free=np.searchsorted(sort[free], np.arange(sort.max() + 2)),
    )
    # The first pass only counts.
    list_commutators(changes, turns.inverse)
    count = int(changes.first_shift[-1])
    budget.require_memory(8 * count, "the list of commutators")
    changes = changes._replace(shifts=np.empty((count, 2), np.int32))
    list_commutators(changes, turns.inverse)
    return changes


def annealed(
    turns: Turns,
    changes: Changes,
    word: Word,
    looks: Array,
    worth: float,
    work: int,
    budget: Budget,
) -> list[Word]:
    """Words that leave few pieces astray for their length, the best first.

    `looks` has a row for the start and one for the goal. It would take `worth` moves to mend a
    piece later. The `work` is the number of slots to look at, and also seeds the random choices.
    """
    # A word with more turns than there is room for here could not be worth its length.
    words = np.zeros((2, len(word) + math.ceil(worth * looks.shape[1]) + 16), np.int16)
    sizes, random, done = np.array([len(word), 0]), np.array([work]), 0
    words[0, : len(word)], found = word, list[tuple[float, Word]]()
    boldness = _boldness(changes)
    while done < work:
        budget.check()
        heat, share = (boldness * np.interp(done, [0, work], ends) for ends in (_HEATS, _PRICES))
        weather, part = (
            Weather(heat, share * worth, worth),
            min(_MOST_FOR_A_PART, work // _PARTS + 1),
        )
        last, least, spent = sweep(
            letters_of(turns), changes, looks, weather, part, random, words, sizes
        )
        found = sorted([*found, (least, words[1, : sizes[1]].tolist())])[:_PARTS]
        (lowest, best), done = found[0], done + spent
        if last > lowest + _LOST + len(best) / 20:
            words[0, : len(best)], sizes[0] = best, len(best)
    return [word for (_, word), _ in groupby(found)]


def _boldness(changes: Changes) -> float:
    sizes = np.diff(changes.first_shift)
    typical = np.median(sizes[sizes > 0]) if sizes.any() else _SMALL_CHANGE
    return float(np.clip(math.sqrt(typical / _SMALL_CHANGE), 1, _MOST_BOLDNESS))
