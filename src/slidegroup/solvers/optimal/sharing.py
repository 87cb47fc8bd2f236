"""One iteration cut into subtrees, for this machine's threads or for a cluster."""

import math
from collections.abc import Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import replace
from threading import Event
from typing import NamedTuple

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.executors import on_worker, result_of, size_of, task_budget
from slidegroup.solvers.optimal.checkpoint import Mark
from slidegroup.solvers.optimal.plans import Plan
from slidegroup.solvers.optimal.policy import Policy
from slidegroup.solvers.optimal.tree import MOST_PREFIXES

# A share starts with small batches and cold caches, so it must be long enough to make up for that.
_NODES_A_SHARE = 300_000
_NODES_A_SHARE_FOR_CLUSTER = 6_000_000
_MOST_SHARES = 5000
# A share's prefixes and task take some 10 kB, and all of them may have a tenth of the memory.
_MEMORY_A_SHARE = 100_000
# A worker hands back at most this many solutions, since its results wait in memory for their turn.
_MOST_SOLUTIONS = 32


class Outcome(NamedTuple):
    """What some searching found. The `excess` is the least by which a path passed the bound."""

    solutions: list[tuple[int, ...]]
    nodes: int
    excess: int


class SharedIteration:
    """An iteration cut into *shares*, each of which is the subtrees below a few short paths.

    Their results are taken in order, so the same solution is always found. `mark` tells how far
    they have been taken. Given a mark from before, the search goes on from there.
    """

    def __init__(self, plan: Plan, bound: int, mark: Mark | None, budget: Budget, policy: Policy):
        self._plan, self._budget, self._policy = plan, budget, policy
        self.bound = plan.tree(bound, budget).bound
        is_ours = mark and (mark.bound, mark.is_backwards) == (self.bound, plan.is_backwards)
        self.mark, self.excess = mark if is_ours else None, 0

    def outcomes(self, workers: Executor | int) -> Generator[Outcome | None, None, None]:
        """Search on a cluster, or on a number of threads. None comes while it waits."""
        plan = self._plan
        if isinstance(workers, int):
            wanted = max(16 * workers, int(plan.nodes / _NODES_A_SHARE))
        else:
            wanted = max(16 * size_of(workers), int(plan.nodes / _NODES_A_SHARE_FOR_CLUSTER))
        wanted = min(wanted, _MOST_SHARES, 16 + self._budget.memory_allowed // _MEMORY_A_SHARE)
        top, prefixes = self._split(wanted * self._policy.prefixes_a_share)
        self.excess, start = top.excess, 0
        yield top
        if self.mark:
            self.excess, start = min(self.excess, self.mark.excess), self.mark.passed(prefixes)
        each = min(max(1, math.ceil(len(prefixes) / wanted)), MOST_PREFIXES)
        with ExitStack() as stack:
            if isinstance(workers, int):
                executor: Executor = stack.enter_context(ThreadPoolExecutor(workers))
                budget = replace(self._budget, cancel=(done := Event()), progress=None)
                stack.callback(done.set)
            else:
                executor, budget = workers, task_budget(self._budget, workers, None)
            tasks: list[tuple[int, Array, Future[Outcome]]] = []
            stack.callback(lambda: [future.cancel() for *_, future in tasks])
            for first in range(start, len(prefixes), each):
                self._budget.check()
                share = prefixes[first : first + each]
                future = executor.submit(search_share, plan, self.bound, share, budget)
                tasks.append((first + len(share), share, future))
            for end, share, future in tasks:
                yield from _waiting_for(future, executor)
                if len((outcome := result_of(future)).solutions) < _MOST_SOLUTIONS:
                    yield outcome
                else:
                    # There are more, so the share is searched again here, and they are passed on.
                    for solution in plan.tree(self.bound, self._budget, share).solutions():
                        yield Outcome([solution], 0, 0) if solution else None
                self.excess, last = min(self.excess, outcome.excess), tuple(share[-1].tolist())
                part = end / len(prefixes)
                self.mark = Mark(self.bound, plan.is_backwards, last, self.excess, part)

    def _split(self, wanted: int) -> tuple[Outcome, Array]:
        """Search the top of the tree, down to the first depth that has enough nodes."""
        depth = 2
        while True:
            self._budget.check()
            tree = self._plan.tree(self.bound, self._budget)
            prefixes = tree.prefixes(min(depth, self.bound))
            if len(prefixes) >= wanted or depth >= self.bound // 2:
                return Outcome([], tree.nodes, tree.excess), prefixes
            depth += 1 + (8 * len(prefixes) < wanted and depth + 2 <= self.bound // 2)


def search_share(plan: Plan, bound: int, prefixes: Array, budget: Budget) -> Outcome:
    """Search below some prefixes, building the tables first if they are not at hand."""
    budget = on_worker(budget)
    budget.check()
    tree, solutions = plan.tree(bound, budget, prefixes), []
    for solution in tree.solutions():
        budget.check()
        if solution is not None:
            solutions.append(solution)
            if not plan.order or len(solutions) == _MOST_SOLUTIONS:
                break
    return Outcome(solutions, tree.nodes, tree.excess)


def _waiting_for(future: Future[Outcome], executor: Executor) -> Iterator[None]:
    while not wait([future], timeout=0.1).done:
        # Asking for the executor's size is how a lost scheduler is noticed.
        size_of(executor)
        yield None
