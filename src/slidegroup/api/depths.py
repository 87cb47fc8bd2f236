"""Depths: how far the positions of a puzzle lie from the solved one."""

import os
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path
from typing import get_args

from slidegroup.analysis import directions
from slidegroup.analysis.depths import Depths, count_depths
from slidegroup.analysis.directions import Directions
from slidegroup.api.puzzle_reading import PuzzleLike, read_puzzle
from slidegroup.api.reading import PositionLike, read_goal
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Direction, Puzzle
from slidegroup.model.scramble import shown_for
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending
from slidegroup.runtime.errors import InputError, argument
from slidegroup.tables import depths as tables
from slidegroup.tables.depths import DepthTable


@public
def depths(
    puzzle: PuzzleLike,
    *,
    goal: PositionLike | None = None,
    direction: Direction = "to",
    max_depth: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    work: str | os.PathLike[str] | None = None,
    executor: Executor | None = None,
    budget: Budget | None = None,
) -> Depths:
    """Return `Depths`, which says how many positions of a puzzle need each number of moves.

    The moves are counted to the `goal`, which is the solved position unless another is given. With
    `direction="from"` they are counted from the goal. `max_depth` stops the count at that depth.
    Positions that look the same count as one.

    A long count saves its progress in the cache, or in the file `checkpoint`, and resumes from
    there. A count that is too large for memory can be done on disk, in the folder `work`. An
    `executor` can then share it among workers that all see that folder.

    >>> depths("m13").closed_counts
    (1, 0, 0, 54, 540, 5184, 25173, 55044, 9036, 8)
    >>> depths("5x5", max_depth=5).counts
    (1, 2, 4, 10, 26, 64)
    >>> sum(depths("8", goal="row").counts) == 9 * 8 * 7 * 6
    True
    """
    if work is None and executor is not None:
        raise InputError(
            "workers share a count through a folder that they all see",
            advice=f"name one with {argument('work', 'FOLDER')}",
        )
    if work is not None and checkpoint is not None:
        raise InputError(
            f"give {argument('work')} or {argument('checkpoint')}, not both; "
            "a count on disk keeps its own checkpoint in the work folder"
        )
    if work is not None and not os.fspath(work):
        raise InputError("the name of the work folder is empty")
    file, folder = (None if path is None else Path(path) for path in (checkpoint, work))
    with spending(budget) as running:
        target_puzzle, target = _with_goal(puzzle, goal)
        counted = count_depths(
            target_puzzle, _checked(direction), running, max_depth, file, folder, executor
        )
    antipodes = tuple(shown_for(position, target) for position in counted.antipodes)
    return replace(counted, antipodes=antipodes, goal=target)


@public
def depth_table(
    puzzle: PuzzleLike,
    *,
    goal: PositionLike | None = None,
    direction: Direction = "to",
    budget: Budget | None = None,
) -> DepthTable:
    """Return a `DepthTable`, which holds the fewest moves that solve each position of a puzzle.

    The table also gives shortest solutions, and draws positions of a chosen depth. `goal` and
    `direction` are as for `depths`.

    >>> depth_table("m13").depth("(1 4 2)(5 11 9)(6 10 12)")
    4
    """
    with spending(budget) as running:
        target_puzzle, target = _with_goal(puzzle, goal)
        table = tables.depth_table(target_puzzle, running, _checked(direction))
    return table if target is None else replace(table, goal=target)


@public
def compare_directions(
    puzzle: PuzzleLike, *, goal: PositionLike | None = None, budget: Budget | None = None
) -> Directions:
    """Return `Directions`, which compares the moves to solve each position and to reach it.

    The two differ only if some move cannot be undone by a single move, as in slide-and-swap.

    >>> compare_directions("swap:petersen").largest_gap
    9
    """
    with spending(budget) as running:
        target_puzzle, target = _with_goal(puzzle, goal)
        both = directions.compare_directions(target_puzzle, running)
    return replace(both, position=shown_for(both.position, target))


def _with_goal(puzzle: PuzzleLike, goal: PositionLike | None) -> tuple[Puzzle, Position | None]:
    board = read_puzzle(puzzle)
    target = read_goal(board, goal)
    return target.target_puzzle if target else board, target


def _checked(direction: Direction) -> Direction:
    if direction not in get_args(Direction):
        raise InputError(f"the direction must be `to` or `from`, not {direction!r}")
    return direction
