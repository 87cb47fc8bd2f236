"""`slidegroup depth`."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

import slidegroup as sg
from slidegroup.analysis.depths import Depths
from slidegroup.cli import options, startup, terminal
from slidegroup.cli.limits import limited
from slidegroup.cli.parsing import command
from slidegroup.model.position import solved
from slidegroup.model.puzzle import Direction
from slidegroup.pictures.drawing import kind_of
from slidegroup.pictures.plots import PLOT_KINDS, plot_depths
from slidegroup.runtime.budget import Notice
from slidegroup.runtime.files import write_file
from slidegroup.runtime.text import aligned, counted, shorten, unrounded

if TYPE_CHECKING:
    from slidegroup.analysis.directions import Directions

_BAR_WIDTH = 36
_ANTIPODES_SHOWN = 20
_LOG_SECONDS = 30


@command
@options.choice("--direction", Direction, "Count moves to the goal, or from it.")
@options.flag(
    "--joint", help="Also compare the moves to solve each position with the moves to reach it."
)
@click.option(
    "--max-depth",
    type=int,
    metavar="N",
    help="Count only to this depth, which works on large puzzles too.",
)
@options.output("--plot", kind=Path, help="Draw the counts: .png, .svg or .pdf.")
@options.output("--output", kind=Path, help="Also write the counts as .csv or .json.")
@options.output(
    "--checkpoint", kind=Path, help="Save a long run here, not in the cache.", resumes=True
)
@options.output(
    "--work",
    metavar="FOLDER",
    help="Count on disk, in this folder, and resume there.",
    resumes=True,
)
@options.cluster
@options.goal
@options.as_csv
@options.spreadsheet
@options.as_latex
@limited()
@options.puzzle
@options.as_json
def depth(
    puzzle: sg.Puzzle,
    direction: Direction,
    joint: bool,
    max_depth: int | None,
    plot: Path | None,
    output: Path | None,
    checkpoint: Path | None,
    work: str | None,
    cluster: str | None,
    goal: str | None,
    as_csv: bool,
    spreadsheet: bool,
    as_latex: bool,
    budget: sg.Budget,
    as_json: bool,
) -> None:
    """Count the positions at each depth, and show the deepest.

    A position's depth is the fewest moves that solve it. Positions that look alike count as one.

    Examples:
      slidegroup depth m13 --plot m13.png
      slidegroup depth 15 --goal row
      slidegroup depth 5x5 --max-depth 16
      slidegroup depth 2x7 --work sweep/ --memory 1GB
    """
    as_csv = as_csv or (spreadsheet and output is None)
    options.one_of(csv=as_csv, json=as_json, latex=as_latex)
    if joint and max_depth is not None:
        raise sg.InputError("--joint needs every position, so it does not go with --max-depth")
    if cluster is not None and work is None:
        raise sg.InputError("--cluster needs --work FOLDER: a folder that every worker sees")
    _check_files(plot, output)
    target = sg.read_goal(puzzle, goal)
    both = sg.compare_directions(puzzle, goal=target, budget=budget) if joint else None
    with nullcontext() if cluster is None else sg.open_executor(budget, cluster) as workers:
        depths = sg.depths(
            puzzle,
            goal=target,
            direction=direction,
            max_depth=max_depth,
            checkpoint=checkpoint,
            work=work,
            executor=workers,
            budget=budget if work is None else replace(budget, progress=_logged(budget)),
        )
    if as_json:
        terminal.say_json(_described(depths, both))
    elif as_latex:
        terminal.say(sg.latex(both or depths))
    elif as_csv:
        terminal.say(*_csv(depths, both, spreadsheet))
    else:
        terminal.say(*_lines(depths), *(_joint_lines(both) if both else ()))
    if output:
        is_csv = output.suffix.lower() == ".csv"
        lines = (
            _csv(depths, both, spreadsheet) if is_csv else [json.dumps(_described(depths, both))]
        )
        write_file(output, "".join(f"{line}\n" for line in lines))
    if plot:
        plot_depths(depths, plot)


def _logged(budget: sg.Budget) -> Callable[[str, float | None], None]:
    """Progress that also tells a log how a long job is going, where there is no terminal."""
    last = time.monotonic()

    def progress(line: str, share: float | None) -> None:
        nonlocal last
        is_due = budget.progress is None and time.monotonic() > last + _LOG_SECONDS
        if is_due or isinstance(line, Notice):
            last = time.monotonic()
            terminal.note(line)
        else:
            budget.report(line, share)

    return progress


def _check_files(plot: Path | None, output: Path | None) -> None:
    """Whatever would fail at the end of a long run fails before it."""
    if output and output.suffix.lower() not in (".csv", ".json"):
        raise sg.InputError(f"--output {output} must end in .csv or .json")
    if plot:
        startup.load_matplotlib()
        kind_of(plot, PLOT_KINDS)
    for path in (plot, output):
        if path and not path.parent.is_dir():
            raise sg.InputError(f"cannot write {path}: there is no folder {path.parent}")


def _described(depths: Depths, both: "Directions | None") -> dict[str, object]:
    described: dict[str, object] = {
        "counts": depths.counts,
        "closed_counts": depths.closed_counts,
        "antipodes": [str(position) for position in depths.antipodes],
        "direction": depths.direction,
        "complete": depths.complete,
        "radius": depths.radius if depths.complete else None,
        "mean": depths.mean if depths.complete else None,
    }
    if both:
        described["joint"] = [[*pair, count] for pair, count in both.joint.items()]
        described["largest_gap"] = both.largest_gap
        described["gap_position"] = str(both.position)
        described["path_to"], described["path_from"] = both.path_to.places, both.path_from.places
    return described


def _csv(depths: Depths, both: "Directions | None", spreadsheet: bool) -> list[str]:
    if both:
        header, rows = "to,from,positions", [(*pair, n) for pair, n in both.joint.items()]
    else:
        counts = enumerate(zip(depths.counts, depths.closed_counts, strict=True))
        header, rows = "depth,positions,closed", [(depth, *pair) for depth, pair in counts]
    written = unrounded if spreadsheet else str
    return [header, *(",".join(written(str(number)) for number in row) for row in rows)]


def _lines(depths: Depths) -> Iterator[str]:
    # These load NumPy, and `--help` imports this file.
    from slidegroup.pictures.reports import depths_table, depths_title
    from slidegroup.pictures.tabular import as_plain

    puzzle, counts, table = depths.puzzle, depths.counts, depths_table(depths)
    yield depths_title(depths)
    yield f"Goal: {terminal.goal_text(depths.goal or solved(puzzle))}"
    block = "\N{FULL BLOCK}" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    most = max(counts)
    bars = ["", *(block * round(_BAR_WIDTH * count / most) for count in counts), ""]
    yield from (f"{row}  {bar}".rstrip() for row, bar in zip(as_plain(table), bars, strict=True))
    if not depths.complete:
        yield f"Counted to depth {depths.radius} only."
        return
    yield f"Greatest depth {depths.radius}, mean {depths.mean:.3f}."
    yield f"{counted(counts[-1], 'deepest position')}:"
    for position in depths.antipodes[:_ANTIPODES_SHOWN]:
        cycles = "" if puzzle.lattice or not puzzle.goal.is_unique else f"   {position.permutation}"
        yield f"  {shorten(f'{position}{cycles}', 200)}"
    if counts[-1] > _ANTIPODES_SHOWN:
        yield f"  and {counts[-1] - _ANTIPODES_SHOWN:,} more; --json lists up to 1,000"


def _joint_lines(both: "Directions") -> Iterator[str]:
    yield ""
    if not both.largest_gap:
        yield "Every position takes as many moves to reach as to solve."
        return
    rows, columns = (range(1 + max(pair[side] for pair in both.joint)) for side in (0, 1))
    yield "Positions by moves to solve (down) and moves to reach (across):"
    yield from aligned(
        [["", *columns], *([a, *(both.joint.get((a, b), ".") for b in columns)] for a in rows)]
    )
    yield f"The largest gap is {both.largest_gap}, as at {both.position}:"
    yield f"  reached in {counted(len(both.path_from), 'move')}: {both.path_from}"
    yield f"  solved in {counted(len(both.path_to), 'move')}: {both.path_to}"
