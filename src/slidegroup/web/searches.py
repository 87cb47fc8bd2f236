"""Solving for somebody who is waiting at the page."""

from dataclasses import replace
from threading import TIMEOUT_MAX, Event, Timer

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


def _promptly(start: Position, goal: Position, method: choice.Method, budget: Budget) -> Solution:
    """Given a time limit, these methods would spend all of it on shortening their solution. So
    they are given none, and a timer cancels them if they are still at work when it has passed."""
    cancel = budget.cancel or Event()
    untimed = Budget(
        memory=budget.memory, threads=budget.threads, cancel=cancel, progress=budget.progress
    )
    alarm = Timer(min(budget.seconds_left, TIMEOUT_MAX), cancel.set)
    alarm.daemon = True
    alarm.start()
    try:
        return choice.solve(start, goal, method, untimed)
    except Cancelled as cancelled:
        if cancelled.best is None:
            # Raises OutOfTime if it was the alarm that cancelled the work.
            replace(budget, cancel=None).check()
        raise
    finally:
        alarm.cancel()
