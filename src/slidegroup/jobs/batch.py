"""A batch of solves: an answer for each position, in order, through any executor."""

import hashlib
import json
import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from threading import Event

from slidegroup.formats.paths import parse_path
from slidegroup.formats.positions.reader import Problem
from slidegroup.jobs.answers import Answer, Listener, Request
from slidegroup.jobs.resuming import Job, options_text
from slidegroup.jobs.rows import Row, Spool
from slidegroup.model.position import solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.verdict import is_solvable
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import derived
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.executors import ordered_map, task_budget
from slidegroup.runtime.processes import Threads
from slidegroup.solvers.optimal.proof import Account
from slidegroup.solvers.solution import Solution, path_as_dict

_COLUMNS = {
    "position": str,
    "solvable": bool,
    "length": int,
    "optimal": bool,
    "lower_bound": int,
    "path": list,
    "moves": str,
    "steps": list,
    "solutions": list,
    "stopped": str,
    "reason": str,
}
_STATISTICS = {"nodes": int, "seconds": float, "tables": list, "iterations": list}


def batch_answers(
    request: Request,
    problems: Sequence[Problem],
    output: str | os.PathLike[str] | None,
    executor: Executor | None,
    budget: Budget,
    listener: Listener | None = None,
) -> Generator[Answer, None, None]:
    """An answer for each problem. An executor shares out many, or the search of a single one.

    An answer that was interrupted is the last, and is not kept in `output`. A `listener` gets each
    solution as it is found, and the answer then has no list of them. It does not get those that
    are read back from `output`, or that an executor's workers find for a batch.
    """
    if output is None:
        for found in _answers(request, problems, executor, budget, listener):
            yield found
            if found.get("stopped") == "interrupted":
                break
        return
    batch = _Batch(request, problems, executor, budget, listener)
    for number, row in enumerate(batch.rows(problems, output)):
        del row["position"]
        if isinstance(row.get("solutions"), Spool):
            del row["solutions"]
        # In CSV, no moves look the same as no solution, and no verdict as no such column.
        row = {"solvable": None} | row
        rule = problems[number][0].puzzle.generators
        if "length" in row and rule and rule.holding and rule.holding.tips:
            # Nor does a file show that there were no tips to turn.
            row.setdefault("tips", "")
        yield row | {"moves": ""} if row.get("length") == 0 else row
    yield from batch.unkept


class _Batch(Job[Problem]):
    """Solves that are kept in a file. The stamps of v1 left out the names of cells and moves."""

    versions = ("v1", "v2")

    def __init__(
        self,
        request: Request,
        problems: Sequence[Problem],
        executor: Executor | None,
        budget: Budget,
        listener: Listener | None,
    ):
        self._request, self._executor, self._budget = request, executor, budget
        self._listener, self._is_single = listener, len(problems) == 1
        # An answer that is shown but not written, so that the next run tries it again.
        self.unkept: list[Answer] = []
        has_slides = any(start.puzzle.hole.is_several for start, _ in problems)
        self.columns = _COLUMNS | ({"slides": list} if has_slides else {})
        # A file of answers for puzzles whose tips are all right has no such column.
        self._has_tips = any(start.tips or (goal and goal.tips) for start, goal in problems)
        self.columns |= {"tips": str} if self._has_tips else {}
        self.columns |= _STATISTICS if request.stats else {}
        always = {"method": request.method, "letters": request.letters, "every": request.every}
        if_given = {"stats": request.stats, "first": request.first, "slack": request.slack}
        asked = always | {name: value for name, value in if_given.items() if value}
        self.options = options_text("solve", asked, budget.seconds)

    def work(self, items: Iterable[Problem | None]) -> Iterator[Row]:
        problems = [problem for problem in items if problem]
        with Spool() as spool:

            def keep(solution: Solution) -> None:
                assert self._listener
                self._listener(solution)
                spool.append(self._request.entry(solution))

            listener = keep if self._listener else None
            answers = _answers(self._request, problems, self._executor, self._budget, listener)
            for problem, found in zip(problems, answers, strict=True):
                # With no row waiting behind it, one that lacked memory can be tried again too.
                cause = found.get("stopped")
                if cause == "interrupted" or (cause == "memory" and self._is_single):
                    self.unkept.append(found)
                    return
                kept = {k: value for k, value in found.items() if k != "tips" or self._has_tips}
                listed = {"solutions": spool} if spool.tell() else {}
                yield self.first_columns(problem) | kept | listed

    def first_columns(self, item: Problem) -> Row:
        return {"position": str(item[0])}

    def describe(self, item: Problem, version: str) -> str:
        start, goal = item
        puzzle = start.puzzle
        text = f"{puzzle.fingerprint} {puzzle.notation} {start} to {goal or solved(puzzle)}"
        text += f" {start.tips} {goal and goal.tips}" if self._has_tips else ""
        return text if version == "v1" else f"{text} {_names_in(puzzle)}"

    def still_holds(self, item: Problem, row: Row, version: str) -> bool:
        """A row of v1 cannot show that the names are unchanged, so its answer is checked again."""
        if version != "v1" or row.get("solvable") is None:
            return True
        (start, goal), letters = item, self._request.letters
        goal = goal or solved(start.puzzle)
        if "length" not in row:
            return bool(row["solvable"] == is_solvable(start.relative_to(goal)))
        for written in row.get("solutions", [row]):
            try:
                path = parse_path(written.get("moves", ""), start.puzzle, start.place, letters)
            except InputError:
                return False
            places = path_as_dict(path).items()
            if any(written.get(key) != value for key, value in places if key != "moves"):
                return False
            if not start.after(path.moves).relative_to(goal).is_solved:
                return False
        return True


@derived
def _names_in(puzzle: Puzzle) -> str:
    """A digest of the names that answers are written in, which a fingerprint leaves out."""
    board = puzzle.one_hole
    moves = [] if board.rule.lattice else [move.name for move in board.moves()]
    names = [puzzle.cells, puzzle.tile_names, list(board.places), moves]
    return hashlib.sha256(json.dumps(names).encode()).hexdigest()


def _answers(
    request: Request,
    problems: Sequence[Problem],
    executor: Executor | None,
    budget: Budget,
    listener: Listener | None = None,
) -> Iterator[Answer]:
    solve = partial(request.answer, Account())
    if len(problems) > 1 and executor is not None:
        task = partial(solve, task_budget(budget, executor, budget.seconds))
        yield from ordered_map(executor, task, problems, budget)
    elif len(problems) > 1 and budget.seconds is None and listener is None:
        # Threads share one copy of the tables. With a time limit, each position gets every core.
        with Threads(budget.threads_allowed) as threads:
            over = Event()
            try:
                task = partial(solve, replace(budget, cancel=over))
                yield from ordered_map(threads, task, problems, budget, ahead=256)
            finally:
                over.set()
    else:
        yield from (solve(budget, problem, executor, listener) for problem in problems)
