"""`slidegroup apply`."""

from typing import Annotated

import typer

import slidegroup as sg
from slidegroup.cli import options, terminal


def apply(
    puzzle: options.PuzzleArgument,
    moves: Annotated[
        str, typer.Argument(metavar="MOVES", help="[1,2,4,13] or R2ULD: text, a file, or -.")
    ],
    start: Annotated[
        str | None,
        typer.Option("--from", metavar="POSITION", help="Start here, not from the solved board."),
    ] = None,
    letters: options.LettersOption = options.LettersName.tile,
    hole: options.HoleOption = None,
    metric: options.MetricOption = options.MetricName.single,
    as_json: options.JsonOption = False,
) -> None:
    """Play some moves, and show where they lead."""
    board = sg.read_puzzle(puzzle, hole=hole, metric=metric.chosen)
    position = sg.apply(board, moves, start=start, letters=letters.chosen)
    cycles = str(position.permutation)
    if as_json:
        terminal.say_json({"position": str(position), "cycles": cycles})
    else:
        terminal.say(*terminal.board_lines(position), f"Position: {position}", f"Cycles: {cycles}")
