"""`slidegroup play`."""

import sys
import webbrowser
from threading import Thread
from typing import Any

import click

import slidegroup as sg
from slidegroup.cli import options, terminal
from slidegroup.cli.limits import for_searching, limited, watched
from slidegroup.cli.parsing import command
from slidegroup.cli.showing import read_scene, scene_options
from slidegroup.runtime.files import write_file
from slidegroup.web.export import playable_html, write_site
from slidegroup.web.server import PORT, Server, serve

# Python's own 5 ms would make a quick request wait that long, several times, behind a solver.
_SWITCH_SECONDS = 0.0001


@command
@click.argument("puzzle", required=False)
@click.option(
    "--port",
    default=PORT,
    show_default=True,
    metavar="N",
    help="The port to serve on. If it is taken, or 0, a free one is used.",
)
@click.option(
    "--browser/--no-browser", default=True, show_default=True, help="Open the page in a browser."
)
@options.output(
    "--export", metavar="FILE.html", help="Write one file that plays offline, and stop."
)
@click.option("--site", metavar="FOLDER", help="Write the gallery as a static site, and stop.")
@click.option("--picture", metavar="IMAGE", help="Cut this picture into the tiles.")
@scene_options
@limited(
    "The most time for one request, such as a hint. The default is 60.",
    "The cores that one request may use. The default is all but one.",
    "The memory that one request may use. The default is 2GB.",
    is_watched=False,
)
def play(
    puzzle: str | None,
    port: int,
    browser: bool,
    export: str | None,
    site: str | None,
    picture: str | None,
    budget: sg.Budget,
    **scene: Any,
) -> None:
    """Play in the browser, or export a board or the gallery as HTML.

    With no PUZZLE, the page shows a gallery. POSITION is text, a file, or - for standard input.
    With no POSITION, play starts from the goal.

    Examples:
      slidegroup play m13 "(1 4 2)(5 11 9)(6 10 12)"
      slidegroup play 15 --picture cat.jpg
      slidegroup play swap:cube --export cube.html
      slidegroup play --site puzzles
    """
    is_varied = any(value for key, value in scene.items() if key != "letters")
    is_one_game = is_varied or export is not None or picture is not None
    if site is not None:
        if puzzle is not None or is_one_game:
            raise sg.InputError("--site writes the whole gallery; for one puzzle, use --export")
        if not site:
            raise sg.InputError("--site needs the name of a folder")
        return terminal.say(str(write_site(site)))
    if puzzle is None and is_one_game:
        raise sg.InputError("those options need a puzzle, as in: slidegroup play m13")
    if puzzle is None:
        return _run(serve(port=port, budget=budget), port, browser)
    with watched(budget) as opening:
        start, goal, path = read_scene(puzzle, for_searching(opening), **scene)
        if export is not None:
            write_file(export, playable_html(start, moves=path, goal=goal, picture=picture))
            if start != goal and not (verdict := sg.check(start, goal=goal)):
                terminal.note(
                    f"This position cannot be solved, and the page says so. {verdict.reason}"
                )
            return None
    server = serve(start, moves=path, goal=goal, port=port, budget=budget, picture=picture)
    return _run(server, port, browser)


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
