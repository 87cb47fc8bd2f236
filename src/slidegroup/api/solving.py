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
    """Return a `Solution`: moves that lead from a position to the goal.

    Give the puzzle and then the position. The puzzle may be left out if the position is a
    `Position`, or is a rectangle written in rows. The `goal` is the solved position unless another
    is given.

    The `method` `optimal` finds a shortest solution, `fast` finds a short one at any size, and
    `hand` finds one that a person can follow. `auto` uses `optimal` where that is quick, and
    otherwise `fast`. A long optimal search is shared among the budget's threads, or among the
    workers of an `executor`.

    Raises `Unsolvable` if there is no solution, and a kind of `Stopped` if the `budget` runs out
    first.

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
    """Return a list of every shortest `Solution` of a position.

    There may be billions, so use `first` to stop after that many. With `slack`, the list goes on to
    the solutions that are up to that many moves longer, shortest first. The other arguments are
    those of `solve`.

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
    """Yield a dictionary for each of many positions, in order, as `solve --json` prints it.

    `positions` is some text, a file or a list. A position that cannot be solved gets a dictionary
    too, and raises no error. `goal` and `method` are as for `solve`, and `letters` is as for
    `read_path`.

    With `every`, all the shortest solutions are listed, and `slack` and `first` are as for
    `shortest_solutions`. `stats` adds the keys `nodes`, `seconds`, `tables` and `iterations`.
    `output` is a file that keeps the answers, as for `census`.

    This machine's cores share the work, unless an `executor` is given. The time limit of the
    `budget` applies to each position separately.

    >>> [found.get("length") for found in solve_many("2x2", ["1 2/0 3", "2 1/3 0"])]
    [1, None]
    """
    problems = read_problems(puzzle, positions, goal=goal)
    request = Request(method, letters, every or bool(slack or first), stats, first, slack)
    return batch_answers(request, problems, output, executor, budget or Budget())
