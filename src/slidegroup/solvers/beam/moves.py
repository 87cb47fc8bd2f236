"""A puzzle's moves, packed into the arrays that the beam and its scores read."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from slidegroup.model.arrays import Array, MoveArrays
from slidegroup.runtime.compiled import kernel

# Indices are unsigned, which spares Numba a test for negative ones at every look-up.
Indices = NDArray[np.uint32]
Longs = NDArray[np.int64]
Shorts = NDArray[np.uint16]

# The columns of `MoveTable.table`.
SOURCE, TARGET, UNDOER, FIRST_SHIFT, FIRST_SWAP = range(5)
NO_MOVE = 2**32 - 1


class MoveTable(NamedTuple):
    """The moves from place p are numbered from `first_from[p]` up to `first_from[p + 1]`.

    Each has a row of `table`. Its `shifts` say where it sends the tiles, and leave the hole out.
    Its `swaps` are exchanges of two points that together play the whole move in place. After the
    real moves, the table has one idle move for each place, with which a search starts.
    """

    first_from: Indices
    table: Indices
    shifts: Indices
    swaps: Indices
    # True if move number m is just swap number m, as with plain slides.
    simple: bool


def pack_moves(moves: MoveArrays, holes: Array, degree: int) -> MoveTable:
    """`holes` has a row for each place, which lists the points that are empty there."""
    places, sizes = np.arange(len(holes)), np.diff(moves.first_shift)
    empty = places[:, None] * degree + holes
    is_tile = ~np.isin(np.repeat(moves.source, sizes) * degree + moves.shifted, empty)
    first_shift = np.append(0, np.cumsum(is_tile))[moves.first_shift]
    first_swap, swaps = np.zeros_like(first_shift), np.zeros((len(is_tile), 2), np.uint32)
    _list_swaps(moves.first_shift, moves.shifted, moves.image, np.arange(degree), first_swap, swaps)
    columns = (
        np.append(moves.source, places),
        np.append(moves.target, places),
        np.pad(_undoers(moves, degree), (0, len(places)), constant_values=NO_MOVE),
        *(np.pad(first, (0, len(places) - 1), "edge") for first in (first_shift, first_swap)),
    )
    shifts = np.column_stack((moves.shifted, moves.image))[is_tile]
    first, table, shifts = (
        np.ascontiguousarray(part, np.uint32)
        for part in (moves.first, np.column_stack(columns), shifts)
    )
    return MoveTable(first, table, shifts, swaps[: first_swap[-1]], bool((sizes == 2).all()))


def images_of(moves: MoveArrays, degree: int) -> Indices:
    """A row for each move, with the point to which it sends each point."""
    images = np.tile(np.arange(degree, dtype=np.uint32), (len(moves.target), 1))
    images[np.repeat(range(len(images)), np.diff(moves.first_shift)), moves.shifted] = moves.image
    return images


def _undoers(moves: MoveArrays, degree: int) -> Array:
    """For each move, the first move that undoes it. Their effects are compared by hashing."""
    keys = np.random.default_rng(0).integers(-(2**63), 2**63, 2 * degree + len(moves.first))
    from_keys, to_keys, place_keys = np.split(keys, [degree, 2 * degree])

    def hashes(source: Array, target: Array, shifted: Array, image: Array) -> Array:
        sums = np.append(0, np.cumsum(from_keys[shifted] * to_keys[image]))
        places: Array = place_keys[source] + 3 * place_keys[target]
        return places + np.diff(sums[moves.first_shift])

    ahead = hashes(moves.source, moves.target, moves.shifted, moves.image)
    back = hashes(moves.target, moves.source, moves.image, moves.shifted)
    known, first = np.unique(ahead, return_index=True)
    found = np.searchsorted(known, back) % len(known)
    return np.where(known[found] == back, first[found], NO_MOVE)


@kernel
def _list_swaps(
    first_shift: Longs,
    shifted: Longs,
    image: Longs,
    onward: Longs,
    first_swap: Longs,
    swaps: Indices,
) -> None:
    """A cycle is played by exchanging its first point with each of the others in turn.

    `onward` is working space. It is the identity before and after each move.
    """
    count = 0
    for move in range(len(first_shift) - 1):
        for shift in range(first_shift[move], first_shift[move + 1]):
            onward[shifted[shift]] = image[shift]
        for shift in range(first_shift[move], first_shift[move + 1]):
            start = shifted[shift]
            while onward[start] != start:
                point = onward[start]
                swaps[count, 0], swaps[count, 1] = start, point
                onward[start], onward[point] = onward[point], point
                count += 1
        first_swap[move + 1] = count


@kernel
def play_moves(table: Indices, swaps: Indices, board: Indices, moves: Indices) -> None:
    for move in moves:
        for swap in range(table[move, FIRST_SWAP], table[move + 1, FIRST_SWAP]):
            a, b = swaps[swap, 0], swaps[swap, 1]
            board[a], board[b] = board[b], board[a]
