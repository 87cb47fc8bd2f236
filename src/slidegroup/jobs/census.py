"""A census: a row of facts for each graph, or each name of a puzzle, in a stream."""

import os
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from slidegroup.families.family import Family
from slidegroup.families.graph import Graph
from slidegroup.families.named_graphs import named_graph
from slidegroup.families.registry import board_families, families
from slidegroup.formats.graphs import parse_graph_line
from slidegroup.formats.hints import shown
from slidegroup.formats.options import with_options
from slidegroup.formats.positions import parse_goal
from slidegroup.formats.puzzles import parse_puzzle
from slidegroup.jobs.resuming import Job, options_text
from slidegroup.jobs.rows import Columns, Row
from slidegroup.model.labelling import position_count
from slidegroup.model.loops import loop_group
from slidegroup.model.moves import Metric
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError, OutOfMemory, OutOfTime
from slidegroup.runtime.executors import on_worker, ordered_map, size_of, task_budget
from slidegroup.runtime.numbers import described
from slidegroup.runtime.text import digits, listed, shorten

_HEADERS = (">>graph6<<", ">>sparse6<<")
# Characters of input in one task: some tens of milliseconds of work on groups alone. Many workers
# get longer tasks, or their scheduler could not hand them out fast enough.
_LEAST_BATCH, _BATCH_A_WORKER, _MOST_BATCH = 2000, 500, 40_000


class Entry(NamedTuple):
    line: int
    graph: str


@dataclass(frozen=True)
class Question:
    """What a census asks of each graph, beyond its group."""

    rule: str
    hole: str | None = None
    depth: bool = False
    gap: bool = False
    symmetry: bool = False
    holes: int | None = None
    goal: str | None = None
    metric: Metric | None = None
    # The time for each graph.
    seconds: float | None = None

    def __post_init__(self) -> None:
        if self.holes is not None and self.holes < 1:
            raise InputError(f"a census needs one hole or more, not {self.holes}")

    def posed_on(self, board: Puzzle) -> Puzzle:
        """The board with the question's holes, metric and goal."""
        board = with_options(board, self.hole, self.metric, holes=self.holes)
        return board if self.goal is None else parse_goal(self.goal, board).target_puzzle

    @property
    def options(self) -> str:
        """What a file of rows must have been made with."""
        added = {"depth": self.depth, "gap": self.gap, "symmetry": self.symmetry}
        if_given = {"holes": self.holes, "goal": self.goal, "metric": self.metric}
        given = {name: value for name, value in if_given.items() if value is not None}
        asked = {"rule": self.rule, "hole": self.hole, **added, **given}
        return options_text("census", asked, self.seconds)

    @property
    def family(self) -> Family:
        on_graphs = board_families("graph")
        named = {f.name: f for f in families() if f.pattern or (f.prefixed and f.reads != "graph")}
        if family := (on_graphs | named).get(self.rule):
            return family
        raise InputError(
            f"there is no family {shorten(self.rule)!r}; for a list of graphs, give "
            f"{listed(list(on_graphs), last='or')}; for a list of puzzles' names, give "
            f"{listed(list(named), 30, 'or')}"
        )

    @property
    def needs_tables(self) -> bool:
        return self.depth or self.gap or self.symmetry

    @property
    def columns(self) -> Columns:
        optional = {
            "depth": self.depth,
            "gap": self.gap,
            "depth_preserving_inner": self.symmetry,
            "depth_preserving_outer": self.symmetry,
        }
        return {
            "line": int,
            "graph": str,
            "vertices": int,
            **({} if self.holes is None else {"holes": int}),
            **dict.fromkeys(["name", "order", "positions"], str),
            **{column: int for column, wanted in optional.items() if wanted},
            "error": str,
            **({"unfinished": str} if self.needs_tables or self.seconds is not None else {}),
        }


