"""Reviewing a game."""

from typing import Any

from slidegroup.analysis import review as reviews
from slidegroup.api.puzzle_reading import PuzzleLike
from slidegroup.api.reading import PathLike, PositionLike, read_path, read_problem
from slidegroup.model.path import Letters
from slidegroup.model.position import solved
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending


@public
def review(
    puzzle: PuzzleLike | PositionLike,
    position: Any,
    moves: PathLike | None = None,
    *,
    goal: PositionLike | None = None,
    letters: Letters = "tile",
    budget: Budget | None = None,
) -> reviews.Review:
    """Return a `Review` of a game: its mistakes, and the moves still needed after each move.

    Give the puzzle, the starting position and the `moves` that were played. The puzzle may be left
    out as for `check`, and `letters` is as for `read_path`.

    A distance is proved to be the least if that is quick, or if the `budget` has time for it. The
    result's `optimal` says whether all of them were. Raises `Unsolvable` if the start cannot reach
    the goal.

    >>> game = review("1 2 3/4 _ 6/7 5 8", "LRUL")
    >>> game.distances, game.mistakes, str(game.line())
    ((2, 3, 2, 1, 0), [Mistake(move=1, lost=2)], 'UL')
    """
    with spending(budget) as running:
        given, played = (None, position) if moves is None else (position, moves)
        start, target = read_problem(puzzle, given, goal)
        path = read_path(start.puzzle, played, start=start, letters=letters)
        return reviews.review(start, target or solved(start.puzzle), path, running)
