"""`slidegroup check`."""

import typer

import slidegroup as sg
from slidegroup.cli import options, terminal


def check(
    first: options.FirstArgument,
    position: options.PositionArgument = None,
    goal: options.GoalOption = None,
    hole: options.HoleOption = None,
    metric: options.MetricOption = options.MetricName.single,
    as_json: options.JsonOption = False,
) -> None:
    """Say whether a position can be solved, and why."""
    all_solvable = True
    for start in sg.read_positions(first, position, hole=hole, metric=metric.chosen):
        verdict = sg.check(start, goal=goal)
        all_solvable &= verdict.solvable
        if as_json:
            terminal.say_json({"solvable": verdict.solvable, "reason": verdict.reason})
        else:
            word = "Solvable" if verdict.solvable else "Unsolvable"
            terminal.say(*terminal.heading(start, verdict.goal), f"{word}. {verdict.reason}")
    raise typer.Exit(0 if all_solvable else 1)
