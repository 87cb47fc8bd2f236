"""The choice between the methods. Each takes a position and a budget, and gives a `Found`.

    method    puzzle                           tries for a proof    and then
    optimal   any                              until time is up     fast, for a moment
    auto      up to the 15-puzzle's size       8 s                  fast
    auto      larger, and perhaps near solved  1 s                  fast
    auto      any other                        not at all           fast

With no hole and no time limit, `auto` runs `fast` first on a puzzle of about the 3x3x3's size. Its
phases search all that is near the goal on their way, so they may show that the proof would fail.

A method is imported when it is chosen, as most bring NumPy or Numba.
"""

import math
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Literal, get_args

from slidegroup.model.labelling import position_count
from slidegroup.model.moves import Move
from slidegroup.model.position import Position, solved
from slidegroup.model.verdict import is_solvable, judge
from slidegroup.runtime.budget import Budget, checked
from slidegroup.runtime.errors import InputError, OutOfMemory, OutOfTime, Stopped, Unsolvable
from slidegroup.solvers.bounds import lower_bound
from slidegroup.solvers.fast.settings import USUAL, Settings
from slidegroup.solvers.optimal.proof import EffortSpent, Proof
from slidegroup.solvers.optimal.solver import shortest, solve_at_once, solve_optimally
from slidegroup.solvers.solution import Found, Solution, replayed

Method = Literal["auto", "optimal", "fast", "hand"]

_FEW_CELLS, _FEW_POSITIONS = 64, 3 * 10**13
_FULL_EFFORT, _BRIEF_EFFORT = 8.0, 1.0
# Estimates can be far out on a strange graph, so the clock has the last word.
_PATIENCE = 4
# A position with a lower bound of so many moves is not near solved.
_FAR = 60
_SECONDS_FOR_ANY_SOLUTION = 0.4
# Past so many positions, the fast method may take far longer than a brief proof.
_POSITIONS_FOR_FAST_FIRST = 10**21
# A brief proof rules out about as many words as the first number. It cannot close a gap between the
# bound and the answer that multiplies the words by the second.
_WORDS_RULED_OUT, _WORDS_IN_A_WIDE_GAP = 10**12, 10**6


def solve(
    start: Position,
    goal: Position | None,
    method: Method,
    budget: Budget,
    executor: Executor | None = None,
    proof: Proof | None = None,
    settings: Settings = USUAL,
) -> Solution:
    """Judge the position, run a method on it, and replay the answer. A `proof` notes the search."""
    if method not in get_args(Method):
        raise InputError(f"there is no method {method!r}; choose auto, optimal, fast or hand")
    target, proof = goal or solved(start.puzzle), proof or Proof()
    with budget.in_force() as budget, _judged(start, goal) as position:
        if method in ("auto", "fast") and (moves := _scramble_undone(start, position)):
            proof.offer(moves)
        if method == "hand":
            from slidegroup.solvers.hand.solver import solve_by_hand

            found = solve_by_hand(position, budget, goal)
        elif method == "fast":
            found = _fast(position, budget, proof, settings)
        else:
            found = (_optimal if method == "optimal" else _auto)(position, budget, proof, executor)
    return replayed(start, target, found)


def each_shortest(
    start: Position,
    goal: Position | None,
    budget: Budget,
    executor: Executor | None = None,
    proof: Proof | None = None,
) -> Iterator[Solution]:
    """The shortest solutions as they are found, in the order of the rule's moves. None is kept."""
    target, proof = goal or solved(start.puzzle), proof or Proof()
    with budget.in_force() as budget, _judged(start, goal) as position:
        solutions = shortest(position, budget, proof, executor, every=True)
        found: Found | None = next(solutions)
    while found is not None:
        yield replayed(start, target, found)
        # The budget is in force only during a step, as the caller runs in between.
        with budget.in_force():
            budget.check()
            found = next(solutions, None)


@contextmanager
def _judged(start: Position, goal: Position | None) -> Iterator[Position]:
    """The position with the goal as its solved one. What a stopped method leaves is replayed."""
    position = start.relative_to(goal) if goal else start
    if not is_solvable(position):
        raise Unsolvable(judge(start, goal).reason)
    try:
        yield position
    except Stopped as stopped:
        stopped.solvable = True
        if isinstance(stopped.best, Found):
            stopped.lower_bound = max(stopped.lower_bound, stopped.best.lower_bound)
            best = stopped.best._replace(lower_bound=stopped.lower_bound)
            stopped.best = replayed(start, goal or solved(start.puzzle), best)
        raise


