"""The shortest known word for each 3-cycle of a cluster.

The *cores* are the short 3-cycles that a search found, with their inverses and their rotations.
Any other is a conjugate: some turns that set the three pieces up, a core, and those turns undone.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import checkpoint
from slidegroup.runtime.compiled import kernel
from slidegroup.solvers.words.clusters import Cluster
from slidegroup.solvers.words.turns import Turns, Word

# A table has an entry for every three slots.
MOST_SLOTS = 256
_UNREACHED = 30_000


class ThreeCycles(NamedTuple):
    """Entry `(a * slots + b) * slots + c` is the cycle that takes slot a to b, b to c, c to a."""

    cost: Array
    # The first turn of the setup; or, from -1 down, the first of the rows of `cores` that do it.
    way: Array
    # Words, each ended by a -1. A row that starts with -1 ends the cores of one cycle.
    cores: Array
    # The costs of the cheapest cycle and of the dearest, which has no more turns than that.
    shortest: int
    longest: int

    @property
    def nbytes(self) -> int:
        return self.cost.nbytes + self.way.nbytes + self.cores.nbytes


def three_cycles(turns: Turns, cluster: Cluster, words: Iterable[Word]) -> ThreeCycles | None:
    """The table that some words lead to; None unless it has every 3-cycle of the cluster.

    The words must move nothing outside the cluster. Any that is not a 3-cycle is passed over.
    """
    slots = cluster.slots
    cores, triples = _cores(turns, cluster, words)
    if not len(cores):
        return None
    costs = np.append(turns.cost, 0)[cores].sum(axis=1)
    entries = _entries(cluster, triples)
    cost = np.full(slots**3, _UNREACHED, np.int16)
    np.minimum.at(cost, entries, costs[:, None].astype(np.int16))
    least = np.flatnonzero(costs == cost[entries[:, 0]])
    least = least[np.argsort(entries[least].min(axis=1), kind="stable")]
    firsts = np.unique(entries[least].min(axis=1), return_index=True)[1]
    way = np.zeros(slots**3, np.int32)
    way[entries[least[firsts]]] = -1 - (firsts + np.arange(len(firsts)))[:, None]
    rows = np.insert(cores[least], np.append(firsts[1:], len(least)), -1, axis=0)
    touches = (cluster.action != np.arange(slots)).any(axis=1)
    setups = np.flatnonzero(touches & turns.is_given)
    prices = turns.cost[setups] + turns.cost[turns.inverse[setups]]
    missing = slots * (slots - cluster.faces) * (slots - 2 * cluster.faces)
    # The costs that some entry may have and that are still to be set up.
    waiting = set(costs.tolist())
    while waiting and missing:
        checkpoint()
        waiting.remove(longest := min(waiting))
        if count := _conjugate(cost, way, longest, cluster.action, setups, turns.inverse, prices):
            waiting.update(each for each in (longest + prices).tolist() if each < _UNREACHED)
            missing -= count
    return None if missing else ThreeCycles(cost, way, rows, int(costs.min()), longest)


def _cores(turns: Turns, cluster: Cluster, words: Iterable[Word]) -> tuple[Array, Array]:
    """The 3-cycles among the words' rotations and inverses, and the three slots of each."""
    by_length = defaultdict(list)
    for word in words:
        by_length[len(word)].append(word)
    width, blocks = max(by_length, default=0) + 1, []
    for length, alike in by_length.items():
        cores, triples = _cycles_among(cluster, np.array(alike).reshape(len(alike), length))
        ends = np.full((len(cores), width - length), -1)
        for _ in range(length):
            blocks.append(np.hstack([cores, ends, triples]))
            blocks.append(np.hstack([turns.inverse[cores[:, ::-1]], ends, triples[:, ::-1]]))
            # With its first turn made last, a word cycles the slots to which that turn leads.
            cores, triples = np.roll(cores, -1, axis=1), cluster.action[cores[:, :1], triples]
    rows = np.concatenate([np.zeros((0, width + 3)), *blocks]).astype(np.int16)
    rows = rows[np.unique(rows[:, :width].copy().view(f"V{2 * width}"), return_index=True)[1]]
    return rows[:, :width].copy(), rows[:, width:].astype(np.int64)


def _cycles_among(cluster: Cluster, words: Array) -> tuple[Array, Array]:
    """Those of some words that are 3-cycles, and the three slots of each."""
    images = np.tile(home := np.arange(cluster.slots), (len(words), 1))
    for column in words.T:
        images = cluster.action[column[:, None], images]
    rows, is_moved = np.arange(len(words)), images != home
    a = is_moved.argmax(axis=1)
    b = images[rows, a]
    c = images[rows, b]
    is_cycle = (images[rows, c] == a) & (a // cluster.faces != b // cluster.faces)
    is_cycle &= is_moved.sum(axis=1) == 3 * cluster.faces
    return words[is_cycle], np.stack([a, b, c], axis=1)[is_cycle]


def _entries(cluster: Cluster, triples: Array) -> Array:
    """For each cycle, all of its entries: it can be read from any piece, and from any face."""
    weights, columns = cluster.slots ** np.arange(2, -1, -1), []
    for _ in range(cluster.faces):
        triples = cluster.turned[triples]
        columns += [np.roll(triples, shift, axis=1) @ weights for shift in range(3)]
    return np.stack(columns, axis=1)


@kernel
def _conjugate(
    cost: Array, way: Array, depth: int, action: Array, setups: Array, inverse: Array, prices: Array
) -> int:
    """Set up each cycle of one cost with a further turn. Return how many entries have that cost."""
    slots, count = action.shape[1], 0
    for a in range(slots):
        for b in range(a + 1, slots):
            for c in range(a + 1, slots):
                if cost[(a * slots + b) * slots + c] != depth:
                    continue
                count += 3
                for index in range(len(setups)):
                    undo, price = inverse[setups[index]], depth + prices[index]
                    x, y, z = action[undo, a], action[undo, b], action[undo, c]
                    if price < cost[(x * slots + y) * slots + z]:
                        for _ in range(3):
                            entry = (x * slots + y) * slots + z
                            cost[entry], way[entry] = price, setups[index]
                            x, y, z = y, z, x
    return count
