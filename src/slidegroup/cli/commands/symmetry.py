"""`slidegroup symmetry`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Unpack

import click

import slidegroup as sg
from slidegroup.api.reading import read_target
from slidegroup.cli import options, terminal
from slidegroup.cli.limits import for_searching, limited
from slidegroup.cli.parsing import command
from slidegroup.formats.options import PuzzleOptions
from slidegroup.groups.orders import abridged
from slidegroup.runtime.text import abbreviated, counted, shorten

if TYPE_CHECKING:
    from slidegroup.analysis.symmetry import DepthClass, SymmetryReport

_MOST_CLASSES = 60
_MOST_DEEPEST = 12
_MOST_COLUMNS = 16

_FINDINGS = (
    "board_automorphisms", "fixing_hole", "in_group", "depth_preserving_inner",
    "depth_preserving_outer", "automorphisms", "inner_automorphisms", "greatest_depth",
    "deepest_form_group", "keeping_deepest", "deepest_decide",
)  # fmt: skip


@command
@click.argument("puzzle")
@options.flag("--paths", help="Give a shortest path for each symmetry that moves can make.")
@options.goal
@options.variant
@options.as_latex
@limited("Leave out what takes longer.")
@options.as_json
def symmetry(
    puzzle: str,
    paths: bool,
    goal: str | None,
    as_latex: bool,
    budget: sg.Budget,
    as_json: bool,
    **variant: Unpack[PuzzleOptions],
) -> None:
    """Find symmetries, and the automorphisms that keep every depth.

    PUZZLE is 8, m13, swap:cube or another that `slidegroup puzzles` lists.

    Examples:
      slidegroup symmetry m13
      slidegroup symmetry swap:cube --paths
    """
    options.one_of(latex=as_latex, paths=paths)
    options.one_of(latex=as_latex, json=as_json)
    board = read_target(sg.read_puzzle(puzzle, **variant), goal).target_puzzle
    group = sg.loop_group(board)
    report = sg.symmetry(board, budget=for_searching(budget))
    if as_latex:
        terminal.say(sg.latex(report))
        return
    played = sg.playable_symmetries(board, budget=budget) if paths else iter(())
    if as_json:
        found = [{"cycles": str(path.permutation), "moves": str(path)} for path in played]
        terminal.say_json(_as_json(report) | ({"paths": found} if paths else {}))
        return
    terminal.say(*_lines(report, group), *["", "Playable symmetries:"] * paths)
    for path in played:
        terminal.say(f"  {path.permutation} in {counted(len(path), 'move')}: {path}".rstrip(": "))


def _as_json(report: "SymmetryReport") -> dict[str, object]:
    classes = report.classes and [
        {
            "representative": str(representative),
            "cycle_type": representative.cycle_type,
            "size": size,
            "depths": depths,
        }
        for representative, size, depths in report.classes
    ]
    return {name: getattr(report, name) for name in _FINDINGS} | {
        "classes": classes,
        "deepest": report.deepest and [str(element) for element in report.deepest],
        "left_out": report.left_out,
    }


def _lines(report: "SymmetryReport", group: "sg.Group") -> Iterator[str]:
    puzzle = report.puzzle
    name = f" {shorten(group.name)}" if group.name else ""
    yield f"{shorten(puzzle.name)}: loop group{name} of order {abridged(group.order_powers)}"
    kept = "fix the hole's home" if puzzle.goal.is_permutation else "keep the goal"
    yield from _figures(
        ("Automorphisms of the board", report.board_automorphisms),
        (f"  that {kept}", report.fixing_hole if puzzle.hole.exists else None),
        ("  and can be played", report.in_group),
    )
    if report.classes:
        yield from ("", "Conjugacy classes, and how many of each are at each depth")
        yield from _some(_class_table(_chosen(report.classes)), len(report.classes) + 1)
    if report.deepest:
        form = "form" if report.deepest_form_group else "do not form"
        yield ""
        yield (
            f"Deepest closed positions: {len(report.deepest):,} at depth {report.greatest_depth}. "
            f"With the identity they {form} a group."
        )
        shown = [shorten(str(element), 96) for element in report.deepest[:_MOST_DEEPEST]]
        yield from _some(shown, len(report.deepest))
    yield from _figures(
        ("Automorphisms of the loop group", report.automorphisms),
        ("  inner", report.inner_automorphisms),
        ("  inner, keeping every depth", report.depth_preserving_inner),
        ("  outer, keeping every depth", report.depth_preserving_outer),
        ("  keeping the deepest deepest", report.keeping_deepest),
    )
    if report.deepest_decide is not None:
        forces = "forces" if report.deepest_decide else "does not force"
        yield f"Keeping the deepest positions deepest {forces} keeping every depth."
    for what in report.left_out:
        yield from ("", f"Left out: {what}.")


def _figures(*figures: tuple[str, int | None]) -> list[str]:
    rows = [(name, abbreviated(figure)) for name, figure in figures if figure is not None]
    return ["", *terminal.aligned(rows, "<")] if rows else []


def _some(lines: list[str], total: int) -> list[str]:
    rest = [f"and {total - len(lines):,} more, which --json gives"] * (total > len(lines))
    return [f"  {line}" for line in lines + rest]


def _chosen(classes: Sequence["DepthClass"]) -> list["DepthClass"]:
    """Of too many classes, the first and the deepest, in their usual sequence."""
    first = _MOST_CLASSES // 2
    by_depth = sorted(range(first, len(classes)), key=lambda row: -max(classes[row].depths))
    return [*classes[:first], *(classes[row] for row in sorted(by_depth[: _MOST_CLASSES - first]))]


def _class_table(classes: Sequence["DepthClass"]) -> list[str]:
    """A column for each depth, or where those are too many, `depth:count` pairs."""
    columns = sorted({depth for each in classes for depth in each.depths})
    wide = len(columns) > _MOST_COLUMNS
    rows: list[list[object]] = [["cycle type", "size", *(["depth:count"] if wide else columns)]]
    for representative, size, depths in classes:
        lengths = Counter(representative.cycle_type).items()
        shape = " ".join(f"{length}^{n}" if n > 1 else str(length) for length, n in lengths)
        pairs = " ".join(f"{depth}:{count}" for depth, count in depths.items())
        cells = [pairs] if wide else [depths.get(depth, ".") for depth in columns]
        rows.append([shape or "identity", size, *cells])
    return terminal.aligned(rows, "<><" if wide else "<")
