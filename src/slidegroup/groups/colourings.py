"""A group acting on colourings of its points: which can be carried to which, and in how many ways.

A colouring is a sequence with a number for each point.
"""

from collections import Counter

from slidegroup.groups.factor import Factor
from slidegroup.groups.orders import product_of
from slidegroup.groups.permutation import Colouring, Images, assembled, compose
from slidegroup.groups.product import DirectProduct


def transporter(group: DirectProduct, have: Colouring, want: Colouring) -> Images | None:
    """An element that takes each point to one where its colour is wanted, if there is one.

    >>> import slidegroup as sg
    >>> turns = sg.loop_group("2x2")
    >>> transporter(turns, [5, 5, 7, 0], [7, 5, 5, 0])
    (1, 2, 0, 3)
    """
    parts = []
    for factor in group.factors:
        if (local := factor_transporter(factor, have, want)) is None:
            return None
        parts.append((factor.support, local))
    images = assembled(len(have), parts)
    return images if compose(images, want) == tuple(have) else None


def factor_transporter(factor: Factor, have: Colouring, want: Colouring) -> Images | None:
    """A transporter for the points of one factor, in the factor's own numbering."""
    support, action = factor
    return action.transporter(compose(support, have), compose(support, want))


def orbit_size(group: DirectProduct, colouring: Colouring) -> int:
    """How many different colourings the elements of the group make from this one."""
    return product_of(orbit_powers(group, colouring))


def orbit_powers(group: DirectProduct, colouring: Colouring) -> Counter[int]:
    """The `orbit_size`, as the exponent of each prime."""
    powers: Counter[int] = Counter()
    for support, action in group.factors:
        colours = compose(support, colouring)
        are_distinct = len(set(colours)) == len(colours)
        powers.update(action.order_powers() if are_distinct else action.orbit_powers(colours))
    return powers
