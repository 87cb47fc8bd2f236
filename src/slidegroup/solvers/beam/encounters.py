"""A learned score for a hole on a graph: how the ways of nearby tiles meet.

The tiles' distances do not tell tiles that can go home one behind the other from tiles that must
pass each other. So a small neural network looks at each edge of the graph. Its *window* has the
edge's two cells and their neighbours, and each of these fills a *slot*. The tile in a slot gets a
*code*, which says how far it is from home, whether its way there leads to the edge and across it,
and whether it has another way. A window adds up a row of weights for each of its codes. The square
of each positive sum counts for the score in the first half of the channels, and against it in the
second.

A code on one side of an edge has the same weights as on the other side, with the channels exchanged
in pairs. So it does not matter which side is which, or how the graph is numbered.

What counts most changes on the way. At first every step towards home is as good as another, and
near the end the far tiles matter most. So the weights depend on the share of the tiles astray.

The codes mean the same on every graph, so the weights are learned once, by
`scripts/train_encounters.py`. One set is for moves that shift one tile, and one for the rest.
"""

from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slidegroup.model.arrays import Array, MoveArrays
from slidegroup.model.distance_table import distance_table
from slidegroup.runtime.budget import checkpoint
from slidegroup.runtime.cache import derived
from slidegroup.runtime.compiled import at, inlined
from slidegroup.solvers.beam.distances import PARTS, softened
from slidegroup.solvers.beam.kernels import HOLE, WILD
from slidegroup.solvers.beam.moves import Indices, Longs, MoveTable
from slidegroup.solvers.beam.vectors import (
    BLOCK,
    CHANNELS,
    Rows,
    aligned_rows,
    balance,
    collect,
    differences,
    lowest_bit,
    no_gains,
    replace_row,
)

# A score of 1 is stored as UNIT, and a weight of 1 as WEIGHT_UNIT.
UNIT, WEIGHT_UNIT = 64, 256
_SQUARES_PER_SCORE = WEIGHT_UNIT**2 // UNIT
# Distances from home are told apart up to these, for a tile and for the hole.
_FAR, HOLE_FAR = 4, 7
# Beyond this distance, a tile costs no more.
_FARTHEST = 80
# A code is made of a tile's distance, whether it has another way home, what it gains by the step
# to the edge, and what it gains by the step across. A tile that is on the edge has no step to it.
_CODE_SHAPE, _ON_THE_EDGE = (_FAR + 1, 2, 4, 3), 3
# A tile at home cannot have another way there, so a hole has the codes that would say so.
_HOLE_CODES = np.ravel_multi_index((0, 1, [0, _ON_THE_EDGE], 0), _CODE_SHAPE)
CODES = int(np.prod(_CODE_SHAPE))
# The channels as the second side of an edge has them. Its codes follow those of the first side.
MIRRORED = np.arange(CHANNELS) ^ 1
# The shares of tiles astray for which weights are learned.
KNOTS = np.linspace(0, 1, 5)


