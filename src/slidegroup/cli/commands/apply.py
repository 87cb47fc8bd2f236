"""`slidegroup apply`."""

from typing import Unpack

import click

import slidegroup as sg
from slidegroup.cli import options, terminal
from slidegroup.cli.limits import limited
from slidegroup.cli.parsing import command
from slidegroup.formats.options import PuzzleOptions
from slidegroup.model.path import Letters


@command
@click.argument("puzzle")
@click.argument("moves")
@click.option("--from", "start", metavar="POSITION", help="Start here, not from the solved board.")
@options.goal
@options.letters
@options.variant
@limited(threads=None)
@options.as_json
def apply(
    puzzle: str,
    moves: str,
    start: str | None,
    goal: str | None,
    letters: Letters,
    budget: sg.Budget,
    as_json: bool,
    **variant: Unpack[PuzzleOptions],
) -> None:
    """Play some moves, and show where they lead.

    PUZZLE is 15, 3x5, m13, swap:cube or another that `slidegroup puzzles` lists. MOVES is
    text, a file, or - for standard input.

    Examples:
      slidegroup apply 15 R2DLU
      slidegroup apply m13 "[1,2,4,13]"
    """
    board = sg.read_puzzle(puzzle, **variant)
    position = sg.apply(board, moves, start=start, letters=letters, goal=goal)
    cycles = str(position.permutation)
    if as_json:
        terminal.say_json({"position": str(position), "cycles": cycles})
    else:
        terminal.say(*terminal.board_lines(position), f"Position: {position}", f"Cycles: {cycles}")
