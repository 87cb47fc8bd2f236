"""`slidegroup census`."""

from collections.abc import Mapping
from contextlib import closing
from decimal import Decimal
from enum import StrEnum
from functools import partial
from typing import Annotated, Any

import typer

import slidegroup as sg
from slidegroup.cli import options, terminal
from slidegroup.text import shorten

# The heading and the least width of each column of the text table.
_HEADINGS = {
    "line": ("line", 6),
    "graph": ("graph", 28),
    "name": ("group", 10),
    "order": ("order", 19),
    "positions": ("positions", 19),
    "depth": ("depth", 5),
    "gap": ("gap", 3),
    "depth_preserving_inner": ("inner", 5),
    "depth_preserving_outer": ("outer", 5),
}


class RuleName(StrEnum):
    graph = "graph"
    swap = "swap"


def census(
    rule: Annotated[
        RuleName, typer.Argument(metavar="graph|swap", help="Plain slides, or slide-and-swap.")
    ],
    graphs: Annotated[
        str, typer.Argument(metavar="GRAPHS", help="graph6 or sparse6 lines: text, a file, or -.")
    ],
    depth: Annotated[bool, typer.Option("--depth", help="Add the greatest depth.")] = False,
    gap: Annotated[
        bool, typer.Option("--gap", help="Add the largest gap between the two directions.")
    ] = False,
    symmetry: Annotated[
        bool, typer.Option("--symmetry", help="Add the depth-preserving automorphisms.")
    ] = False,
    output: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Write rows to a .csv or JSON Lines file, or resume it."),
    ] = None,
    time_limit: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="For the added columns of each graph.")
    ] = None,
    hole: options.HoleOption = None,
    threads: options.ThreadsOption = None,
    memory: options.MemoryOption = None,
    cluster: options.ClusterOption = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the rows as CSV.")] = False,
    as_json: options.JsonOption = False,
) -> None:
    """Find the group of every graph in a list, and point out the exceptions."""
    from slidegroup.studies.census import Question
    from slidegroup.studies.census_summary import CensusSummary

    if as_csv and as_json:
        raise sg.InputError("choose --csv or --json, not both")
    question = Question("swap" if rule is RuleName.swap else "graph", hole, depth, gap, symmetry)
    ask = partial(sg.census, graphs=graphs, **vars(question))
    summary = CensusSummary()
    with (
        terminal.working(time_limit, memory, threads) as budget,
        sg.open_executor(budget, cluster) as executor,
        closing(ask(output=output, executor=executor, budget=budget)) as rows,
    ):
        for row in rows:
            if as_json:
                terminal.say_json(row)
            elif as_csv:
                _say_csv(row, question.columns, is_first=not summary.graphs)
            elif output is None:
                _say_in_table(row, question.columns, is_first=not summary.graphs)
            summary.add(row)
    (terminal.note if as_json or as_csv else terminal.say)(str(summary))
    raise typer.Exit(2 if summary.errors else 3 if summary.unfinished else 0)


def _say_csv(row: Mapping[str, Any], columns: Mapping[str, type], is_first: bool) -> None:
    from slidegroup.studies.resuming import Csv

    form = Csv(columns)
    terminal.say((form.header * is_first + form.line(row)).decode().removesuffix("\n"))


def _say_in_table(row: Mapping[str, Any], columns: Mapping[str, type], is_first: bool) -> None:
    def line(cells: Mapping[str, Any]) -> str:
        return "  ".join(
            _fitted(column, str(cells[column]))
            for column in _HEADINGS
            if column in columns and column in cells
        )

    if is_first:
        terminal.say(line({column: heading for column, (heading, _) in _HEADINGS.items()}))
    fault = row.get("error") or row.get("unfinished")
    terminal.say(f"{line(row)}  {fault.partition(': ')[2]}" if fault else line(row))


def _fitted(column: str, text: str) -> str:
    width = _HEADINGS[column][1]
    if column in ("graph", "name"):
        return shorten(text, 28).ljust(width)
    return (text if len(text) <= max(width, 12) else f"{Decimal(text):.4e}").rjust(width)
