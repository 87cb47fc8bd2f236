"""Everything that reaches the terminal: answers, notes, boards and progress."""

import json
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from threading import Event, Lock, RLock, Thread
from typing import TYPE_CHECKING

from slidegroup.model.goals import GOALS, PARTIAL_GOALS, as_written, named_goal
from slidegroup.model.position import Position
from slidegroup.runtime.budget import clock
from slidegroup.runtime.text import aligned, printable, quote, shorten

if TYPE_CHECKING:
    from rich.progress import Progress

# Set by Ctrl-C, and the `cancel` of every budget.
interrupted = Event()
# Set by a command that has been interrupted and needs a moment to print what it has.
finishing = Event()
# Set while an answer is being written, which takes as long as its reader likes.
writing = Event()
# Two threads may report Ctrl-C, and only the first does. The second waits for it, as it may go on
# to end the process.
_complaining, _has_complained = Lock(), Event()

_QUIET_SECONDS = 0.7
_BATCH_SECONDS = 0.1
_WIDEST_BOARD = 30


class _ProgressLine:
    """One line on standard error, shown only on a terminal, and only once work has lasted."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._bar: Progress | None = None
        self._since = time.monotonic()

    def show(self, line: str, share: float | None) -> None:
        with self._lock:
            if time.monotonic() - self._since < _QUIET_SECONDS or interrupted.is_set():
                return
            if self._bar is None:
                self._bar = _new_bar()
            task = self._bar.tasks[0]
            task.total = None if share is None else 1.0
            self._bar.update(task.id, description=printable(line), completed=share or 0)

    def clear(self) -> None:
        with self._lock:
            if self._bar is not None:
                self._bar.stop()
            self._bar, self._since = None, time.monotonic()


def _new_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

    bar = Progress(
        SpinnerColumn("line"),
        TextColumn("{task.description}", markup=False),
        BarColumn(20),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("")
    bar.start()
    # A hidden cursor would stay hidden if the process were suspended or killed.
    bar.console.show_cursor()
    return bar


progress_line = _ProgressLine()


@contextmanager
def showing_progress() -> Iterator[Callable[[str, float | None], None] | None]:
    """The `progress` of a command's budget, or None if there is no terminal to show it on."""
    over, is_shown = Event(), sys.stderr.isatty()
    if is_shown:
        Thread(target=_watch_compiler, args=[over], daemon=True).start()
    try:
        yield progress_line.show if is_shown else None
    finally:
        over.set()
        progress_line.clear()


def _watch_compiler(over: Event) -> None:
    """Show a line of progress while kernels are compiled, as the work itself is then waiting."""
    while not over.wait(0.3):
        if clock.is_paused:
            progress_line.show("Loading kernels; the first time, they are compiled", None)


def say(*lines: str, end: str = "\n") -> None:
    """Print lines of an answer. Users' text in them cannot control the terminal."""
    progress_line.clear()
    text = printable("\n".join(lines))
    writing.set()
    try:
        print(text, end=end, flush=True)
    finally:
        writing.clear()


@contextmanager
def saying_in_batches() -> Iterator[Callable[[str], None]]:
    """A `say` for thousands of lines, where waking a pipe's reader for each would slow the work."""
    from concurrent.futures import ThreadPoolExecutor

    waiting: list[str] = []
    lock, over = Lock(), Event()

    def keep_saying() -> None:
        is_last = False
        while not is_last:
            is_last = over.wait(_BATCH_SECONDS)
            # Holding the lock meanwhile makes the work wait for a slow reader.
            with lock:
                if waiting:
                    say(*waiting)
                    waiting.clear()

    def hold(line: str) -> None:
        if saying.done():
            saying.result()  # It ends early only if a write has failed.
        with lock:
            waiting.append(line)

    with ThreadPoolExecutor(1) as thread:
        saying = thread.submit(keep_saying)
        try:
            yield hold
        finally:
            over.set()
            saying.result()


def say_json(answer: Mapping[str, object]) -> None:
    say(json.dumps(answer))


def note(message: str) -> None:
    """Print to standard error."""
    progress_line.clear()
    print(printable(message), file=sys.stderr, flush=True)


def complain(cause: str) -> None:
    """Say why the work stopped; after Ctrl-C, only once."""
    with _complaining:
        if not _has_complained.is_set():
            if interrupted.is_set():
                _has_complained.set()
            note(f"slidegroup: {cause}")


def board_lines(position: Position) -> list[str]:
    """Rows and columns as they lie; any other board as its cells over their tiles."""
    puzzle = position.puzzle
    if puzzle.lattice and max(puzzle.lattice.shape) <= _WIDEST_BOARD:
        width = max(map(len, puzzle.tile_names)) + 2
        return ["".join(tile.rjust(width) for tile in row) for row in position.rows()]
    if len(puzzle.cells) > _WIDEST_BOARD:
        return [f"  {shorten(str(position), 96)}"]
    rows = [["cell", *map(quote, puzzle.cells)], ["tile", *position.listing()]]
    return aligned(rows, "<", indent=2)


def goal_text(goal: Position) -> str:
    """The goal, by its name if it has one."""
    puzzle = goal.puzzle
    listing = shorten(str(as_written(goal)), 70)
    if puzzle.lattice and not puzzle.marks and puzzle.own_places is None:
        for name in (*GOALS, *PARTIAL_GOALS):
            if goal == named_goal(puzzle, name):
                return f"{name} ({listing})"
    is_own = goal.is_solved and not (puzzle.marks or goal.free)
    return f"every tile on its own cell ({listing})" if is_own else listing


def heading(position: Position, goal: Position) -> list[str]:
    """The puzzle, the board, and the goal that is assumed."""
    return [shorten(position.puzzle.name), *board_lines(position), f"Goal: {goal_text(goal)}"]
