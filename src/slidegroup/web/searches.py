"""Solving for somebody who is waiting at the page."""

from dataclasses import replace
from threading import Event

from slidegroup.model.position import Position
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import Cancelled, Stopped
from slidegroup.solvers import choice
from slidegroup.solvers.solution import Solution


def best_solution(
    start: Position, goal: Position, method: choice.Method, budget: Budget
) -> Solution:
    """A solution by the method, or if the time runs out the best that was found."""
    try:
        if method in ("auto", "fast"):
            return _promptly(start, goal, method, budget)
        return choice.solve(start, goal, method, budget)
    except Stopped as stopped:
        if isinstance(stopped.best, Solution):
            return stopped.best
        raise


class _Alarm(Event):
    """Counts as set once a budget is cancelled or its time has passed.

    A timer would not do, as it would run on while kernels are compiled, and a budget does not.
    """

    def __init__(self, budget: Budget) -> None:
        super().__init__()
        self._budget = budget

    def is_set(self) -> bool:
        cancel = self._budget.cancel
        return (cancel is not None and cancel.is_set()) or self._budget.seconds_left == 0


def _promptly(start: Position, goal: Position, method: choice.Method, budget: Budget) -> Solution:
    """Given a time limit, these methods would spend all of it on shortening their solution. So
    they are given none, and are cancelled if they are still at work when it has passed."""
    budget = budget.started()
    untimed = Budget(
        memory=budget.memory,
        threads=budget.threads,
        cancel=_Alarm(budget),
        progress=budget.progress,
    )
    try:
        return choice.solve(start, goal, method, untimed)
    except Cancelled as cancelled:
        if cancelled.best is None:
            # Raises OutOfTime if it was the alarm that cancelled the work.
            replace(budget, cancel=None).check()
        raise
