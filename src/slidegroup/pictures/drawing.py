"""The library's way to a picture."""

import math
import os
from collections.abc import Sequence

from slidegroup.api.reading import PositionLike
from slidegroup.model.path import Letters, Path
from slidegroup.model.position import Position
from slidegroup.pictures.animation import animated_sheet
from slidegroup.pictures.board import board_sheet, board_svg
from slidegroup.pictures.colours import PALETTES, Style
from slidegroup.pictures.strip import strip_sheet
from slidegroup.pictures.subjects import Showable, read_subject
from slidegroup.pictures.svg import svg_of
from slidegroup.pictures.tikz import tikz_of
from slidegroup.runtime.errors import InputError, import_extra
from slidegroup.runtime.files import write_file
from slidegroup.runtime.text import counted, listed
from slidegroup.solvers.solution import Solution

_KINDS = (".svg", ".pdf", ".png", ".tex")
_PNG_DPI = 288
# Cells and moves together.
_MOST_UNASKED = 5_000


def draw(
    shown: Showable,
    position: PositionLike | None = None,
    *,
    moves: Path | str | None = None,
    goal: PositionLike | None = None,
    seconds_per_move: float | None = None,
    output: str | os.PathLike[str] | None = None,
    style: Style = "colour",
    strip: bool = False,
    letters: Letters = "tile",
) -> str:
    """Return a picture of a puzzle, a position or a solution, as the text of an SVG file.

    `shown` is a puzzle, with or without a `position` of it; or a `Position`; or a `Solution`. Each
    tile has the colour of its cell in the `goal`, unless the `style` is `monochrome`.

    A solution's moves, or any `moves` that are given, are animated at `seconds_per_move`. With
    `strip`, they are shown as a row of boards instead. `letters` is as for `read_path`.

    With `output`, the picture is also written to that file, whose name must end in .svg, .pdf, .png
    or .tex (for TikZ). Only SVG can be animated, so the other three show moves as a strip.

    >>> draw("m13", "(1 4 2)(5 11 9)(6 10 12)").count('class="piece"')
    12
    >>> "<animateTransform" in draw("15", moves="R3D3")
    True
    >>> draw("15", moves="R3D3", strip=True, style="monochrome").count('class="board"')
    7
    """
    if seconds_per_move is not None and not 0.001 <= seconds_per_move < math.inf:
        raise InputError(f"a move must take at least 0.001 seconds, not {seconds_per_move}")
    if style not in PALETTES:
        raise InputError(f"the style must be {listed(list(PALETTES), last='or')}, not {style!r}")
    kind, palette = kind_of(output or ""), PALETTES[style]
    start, target, played = read_subject(shown, position, moves, goal, letters)
    if not played:
        sheet = board_sheet(start, target, palette=palette)
    elif strip or kind != ".svg":
        sheet = strip_sheet(start, played, target, palette, letters)
    else:
        sheet = animated_sheet(start, played, target, seconds_per_move, palette=palette)
    svg = svg_of(sheet)
    if output is not None and kind in (".pdf", ".png"):
        from slidegroup.pictures.figures import figure_of, saved

        write_file(output, saved(figure_of(sheet), kind, _PNG_DPI))
    elif output is not None:
        write_file(output, (svg if kind == ".svg" else tikz_of(sheet)) + "\n")
    return svg


def kind_of(output: str | os.PathLike[str], kinds: Sequence[str] = _KINDS) -> str:
    """The file's suffix, once it is known that we can write that kind. With none, it is .svg."""
    kind = os.path.splitext(output)[1].lower() or ".svg"
    if kind not in kinds:
        raise InputError(f"the name of the picture {output} must end in {listed(kinds, last='or')}")
    if kind in (".pdf", ".png"):
        import_extra("matplotlib", "plot")
    return kind


def for_jupyter(shown: Position | Solution) -> str | None:
    """A picture, or None for one that would bloat a notebook, which Jupyter then shows as text."""
    start, goal, moves = read_subject(shown)
    if len(start.tiles) + len(moves) > _MOST_UNASKED:
        return None
    try:
        if isinstance(shown, Position):
            return board_svg(start, shown if shown.free else None)
        length = counted(shown.length, "move") + ", optimal" * shown.optimal
        return svg_of(animated_sheet(start, moves, goal, caption=f"{length}: {shown.path}"))
    except InputError:
        return None
