"""Turning what a person would type, or a program would hold, into positions, goals and paths."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, TypeVar, Unpack, cast

from slidegroup.api.puzzle_reading import PuzzleLike, generators_in, read_puzzle
from slidegroup.formats.arguments import PositionLike as PositionLike
from slidegroup.formats.arguments import position_on, read_value
from slidegroup.formats.generators.notation import names_of
from slidegroup.formats.hints import located, shown
from slidegroup.formats.options import PuzzleOptions, with_options
from slidegroup.formats.paths import parse_path
from slidegroup.formats.positions.reader import (
    Problem,
    only,
    parse_goal,
    parse_problems,
    without_goals,
)
from slidegroup.formats.positions.tiles import is_usual
from slidegroup.formats.positions.written import goal_text
from slidegroup.formats.puzzles import is_puzzle_name
from slidegroup.formats.skipped import skip
from slidegroup.formats.sources import is_file
from slidegroup.formats.values import as_text
from slidegroup.model.moves import Metric, Move
from slidegroup.model.path import Letters, Path
from slidegroup.model.position import Position, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import checkpoint
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.numbers import described
from slidegroup.runtime.text import quote

PathLike = Path | str | os.PathLike[str] | Iterable[Any]
Value = TypeVar("Value")


@public
def read_positions(
    puzzle: PuzzleLike | PositionLike,
    positions: PositionLike | None = None,
    *,
    hole: str | int | None = None,
    metric: Metric | None = None,
    generators: str | Sequence[str] | None = None,
    inverses: bool = False,
) -> list[Position]:
    """Return a list of every `Position` in some text, a file or a list.

    Give the puzzle and then the positions. If only positions are given, each is of the rectangle
    that its shape shows. The other arguments are those of `read_puzzle`.

    >>> read_positions("867254301\\n1 2 3/4 _ 5")
    [<Position 8 6 7/2 5 4/3 _ 1 of 3x3>, <Position 1 2 3/4 _ 5 of 2x3>]
    """
    options = PuzzleOptions(hole=hole, metric=metric, generators=generators, inverses=inverses)
    return without_goals(read_problems(puzzle, positions, **options))


def read_problems(
    puzzle: PuzzleLike | PositionLike,
    positions: PositionLike | None = None,
    *,
    goal: PositionLike | None = None,
    **options: Unpack[PuzzleOptions],
) -> list[Problem]:
    """As `read_positions`, with the goal of each: `goal`, or else the one that the text gives."""
    board = None if positions is None else read_puzzle(cast("PuzzleLike", puzzle), **options)
    given = puzzle if positions is None else positions
    # It is read once, as it may come from standard input.
    text = None
    if goal is not None and not isinstance(goal, Position):
        text = read_value(goal, partial(goal_text, puzzle=board), board)
    if isinstance(given, Iterator):
        given = list(islice(given, limits.CELLS + 1))
        limits.require(len(given), limits.CELLS, "entries")
    listing = given if isinstance(given, list | tuple) else [given]
    is_ready = listing and all(isinstance(entry, Position) for entry in listing)
    if not is_ready and isinstance(goal, Position) and not is_usual(goal.puzzle):
        is_same = board is None or set(board.cells) >= set(goal.puzzle.cells)
        board = goal.puzzle if is_same else board
    parse = partial(parse_problems, puzzle=board, goal=text, **options)
    problems: list[Problem] = []
    if is_ready or (listing is given and _are_whole_positions(listing, board, text is not None)):
        for number, entry in enumerate(listing, 1):
            if isinstance(entry, Position):
                problems.append((_on(board or with_options(entry.puzzle, **options), entry), None))
                continue
            checkpoint()
            with located(f"position {number}"):
                # Text in a list is never the name of a file.
                found = parse(entry) if isinstance(entry, str) else read_value(entry, parse, board)
            problems += found
    else:
        problems = _read_positions(given, board, parse)
        if board is None and any(_has_no_tile(start.puzzle) for start, _ in problems):
            raise InputError(f"expected a board with tiles on it, and not {described(given)}")
    return _with_goal(problems, goal if isinstance(goal, Position) else text)


@public
def read_position(
    puzzle: PuzzleLike | PositionLike, position: PositionLike | None = None
) -> Position:
    """Return the one `Position` in some text, a file, a list or an array.

    Give the puzzle and then the position. The puzzle may be left out if it is a rectangle, and the
    position shows its shape. Raises `InputError` if there are several positions.

    >>> read_position([[1, 2, 3], [4, 0, 5]])
    <Position 1 2 3/4 _ 5 of 2x3>
    >>> print(read_position("m13", "(1 5 11)"))
    11 2 3 4 1 6 7 8 9 10 5 12 _
    """
    return without_goals([read_problem(puzzle, position)])[0]


def read_problem(
    puzzle: PuzzleLike | PositionLike,
    position: PositionLike | None = None,
    goal: PositionLike | None = None,
) -> Problem:
    """As `read_position`, with its goal: `goal`, or else the one that the text gives."""
    if isinstance(position, Position):
        # A name says nothing of the hole's home or the metric, so the position keeps its own.
        board = read_puzzle(cast("PuzzleLike", puzzle))
        is_named = not isinstance(puzzle, Puzzle) and board.name == position.puzzle.name
        puzzle, position = position if is_named else _on(board, position), None
    return only(read_problems(puzzle, position, goal=goal))


@public
def read_goal(puzzle: PuzzleLike, goal: PositionLike | None) -> Position | None:
    """Return the `Position` for a goal, given as a board or by a name such as `spiral`.

    If the goal has wildcards (`?`), the result is a `Goal`. If it has other tiles, holes or walls
    than `puzzle` has, the result belongs to a puzzle that has those. A goal of None gives None.

    >>> print(read_goal(read_puzzle(8), "spiral"))
    1 2 3/8 _ 4/7 6 5
    """
    if goal is None or isinstance(goal, Position):
        return goal
    board = read_puzzle(puzzle)
    return read_value(goal, partial(parse_goal, puzzle=board), board)


def read_target(puzzle: PuzzleLike, goal: PositionLike | None) -> Position:
    """The goal of a puzzle: the one that is given, or else its solved position."""
    board = read_puzzle(puzzle)
    return read_goal(board, goal) or solved(board)


@public
def read_path(
    puzzle: PuzzleLike,
    moves: PathLike,
    *,
    start: PositionLike | None = None,
    letters: Letters = "tile",
) -> Path:
    """Return the `Path` of some moves, given as text, a file or a list.

    The moves are played from the position `start`, or else from the solved position. A letter such
    as R is the direction in which the tile slides. With `letters="hole"` it is the direction in
    which the hole goes.

    >>> read_path(8, [9, 8, 7, 4])
    <Path R2D of 3x3>
    """
    if isinstance(moves, Path):
        return moves
    board = read_puzzle(puzzle)
    first = solved(board) if start is None else position_on(board, start)
    if isinstance(moves, str | os.PathLike):
        return read_value(moves, lambda text: parse_path(text, first.puzzle, first.place, letters))
    return path_from(moves, first.puzzle, first.place, letters)


def path_from(moves: object, puzzle: Puzzle, place: int, letters: Letters = "tile") -> Path:
    """The path of some text, a move, or a list of moves or of names. No file is ever read."""
    if isinstance(moves, Path):
        return moves
    moves = [moves] if isinstance(moves, Move) else moves
    if isinstance(moves, list | tuple) and moves and all(isinstance(m, Move) for m in moves):
        path = Path(puzzle, place, tuple(moves))
        is_joined = [move.source for move in path] == [place, *(m.target for m in path[:-1])]
        if not (is_joined and all(map(puzzle.has_move, set(path)))):
            raise InputError(
                f"these moves do not make a path of {shown(puzzle.name)}: each must be one of its "
                "moves, and start where the hole is"
            )
        return path
    if puzzle.generators and isinstance(moves, list | tuple):
        # As text, a list of two moves would be their commutator.
        moves = " ".join(map(str, moves))
    return parse_path(as_text(moves), puzzle, place, letters)


def is_position(given: object) -> bool:
    """Whether an argument that may be either is a position, and not a puzzle."""
    if isinstance(given, str):
        return bool({" ", "/"} & {*given}) and not is_puzzle_name(given) and not is_file(given)
    if isinstance(given, list | tuple):
        return not generators_in(given)
    return isinstance(given, Position) or getattr(given, "ndim", 0) > 0


def _are_whole_positions(listing: Sequence[object], board: Puzzle | None, has_goal: bool) -> bool:
    """Whether each entry of a list is a position, and not a tile, a move or a face of one.

    The readers of text already know a list of boards with spaces in them. This finds the other
    cases: `Position` values, boards packed into one word, scrambles, and stickers.
    """
    if any(isinstance(entry, Position) for entry in listing):
        return True
    texts = [entry for entry in listing if isinstance(entry, str)]
    # A goal may give the tiles any names, so with one a list as long as the board is a board.
    if not board or len(texts) < len(listing) or (has_goal and len(texts) == len(board.cells)):
        return False
    if not board.generators:
        return {len(text) for text in texts} == {len(board.cells)} != {1}
    # As text, a list of two moves would be their commutator.
    tiles, moves = set(board.tile_names), set(names_of(board.generators))
    are_moves = all(text in moves or text.rstrip("0123456789'") in moves for text in texts)
    if texts and are_moves and len(texts) < len(board.cells):
        return True
    others = (text for text in texts if quote(text) not in tiles and text not in tiles)
    return any(len(text.split()) > 1 or len(text) >= board.degree for text in others)


def _has_no_tile(puzzle: Puzzle) -> bool:
    """A lone hole is a board in name only. `None` or 0 is far more likely to be a caller's slip."""
    return len(puzzle.goal.holes) == puzzle.degree


