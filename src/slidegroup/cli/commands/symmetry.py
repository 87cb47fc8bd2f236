"""`slidegroup symmetry`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import slidegroup as sg
from slidegroup.api.reading import read_target
from slidegroup.cli import options, terminal
from slidegroup.cli.limits import for_searching, limited
from slidegroup.cli.parsing import command
from slidegroup.groups.orders import abridged
from slidegroup.runtime.text import counted, shorten

if TYPE_CHECKING:
    from slidegroup.analysis.symmetry import DepthClass, SymmetryReport

_MOST_CLASSES = 60
_MOST_DEEPEST = 12

_FINDINGS = (
    "board_automorphisms", "fixing_hole", "in_group", "depth_preserving_inner",
    "depth_preserving_outer", "automorphisms", "inner_automorphisms", "greatest_depth",
    "deepest_form_group", "keeping_deepest", "deepest_decide",
)  # fmt: skip


@command
@options.flag("--paths", help="Give a shortest path for each symmetry that moves can make.")
@options.goal
@options.as_latex
@limited("Stop after this long, and report what has been found.")
@options.puzzle
@options.as_json
def symmetry(
    puzzle: sg.Puzzle,
    paths: bool,
    goal: str | None,
    as_latex: bool,
    budget: sg.Budget,
    as_json: bool,
) -> None:
    """Find symmetries, and the automorphisms that keep every depth.

    Examples:
      slidegroup symmetry m13
      slidegroup symmetry swap:cube --paths
    """
    options.one_of(latex=as_latex, paths=paths)
    options.one_of(latex=as_latex, json=as_json)
    board = read_target(puzzle, goal).target_puzzle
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
    # These load NumPy, and `--help` imports this file.
    from slidegroup.pictures.reports import symmetry_tables
    from slidegroup.pictures.tabular import as_plain

    name = f" {shorten(group.name)}" if group.name else ""
    yield f"{shorten(report.puzzle.name)}: loop group{name} of order {abridged(group.order_powers)}"
    classes = report.classes or ()
    for table in symmetry_tables(replace(report, classes=_chosen(classes))):
        yield from ("", table.title, *as_plain(table))
    if len(classes) > _MOST_CLASSES:
        yield f"Only {_MOST_CLASSES} of the {len(classes):,} classes are shown; --json gives all."
    if report.deepest:
        form = "form" if report.deepest_form_group else "do not form"
        yield ""
        yield (
            f"Deepest closed positions: {len(report.deepest):,} at depth {report.greatest_depth}. "
            f"With the identity they {form} a group."
        )
        yield from (f"  {shorten(str(each), 96)}" for each in report.deepest[:_MOST_DEEPEST])
        if len(report.deepest) > _MOST_DEEPEST:
            yield f"  and {len(report.deepest) - _MOST_DEEPEST:,} more, which --json gives"
    if report.deepest_decide is not None:
        forces = "forces" if report.deepest_decide else "does not force"
        yield f"Keeping the deepest positions deepest {forces} keeping every depth."


def _chosen(classes: Sequence["DepthClass"]) -> tuple["DepthClass", ...]:
    """The classes to show. If there are too many, those are the first and the deepest."""
    first = _MOST_CLASSES // 2
    by_depth = sorted(range(first, len(classes)), key=lambda row: -max(classes[row].depths))
    return (*classes[:first], *(classes[row] for row in sorted(by_depth[: _MOST_CLASSES - first])))
