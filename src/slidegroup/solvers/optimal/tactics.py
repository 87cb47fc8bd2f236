"""What is decided between the iterations of IDA*: the tables, the plan, shortcuts and workers.

None of it can change the length that is found. Larger tables are built once the search has cost
about as much as they would. A long search also gives small shares of each iteration to choosing a
plan, and to looking for a solution that would spare the iteration altogether.
"""

import gc
import time
from concurrent.futures import Executor
from dataclasses import replace
from functools import cached_property
from itertools import product

from slidegroup.model.position import Position
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import forget_all
from slidegroup.runtime.executors import size_of, task_budget
from slidegroup.solvers.optimal.checkpoint import Mark
from slidegroup.solvers.optimal.plans import Plan, Planner
from slidegroup.solvers.optimal.policy import Policy
from slidegroup.solvers.optimal.proof import Proof
from slidegroup.solvers.optimal.sampling import dive, dive_bytes, seconds_a_move
from slidegroup.tables.patterns.costs import partition_sizes
from slidegroup.tables.patterns.tiles import is_additive
from slidegroup.tables.store.cache import Loaded, in_memory

# An iteration may end early, at a solution, so only this share of it is sure to be needed.
_SURE_SHARE = 0.25
# The most that one look for a shortcut may take.
_MOST_SEEKING_SECONDS, _MOST_SPARE_BYTES = 600.0, 1_000_000_000
# Whoever watches the size of the process sees within this time that it has shrunk.
_SECONDS_TO_NOTICE = 0.1


