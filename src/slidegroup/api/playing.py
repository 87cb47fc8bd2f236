"""Judging, solving, moving and scrambling positions."""

from concurrent.futures import Executor
from random import Random

from slidegroup.api.reading import (
    PathLike,
    PositionLike,
    PuzzleLike,
    read_goal,
    read_path,
    read_position,
    read_puzzle,
)
from slidegroup.budget import Budget
from slidegroup.model.path import Letters
from slidegroup.model.position import Position, solved
from slidegroup.model.scramble import random_position, renamed_for
from slidegroup.model.verdict import Verdict, judge
from slidegroup.solvers import choice
from slidegroup.solvers.solution import Solution


def check(
    puzzle: PuzzleLike | PositionLike,
    position: PositionLike | None = None,
    *,
    goal: PositionLike | None = None,
) -> Verdict:
    """Say whether a position can reach the goal, and why. A rectangle's name may be left out.

    >>> check("1 2 3/4 5 6/8 7 0").solvable
    False
    """
    start = read_position(puzzle, position)
    return judge(start, read_goal(start.puzzle, goal))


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
    start = read_position(puzzle, position)
    return choice.solve(start, read_goal(start.puzzle, goal), method, budget or Budget(), executor)


def shortest_solutions(
    puzzle: PuzzleLike | PositionLike,
    position: PositionLike | None = None,
    *,
    goal: PositionLike | None = None,
    budget: Budget | None = None,
    executor: Executor | None = None,
) -> list[Solution]:
    """Every shortest solution of a position.

    >>> [str(solution.path) for solution in shortest_solutions("0 3/2 1")]
    ['LURDLU', 'ULDRUL']
    """
    start = read_position(puzzle, position)
    return choice.solve_every_way(
        start, read_goal(start.puzzle, goal), budget or Budget(), executor
    )


def apply(
    puzzle: PuzzleLike,
    moves: PathLike,
    *,
    start: PositionLike | None = None,
    letters: Letters = "tile",
) -> Position:
    """The position that some moves lead to, from `start` or else from the solved position.

    >>> print(apply("m13", "[1,2,4,13]").permutation)
    (1 4 2)(5 11 9)(6 10 12)
    """
    puzzle = read_puzzle(puzzle)
    position = read_goal(puzzle, start) or solved(puzzle)
    return position.after(read_path(puzzle, moves, start=position, letters=letters).moves)


def scramble(
    puzzle: PuzzleLike,
    *,
    seed: int | Random | None = None,
    depth: int | None = None,
    goal: PositionLike | None = None,
    budget: Budget | None = None,
) -> Position:
    """A uniformly random solvable position, or one that needs exactly `depth` moves.

    A position by depth is uniform too if the puzzle has a depth table of at most 400 MB, as 3x4
    has. For many positions from one seed, pass the same `random.Random` each time.

    >>> solve(scramble("8", seed=1, depth=20)).length
    20
    """
    puzzle = read_puzzle(puzzle)
    target = read_goal(puzzle, goal) or solved(puzzle)
    random = seed if isinstance(seed, Random) else Random(seed)
    aimed = puzzle.with_home(target.place)
    if depth is None:
        return renamed_for(random_position(aimed, random), target)
    from slidegroup.studies.levels import position_at_depth

    position = position_at_depth(aimed, depth, random, (budget or Budget()).started())
    return renamed_for(position, target)
