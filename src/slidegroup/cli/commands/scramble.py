"""`slidegroup scramble`."""

from random import Random
from typing import Annotated

import typer

import slidegroup as sg
from slidegroup.api.reading import read_goal
from slidegroup.cli import options, terminal


def scramble(
    puzzle: options.PuzzleArgument,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same positions.")
    ] = None,
    count: Annotated[int, typer.Option(metavar="N", min=0, help="How many positions.")] = 1,
    depth: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Exactly this many moves from the goal.")
    ] = None,
    goal: options.GoalOption = None,
    hole: options.HoleOption = None,
    metric: options.MetricOption = options.MetricName.single,
    threads: options.ThreadsOption = None,
    memory: options.MemoryOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Print uniformly random solvable positions, one a line."""
    board = sg.read_puzzle(puzzle, hole=hole, metric=metric.chosen)
    target, random = read_goal(board, goal), Random(seed)
    with terminal.working(memory=memory, threads=threads) as budget:
        for _ in range(count):
            budget.check()
            position = sg.scramble(board, seed=random, depth=depth, goal=target, budget=budget)
            if as_json:
                terminal.say_json({"position": str(position), "cycles": str(position.permutation)})
            else:
                terminal.say(str(position))
