"""A learned score for a hole on a graph: how the ways of two nearby tiles meet.

The tiles' distances do not tell two tiles that can go home one behind the other from two that must
pass each other. So each two cells within two steps of each other are a *link*. Each of their tiles
gets a code, for how far it is from home and how much nearer it would be on the other cell, and the
link costs a weight for its two codes. Linear conflicts are a special case of this.

What counts most changes on the way. At first every step towards home is as good as another, and
near the end the far tiles matter most. So the weights depend on the share of the tiles astray.

The codes mean the same on every graph, so the weights are learned once, by
`scripts/train_encounters.py`. One set is for moves that shift one tile, and one for the rest.
"""

from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slidegroup.model.arrays import Array
from slidegroup.model.distance_table import distance_table
from slidegroup.runtime.budget import checkpoint
from slidegroup.runtime.cache import derived
from slidegroup.runtime.compiled import at
from slidegroup.solvers.beam.distances import PARTS, softened
from slidegroup.solvers.beam.kernels import HOLE, WILD
from slidegroup.solvers.beam.moves import FIRST_SWAP, Indices, Longs, MoveTable

# A weight of 1 is stored as UNIT.
UNIT = 64
RADIUS = 2
# Distances from home are told apart up to these, for a tile and for the hole.
_FAR, HOLE_FAR = 3, 5
# Beyond this distance, a tile costs no more.
_FARTHEST = 80
_GAINS = 2 * RADIUS + 1
# Each length of link has its own codes: those of tiles, and then one for a hole.
_HOLE_CODE = (_FAR + 1) * _GAINS
_CODES_A_LENGTH = _HOLE_CODE + 1
# The last code is for a tile that does not matter, and its weights are 0.
CODES = RADIUS * _CODES_A_LENGTH + 1
# The shares of tiles astray for which weights are learned.
KNOTS = np.linspace(0, 1, 5)
# The table of weights is kept flat, with rows of this length, which makes it quicker to read.
_ROW = 64


class Encounters(NamedTuple):
    """A link has two *ends*, and `codes[t, e]` is the code of tile t when it lies on end e.

    The ends on cell c are numbered from `first[c]` up to `first[c + 1]`. Each has a row of
    `facing`, with the cell and the number of the link's other end.
    """

    first: Indices
    facing: Indices
    codes: NDArray[np.uint8]
    weights: NDArray[np.int16]

    def change(self, moves: MoveTable, board: Indices, move: int) -> int:
        """The move is played one cell at a time, and then taken back."""
        first, facing, codes, weights = self
        if not len(first):
            return 0
        start, end = moves.table[move, FIRST_SWAP], moves.table[move + 1, FIRST_SWAP]
        total = 0
        for swap in range(start, end):
            cell, other = moves.swaps[swap, 0], moves.swaps[swap, 1]
            old, new = board[cell], board[other]
            for _ in range(2):
                for own in range(first[cell], first[cell + 1]):
                    row = codes[board[facing[own, 0]], facing[own, 1]] * _ROW
                    total += weights[row + codes[new, own]] - weights[row + codes[old, own]]
                board[cell] = new
                cell, old, new = other, new, old
        for swap in range(np.int64(end) - 1, np.int64(start) - 1, -1):
            cell, other = moves.swaps[at(swap), 0], moves.swaps[at(swap), 1]
            board[cell], board[other] = board[other], board[cell]
        return total

    def weighted(self, links: Array) -> "Encounters":
        rows = np.pad(np.rint(UNIT * links), ((0, 0), (0, _ROW - CODES)))
        return self._replace(weights=rows.astype(np.int16).ravel())


NO_ENCOUNTERS = Encounters(
    np.empty(0, np.uint32),
    np.empty((0, 2), np.uint32),
    np.empty((0, 0), np.uint8),
    np.empty(0, np.int16),
)


class Weights(NamedTuple):
    """Each array has a row for each of the KNOTS. Between two knots, their rows are blended.

    `links` has a symmetric table for pairs of codes, and `tile` weighs the `Links.features`. `hole`
    has a cost for each distance from the hole to its home, up to HOLE_FAR.
    """

    links: Array
    tile: Array
    hole: Array

    def at(self, astray: float) -> "Weights":
        """The single row that suits a position with some share of its tiles astray."""
        return Weights(*(np.tensordot(blend(astray), rows, 1) for rows in self))


def blend(astray: Array | float) -> Array:
    """For a share of tiles astray, or for each of several, how much each knot counts."""
    return np.asarray(1 - abs(np.subtract.outer(astray, KNOTS)) / KNOTS[1]).clip(0)


@derived
def shipped(shifts_one_tile: bool) -> Weights:
    name = "encounters-one.npz" if shifts_one_tile else "encounters-several.npz"
    with files(__package__).joinpath(name).open("rb") as file, np.load(file) as stored:
        return Weights(**stored)


class Links:
    """What the score needs to know of a graph, whose edges are the rows of `edges`.

    `apart` has the number of steps between each two cells. The cost of tile t on cell c is a
    weighted sum of the column `kinds[size * t + c]` of `features`.
    """

    def __init__(self, edges: Array, size: int):
        self.apart = apart = distance_table(edges, size)
        # The features depend only on a tile's two distances, so each mixture is listed once.
        near = apart.clip(max=_FARTHEST)
        soft = softened(edges, apart).clip(max=_FARTHEST * PARTS)
        steps, parts = np.indices((int(near.max()) + 1, int(soft.max()) + 1)).reshape(2, -1)
        self.kinds, lengths = (near * (soft.max() + 1) + soft).ravel(), parts / PARTS
        self.features = np.array(
            [*(steps > far for far in range(4)), steps, lengths, lengths**2 / 4]
        )
        # Each link is listed from both of its ends, in the sequence of their cells.
        self.cells, self.others = np.nonzero((apart > 0) & (apart <= RADIUS))
        self.opposite = np.lexsort((self.cells, self.others))
        self._first = np.searchsorted(self.cells, range(len(apart) + 1)).astype(np.uint32)
        self._facing = np.column_stack((self.others, self.opposite)).astype(np.uint32)
        self._firsts = (apart[self.cells, self.others] - 1) * _CODES_A_LENGTH
        self._codes = np.empty((len(apart), len(self.cells)), np.uint8)
        for row, steps in zip(self._codes, apart.astype(np.int16), strict=True):
            checkpoint()
            here, there = steps[self.cells], steps[self.others]
            row[:] = self._firsts + here.clip(max=_FAR) * _GAINS + there - here + RADIUS
        self.nbytes = self._codes.nbytes + apart.nbytes + self.kinds.nbytes

    def encounters(self, colours: Longs) -> Encounters:
        """The links for a goal. They cost nothing until they are `weighted`."""
        codes = self._codes.copy()
        codes[colours == HOLE], codes[colours == WILD] = self._firsts + _HOLE_CODE, CODES - 1
        return Encounters(self._first, self._facing, codes, np.zeros(CODES * _ROW, np.int16))
