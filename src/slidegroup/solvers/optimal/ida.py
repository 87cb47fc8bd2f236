"""IDA*: depth-first searches with a rising bound, until one reaches the goal.

This file has the search itself. What it leaves open, such as which tables to read and when to
look for a shortcut, is decided in `tactics` by the numbers of a `Policy`.
"""

from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from contextlib import closing
from itertools import product

from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import OutOfMemory, Stopped
from slidegroup.solvers.optimal.checkpoint import Checkpoint, Mark
from slidegroup.solvers.optimal.conjugates import conjugate, conjugate_position
from slidegroup.solvers.optimal.plans import Plan
from slidegroup.solvers.optimal.policy import Policy
from slidegroup.solvers.optimal.progress import Progress
from slidegroup.solvers.optimal.proof import Proof
from slidegroup.solvers.optimal.sharing import SharedIteration
from slidegroup.solvers.optimal.tactics import Tactics

# A path, as the numbers of its moves.
Numbers = tuple[int, ...]
# The solutions of one iteration, and now and then None, as a chance to stop.
Iteration = Generator[Numbers | None, None, None]


def search(
    position: Position,
    proof: Proof,
    every: bool,
    budget: Budget,
    executor: Executor | None,
    policy: Policy,
) -> Generator[tuple[Move, ...], None, None]:
    """One shortest solution, or with `every` all of them, in the order of the rule's moves."""
    originals, running = conjugate(position.puzzle).originals, proof.account.running
    running.add(deepening := _Deepening(position, proof, budget, executor, policy))
    try:
        path = deepening.shortest()
        if every:
            numbers = {move: number for number, move in enumerate(position.puzzle.moves())}
            for path in deepening.every(tuple(numbers[moves[0]] for moves in originals)):
                yield from product(*map(originals.__getitem__, path))
            return
    finally:
        running.discard(deepening)
    yield tuple(proof.best or ()) if path is None else tuple(originals[n][0] for n in path)


class _Deepening:
    """The iterations for one position. They keep the proof and the checkpoint up to date."""

    def __init__(
        self,
        position: Position,
        proof: Proof,
        budget: Budget,
        executor: Executor | None,
        policy: Policy,
    ):
        self._proof, self._budget, self._policy = proof, budget, policy
        self._tactics = Tactics(conjugate_position(position), proof, budget, executor, policy)
        self._checkpoint = Checkpoint(position, proof, policy.seconds_between_saves)
        self._progress = Progress(proof, policy.seconds_before_forecast)
        self._mark: Mark | None = None
        # A guess at the size of the next iteration.
        self._nodes = self._seconds = 0.0

    def shortest(self) -> Numbers | None:
        """A shortest solution, or None if the one that the proof has in hand is proved to be."""
        try:
            while not self._proof.is_complete:
                try:
                    if (solution := self._next_iteration()) is not None:
                        return solution
                    continue
                except OutOfMemory:
                    if not self._tactics.give_up_something():
                        raise
                # Only now has the exception let go of the work that failed.
                self._tactics.free_memory()
        except Stopped:
            self._checkpoint.save(self._mark, is_last=True)
            raise
        return None

    def every(self, order: Numbers) -> Iterator[Numbers]:
        """All the solutions as long as the proof's bound, with their moves compared by `order`."""
        self._mark, found = None, list[Numbers]()
        plan = self._tactics.plans(self._nodes, self._seconds, None)[0]._replace(order=order)
        for solution in self._searched(plan):
            if solution is None:
                self._heed_budget()
            elif not plan.is_backwards:
                yield solution
            else:
                # These come in another order, and are few, as the tiles all differ.
                found.append(solution)
                self._budget.require_memory(len(found) * 16 * len(solution), "listing solutions")
        yield from sorted(found, key=lambda path: [order[number] for number in path])

    def _next_iteration(self) -> Numbers | None:
        """Search within the proof's bound. Larger tables may cut that short, to begin it again."""
        proof, tactics = self._proof, self._tactics
        if tactics.becomes_long(self._seconds):
            self._mark = self._checkpoint.restore()
        # A solution as short as the bound spares the plans, and then the search. So one is looked
        # for before planning, and again if the plans show that the iteration deserves more.
        if solution := tactics.dive(self._seconds):
            return solution
        if tactics.seek(self._seconds):
            return None
        plans = tactics.plans(self._nodes, self._seconds, self._mark)
        if solution := tactics.dive(plans[0].seconds):
            return solution
        if tactics.seek(plans[0].seconds):
            return None
        if tactics.is_long:
            self._progress.expect(plans[0].nodes)
        nodes, spent = proof.nodes, proof.spent
        with closing(self._searched(plans[0])) as iteration:
            for found in iteration:
                if found is not None or self._pause():
                    return found
        self._nodes = self._policy.growth * (proof.nodes - nodes)
        self._seconds = self._policy.growth * (proof.spent - spent)
        if not proof.is_complete:
            self._pause()
        return None

    def _pause(self) -> bool:
        """Heed the limits and save the search. Returns True if larger tables take over."""
        self._heed_budget()
        self._proof.check_effort()
        if self._tactics.is_long:
            self._checkpoint.save(self._mark)
        return self._proof.spent > 0 and self._tactics.grow()

    def _heed_budget(self) -> None:
        self._budget.check()
        if self._budget.progress:
            self._budget.report(*self._progress.line(self._mark))

    def _searched(self, plan: Plan) -> Iteration:
        """One iteration. If it ends and was not listing solutions, it raises the proof's bound."""
        workers = self._tactics.workers_for(plan)
        excess = yield from (self._shared(plan, workers) if workers else self._alone(plan))
        self._proof.lower_bound += 0 if plan.order else excess

    def _alone(self, plan: Plan) -> Generator[Numbers | None, None, int]:
        tree = plan.tree(self._proof.lower_bound, self._budget)
        # Small iterations follow each other without leaving the kernel.
        small = 0 if plan.order or self._tactics.is_long else self._policy.nodes_to_share // 24
        for solution in tree.solutions(deepen_below=small):
            self._tactics.charge(tree.take_counts())
            self._proof.lower_bound = tree.bound
            yield solution and plan.forwards(solution)
        self._tactics.charge(tree.take_counts())
        self._proof.lower_bound = tree.bound
        return tree.excess

    def _shared(self, plan: Plan, workers: Executor | int) -> Generator[Numbers | None, None, int]:
        bound, policy = self._proof.lower_bound, self._policy
        iteration = SharedIteration(plan, bound, self._mark, self._budget, policy)
        self._proof.lower_bound = iteration.bound
        with closing(iteration.outcomes(workers)) as outcomes:
            for outcome in outcomes:
                self._mark = iteration.mark
                if outcome:
                    self._tactics.charge({iteration.bound: outcome.nodes})
                    yield from map(plan.forwards, outcome.solutions)
                yield None
        return iteration.excess
