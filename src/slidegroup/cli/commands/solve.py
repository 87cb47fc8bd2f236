"""`slidegroup solve`."""

from typing import Annotated

import typer

import slidegroup as sg
from slidegroup.cli import options, terminal


def solve(
    first: options.FirstArgument,
    position: options.PositionArgument = None,
    goal: options.GoalOption = None,
    method: Annotated[str, typer.Option()] = "auto",
    time_limit: Annotated[float | None, typer.Option()] = None,
    hole: options.HoleOption = None,
    threads: options.ThreadsOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Find the moves that solve a position."""
    status = 0
    with terminal.working(time_limit, threads=threads) as budget:
        for start in sg.read_positions(first, position, hole=hole):
            try:
                solution = sg.solve(start, goal=goal, method=method, budget=budget)
            except sg.Unsolvable as error:
                status = 1
                terminal.say_json({"solvable": False, "reason": str(error)})
                continue
            terminal.say_json(
                {
                    "solvable": True,
                    "length": solution.length,
                    "optimal": solution.optimal,
                    "lower_bound": solution.lower_bound,
                    "path": solution.path.places,
                    "moves": str(solution.path),
                }
            )
    raise typer.Exit(status)
