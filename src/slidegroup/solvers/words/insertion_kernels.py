"""The inner loops of insertion: pricing each useful 3-cycle at each time, and making the best.

A word here is a row of turns with its size beside it. `have` and `want` say how the piece in each
slot looks once the word has been played, and how it should look.
"""

from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.compiled import at, inlined, kernel
from slidegroup.solvers.words.three_cycles import ThreeCycles
from slidegroup.solvers.words.turns import CANCEL, CLASH, COMMUTE

NO_PRICE = 1 << 20
# A price allows for cancelling with so many turns on each side.
_NEAR = 24
# With so few pieces astray, cycles that gain little are tried too.
_ENDGAME = 6


class Letters(NamedTuple):
    """The arrays of `Turns` that the kernels read."""

    meets: Array
    cost: Array
    inverse: Array
    family: Array


class Words(NamedTuple):
    """A beam. `length` counts moves and `size` turns. `root` is the word that each grew from."""

    turns: Array
    size: Array
    length: Array
    have: Array
    astray: Array
    root: Array


class Offers(NamedTuple):
    """For each word and each useful cycle: its slots in the end, and the best time to insert it."""

    slots: Array
    gain: Array
    price: Array
    time: Array
    core: Array


@inlined
def append(word: Array, size: int, turn: int, meets: Array, cost: Array) -> tuple[int, int]:
    """Add a turn to a tidy word and keep it tidy. Return its size, and the moves that it gained."""
    index, met = size - 1, CLASH
    while index >= 0:
        met = meets[at(word[at(index)]), at(turn)]
        if met != COMMUTE:
            break
        index -= 1
    if met >= 0:
        gained = cost[at(met)] - cost[at(word[at(index)])]
        word[at(index)] = met
    elif met == CANCEL:
        gained = -cost[at(word[at(index)])]
        size -= 1
        for later in range(index, size):
            word[at(later)] = word[at(later + 1)]
    else:
        gained, word[at(size)] = cost[at(turn)], turn
        size += 1
    return size, gained


@inlined
def _fault(look: int, slot: int, want: Array, faces: int) -> int:
    """A piece that is twisted in place counts double, as it must leave and come back."""
    fault = 0
    if look != want[slot]:
        fault, first = 1, slot - slot % faces
        for other in range(first, first + faces):
            if want[other] == look:
                fault = 2
    return fault


@kernel
def faults(have: Array, want: Array, faces: int) -> int:
    """How far a cluster is from solved: about the number of its pieces that are astray."""
    total = 0
    for slot in range(0, len(want), faces):
        total += _fault(have[slot], slot, want, faces)
    return total


@kernel
def _useful_cycles(have: Array, want: Array, faces: int, slots: Array, gains: Array) -> int:
    """List the cycles that mend most, for as long as there is room, and return how many."""
    size, count, astray = len(want), 0, faults(have, want, faces)
    # `fault[a, b]` is that of the piece from slot a, if it were in slot b.
    fault, twins = np.empty((size, size), np.int8), np.zeros(size, np.int64)
    for a in range(size):
        for b in range(size):
            fault[a, b] = _fault(have[a], b, want, faces)
            twins[a] += have[a] == have[b]
    for least in range(3, -2, -1):
        if count and (least <= 0 or (least == 1 and astray > _ENDGAME)):
            break
        for a in range(0, size, faces):
            for b in range(size if fault[a, a] else 0):
                if b // faces == a // faces or (least > 1 and fault[a, b] >= fault[a, a]):
                    continue
                for c in range(size):
                    gain = fault[a, a] + fault[b, b] + fault[c, c]
                    gain -= fault[a, b] + fault[b, c] + fault[c, a]
                    if (
                        min(gain, 3) != least
                        or c // faces == a // faces
                        or c // faces == b // faces
                    ):
                        continue
                    # A cycle is listed from the first of its pieces that it helps.
                    if least > 1 and (
                        (b < a and fault[b, c] < fault[b, b])
                        or (c < a and fault[c, a] < fault[c, c])
                    ):
                        continue
                    # If nothing gains, a piece is drawn in that has a twin or looks the same when
                    # twisted. The next cycle can then swap or twist it unseen.
                    if count < len(gains) and (least > 0 or twins[c] > 1):
                        slots[count, 0], slots[count, 1], slots[count, 2] = a, b, c
                        gains[count] = gain
                        count += 1
    return count


@kernel
def _spell(
    table: ThreeCycles, action: Array, inverse: Array, entry: int, core: int, word: Array
) -> int:
    """Write out a cycle, with a chosen core or else its first, and return the number of turns."""
    slots, size = action.shape[1], 0
    while table.way[entry] >= 0:
        turn = word[size] = table.way[entry]
        a, b, c = entry // (slots * slots), entry // slots % slots, entry % slots
        entry = (action[turn, a] * slots + action[turn, b]) * slots + action[turn, c]
        size += 1
    setup, row = size, core if core >= 0 else -1 - table.way[entry]
    while table.cores[row, size - setup] >= 0:
        word[size] = table.cores[row, size - setup]
        size += 1
    for index in range(setup):
        word[size + index] = inverse[word[setup - 1 - index]]
    return size + setup


