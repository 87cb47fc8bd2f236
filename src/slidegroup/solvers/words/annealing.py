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
from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.compiled import at, inlined, kernel
from slidegroup.solvers.words.clusters import Cluster
from slidegroup.solvers.words.insertion import letters_of
from slidegroup.solvers.words.insertion_kernels import Letters, append
from slidegroup.solvers.words.turns import Turns, Word

# The temperature falls between these, as shares of the price of a piece.
HOT, COLD = 0.4, 0.15
# The budget is checked after about so many slots have been looked at.
_SLICE = 20_000_000
# Changes that are tried at each stop of the cursor, and how many of them add a new commutator.
TRIES, NEW_COMMUTATORS = 24, 4


class Changes(NamedTuple):
    """What can be done to a word without harm. The slots of all clusters are numbered as one."""

    # Where each turn takes each slot. Turn t moves `moved[first_moved[t] : first_moved[t + 1]]`.
    action: Array
    first_moved: Array
    moved: Array
    # Likewise the commutator of x and y, with the number `x * turns + y`: slots and their images.
    first_shift: Array
    shifts: Array
    # Turns of one sort change the same parities. Sort 0 changes none, and sort -1 is not free.
    sort: Array
    # The turns that are one move; those of them that are free; and where each sort of those starts.
    single: Array
    free: Array
    first_free: Array

    @property
    def nbytes(self) -> int:
        return sum(part.nbytes for part in self)


def changes_for(turns: Turns, clusters: Sequence[Cluster], sort: Array, budget: Budget) -> Changes:
    offsets = np.cumsum([0, *(cluster.slots for cluster in clusters[:-1])])
    action = np.hstack([c.action + k for c, k in zip(clusters, offsets, strict=True)]).astype(
        np.int32
    )
    rows, moved = np.nonzero(action != np.arange(action.shape[1]))
    first_moved = np.searchsorted(rows, np.arange(len(turns) + 1))
    single = np.flatnonzero(turns.cost == 1)
    free = single[np.argsort(sort[single], kind="stable")][np.sort(sort[single]) >= 0]
    first_free = np.searchsorted(sort[free], np.arange(sort.max() + 2))
    moved, first_shift = moved.astype(np.int32), np.zeros(len(turns) ** 2 + 1, np.int64)
    changes = Changes(
        action,
        first_moved,
        moved,
        first_shift,
        moved.reshape(-1, 1)[:0].copy(),
        sort,
        single,
        free,
        first_free,
    )
    # The first pass only counts.
    _list_commutators(changes, turns.inverse)
    budget.require_memory(8 * int(first_shift[-1]), "the list of commutators")
    changes = changes._replace(shifts=np.empty((first_shift[-1], 2), np.int32))
    _list_commutators(changes, turns.inverse)
    return changes