class Census(Job[Entry]):
    """A row for each line that is not blank or a comment."""

    def __init__(self, question: Question, executor: Executor, budget: Budget, spreadsheet: bool):
        self.columns, self.options = question.columns, question.options
        self.spreadsheet = spreadsheet
        self._question, self._executor, self._budget = question, executor, budget
        # The family goes with each task, as a worker may never have heard of it.
        each = task_budget(budget, executor, question.seconds)
        self._task = partial(_rows, question, question.family, each)

    def of_lines(
        self, lines: Iterable[str | None], output: str | os.PathLike[str] | None
    ) -> Generator[Row, None, None]:
        for count, row in enumerate(self.rows(_entries(lines), output), 1):
            self._budget.report(f"graphs done: {count:,}")
            yield row

    def work(self, items: Iterable[Entry | None]) -> Iterator[Row]:
        size = min(max(_LEAST_BATCH, _BATCH_A_WORKER * size_of(self._executor)), _MOST_BATCH)
        batches = _batches(items, 1 if self._question.needs_tables else size)
        for rows in ordered_map(self._executor, self._task, batches, self._budget):
            yield from rows

    def first_columns(self, item: Entry) -> Row:
        return item._asdict()

    def describe(self, item: Entry, version: str) -> str:
        return f"{item.line} {item.graph}"


def _entries(lines: Iterable[str | None]) -> Iterator[Entry | None]:
    number = 0
    for line in lines:
        if line is None:
            yield None
            continue
        if not isinstance(line, str):
            raise InputError(f"each graph must be a line of text, not {described(line)}")
        number += 1
        text = line.strip()
        for header in _HEADERS:
            text = text.removeprefix(header)
        if text and not text.startswith("#"):
            yield Entry(number, text)


def _batches(entries: Iterable[Entry | None], characters: int) -> Iterator[list[Entry] | None]:
    """Lists that are worth sending to a worker. A pause in the input ends one early."""
    batch, size = [], 0
    for entry in entries:
        if entry is not None:
            batch.append(entry)
            size += len(entry.graph)
        if entry is None or size >= characters:
            yield batch or None
            batch, size = [], 0
    yield batch or None


def _rows(question: Question, family: Family, budget: Budget, entries: list[Entry]) -> list[Row]:
    return [_row(question, family, entry, budget) for entry in entries]


def _row(question: Question, family: Family, entry: Entry, budget: Budget) -> Row:
    row: Row = entry._asdict()
    try:
        with (on_worker(budget) if question.needs_tables else budget).in_force() as running:
            puzzle = question.posed_on(_puzzle(family, entry.graph))
            group = loop_group(puzzle)
            row |= {
                "vertices": len(puzzle.cells),
                **({} if question.holes is None else {"holes": question.holes}),
                "name": group.name,
                "order": digits(group.order),
                "positions": digits(position_count(puzzle)),
            }
            if question.needs_tables:
                for column, value in _from_tables(question, puzzle, running):
                    row[column] = value
    except InputError as error:
        row["error"] = f"line {entry.line}: {error}"
    except (OutOfTime, OutOfMemory) as stopped:
        row["unfinished"] = f"line {entry.line}: {stopped}"
    return row


def _puzzle(family: Family, line: str) -> Puzzle:
    if family.reads == "graph":
        return family.build(_graph(line))
    if family.reads:
        return parse_puzzle(f"{family.name}:{line}", files=False)
    if (groups := family.groups(line)) is None:
        raise InputError(f"{shown(line)} is not a name in the family {family.name}")
    return family.member(groups)


def _graph(text: str) -> Graph:
    """A name is tried second, so that no line of nauty's is ever taken for one."""
    try:
        return parse_graph_line(text)
    except InputError:
        if graph := named_graph(text):
            return graph
        raise


def _from_tables(question: Question, puzzle: Puzzle, budget: Budget) -> Iterator[tuple[str, int]]:
    from slidegroup.analysis.directions import compare_directions
    from slidegroup.analysis.symmetry import symmetry_of
    from slidegroup.groups.listing import is_listable
    from slidegroup.tables.depths import depth_table

    if question.depth:
        yield "depth", depth_table(puzzle, budget).radius
    if question.gap:
        yield "gap", 0 if puzzle.is_reversible else compare_directions(puzzle, budget).largest_gap
    if question.symmetry:
        report = symmetry_of(puzzle, budget)
        inner, outer = report.depth_preserving_inner, report.depth_preserving_outer
        if inner is None or outer is None:
            cause = OutOfTime if is_listable(loop_group(puzzle)) else InputError
            raise cause(f"left out {report.left_out[-1]}")
        yield from [("depth_preserving_inner", inner), ("depth_preserving_outer", outer)]
