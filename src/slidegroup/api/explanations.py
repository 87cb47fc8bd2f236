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
    """Argue step by step that a position can reach the goal, or that it cannot.

    The result has the `verdict` and the argument's `lines`; as a string it is those lines.

    >>> explanation = explain("1 2 3/4 5 6/8 7 0")
    >>> explanation.verdict.solvable, "the permutation (7 8)" in str(explanation)
    (False, True)
    """
    with spending(budget):
        return explanation_of(check(puzzle, position, goal=goal))