@kernel
def price_cycles(
    letters: Letters,
    table: ThreeCycles,
    action: Array,
    want: Array,
    faces: int,
    words: Words,
    offers: Offers,
) -> None:
    """Find for each word its useful cycles, and for each of those the cheapest time to insert it.

    Going back through a word, `where` follows the piece that ends in each slot. A core is known in
    all its rotations, so it is enough to look closely at those whose first turn merges.
    """
    meets, cost, inverse, family = letters
    prices, ways, cores, slots = table.cost, table.way, table.cores, len(want)
    where, merges_at = np.empty(slots, np.int64), np.empty(len(cost), np.int64)
    cycle, trial = np.empty(table.longest, np.int16), np.empty(table.longest + 2 * _NEAR, np.int16)
    for row in range(len(words.size)):
        word, size, useful = words.turns[row], words.size[row], offers.slots[row]
        price, best_time, best_core = offers.price[row], offers.time[row], offers.core[row]
        count = _useful_cycles(words.have[row], want, faces, useful, offers.gain[row])
        price[:], merges_at[:] = NO_PRICE, -1
        for slot in range(slots):
            where[slot] = slot
        for time in range(size, -1, -1):
            undo, touches = inverse[word[max(0, time - 1)]] if time else 0, time == 0
            for slot in range(slots if time else 0):
                touches |= action[at(undo), at(slot)] != slot
            if not touches:
                continue
            # Only a turn that commutes with all those after it can merge with what is inserted.
            for earlier in range(time - 1, max(-1, time - 1 - _NEAR), -1):
                if earlier < time - 1 and meets[word[earlier], word[time - 1]] != COMMUTE:
                    break
                merges_at[family[word[earlier]]] = time
            for k in range(count):
                a, b, c = where[at(useful[k, 0])], where[at(useful[k, 1])], where[at(useful[k, 2])]
                entry = (a * slots + b) * slots + c
                if prices[at(entry)] < price[k]:
                    price[k], best_time[k], best_core[k] = prices[at(entry)], time, -1
                way = ways[at(entry)]
                core = -1 - way if way < 0 else -1
                first = cores[at(core), 0] if way < 0 else way
                # A setup that merges saves at most both its copies; a core may save most of itself.
                while first >= 0 and (way < 0 or prices[at(entry)] - 4 < price[k]):
                    if merges_at[at(family[at(first)])] == time:
                        turns = _spell(table, action, inverse, entry, core, cycle)
                        top, extra = min(time, _NEAR), 0
                        for index in range(top):
                            trial[at(index)] = word[at(time - top + index)]
                        for index in range(turns + min(size - time, _NEAR)):
                            is_old = index >= turns
                            turn = word[at(time + index - turns)] if is_old else cycle[at(index)]
                            top, gained = append(trial, top, turn, meets, cost)
                            extra += gained - is_old * cost[at(turn)]
                            is_apart = is_old and gained == cost[at(turn)] and top > 1
                            if is_apart and meets[at(trial[at(top - 2)]), at(turn)] == CLASH:
                                break
                        if extra < price[k]:
                            price[k], best_time[k], best_core[k] = extra, time, core
                    core += 1
                    first = cores[at(core), 0] if way < 0 else -1
            for slot in range(slots if time else 0):
                where[slot] = action[at(undo), at(where[slot])]


@kernel
def insert_cycles(
    letters: Letters,
    table: ThreeCycles,
    action: Array,
    faces: int,
    words: Words,
    offers: Offers,
    chosen: Array,
    children: Words,
) -> None:
    """Take up each chosen offer, by its row and column. A child starts with its parent's looks."""
    meets, cost, inverse, _ = letters
    slots, cycle = action.shape[1], np.empty(table.longest, np.int16)
    for child in range(len(chosen)):
        row, k = chosen[child, 0], chosen[child, 1]
        word, time, new = words.turns[row], offers.time[row, k], children.turns[child]
        a, b, c = offers.slots[row, k, 0], offers.slots[row, k, 1], offers.slots[row, k, 2]
        old, have = words.have[row], children.have[child]
        for _ in range(faces):
            have[b], have[c], have[a] = old[a], old[b], old[c]
            a, b = a - a % faces + (a + 1) % faces, b - b % faces + (b + 1) % faces
            c = c - c % faces + (c + 1) % faces
        length = words.length[row]
        for later in range(words.size[row] - 1, time - 1, -1):
            undo = at(inverse[at(word[later])])
            a, b, c = action[undo, at(a)], action[undo, at(b)], action[undo, at(c)]
            length -= cost[at(word[later])]
        entry = (a * slots + b) * slots + c
        turns, size = _spell(table, action, inverse, entry, offers.core[row, k], cycle), time
        for index in range(time):
            new[index] = word[index]
        for index in range(turns + words.size[row] - time):
            turn = cycle[at(index)] if index < turns else word[at(time + index - turns)]
            size, gained = append(new, size, turn, meets, cost)
            length += gained
        children.size[child], children.length[child] = size, length
        for index in range(size, len(new)):
            new[index] = 0
