"""Turning what a person would type, or a program would hold, into puzzles, positions and paths."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from numbers import Integral
from typing import Any, TypeVar, Unpack, cast

from slidegroup.families.registry import board_families
from slidegroup.formats.arguments import PositionLike as PositionLike
from slidegroup.formats.arguments import position_on, read_value
from slidegroup.formats.generators.choosing import note_moves
from slidegroup.formats.hints import shown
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
from slidegroup.formats.puzzles import family_of, is_puzzle_name, parse_puzzle, read_rule_file
from slidegroup.formats.skipped import skip
from slidegroup.formats.sources import is_file
from slidegroup.formats.values import as_text
from slidegroup.groups.permutation import Permutation, is_permutation
from slidegroup.model.moves import Metric, Move
from slidegroup.model.path import Letters, Path
from slidegroup.model.position import Position, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.arguments import public
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.numbers import described
from slidegroup.runtime.text import listed

# The iterables are NetworkX graphs, lists and NumPy arrays.
PuzzleLike = Puzzle | str | int | os.PathLike[str] | Iterable[Any]
PathLike = Path | str | os.PathLike[str] | Iterable[Any]
Value = TypeVar("Value")


@public
def read_puzzle(
    puzzle: PuzzleLike,
    *,
    rule: str | None = None,
    hole: str | int | None = None,
    metric: Metric | None = None,
    generators: str | Sequence[str] | None = None,
    holes: int | None = None,
    inverses: bool = False,
) -> Puzzle:
    """The puzzle of a name, a file, a NetworkX graph, or some permutations, which may be SymPy's.

    The hole's home is at `hole`, or there are some number of `holes` on the last cells.

    With a `rule`, give only the board: a graph or a design, as a name, a file or a list. With
    `generators`, only those moves are kept. With `inverses`, each move of a puzzle with no
    hole can also be played backwards.

    >>> read_puzzle(15), read_puzzle("cube", rule="swap")
    (<Puzzle 4x4>, <Puzzle swap:cube>)
    >>> import networkx as nx
    >>> read_puzzle(nx.cycle_graph(3))
    <Puzzle graph:0-1,0-2,1-2>
    """
    if rule is not None and rule not in (rules := list(board_families())):
        raise InputError(f"the rule is {listed(rules, last='or')}, and not {shown(str(rule))}")
    board = with_options(_puzzle(puzzle, rule), hole, metric, generators, holes, inverses)
    family = None if isinstance(puzzle, Puzzle) else family_of(board.name)
    if board.generators and family and family.reads == "generators":
        note_moves(board.generators, is_chosen=generators is not None)
    return board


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
    """Every position in a text, a file or a list.

    With one argument, that is the positions, and their shapes give their puzzles.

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
    listing = given if isinstance(given, list | tuple) else [given]
    ready = [entry for entry in listing if isinstance(entry, Position)]
    if ready and len(ready) == len(listing):
        starts = [_on(board or with_options(p.puzzle, **options), p) for p in ready]
        problems: list[Problem] = [(start, None) for start in starts]
    else:
        if isinstance(goal, Position) and not is_usual(goal.puzzle):
            is_same = board is None or set(board.cells) >= set(goal.puzzle.cells)
            board = goal.puzzle if is_same else board
        problems = _read_positions(
            given, board, lambda t: parse_problems(t, board, text, **options)
        )
        if board is None and any(_has_no_tile(start.puzzle) for start, _ in problems):
            raise InputError(f"expected a board with tiles on it, and not {described(given)}")
    return _aimed(problems, goal if isinstance(goal, Position) else text)


@public
def read_position(
    puzzle: PuzzleLike | PositionLike, position: PositionLike | None = None
) -> Position:
    """One position. A rectangle's name may be left out, if the position shows its shape.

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
    """A goal by its name, or as a board; None stays None. One with wildcards is a `Goal`, and one
    that names other tiles, or has more holes or walls, belongs to a puzzle that has those.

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
    """Moves, to be played from `start` or else from the solved position.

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
            raise InputError(f"these moves do not make a path of {shown(puzzle.name)} from there")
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
        return not _generators_in(given)
    return isinstance(given, Position) or getattr(given, "ndim", 0) > 0


def _generators_in(given: object) -> list[Permutation]:
    """The generators of a group, ours or SymPy's, or a list of permutations; else nothing."""
    listing = given if isinstance(given, Sequence) else getattr(given, "generators", [given])
    if not isinstance(listing, Sequence) or not all(map(is_permutation, listing)):
        return []
    # Cells count from 1, and SymPy's points from 0.
    return [
        each
        if isinstance(each, Permutation)
        else Permutation(each, [str(point + 1) for point in range(each.size)])
        for each in listing
    ]


def _puzzle(puzzle: Any, rule: str | None) -> Puzzle:
    # No graph of NetworkX's can exist until someone has imported it.
    is_graph = isinstance(puzzle, getattr(sys.modules.get("networkx"), "Graph", ()))
    if is_graph and (family := board_families("graph").get(rule or "graph")):
        from slidegroup.formats.graphs import from_networkx

        return family.build(from_networkx(puzzle))
    if isinstance(puzzle, os.PathLike):
        if rule is None:
            return read_rule_file(puzzle)
        return parse_puzzle(f"{rule}:{os.path.join(os.curdir, puzzle)}")
    if isinstance(puzzle, Puzzle) and rule is None:
        return puzzle
    if isinstance(puzzle, str):
        return parse_puzzle(f"{rule}:{puzzle}" if rule else puzzle)
    if rule in (None, "gens") and (generators := _generators_in(puzzle)):
        return parse_puzzle(f"gens:{','.join(map(str, generators))}", files=False)
    if rule is not None:
        return parse_puzzle(f"{rule}:{as_text(puzzle)}", files=False)
    if not isinstance(puzzle, Integral):
        rules = [f'"{name}"' for name in board_families()]
        raise InputError(
            f"expected a puzzle's name or a NetworkX graph, and not {type(puzzle).__name__}; "
            f"with a list of edges or blocks, pass rule={listed(rules, last='or')}"
        )
    return parse_puzzle(as_text(puzzle))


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
        raise InputError(f"the position is of {shown(own.name)} with another home for the hole")
    raise InputError(f"the position is of {shown(own.name)}, and not of {shown(puzzle.name)}")


def _aimed(problems: list[Problem], goal: Position | str | None) -> list[Problem]:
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
