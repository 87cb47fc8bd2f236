"""The choice between the methods."""

from typing import Literal

from slidegroup.budget import Budget
from slidegroup.errors import InputError, Stopped, Unsolvable
from slidegroup.model.position import Position, solved
from slidegroup.model.verdict import is_solvable, judge
from slidegroup.solvers.solution import Found, Solution, replayed

Method = Literal["auto", "optimal", "fast", "hand"]


def solve(start: Position, goal: Position | None, method: Method, budget: Budget) -> Solution:
    """Judge the position, run a method on it, and replay the answer."""
    target = goal or solved(start.puzzle)
    relative = start.relative_to(target)
    if not is_solvable(relative):
        raise Unsolvable(judge(start, goal).reason)
    try:
        return replayed(start, target, _run(method, relative, budget.started()))
    except Stopped as stopped:
        if isinstance(stopped.best, Found):
            stopped.best = replayed(start, target, stopped.best)
            stopped.lower_bound = stopped.best.lower_bound
        raise


def _run(method: Method, position: Position, budget: Budget) -> Found:
    # Each method is imported when it is chosen: most bring NumPy or Numba with them.
    if method == "hand":
        from slidegroup.solvers.hand import solve_by_hand

        return solve_by_hand(position, budget)
    if method == "fast":
        from slidegroup.solvers.fast import solve_fast

        return solve_fast(position, budget)
    if method in ("auto", "optimal"):
        from slidegroup.solvers.optimal import solve_optimally

        return solve_optimally(position, budget)
    raise InputError(f"there is no method {method!r}; choose auto, optimal, fast or hand")
