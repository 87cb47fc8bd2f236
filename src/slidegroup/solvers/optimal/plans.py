"""How an iteration is searched: with which tables, through which views, and in which direction.

A position's inverse has the same solutions, played backwards, and its tree may be a hundred times
smaller or larger. So before a long iteration each candidate is tried by sampled search, for a few
hundredths of the time that the iteration would take.
"""

from collections.abc import Mapping
from contextlib import nullcontext
from itertools import product
from typing import NamedTuple

from slidegroup.model.arrays import Array, numbered_moves
from slidegroup.model.position import Position, from_the_goal
from slidegroup.runtime.budget import Budget
from slidegroup.solvers.optimal.ahead import compiling_ahead
from slidegroup.solvers.optimal.choosing import Chooser
from slidegroup.solvers.optimal.coset_kernels import Lookups
from slidegroup.solvers.optimal.coset_tree import CosetTree, lookups_in
from slidegroup.solvers.optimal.heuristic import Heuristic, View, databases_in
from slidegroup.solvers.optimal.policy import Policy
from slidegroup.solvers.optimal.tree import ROOT, Tree
from slidegroup.tables.patterns.automaton import listing_automaton
from slidegroup.tables.patterns.costs import TableSize
from slidegroup.tables.sizes import rivals_of, stored_tables
from slidegroup.tables.store.cache import Loaded, in_memory
from slidegroup.tables.symmetries import can_go_backwards

# The most nodes at each depth of a sample.
_MOST_WIDTH = 4000
# An iteration that seems so many times longer than was thought is sampled again, more widely.
_SURPRISE = 4
_SECONDS_A_CHILD, _SECONDS_A_COSET_CHILD = 1.2e-8, 4e-8


class Plan(NamedTuple):
    """One way to search an iteration, and about what it costs. It can be sent to any worker."""

    position: Position
    size: TableSize
    is_backwards: bool = False
    # With no views chosen, the usual ones are read.
    views: tuple[View, ...] = ()
    # For listing every solution: the rank of each move, by which they are sorted.
    order: tuple[int, ...] = ()
    nodes: float = 0
    seconds: float = 0

    @property
    def searched(self) -> Position:
        """The root of the tree. Backwards it is the goal, with tiles named after the position."""
        return from_the_goal(self.position) if self.is_backwards else self.position

    def loaded(self, budget: Budget) -> Loaded:
        is_ready = self.size.goal or in_memory(self.size.name)
        with nullcontext() if is_ready else compiling_ahead(budget):
            return stored_tables(self.position.puzzle, self.size, budget)

    def seconds_a_node(self, loaded: Loaded) -> float:
        """A rough figure, for when no views have been chosen."""
        fan: int = loaded.stored.arrays["automaton"].shape[1]
        return fan * (_SECONDS_A_COSET_CHILD if self.size.goal else _SECONDS_A_CHILD)

    def heuristic(self, loaded: Loaded) -> Heuristic:
        """The views of a plan that reads pattern databases."""
        databases = databases_in(loaded, self.position.puzzle)
        home = self.position.place if self.is_backwards else self.position.puzzle.home
        return databases.chosen(self.views, home) if self.views else databases.usual

    def tree(self, bound: int, budget: Budget, prefixes: Array = ROOT) -> Tree | CosetTree:
        puzzle, loaded = self.position.puzzle, self.loaded(budget)
        automaton = loaded.stored.arrays["automaton"]
        if self.order:
            automaton = listing_automaton(puzzle, self.order, budget=budget)
        if goal := self.size.goal:
            lookups = loaded.prepare(Lookups, lambda: lookups_in(loaded.stored, puzzle, goal))
            return CosetTree(lookups, automaton, self.searched, bound, prefixes)
        tables, ranking = self.heuristic(loaded)
        heuristic = Heuristic(tables._replace(automaton=automaton), ranking)
        return Tree(heuristic, self.searched, bound, budget, prefixes)

    def forwards(self, path: tuple[int, ...]) -> tuple[int, ...]:
        """The position's own solution, from one of the position that is searched."""
        if not self.is_backwards:
            return path
        moves = numbered_moves(self.position.puzzle)
        numbers = {move.effect: number for number, move in enumerate(moves)}
        return tuple(numbers[moves[number].inverse().effect] for number in reversed(path))


class Planner:
    """Keeps the candidates for one position and size of tables, as the iterations grow."""

    def __init__(self, usual: Plan, budget: Budget, policy: Policy):
        puzzle, self._budget, self._policy = usual.position.puzzle, budget, policy
        # A plan with a coset table reads every view, so it has no chooser.
        self._choosers: list[tuple[Plan, Chooser | None]] = []
        self.latest: list[Plan] = []
        sizes = [usual.size, *rivals_of(puzzle, usual.size, usual.seconds, budget)]
        # Held here, the tables of one size stay in memory when the cache drops them for the other.
        self._held = [stored_tables(puzzle, size, budget) for size in sizes]
        held = zip(sizes, self._held, strict=True)
        for (size, loaded), is_backwards in product(held, {False, can_go_backwards(puzzle)}):
            plan = usual._replace(size=size, is_backwards=is_backwards)
            if size.goal:
                self._choosers.append((plan, None))
            elif (databases := databases_in(loaded, puzzle)).views(plan.searched.puzzle.home):
                self._choosers.append((plan, Chooser(databases, plan.searched, budget)))

    def plans(
        self, bound: int, seconds: float, workers: int, memory: int, left: Mapping[bool, float]
    ) -> list[Plan]:
        """The best first, for an iteration that is thought to take one worker some seconds.

        If it has been begun, `left` has the share that remains in its direction. No candidate is
        ever given up, as small trees say little of large ones.
        """
        policy, found = self._policy, []
        if self.latest and 0 < seconds < policy.least_planned_seconds and not left:
            scale = seconds / self.latest[0].seconds
            return [
                p._replace(nodes=scale * p.nodes, seconds=scale * p.seconds) for p in self.latest
            ]
        each_has = policy.sampling_share * seconds / workers / len(self._choosers)
        for plan, chooser in self._choosers:
            if chooser is None:
                found.append(self._with_cost(plan, bound))
                continue
            width = int(min(each_has / chooser.seconds(bound), memory / chooser.bytes(bound)))
            width = min(max(width, policy.least_sample_width), _MOST_WIDTH)
            found.append(plan._replace(**chooser.improved(bound, width, memory)._asdict()))
        found.sort(key=lambda plan: plan.seconds * left.get(plan.is_backwards, 1))
        if found[0].seconds > _SURPRISE * max(seconds, 1):
            return self.plans(bound, found[0].seconds, workers, memory, left)
        self.latest = found
        return found

    def _with_cost(self, plan: Plan, bound: int) -> Plan:
        tree = plan.tree(bound, self._budget)
        assert isinstance(tree, CosetTree)
        nodes = tree.sampled_nodes(_MOST_WIDTH, self._budget)
        return plan._replace(nodes=nodes, seconds=nodes * plan.seconds_a_node(self._held[0]))
