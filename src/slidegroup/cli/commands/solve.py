"""`slidegroup solve`."""

from contextlib import ExitStack, closing
from typing import Unpack

import click

import slidegroup as sg
from slidegroup.api.reading import read_problems
from slidegroup.cli import options, terminal
from slidegroup.cli.answering import JsonAnswers, TextAnswers
from slidegroup.cli.limits import limited, watched
from slidegroup.cli.parsing import command
from slidegroup.formats.options import PuzzleOptions
from slidegroup.jobs.answers import Request, exit_status
from slidegroup.jobs.batch import batch_answers
from slidegroup.model.path import Letters
from slidegroup.runtime.arguments import checked_argument
from slidegroup.solvers.choice import Method

# On a larger board, replaying and printing the best solution after Ctrl-C may take some seconds.
_SLOW_TO_REPLAY = 2000


@command
@options.positions
@options.goal
@options.choice(
    "--method",
    Method,
    "optimal proves its answer shortest, fast finds a short one at any size, and hand gives "
    "steps that a person can follow. auto is optimal where that is quick, and otherwise fast.",
)
@options.flag("--all", "every", help="List every shortest solution, each as it is found.")
@click.option("--slack", default=0, metavar="K", help="With --all, add those up to K moves longer.")
@click.option("--first", type=int, metavar="N", help="With --all, stop after N solutions.")
@options.flag("--stats", help="Add the nodes expanded, the seconds and the tables used.")
@options.output(
    "--output", help="Write answers to a .csv or JSON Lines file, or resume it.", resumes=True
)
@options.letters
@options.variant
@options.cluster
@limited("The most time to spend on each position.", for_each=True)
@options.as_json
def solve(
    given: tuple[str, ...],
    goal: str | None,
    method: Method,
    every: bool,
    slack: int,
    first: int | None,
    stats: bool,
    output: str | None,
    letters: Letters,
    cluster: str | None,
    budget: sg.Budget,
    as_json: bool,
    **variant: Unpack[PuzzleOptions],
) -> int:
    """Solve a position: in the fewest moves, where that can be proved.

    PUZZLE may be left out for a rectangle. POSITION is one position or many: text, a file, or -
    for standard input.

    Examples:
      slidegroup solve "8 6 7/2 5 4/3 0 1"
      slidegroup solve m13 "(1 4 2)(5 11 9)(6 10 12)" --method hand
      slidegroup solve 3x3x3 "R U2 F' L D" --method fast
      slidegroup solve 15 boards.txt --goal blank-first --json
    """
    if every and method in ("fast", "hand"):
        raise sg.InputError(f"--all lists shortest solutions, so it cannot use --method {method}")
    slack = checked_argument("slack", slack)
    first = None if first is None else checked_argument("first", first)
    if (first or slack) and not every:
        raise sg.InputError("--slack and --first work only with --all; add that")
    request = Request(method, letters, every, stats, first, slack)
    status, started = 0, budget.started()
    with watched(started):
        named = (sg.read_puzzle(given[0], **variant), given[1]) if given[1:] else (given[0], None)
    # One position is read in a few seconds at most, and many have a time limit each.
    problems = read_problems(*named, goal=goal, **(PuzzleOptions() if given[1:] else variant))
    if any(start.puzzle.degree > _SLOW_TO_REPLAY for start, _ in problems):
        terminal.finishing.set()
    shown = (JsonAnswers if as_json else TextAnswers)(request, problems)
    with ExitStack() as stack:
        executor = None
        if cluster is not None:
            executor = stack.enter_context(sg.open_executor(budget, cluster))
        elif len(problems) == 1:
            budget = stack.enter_context(watched(started))
        listener = shown.add_solution if every else None
        answers = batch_answers(request, problems, output, executor, budget, listener)
        for found in stack.enter_context(closing(answers)):
            # An answer in hand is shown, although its time may just have run out.
            with sg.Budget().in_force():
                shown.end_answer(found)
            if "stopped" in found:
                terminal.complain(found["reason"])
            status = max(status, exit_status(found))
    return status