class Encounters(NamedTuple):
    """The network, laid out for one graph and one goal, with notes on the position last seen.

    The slots that cell c fills are numbered from `first_slot[c]` up to `first_slot[c + 1]`. Slot s
    belongs to window `windows[s]`, and `codes[t, s]` is the code of tile t in it.

    Move m has the row `firsts[m]`, which says where its entries begin in two lists. `carried` has
    the cells that it changes, each with the cell whose tile comes there. `touched` has the windows
    that see any of them.

    The notes are the board that was `seen` and the `sums` of its windows. `changes` is working
    space, all zeros between two calls. So each thread needs a copy of its own.
    """

    first_slot: Indices
    windows: Indices
    firsts: Indices
    carried: Indices
    touched: Indices
    codes: NDArray[np.uint8]
    weights: Rows
    seen: Indices
    sums: Rows
    changes: Rows

    def look(self, board: Indices) -> None:
        """Bring the sums up to date, for the cells that have changed since the last look."""
        seen = self.seen
        for first in range(0, len(seen), BLOCK):
            changed = differences(board, seen, first)
            while changed:
                cell = at(first + lowest_bit(changed))
                _recode(self, self.sums, cell, seen[cell], board[cell])
                seen[cell] = board[cell]
                changed &= changed - 1

    def change(self, _moves: MoveTable, board: Indices, move: int) -> int:
        firsts, carried = self.firsts, self.carried
        if not len(firsts):
            return 0
        for entry in range(firsts[move, 0], firsts[move + 1, 0]):
            cell, source = carried[entry, 0], carried[entry, 1]
            _recode(self, self.changes, cell, board[cell], board[source])
        gains = no_gains()
        for entry in range(firsts[move, 1], firsts[move + 1, 1]):
            gains = collect(gains, self.sums, self.changes, self.touched[entry])
        return (balance(gains) + _SQUARES_PER_SCORE // 2) // _SQUARES_PER_SCORE

    def weighted(self, inputs: Array) -> "Encounters":
        """A copy with a row of weights for each code, and with fresh notes."""
        weights, (sums, changes) = aligned_rows(2 * CODES + 1), aligned_rows(2, len(self.sums))
        weights[:-1] = np.rint(WEIGHT_UNIT * np.vstack([inputs, inputs[:, MIRRORED]]))
        # The notes start from a board full of one more tile, whose code has no weights.
        seen = np.full_like(self.seen, len(self.seen))
        return self._replace(weights=weights, seen=seen, sums=sums, changes=changes)


@inlined
def _recode(network: Encounters, sums: Rows, cell: int, old: int, new: int) -> None:
    """Change some sums for a cell that loses one tile and gets another."""
    codes, first_slot = network.codes, network.first_slot
    for slot in range(first_slot[cell], first_slot[at(cell) + at(1)]):
        window = network.windows[slot]
        replace_row(sums, window, network.weights, codes[old, slot], codes[new, slot])


_NONE, _NO_PAIRS, _NO_ROWS = np.empty(0, np.uint32), np.empty((0, 2), np.uint32), aligned_rows(0)
NO_ENCOUNTERS = Encounters(
    first_slot=_NONE,
    windows=_NONE,
    firsts=_NO_PAIRS,
    carried=_NO_PAIRS,
    touched=_NONE,
    codes=np.empty((0, 0), np.uint8),
    weights=_NO_ROWS,
    seen=_NONE,
    sums=_NO_ROWS,
    changes=_NO_ROWS,
)


class Weights(NamedTuple):
    """Each array has an entry for each of the KNOTS. Between two knots, their entries are blended.

    `inputs` has a row for each code, and `tile` weighs the `EdgeWindows.features`. `hole` has a
    cost for each distance from the hole to its home, up to HOLE_FAR.
    """

    inputs: Array
    tile: Array
    hole: Array

    def at(self, astray: float) -> "Weights":
        """The single entry that suits a position with some share of its tiles astray."""
        shares = blend(astray)
        return Weights(*(np.einsum("k,k...", shares, entries) for entries in self))


def blend(astray: float) -> Array:
    """How much each knot counts, for a share of tiles astray."""
    return np.asarray(1 - abs(astray - KNOTS) / KNOTS[1]).clip(0)


@derived
def shipped(shifts_one_tile: bool) -> Weights:
    name = "encounters-one.npz" if shifts_one_tile else "encounters-several.npz"
    with files(__package__).joinpath(name).open("rb") as file, np.load(file) as stored:
        return Weights(**{key: array.astype(float) for key, array in stored.items()})


class EdgeWindows:
    """What the score needs to know of the graph on which some moves take a hole.

    `apart` has the number of steps between each two cells. The cost of tile t on cell c is a
    weighted sum of the column `kinds[size * t + c]` of `features`. Slot s is filled by `cells[s]`.
    """

    def __init__(self, moves: MoveArrays, size: int):
        arrows = np.column_stack((moves.source, moves.target))
        arrows = np.vstack([arrows, arrows[:, ::-1]])
        self.apart = apart = distance_table(arrows, size)
        # The features depend only on a tile's two distances, so each mixture is listed once.
        near = apart.clip(max=_FARTHEST)
        soft = softened(arrows, apart).clip(max=_FARTHEST * PARTS)
        steps, parts = np.indices((int(near.max()) + 1, int(soft.max()) + 1)).reshape(2, -1)
        self.kinds, lengths = (near * (soft.max() + 1) + soft).ravel(), parts / PARTS
        self.features = np.array(
            [*(steps > far for far in range(4)), steps, lengths, lengths**2 / 4]
        )
        edges = np.argwhere(np.triu(apart == 1))
        # Each side of each edge has a slot for its own cell, and for each neighbour off the edge.
        sides = np.vstack([edges, edges[:, ::-1]])
        is_slot = apart[:, sides[:, 0]] <= 1
        is_slot[sides[:, 1], range(len(sides))] = False
        self.cells, side = np.nonzero(is_slot)
        self._sides = CODES * (side >= len(edges))
        self._hole_codes = self._sides + _HOLE_CODES[1 * (self.cells == sides[side, 0])]
        first_slot = np.searchsorted(self.cells, range(size + 1)).astype(np.uint32)
        windows = (side % len(edges)).astype(np.uint32)
        self._blank = _effects(moves, np.split(windows, first_slot[1:-1]))._replace(
            first_slot=first_slot,
            windows=windows,
            codes=self._codes(sides, side),
            seen=np.empty(size, np.uint32),
            sums=aligned_rows(len(edges)),
        )
        self.nbytes = self._blank.codes.nbytes + apart.nbytes + self.kinds.nbytes

    def _codes(self, sides: Array, side: Array) -> NDArray[np.uint8]:
        """A slot lies on the row `side` of `sides`, which has the edge's nearer cell first."""
        cells, (near, far), size = self.cells, sides[side].T, len(self.apart)
        is_on_edge = cells == near
        codes = np.full((size + 1, len(cells)), 2 * CODES, np.uint8)
        for row, steps in zip(codes, self.apart.astype(np.int64), strict=False):
            checkpoint()
            here = steps[cells]
            to_edge, across = here - steps[near], steps[near] - steps[far]
            ways = np.bincount(sides[:, 0], steps[sides[:, 1]] < steps[sides[:, 0]], size)
            has_other_way = ways[cells] > (np.where(is_on_edge, across, to_edge) > 0)
            to_edge = np.where(is_on_edge, _ON_THE_EDGE, to_edge + 1)
            parts = here.clip(max=_FAR), has_other_way, to_edge, across + 1
            row[:] = self._sides + np.ravel_multi_index(parts, _CODE_SHAPE)
        return codes

    def encounters(self, colours: Longs) -> Encounters:
        """The network for a goal, which must still be `weighted`.

        A tile that does not matter is as good as at home, wherever it is.
        """
        codes = self._blank.codes.copy()
        codes[:-1][colours == WILD] = codes[self.cells, range(len(self.cells))]
        codes[:-1][colours == HOLE] = self._hole_codes
        return self._blank._replace(codes=codes)


def _effects(moves: MoveArrays, windows_of: list[Indices]) -> Encounters:
    """Only the fields that say what each move changes, from the windows that see each cell."""
    touched = [
        sorted({window for cell in cells for window in windows_of[cell].tolist()})
        for cells in np.split(moves.image, moves.first_shift[1:-1])
    ]
    first_touched = np.cumsum([0, *map(len, touched)])
    return NO_ENCOUNTERS._replace(
        firsts=np.column_stack((moves.first_shift, first_touched)).astype(np.uint32),
        carried=np.column_stack((moves.image, moves.shifted)).astype(np.uint32),
        touched=np.concatenate(touched).astype(np.uint32),
    )
