"""`--time-limit`, `--memory` and `--threads`, and how a command is held to them.

Work heeds its budget by itself, wherever it checks. But an estimate of memory can be wrong, and a
library may never check, so a watchdog thread ends the process if it goes far past a limit.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from threading import Event, Thread
from typing import Any

import click

from slidegroup.cli import options, terminal
from slidegroup.runtime.budget import Budget, clock
from slidegroup.runtime.errors import Stopped

# Python, NumPy and Numba themselves are not charged to --memory.
_SPARE_BYTES = 190_000_000
# Work that is this far past a limit will not stop by itself.
_LAST_BYTES, _LAST_SECONDS = 40_000_000, 2.0
_POLL_SECONDS = 0.02
# Work that uses all the time that it is given gets this share, so that its answer can be shown.
_SEARCH_SHARE = 0.8


def limited(
    time: str = "Give up after this long.",
    threads: str | None = "The number of cores to use. The default is all of them.",
    memory: str = "The most memory to use, such as 500MB or 8G. By default, 70% of what is free.",
    *,
    for_each: bool = False,
    is_watched: bool = True,
) -> options.Decorator:
    """Add the three options, with these lines of help, and give the command one `budget` instead.

    The budget is in force for the whole command, from reading to printing. If its time is
    `for_each` of several pieces of work, the command must start it for each. A server is not
    watched, as one request that passes a limit should not end it.
    """

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def run(time_limit: Any, memory: Any, threads: Any = None, **others: Any) -> Any:
            budget = Budget(seconds=time_limit, memory=memory, threads=threads)
            with terminal.showing_progress() as progress:
                budget = replace(budget, cancel=terminal.interrupted, progress=progress)
                if not is_watched:
                    return command(budget=budget, **others)
                with watched(replace(budget, seconds=None) if for_each else budget) as running:
                    return command(budget=replace(running, seconds=budget.seconds), **others)

        return options.together(
            click.option("--time-limit", type=float, metavar="SECONDS", help=time),
            *([click.option("--threads", type=int, metavar="N", help=threads)] if threads else []),
            click.option("--memory", metavar="SIZE", help=memory),
        )(run)

    return decorate


def for_searching(budget: Budget) -> Budget:
    """The share of a command's budget for a search that would otherwise leave no time to spare."""
    return budget if budget.seconds is None else budget.within(_SEARCH_SHARE * budget.seconds_left)


@contextmanager
def watched(budget: Budget) -> Iterator[Budget]:
    """The budget, in force. It sees the process's real size, and work that ignores it is ended."""
    over, overflow = Event(), Event()
    with replace(budget, _overflow=overflow).in_force() as running:
        if budget.seconds is not None or budget.memory:
            Thread(target=_watch, args=[running, over, overflow], daemon=True).start()
        try:
            yield running
        finally:
            over.set()


def _watch(budget: Budget, over: Event, overflow: Event) -> None:
    import psutil

    process = psutil.Process()
    ceiling, size = (budget.memory or sys.maxsize) + _SPARE_BYTES, process.memory_info().rss
    allowed_over, seconds_over = _LAST_SECONDS, 0.0
    while not over.wait(_POLL_SECONDS):
        before, size = size, process.memory_info().rss
        if clock.is_paused:
            # What the compiler takes is not given back, and is not the work's.
            ceiling += size - before
        (overflow.set if size > ceiling else overflow.clear)()
        earlier, seconds_over = seconds_over, max(0.0, budget.seconds_over)
        if terminal.writing.is_set():
            # An answer that waits for a slow reader, such as a pager, must not be cut off.
            allowed_over += seconds_over - earlier
        elif size > ceiling + _LAST_BYTES or seconds_over > allowed_over:
            try:
                budget.check()
            except Stopped as stopped:
                terminal.complain(str(stopped))
                os._exit(3)
