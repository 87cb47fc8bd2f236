"""The nodes of one depth, made by the search's own kernel, for samples and dives to thin out."""

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.model.position import Position
from slidegroup.solvers.optimal import kernels
from slidegroup.solvers.optimal.heuristic import Heuristic
from slidegroup.solvers.optimal.kernels import NO_EXCESS, node_offsets
from slidegroup.solvers.optimal.tree import new_stack, root_of

# The most children made by one call of the kernel.
_ROOM = 4096
# The kernel takes small batches until it has expanded many nodes, so it is told that it has.
_MANY = 1 << 40


class Frontier:
    """Starts at a position. `expand` and `keep` take turns, and each pair goes one move deeper."""

    def __init__(self, heuristic: Heuristic, position: Position, bound: int, width: int):
        self._tables = tables = heuristic.tables
        fan, stride = tables.automaton.shape[1], kernels.node_words(tables)
        self._batch = max(1, min(width, _ROOM // fan))
        stack = new_stack(2, self._batch * fan, stride)
        self._stack = stack = stack._replace(expanded=np.zeros(bound + 1, np.int64))
        self._estimates, self._board = node_offsets(tables.lookups, tables.owners)
        kernels.set_root(stack, *root_of(heuristic, position))
        stack.pending[0] = stride * np.arange(self._batch * fan)
        # The nodes are the rows of `_rows` that `_kept` lists. The two arrays of rows take turns.
        self._rows, self._kept = stack.nodes[0, :1].copy(), np.zeros(1, np.int64)
        self._spare, self._count = self._rows[:0], 1

    def expand(self, left: int) -> tuple[Array, Array]:
        """Make the children that `left` more moves may solve. Returns their parents and arrows."""
        stack, fan, count = self._stack, self._tables.automaton.shape[1], 0
        if len(self._spare) < fan * len(self._kept):
            self._spare = np.empty((fan * len(self._kept), self._rows.shape[1]), np.int64)
        parents = np.empty(fan * len(self._kept), np.int32)
        arrows = np.empty(len(parents), np.uint16)
        for first in range(0, len(self._kept), self._batch):
            some = self._kept[first : first + self._batch]
            self._rows.take(some, 0, stack.nodes[0, : len(some)], "clip")
            stack.taken[0], stack.made[0] = 0, len(some)
            stack.cursor[:] = 0, left + 1, 1, NO_EXCESS, _MANY
            made = max(0, kernels.advance(self._tables, stack, _MANY, 0))
            new, count = slice(count, count + made), count + made
            self._spare[new] = stack.nodes[1, :made]
            parents[new], arrows[new] = first + stack.paths[:made, 0], stack.paths[:made, 1]
        self._rows, self._spare, self._count = self._spare, self._rows, count
        return parents[:count], arrows[:count]

    def estimates(self) -> Array:
        """A row for each view, with its estimate for each child."""
        fields = self._rows[: self._count, self._estimates :].view(np.int16)
        return np.ascontiguousarray(fields[:, : len(self._tables.owners)].T)

    def keep(self, children: Array, arrows: Array) -> Array:
        """Go on from only some of the children. Returns the tiles that their arrows have moved."""
        self._kept, boards = children, self._rows[:, self._board :].view(np.uint8)
        tiles: Array = boards[children, self._tables.ends[arrows, 0]]
        return tiles
