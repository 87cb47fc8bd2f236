"""What `draw` and `play` share: the options that choose a position and moves to show."""

from typing import Annotated

import typer

import slidegroup as sg
from slidegroup.cli.options import LettersName
from slidegroup.pictures.subjects import read_subject

PositionArgument = Annotated[
    str | None,
    typer.Argument(metavar="POSITION", help="Text, a file, or -. The goal, unless given."),
]
MovesOption = Annotated[
    str | None, typer.Option("--moves", metavar="MOVES", help="Moves to replay from the position.")
]
SolveOption = Annotated[bool, typer.Option("--solve", help="Replay a solution of the position.")]


def chosen(
    puzzle: sg.Puzzle,
    position: str | None,
    goal: str | None,
    moves: str | None,
    letters: LettersName,
    solve: bool,
    budget: sg.Budget,
) -> tuple[sg.Position, sg.Position, sg.Path | None]:
    """The start, the goal, and the path to replay if there is one."""
    if solve and moves is not None:
        raise sg.InputError("give --moves or --solve, not both")
    start, target, _ = read_subject(puzzle, position, goal=goal)
    if solve:
        return start, target, sg.solve(start, goal=target, budget=budget).path
    if moves is None:
        return start, target, None
    return start, target, sg.read_path(puzzle, moves, start=start, letters=letters.chosen)
