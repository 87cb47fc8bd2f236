"""Whether a position can be solved, and why."""

from slidegroup.api.puzzle_reading import PuzzleLike
from slidegroup.api.reading import PositionLike, read_problem
from slidegroup.model.verdict import Verdict, judge
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending


@public
def check(
    puzzle: PuzzleLike | PositionLike,
    position: PositionLike | None = None,
    *,
    goal: PositionLike | None = None,
    budget: Budget | None = None,
) -> Verdict:
    """Return a `Verdict`, which says whether a position can reach the goal, and why.

    Give the puzzle and then the position. The puzzle may be left out if the position is a
    `Position`, or is a rectangle written in rows. The `goal` is the solved position unless another
    is given. A verdict is true if the position can be solved.

    >>> check("1 2 3/4 5 6/8 7 0").solvable
    False
    """
    with spending(budget):
        return judge(*read_problem(puzzle, position, goal))
