"""Getting a process ready to answer quickly."""

import math
from random import Random

from slidegroup.api.positions import scramble
from slidegroup.api.puzzle_reading import PuzzleLike, read_puzzle
from slidegroup.api.reading import PositionLike, read_target
from slidegroup.api.solving import solve
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending
from slidegroup.runtime.errors import OutOfTime
from slidegroup.solvers.choice import Method

# On a board with more points than this, a random position takes too long to be worth solving.
_MOST_POINTS = 2500
_WALKS = (4, 200)
_RANDOM_POSITIONS = 3
# An optimal solve may never end, and by this time it has loaded all that it needs.
_OPTIMAL_SECONDS = 10


@public
def prepare(
    puzzle: PuzzleLike,
    *,
    goal: PositionLike | None = None,
    method: Method = "auto",
    budget: Budget | None = None,
) -> Puzzle:
    """Compile and load what solving a puzzle needs, and return the `Puzzle`.

    The next `solve` is then quick. Call this once as a service starts, with the `goal`, the
    `method` and the memory that its solves will have. It works by solving a few easy and hard
    positions.

    >>> import slidegroup as sg
    >>> eight = sg.prepare("8")
    >>> sg.solve(eight, [[4, 1, 3], [7, 2, 6], [0, 5, 8]]).length
    6
    """
    with spending(budget) as running:
        board, random = read_puzzle(puzzle), Random(0)
        target = read_target(board, goal)
        walks = [*_WALKS, *[None] * _RANDOM_POSITIONS * (board.degree <= _MOST_POINTS)]
        for number, walk in enumerate(walks):
            # The readers and the writers of text are slow the first time too.
            rows = scramble(board, goal=target, walk=walk, seed=random).rows()
            # Under a time limit, a solve may use all that it is given, so each gets its share.
            seconds = running.seconds_left / (len(walks) - number + 1)
            seconds = min(seconds, _OPTIMAL_SECONDS) if method == "optimal" else seconds
            share = running if seconds == math.inf else running.within(seconds)
            try:
                solve(target.puzzle, rows, goal=target, method=method, budget=share).to_dict()
            except OutOfTime as stopped:
                if stopped.best is None:
                    raise
                break
    return board
