"""The kernels of the breadth-first sweep, which `search` explains."""

from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.compiled import at, inlined, kernel, population, prefetch, take_turn


class Steps(NamedTuple):
    """The index, as the sweep wants it.

    `plans[r]` has a row for each coset under rearrangement r: its first word, the first word of the
    coset that it pulls from, and the shuffle between them. The first `unshuffled[r]` need none.

    A shuffle is made of `terms`, from `first_term[s]` on. A term names a word of the coset, a word
    that it draws bits from, and the one of the `tables` that moves those bits.
    """

    first: Array
    targets: Array
    rearrangements: Array
    plans: Array
    unshuffled: Array
    first_term: Array
    terms: Array
    tables: Array


class Reached(NamedTuple):
    """`bits[current[L], L]` is layout L's bit set; `changed[L]` is whether the last layer met it.

    A second copy lets a layout be read while it is written. A bipartite index needs none, if
    every seed lies on one side.
    """

    bits: Array
    current: Array
    changed: Array


class Task(NamedTuple):
    """A layer's work. Threads take the `layouts` in runs of `run`, and count those in `taken`.

    Each layout's new positions are counted in `gains`, and bit p of `code` is written to
    `planes[word, p]` for each of them.
    """

    layouts: Array
    run: int
    taken: Array
    gains: Array
    planes: Array
    code: int


@inlined
def _unshuffle(tables: Array, table: int, word: int) -> int:
    """Undo a shuffle of a word's bits, a byte at a time."""
    bits = 0
    for byte in range(8):
        bits |= tables[at(2048 * table + 256 * byte + (word >> 8 * byte & 255))]
    return bits


@kernel
def pull_layouts(steps: Steps, reached: Reached, task: Task, runs: int, examples: Array) -> int:
    """Add one layer to up to so many runs of layouts.

    The first new words go into `examples`, as numbers and bits; the result is how many did.
    """
    layouts, run, taken, gains, planes, code = task
    first, targets, rearrangements, plans, unshuffled, first_term, terms, tables = steps
    bits, current, changed = reached
    copies, _, words = bits.shape
    span = words // plans.shape[1]
    # Distinct tiles have cosets of two words, each drawn from one word. That case has its own code.
    in_pairs = span == 2 and len(terms) == 2 * len(first_term) - 2
    pulled = np.empty(words, np.int64)
    found = number = 0
    for turn in range(runs * run):
        number = number + 1 if turn % run else take_turn(taken) * run
        if number >= len(layouts):
            break
        layout = layouts[number]
        if number + 2 < len(layouts):
            ahead = layouts[number + 2]
            for step in range(first[ahead], first[ahead + 1]):
                prefetch(bits, targets[at(step)] * words)
        for word in range(words):
            pulled[word] = 0
        for step in range(first[layout], first[layout + 1]):
            source, rearrangement = at(targets[at(step)]), at(rearrangements[at(step)])
            if not changed[source]:
                continue
            copy = current[source]
            if rearrangement == 0:
                for word in range(words):
                    pulled[word] |= bits[copy, source, word]
                continue
            for coset in range(unshuffled[rearrangement]):
                here, there = plans[rearrangement, coset, 0], plans[rearrangement, coset, 1]
                if in_pairs:
                    pulled[here] |= bits[copy, source, there]
                    pulled[at(here + 1)] |= bits[copy, source, at(there + 1)]
                    continue
                for word in range(span):
                    pulled[at(here + word)] |= bits[copy, source, at(there + word)]
            for coset in range(at(unshuffled[rearrangement]), at(plans.shape[1])):
                here, there = plans[rearrangement, coset, 0], plans[rearrangement, coset, 1]
                shuffle = plans[rearrangement, coset, 2]
                if in_pairs:
                    term = at(2 * shuffle)
                    odd, other = terms[term, 1], at(term + at(1))
                    one, two = (
                        bits[copy, source, there + odd],
                        bits[copy, source, there + (odd ^ at(1))],
                    )
                    if not one | two:
                        continue
                    pulled[here] |= _unshuffle(tables, terms[term, 2], one)
                    pulled[at(here + 1)] |= _unshuffle(tables, terms[other, 2], two)
                    continue
                for term in range(at(first_term[shuffle]), at(first_term[at(shuffle + 1)])):
                    drawn = bits[copy, source, at(there + terms[term, 1])]
                    pulled[at(here + terms[term, 0])] |= _unshuffle(tables, terms[term, 2], drawn)
        old, gain = current[layout], 0
        for word in range(words):
            pulled[word] &= ~bits[old, at(layout), word]
            gain += population(pulled[word])
        gains[number] = gain
        if not gain:
            continue
        if copies == 1:
            for word in range(words):
                bits[0, at(layout), word] |= pulled[word]
        else:
            for word in range(words):
                bits[at(1 - old), at(layout), word] = bits[old, at(layout), word] | pulled[word]
        for plane in range(planes.shape[1]):
            if code >> plane & 1:
                for word in range(words):
                    planes[at(layout * words + word), plane] |= pulled[word]
        if found < len(examples):
            for word in range(words):
                if pulled[word] and found < len(examples):
                    examples[found, 0], examples[found, 1] = layout * words + word, pulled[word]
                    found += 1
    return found


@kernel
def wake_layouts(
    first: Array, pullers: Array, gainers: Array, missing: Array, asleep: Array, awake: Array
) -> int:
    """List in `awake`, once each, the unfinished layouts that pull from the gainers."""
    count = 0
    for gainer in gainers:
        for step in range(first[gainer], first[gainer + 1]):
            layout = at(pullers[at(step)])
            awake[at(count)] = layout
            count += asleep[layout] & (missing[layout] > 0)
            asleep[layout] = missing[layout] == 0
    for index in range(count):
        asleep[at(awake[index])] = 1
    return count


@kernel
def finish_layer(
    reached: Reached, missing: Array, previous: Array, layouts: Array, gains: Array
) -> int:
    """Record a layer's gains, and move the layouts that had any to the front; return how many."""
    bits, current, changed = reached
    for layout in previous:
        changed[layout] = 0
    count = 0
    for number in range(len(layouts)):
        layout, gain = layouts[number], gains[number]
        if gain:
            changed[layout] = 1
            current[layout] ^= len(bits) - 1
            missing[layout] -= gain
            layouts[count], gains[count] = layout, gain
            count += 1
    return count
