"""Solving in phases: from the whole group into a subgroup, from that into a smaller one, and so on.

Each phase is an iterative deepening search that sets out from many positions at once: all that the
phase before it found. It lists its own solutions, shortest in total first, until it has as many as
the effort allows. The last phase stops at its first solution. More effort means more solutions of
each phase, so that some of them are lucky in the next. That is where most of the gain comes from.

A phase also chooses a few turns that will be played at the very end, which cubers call *premoves*.
They change the position that it has to solve, so there are several times as many ways to finish the
phase in a given number of moves.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import Budget
from slidegroup.solvers.words.phase_kernels import (
    BATCH,
    ROWS,
    Finds,
    Phase,
    Stack,
    Starts,
    locate,
    search,
)
from slidegroup.solvers.words.turns import Turns, Word

# The budget is checked after so many nodes.
_SLICE = 100_000
# A phase gives up after so many nodes with no solution, and so many more for each nominal second.
# Once it has a solution, it makes do with a tenth of the first number.
_LEAST_NODES, _NODES_FOR_A_SECOND = 10_000_000, 10_000_000
# For a solution of the quickest kind of phase.
SECONDS_FOR_A_FIND = 1.5e-6
# A solution is held with the starts that it leads to, and with a copy of those.
_MOST_BYTES, _BYTES_FOR_A_FIND, _BYTES_FOR_A_POINT = 800_000_000, 450, 14
# No search gets near so many moves in one phase, and tables could not hold more.
_LONGEST_PHASE = 250
# Premoves make so many more starts for each solution that a phase is to list.
_STARTS_FOR_A_FIND = 2


class GaveUp(Exception):
    """A phase found no solution in a long search: its tables see too little of this puzzle."""


class Outcome(NamedTuple):
    """The word found, if any beats the bound, and which start it solves.

    The search has shown that no word of fewer than `lower_bound` moves solves any of the starts.
    """

    word: Word | None
    start: int
    lower_bound: int


class _Premoves(NamedTuple):
    """A tree of words. Row r is `turn[r]` and then the word of row `parent[r]`.

    The first rows are the positions that the phase was given, and have no turn. `chosen` lists the
    rows from which the phase sets out.
    """

    parent: Array
    turn: Array
    chosen: Array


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

    Each row of `where` has the point of each tile. The effort is in nominal seconds. It sets how
    many solutions each phase lists and how many nodes it may take, so the clock plays no part.
    Raises GaveUp.
    """
    where, length = where.astype(np.int16), np.zeros(len(where), np.int64)
    last_family, lower_bound = np.full(len(where), -1), bound
    # For each phase, its premoves, and the start and the turns of each solution.
    history: list[tuple[Phase, _Premoves, Array, Array]] = []
    memory = min(_MOST_BYTES, budget.memory_allowed // 4)
    fitting = memory // (_BYTES_FOR_A_FIND + _BYTES_FOR_A_POINT * turns.degree)
    for phase, factor in zip(phases, slowness, strict=True):
        seconds, is_last = (
            SECONDS_FOR_A_FIND * factor * max(1, len(phases) - 1),
            phase is phases[-1],
        )
        most = 1 if is_last else max(1, min(int(effort / seconds), fitting))
        extra = 0 if is_last else _STARTS_FOR_A_FIND * most
        premoves, starts = _with_premoves(phase, where, length, last_family, extra)
        finds, length, unlisted = _solutions(turns, phase, starts, most, effort, bound, budget)
        # Any word falls into one part for each phase. So a short one would be among those listed.
        lower_bound = min(lower_bound, unlisted)
        if not len(length):
            return Outcome(None, 0, lower_bound)
        ends = finds.path[np.arange(len(length)), (finds.path < 0).argmax(axis=1) - 1]
        is_empty = finds.path[:, 0] < 0
        families = turns.family[phase.turns][ends * ~is_empty]
        last_family = np.where(is_empty, starts.last_family[finds.start], families)
        where = finds.where
        history.append((phase, premoves, finds.start, finds.path))
    word: Word = []
    row = 0
    for phase, premoves, start, paths in reversed(history):
        path = paths[row]
        word[:0] = phase.turns[path[: (path < 0).argmax()]].tolist()
        row = premoves.chosen[start[row]]
        while premoves.turn[row] >= 0:
            word.append(int(phase.turns[premoves.turn[row]]))
            row = premoves.parent[row]
    return Outcome(turns.tidied(word), int(row), lower_bound)


def _with_premoves(
    phase: Phase, where: Array, length: Array, last_family: Array, room: int
) -> tuple[_Premoves, Starts]:
    """The given positions, and up to `room` more that premoves make of them, the shortest first."""
    parent = origin = np.arange(len(where))
    turn, first = np.full(len(where), -1), 0
    # The last row is for the turn -1, which anything may come before.
    may_precede = np.vstack([phase.follows.T, np.ones(len(phase.turns), bool)])
    while room > 0 and first < len(where):
        rows, turns = (each[:room] for each in np.nonzero(may_precede[turn[first:][:room]]))
        rows, first, room = rows + first, len(where), room - len(rows)
        where = np.concatenate([where, where[rows]])
        for number, images in enumerate(phase.images):
            made = first + np.flatnonzero(turns == number)
            where[made] = where[made].take(images, axis=1)
        length = np.concatenate([length, length[rows] + phase.cost[turns]])
        origin, parent = np.concatenate([origin, origin[rows]]), np.concatenate([parent, rows])
        turn = np.concatenate([turn, turns])
    # Premoves do not begin with a turn of the subgroup, as a later phase can end with that.
    chosen = np.flatnonzero((turn < 0) | ~phase.is_inside[turn])
    coordinates = np.empty((len(chosen), len(phase.tracked)), np.int32)
    estimate = np.empty(len(chosen), np.int64)
    starts = Starts(
        where[chosen], length[chosen], last_family[origin[chosen]], coordinates, estimate
    )
    locate(phase, starts)
    return _Premoves(parent, turn, chosen), starts


def _solutions(
    turns: Turns, phase: Phase, starts: Starts, most: int, effort: float, bound: int, budget: Budget
) -> tuple[Finds, Array, int]:
    """Up to `most` solutions, their total lengths, and the length below which none is missing."""
    family, batch = turns.family[phase.turns], (BATCH + len(phase.turns), ROWS + len(phase.tracked))
    where, start = np.empty((most, turns.degree), np.int16), np.empty(most, np.int64)
    finds, lengths = Finds(start, np.empty((most, 0), np.int16), where), np.empty(most, np.int64)
    shortest, cursor, nodes = int(starts.length.min()), np.zeros(3, np.int64), 0

    def has_enough() -> bool:
        least = _LEAST_NODES // 10 if cursor[2] else _LEAST_NODES
        return bool(cursor[2] == most or nodes > least + _NODES_FOR_A_SECOND * effort)

    unlisted = bound
    for total in range(int((starts.length + starts.estimate).min()), bound):
        found, levels = int(cursor[2]), total - shortest + 1
        size, taken = np.zeros((2, levels), np.int64)
        stack = Stack(cursor, np.empty((levels, *batch), np.int32), size, taken)
        paths = np.empty((most, levels), np.int16)
        paths[:found, : finds.path.shape[1]] = finds.path[:found]
        finds, cursor[:2] = finds._replace(path=paths), (0, -1)
        while (cursor[0] < len(starts.where) or cursor[1] >= 0) and not has_enough():
            budget.check()
            nodes += _SLICE - search(phase, starts, family, total, stack, finds, _SLICE)
        lengths[found : cursor[2]] = total
        if has_enough() or total - shortest == _LONGEST_PHASE:
            unlisted = total
            break
    if unlisted < bound and not cursor[2]:
        raise GaveUp
    return Finds(*(column[: cursor[2]] for column in finds)), lengths[: cursor[2]], unlisted
