"""Racing several methods on one position, each with more and more effort.

A method's first attempt is small, so that an answer exists early, and each further one is larger.
The attempts do not depend on the time limit, which only says how many of them are made. So more
time never gives a longer answer. Most of the time goes to the method that has done best so far.
"""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from functools import partial
from threading import Event

from slidegroup.model.moves import Move
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import OutOfMemory

# It is given nominal seconds and a length to beat, and gives the same moves for the same effort.
Method = Callable[[float, int, Budget], list[Move] | None]

# A method that reaches the last effort has stopped making use of it.
_FIRST_EFFORT, _LAST_EFFORT = 1 / 256, 1e7
# A method that is behind gets a share of the time that falls with this power of its best length.
_BEHIND, _SHARE_WHEN_BEHIND, _SHARE_WITH_NO_ANSWER = 10, 1 / 2, 1 / 16
_SECONDS_BETWEEN_CHECKS = 0.01
# Further threads would only make attempts of nearly the same size, and share the memory among them.
_MOST_THREADS = 8


@dataclass(eq=False)
class Runner:
    """A method, with the effort of its next attempt and the length of its best."""

    method: Method
    effort: float = 0
    best: float = math.inf
    attempts: int = 0

    def __post_init__(self) -> None:
        self.effort = 2.0 ** math.floor(math.log2(max(self.effort, _FIRST_EFFORT)))


class Race:
    """`offer` is given each answer, and returns the length that is then to be beaten.

    While the best answer is longer than `poor`, a method that has none yet is not held back.
    """

    def __init__(
        self, runners: Sequence[Runner], offer: Callable[[list[Move]], int], bound: int, poor: float
    ):
        self._runners, self._offer, self._bound = list(runners), offer, bound
        self._poor = poor

    def run_alone(self, most_effort: float, is_over: Callable[[], bool], budget: Budget) -> None:
        """Make the attempts up to an effort, one after another, so that the result never varies."""
        limits = {runner: max(most_effort, runner.effort) for runner in self._runners}
        while not is_over():
            due = [r for r in self._runners if self._claim(r) <= limits[r]]
            if not due:
                return
            runner = min(due, key=self._claim)
            self._note(runner, self._attempt(runner, 2, budget))

    def run(self, is_over: Callable[[], bool], budget: Budget) -> None:
        """Make attempts on every thread, until the race is over or the budget ends."""
        threads, stop = min(budget.threads_allowed, _MOST_THREADS), Event()
        share = replace(budget, cancel=stop, progress=None, memory=budget.memory_allowed // threads)
        # The attempts in progress then span one doubling, however many threads there are.
        growth = 2 ** (1 / threads)
        running: dict[Future[list[Move] | None], Runner] = {}
        pool = ThreadPoolExecutor(threads)
        try:
            while self._runners and not is_over():
                budget.check()
                while len(running) < threads:
                    runner = min(self._runners, key=self._claim)
                    running[pool.submit(self._attempt(runner, growth, share))] = runner
                for done in wait(running, _SECONDS_BETWEEN_CHECKS, FIRST_COMPLETED).done:
                    self._note(running.pop(done), done.result)
        finally:
            # An attempt ends at its next check. Waiting for that could use up the time that is
            # kept for replaying the answer, and so lose it.
            stop.set()
            pool.shutdown(wait=False)

    def _attempt(
        self, runner: Runner, growth: float, budget: Budget
    ) -> Callable[[], list[Move] | None]:
        """A method's next attempt, ready to be made on any thread."""
        attempt = partial(_within, runner.method, runner.effort, self._bound, budget)
        runner.effort, runner.attempts = growth * runner.effort, runner.attempts + 1
        return attempt

    def _claim(self, runner: Runner) -> float:
        """The effort of its next attempt, made to look larger the further it is behind.

        Every method gets its first attempt at once, as nothing is known of it until then.
        """
        if not runner.attempts:
            return 0
        leading = min(each.best for each in self._runners)
        if runner.best == leading:
            return runner.effort
        if runner.best == math.inf:
            return runner.effort / (1 if leading > self._poor else _SHARE_WITH_NO_ANSWER)
        return float(runner.effort * (runner.best / leading) ** _BEHIND / _SHARE_WHEN_BEHIND)

    def _note(self, runner: Runner, result: Callable[[], list[Move] | None]) -> None:
        try:
            moves, is_spent = result(), runner.effort > _LAST_EFFORT
        except OutOfMemory:
            # Its later attempts would need more still.
            moves, is_spent = None, True
        if is_spent:
            self._runners = [other for other in self._runners if other is not runner]
        if moves is not None:
            runner.best, self._bound = min(runner.best, len(moves)), self._offer(moves)


def _within(method: Method, effort: float, bound: int, budget: Budget) -> list[Move] | None:
    with budget.in_force():
        return method(effort, bound, budget)
