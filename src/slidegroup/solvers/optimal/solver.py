"""Shortest solutions, by the first of these routes that finishes.

plain search    for a moment, unless the puzzle's tables are in use already
IDA*            for as long as a depth table would take to build, if that is not small;
                with pattern databases where they fit, and otherwise plain
descent         through the depth table

Where the goal names so few tiles that one pattern database is exact, that serves as the table.
"""

import math
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import suppress
from itertools import chain, islice

from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import recall, remember
from slidegroup.runtime.errors import OutOfMemory, Stopped
from slidegroup.solvers.optimal.plain_search import search_plainly
from slidegroup.solvers.optimal.policy import USUAL, Policy
from slidegroup.solvers.optimal.proof import EffortSpent, Proof
from slidegroup.solvers.solution import Found

Solutions = Iterator[tuple[Move, ...]]


def solve_optimally(
    position: Position,
    budget: Budget,
    proof: Proof,
    executor: Executor | None = None,
    policy: Policy = USUAL,
) -> Found:
    """A shortest solution. With a `proof` that limits the effort, this may raise EffortSpent."""
    (found,) = shortest(position, budget, proof, executor, policy, every=False)
    return found


def solve_at_once(position: Position, budget: Budget, proof: Proof) -> Found | None:
    """A shortest solution, if a moment of plain search finds one. This loads no tables."""
    solutions = _without_tables(position, budget, proof, False, USUAL)
    return next((Found(moves, len(moves), nodes=proof.nodes) for moves in solutions or ()), None)


def shortest(
    position: Position,
    budget: Budget,
    proof: Proof,
    executor: Executor | None,
    policy: Policy = USUAL,
    *,
    every: bool,
) -> Iterator[Found]:
    """One shortest solution, or every one as it is found, in the order of the rule's moves.

    Moves that differ only in name make different solutions.
    """
    try:
        solutions = _without_tables(position, budget, proof, every, policy)
        solutions = solutions or _with_tables(position, budget, proof, every, executor, policy)
        # The length is proved, so no other route is waiting for this one to give up.
        proof.effort = math.inf
        for moves in solutions:
            # A bound above the length would be a fault, which the replay then reports.
            yield Found(moves, max(len(moves), proof.lower_bound), nodes=proof.nodes)
    except Stopped as stopped:
        stopped.lower_bound = proof.lower_bound
        raise


def _without_tables(
    position: Position, budget: Budget, proof: Proof, every: bool, policy: Policy
) -> Solutions | None:
    """The solutions, if a moment of plain search finds all that are wanted."""
    if position.is_solved:
        return iter([()])
    if policy.plain_seconds and not recall(("has tables", position.puzzle)):
        brief = Proof(policy.plain_seconds, proof.lower_bound, iterations=proof.iterations)
        solutions = islice(search_plainly(position, brief, budget), None if every else 1)
        try:
            with suppress(EffortSpent):
                return iter(list(solutions))
        finally:
            proof.lower_bound = brief.lower_bound
    return None


def _with_tables(
    position: Position,
    budget: Budget,
    proof: Proof,
    every: bool,
    executor: Executor | None,
    policy: Policy,
) -> Solutions:
    # These load NumPy, and the compiled search loads Numba.
    from slidegroup.solvers.optimal.checkpoint import remove_checkpoint
    from slidegroup.tables.depths import depth_table
    from slidegroup.tables.patterns.costs import has_exact_database, partition_sizes
    from slidegroup.tables.sweep.costs import depth_table_seconds

    def begun(solutions: Solutions) -> Solutions:
        """Run a route up to its first solution, after which it can no longer give way."""
        first = next(solutions)
        remove_checkpoint(position)
        return chain([first], solutions if every else ())

    def with_databases() -> Solutions | None:
        from slidegroup.solvers.optimal.ida import search

        with suppress(OutOfMemory):
            return begun(search(position, proof, every, budget, executor, policy))
        return None

    puzzle, effort = position.puzzle, proof.effort
    if has_exact_database(puzzle, budget):
        remember(("has tables", puzzle), lambda: True)
        if solutions := with_databases():
            return solutions
    table_seconds = depth_table_seconds(puzzle, budget)
    if table_seconds < math.inf or partition_sizes(puzzle):
        remember(("has tables", puzzle), lambda: True)
    if table_seconds > policy.small_table_seconds:
        proof.effort = min(effort, table_seconds)
        try:
            solutions = with_databases() if partition_sizes(puzzle) else None
            return solutions or begun(search_plainly(position, proof, budget))
        except EffortSpent:
            if table_seconds > effort:
                raise
    paths = depth_table(puzzle, budget).paths(position, budget)
    proof.note_table("depth table")
    return begun(path.moves for path in paths)
