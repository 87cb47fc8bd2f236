"""`slidegroup group`."""

from typing import Annotated

import typer

import slidegroup as sg
from slidegroup.cli import options, terminal


def group(
    puzzle: options.PuzzleArgument,
    gap: Annotated[
        bool, typer.Option("--gap", help="Print only GAP statements that define the group as G.")
    ] = False,
    letters: options.LettersOption = options.LettersName.tile,
    hole: options.HoleOption = None,
    metric: options.MetricOption = options.MetricName.single,
    as_json: options.JsonOption = False,
) -> None:
    """Name the group that closed paths make, and say how that is known."""
    board = sg.read_puzzle(puzzle, hole=hole, metric=metric.chosen)
    if gap and not as_json:
        terminal.say(sg.loop_group(board).to_gap())
        return
    with terminal.working() as budget:
        report = sg.group_report(board, budget=budget)
    if as_json:
        script = {"gap": report.group.to_gap()} if gap else {}
        terminal.say_json(report.as_dict(letters.chosen) | script)
    else:
        terminal.say(report.text(letters.chosen))
