"""Solutions that are a little longer than the shortest.

A depth-first search lists the paths of each length in turn. It goes on from a position only if that
can still be solved in the moves that are left. The optimal solver answers that question, and is
stopped as soon as it has proved that the answer is no.
"""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any

from slidegroup.model.labelling import position_count
from slidegroup.model.moves import Move
from slidegroup.model.position import Position, solved
from slidegroup.model.walks import Waste
from slidegroup.runtime.budget import Budget
from slidegroup.solvers.choice import each_shortest
from slidegroup.solvers.optimal.proof import Proof
from slidegroup.solvers.optimal.solver import solve_optimally
from slidegroup.solvers.solution import Found, Solution, replayed

# What is known of positions is forgotten when they have so many points together.
_MOST_POINTS_KEPT = 4_000_000


def each_within(
    start: Position,
    goal: Position | None,
    slack: int,
    budget: Budget,
    executor: Executor | None = None,
    proof: Proof | None = None,
) -> Iterator[Solution]:
    """The solutions up to `slack` moves longer than the shortest, in order of length.

    None passes a position twice, meets the goal early, or has two moves that one could replace.
    """
    proof, budget, shortest = proof or Proof(), budget.started(), 0
    for solution in each_shortest(start, goal, budget, executor, proof):
        shortest = solution.length
        yield solution
    if not (slack and shortest):
        return
    target = goal or solved(start.puzzle)
    position = start.relative_to(target)
    with budget.in_force():
        longest = min(shortest + slack, position_count(position.puzzle) - 1)
    distances = _Distances(proof, budget)
    for length in range(shortest + 1, longest + 1):
        for moves in budget.over(_paths(position, length, distances, budget)):
            yield replayed(start, target, Found(moves, shortest))


class _TooFar(Exception):
    pass


class _Capped(Proof):
    """A proof that ends its search as soon as the lower bound passes `most`."""

    most: float = float("inf")

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name == "lower_bound" and value > self.most:
            raise _TooFar


class _Distances:
    """Lower and upper bounds on how far positions are from the goal, made closer on demand."""

    def __init__(self, proof: Proof, budget: Budget):
        self._account, self._budget = proof.account, budget
        self._at_least: dict[Position, int] = {}
        self._at_most: dict[Position, int] = {}

    def is_within(self, position: Position, moves: int) -> bool:
        if self._at_most.get(position, moves + 1) <= moves:
            return True
        if (bound := self._at_least.get(position, 0)) > moves:
            return False
        if len(self._at_least) * position.puzzle.degree > _MOST_POINTS_KEPT:
            self._at_least, self._at_most = {}, {}
        proof = _Capped(lower_bound=bound, account=self._account)
        proof.most = moves
        with suppress(_TooFar):
            line = solve_optimally(position, self._budget, proof).moves
            # Every position on a shortest line is as far from the goal as the rest of the line.
            there = position
            for made, move in enumerate(line):
                self._at_least[there] = self._at_most[there] = len(line) - made
                there = there.after(move)
            return len(line) <= moves
        self._at_least[position] = proof.lower_bound
        return False


def _paths(
    start: Position, length: int, distances: _Distances, budget: Budget
) -> Iterator[tuple[Move, ...]]:
    """The solutions of exactly one length, in the order of the rule's moves."""
    puzzle, waste = start.puzzle, Waste(start.puzzle)
    path: list[Move] = []
    # The positions on the path, in order, each with the moves from it that are still to be tried.
    untried = {start: iter(dict.fromkeys(puzzle.moves_from(start.place)))}
    while untried:
        budget.check()
        here, moves = next(reversed(untried.items()))
        if (move := next(moves, None)) is None:
            untried.popitem()
            del path[-1:]
        elif not waste.is_wasted(path, move) and (there := here.after(move)) not in untried:
            left = length - len(path) - 1
            if there.is_solved:
                yield from [(*path, move)] * (left == 0)
            elif left and distances.is_within(there, left):
                path.append(move)
                untried[there] = iter(dict.fromkeys(puzzle.moves_from(there.place)))
