"""Many permutations or colourings at once, each a row of an array."""

from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from slidegroup.groups.chain import Chain
from slidegroup.groups.factor import Decomposed
from slidegroup.groups.product import DirectProduct
from slidegroup.groups.standard import Giant, Rotations
from slidegroup.runtime.budget import checked, checkpoint

Rows = NDArray[Any]

# A chain can treat all the rows at once. On more points it takes too long to build, and a
# decomposed group treats one row at a time.
_MOST_FOR_A_CHAIN = 150
# On more points than this, it is quicker to count a permutation's cycles than its inversions.
_MOST_FOR_INVERSIONS = 250


def picked(rows: Rows, columns: Rows) -> Rows:
    """Does what `np.take_along_axis` does, in half the time.

    If both hold permutations, each row of the result is that of `columns`, then that of `rows`.
    """
    taken: Rows = rows.take(columns + rows.shape[1] * np.arange(len(rows))[:, None])
    return taken


def inverses(rows: Rows) -> Rows:
    result = np.empty(rows.shape, rows.dtype)
    flat = rows + rows.shape[1] * np.arange(len(rows))[:, None]
    result.reshape(-1)[flat] = np.arange(rows.shape[1])
    return result


def sorting(rows: Rows) -> Rows:
    """A stable `argsort` of small numbers. Sorting them with their columns is far quicker."""
    keys = rows.astype(np.int32) << 16 | np.arange(rows.shape[1], dtype=np.int32)
    keys.sort()
    return keys & 0xFFFF


def are_odd(rows: Rows) -> Rows:
    """Whether each row is an odd permutation."""
    if rows.shape[1] > _MOST_FOR_INVERSIONS:
        odd_rows: Rows = (rows.shape[1] - _cycle_counts(rows)) % 2 == 1
        return odd_rows
    columns, odd = rows.T.astype(np.int16, order="C"), np.zeros(len(rows), bool)
    for point in range(1, len(columns)):
        odd ^= np.logical_xor.reduce(columns[:point] > columns[point])
    return odd


def _cycle_counts(rows: Rows) -> Rows:
    """Each point finds the least point of its cycle, by looking twice as far ahead each time."""
    points = least = np.arange(rows.size).reshape(rows.shape)
    ahead = rows + points[:, :1]
    for _ in range(rows.shape[1].bit_length()):
        least, ahead = np.minimum(least, least.take(ahead)), ahead.take(ahead)
    counts: Rows = (least == points).sum(axis=1)
    return counts


def random_elements(group: DirectProduct, count: int, random: np.random.Generator) -> Rows:
    """The images of uniformly random elements."""
    images = np.tile(np.arange(len(group.labels)), (count, 1))
    for factor in group.factors:
        support, action = factor
        local = np.tile(np.arange(len(support)), (count, 1))
        if isinstance(action, Giant):
            local = random.permuted(local, axis=1)
            if action.alternating:
                odd = are_odd(local)
                local[odd, :2] = local[odd, 1::-1]
        elif isinstance(action, Rotations):
            local = (local + random.integers(len(support), size=(count, 1))) % len(support)
        elif isinstance(action, Decomposed) and action.degree > _MOST_FOR_A_CHAIN:
            source = Random(int(random.integers(2**63)))
            for row in checked(range(count), 16):
                local[row] = action.random_element(source)
        else:
            for level in reversed(factor.chain().levels):
                steps = np.array(list(level.transversal.values()))
                local = steps[random.integers(len(steps), size=(count, 1)), local]
        images[:, support] = np.array(support)[local]
    return images


def transporters(group: DirectProduct, have: Rows, want: Rows) -> tuple[Rows, Rows]:
    """`colourings.transporter` for each row of `have`: whether it has one, and its images."""
    images, found = np.tile(np.arange(len(want)), (len(have), 1)), np.ones(len(have), bool)
    for factor in group.factors:
        support, action = factor
        points = np.array(support)
        mine, wanted = have[:, points], want[points]
        if isinstance(action, Giant):
            local = _by_counting(mine, wanted, action.alternating, found)
        elif isinstance(action, Rotations):
            local = _by_turning(mine, wanted)
        else:
            local = np.tile(np.arange(len(points)), (len(have), 1))
            if isinstance(action, Chain) or _is_for_a_chain(action, wanted):
                local = _Backtrack(factor.chain(), wanted).completed(0, mine, local)
            else:
                for row, colours in enumerate(checked(mine, 16)):
                    local[row] = action.transporter(colours.tolist(), wanted.tolist()) or local[row]
        images[:, points] = points[local]
    # Where a factor has no transporter, it has given some element that fails here.
    return found & (want[images] == have).all(axis=1), images


def _is_for_a_chain(action: Decomposed, want: Rows) -> bool:
    """With alike points a chain may have to backtrack without end, which the parts never do."""
    return action.degree <= _MOST_FOR_A_CHAIN and len(np.unique(want)) == len(want)


def _by_counting(have: Rows, want: Rows, alternating: bool, found: Rows) -> Rows:
    """Transporters in a giant, by matching the points of each colour in turn.

    A row's entry in `found` is set to False if its parity is wrong and no two points are alike.
    """
    wanting = np.argsort(want, kind="stable")
    sources = sorting(have)
    if alternating:
        odd = are_odd(sources) ^ are_odd(wanting[None])
        if len(pairs := np.flatnonzero(np.diff(want[wanting]) == 0)):
            pair = slice(pairs[0], pairs[0] + 2)
            sources[odd, pair] = sources[odd, pair][:, ::-1]
        else:
            found &= ~odd
    images: Rows = wanting[inverses(sources)]
    return images


def _by_turning(have: Rows, want: Rows) -> Rows:
    turns = np.zeros((len(have), 1), np.int64)
    for turn in range(len(want)):
        rows = np.flatnonzero(have[:, 0] == want[turn])
        turns[rows[(have[rows] == np.roll(want, -turn)).all(axis=1)]] = turn
    return (np.arange(len(want)) + turns) % len(want)


class _Backtrack:
    """The search of `Chain.transporter`, for all the rows at once.

    At each base point every row tries its first choice. The rows that fail then try their second.
    """

    def __init__(self, chain: Chain, want: Rows):
        self._chain, self._want = chain, want
        self._steps = [np.array(list(level.transversal.values())) for level in chain.levels]

    def completed(self, depth: int, have: Rows, elements: Rows) -> Rows:
        """Transporters that agree with the elements on `depth` base points, where any do."""
        checkpoint()
        wanted = self._want[elements]
        is_open = (wanted != have).any(axis=1)
        if depth == len(self._steps) or not is_open.any():
            return elements
        # The rest of the chain keeps its orbits, so each must have the right colours already.
        orbits = np.empty(len(self._want), np.int64)
        for number, orbit in enumerate(self._chain.orbits[depth]):
            orbits[list(orbit)] = number << 32
        is_open &= (np.sort(wanted + orbits) == np.sort(have + orbits)).all(axis=1)
        steps, point = self._steps[depth], self._chain.levels[depth].point
        untried = (wanted[:, steps[:, point]] == have[:, point, None]) & is_open[:, None]
        while len(rows := np.flatnonzero(untried.any(axis=1))):
            choices = untried[rows].argmax(axis=1)
            tried = self.completed(depth + 1, have[rows], picked(elements[rows], steps[choices]))
            works = (self._want[tried] == have[rows]).all(axis=1)
            untried[rows, choices] = untried[rows[works]] = False
            elements[rows[works]] = tried[works]
        return elements
