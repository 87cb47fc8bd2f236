"""What a picture or a board shows, from whatever the caller has."""

import os
from dataclasses import replace
from typing import NamedTuple

from slidegroup.api.puzzle_reading import PuzzleLike, read_puzzle
from slidegroup.api.reading import PositionLike, read_goal, read_path, read_problem
from slidegroup.formats.sources import is_file
from slidegroup.model.moves import Move
from slidegroup.model.path import Letters, Path
from slidegroup.model.position import Position, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError
from slidegroup.solvers.solution import Solution

Showable = PuzzleLike | Position | Solution


class Subject(NamedTuple):
    """A position, its goal, and some moves to play from it."""

    start: Position
    goal: Position
    moves: tuple[Move, ...] = ()


def read_subject(
    shown: Showable,
    position: PositionLike | None = None,
    moves: Path | str | None = None,
    goal: PositionLike | None = None,
    letters: Letters = "tile",
) -> Subject:
    """A solution, a position, or a puzzle with or without a position of it."""
    if isinstance(shown, Solution):
        if (position, moves, goal) != (None, None, None):
            raise InputError("a solution has its own position, moves and goal; do not pass others")
        return Subject(shown.start, shown.goal, shown.path.moves)
    if isinstance(shown, Position) or position is not None:
        start, target = read_problem(shown, position, goal)
        target = target or solved(start.puzzle)
    else:
        puzzle = read_puzzle(shown)
        target = read_goal(puzzle, goal) or solved(puzzle)
        start = Position(target.puzzle, target.tiles, target.place)
    if moves is None:
        return Subject(start, target)
    path = read_path(start.puzzle, moves, start=start, letters=letters)
    return Subject(start, target, path.moves)


def public_name(puzzle: Puzzle) -> str:
    """The puzzle's name without any folders, for a picture or a page that may be published."""
    name = puzzle.name
    for source in (name, name.partition(":")[2]):
        if os.path.isabs(source) or is_file(os.path.expanduser(source)):
            return name.removesuffix(source) + os.path.basename(source)
    return name


def without_folders(subject: Subject) -> Subject:
    """The same subject, in a puzzle that has its public name."""
    start, goal, moves = subject
    if (name := public_name(start.puzzle)) == start.puzzle.name:
        return subject
    puzzle = start.puzzle.amended(name=name)
    return Subject(replace(start, puzzle=puzzle), replace(goal, puzzle=puzzle), moves)
