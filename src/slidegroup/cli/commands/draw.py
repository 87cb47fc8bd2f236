"""`slidegroup draw`."""

from typing import Any

import click

import slidegroup as sg
from slidegroup.cli import options, startup, terminal
from slidegroup.cli.limits import for_searching, limited
from slidegroup.cli.parsing import command
from slidegroup.cli.showing import read_scene, scene_options
from slidegroup.pictures import drawing
from slidegroup.pictures.colours import Style


@command
@click.argument("puzzle")
@options.output(
    "--output",
    "-o",
    required=True,
    help="A file ending in .svg, .pdf, .png or .tex (TikZ); or - for SVG on standard output.",
)
@options.choice("--style", Style, "monochrome is for print.")
@options.flag("--strip", help="Show moves as a strip of boards in SVG too.")
@click.option("--seconds-per-move", type=float, metavar="SECONDS", help="The pace of an animation.")
@scene_options
@limited()
def draw(
    puzzle: str,
    output: str,
    style: Style,
    strip: bool,
    seconds_per_move: float | None,
    budget: sg.Budget,
    **scene: Any,
) -> None:
    """Draw a position or a solution, as SVG, PDF, PNG or TikZ.

    POSITION is text, a file, or - for standard input. Without it, the goal is drawn. With --solve
    or --moves, an SVG is animated, and any other picture is a strip of boards.

    Examples:
      slidegroup draw m13 -o m13.svg
      slidegroup draw 8 867254301 --solve -o solution.svg
      slidegroup draw 8 "1 2 3/_ 4 6/7 5 8" --solve --style monochrome -o figure.tex
    """
    if output.lower().endswith((".pdf", ".png")):
        startup.load_matplotlib()
    drawing.kind_of(output)
    start, goal, path = read_scene(puzzle, for_searching(budget), **scene)
    if strip and path is None:
        raise sg.InputError("--strip shows moves; give --moves or --solve too")
    picture = drawing.draw(
        start,
        moves=path,
        goal=goal,
        seconds_per_move=seconds_per_move,
        output=None if output == "-" else output,
        style=style,
        strip=strip,
        letters=scene["letters"],
    )
    if output == "-":
        terminal.say(picture)
