"""Plots of depth counts, drawn by Matplotlib, which is an extra."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

from slidegroup.analysis.depths import Depths
from slidegroup.pictures.drawing import kind_of
from slidegroup.pictures.subjects import public_name
from slidegroup.runtime.errors import InputError, import_extra
from slidegroup.runtime.files import write_file
from slidegroup.runtime.text import shorten

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from slidegroup.tables.depths import DepthTable

PLOT_KINDS = (".png", ".svg", ".pdf")
_ALL, _CLOSED = "#4c78a8", "#f2a03d"


def plot_depths(
    depths: "Depths | DepthTable",
    path: str | os.PathLike[str] | None = None,
    *,
    axes: "Axes | Iterable[Axes] | None" = None,
) -> "Figure":
    """Return a Matplotlib figure with bar charts of the number of positions at each depth.

    `depths` is a result of `depths` or `depth_table`. One chart has a linear scale, and the other a
    logarithmic one. With `path`, the figure is also written to that .png, .svg or .pdf file.

    To draw in a figure of your own, pass its `axes`. Two axes get both charts. One gets a single
    chart, on the scale that it already has. This needs the `plot` extra.

    >>> import slidegroup as sg
    >>> [axes.get_yscale() for axes in sg.plot_depths(sg.depths("2x3")).axes]
    ['linear', 'log']
    """
    kind = kind_of(path or "", PLOT_KINDS)
    import_extra("matplotlib", "plot")
    from slidegroup.pictures.figures import ShownFigure, legible, saved

    if axes is None:
        own = ShownFigure(figsize=(10, 4), layout="constrained")
        name, total = shorten(public_name(depths.puzzle)), sum(depths.counts)
        own.suptitle(legible(f"{name}: {total:,} positions, {extent_of(depths)}"), parse_math=False)
        axes = own.subplots(1, 2)
    charts = list(axes) if isinstance(axes, Iterable) else [axes]
    if len(charts) not in (1, 2):
        raise InputError(f"depths are plotted on one or two axes, not {len(charts)}")
    for chart in charts[1:]:
        chart.set_yscale("log")
    for chart in charts:
        _draw_bars(depths, chart)
    charts[0].set_ylabel("positions")
    if depths.puzzle.hole.exists:
        charts[0].legend(frameon=False, loc="upper left")
    figure = cast("Figure", charts[0].figure.figure)
    if path is not None:
        write_file(path, saved(figure, kind, dpi=150))
    return figure


def _draw_bars(depths: "Depths | DepthTable", axes: "Axes") -> None:
    from matplotlib.ticker import MaxNLocator, StrMethodFormatter

    distances = range(len(depths.counts))
    axes.bar(distances, depths.counts, color=_ALL, label="all positions")
    if depths.puzzle.hole.exists:
        axes.bar(distances, depths.closed_counts, color=_CLOSED, label="hole at home")
    axes.set_xlabel("moves to solve" if depths.direction == "to" else "moves to reach")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.spines[["top", "right"]].set_visible(False)
    if axes.get_yscale() == "log":
        axes.set_ylim(bottom=0.5)
    else:
        axes.yaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def extent_of(depths: "Depths | DepthTable", digits: int = 2) -> str:
    """How far the depths reach, in words."""
    if isinstance(depths, Depths) and not depths.complete:
        return f"counted to depth {depths.radius} only"
    return f"greatest depth {depths.radius}, mean {depths.mean:.{digits}f}"
