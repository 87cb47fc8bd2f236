"""Which points of a rule with no hole are neighbours, found from the moves alone.

Where a move shifts many tiles, their distances from home say little. But some set of pairs of
points may be *nearly kept*: each move takes most of its pairs to other pairs of the set. Adjacent
pancakes are such a set, since a flip parts just one pair, and so is the ring of TopSpin.
"""

import numpy as np
from numpy.typing import NDArray

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import checkpoint
from slidegroup.runtime.compiled import kernel
from slidegroup.solvers.beam.moves import Indices, Longs

# A set is grown from each of a few pairs. Large rules get fewer, as each takes longer.
_MOST_SEEDS, _FEWEST_SEEDS, _IMAGES_FOR_ALL_SEEDS = 10, 3, 500_000
_PAIRS_PER_POINT = 2
# On average, a move may part no more than this share of a set.
_MOST_PARTED, _WORSE = 0.25, 2


def neighbours(images: Indices) -> list[Array]:
    """The best-kept sets, as square tables of truth values. `images` has a row for each move.

    One set may be undirected and one directed. Tiles that can be turned over need the second.

    >>> flips = [[*range(top)[::-1], *range(top, 12)] for top in range(2, 13)]
    >>> {abs(a - b) for a, b in np.argwhere(neighbours(np.uint32(flips))[0]).tolist()}
    {1}
    """
    size = images.shape[1]
    moved = images != np.arange(size)
    # The likeliest neighbours of a point are shifted by nearly the same moves. That tells most for
    # a point that about half of the moves shift or, if moves are few, for one that they all do.
    counts = moved.sum(axis=0)
    point = int((abs(2 * counts - len(images)) if 2 * len(images) > size else -counts).argmin())
    partners = np.argsort((moved != moved[:, [point]]).sum(axis=0), kind="stable")
    seeds = np.clip(_IMAGES_FOR_ALL_SEEDS // images.size, _FEWEST_SEEDS, _MOST_SEEDS)
    ahead, back = (np.ascontiguousarray(t.T, np.uint32) for t in (images, np.argsort(images)))
    sets, least = list[Array](), 1.0
    for directed in False, True:
        # Directions are worth minding only if the moves keep them nearly as well.
        least, best = min(_MOST_PARTED, _WORSE * least), np.zeros((size, size), bool)
        for partner in partners[partners != point][:seeds]:
            checkpoint()
            pairs = np.full((_PAIRS_PER_POINT * size + 1, 2), (point, partner), np.int64)
            votes, inside = np.zeros((size, size), np.int32), np.zeros((size, size), bool)
            parted, count = _grow(ahead, back, moved.sum(axis=1), directed, pairs, votes, inside)
            if parted < least:
                least, best[:] = parted, False
                best[*pairs[:count].T] = True
        best = best if directed else best | best.T
        if best.any() and not (directed and (best & best.T).sum() > best.sum() / 2):
            sets.append(best)
    return sets


@kernel
def _grow(
    ahead: Indices,
    back: Indices,
    weights: Longs,
    directed: bool,
    pairs: Longs,
    votes: NDArray[np.int32],
    inside: NDArray[np.bool_],
) -> tuple[float, int]:
    """Fill `pairs` from its first row, each time adding the pair with the most votes.

    A move that shifts both points of a pair in the set votes for the pair that it takes them to,
    with its weight. Returns the least share of the set that a move parts at any stage, and the
    size of the set then. A set that is never parted, such as the faces of each piece, is of no use.
    """
    size, moves = ahead.shape
    # For each point, the partner that has the most votes.
    favourites, kept, least, best = np.arange(size), 0, 1.0, 0
    for count in range(1, len(pairs)):
        a, b = pairs[count - 1, 0], pairs[count - 1, 1]
        for move in range(moves):
            kept += inside[back[a, move], back[b, move]]
        inside[a, b], inside[b, a] = True, inside[b, a] or not directed
        for move in range(moves):
            c, d = np.int64(ahead[a, move]), np.int64(ahead[b, move])
            kept += inside[c, d]
            if c != a and d != b and not (inside[c, d] or inside[d, c]):
                c, d = (c, d) if directed or c < d else (d, c)
                votes[c, d] += weights[move]
                favourites[c] = d if votes[c, d] > votes[c, favourites[c]] else favourites[c]
        parted = 1 - kept / (moves * count)
        if 2 * count >= size and 0 < parted < least:
            least, best = parted, count
        votes[a, b] = votes[b, a] = 0
        for point in range(size):
            for end in a, b:
                if votes[end, point] > votes[end, favourites[end]]:
                    favourites[end] = point
        top = a
        for point in range(size):
            if votes[point, favourites[point]] > votes[top, favourites[top]]:
                top = point
        if not votes[top, favourites[top]]:
            break
        pairs[count, 0], pairs[count, 1] = top, favourites[top]
    return least, best
