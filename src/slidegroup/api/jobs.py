"""A census of graphs."""

import os
from collections.abc import Generator, Iterable
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any

from slidegroup.families.named_graphs import named_graph
from slidegroup.formats.arguments import read_value
from slidegroup.formats.graphs import parse_graph_line
from slidegroup.formats.positions.written import goal_text
from slidegroup.formats.streams import stream_lines
from slidegroup.jobs.census import Census, Question
from slidegroup.model.moves import Metric
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.executors import Inline
from slidegroup.runtime.numbers import described, whole


@public
def census(
    rule: str,
    graphs: str | os.PathLike[str] | Iterable[str],
    *,
    hole: str | int | None = None,
    holes: int | None = None,
    goal: str | os.PathLike[str] | None = None,
    metric: Metric | None = None,
    depth: bool = False,
    gap: bool = False,
    symmetry: bool = False,
    output: str | os.PathLike[str] | None = None,
    spreadsheet: bool = False,
    executor: Executor | None = None,
    budget: Budget | None = None,
) -> Generator[dict[str, Any], None, None]:
    """Yield a dictionary for each of many graphs, with the group of the puzzle played on it.

    `rule` is the name of a family, such as `graph` or `swap`. `graphs` has one graph a line, by
    name or in graph6 or sparse6. It may be text, a file, `-` for standard input, or any iterable of
    lines. For a family that is not played on graphs, such as `rectangle`, each line is a puzzle's
    name. The rows come in order and are computed as they are asked for. A bad line gives a row with
    the key `error`.

    `depth`, `gap` and `symmetry` add the columns of the command's options of those names. `hole`,
    `holes` and `metric` are as for `read_puzzle`, and apply to every graph. So does `goal`, which
    is a name, a board or a file.

    `output` is a .csv or JSON Lines file to which each row is added. Rows that it already has are
    not computed again, so a census that was stopped can be resumed. With `spreadsheet`, a long
    number in a .csv gets a ' in front, so that a spreadsheet does not round it.

    This process does the work, unless an `executor` from `open_executor` is given. The `budget`
    applies to each graph separately.

    >>> [(row["name"], row["order"]) for row in census("swap", ["C~", "cube"])]
    [('trivial', '1'), ('PSL(3,2)', '168')]
    """
    home, budget = None if hole is None else str(hole), budget or Budget()
    holes = None if holes is None else whole("holes", holes)
    text = None if goal is None else read_value(goal, goal_text)
    question = Question(rule, home, depth, gap, symmetry, holes, text, metric, budget.seconds)
    lines = _lines(graphs)
    return Census(question, executor or Inline(), budget, spreadsheet).of_lines(lines, output)


def _lines(graphs: str | os.PathLike[str] | Iterable[str]) -> Iterable[str | None]:
    if not isinstance(graphs, Iterable | os.PathLike):
        raise InputError(f"graphs must be text, a file or lines of text, not {described(graphs)}")
    if not isinstance(graphs, str):
        return stream_lines(graphs) if isinstance(graphs, os.PathLike) else graphs
    # Neither a dot nor a slash is a character of graph6.
    named = "\n" not in graphs and ("." in graphs or "/" in graphs)
    if named or graphs == "-" or os.path.exists(graphs):
        return stream_lines(graphs)
    # `Heawood` happens to be graph6 too. In lower case no name is, and as an argument a name wins.
    return [line.lower() if _is_both(line.strip()) else line for line in graphs.split("\n")]


def _is_both(line: str) -> bool:
    with suppress(InputError):
        return bool(line.isalpha() and named_graph(line) and parse_graph_line(line))
    return False
