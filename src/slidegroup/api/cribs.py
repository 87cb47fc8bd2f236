"""Methods that a person can memorise."""

from slidegroup.api.puzzle_reading import PuzzleLike
from slidegroup.api.reading import PositionLike, read_target
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending
from slidegroup.solvers.hand.crib import Crib
from slidegroup.solvers.hand.solver import crib_of


@public
def crib(
    puzzle: PuzzleLike, *, goal: PositionLike | None = None, budget: Budget | None = None
) -> Crib:
    """Return a `Crib`: a method for solving a puzzle by hand. Print it to read it.

    It has the stages and the sequences of moves that `solve(..., method="hand")` follows.

    >>> print(crib("2x2"))  # doctest: +ELLIPSIS
    Solving 2x2 by hand
    ...
    Stage 1: tile 1
    ...
    """
    with spending(budget) as running:
        return crib_of(read_target(puzzle, goal).target_puzzle, budget=running)
