"""Work on many elements at once through a stabiliser chain, with no list of the whole group.

A *batch* is an array with the images of one element in each row.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from slidegroup.groups.chain import Chain
from slidegroup.groups.orbits import orbit_of
from slidegroup.groups.orders import prime_powers
from slidegroup.groups.permutation import Images, side_by_side
from slidegroup.groups.rows import picked
from slidegroup.runtime.budget import checkpoint

Batch = NDArray[np.integer]

# The most entries in a batch that is made here, give or take one level's branching.
_ENTRIES = 100_000


def batch_of(elements: Iterable[Images], degree: int) -> Batch:
    return np.array(list(elements), np.min_scalar_type(degree)).reshape(-1, degree)


def products(first: Batch, second: Batch) -> Batch:
    """`first` then `second`, row by row."""
    return _in_pieces(picked, second, first)


def _in_pieces(function: Callable[..., Batch], *batches: Batch) -> Batch:
    """NumPy's indices take eight bytes an entry, so a long batch is taken a piece at a time."""
    result, step = np.empty_like(batches[0]), 1 + _ENTRIES // batches[0].shape[1]
    for start in range(0, len(result), step):
        checkpoint()
        result[start : start + step] = function(*(each[start : start + step] for each in batches))
    return result


def having_order(batch: Batch, order: int) -> NDArray[np.intp]:
    """The numbers of the rows whose elements have exactly the given order."""
    points = np.arange(batch.shape[1])
    rows = np.flatnonzero((_powers(batch, order) == points).all(axis=1))
    for prime in prime_powers(order):
        rows = rows[(_powers(batch[rows], order // prime) != points).any(axis=1)]
    return rows


def _powers(batch: Batch, exponent: int) -> Batch:
    result = batch
    for bit in f"{exponent:b}"[1:]:
        result = products(result, result)
        result = products(result, batch) if bit == "1" else result
    return result


def conjugators(
    group: Chain, pairs: Sequence[tuple[Images, Images]], charge: Callable[[int], None]
) -> Iterator[Batch]:
    """In batches, every element x of a group with x^-1 a x = b for each pair (a, b).

    An element is chosen one base image after another. The equation says that x(a(p)) = b(x(p)), so
    with a base that follows the cycles of the a's, all but the first image in each of their orbits
    is forced. `charge` is told the size of each batch that is tried. A dead end gives an empty one.
    """
    degree, points = group.degree, np.arange(group.degree)
    sources, base = [a for a, _ in pairs], []
    for point in range(degree):
        if point not in base and len(orbit := orbit_of(point, sources)) > 1:
            base += orbit
    chain = Chain(degree, group.generators, base)
    levels = [level for level in chain.levels if len(level.transversal) > 1]
    transversals = [batch_of(level.transversal.values(), degree) for level in levels]
    # At each depth, the points that the later levels fix, and whose images are therefore decided.
    decided = [(batch_of(level.generators, degree) == points).all(axis=0) for level in levels]
    decided.append(np.ones(degree, bool))
    equations = [batch_of(pair, degree) for pair in pairs]

    def descend(batch: Batch, depth: int) -> Iterator[Batch]:
        charge(batch.size)
        for a, b in equations:
            known = decided[depth] & decided[depth][a]
            batch = batch[(batch[:, a[known]] == b[batch[:, known]]).all(axis=1)]
        if depth < len(levels) and len(batch):
            step = 1 + _ENTRIES // transversals[depth].size
            for start in range(0, len(batch), step):
                longer = batch[start : start + step, transversals[depth]]
                yield from descend(longer.reshape(-1, degree), depth + 1)
        else:
            yield batch

    return descend(batch_of([tuple(range(degree))], degree), 0)


class Homomorphism:
    """The map that sends the generators of a group to some images.

    There may be no such map, so ask `is_embedding` before calling it.

    It is held as its graph: the group of the pairs (element, image), on two copies of the points.
    """

    def __init__(self, source: Chain, images: Sequence[Images]):
        self.source, self.images = source, images
        pairs = map(side_by_side, source.generators, images)
        self._graph = Chain(2 * source.degree, pairs, source.base)

    @property
    def is_embedding(self) -> bool:
        """Whether it is well defined, and one to one."""
        order = self.source.order
        return self._graph.order == order and Chain(self.source.degree, self.images).order == order

    def __call__(self, batch: Batch) -> Batch:
        return _in_pieces(self._sifted, batch)

    def _sifted(self, batch: Batch) -> Batch:
        """Sifting a pair (element, identity) leaves the pair (identity, inverse of the image)."""
        degree = self.source.degree
        copy = np.broadcast_to(np.arange(degree, 2 * degree), batch.shape)
        residues = np.hstack([batch[:, self.source.base], copy])
        for level in self._graph.levels:
            inverses = np.zeros((degree, 2 * degree), np.int32)
            inverses[list(level.inverses)] = list(level.inverses.values())
            residues = inverses.take(residues[:, :1] * (2 * degree) + residues[:, 1:])
        return residues.argsort(axis=1)
