"""`slidegroup rule`."""

import slidegroup as sg
from slidegroup.cli import options, terminal
from slidegroup.cli.limits import limited
from slidegroup.cli.parsing import command


@command
@options.flag("--moves", help="List every move, even where lines or edges give the rule.")
@limited(threads=None)
@options.puzzle
@options.as_json
def rule(puzzle: sg.Puzzle, moves: bool, budget: sg.Budget, as_json: bool) -> None:
    """Show a puzzle's rule: a design's lines, a graph's edges, or the moves.

    Examples:
      slidegroup rule m13
      slidegroup rule swap:petersen --moves
      slidegroup rule skewb
    """
    report = sg.rule(puzzle, budget=budget)
    if as_json:
        terminal.say_json(report.to_dict())
    else:
        terminal.say(report.text(moves))
