"""The learned score's weights, and how its windows lie on a lattice.

`scripts/train_score.py` makes the weights. They only steer a search: no answer rests on them.
"""

from importlib.resources import files
from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.model.lattice import Lattice
from slidegroup.runtime.cache import derived
from slidegroup.solvers.beam.moves import Indices, Longs
from slidegroup.solvers.beam.neurons import (
    AROUND_CELL,
    AROUND_SLIDE,
    AT_HOME,
    EMPTY,
    REACH,
    UNKNOWN,
    Network,
)
from slidegroup.solvers.beam.vectors import Rows, aligned_rows

# The slots of the two views, and then the one that sees nothing.
BLIND = 2 * AROUND_CELL
# From a window's centre to the input in each of its slots.
SLOTS = np.argwhere(np.ones((3, 3))) - 1
_LONGEST_SIDE = 32


class Weights(NamedTuple):
    """`inputs[code, slot]` and `edges[view, code]` are rows, to be added up in each window.

    A window's code tells which edges are near. `tile` weighs the features of a tile's distance.
    """

    inputs: Rows
    edges: Rows
    tile: Array
    conflict: float


@derived
def shipped() -> Weights:
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file) as stored:
        return Weights(stored["inputs"], stored["edges"], stored["tile"], float(stored["conflict"]))


def suits(lattice: Lattice) -> bool:
    """Whether the windows fit. On a longer board, they cost more time than they are worth."""
    narrowest = 4 if lattice.wraps else 2
    return min(lattice.shape) >= narrowest and max(lattice.shape) <= _LONGEST_SIDE


def tile_features(steps: Array, lengths: Array) -> Array:
    """What a tile's cost is a sum of, for each entry of the table of distances."""
    return np.array([steps, lengths, lengths**1.5 / 3, lengths**2 / 8])


def code_of(offsets: Array) -> Array:
    """The last axis has rows and columns."""
    return np.asarray((offsets.clip(-REACH, REACH) + REACH) @ (2 * REACH + 1, 1))


class Windows:
    """A window is centred on each square, and on those just outside. A wall is a tile at home."""

    def __init__(self, lattice: Lattice, lines: Indices, shifts: Indices):
        self._lattice, shape, cells = lattice, np.array(lattice.shape), lines.astype(np.int64)
        centres = np.argwhere(np.ones(shape + 2)) - 1
        near_edges = (REACH - 1 - centres).clip(0) - (centres - shape + REACH).clip(0)
        self.edge_codes = code_of(near_edges * (not lattice.wraps))
        ways = cells[:, None] - cells
        ways = (ways + shape // 2) % shape - shape // 2 if lattice.wraps else ways
        self._codes = code_of(ways).astype(np.uint8)
        windows, slots = self._around(cells), np.arange(AROUND_CELL)
        self._touches = np.zeros((2 * len(cells) + len(shifts), AROUND_SLIDE, 3), np.uint32)
        *views, slides = np.split(self._touches, [len(cells), 2 * len(cells)])
        for view, touches in enumerate(views):
            touches[:, slots, 0] = windows + view * len(centres)
            touches[:, slots, 1:] = slots[:, None] + view * AROUND_CELL
        old, new = windows[shifts.T]
        both = np.sort(np.hstack([old, new]))
        slides[..., 0] = both[np.diff(both, prepend=-1) > 0].reshape(-1, AROUND_SLIDE)
        for column, end in (1, old), (2, new):
            sees = slides[..., :1] == end[:, None]
            slides[..., column] = np.where(sees.any(axis=2), sees.argmax(axis=2), BLIND)

    def network(self, weights: Weights) -> Network:
        """The windows with these weights. It serves no goal until `afresh` gives it one."""
        rows = aligned_rows(EMPTY + 1, BLIND + 1)
        rows[:EMPTY, :BLIND] = weights.inputs
        blank = weights.edges.take(self.edge_codes, axis=1)
        if self._lattice.walls:
            walls = np.column_stack(np.divmod(self._lattice.walls, self._lattice.columns))
            for sums, seen in zip(blank, np.split(weights.inputs[AT_HOME], 2), strict=True):
                np.add.at(sums, self._around(walls), seen[None].repeat(len(walls), axis=0))
        sums, inputs = np.concatenate(blank), np.full(2 * len(self._codes), EMPTY, np.uint8)
        seen, colours = np.full(len(self._codes), UNKNOWN, np.uint32), np.empty(0, np.int64)
        return Network(rows, self._touches, self._codes, colours, seen, inputs, sums, seen)

    def _around(self, squares: Array) -> Array:
        """For each square, the window that sees it in each slot."""
        centres = squares[:, None] - SLOTS
        centres = centres % self._lattice.shape if self._lattice.wraps else centres
        return np.asarray((centres + 1) @ (self._lattice.columns + 2, 1))


def afresh(network: Network, colours: Longs) -> Network:
    """A copy, with notes of its own, of a network that has seen nothing yet."""
    sums = aligned_rows(len(network.sums))
    sums[:] = network.sums
    seen, inputs, changed = network.seen.copy(), network.inputs.copy(), network.changed.copy()
    return network._replace(colours=colours, seen=seen, inputs=inputs, sums=sums, changed=changed)
