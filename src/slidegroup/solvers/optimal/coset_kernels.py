"""The kernel of the search with a coset table: it makes and prunes the children of nodes.

Nothing is carried from a node to its child but the state itself. Each *look-up* finds its entry
from two sums over the pieces, so the inverse position costs no more to look up than the position.
As in `kernels`, each stage runs over a batch and prefetches what the next one reads.

One more rule prunes for free. Suppose that a view needs all the moves that are left. A move that
leaves its colours alone then cannot be the last of a solution, or they would have been right a move
sooner. For the same reason, if a view of the inverse needs all the moves, such a move cannot be the
next. A node that has no possible last move, or no possible next one, is dropped.
"""

from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.compiled import at, kernel, prefetch
from slidegroup.tables.cosets.kernels import first_slot, label_in, own_distance_in, slot_of
from slidegroup.tables.patterns.automaton import ARROW_SHIFT

# The children that go through the stages together.
_BATCH = 256


class Lookups(NamedTuple):
    """A coset table, and the ways to read it."""

    planes: Array
    row_slots: Array
    column_slots: Array
    distances: Array
    # For each look-up: the pieces that it adds up to find the row, and their weights.
    row_pieces: Array
    row_weights: Array
    # The same for the column, with weights for each symmetry that the row may ask for.
    column_pieces: Array
    column_weights: Array
    # For each look-up: whether it reads the inverse, and the moves that leave its colours alone.
    is_inverse: Array
    idle: Array
    # Where each move sends each point, and the solved state.
    moves: Array
    solved: Array


class Nodes(NamedTuple):
    """Some nodes of one depth. A row has a node's state, and then the moves that led to it."""

    rows: Array
    # Each one's state in the automaton, and the set of moves that cannot be its next.
    automaton_states: Array
    banned: Array


@kernel
def expand(
    lookups: Lookups, automaton: Array, parents: Nodes, depth: int, left: int, children: Nodes
) -> int:
    """Write out, in order, the children that may be solved in `left` moves; return how many.

    With no moves left, those are just the solved ones.
    """
    planes, row_slots, column_slots, distances, row_pieces, row_weights = lookups[:6]
    column_pieces, column_weights, is_inverse, idle, moves, solved = lookups[6:]
    pieces, fan, symmetries = len(solved), automaton.shape[1], column_weights.shape[1]
    rows, states, parents_bans = parents
    words, flat = planes.shape[1], planes.reshape(-1)
    room, every_move, transitions = _BATCH + fan, (1 << fan) - 1, automaton.reshape(-1)
    cells = np.empty((room, pieces), np.uint8)
    # For each child: its parent, its entry of the automaton, and its banned last and next moves.
    parent_of, entry_of = np.empty(room, np.int64), np.empty(room, np.int64)
    banned = np.empty((2, room), np.int64)
    # What one stage hands to the next, for each child that is still `alive`.
    alive, held = np.empty(room, np.int64), np.empty(room, np.int64)
    found, least = np.empty(room, np.int64), np.empty(room, np.int64)

    def make_children(parent: int, count: int) -> int:
        for turn in range(fan):
            entry = transitions[at(states[parent] + turn)]
            if entry >= 0 and not parents_bans[parent] >> (entry >> ARROW_SHIFT) & 1:
                move = at(entry >> ARROW_SHIFT)
                for piece in range(pieces):
                    cells[at(count), piece] = moves[move, rows[at(parent), piece]]
                parent_of[count], entry_of[count], alive[count] = parent, entry, count
                banned[0, count] = banned[1, count] = 0
                count += 1
        return count

    def sum_rows(lookup: int, count: int) -> None:
        which, weights = row_pieces[lookup], row_weights[lookup]
        for number in range(count):
            child, signature = at(alive[number]), 0
            for term in range(len(which)):
                signature += weights[term, cells[child, which[term]]]
            prefetch(row_slots, first_slot(row_slots, signature))
            held[number] = signature

    def sum_columns(lookup: int, count: int) -> None:
        which, weights = column_pieces[lookup], column_weights[lookup]
        for number in range(count):
            slot = row_slots[at(slot_of(row_slots, held[number]))]
            row, symmetry = np.uint32(label_in(slot)) // np.uint32(symmetries), label_in(slot)
            child, signature, symmetry = at(alive[number]), 0, at(symmetry - row * symmetries)
            for term in range(len(which)):
                signature += weights[symmetry, term, cells[child, which[term]]]
            prefetch(column_slots, first_slot(column_slots, signature))
            held[number], found[number], least[number] = signature, row, own_distance_in(slot)

    def find_entries(count: int) -> None:
        for number in range(count):
            slot = column_slots[at(slot_of(column_slots, held[number]))]
            held[number], least[number] = label_in(slot), max(least[number], own_distance_in(slot))
            found[number] = 2 * (found[number] * words + (held[number] >> 6))
            prefetch(flat, found[number])

    def prune(lookup: int, count: int) -> int:
        # The reads have a loop of their own, as in the next each would wait for the one before.
        for number in range(count):
            word, bit = found[number], held[number] & 63
            code = (flat[at(word)] >> bit & 1) + 2 * (flat[at(word + 1)] >> bit & 1)
            least[number] = max(distances[at(code)], least[number])
        kept, bans = 0, banned[is_inverse[lookup]]
        for number in range(count):
            child, estimate = at(alive[number]), least[number]
            bans[child] |= idle[lookup] * (estimate == left)
            alive[at(kept)] = child
            kept += (estimate <= left) & (bans[child] != every_move)
        return kept

    made = parent = 0
    while parent < len(rows):
        count = 0
        while count < _BATCH and parent < len(rows):
            count, parent = make_children(parent, count), parent + 1
        for lookup in range(len(idle) if left else 0):
            sum_rows(lookup, count)
            sum_columns(lookup, count)
            find_entries(count)
            count = prune(lookup, count)
        for number in range(count):
            child, astray = alive[number], 0
            for piece in range(pieces):
                children.rows[made, piece] = cells[child, piece]
                astray |= cells[child, piece] ^ solved[piece]
            for column in range(pieces, pieces + depth):
                children.rows[made, column] = rows[parent_of[child], column]
            children.rows[made, pieces + depth] = entry_of[child] >> ARROW_SHIFT
            children.automaton_states[made] = entry_of[child] & (1 << ARROW_SHIFT) - 1
            children.banned[made] = banned[1, child]
            made += left > 0 or not astray
    return made
