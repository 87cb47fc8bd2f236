"""`slidegroup census`."""

import json
from collections.abc import Mapping
from contextlib import closing
from decimal import Decimal
from functools import partial
from typing import Any

import click

import slidegroup as sg
from slidegroup.cli import options, terminal
from slidegroup.cli.limits import limited
from slidegroup.cli.parsing import command
from slidegroup.jobs.rows import Csv
from slidegroup.runtime.text import printable, shorten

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


@command
@click.argument("rule", metavar="FAMILY")
@click.argument("graphs")
@options.flag("--depth", help="Add the greatest depth.")
@options.flag(
    "--gap", help="Add the largest gap between the moves to solve and to reach a position."
)
@options.flag("--symmetry", help="Add the number of automorphisms that keep every depth.")
@options.output(
    "--output", help="Write rows to a .csv or JSON Lines file, or resume it.", resumes=True
)
@options.hole
@options.holes
@options.goal
@options.metric
@options.cluster
@options.as_csv
@options.spreadsheet
@limited("The most time to spend on each graph.", for_each=True)
@options.as_json
def census(
    rule: str,
    graphs: str,
    output: str | None,
    cluster: str | None,
    as_csv: bool,
    spreadsheet: bool,
    budget: sg.Budget,
    as_json: bool,
    **asked: Any,
) -> int:
    """Find the group of every graph in a list, and the exceptions.

    FAMILY is a rule on graphs: `graph` for plain slides, or `swap` for slide-and-swap. GRAPHS is
    text, a file, or - for standard input, with one graph on each line in nauty's graph6 or sparse6
    format. For another family, such as `rectangle`, each line is the name of a puzzle.

    An exception is a graph whose group is not the alternating or symmetric group on its tiles.

    Examples:
      geng -C 7 | slidegroup census graph -
      slidegroup census swap cubic.g6 --depth --output cubic.csv
    """
    from slidegroup.jobs.census import Question
    from slidegroup.jobs.census_summary import CensusSummary
    from slidegroup.runtime.executors import forked_executor, open_executor

    as_csv = as_csv or (spreadsheet and output is None)
    options.one_of(csv=as_csv, json=as_json)
    columns = Question(rule, **asked, seconds=budget.seconds).columns
    ask = partial(sg.census, rule, graphs, spreadsheet=spreadsheet, **asked)
    summary = CensusSummary()
    with (
        forked_executor(budget) if cluster is None else open_executor(budget, cluster) as executor,
        terminal.saying_in_batches() as say,
        closing(ask(output=output, executor=executor, budget=budget)) as rows,
    ):
        for row in rows:
            if as_json:
                say(json.dumps(row))
            elif as_csv:
                say(_in_csv(row, columns, spreadsheet, is_first=not summary.graphs))
            elif output is None:
                say(_in_table(row, columns, is_first=not summary.graphs))
            summary.add(row)
    (terminal.note if as_json or as_csv else terminal.say)(str(summary))
    return 2 if summary.errors else 3 if summary.unfinished else 0


def _in_csv(
    row: Mapping[str, Any], columns: Mapping[str, type], spreadsheet: bool, is_first: bool
) -> str:
    form = Csv(columns, spreadsheet)
    return (form.header * is_first + form.line(row)).decode().removesuffix("\n")


def _in_table(row: Mapping[str, Any], columns: Mapping[str, type], is_first: bool) -> str:
    def line(cells: Mapping[str, Any]) -> str:
        return "  ".join(
            _fitted(column, str(cells[column]))
            for column in _HEADINGS
            if column in columns and column in cells
        )

    text = line(row)
    if fault := row.get("error") or row.get("unfinished"):
        # The table has a column for the line's number already.
        text += "  " + fault.removeprefix(f"line {row['line']}: ")
    if not is_first:
        return text
    return line({column: heading for column, (heading, _) in _HEADINGS.items()}) + "\n" + text


def _fitted(column: str, text: str) -> str:
    width = _HEADINGS[column][1]
    if column in ("graph", "name"):
        return shorten(printable(text), 28).ljust(width)
    return (text if len(text) <= max(width, 12) else f"{Decimal(text):.4e}").rjust(width)
