"""A learned score for a hole on a graph: how the ways of two nearby tiles meet.

The tiles' distances do not tell two tiles that can go home one behind the other from two that must
pass each other. So each two cells within two steps of each other are a *link*. Each of their tiles
gets a code, for how far it is from home and how much nearer it would be on the other cell, and the
link costs a weight for its two codes. Linear conflicts are a special case of this.

The codes mean the same on every graph, so the weights are learned once, by
`scripts/train_encounters.py`. One set is for moves that shift one tile, and one for the rest.
"""

from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import checkpoint
from slidegroup.runtime.cache import derived
from slidegroup.solvers.beam.kernels import HOLE, WILD
from slidegroup.solvers.beam.moves import Indices, Longs, MoveTable, play_moves

# A weight of 1 is stored as UNIT.
UNIT = 64
RADIUS = 2
# Distances from home are told apart up to this one.
_FAR = 3
_GAINS = 2 * RADIUS + 1
# Each length of link has its own codes: those of tiles, and then one for a hole.
_HOLE_CODE = (_FAR + 1) * _GAINS
_CODES_A_LENGTH = _HOLE_CODE + 1
# The last code is for a tile that does not matter, and its weights are 0.
CODES = RADIUS * _CODES_A_LENGTH + 1


class Encounters(NamedTuple):
    """`codes[t, e]` is the code of tile t when it is on end e of a link.

    Move m changes the links in the rows `first[m]` up to `first[m + 1]` of `changes`. A row has,
    for each of the two ends: its number, its cell, and the cell whose tile the move brings there.
    """

    first: Indices
    changes: Indices
    codes: NDArray[np.uint8]
    weights: NDArray[np.int16]

    def change(self, _moves: MoveTable, board: Indices, move: int) -> int:
        first, changes, codes, weights = self
        total = 0
        for row in range(first[move], first[move + 1]):
            one, other = changes[row, 0], changes[row, 3]
            total += weights[
                codes[board[changes[row, 2]], one], codes[board[changes[row, 5]], other]
            ]
            total -= weights[
                codes[board[changes[row, 1]], one], codes[board[changes[row, 4]], other]
            ]
        return total


class Weights(NamedTuple):
    """`links` is a symmetric table for pairs of codes. `tile` weighs the `tile_features`."""

    links: Array
    tile: Array


@derived
def shipped(shifts_one_tile: bool) -> Weights:
    name = "encounters-one.npz" if shifts_one_tile else "encounters-several.npz"
    with files(__package__).joinpath(name).open("rb") as file, np.load(file) as stored:
        return Weights(stored["links"], stored["tile"])


def tile_features(steps: Array, lengths: Array) -> Array:
    """What a tile's cost is a sum of, given its cell's steps from home and its soft distance."""
    return np.array([*(steps >= far for far in range(1, 5)), steps, lengths, lengths**2 / 4])


class Links:
    """The links of a graph, where `apart` has the number of steps between each two cells."""

    def __init__(self, apart: Array, moves: MoveTable):
        self._apart = apart
        # Each link is listed from both of its ends, in the sequence of their cells.
        self.cells, self.others = np.nonzero((apart > 0) & (apart <= RADIUS))
        self.opposite = np.lexsort((self.cells, self.others))
        once, rows = self.cells < self.others, []
        for move in np.arange(moves.first_from[-1], dtype=np.uint32)[:, None]:
            checkpoint()
            sources = np.arange(len(apart), dtype=np.uint32)
            play_moves(moves.table, moves.swaps, sources, move)
            is_shifted = sources != np.arange(len(apart))
            ends = np.flatnonzero(once & (is_shifted[self.cells] | is_shifted[self.others]))
            a, b = self.cells[ends], self.others[ends]
            rows.append(np.column_stack((ends, a, sources[a], self.opposite[ends], b, sources[b])))
        self._first = np.cumsum([0, *map(len, rows)], dtype=np.uint32)
        self._changes = np.concatenate(rows).astype(np.uint32)
        self.nbytes = self._changes.nbytes

    def encounters(self, colours: Longs, weights: Array) -> Encounters:
        apart = self._apart.astype(np.int16)
        firsts = (apart[self.cells, self.others] - 1) * _CODES_A_LENGTH
        codes = np.empty((len(colours), len(self.cells)), np.uint8)
        for row, steps in zip(codes, apart, strict=True):
            here, there = steps[self.cells], steps[self.others]
            row[:] = firsts + here.clip(max=_FAR) * _GAINS + there - here + RADIUS
        codes[colours == HOLE], codes[colours == WILD] = firsts + _HOLE_CODE, CODES - 1
        return Encounters(
            self._first, self._changes, codes, np.rint(UNIT * weights).astype(np.int16)
        )
