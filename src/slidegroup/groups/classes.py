"""Conjugacy classes of a group that is small enough to list."""

from typing import NamedTuple

import numpy as np

from slidegroup.groups.listing import Listing, Rows, joined
from slidegroup.groups.permutation import Permutation
from slidegroup.runtime.cache import derived


class ConjugacyClass(NamedTuple):
    """A conjugacy class of a group: one `representative` element, and the `size` of the class."""

    representative: Permutation
    size: int


def classes_by_leader(listing: Listing) -> dict[int, ConjugacyClass]:
    """Each class by its least row. They are sorted by order, cycle type and size."""
    leaders, sizes = np.unique(class_leaders(listing), return_counts=True)
    classes = map(ConjugacyClass, map(listing.permutation, leaders), sizes.tolist())
    return dict(sorted(zip(leaders.tolist(), classes, strict=True), key=_usual_order))


def _usual_order(entry: tuple[int, ConjugacyClass]) -> tuple[int, tuple[int, ...], int]:
    element, size = entry[1]
    return element.order, element.cycle_type, size


@derived
def class_leaders(listing: Listing) -> Rows:
    """For each row, the least row of its class."""
    leaders = listing.rows
    for generator in listing.generators:
        leaders = joined(leaders, listing.conjugates(listing.rows, generator))
    return leaders
