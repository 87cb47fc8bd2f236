"""`slidegroup rule`."""

from typing import Unpack

import click

import slidegroup as sg
from slidegroup.cli import options, terminal
from slidegroup.cli.limits import limited
from slidegroup.cli.parsing import command
from slidegroup.formats.options import PuzzleOptions


@command
@click.argument("puzzle")
@options.flag("--moves", help="List every move, even where lines or edges give the rule.")
@options.variant
@limited(threads=None)
@options.as_json
def rule(
    puzzle: str, moves: bool, budget: sg.Budget, as_json: bool, **variant: Unpack[PuzzleOptions]
) -> None:
    """Show a puzzle's rule: a design's lines, a graph's edges, or the moves.

    PUZZLE is 15, 3x5, m13, swap:cube or another that `slidegroup puzzles` lists.

    Examples:
      slidegroup rule m13
      slidegroup rule swap:petersen --moves
      slidegroup rule skewb
    """
    report = sg.rule(sg.read_puzzle(puzzle, **variant), budget=budget)
    if as_json:
        terminal.say_json(report.to_dict())
    else:
        terminal.say(report.text(moves))
