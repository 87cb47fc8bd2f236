"""Conjugacy classes of a group that is small enough to list."""

import math
from typing import NamedTuple

import numpy as np

from slidegroup.groups.listing import Listing, Rows, joined, listing_of
from slidegroup.groups.permutation import Permutation
from slidegroup.groups.product import DirectProduct
from slidegroup.runtime.cache import derived


class ConjugacyClass(NamedTuple):
    representative: Permutation
    size: int


def conjugacy_classes(group: DirectProduct) -> tuple[ConjugacyClass, ...]:
    """The classes of a group that can be listed, by order, cycle type and size.

    >>> import slidegroup as sg
    >>> [size for _, size in conjugacy_classes(sg.loop_group("swap:cube"))]
    [1, 21, 56, 42, 24, 24]
    """
    listing = listing_of(group)
    leaders, sizes = np.unique(class_leaders(listing), return_counts=True)
    classes = map(ConjugacyClass, map(listing.permutation, leaders), sizes.tolist())
    return tuple(sorted(classes, key=lambda each: class_key(*each)))


def class_key(representative: Permutation, size: int) -> tuple[int, tuple[int, ...], int]:
    """The key that puts classes in their usual order."""
    lengths = representative.cycle_type
    return math.lcm(*lengths), lengths, size


@derived
def class_leaders(listing: Listing) -> Rows:
    """For each row, the least row of its class."""
    leaders = listing.rows
    for generator in listing.generators:
        leaders = joined(leaders, listing.conjugates(listing.rows, generator))
    return leaders
