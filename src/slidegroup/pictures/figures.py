"""Matplotlib's figures, which give PDF and PNG. Importing this file needs the `plot` extra."""

import io
import threading
from collections.abc import Iterator

import matplotlib
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.path import Path

from slidegroup.pictures.shapes import Label, Outline, Segment, Sheet, Slab
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked
from slidegroup.runtime.text import printable

# Matplotlib lays out each by itself, in about a millisecond.
MOST_LABELS = 5_000

_POINTS_A_PIXEL = 0.75
_CODES = {"M": Path.MOVETO, "L": Path.LINETO, "C": Path.CURVE4, "Z": Path.CLOSEPOLY}
# How far along its tangents a Bezier curve's controls lie, to make a quarter circle.
_QUARTER = 0.5523
# Matplotlib's settings belong to the whole process.
_settings = threading.Lock()


class ShownFigure(Figure):
    """A notebook shows it, even where pyplot has never been imported."""

    def _repr_png_(self) -> bytes:
        return saved(self, ".png", dpi=100)


def saved(figure: Figure, suffix: str, dpi: float) -> bytes:
    """The figure as a file. A PDF has TrueType fonts, as many journals refuse Type 3."""
    file = io.BytesIO()
    with _settings, matplotlib.rc_context({"pdf.fonttype": 42, "savefig.bbox": "standard"}):
        figure.savefig(file, format=suffix[1:], dpi=dpi)
    return file.getvalue()


def figure_of(sheet: Sheet) -> Figure:
    corner, flat = sheet.flattened(_POINTS_A_PIXEL)
    labels = [shape for shape in flat if isinstance(shape, Label)]
    limits.require(len(labels), MOST_LABELS, "names in a PDF or PNG picture")
    width, height = max(1.0, corner.real), max(1.0, corner.imag)
    figure = Figure(figsize=(width / 72, height / 72), facecolor="white")
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    outlines = [shape for shape in flat if isinstance(shape, Outline)]
    shapes = PathCollection(
        [_path(outline) for outline in checked(outlines)],
        facecolors=[outline.fill for outline in outlines],
        edgecolors=[outline.stroke for outline in outlines],
        linewidths=[outline.width for outline in outlines],
        capstyle="round",
        joinstyle="round",
        snap=False,
    )
    axes.add_collection(shapes, autolim=False)
    for label in checked(labels):
        weight = "bold" if label.is_bold else "normal"
        axes.text(
            label.point.real,
            label.point.imag,
            legible(label.text),
            color=label.fill,
            fontproperties=FontProperties(family=["DejaVu Sans"], size=label.size, weight=weight),
            horizontalalignment="center",
            parse_math=False,
            usetex=False,
        )
    return figure


def legible(text: str) -> str:
    """The text, with a code in place of any character that Matplotlib's own font lacks."""
    if (text := printable(text)).isascii():
        return text
    font = get_font(findfont(FontProperties(family=["DejaVu Sans"], weight="bold")))
    return "".join(c if font.get_char_index(ord(c)) else f"[U+{ord(c):04X}]" for c in text)


def _path(outline: Outline) -> Path:
    segments = _round(*outline.form) if isinstance(outline.form, Slab) else outline.form
    steps = [(z, _CODES[kind]) for kind, points in segments for z in points or (0j,)]
    return Path([(z.real, z.imag) for z, _ in steps], [code for _, code in steps])


def _round(middle: complex, half: complex, radius: float) -> Iterator[Segment]:
    """The path that goes clockwise round a slab."""
    for way in (1, 1j, -1, -1j):
        towards = way * (1 - 1j)
        corner = middle + complex(towards.real * half.real, towards.imag * half.imag)
        start, end = corner - radius * way, corner + radius * way * 1j
        yield "M" if way == 1 else "L", (start,)
        yield "C", (start + _QUARTER * (corner - start), end + _QUARTER * (corner - end), end)
    yield "Z", ()
