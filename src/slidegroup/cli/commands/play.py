"""`slidegroup play`."""

import sys
import webbrowser
from threading import Thread
from typing import Annotated

import typer

import slidegroup as sg
from slidegroup.cli import options, showing, terminal
from slidegroup.files import write_file
from slidegroup.web.export import playable_html
from slidegroup.web.server import PORT, Server, serve

# Python's own 5 ms would make a quick request wait that long, several times, behind a solver.
_SWITCH_SECONDS = 0.0001


def play(
    puzzle: Annotated[
        str | None,
        typer.Argument(metavar="PUZZLE", help="15, 3x5, m13, swap:cube ... Else the gallery."),
    ] = None,
    position: showing.PositionArgument = None,
    port: Annotated[
        int, typer.Option(metavar="N", help="If it is taken, or 0, a free one is used.")
    ] = PORT,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
    export: Annotated[
        str | None,
        typer.Option(metavar="FILE.html", help="Write one file that plays offline, and stop."),
    ] = None,
    moves: showing.MovesOption = None,
    solve: showing.SolveOption = False,
    goal: options.GoalOption = None,
    hole: options.HoleOption = None,
    metric: options.MetricOption = options.MetricName.single,
    letters: options.LettersOption = options.LettersName.tile,
    time_limit: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="For each request; else 60.")
    ] = None,
    threads: Annotated[
        int | None, typer.Option(metavar="N", help="For each request; else all cores but one.")
    ] = None,
    memory: Annotated[
        str | None, typer.Option(metavar="SIZE", help="For each request; else 2GB.")
    ] = None,
) -> None:
    """Play in the browser, or export a playable board as one HTML file."""
    with terminal.working(time_limit, memory, threads) as budget:
        if puzzle is None:
            if export or moves or solve or goal or hole or metric.chosen == "multi":
                raise sg.InputError("those options need a puzzle, as in: slidegroup play m13")
            return _run(serve(port=port, budget=budget), port, browser)
        board = sg.read_puzzle(puzzle, hole=hole, metric=metric.chosen)
        start, target, path = showing.chosen(board, position, goal, moves, letters, solve, budget)
    if export is not None:
        return write_file(export, playable_html(start, moves=path, goal=target))
    return _run(serve(start, moves=path, goal=target, port=port, budget=budget), port, browser)


def _run(server: Server, port: int, browser: bool) -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    with server:
        if port not in (0, server.port):
            terminal.note(f"Port {port} is taken, so this is port {server.port}.")
        terminal.say(server.url)
        terminal.note("The page is at that address. Press Ctrl-C to stop.")
        if browser:
            # Some ways of starting a browser do not return until it is closed.
            Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        terminal.interrupted.wait()
