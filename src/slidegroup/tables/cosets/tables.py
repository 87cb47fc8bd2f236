"""Building a coset table: a breadth-first search with two bits for each entry.

The table has a row for each *class* of the first colouring, under the symmetries that keep the
goal, and a column for each way that the second can lie. With 16 symmetries, as for an axis of the
cube, it so knows 16 times as many positions as it has entries.

The two bits say that an entry is old, of the last layer, new, or not yet reached. The search stops
once a good share has been reached, and the bits are left as they are. So the table tells only three
distances apart, but nearly all positions lie at those, and the costliest layers are never built.
For an old entry the search falls back on the distances of the two colourings by themselves.
"""

from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import NamedTuple

import numpy as np

from slidegroup.groups.permutation import inverse
from slidegroup.model.arrays import Array
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import OutOfMemory
from slidegroup.tables.cosets.costs import SLOTS_A_WAY
from slidegroup.tables.cosets.goals import CoarseGoal, move_images
from slidegroup.tables.cosets.kernels import (
    ENTERED,
    EXPANDED,
    LISTED,
    MOST_LABELS,
    age_rows,
    list_classes,
    pull_rows,
)
from slidegroup.tables.cosets.signatures import Signatures, random_terms, signatures_of
from slidegroup.tables.patterns.automaton import build_automaton
from slidegroup.tables.store.table_files import Stored

# The search stops when it has reached this share of the entries.
_ENOUGH = 0.2
# One call of a kernel takes so many classes, or so many entries: under 0.1 s of work.
_CLASSES_A_CALL, _ENTRIES_A_CALL = 5000, 5_000_000
# With many moves, sequences longer than three are seldom needless.
_AUTOMATON_EFFORT = 5000


class _Classes(NamedTuple):
    """The classes of one colouring: the slots that find them, a state of each, and their steps."""

    slots: Array
    states: Array
    steps: Array


def build_coset_table(puzzle: Puzzle, goal: CoarseGoal, budget: Budget) -> Stored:
    contents = f"a coset table of {goal.positions:,} positions"
    budget.report(f"Building {contents}")
    signatures, terms = Signatures(puzzle), np.array([*map(random_terms, goal.colourings)])
    backwards = [inverse(symmetry) for symmetry in goal.symmetries]
    row_weights, column_weights = (
        np.array([signatures.weights(each, symmetry) for symmetry in backwards]) for each in terms
    )
    rows = _classes(puzzle, signatures.solved, row_weights, goal.ways[0], budget)
    columns = _classes(puzzle, signatures.solved, column_weights[:1], goal.ways[1], budget)
    # A symmetry and a move each permute the columns.
    unturned = np.empty((len(backwards), goal.ways[1]), np.uint32)
    by_signature = np.argsort(signatures_of(columns.states, column_weights[0]))
    for images, weights in zip(unturned, column_weights, strict=True):
        budget.check()
        images[np.argsort(signatures_of(columns.states, weights))] = by_signature
    unmoved = np.ascontiguousarray(np.argsort(columns.steps.T), np.uint32)
    planes, last = _searched(rows.steps, unturned, unmoved, contents, budget)
    arrays = {
        "planes": planes,
        "row_slots": rows.slots,
        "column_slots": columns.slots,
        "terms": terms,
        "symmetries": np.array(goal.symmetries),
        "automaton": build_automaton(puzzle, _AUTOMATON_EFFORT, False, budget),
    }
    # The lower bound for each value of an entry's two bits.
    distances = [last + 1, 0, last, max(0, last - 1)]
    about = {"puzzle": puzzle.name[:200], "contents": contents, "distances": distances}
    return Stored(about, arrays)


def _classes(puzzle: Puzzle, solved: Array, weights: Array, ways: int, budget: Budget) -> _Classes:
    """List the ways that a colouring can lie, given its weights under some symmetries."""
    moves, cursor = np.array(move_images(puzzle), np.uint8), np.zeros(3, np.int64)
    slots = np.zeros(int(SLOTS_A_WAY * ways) + 1, np.int64)
    # Only the rows that are used take memory.
    states = np.empty((ways + 1, len(solved) + 1), np.uint8)
    steps, states[0] = np.empty((ways, len(moves)), np.int32), (*solved, 0)
    while cursor[EXPANDED] < max(1, cursor[LISTED]):
        budget.check()
        list_classes(
            moves, weights, slots, states, steps, cursor, cursor[EXPANDED] + _CLASSES_A_CALL
        )
        if cursor[LISTED] * len(weights) > MOST_LABELS:
            raise OutOfMemory("this coset table has too many rows")
    assert cursor[ENTERED] == ways, "no two colourings share a signature"
    return _Classes(slots, states[: cursor[LISTED], :-1], steps[: cursor[LISTED]])


def _searched(
    steps: Array, unturned: Array, unmoved: Array, contents: str, budget: Budget
) -> tuple[Array, int]:
    """The two planes of each row, and the distance of the entries that are marked as new."""
    rows, columns = len(steps), unmoved.shape[1]
    budget.require_memory(rows * columns // 4, f"building {contents}")
    planes = np.zeros((rows, -(-columns // 64), 2), np.int64)
    gains, active = np.zeros(rows, np.int64), np.zeros(rows, bool)
    planes[0, 0, 1] = gains[0] = reached = 1
    each = -(-_ENTRIES_A_CALL // columns)

    def age(first: int) -> None:
        budget.check()
        some = slice(first, first + each)
        age_rows(planes, first + np.flatnonzero(active[some] | (gains[some] > 0)))

    def pull(first: int) -> None:
        budget.check()
        pull_rows(planes, steps, unturned, unmoved, active, gains[first : first + each], first)

    with ThreadPoolExecutor(budget.threads_allowed) as threads:
        for distance in count(1):
            list(threads.map(age, firsts := range(0, rows, each)))
            active[:] = gains > 0
            for first, _ in zip(firsts, threads.map(pull, firsts), strict=True):
                budget.report(f"Building {contents}: distance {distance}", first / rows)
            reached += int(gains.sum())
            if reached >= _ENOUGH * rows * columns or not gains.any():
                break
    return planes, distance