def annealed(
    turns: Turns,
    changes: Changes,
    word: Word,
    looks: Array,
    price: float,
    work: int,
    budget: Budget,
) -> Word:
    """A word that leaves fewer pieces astray for its length, after looking at about `work` slots.

    `looks` has a row for the start and one for the goal, and a piece astray costs `price` moves.
    """
    # A word with as many turns as this could not be worth its length.
    row = np.zeros(len(word) + 2 * math.ceil(price * looks.shape[1]) + 16, np.int16)
    row[: len(word)], size, done = word, len(word), 0
    random = np.array([work], np.int64)
    while done < work:
        budget.check()
        heat = price * HOT * (COLD / HOT) ** (done / work)
        share = min(_SLICE, work // 50)
        size, spent = _sweep(
            letters_of(turns), changes, looks, row, size, price, heat, share, random
        )
        done += spent
    return list(row[:size].tolist())


@kernel
def _list_commutators(changes: Changes, inverse: Array) -> None:
    action, first_moved, moved, shifts = (
        changes.action,
        changes.first_moved,
        changes.moved,
        changes.shifts,
    )
    count = 0
    for x in range(len(action)):
        for y in range(len(action)):
            for side in range(2 if max(changes.sort[x], changes.sort[y]) >= 0 else 0):
                turn = y if side else x
                for slot in moved[first_moved[turn] : first_moved[turn + 1]]:
                    image = action[inverse[y], action[inverse[x], action[y, action[x, slot]]]]
                    if image != slot and not (side and action[x, slot] != slot):
                        if len(shifts):
                            shifts[count, 0], shifts[count, 1] = slot, image
                        count += 1
            changes.first_shift[x * len(action) + y + 1] = count


@inlined
def _draw(random: Array, count: int) -> int:
    """A random number below `count`, from a linear congruential generator."""
    random[0] = random[0] * 6364136223846793005 + 1442695040888963407
    return int((((random[0] >> 33) & 0x7FFFFFFF) * count) >> 31)


@kernel
def _play(changes: Changes, turn: int, looks: Array, spare: Array) -> int:
    """Make a turn on a row of looks, and return how many slots it moves."""
    moved, images = changes.moved, changes.action[turn]
    first, last = changes.first_moved[turn], changes.first_moved[turn + 1]
    for index in range(first, last):
        spare[at(index - first)] = looks[at(moved[at(index)])]
    for index in range(first, last):
        looks[at(images[at(moved[at(index)])])] = spare[at(index - first)]
    return int(last - first)


@kernel
def _sweep(
    letters: Letters,
    changes: Changes,
    looks: Array,
    word: Array,
    size: int,
    price: float,
    heat: float,
    work: int,
    random: Array,
) -> tuple[int, int]:
    """Sweep through a word until some work is done. Return its new size, and the work."""
    meets, cost, inverse, _ = letters
    action, first_moved, moved, first_shift, shifts, sort, single, free, first_free = changes
    spare, change, done = np.empty(looks.shape[1], np.int16), np.empty(4, np.int64), 0
    # The turns after the cursor, the next one last.
    ahead = np.empty(len(word), np.int16)
    while done < work:
        have, want, left = looks[0].copy(), looks[1].copy(), size
        for index in range(size):
            ahead[index] = word[size - 1 - index]
            done += _play(changes, inverse[ahead[index]], want, spare)
        size = 0
        while True:
            for attempt in range(TRIES if size + left + 8 < len(word) else 0):
                gain, turns, hope = 0, 4, 0
                x = single[at(_draw(random, len(single)))]
                y = ahead[at(left - 1)] if left else x
                if attempt == 0 and left > 1:
                    x, hope = ahead[at(left - 2)], -2
                elif attempt <= NEW_COMMUTATORS:
                    y, hope = single[at(_draw(random, len(single)))], 2
                elif attempt == TRIES - 1 and len(free):
                    # Add a turn or two of the same sort; or remove the next, or replace it.
                    is_next = left > 0 and sort[y] >= 0 and _draw(random, 4) > 0
                    y = inverse[y] if is_next else free[_draw(random, len(free))]
                    first, last = first_free[sort[y]], first_free[sort[y] + 1]
                    turns = 1 if first == last or (sort[y] == 0 and _draw(random, 2)) else 2
                    if turns == 1 and sort[y] != 0:
                        continue
                    x, hope = y if turns == 1 else free[first + _draw(random, last - first)], -3
                if turns == 4:
                    if max(sort[at(x)], sort[at(y)]) < 0:
                        continue
                    pair = x * len(cost) + y
                    first, last = first_shift[at(pair)], first_shift[at(pair + 1)]
                    if first == last and attempt:
                        continue
                    for index in range(first, last):
                        slot, image = at(shifts[at(index), 0]), at(shifts[at(index), 1])
                        gain += np.int64(have[slot] == want[image]) - (have[slot] == want[slot])
                    done += last - first + 8
                else:
                    for side in range(turns):
                        turn = y if side else x
                        for index in range(first_moved[turn], first_moved[turn + 1]):
                            slot = at(moved[at(index)])
                            image = at(action[at(x), slot])
                            if not (side and image != slot):
                                image = at(action[at(y), image]) if turns == 2 else image
                                gain += np.int64(have[slot] == want[image]) - (
                                    have[slot] == want[slot]
                                )
                        done += first_moved[turn + 1] - first_moved[turn]
                # No likely run of luck makes up for more than this.
                if price * gain - hope < -8 * heat:
                    continue
                allowed = price * gain - heat * math.log((_draw(random, 1 << 30) + 1) / (1 << 30))
                if hope > allowed:
                    continue
                change[0], change[1], change[2], change[3] = x, y, inverse[x], inverse[y]
                extra = 0
                for step in range(2 * turns):
                    if step == turns and extra <= allowed:
                        for index in range(turns - 1, -1, -1):
                            done += _play(changes, inverse[change[index]], want, spare)
                        break
                    # The change is made, and if it proves too long, it is undone again.
                    turn = (
                        change[turns - 1 - step] if step < turns else inverse[change[step - turns]]
                    )
                    left, gained = append(ahead, left, turn, meets, cost)
                    extra += gained
                done += 16
            done += TRIES
            if not left or size + 1 == len(word):
                break
            left -= 1
            done += _play(changes, ahead[left], have, spare) + _play(
                changes, ahead[left], want, spare
            )
            size, _ = append(word, size, ahead[left], meets, cost)
    return size, done