def _on(puzzle: Puzzle, position: Position) -> Position:
    """The same position, with its moves counted as the puzzle counts them."""
    own = position.puzzle
    if own == puzzle:
        return position
    if (
        own.metric != puzzle.metric
        and own.name == puzzle.name
        and own.in_metric(puzzle.metric) == puzzle
    ):
        return replace(position, puzzle=puzzle)
    if own.name == puzzle.name:
        raise InputError(
            f"the position is of {shown(own.name)} with another home for the hole; "
            "leave out the puzzle, or give the position as text"
        )
    raise InputError(f"the position is of {shown(own.name)}, not of {shown(puzzle.name)}")


def _with_goal(problems: list[Problem], goal: Position | str | None) -> list[Problem]:
    """A goal that is asked for takes the place of those in the text."""
    if goal is None:
        return problems
    boards = {start.puzzle for start, _ in problems}
    goals = {board: parse_goal(goal, board) if isinstance(goal, str) else goal for board in boards}
    if isinstance(goal, str) and (odd := [b for b, target in goals.items() if target.puzzle != b]):
        raise InputError(
            f"the goal does not have the tiles, holes and walls of {shown(odd[0].name)}"
        )
    if own := next((own for start, own in problems if own and own != goals[start.puzzle]), None):
        skip("the goal in the text, as another is given", 0, str(own))
    return [(start, goals[start.puzzle]) for start, _ in problems]


def _read_positions(given: object, puzzle: Puzzle | None, parse: Callable[[str], Value]) -> Value:
    """As `read_value`, but a puzzle that has come without its position is told so."""
    name = given.name if isinstance(given, Puzzle) else given
    try:
        return read_value(given, parse, puzzle)
    except InputError:
        if puzzle or not isinstance(name, str | int) or not is_puzzle_name(text := as_text(name)):
            raise
        if is_file(text) and not text.lower().endswith((".toml", ".g", ".gap", ".tws")):
            raise
        raise InputError(
            f"{shown(text)} is a puzzle, and the position is missing; give it next, "
            f"or make one with `scramble`"
        ) from None
