"""Turning what a person would type into puzzles, positions and paths."""

from slidegroup.formats.paths import parse_path
from slidegroup.formats.positions import parse_goal, parse_position, parse_positions
from slidegroup.formats.puzzles import parse_puzzle, with_options
from slidegroup.formats.sources import text_of
from slidegroup.model.path import Letters, Path
from slidegroup.model.position import Position, solved
from slidegroup.model.puzzle import Metric, Puzzle

PuzzleLike = Puzzle | str | int
PositionLike = Position | str


def read_puzzle(
    puzzle: PuzzleLike, *, hole: str | int | None = None, metric: Metric | None = None
) -> Puzzle:
    if not isinstance(puzzle, Puzzle):
        puzzle = parse_puzzle(str(puzzle))
    return with_options(puzzle, hole, metric)


def read_positions(
    puzzle: PuzzleLike | PositionLike,
    positions: PositionLike | None = None,
    *,
    hole: str | int | None = None,
    metric: Metric | None = None,
) -> list[Position]:
    """With one argument, that is the positions, and their shapes give their puzzles."""
    if positions is None:
        return parse_positions(text_of(puzzle), hole=hole, metric=metric)
    return parse_positions(text_of(positions), read_puzzle(puzzle, hole=hole, metric=metric))


def read_position(
    puzzle: PuzzleLike | PositionLike, position: PositionLike | None = None
) -> Position:
    given = puzzle if position is None else position
    if isinstance(given, Position):
        return given
    return parse_position(text_of(given), None if position is None else read_puzzle(puzzle))


def read_goal(puzzle: Puzzle, goal: PositionLike | None) -> Position | None:
    return parse_goal(text_of(goal), puzzle) if isinstance(goal, str) else goal


def read_path(
    puzzle: PuzzleLike,
    moves: Path | str,
    *,
    start: PositionLike | None = None,
    letters: Letters = "tile",
) -> Path:
    if isinstance(moves, Path):
        return moves
    puzzle = read_puzzle(puzzle)
    position = read_goal(puzzle, start) or solved(puzzle)
    return parse_path(text_of(moves), puzzle, position.place, letters)
