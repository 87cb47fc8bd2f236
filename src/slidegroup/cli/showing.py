"""What `draw` and `play` share: the options that choose a position and moves to show."""

from typing import Unpack

import click

import slidegroup as sg
from slidegroup.cli import options
from slidegroup.formats.options import PuzzleOptions
from slidegroup.formats.positions.reader import parse_link
from slidegroup.model.path import Letters
from slidegroup.pictures.subjects import read_subject

scene_options = options.together(
    click.argument("position", required=False),
    click.option("--moves", metavar="MOVES", help="Moves to replay from the position."),
    options.flag("--solve", help="Replay a solution of the position."),
    options.goal,
    options.variant,
    options.letters,
)


def read_scene(
    name: str,
    budget: sg.Budget,
    position: str | None,
    moves: str | None,
    solve: bool,
    goal: str | None,
    letters: Letters,
    **variant: Unpack[PuzzleOptions],
) -> tuple[sg.Position, sg.Position, sg.Path | None]:
    """The start, the goal and any path to replay, from the values of `scene_options`."""
    if solve and moves is not None:
        raise sg.InputError("give --moves or --solve, not both")
    if game := parse_link(name, **variant):
        if position or moves or solve:
            raise sg.InputError("a link has its own position and moves; give it alone")
        start, target, _ = read_subject(game[0], goal=goal or game[1])
        return start, target, game[2] or None
    puzzle = sg.read_puzzle(name, **variant)
    start, target, _ = read_subject(puzzle, position, goal=goal)
    if solve:
        return start, target, sg.solve(start, goal=target, budget=budget).path
    if moves is None:
        return start, target, None
    return start, target, sg.read_path(puzzle, moves, start=start, letters=letters)
