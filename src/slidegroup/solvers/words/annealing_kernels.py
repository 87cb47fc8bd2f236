"""The inner loops of annealing: listing the commutators, and sweeping through a word."""

import math
from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.compiled import at, inlined, kernel
from slidegroup.solvers.words.insertion_kernels import Letters, append

# The changes that are tried at each stop of the cursor. The first exchanges the next two turns, a
# few add a whole commutator, the last adds or removes single turns, and the rest wrap the next one.
_TRIES, _WHOLE_COMMUTATORS = 24, 4
# A change that is worse than so many times the heat is not worth drawing a random number for.
_HOPELESS = 8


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


class Weather(NamedTuple):
    """A piece astray counts as `price` moves in a change, and as `worth` in choosing the best."""

    heat: float
    price: float
    worth: float


@kernel
def list_commutators(changes: Changes, inverse: Array) -> None:
    """Fill in `first_shift`, and also `shifts` unless that is empty."""
    action, first_moved, moved, first_shift, shifts, sort, _, _, _ = changes
    count = 0
    for x in range(len(action)):
        for y in range(len(action)):
            # If neither turn is free, their commutator would disturb the small puzzle.
            for side in range(2 if max(sort[x], sort[y]) >= 0 else 0):
                turn = y if side else x
                for slot in moved[first_moved[turn] : first_moved[turn + 1]]:
                    image = action[inverse[y], action[inverse[x], action[y, action[x, slot]]]]
                    if image != slot and not (side and action[x, slot] != slot):
                        if len(shifts):
                            shifts[count, 0], shifts[count, 1] = slot, image
                        count += 1
            first_shift[x * len(action) + y + 1] = count


@inlined
def _draw(random: Array, count: int) -> int:
    """A random number below `count`, from a linear congruential generator."""
    random[0] = random[0] * 6364136223846793005 + 1442695040888963407
    return int((((random[0] >> 33) & 0x7FFFFFFF) * count) >> 31)


@inlined
def _mended(have: Array, want: Array, slot: int, image: int) -> int:
    """1 if the piece in a slot gets home only by going to `image` first, and -1 if only by not."""
    look = have[at(slot)]
    return int(look == want[at(image)]) - int(look == want[at(slot)])


@kernel
def _play(
    action: Array, first_moved: Array, moved: Array, turn: int, looks: Array, spare: Array
) -> int:
    """Make a turn on a row of looks, and return how many slots it moves."""
    first, last = first_moved[turn], first_moved[turn + 1]
    for index in range(first, last):
        spare[at(index - first)] = looks[at(moved[at(index)])]
    for index in range(first, last):
        looks[at(action[at(turn), at(moved[at(index)])])] = spare[at(index - first)]
    return int(last - first)


@kernel
def _plain_change(
    changes: Changes, undo_next: int, have: Array, want: Array, random: Array, change: Array
) -> tuple[int, int, int]:
    """Draw one or two free turns that keep the parities, and write them in `change`.

    Mostly the second undoes the word's next turn, which removes or replaces that. The result is the
    number of turns, the pieces that they mend, and the slots that were looked at.
    """
    action, first_moved, moved, _, _, sort, _, free, first_free = changes
    is_next = undo_next >= 0 and sort[undo_next] >= 0 and _draw(random, 4) > 0
    y = undo_next if is_next else free[_draw(random, len(free))]
    first, last = first_free[sort[y]], first_free[sort[y] + 1]
    is_alone = sort[y] == 0 and (first == last or _draw(random, 2) == 0)
    if first == last and not is_alone:
        return 0, 0, 0
    x = y if is_alone else free[first + _draw(random, last - first)]
    change[0], change[1], gain, work = x, y, 0, 0
    for side in range(1 if is_alone else 2):
        turn = y if side else x
        for index in range(first_moved[turn], first_moved[turn + 1]):
            slot = moved[at(index)]
            image = action[at(x), at(slot)]
            if not side or image == slot:
                gain += _mended(have, want, slot, image if is_alone else action[at(y), at(image)])
        work += first_moved[turn + 1] - first_moved[turn]
    return 1 if is_alone else 2, gain, work


