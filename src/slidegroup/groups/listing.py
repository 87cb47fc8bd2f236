"""Every element of a small group in one array, so that NumPy can work on all of them at once.

An element is known by its row. The identity is row 0.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from slidegroup.groups.chain import Chain
from slidegroup.groups.orders import abridged
from slidegroup.groups.permutation import Permutation
from slidegroup.groups.product import DirectProduct
from slidegroup.runtime.cache import remember
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import shorten

ELEMENT_LIMIT = 2_000_000
# Elements times points.
ENTRY_LIMIT = 40_000_000

Rows = NDArray[np.intp]


class Listing:
    """`elements[row]` is where that element sends each point."""

    def __init__(self, group: DirectProduct):
        if not is_listable(group):
            raise InputError(too_many(group))
        degree = len(group.labels)
        chain = Chain(degree, [generator.images for generator in group.generators])
        elements = np.arange(degree, dtype=np.min_scalar_type(degree))[None]
        for level in reversed(chain.levels):
            transversal = np.array(list(level.transversal.values()), elements.dtype)
            elements = transversal[:, elements].reshape(-1, degree)
        self.group, self.elements, self.base = group, elements, chain.base
        self.generators = self.find(np.array(chain.generators, np.intp).reshape(-1, degree))

    @property
    def nbytes(self) -> int:
        return 2 * self.elements.nbytes

    def __len__(self) -> int:
        return len(self.elements)

    @property
    def rows(self) -> Rows:
        return np.arange(len(self))

    def permutation(self, row: int) -> Permutation:
        return Permutation(tuple(self.elements[row].tolist()), self.group.labels)

    def row(self, element: Permutation | str) -> int:
        permutation = self.group.permutation(element)
        if permutation not in self.group:
            raise InputError(f"{shorten(str(permutation))} is not in the group")
        return int(self.find(np.array([permutation.images]))[0])

    def find(self, images: NDArray[np.integer]) -> Rows:
        """The rows of some elements. A permutation outside the group gets a wrong row."""
        rows = np.zeros(len(images), np.intp)
        for point, branches in zip(self.base, self._tree, strict=True):
            rows[:] = branches.take(rows * len(self.group.labels) + images[:, point])
        return rows

    def times(self, first: Rows | int, second: Rows | int) -> Rows:
        """The rows of `first` then `second`, pair by pair."""
        degree = len(self.group.labels)
        rows = np.zeros(np.broadcast(first, second).size, np.intp)
        starts = np.multiply(second, degree)
        for column, branches in zip(self._base_images, self._tree, strict=True):
            rows[:] = branches.take(rows * degree + self.elements.take(starts + column[first]))
        return rows

    def conjugates(self, rows: Rows | int, by: Rows | int) -> Rows:
        """The elements with their points renamed by others: the inverse of `by`, each, `by`."""
        return self.times(self.times(self.inverses[by], rows), by)

    def powers(self, rows: Rows, exponent: int) -> Rows:
        result = np.zeros_like(rows)
        for bit in f"{exponent:b}":
            result = self.times(result, result)
            if bit == "1":
                result = self.times(result, rows)
        return result

    @cached_property
    def inverses(self) -> Rows:
        sources = np.empty_like(self.elements)
        rows = self.rows
        for point, images in enumerate(self.elements.T):
            sources[rows, images] = point
        return self.find(sources)

    @cached_property
    def _base_images(self) -> NDArray[np.integer]:
        return np.ascontiguousarray(self.elements[:, self.base].T)

    @cached_property
    def _tree(self) -> list[NDArray[np.int32]]:
        """Tables that find an element's row from the images of the base points.

        Rows that agree on the first few base points lie together, in a run. Each base point has a
        table that takes a run and that point's image, and gives the shorter run within it.
        """
        tree, runs = [], np.zeros(1, np.intp)
        changed = np.zeros(len(self), bool)
        changed[0] = True
        for column in self._base_images:
            changed[1:] |= column[1:] != column[:-1]
            shorter = np.flatnonzero(changed)
            branches = np.zeros((len(runs), len(self.group.labels)), np.int32)
            numbers = np.arange(len(shorter))
            branches[numbers // (len(shorter) // len(runs)), column[shorter]] = numbers
            tree.append(branches.ravel())
            runs = shorter
        return tree


def listing_of(group: DirectProduct) -> Listing:
    # Equal groups with other generators list their elements differently.
    return remember((listing_of, group.labels, group.factors), lambda: Listing(group))


def is_listable(group: DirectProduct) -> bool:
    # The count of primes comes first, as a huge order is slow to multiply out.
    return sum(group.order_powers.values()) < 64 and group.order <= most_listed(group)


def most_listed(group: DirectProduct) -> int:
    """The limit on the order of a listed group with these points."""
    return min(ELEMENT_LIMIT, ENTRY_LIMIT // len(group.labels))


def too_many(group: DirectProduct) -> str:
    """Why a group cannot be listed."""
    return (
        f"this needs a list of the group's {abridged(group.order_powers)} elements, and the "
        f"limit on {len(group.labels):,} points is {most_listed(group):,}"
    )


def joined(leaders: Rows, images: Rows) -> Rows:
    """Merge the orbits that one more permutation connects.

    `leaders` gives the least member of each row's orbit, and so does the result.
    """
    leaders = leaders.copy()
    while (apart := leaders != leaders[images]).any():
        ours, theirs = leaders[apart], leaders[images[apart]]
        leaders[np.maximum(ours, theirs)] = np.minimum(ours, theirs)
        while (leaders != (further := leaders[leaders])).any():
            leaders = further
    return leaders
