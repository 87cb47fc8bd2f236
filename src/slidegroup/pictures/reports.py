"""The tables that show each kind of result, in a paper, a notebook or a terminal."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from slidegroup.analysis.depths import Depths
from slidegroup.analysis.directions import Directions
from slidegroup.analysis.group_report import GroupReport, action_text, orbits_text, short_name
from slidegroup.analysis.review import Review, marked_distances
from slidegroup.analysis.symmetry import DepthClass, SymmetryReport
from slidegroup.groups.classes import ConjugacyClass
from slidegroup.groups.group import Group
from slidegroup.groups.orders import abridged, factored
from slidegroup.groups.permutation import Permutation, abridged_cycles
from slidegroup.model.goals import as_written
from slidegroup.model.position import Position, solved
from slidegroup.model.verdict import Verdict
from slidegroup.pictures.board import board_sheet, board_svg
from slidegroup.pictures.plots import extent_of
from slidegroup.pictures.strip import strip_sheet
from slidegroup.pictures.subjects import public_name, read_subject
from slidegroup.pictures.svg import element
from slidegroup.pictures.tabular import Cell, Markup, Table, as_html, as_latex, cycles, formula
from slidegroup.pictures.tex import escaped
from slidegroup.pictures.tikz import tikz_of
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import abbreviated, counted, shorten
from slidegroup.solvers.solution import Solution
from slidegroup.tables.depths import DepthTable

_BETWEEN = "\n\n\\medskip\n"
_MOST_GENERATORS, _MOST_DEPTH_COLUMNS = 6, 12
# Past these, a permutation in a table is abridged, and a board is written and not drawn.
_MOST_POINTS, _MOST_CELLS = 100, 100
# Past these, a notebook shows the plain text.
_MOST_POINTS_UNASKED, _MOST_ROWS_UNASKED = 1000, 1000


def latex(shown: object) -> str:
    r"""Return LaTeX for a result, ready to paste into a paper.

    A `Permutation` gives a formula. A `Group` or its conjugacy classes, a `GroupReport`, `Verdict`,
    `Depths`, `DepthTable`, `Directions` or `Review`, and a `SymmetryReport` or its `classes` give
    tables. These need no package. A `Position` or a `Solution` gives a picture, which needs TikZ.

    >>> import slidegroup as sg
    >>> print(sg.latex(sg.apply("m13", "[1,2,4,13]").permutation))
    $(1\;4\;2)(5\;11\;9)(6\;10\;12)$
    >>> print(sg.latex(sg.depths("1x3")))
    % 1x3: positions by the moves needed to solve; greatest depth 2, mean 1.000
    \begin{tabular}[t]{rrr}
      \hline
      depth & positions & hole at home \\
      \hline
      0 & 1 & 1 \\
      1 & 1 & 0 \\
      2 & 1 & 0 \\
      \hline
      total & 3 & 1 \\
      \hline
    \end{tabular}
    """
    if isinstance(shown, Permutation):
        return cycles(shown).tex
    if isinstance(shown, Position | Solution):
        start, goal, moves = read_subject(shown)
        return tikz_of(strip_sheet(start, moves, goal) if moves else board_sheet(start, goal))
    return _BETWEEN.join(map(as_latex, _tables(shown)))


def for_jupyter(shown: object, form: str) -> str | None:
    """The result as `html` or `latex`. If this returns None, Jupyter tries another form."""
    if isinstance(shown, Permutation):
        if len(shown.images) > _MOST_POINTS_UNASKED:
            return None
        tex, html, _ = cycles(shown)
        # MathJax knows none of TeX's escapes for text, so it gets only plain names.
        is_formula = "mbox" not in tex
        if form == "latex" or is_formula:
            return tex if form == "latex" and is_formula else None
    else:
        tables = _tables(shown)
        if any(len(table.rows) > _MOST_ROWS_UNASKED for table in tables):
            return None
        if form == "latex":
            return _BETWEEN.join(map(as_latex, tables))
        html = "".join(map(as_html, tables))
    # MathJax would take what lies between two dollar signs in a name for a formula.
    return element("div", html, class_="tex2jax_ignore")


def _tables(shown: Any) -> list[Table]:
    match shown:
        case Depths() | DepthTable():
            return [depths_table(shown)]
        case Directions():
            return [_directions(shown)]
        case Group():
            return [_group(shown)]
        case GroupReport():
            return _group_report(shown)
        case SymmetryReport():
            return symmetry_tables(shown)
        case Verdict():
            return [_verdict(shown)]
        case Review():
            return _review(shown)
        case [*classes] if classes and all(isinstance(c, DepthClass) for c in classes):
            return [_depth_classes(classes)]
        case [*classes] if classes and all(isinstance(c, ConjugacyClass) for c in classes):
            rows = [(_cycle_type(g), g.order, size, _element(g)) for g, size in classes]
            header = "cycle type", "order", "size", "representative"
            return [Table("Conjugacy classes", rows, "lrrl", header)]
    raise InputError(
        f"there is no LaTeX for this {type(shown).__name__}; give a result, "
        "such as that of depths, loop_group or symmetry, or a permutation"
    )


def depths_title(depths: Depths | DepthTable) -> str:
    way = "to solve" if depths.direction == "to" else "to reach from the goal"
    metric = ", in the multi metric" * (depths.puzzle.metric == "multi")
    return f"{shorten(public_name(depths.puzzle))}: positions by the moves needed {way}{metric}"


def depths_table(depths: Depths | DepthTable) -> Table:
    puzzle, columns = depths.puzzle, {"positions": depths.counts}
    if puzzle.hole.exists:
        columns[f"{puzzle.hole.noun} at home"] = depths.closed_counts
    return Table(
        f"{depths_title(depths)}; {extent_of(depths, digits=3)}",
        list(zip(range(depths.radius + 1), *columns.values(), strict=True)),
        header=("depth", *columns),
        footer=("total", *map(sum, columns.values())),
    )


def _directions(both: Directions) -> Table:
    title = "Positions by the moves to solve and to reach them"
    rows = [(*pair, count) for pair, count in sorted(both.joint.items())]
    return Table(title, rows, header=("to solve", "to reach", "positions"))


def _group(group: Group) -> Table:
    rows: list[tuple[Cell, Cell]] = [*_about(group)]
    # A huge group's generators are slow to make, and too long to read.
    generators = group.generators if len(group.labels) <= _MOST_POINTS_UNASKED else ()
    written: list[Cell] = [*map(_element, generators[:_MOST_GENERATORS])]
    if (more := len(generators) - len(written)) > 0:
        written.append(f"and {more:,} more")
    rows += [("" if number else "Generators", cell) for number, cell in enumerate(written)]
    return Table("A permutation group", rows, "lp")


def _about(group: Group) -> list[tuple[str, Cell]]:
    name, order, powers = short_name(group), *(f(group.order_powers) for f in (abridged, factored))
    both = powers + order if order.startswith("about") else f"{order}={powers}"
    return [
        ("Group", formula(name) if name else "not identified by name"),
        ("Order", formula(order if order == powers else both)),
        ("Orbits", orbits_text(group)),
        ("Action", action_text(group)),
    ]


def _group_report(report: GroupReport) -> list[Table]:
    formulas = dict(_about(report.group))
    formulas["Loop group"] = formulas["Group"]
    private, public = shorten(report.puzzle.name, 80), shorten(public_name(report.puzzle), 80)
    formulas["Puzzle"] = dict(report.facts())["Puzzle"].replace(private, public)
    rows = [(name, formulas.get(name, fact)) for name, fact in report.facts() if fact]
    loops = [(_element(path.permutation), shorten(str(path), 30)) for path in report.loops]
    is_whole = report.generated.order_powers == report.group.order_powers
    title = "Generators" if is_whole else "Generators of a subgroup"
    paths = Table(title, loops, "pl", ("permutation", "closed path"))
    return [Table("The loop group", rows, "lp"), *[paths] * bool(loops)]


def symmetry_tables(report: SymmetryReport) -> list[Table]:
    figures = {
        "Automorphisms of the board": report.board_automorphisms,
        "Those that keep the goal": report.fixing_hole,
        "Those that can also be played": report.in_group,
        "Greatest depth of a closed position": report.greatest_depth,
        "Deepest closed positions": len(report.deepest) if report.deepest else None,
        "Automorphisms of the loop group": report.automorphisms,
        "Inner ones": report.inner_automorphisms,
        "Inner ones that keep every depth": report.depth_preserving_inner,
        "Outer ones that keep every depth": report.depth_preserving_outer,
        "Those that keep the deepest deepest": report.keeping_deepest,
    }
    rows = [(name, formula(abbreviated(n))) for name, n in figures.items() if n is not None]
    tables = [Table(f"The symmetries of {shorten(public_name(report.puzzle))}", rows, "l")]
    if report.classes:
        tables.append(_depth_classes(report.classes))
    if report.left_out:
        tables.append(Table("Not found", [("Left out", what) for what in report.left_out], "lp"))
    return tables


def _depth_classes(classes: Sequence[DepthClass]) -> Table:
    """A column for each depth, or where those are too many, `depth:count` pairs."""
    title = "Conjugacy classes, and how many of each are at each depth"
    columns = sorted({depth for each in classes for depth in each.depths})
    rows: list[Sequence[Cell]]
    if len(columns) > _MOST_DEPTH_COLUMNS:
        rows = [
            (_cycle_type(element), size, " ".join(f"{d}:{n}" for d, n in depths.items()))
            for element, size, depths in classes
        ]
        return Table(title, rows, "lrp", ("cycle type", "size", "depth:count"))
    rows = [
        (_cycle_type(element), size, *(depths.get(depth, "") for depth in columns))
        for element, size, depths in classes
    ]
    return Table(title, rows, "l", ("cycle type", "size", *columns))


def _verdict(verdict: Verdict) -> Table:
    rows = [
        ("Position", _board(verdict.position, verdict.goal)),
        ("Goal", _board(goal := solved(verdict.goal.target_puzzle), goal)),
        ("Verdict", "Solvable" if verdict else "Unsolvable"),
        ("Reason", verdict.reason),
    ]
    return Table(shorten(public_name(verdict.position.puzzle)), rows, "lp")


def _review(game: Review) -> list[Table]:
    left = marked_distances(game)
    rows = [
        ("Played", counted(game.length, "move") + (", solved" if game.solved else ", not solved")),
        ("Shortest", f"{left[0]}: {shorten(str(game.line()), 200)}"),
        ("Moves left", shorten(" ".join(left), 1000)),
        ("Proved", "every distance" if game.optimal else "all but those with ?"),
    ]
    mistakes = [(move, left[move - 1], left[move], lost) for move, lost in game.mistakes]
    lost = Table("Mistakes", mistakes, header=("move", "left before", "left after", "lost"))
    return [Table("A review", rows, "lp"), *[lost] * bool(mistakes)]


def _board(position: Position, goal: Position) -> Cell:
    written = shorten(str(as_written(position) if position is goal else position), 200)
    if position.puzzle.degree <= _MOST_CELLS:
        with suppress(InputError):
            source = f"data:image/svg+xml,{quote(board_svg(position, goal))}"
            picture = element("img", src=source, alt=written, width=180)
            return Markup(escaped(written), picture, written)
    return written


def _element(element: Permutation) -> Cell:
    is_long = len(element.images) > _MOST_POINTS
    return abridged_cycles(element.images, element.labels, 120) if is_long else cycles(element)


def _cycle_type(element: Permutation) -> Cell:
    lengths = Counter(element.cycle_type).items()
    written = " ".join(f"{length}^{n}" if n > 1 else str(length) for length, n in lengths)
    return formula(written) if written else "identity"
