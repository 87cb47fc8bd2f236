"""The tree of paths within a bound, searched on one thread, whole or below given prefixes."""

from collections.abc import Iterator
from threading import get_ident

import numpy as np

from slidegroup.model.arrays import Array, numbered_moves
from slidegroup.model.position import Position
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import derived
from slidegroup.runtime.errors import OutOfMemory
from slidegroup.runtime.text import size_text
from slidegroup.solvers.optimal import kernels
from slidegroup.solvers.optimal.heuristic import Heuristic
from slidegroup.solvers.optimal.kernels import BOUND, EXCESS, EXPANDED, NO_EXCESS, STOP, Stack

# The most children made together: enough to hide the wait for memory, and few for the cache.
_ROOM = 640
MOST_PREFIXES = 160
# Children that one call of the kernel may make: some tens of milliseconds.
_SLICE = 2_000_000
# Depths made ready past the first bound, so that small searches deepen without leaving the kernel.
_SPARE_DEPTHS = 40
# Bytes that are never refused, as a search touches few of them.
_SMALL_STACK = 50_000_000
ROOT = np.zeros((1, 0), np.int64)


class Tree:
    """One iteration of IDA*. Its arrays belong to the thread, which has one tree at a time."""

    def __init__(
        self,
        heuristic: Heuristic,
        position: Position,
        bound: int,
        budget: Budget,
        prefixes: Array = ROOT,
    ):
        """The bound is raised to the position's estimate, if that is greater."""
        self._heuristic, self._position, self._prefixes = heuristic, position, prefixes
        tables, root = heuristic.tables, root_of(heuristic, position)
        fan = tables.automaton.shape[1]
        stride, depths, estimate = kernels.node_words(tables), 0, 0
        while depths <= max(bound, estimate):
            depths = (max(bound, estimate) // _SPARE_DEPTHS + 2) * _SPARE_DEPTHS
            self._stack = _stack(get_ident(), depths, _ROOM - _ROOM % fan, stride, budget=budget)
            estimate = kernels.set_root(self._stack, *root)
        if prefixes is not ROOT:
            kernels.follow_prefixes(tables, self._stack, prefixes)
        # Prefixes come from a search with this bound, whatever this machine's tables say.
        left = max(bound, estimate) if prefixes is ROOT else bound - prefixes.shape[1]
        self._stack.cursor[:] = 0, left, left, NO_EXCESS, 0
        self._stack.expanded[:] = 0
        self._counted: dict[int, int] = {}

    @property
    def bound(self) -> int:
        return int(self._stack.cursor[BOUND] + self._prefixes.shape[1])

    @property
    def excess(self) -> int:
        """The least amount by which a path has passed the bound."""
        return int(self._stack.cursor[EXCESS])

    @property
    def nodes(self) -> int:
        return int(self._stack.cursor[EXPANDED])

    def take_counts(self) -> dict[int, int]:
        """The nodes expanded under each bound since this was last asked."""
        expanded, start = self._stack.expanded, self._prefixes.shape[1]
        counts = {b: int(expanded[b]) for b in expanded.nonzero()[0].tolist()}
        before, self._counted = self._counted, counts
        return {start + bound: count - before.get(bound, 0) for bound, count in counts.items()}

    def solutions(self, deepen_below: int = 0) -> Iterator[tuple[int, ...] | None]:
        """Each solution as long as the bound, and None now and then, as a chance to stop.

        With `deepen_below`, a tree with fewer nodes and no solution is followed by the next.
        """
        for paths in self._reached(deepen_below):
            for path in paths.tolist():
                moves = numbered_moves(self._position.puzzle)
                # An estimate of 0 proves nothing where the databases leave some tiles out.
                if self._position.after(map(moves.__getitem__, path)).is_solved:
                    yield tuple(path)
                else:
                    self._stack.cursor[EXCESS] = 1
            yield None

    def prefixes(self, depth: int) -> Array:
        """All the paths of some length that stay within the bound."""
        self._stack.cursor[STOP] = depth
        return np.concatenate([np.zeros((0, depth), np.int64), *self._reached(0)])

    def _reached(self, deepen_below: int) -> Iterator[Array]:
        stack, tables = self._stack, self._heuristic.tables
        quota = _SLICE // tables.automaton.shape[1] // (stack.nodes.shape[2] // 8)
        while True:
            count = kernels.advance(tables, stack, quota, deepen_below)
            if count == kernels.EXHAUSTED:
                return
            rows = stack.paths[:count, : stack.cursor[STOP] + 1]
            yield np.concatenate([self._prefixes[rows[:, 0]], rows[:, 1:]], axis=1)


def root_of(heuristic: Heuristic, position: Position) -> tuple[Array, Array, Array, Array, int]:
    """What `set_root` takes to start a stack at a position."""
    (tables, ranking), tiles = heuristic, np.array(position.tiles, np.int64)
    state = position.place * tables.automaton.shape[1]
    return tables.owners, ranking.views, heuristic.entries(position), tiles, state


@derived
def _stack(_thread: int, depths: int, room: int, stride: int, budget: Budget) -> Stack:
    """A thread's arrays are kept, as touching fresh memory costs as much as an easy search."""
    size = depths * room * stride
    if 8 * size > _SMALL_STACK and 8 * size > budget.memory_allowed:
        raise OutOfMemory(f"a search {depths:,} moves deep needs {size_text(8 * size)} of memory")
    return new_stack(depths, room, stride)


def new_stack(depths: int, room: int, stride: int) -> Stack:
    size = depths * room * stride
    words = np.empty(size + 8, np.int64)
    # A node then lies in whole lines of the processor's cache.
    nodes = words[-words.ctypes.data % 64 // 8 :][:size].reshape(depths, room, stride)
    pending, paths = np.empty((depths, room), np.int64), np.empty((room, depths), np.int64)
    (taken, made, expanded), cursor = np.zeros((3, depths), np.int64), np.zeros(5, np.int64)
    return Stack(nodes, nodes.view(np.uint8), pending, taken, made, cursor, paths, expanded)
