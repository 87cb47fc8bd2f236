"""`slidegroup check`."""

from functools import cache
from typing import Annotated

import typer

import slidegroup as sg
from slidegroup.api.reading import read_goal
from slidegroup.cli import options, terminal


def check(
    first: options.FirstArgument,
    position: options.PositionArgument = None,
    goal: options.GoalOption = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Give the whole argument, with the board in it.")
    ] = False,
    hole: options.HoleOption = None,
    metric: options.MetricOption = options.MetricName.single,
    as_json: options.JsonOption = False,
) -> None:
    """Say whether a position can be solved, and why."""
    all_solvable = True
    goal_of = cache(lambda puzzle: read_goal(puzzle, goal))
    for start in sg.read_positions(first, position, hole=hole, metric=metric.chosen):
        verdict = sg.check(start, goal=goal_of(start.puzzle))
        all_solvable &= verdict.solvable
        argument = sg.explain(start, goal=verdict.goal).lines if explain else ()
        if as_json:
            answer = {"solvable": verdict.solvable, "reason": verdict.reason}
            terminal.say_json(answer | ({"explanation": "\n".join(argument)} if explain else {}))
        else:
            word = "Solvable" if verdict.solvable else "Unsolvable"
            terminal.say(*terminal.heading(start, verdict.goal), f"{word}. {verdict.reason}")
            if explain:
                terminal.say("", *argument)
    raise typer.Exit(0 if all_solvable else 1)
