"""`slidegroup solve`."""

from collections.abc import Iterator
from contextlib import closing, nullcontext
from enum import StrEnum
from typing import Annotated

import typer

import slidegroup as sg
from slidegroup.api.reading import read_goal
from slidegroup.cli import options, terminal
from slidegroup.model.position import solved
from slidegroup.solvers.answers import Answer, exit_status
from slidegroup.studies.batch import Problem, Request, batch_answers
from slidegroup.text import counted

# On a larger board, replaying and printing the best solution after Ctrl-C may take some seconds.
_SLOW_TO_REPLAY = 2000


class MethodName(StrEnum):
    auto = "auto"
    optimal = "optimal"
    fast = "fast"
    hand = "hand"


def solve(
    first: options.FirstArgument,
    position: options.PositionArgument = None,
    goal: options.GoalOption = None,
    method: Annotated[
        MethodName,
        typer.Option(help="auto is optimal where that is cheap, and otherwise fast."),
    ] = MethodName.auto,
    time_limit: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="For each position.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="List every shortest solution.")] = False,
    output: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Keep answers in a .csv or JSON Lines file; resumes."),
    ] = None,
    letters: options.LettersOption = options.LettersName.tile,
    hole: options.HoleOption = None,
    metric: options.MetricOption = options.MetricName.single,
    threads: options.ThreadsOption = None,
    memory: options.MemoryOption = None,
    cluster: options.ClusterOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Find moves that solve a position: the fewest, where that can be proved."""
    if every and method in (MethodName.fast, MethodName.hand):
        raise sg.InputError(
            f"--all lists shortest solutions, which --method {method} does not seek"
        )
    starts = sg.read_positions(first, position, hole=hole, metric=metric.chosen)
    goals = {puzzle: read_goal(puzzle, goal) for puzzle in {start.puzzle for start in starts}}
    problems = [Problem(start, goals[start.puzzle]) for start in starts]
    request = Request(method.value, letters.chosen, every)
    if any(puzzle.degree > _SLOW_TO_REPLAY for puzzle in goals):
        terminal.finishing.set()
    status = 0
    with (
        terminal.working(time_limit, memory, threads) as budget,
        nullcontext() if cluster is None else sg.open_executor(budget, cluster) as executor,
        closing(batch_answers(request, problems, output, executor, budget)) as answers,
    ):
        for number, (start, found) in enumerate(zip(starts, answers, strict=True)):
            if as_json:
                terminal.say_json(found)
            else:
                heading = terminal.heading(start, goals[start.puzzle] or solved(start.puzzle))
                terminal.say(*[""][:number], *heading, *_lines(found, start, letters, method))
            if "stopped" in found:
                terminal.note(f"slidegroup: {found['reason']}")
            status = max(status, exit_status(found))
            if found.get("stopped") == "interrupted":
                break
    raise typer.Exit(status)


def _lines(found: Answer, start: sg.Position, letters: str, method: str) -> Iterator[str]:
    if not found["solvable"]:
        yield f"Unsolvable. {found['reason']}"
        return
    bound = f"none has fewer than {found['lower_bound']:,}"
    if "length" not in found:
        yield f"Solvable, but no solution was found before the search stopped; {bound} moves."
        return
    if not found["length"]:
        yield "Solved already: 0 moves."
        return
    proof = "proved shortest" if found["optimal"] else f"not proved shortest; {bound}"
    moves = counted(found["length"], "move")
    yield f"{moves}, by hand." if "steps" in found else f"{moves}, {proof}."
    stage = None
    for step in found.get("steps", ()):
        if step["stage"] != stage:
            yield f"  {(stage := step['stage'])}"
        yield f"    {step['description']}"
    if "solutions" in found:
        yield f"{counted(len(found['solutions']), 'shortest solution')}:"
    yield from (f"  {solution['moves']}" for solution in found.get("solutions", [found]))
    if start.puzzle.notation == "letters":
        yield f"Each letter is the way that the {letters} moves."
    if method == "auto" and not found["optimal"]:
        yield "For a shorter one, give a --time-limit; for the shortest, use --method optimal."
