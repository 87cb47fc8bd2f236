"""The kernels that build a coset table.

A hash table of *slots* finds a colouring by its signature. From the high bits to the low, a slot
has part of the signature (34 bits), the colouring's own distance from its goal (5), and its *label*
(25). The label is its class times the number of symmetries, plus the number of a symmetry that
takes it to the class's first member. The low 30 bits are stored plus one, so an empty slot is 0.
"""

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.compiled import at, inlined, kernel, population

MOST_LABELS = 2**25 - 1
# Entries of the cursor: the classes expanded and listed, and the colourings entered in the slots.
EXPANDED, LISTED, ENTERED = range(3)


@inlined
def first_slot(slots: Array, signature: int) -> int:
    return (signature >> 34 & 0x3FFFFFFF) * len(slots) >> 30


@inlined
def slot_of(slots: Array, signature: int) -> int:
    """The slot that holds a signature, or the empty one that would."""
    slot = first_slot(slots, signature)
    while slots[at(slot)] and (slots[at(slot)] ^ signature << 30) >> 30:
        slot = slot + 1 if slot + 1 < len(slots) else 0
    return slot


@inlined
def label_in(slot: int) -> int:
    return slot - 1 & MOST_LABELS


@inlined
def own_distance_in(slot: int) -> int:
    return slot - 1 >> 25 & 31


@kernel
def list_classes(
    moves: Array,
    weights: Array,
    slots: Array,
    states: Array,
    steps: Array,
    cursor: Array,
    stop: int,
) -> None:
    """Expand classes breadth first, up to number `stop`. The caller leaves room for their children.

    `weights` has an array for the inverse of each symmetry, the identity first. A row of `states`
    has a class's first member and then its distance; one of `steps` has each child's label.
    """
    symmetries, pieces = weights.shape[:2]
    while cursor[EXPANDED] < min(max(1, cursor[LISTED]), stop):
        parent = cursor[EXPANDED]
        # Move -1 stands for none. It enters the first class, which the caller has put in row 0.
        for move in range(0 if parent else -1, len(moves)):
            row = cursor[LISTED]
            if move >= 0:
                for piece in range(pieces):
                    states[row, piece] = moves[move, states[parent, piece]]
                states[row, pieces] = min(states[parent, pieces] + 1, 31)
            for symmetry in range(symmetries):
                signature = 0
                for piece in range(pieces):
                    signature += weights[symmetry, piece, states[row, piece]]
                slot = slot_of(slots, signature)
                is_new = not slots[slot]
                if is_new:
                    label = row * symmetries + symmetry
                    slots[slot] = (signature << 30) + (states[row, pieces] << 25) + label + 1
                    cursor[ENTERED] += 1
                if symmetry == 0:
                    steps[parent, max(move, 0)] = label_in(slots[slot])
                    cursor[LISTED] += is_new
                    if not is_new:
                        break
        cursor[EXPANDED] += 1


@kernel
def pull_rows(
    planes: Array,
    steps: Array,
    unturned: Array,
    unmoved: Array,
    active: Array,
    gains: Array,
    first: int,
) -> None:
    """Mark the new entries of one row for each of `gains`, from the `first`, and count them there.

    An entry is new if it has not been reached, and a move takes it to one of the last layer. Such
    a move is followed back from the `active` row where it ends: `unturned` undoes the symmetry
    that took it to that row's class, and `unmoved` undoes the move itself.
    """
    words, symmetries = planes.shape[1], len(unturned)
    pulled = np.zeros(words, np.int64)
    for row in range(first, first + len(gains)):
        is_awake, gain = False, 0
        for move in range(steps.shape[1]):
            source, symmetry = steps[row, move] // symmetries, steps[row, move] % symmetries
            if not active[source]:
                continue
            is_awake, turned_back, moved_back = True, unturned[symmetry], unmoved[move]
            for word in range(words):
                last_layer = planes[at(source), word, 0] & planes[at(source), word, 1]
                while last_layer:
                    bit = population(~last_layer & (last_layer - 1))
                    column = moved_back[turned_back[at(64 * word + bit)]]
                    pulled[at(column >> 6)] |= 1 << (column & 63)
                    last_layer &= last_layer - 1
        for word in range(words if is_awake else 0):
            new = pulled[word] & ~planes[at(row), word, 0]
            if new:
                planes[at(row), word, 1] |= new
                gain += population(new)
            pulled[word] = 0
        gains[row - first] = gain


@kernel
def age_rows(planes: Array, rows: Array) -> None:
    """In some rows, make the new entries the last layer, and the last layer old."""
    for row in rows:
        for word in range(planes.shape[1]):
            older, recent = planes[at(row), word, 0], planes[at(row), word, 1]
            planes[at(row), word, 0], planes[at(row), word, 1] = older | recent, recent & ~older