@kernel
def sweep(
    letters: Letters,
    changes: Changes,
    looks: Array,
    weather: Weather,
    work: int,
    random: Array,
    words: Array,
    sizes: Array,
) -> tuple[float, float, int]:
    """Sweep through `words[0]` until some work is done, and copy its best form to `words[1]`.

    The result is the energy of each of the two, and the work that was done.
    """
    meets, cost, inverse, _ = letters
    action, first_moved, moved, first_shift, shifts, sort, single, free, _ = changes
    word, size, (heat, price, worth) = words[0], sizes[0], weather
    have, want, spare = looks[0].copy(), looks[1].copy(), looks[0].copy()
    # The turns after the cursor, the next one last. Those before it are in `word`.
    ahead, change = np.empty(len(word), np.int16), np.empty(4, np.int64)
    energy, least, done = math.inf, math.inf, 0
    while done < work:
        for slot in range(len(have)):
            have[slot], want[slot] = looks[0, slot], looks[1, slot]
        for index in range(size):
            ahead[index] = word[size - 1 - index]
            done += _play(action, first_moved, moved, inverse[ahead[index]], want, spare)
        left, size, energy = size, 0, 0.0
        while True:
            for attempt in range(_TRIES if size + left + 8 < len(word) else 0):
                # `hope` is the fewest moves that the change is likely to add.
                x = single[at(_draw(random, len(single)))]
                y, turns, gain, hope = ahead[at(left - 1)] if left else x, 4, 0, 0
                if attempt == _TRIES - 1 and len(free):
                    undo = inverse[y] if left else -1
                    turns, gain, spent = _plain_change(changes, undo, have, want, random, change)
                    hope, done = -3, done + spent
                else:
                    if attempt == 0 and left > 1:
                        x, hope = ahead[at(left - 2)], -2
                    elif attempt <= _WHOLE_COMMUTATORS:
                        y, hope = single[at(_draw(random, len(single)))], 2
                    pair = at(x * len(cost) + y)
                    first, last = first_shift[pair], first_shift[at(pair + 1)]
                    if max(sort[at(x)], sort[at(y)]) < 0 or (first == last and attempt):
                        continue
                    for index in range(first, last):
                        gain += _mended(have, want, shifts[at(index), 0], shifts[at(index), 1])
                    change[0], change[1], change[2], change[3] = x, y, inverse[x], inverse[y]
                    done += last - first + 8
                if price * gain - hope < -_HOPELESS * heat:
                    continue
                allowed = price * gain - heat * math.log((_draw(random, 1 << 30) + 1) / (1 << 30))
                # The change is made, and if it then proves too long, it is undone again.
                extra = 0
                for step in range(2 * turns if hope <= allowed else 0):
                    if step == turns and extra <= allowed:
                        for index in range(turns - 1, -1, -1):
                            undo = inverse[change[index]]
                            done += _play(action, first_moved, moved, undo, want, spare)
                        break
                    turn = (
                        change[turns - 1 - step] if step < turns else inverse[change[step - turns]]
                    )
                    left, gained = append(ahead, left, turn, meets, cost)
                    extra, done = extra + gained, done + 4
            done += _TRIES
            if not left:
                break
            left -= 1
            done += 2 * _play(action, first_moved, moved, ahead[left], have, spare)
            _play(action, first_moved, moved, ahead[left], want, spare)
            size, gained = append(word, size, ahead[left], meets, cost)
            energy += gained
        for slot in range(len(have)):
            energy += worth * (have[slot] != want[slot])
        if energy < least:
            least, sizes[1] = energy, size
            for index in range(size):
                words[1, index] = word[index]
    sizes[0] = size
    return energy, least, done
