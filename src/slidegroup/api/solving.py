"""Solving one position, or many."""

import os
from collections.abc import Generator
from concurrent.futures import Executor
from itertools import islice
from typing import Any

from slidegroup.api.puzzle_reading import PuzzleLike
from slidegroup.api.reading import PositionLike, read_problem, read_problems
from slidegroup.jobs.answers import Request, within_memory
from slidegroup.jobs.batch import batch_answers
from slidegroup.model.path import Letters
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending
from slidegroup.solvers import choice
from slidegroup.solvers.longer import each_within
from slidegroup.solvers.solution import Solution


@public
def solve(
    puzzle: PuzzleLike | PositionLike,
    position: PositionLike | None = None,
    *,
    goal: PositionLike | None = None,
    method: choice.Method = "auto",
    budget: Budget | None = None,
    executor: Executor | None = None,
) -> Solution:
    """Find moves from a position to the goal. A rectangle's name may be left out.

    `optimal` finds the shortest solution, `fast` a short one at any size, and `hand` one that a
    person can follow; `auto` is optimal where that is cheap, and otherwise fast. Raises
    `Unsolvable`, or a kind of `Stopped` if the budget ends first. A long optimal search is shared
    among the budget's threads, or among the workers of an `executor`.

    >>> solve("m13", "(1 5 11)(6 9 8)(4 10 12)").length
    9
    """
    with spending(budget) as running:
        start, target = read_problem(puzzle, position, goal)
        return choice.solve(start, target, method, running, executor)


@public
def shortest_solutions(
    puzzle: PuzzleLike | PositionLike,
    position: PositionLike | None = None,
    *,
    goal: PositionLike | None = None,
    slack: int = 0,
    first: int | None = None,
    budget: Budget | None = None,
    executor: Executor | None = None,
) -> list[Solution]:
    """Every shortest solution of a position. There may be billions, so ask for the `first` few.

    With `slack`, those up to so many moves longer follow, shortest first.

    >>> [str(solution.path) for solution in shortest_solutions("0 3/2 1")]
    ['LURDLU', 'ULDRUL']
    """
    with spending(budget) as running:
        start, target = read_problem(puzzle, position, goal)
        solutions = each_within(start, target, slack, running, executor)
        return list(within_memory(islice(solutions, first), running))


@public
def solve_many(
    puzzle: PuzzleLike | PositionLike,
    positions: PositionLike | None = None,
    *,
    goal: PositionLike | None = None,
    method: choice.Method = "auto",
    letters: Letters = "tile",
    every: bool = False,
    slack: int = 0,
    first: int | None = None,
    stats: bool = False,
    output: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    budget: Budget | None = None,
) -> Generator[dict[str, Any], None, None]:
    """For each position, in order, the object that `solve --json` prints.

    `every` lists all the shortest solutions; `slack` and `first` are as for `shortest_solutions`.
    `stats` adds `nodes`, `seconds`, `tables` and `iterations`. `output` and `executor` are as for
    `census`, but with no executor this machine's cores share the work. The budget's time is for
    each position.

    >>> [found.get("length") for found in solve_many("2x2", ["1 2/0 3", "2 1/3 0"])]
    [1, None]
    """
    problems = read_problems(puzzle, positions, goal=goal)
    request = Request(method, letters, every or bool(slack or first), stats, first, slack)
    return batch_answers(request, problems, output, executor, budget or Budget())
