"""The breadth-first sweep over an index, which makes both depth tables and pattern databases.

An ordinary breadth-first search takes one position at a time, makes each move, and works out the
number of the result. The sweep does none of that. The index has split each position into a
*layout* (where the hole is, and which cells hold the tracked tiles) and an *arrangement* (how those
tiles lie among their cells). Each layout has one bit for each arrangement, set once that position
has been reached.

A move does the same thing to every arrangement of a layout, so it maps the layout's whole bit set
to another layout's. Most moves leave the arrangement alone, or only exchange whole words, and then
one OR handles sixty positions. The rest also shuffle the bits within a word, which takes eight
look-ups in small tables.

One layer goes like this:

1. *Wake* each layout that is not yet full, and has a step to a layout that the last layer changed.
2. Each of those *pulls*: it ORs together the bit sets that its steps lead to, mapped back through
   the steps. A bit that it did not have before is a position one move further from the goal.
3. Count the new bits, and if depths are wanted, write them into the *planes*: plane p has a bit
   set for each position whose depth has bit p set.

A layout writes only to its own bits, so threads share out the layouts and need no locks. It must
not read bits that were set in the same layer. If the layouts form a bipartite graph that cannot
happen, as a layer reads one side and writes the other. Otherwise each layout has two copies of its
bits, and they take turns.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import Budget
from slidegroup.tables.index.arrangements import COSET
from slidegroup.tables.index.fibres import Fibre
from slidegroup.tables.index.steps import Index
from slidegroup.tables.sweep.kernels import (
    Reached,
    Steps,
    Task,
    finish_layer,
    pull_layouts,
    wake_layouts,
)

# Words that a thread takes at a time, and the runs in a call of the kernel: under 0.1 s of work.
_RUN, _RUNS = 30_000, 500
# Words that are worth waking a thread for.
_SMALLEST_SLICE = 100_000
NO_PLANES = np.zeros((0, 0), np.int64)

# The last five fields of `Steps`.
Plans = tuple[Array, Array, Array, Array, Array]


class Layer(NamedTuple):
    """The layouts that have positions at one distance, how many each has, and some as words."""

    layouts: Array
    gains: Array
    examples: Array


class Sweep:
    """Distances to the nearest of some *seeds*, given by layout and code, one layer at a time."""

    def __init__(self, index: Index, layouts: ArrayLike, codes: ArrayLike, reversible: bool):
        seeds, codes = (
            np.ravel(part).astype(np.int64) for part in np.broadcast_arrays(layouts, codes)
        )
        in_place = index.bipartite and not np.ptp(index.sides[seeds])
        count = len(index.rows)
        self.reached = Reached(
            np.zeros((1 if in_place else 2, count, index.words), np.int64),
            np.zeros(count, np.uint8),
            np.zeros(count, np.uint8),
        )
        # The arrangements of each layout that are not reached yet.
        self.missing = np.full(count, index.fibre.size, np.int32)
        plans = plans_of(index.fibre, index.cosets, index.shuffles)
        self._steps = Steps(index.first_step, index.targets, index.rearrangements, *plans)
        self._pullers = (index.first_step, index.targets) if reversible else _pullers_of(index)
        self._asleep, self._awake = np.ones(count, np.uint8), np.empty(count + 1, np.int32)
        words, bits = np.divmod(index.fibre.bits[codes], 64)
        words, bits = np.unique([seeds * index.words + words, bits], axis=1)
        np.bitwise_or.at(self.reached.bits.reshape(-1), words, 1 << bits)
        met, gains = np.unique(words // index.words, return_counts=True)
        self.reached.changed[met] = 1
        self.missing[met] -= gains
        self.layer = Layer(
            met.astype(np.int32), gains.astype(np.int32), np.column_stack([words, 1 << bits])
        )

    def advance(
        self, budget: Budget, planes: Array = NO_PLANES, code: int = 0, examples: int = 0
    ) -> bool:
        """Find the next layer, and write `code` in `planes` for it; False if there is none."""
        count = wake_layouts(
            *self._pullers, self.layer.layouts, self.missing, self._asleep, self._awake
        )
        awake = np.sort(self._awake[:count])
        gains, found = pull_layer(self._steps, self.reached, awake, budget, planes, code, examples)
        gained = finish_layer(self.reached, self.missing, self.layer.layouts, awake, gains)
        if not gained:
            return False
        self.layer = Layer(awake[:gained], gains[:gained], found)
        return True


def pull_layer(
    steps: Steps,
    reached: Reached,
    awake: Array,
    budget: Budget,
    planes: Array = NO_PLANES,
    code: int = 0,
    examples: int = 0,
) -> tuple[Array, Array]:
    """Add a layer to the layouts that are awake. Returns each one's gain, and some new words."""
    count, gains = len(awake), np.empty(len(awake), np.int32)
    cost = (reached.bits.shape[2] + 8) * max(1, len(steps.targets) // (len(steps.first) - 1))
    task = Task(awake, max(1, _RUN // cost), np.zeros(1, np.int64), gains, planes, code)
    threads = max(1, min(budget.threads_allowed, count * cost // _SMALLEST_SLICE))
    found = [np.empty((0, 2), np.int64)]

    def pull() -> None:
        while task.taken[0] * task.run < count:
            budget.check()
            words = np.empty((examples, 2), np.int64)
            found.append(words[: pull_layouts(steps, reached, task, _RUNS, words)])

    if threads == 1:
        pull()
    else:
        with ThreadPoolExecutor(threads - 1) as helpers:
            others = [helpers.submit(pull) for _ in range(threads - 1)]
            pull()
        for other in others:
            other.result()
    return gains, np.concatenate(found)


def plans_of(fibre: Fibre, cosets: Array, shuffles: Array) -> Plans:
    """What some rearrangements do to a layout's words, from their `coset_moves`."""
    coset = fibre.within
    # If few shuffles are possible, the tables of all of them are made once, for every puzzle.
    is_few = max(coset.size, shuffles.max() + 1) == coset.size <= COSET
    used = np.arange(coset.size) if is_few else np.unique(shuffles)
    shuffles = np.searchsorted(used, shuffles).astype(np.uint16)
    in_turn = np.argsort(shuffles, axis=1, kind="stable")
    plans = np.empty((*shuffles.shape, 3), np.uint16)
    plans[..., 0] = fibre.span * in_turn
    plans[..., 1] = fibre.span * np.take_along_axis(cosets, in_turn, axis=1)
    plans[..., 2] = np.take_along_axis(shuffles, in_turn, axis=1)
    terms = _every_term(coset) if is_few else _terms_of(coset, used)
    return plans, (shuffles == 0).sum(axis=1), *terms


@lru_cache(16)
def _every_term(coset: Fibre) -> tuple[Array, Array, Array]:
    return _terms_of(coset, np.arange(coset.size))


def _terms_of(coset: Fibre, shuffles: Array) -> tuple[Array, Array, Array]:
    """The `first_term`, `terms` and `tables` of `Steps`, for some shuffles of a coset."""
    here, here_bits = np.divmod(coset.bits, 64)
    there, there_bits = np.divmod(coset.bits[coset.moved(shuffles, np.arange(coset.size))], 64)
    shape = len(shuffles), coset.span, coset.span
    keys = np.ravel_multi_index((np.arange(len(shuffles))[:, None], here, there), shape)
    keys, term_of = np.unique(keys, return_inverse=True)
    sources = np.zeros((len(keys), 64), np.int64)
    sources[term_of.reshape(there.shape), there_bits] = 1 << here_bits
    # Terms that move their bits alike share a table, which then stays in the processor's cache.
    _, firsts, table_of = np.unique(sources.view("V512")[:, 0], True, True)
    tables = np.zeros((len(firsts), 8, 256), np.int64)
    for bit in range(8):
        tables[..., 1 << bit : 2 << bit] = tables[..., : 1 << bit] | sources[firsts, bit::8, None]
    shuffle_of, *words = np.unravel_index(keys, shape)
    first_term = np.searchsorted(shuffle_of, np.arange(len(shuffles) + 1))
    return first_term, np.column_stack([*words, table_of]).astype(np.uint32), tables.ravel()


def _pullers_of(index: Index) -> tuple[Array, Array]:
    """For each layout, the layouts that have a step to it."""
    counts = np.bincount(index.targets, minlength=len(index.rows))
    first = np.concatenate([[0], np.cumsum(counts)]).astype(np.int64)
    return first, index.sources[np.argsort(index.targets)]
