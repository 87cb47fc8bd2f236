"""How an iteration is searched: with which tables, through which views, and in which direction.

A position's inverse has the same solutions, played backwards, and its tree may be a hundred times
smaller or larger. So before a long iteration each candidate is tried by sampled search, for a few
hundredths of the time that the iteration would take.
"""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from slidegroup.model.arrays import Array, numbered_moves
from slidegroup.model.position import Position, from_the_goal
from slidegroup.runtime.budget import Budget
from slidegroup.solvers.optimal.choosing import Chooser
from slidegroup.solvers.optimal.heuristic import Heuristic, View, databases_for
from slidegroup.solvers.optimal.policy import Policy
from slidegroup.solvers.optimal.tree import ROOT, Tree
from slidegroup.tables.patterns.automaton import listing_automaton
from slidegroup.tables.patterns.costs import TableSize
from slidegroup.tables.patterns.covers import can_be_turned
from slidegroup.tables.patterns.databases import stored_patterns
from slidegroup.tables.sizes import rivals_of
from slidegroup.tables.store.cache import Loaded

# The most nodes at each depth of a sample.
_MOST_WIDTH = 4000
# An iteration that seems so many times longer than was thought is sampled again, more widely.
_SURPRISE = 4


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
        return stored_patterns(self.position.puzzle, self.size, budget)

    def contents(self, budget: Budget) -> str:
        return str(self.loaded(budget).stored.about["contents"])

    def fan(self, budget: Budget) -> int:
        """The most children of a node."""
        return int(self.loaded(budget).stored.arrays["automaton"].shape[1])

    def heuristic(self, budget: Budget) -> Heuristic:
        puzzle = self.position.puzzle
        databases = databases_for(puzzle, self.size, budget)
        home = self.position.place if self.is_backwards else puzzle.home
        tables, ranking = databases.chosen(self.views, home) if self.views else databases.usual
        if self.order:
            tables = tables._replace(automaton=listing_automaton(puzzle, self.order, budget=budget))
        return Heuristic(tables, ranking)

    def tree(self, bound: int, budget: Budget, prefixes: Array = ROOT) -> Tree:
        return Tree(self.heuristic(budget), self.searched, bound, budget, prefixes)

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
        puzzle, self._policy = usual.position.puzzle, policy
        self._choosers: list[tuple[Plan, Chooser]] = []
        self._last: list[Plan] = []
        sizes = [usual.size, *rivals_of(puzzle, usual.size, usual.seconds, budget)]
        # Held here, the tables of one size stay in memory when the cache drops them for the other.
        self._held = [stored_patterns(puzzle, size, budget) for size in sizes]
        for size, is_backwards in product(sizes, {False, can_be_turned(puzzle)}):
            plan = usual._replace(size=size, is_backwards=is_backwards)
            databases = databases_for(puzzle, size, budget)
            if databases.views(plan.searched.puzzle.home):
                self._choosers.append((plan, Chooser(databases, plan.searched, budget)))

    def plans(
        self, bound: int, seconds: float, workers: int, memory: int, left: Mapping[bool, float]
    ) -> list[Plan]:
        """The best first, for an iteration that is thought to take one worker some seconds.

        If it has been begun, `left` has the share that remains in its direction. No candidate is
        ever given up, as small trees say little of large ones.
        """
        policy, found = self._policy, []
        if self._last and 0 < seconds < policy.least_planned_seconds and not left:
            scale = seconds / self._last[0].seconds
            return [
                p._replace(nodes=scale * p.nodes, seconds=scale * p.seconds) for p in self._last
            ]
        each_has = policy.sampling_share * seconds / workers / len(self._choosers)
        for plan, chooser in self._choosers:
            width = int(min(each_has / chooser.seconds(bound), memory / chooser.bytes(bound)))
            width = min(max(width, policy.least_sample_width), _MOST_WIDTH)
            found.append(plan._replace(**chooser.improved(bound, width, memory)._asdict()))
        found.sort(key=lambda plan: plan.seconds * left.get(plan.is_backwards, 1))
        if found[0].seconds > _SURPRISE * max(seconds, 1):
            return self.plans(bound, found[0].seconds, workers, memory, left)
        self._last = found
        return found
