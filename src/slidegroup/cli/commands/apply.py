"""`slidegroup apply`."""

import click

import slidegroup as sg
from slidegroup.cli import options, terminal
from slidegroup.cli.limits import limited
from slidegroup.cli.parsing import command
from slidegroup.model.path import Letters


@command
@click.option("--from", "start", metavar="POSITION", help="Start here, not from the solved board.")
@click.option("--as", "labelling", metavar="PUZZLE", help="Answer in another labelling of M13.")
@options.goal
@options.letters
@limited(threads=None)
@options.puzzle
@click.argument("moves")
@options.as_json
def apply(
    puzzle: sg.Puzzle,
    moves: str,
    start: str | None,
    labelling: str | None,
    goal: str | None,
    letters: Letters,
    budget: sg.Budget,
    as_json: bool,
) -> None:
    """Play some moves, and show where they lead.

    MOVES is text, a file, or - for standard input.

    Examples:
      slidegroup apply 15 R2DLU
      slidegroup apply m13 "[1,2,4,13]"
      slidegroup apply m13:cem "[0-11-7-9-8-3-0]" --as m13:applet
    """
    first = sg.apply(puzzle, "", start=start, goal=goal)
    path = sg.read_path(puzzle, moves, start=first, letters=letters)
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
