"""Composition factors: the simple groups that a group is built from.

Only the factors that are not abelian are searched for. What they leave of the order is made up of
cyclic groups of prime order.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from slidegroup.groups.chain import Chain
from slidegroup.groups.decomposition import Decomposition
from slidegroup.groups.extension import Extension
from slidegroup.groups.factor import Action, factorise
from slidegroup.groups.imprimitivity import Blocks, smallest_blocks
from slidegroup.groups.normal import image_and_kernel, perfect_core
from slidegroup.groups.orbits import orbits_of
from slidegroup.groups.orders import prime_powers
from slidegroup.groups.permutation import Images, order_of
from slidegroup.groups.simple import linear_order, simple_name
from slidegroup.groups.standard import Giant, Rotations
from slidegroup.groups.wreath import Wreath
from slidegroup.runtime.errors import InputError


class Unfactored(InputError):
    """A primitive group is of a kind that is not taken apart. It has at least 3,125 points."""


class Simple(NamedTuple):
    """A simple group that is not abelian, with the primes of its order."""

    name: str
    powers: Counter[int]

    @property
    def size(self) -> float:
        """The logarithm of the order, which is enough to sort by."""
        return sum(power * math.log(prime) for prime, power in self.powers.items())


def composition_factors(actions: Iterable[Action]) -> dict[str, int]:
    """How often each simple group occurs in a direct product, the largest first."""
    left, found = Counter[int](), list[Simple]()
    for action in actions:
        left.update(action.order_powers())
        found += simple_factors(action)
    for simple in found:
        left.subtract(simple.powers)
    names = Counter(simple.name for simple in sorted(found, key=lambda simple: -simple.size))
    return {**names} | {f"C{prime}": n for prime, n in sorted((+left).items(), reverse=True)}


def simple_factors(action: Action | Wreath) -> list[Simple]:
    """The composition factors that are not abelian."""
    if isinstance(action, Rotations):
        return []
    if isinstance(action, Giant):
        powers = Giant(action.degree, alternating=True).order_powers()
        return [Simple(f"A{action.degree}", powers)] if action.degree >= 5 else []
    if isinstance(action, Wreath):
        each = _of_generators(action.commutators.generators)
        return simple_factors(Giant(action.count, alternating=True)) + each * action.count
    if isinstance(action, Decomposition):
        # The laws take away only an abelian quotient of the product of the parts.
        return [simple for part in action.parts for simple in simple_factors(part.action)]
    if isinstance(action, Extension):
        return simple_factors(action.kernel) + _of_generators(list(action.cosets))
    return _of_chain(action)


def _of_generators(generators: Sequence[Images]) -> list[Simple]:
    return [simple for _, action in factorise(generators) for simple in simple_factors(action)]


def _of_chain(group: Chain) -> list[Simple]:
    """An orbit or a block system splits a group into its action there and that action's kernel."""
    powers = group.order_powers()
    # The order of a simple group that is not abelian has three primes, and is a multiple of 4.
    if len(powers) < 3 or powers[2] < 2:
        return []
    orbits = orbits_of(range(group.degree), group.generators)
    if len(orbits) > 1:
        blocks: Blocks = [(point,) for point in max(orbits, key=len)]
    else:
        blocks = smallest_blocks(group.generators) or []
    if blocks:
        image, kernel = image_and_kernel(group, blocks)
        return _of_chain(image) + _of_generators(kernel)
    core = perfect_core(group)
    return _of_chain(core) if core.order < group.order else _of_perfect_primitive(group)


def _of_perfect_primitive(group: Chain) -> list[Simple]:
    """By the O'Nan-Scott theorem, such a group is affine, is T x T for a simple T, or is simple.

    The theorem's other cases permute at least five copies of a simple group, as the group is
    perfect, and so have a degree that is a fifth power or higher.
    """
    degree, order = group.degree, group.order
    powers = prime_powers(degree)
    exponent = math.gcd(*powers.values())
    if 2 * order < math.factorial(degree) and any(
        exponent % copies == 0 and degree >= 5**copies for copies in range(5, exponent + 1)
    ):
        raise Unfactored(
            f"the composition factors of a primitive group on {degree:,} points are past the limit"
        )
    if len(powers) == 1 and exponent > 1 and not _has_a_simple_action(degree, order):
        return _of_generators(group.stabiliser_generators(1))
    if order == degree**2 and simple_name(degree):
        return _of_generators(group.stabiliser_generators(1)) * 2
    name = simple_name(order) or f"simple of order {order}"
    # Every maximal subgroup of A8 has an element of order 6, and PSL(3,4) has none.
    if name == "A8" and not any(order_of(element) == 6 for element in group.elements(1)):
        name = "PSL(3,4)"
    return [Simple(name, group.order_powers())]


def _has_a_simple_action(degree: int, order: int) -> bool:
    """Guralnick's list of simple groups on p^d points, d > 1. No affine group has such an order."""
    if 2 * order == math.factorial(degree) or (degree, order) == (27, 25_920):
        return True
    return any(
        q**n - 1 == degree * (q - 1) and order * (q - 1) * math.gcd(n, q - 1) == linear_order(n, q)
        for q in range(2, degree)
        for n in range(2, degree.bit_length() + 1)
    )
