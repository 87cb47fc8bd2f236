"""Compiling the search's kernels on a second core, while the first compiles those of its tables.

Nearly all of an installation's first solve is compiling, and Numba compiles one kernel at a time in
a process. So a second process runs this file. It leaves the kernels in Numba's cache on disk, where
the solve then finds them. If it fails in any way, the solve just compiles them itself.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import Budget, clock
from slidegroup.runtime.compiled import on_compiling
from slidegroup.solvers.optimal.entries import (
    NO_NOTES,
    Ranking,
    Tables,
    add_distances,
    rank_positions,
)
from slidegroup.solvers.optimal.kernels import Stack, advance, set_root

# The second process takes about a quarter of this.
_LEAST_MEMORY = 1_000_000_000


@contextmanager
def compiling_ahead(budget: Budget) -> Iterator[None]:
    """If the block has to compile a kernel, have the search's compiled too by the time it ends."""
    helpers: list[subprocess.Popen[bytes]] = []

    def start() -> None:
        # In a frozen application, the executable is not Python.
        is_wanted = not helpers and not hasattr(sys, "frozen") and budget.threads_allowed > 1
        if is_wanted and budget.memory_allowed >= _LEAST_MEMORY:
            command, null = [sys.executable, "-P", "-m", __name__], subprocess.DEVNULL
            with suppress(OSError):
                helpers.append(subprocess.Popen(command, stdin=null, stdout=null, stderr=null))

    try:
        with on_compiling(start):
            yield
        if helpers:
            # With this kernel compiled here, the two processes have about as much to do.
            add_distances(_empty_tables(), _zeros(1, np.uint8), NO_NOTES, _zeros(2)[:0])
        while helpers and helpers[0].poll() is None:
            with clock.paused(), suppress(subprocess.TimeoutExpired):
                helpers[0].wait(0.1)
            budget.check()
    finally:
        for helper in helpers:
            helper.kill()
            helper.wait()


def compile_search() -> None:
    """Call the helper's kernels with no work to do, on arrays of the usual types."""
    line, table, small, tiny = _zeros(1), _zeros(2), _zeros(1, np.int32), _zeros(1, np.uint8)
    ranking = Ranking(table, line, small, tiny, line, table, table, line, line, line)
    stack = Stack(_zeros(3), _zeros(3, np.uint8), table, line, line, line, table, line)
    advance(_empty_tables(), stack, 0, 0)
    rank_positions(table, ranking, table[:0], line, table)
    set_root(stack, table, line[:0], line[:0], line[:0], 0)


def _empty_tables() -> Tables:
    table, small, tiny = _zeros(2), _zeros(2, np.int32), _zeros(1, np.uint8)
    ends = _zeros(2, np.uint8)
    return Tables(table, small, small, tiny, table, table[:0], table, table, ends, _zeros(1))


def _zeros(axes: int, kind: type = np.int64) -> Array:
    return np.zeros((8,) * axes, kind)


if __name__ == "__main__":
    # The solve waits for this process. Collecting garbage would take a tenth of its time, and
    # shutting Python down a twentieth. Numba has closed its files by then.
    gc.disable()
    compile_search()
    os._exit(0)
