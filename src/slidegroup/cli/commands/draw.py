"""`slidegroup draw`."""

from typing import Annotated

import typer

import slidegroup as sg
from slidegroup.cli import options, showing, terminal
from slidegroup.files import write_file
from slidegroup.pictures import drawing


def draw(
    puzzle: options.PuzzleArgument,
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FILE.svg", help="Or - for standard output.")
    ],
    position: showing.PositionArgument = None,
    moves: showing.MovesOption = None,
    solve: showing.SolveOption = False,
    seconds_per_move: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="The pace of an animation.")
    ] = None,
    goal: options.GoalOption = None,
    hole: options.HoleOption = None,
    metric: options.MetricOption = options.MetricName.single,
    letters: options.LettersOption = options.LettersName.tile,
    time_limit: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="For finding the solution.")
    ] = None,
    threads: options.ThreadsOption = None,
    memory: options.MemoryOption = None,
) -> None:
    """Draw a position as SVG, or with --solve or --moves as an animated SVG."""
    if output.lower().endswith((".png", ".pdf", ".jpg", ".jpeg", ".gif", ".html")):
        raise sg.InputError(f"pictures are SVG, so {output} would be misnamed; end it in .svg")
    board = sg.read_puzzle(puzzle, hole=hole, metric=metric.chosen)
    with terminal.working(time_limit, memory, threads) as budget:
        start, target, path = showing.chosen(board, position, goal, moves, letters, solve, budget)
    picture = drawing.draw(start, moves=path, goal=target, seconds_per_move=seconds_per_move)
    if output == "-":
        terminal.say(picture)
    else:
        write_file(output, picture + "\n")
