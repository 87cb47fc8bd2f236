"""The argument behind a verdict."""

from slidegroup.analysis.explanations.explanation import Explanation, explanation_of
from slidegroup.api.puzzle_reading import PuzzleLike
from slidegroup.api.reading import PositionLike
from slidegroup.api.verdicts import check
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending


@public
def explain(
    puzzle: PuzzleLike | PositionLike,
    position: PositionLike | None = None,
    *,
    goal: PositionLike | None = None,
    budget: Budget | None = None,
) -> Explanation:
    """Return an `Explanation`: the full argument that a position can reach the goal, or cannot.

    The arguments are those of `check`. Print the result to read it. It also has the `verdict`, and
    the `lines` of the argument.

    >>> explanation = explain("1 2 3/4 5 6/8 7 0")
    >>> explanation.verdict.solvable, "the permutation (7 8)" in str(explanation)
    (False, True)
    """
    with spending(budget):
        return explanation_of(check(puzzle, position, goal=goal))
