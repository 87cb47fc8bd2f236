"""The outcome of a solve as plain data: the JSON object of `slidegroup solve`."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import islice
from typing import Any

from slidegroup.formats.positions.reader import Problem
from slidegroup.model.path import Letters
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import Cancelled, OutOfMemory, OutOfTime, Unsolvable
from slidegroup.runtime.executors import on_worker
from slidegroup.solvers.choice import Method, solve
from slidegroup.solvers.longer import each_within
from slidegroup.solvers.optimal.proof import Account, Proof
from slidegroup.solvers.solution import Solution, path_as_dict

Answer = dict[str, Any]
# Takes each solution of a position as soon as it is found.
Listener = Callable[[Solution], None]


@dataclass(frozen=True)
class Request:
    """How a position is to be solved and written.

    `every` asks for a list of solutions, which `slack` makes longer and `first` cuts short.
    """

    method: Method
    letters: Letters = "tile"
    every: bool = False
    stats: bool = False
    first: int | None = None
    slack: int = 0

    def answer(
        self,
        account: Account,
        budget: Budget,
        problem: Problem,
        executor: Executor | None = None,
        listener: Listener | None = None,
    ) -> Answer:
        """A solve that ends early has `stopped` (time, memory or interrupted) and a `reason`.

        A `listener` gets the solutions that would otherwise be gathered under `solutions`.
        """
        proof, started, budget = Proof(account=account), time.perf_counter(), on_worker(budget)
        found: Answer = {}
        try:
            if self.every:
                listing = each_within(*problem, self.slack, budget, executor, proof)
                solutions = islice(listing, self.first)
                for solution in solutions if listener else within_memory(solutions, budget):
                    found = found or solution.to_dict(self.letters)
                    if listener:
                        listener(solution)
                    else:
                        found.setdefault("solutions", []).append(self.entry(solution))
            else:
                found = solve(*problem, self.method, budget, executor, proof).to_dict(self.letters)
        except Unsolvable as error:
            found = {"solvable": False, "reason": str(error)}
        except (Cancelled, OutOfMemory, OutOfTime) as stopped:
            found = found or (stopped.best and stopped.best.to_dict(self.letters))
            found = found or {
                "solvable": stopped.solvable,
                "optimal": False,
                "lower_bound": stopped.lower_bound,
            }
            cause = {Cancelled: "interrupted", OutOfTime: "time"}.get(type(stopped), "memory")
            found |= {"stopped": cause, "reason": str(stopped)}
        return found | _statistics(proof, time.perf_counter() - started) if self.stats else found

    def entry(self, solution: Solution) -> Answer:
        """One of an answer's `solutions`. With slack their lengths differ, so each has its own."""
        length = {"length": solution.length} if self.slack else {}
        return length | path_as_dict(solution.path, self.letters)


def within_memory(solutions: Iterable[Solution], budget: Budget) -> Iterator[Solution]:
    """Pass on solutions that the caller is going to keep, for as long as they fit in memory."""
    for count, solution in enumerate(solutions, 1):
        if count % 1000 == 0:
            budget.require_memory(count * (24 * solution.length + 600), "listing every solution")
        yield solution


def exit_status(answer: Answer) -> int:
    if "stopped" in answer:
        return 130 if answer["stopped"] == "interrupted" else 3
    return 0 if answer["solvable"] else 1


def _statistics(proof: Proof, seconds: float) -> Answer:
    iterations = [{"bound": b, "nodes": n} for b, n in sorted(proof.iterations.items()) if n]
    return {
        "nodes": proof.nodes,
        "seconds": round(seconds, 6),
        "tables": proof.tables,
        "iterations": iterations,
    }
