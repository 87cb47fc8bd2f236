"""Long jobs over many inputs: a census of graphs, and a batch of solves."""

import os
from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING, Any, Literal

from slidegroup.api.reading import PositionLike, PuzzleLike, read_goal, read_positions
from slidegroup.budget import Budget
from slidegroup.model.path import Letters

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from slidegroup.solvers.choice import Method


def census(
    rule: Literal["graph", "swap"],
    graphs: str | os.PathLike[str] | Iterable[str],
    *,
    hole: str | int | None = None,
    depth: bool = False,
    gap: bool = False,
    symmetry: bool = False,
    output: str | os.PathLike[str] | None = None,
    executor: "Executor | None" = None,
    budget: Budget | None = None,
) -> Generator[dict[str, Any], None, None]:
    """A row for each graph, in order. The work is done as the rows are asked for.

    `graphs` is lines of graph6 or sparse6: text, a file, `-` or any iterable. `depth`, `gap` and
    `symmetry` add columns. A bad line gives a row with an `error`. Rows are added to `output`, a
    .csv or JSON Lines file, and those that it has already are not computed again. With no
    `executor` (see `open_executor`) this process does the work. The budget is for each graph.

    >>> [(row["name"], row["order"]) for row in census("swap", ["C~", "cube"])]
    [('trivial', '1'), ('PSL(3,2)', '168')]
    """
    from slidegroup.studies.census import Question, census_rows
    from slidegroup.workers import Inline

    question = Question(rule, None if hole is None else str(hole), depth, gap, symmetry)
    return census_rows(question, _lines(graphs), output, executor or Inline(), budget or Budget())


def solve_many(
    puzzle: PuzzleLike | PositionLike,
    positions: PositionLike | None = None,
    *,
    goal: PositionLike | None = None,
    method: "Method" = "auto",
    letters: Letters = "tile",
    every: bool = False,
    output: str | os.PathLike[str] | None = None,
    executor: "Executor | None" = None,
    budget: Budget | None = None,
) -> Generator[dict[str, Any], None, None]:
    """For each position, in order, the object that `solve --json` prints.

    `every` lists all the shortest solutions. `output` and `executor` are as for `census`, but with
    no executor this machine's cores share the work. The budget's time is for each position.

    >>> [found.get("length") for found in solve_many("2x2", ["1 2/0 3", "2 1/3 0"])]
    [1, None]
    """
    from slidegroup.studies.batch import Problem, Request, batch_answers

    starts = read_positions(puzzle, positions)
    goals = {board: read_goal(board, goal) for board in {start.puzzle for start in starts}}
    problems = [Problem(start, goals[start.puzzle]) for start in starts]
    request = Request(method, letters, every)
    return batch_answers(request, problems, output, executor, budget or Budget())


def _lines(graphs: str | os.PathLike[str] | Iterable[str]) -> Iterable[str | None]:
    from slidegroup.formats.streams import stream_lines

    if not isinstance(graphs, str):
        return stream_lines(graphs) if isinstance(graphs, os.PathLike) else graphs
    # Neither a dot nor a slash is a character of graph6.
    named = "\n" not in graphs and ("." in graphs or "/" in graphs)
    if named or graphs == "-" or os.path.exists(graphs):
        return stream_lines(graphs)
    return graphs.split("\n")
