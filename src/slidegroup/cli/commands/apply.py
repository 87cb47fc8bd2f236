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
@click.option("--as", "labelling", metavar="PUZZLE", help="Answer in another labelling of M13.")
@options.goal
@options.letters
@options.variant
@limited(threads=None)
@options.as_json
def apply(
    puzzle: str,
    moves: str,
    start: str | None,
    labelling: str | None,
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
      slidegroup apply m13:cem "[0-11-7-9-8-3-0]" --as m13:applet
    """
    board = sg.read_puzzle(puzzle, **variant)
    first = sg.apply(board, "", start=start, goal=goal)
    path = sg.read_path(board, moves, start=first, letters=letters)
    position = first.after(path)
    if labelling is not None:
        position, path = sg.relabel(position, labelling), sg.relabel(path, labelling)
    answer = {"position": str(position), "cycles": str(position.permutation)}
    answer |= {"stickers": position.stickers()} if position.puzzle.holding else {}
    answer |= {} if labelling is None else {"moves": path.text(letters)}
    if as_json:
        terminal.say_json(answer)
    else:
        lines = (f"{key.capitalize()}: {value}" for key, value in answer.items())
        terminal.say(*terminal.board_lines(position), *lines)
