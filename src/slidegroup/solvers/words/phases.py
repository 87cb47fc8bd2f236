"""Solving in phases: from the whole group into a subgroup, from that into a smaller one, and so on.

Each phase is an iterative deepening search that sets out from many positions at once: all that the
phase before it found. It lists its own solutions, shortest in total first, until it has as many as
the effort allows. The last phase stops at its first solution. More effort means more solutions of
each phase, so that some of them are lucky in the next. That is where most of the gain comes from.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import Budget
from slidegroup.solvers.words.phase_kernels import Finds, Phase, Stack, Starts, locate, search
from slidegroup.solvers.words.turns import Turns, Word

# The budget is checked after so many nodes.
_SLICE = 100_000
# A phase gives up after so many nodes with no solution, or after so many for each nominal second.
_LEAST_PATIENCE, _PATIENCE_FOR_A_SECOND = 15_000_000, 40_000_000
# For a solution of the quickest kind of phase.
SECONDS_FOR_A_FIND = 1.5e-6
_MOST_BYTES = 200_000_000
# No search gets near so many moves in one phase, and tables could not hold more.
_LONGEST_PHASE = 250


class GaveUp(Exception):
    """A phase found no solution in a long search: its tables see too little of this puzzle."""


class Outcome(NamedTuple):
    """The word found, if any beats the bound, and which start it solves.

    If the search `is_complete`, no shorter word solves any of the starts.
    """

    word: Word | None
    start: int
    is_complete: bool


def solve_in_phases(
    turns: Turns,
    phases: Sequence[Phase],
    slowness: Sequence[float],
    where: Array,
    effort: float,
    bound: int,
    budget: Budget,
) -> Outcome:
    """A word of fewer than `bound` moves that solves one of some positions.

    Each row of `where` has the point of each tile. The effort is in nominal seconds. It only sets
    how many solutions each phase lists, so the answer does not depend on the tables or the clock.
    Raises GaveUp.
    """
    where, length = where.astype(np.int16), np.zeros(len(where), np.int64)
    last_family, is_complete = np.full(len(where), -1), True
    history: list[tuple[Phase, Finds]] = []
    patience = max(_LEAST_PATIENCE, int(_PATIENCE_FOR_A_SECOND * effort))
    for phase, factor in zip(phases, slowness, strict=True):
        seconds = SECONDS_FOR_A_FIND * factor * max(1, len(phases) - 1)
        memory = min(_MOST_BYTES, budget.memory_allowed // (4 * budget.threads_allowed))
        most = min(int(effort / seconds), memory // (2 * turns.degree + 100))
        most = 1 if phase is phases[-1] else max(1, most)
        starts = _located(phase, where, length, last_family)
        finds, length, is_whole = _solutions(turns, phase, starts, most, patience, bound, budget)
        is_complete &= is_whole or (phase is phases[-1] and len(length) > 0)
        if not len(length):
            return Outcome(None, 0, is_complete)
        ends = finds.path[np.arange(len(length)), (finds.path < 0).argmax(axis=1) - 1]
        is_empty = finds.path[:, 0] < 0
        families = turns.family[phase.turns]
        last_family = np.where(is_empty, last_family[finds.start], families[ends * ~is_empty])
        where = finds.where
        history.append((phase, finds))
    word: Word = []
    row = 0
    for phase, finds in reversed(history):
        path = finds.path[row]
        word[:0], row = phase.turns[path[: (path < 0).argmax()]].tolist(), finds.start[row]
    return Outcome(turns.tidied(word), int(row), is_complete)


def _located(phase: Phase, where: Array, length: Array, last_family: Array) -> Starts:
    coordinates = np.empty((len(where), len(phase.tracked)), np.int32)
    starts = Starts(where, length, last_family, coordinates, np.empty(len(where), np.int64))
    locate(phase, starts)
    return starts


def _solutions(
    turns: Turns, phase: Phase, starts: Starts, most: int, patience: int, bound: int, budget: Budget
) -> tuple[Finds, Array, bool]:
    """Up to `most` solutions, their total lengths, and whether they are all that beat the bound."""
    levels, family = _LONGEST_PHASE + 2, turns.family[phase.turns]
    shapes = 3, (levels, len(phase.tracked)), levels, levels, (levels, len(family) + 1), levels
    stack = Stack(*(np.zeros(shape, np.int64) for shape in shapes))
    where, start = np.empty((most, turns.degree), np.int16), np.empty(most, np.int64)
    finds, lengths = Finds(start, np.empty((most, 0), np.int16), where), np.empty(most, np.int64)
    shortest, cursor, idle = int(starts.length.min()), stack.cursor, 0
    is_cut = False
    for total in range(int((starts.length + starts.estimate).min()), bound):
        found = int(cursor[2])
        paths = np.empty((most, total - shortest + 1), np.int16)
        paths[:found, : finds.path.shape[1]] = finds.path[:found]
        finds, cursor[:2] = finds._replace(path=paths), -1
        while cursor[0] < len(starts.where) and cursor[2] < most and idle < patience:
            budget.check()
            before = cursor[2]
            spent = _SLICE - search(phase, starts, family, total, stack, finds, _SLICE)
            idle = 0 if cursor[2] > before else idle + spent
        lengths[found : cursor[2]] = total
        if is_cut := cursor[2] == most or idle >= patience or total - shortest == _LONGEST_PHASE:
            break
    if is_cut and not cursor[2]:
        raise GaveUp
    return Finds(*(column[: cursor[2]] for column in finds)), lengths[: cursor[2]], not is_cut