def _scramble_undone(start: Position, position: Position) -> list[Move]:
    """The start's scramble played backwards, if the rule allows that and it leads to the goal."""
    puzzle = position.puzzle
    distinct = {id(move): move for move in start.scramble}
    undoers = {key: puzzle.move_like(move.inverse()) for key, move in checked(distinct.items(), 16)}
    moves = [*filter(None, (undoers[id(move)] for move in reversed(start.scramble)))]
    is_whole = 0 < len(moves) == len(start.scramble) and moves[0].source == position.place
    return moves if is_whole and position.after(moves).is_solved else []


def _fast(position: Position, budget: Budget, proof: Proof, settings: Settings = USUAL) -> Found:
    """A short solution, with whatever an optimal search has proved before it."""
    from slidegroup.solvers.fast.solver import solve_fast

    try:
        found = solve_fast(position, budget, proof.lower_bound, settings, proof.best or ())
    except Stopped as stopped:
        stopped.lower_bound = max(stopped.lower_bound, proof.lower_bound)
        raise
    proof.offer(found.moves)
    return found._replace(moves=proof.best or found.moves, nodes=proof.nodes)


def _seek(position: Position, proof: Proof, budget: Budget) -> None:
    with suppress(OutOfTime, OutOfMemory), budget.in_force():
        _fast(position, budget, proof)


def _optimal(position: Position, budget: Budget, proof: Proof, executor: Executor | None) -> Found:
    proof.seek = partial(_seek, position, proof)
    try:
        return solve_optimally(position, budget, proof, executor)
    except Stopped as stopped:
        if proof.best is not None:
            stopped.best = Found(proof.best, proof.lower_bound, nodes=proof.nodes)
        if not isinstance(stopped, OutOfTime):
            raise
        extra = budget.afresh(_SECONDS_FOR_ANY_SOLUTION)
        with suppress(OutOfTime, OutOfMemory), extra.in_force():
            stopped.best = best = _fast(position, extra, proof)
            if len(best.moves) == best.lower_bound:
                return best
        raise


def _auto(position: Position, budget: Budget, proof: Proof, executor: Executor | None) -> Found:
    puzzle, limit = position.puzzle, budget.seconds_left
    found = None
    if len(puzzle.cells) <= _FEW_CELLS and position_count(puzzle) <= _FEW_POSITIONS:
        effort = _FULL_EFFORT
    else:
        proof.lower_bound = lower_bound(position, limit)
        effort = _BRIEF_EFFORT if proof.lower_bound < _FAR else 0
        if effort and limit == math.inf and _suits_fast_first(position, proof):
            found = solve_at_once(position, budget, proof) or _fast(position, budget, proof)
            proof.lower_bound = found.lower_bound
            if not _may_be_proved(found, len(puzzle.moves_from(0))):
                return found
    if effort:
        # With a time limit, the proof gets half of it.
        proof.effort = effort if limit == math.inf else math.inf
        share = budget.within(_PATIENCE * effort if limit == math.inf else limit / 2)
        try:
            with suppress(EffortSpent, OutOfTime, OutOfMemory), share.in_force():
                return solve_optimally(position, share, proof, executor)
        except Stopped as stopped:
            stopped.best = found
            raise
        # The proof may have overrun its half, as it cannot stop while a module is being imported.
        if budget.seconds_left < (kept := min(limit / 2, _SECONDS_FOR_ANY_SOLUTION)):
            budget = budget.afresh(kept)
    if found:
        return found._replace(lower_bound=proof.lower_bound, nodes=proof.nodes)
    with budget.in_force():
        return _fast(position, budget, proof)


def _suits_fast_first(position: Position, proof: Proof) -> bool:
    """A short scramble shows that the position is near the goal, and then the proof comes first."""
    puzzle = position.puzzle
    if not puzzle.is_holeless or position_count(puzzle) > _POSITIONS_FOR_FAST_FIRST:
        return False
    return proof.best is None or len(puzzle.moves_from(0)) ** len(proof.best) > _WORDS_RULED_OUT


def _may_be_proved(found: Found, moves: int) -> bool:
    """Whether a brief proof could add to what is known, on a puzzle with so many moves."""
    gap = len(found.moves) - found.lower_bound
    is_far = moves**found.lower_bound >= _WORDS_RULED_OUT and moves**gap >= _WORDS_IN_A_WIDE_GAP
    return gap > 0 and not is_far