class Tactics:
    """The decisions of one search, by a policy."""

    def __init__(
        self,
        position: Position,
        proof: Proof,
        budget: Budget,
        executor: Executor | None,
        policy: Policy,
    ):
        self._position, self._proof, self._budget = position, proof, budget
        self._executor, self._policy = executor, policy
        self.is_long = self._is_frugal = False
        self._planner: Planner | None = None
        self._sought = self._seconds_a_node = 0.0
        # The last bound at which there were dives, and the seconds that they had their share of.
        self._dived: dict[int, float] = {}
        # Every size of tables that it has had, and the last ones, which the cache might drop.
        self._sizes = [policy.tables(position.puzzle, None, self._earned(), self._for_tables)]
        self._held: Loaded | None = None

    def grow(self, to_come: float = 0) -> bool:
        """Move on to larger tables if the search so far, and some seconds to come, earn them."""
        if self._is_frugal:
            return False
        puzzle, current = self._position.puzzle, self._sizes[-1]
        size = self._policy.tables(puzzle, current, self._earned(to_come), self._for_tables)
        if size != current:
            # The old tables are let go, as they may have to make room.
            self._sizes, self._planner, self._held = [*self._sizes, size], None, None
        return size != current

    def give_up_something(self) -> bool:
        """When memory runs out: stop all extra work, or else go back to smaller tables.

        Returns False if there is nothing left to give up.
        """
        smallest = partition_sizes(self._position.puzzle)[0]
        if self._is_frugal or not in_memory(self._sizes[-1].name):
            if self._sizes[-1] == smallest:
                return False
            self._sizes, self._held = self._sizes[:-1] or [smallest], None
        self._is_frugal, self._planner = True, None
        return True

    def free_memory(self) -> None:
        forget_all()
        gc.collect()
        time.sleep(_SECONDS_TO_NOTICE)

    def becomes_long(self, seconds: float) -> bool:
        """Whether an iteration of so many seconds is the search's first long one."""
        policy, is_catalogue = self._policy, self._sizes[-1].is_catalogue
        least = policy.long_seconds_with_catalogue if is_catalogue else policy.long_seconds
        was_long, self.is_long = self.is_long, self.is_long or seconds >= least
        return self.is_long and not was_long

    def plans(self, nodes: float, seconds: float, mark: Mark | None) -> list[Plan]:
        """Ways to search the next iteration, the best first, given a guess at its size."""
        bound, budget = self._proof.lower_bound, self._budget
        left = {mark.is_backwards: 1 - mark.share} if mark and mark.bound == bound else {}
        if self.is_long:
            self.grow()
        while True:
            usual = Plan(self._position, self._sizes[-1], nodes=nodes, seconds=seconds)
            self._held = usual.loaded(budget)
            if not self.is_long or self._is_frugal:
                self._seconds_a_node = usual.seconds_a_node(self._held)
                self._proof.note_table(self._held.stored.about["contents"])
                return [usual]
            # The rivals of a coset table grow with the iterations, and it has no views to keep.
            if self._planner is None or usual.size.goal:
                self._planner = Planner(usual, budget, self._policy)
            plans = self._planner.plans(bound, seconds, self._workers, self._spare_memory, left)
            if not self.grow(_SURE_SHARE * plans[0].seconds * left.get(plans[0].is_backwards, 1)):
                self._seconds_a_node = plans[0].seconds / plans[0].nodes
                self._proof.note_table(plans[0].loaded(budget).stored.about["contents"])
                return plans

    def seek(self, seconds: float) -> bool:
        """Give the fast method its share of an iteration. Returns True if the proof is complete."""
        proof, budget, policy = self._proof, self._budget, self._policy
        seconds = min(policy.seeking_share * seconds, _MOST_SEEKING_SECONDS)
        is_due = seconds >= max(policy.least_seeking_seconds, 2 * self._sought)
        if proof.seek and is_due and self._has_extras and not proof.is_complete:
            share = budget.within(seconds / self._workers)
            share = replace(share, memory=self._spare_memory, threads=self._threads, progress=None)
            self._sought, usual = seconds, Plan(self._position, self._sizes[-1])
            self._held = usual.loaded(budget)
            budget.report(f"No solution under {proof.lower_bound} moves; looking for a short one")
            proof.seek(share)
            # This puts the tables back in the cache, if that work has pushed them out.
            usual.loaded(budget)
            budget.check()
        return proof.is_complete

    def dive(self, seconds: float) -> tuple[int, ...] | None:
        """Look for a solution as long as the bound, in a share of an iteration of some seconds.

        A beam often finds at once what the last iteration finds halfway.
        """
        bound, budget, best = self._proof.lower_bound, self._budget, self._diving_plans(seconds)
        if not best or seconds <= 2 * self._dived.get(bound, -1):
            return None
        # The solution of a short search does not depend on the number of threads.
        self._dived, workers = {bound: seconds}, self._workers if self.is_long else 1
        for share, plan in product(self._policy.diving_shares, best):
            heuristic = plan.heuristic(plan.loaded(budget))
            moves = (1 + bound) * heuristic.tables.automaton.shape[1]
            a_node = moves * seconds_a_move(len(heuristic.tables.owners)) * len(best) * workers
            width = int(share * seconds / a_node)
            width = min(width, self._spare_memory // dive_bytes(heuristic, bound))
            if width >= self._policy.least_dive_width:
                budget.report(f"No solution under {bound} moves; looking for one of {bound}")
                solution, nodes = dive(heuristic, plan.searched, bound, width, budget)
                self.charge({bound: nodes})
                if solution:
                    return plan.forwards(solution)
        return None

    def _diving_plans(self, seconds: float) -> list[Plan]:
        """The plans that steer dives. They may have been made for a lower bound."""
        if self._planner:
            # A coset table has too few values to steer a beam by.
            plans = self._planner.latest[:2]
            return [plan for plan in plans if not (plan.size.goal or plans[0].size.goal)]
        # Before any plans are made, only databases that add up steer well enough.
        is_early = not (self.is_long or self._is_frugal) and is_additive(self._position.puzzle)
        is_due = is_early and seconds >= self._policy.early_diving_seconds
        return [Plan(self._position, self._sizes[-1])] if is_due else []

    def workers_for(self, plan: Plan) -> Executor | int:
        """The cluster or the number of threads that share an iteration, or 0 if it is not cut."""
        policy, threads = self._policy, self._budget.threads_allowed
        if self._executor and plan.nodes >= policy.nodes_for_cluster:
            return self._executor
        if plan.nodes >= policy.nodes_to_share and threads > len(self._proof.account.running):
            return threads
        # Even one thread takes a long iteration in shares, since a checkpoint counts those.
        return 1 if self.is_long and plan.seconds >= policy.long_seconds else 0

    def charge(self, nodes: dict[int, int]) -> None:
        """Add the nodes expanded under each bound to the proof, and their cost to the batch."""
        seconds = sum(nodes.values()) * self._seconds_a_node
        self._proof.iterations.update(nodes)
        self._proof.spent += seconds
        self._proof.account.spent[self._position.puzzle.fingerprint] += seconds

    def _earned(self, to_come: float = 0) -> float:
        spent = self._proof.account.spent[self._position.puzzle.fingerprint]
        earned = spent + to_come + self._policy.free_seconds
        return min(earned, self._proof.effort, self._budget.seconds_left / 3)

    @property
    def _has_extras(self) -> bool:
        return self.is_long and not self._is_frugal

    @cached_property
    def _for_tables(self) -> Budget:
        """The budget with no more memory than a worker has, as each needs the tables too."""
        budget = self._budget
        memory = self._executor and task_budget(budget, self._executor, None).memory
        return replace(budget, memory=min(memory, budget.memory_allowed)) if memory else budget

    @property
    def _spare_memory(self) -> int:
        """For one sample, dive or run of the fast method: half of what the tables leave."""
        tables = self._sizes[-1].stored if self._budget.memory else 0
        spare = (self._budget.memory_allowed - tables) // (2 * len(self._proof.account.running))
        return max(1, min(spare, _MOST_SPARE_BYTES))

    @property
    def _threads(self) -> int:
        """This search's share of the threads."""
        return max(1, self._budget.threads_allowed // len(self._proof.account.running))

    @property
    def _workers(self) -> int:
        """How many workers are idle while one thread prepares an iteration."""
        return max(1, size_of(self._executor)) if self._executor else self._threads
