"""A direct factor of a group: a group on some of the points, in the simplest form that fits."""

import math
from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import NamedTuple

from slidegroup.groups.chain import Chain
from slidegroup.groups.decomposition import Decomposition
from slidegroup.groups.extension import Extension, extension_of
from slidegroup.groups.orbits import independent_parts, orbits_of
from slidegroup.groups.orders import product_of
from slidegroup.groups.parts import find_parts
from slidegroup.groups.permutation import (
    Images,
    compose,
    cycles_of,
    inverse,
    is_even,
    restrict,
    restrict_all,
)
from slidegroup.groups.standard import Giant, Rotations, jordan_prime
from slidegroup.runtime.cache import derived

# Groups that are held part by part, and that may be too large for a stabiliser chain.
Decomposed = Decomposition | Extension
Action = Giant | Rotations | Chain | Decomposed

# On fewer points a stabiliser chain is as quick as anything.
_FEWEST_TO_DECOMPOSE = 16
# So for those it is not worth searching long for Jordan's proof either.
_FEW_TRIES = 80


class Factor(NamedTuple):
    """`action` numbers the points of `support` from 0, in the order given."""

    support: tuple[int, ...]
    action: Action

    def holds(self, images: Images) -> bool:
        """Whether what a permutation does to the support is in the factor.

        The permutation must send the support to itself.
        """
        if isinstance(self.action, Giant) and len(self.support) == len(images) - 1:
            # The one other point is fixed, so a huge board is spared the renumbering.
            return images in self.action
        return restrict(images, self.support) in self.action

    def chain(self) -> Chain:
        """A stabiliser chain of the action, for the few algorithms that cannot do without one."""
        return self.action if isinstance(self.action, Chain) else _chain_of(self.action)

    def orbits(self) -> list[tuple[int, ...]]:
        if isinstance(self.action, Giant | Rotations):
            return [tuple(sorted(self.support))]
        orbits = orbits_of(range(len(self.support)), self.action.generators)
        return [tuple(sorted(self.support[point] for point in orbit)) for orbit in orbits]

    def centre(self) -> list["Factor"]:
        """The factors of its centre."""
        if isinstance(self.action, Decomposition) and self.action.is_only_rings:
            return [self]
        return factorise_on(self.support, self.action.central())

    def transitivity(self) -> int:
        """The greatest k such that any k of its points can be sent to any k."""
        action = self.action
        if isinstance(action, Giant):
            return action.degree - (2 if action.alternating else 0)
        if isinstance(action, Rotations):
            return 2 if action.degree == 2 else 1
        if isinstance(action, Decomposed):
            # If it has just one orbit, then it has blocks.
            return int(len(self.orbits()) == 1)
        sizes = [len(level.transversal) for level in action.levels] + [1]
        return next((k for k, size in enumerate(sizes) if size != action.degree - k), action.degree)

    def stabiliser(self, points: Collection[int]) -> list["Factor"]:
        """The factors of the subgroup that fixes each of `points`."""
        fixed = [index for index, point in enumerate(self.support) if point in points]
        if not fixed:
            return [self]
        if isinstance(self.action, Rotations):
            return []
        if isinstance(self.action, Giant):
            rest = tuple(point for point in self.support if point not in points)
            return giant_factors(rest, self.action.alternating)
        if isinstance(self.action, Decomposed):
            return self._stabiliser_by_sampling(self.action, fixed)
        chain = Chain(len(self.support), self.action.generators, base=fixed)
        return factorise_on(self.support, chain.stabiliser_generators(len(fixed)))

    def _stabiliser_by_sampling(self, action: Decomposed, fixed: Sequence[int]) -> list["Factor"]:
        """Gathers random elements of the stabiliser until they generate a group of its order."""
        colours = [-1] * action.degree
        for point in fixed:
            colours[point] = point
        order = action.order // product_of(action.orbit_powers(colours))
        random, elements, factors = Random(0), list[Images](), list[Factor]()
        while math.prod(factor.action.order for factor in factors) < order:
            for _ in range(max(3, len(elements))):
                element = action.random_element(random)
                back = action.transporter(compose(inverse(element), colours), colours)
                assert back is not None, "the inverse of the element would do"
                elements.append(compose(element, back))
            factors = factorise_on(self.support, elements)
        return factors


@derived
def _chain_of(action: Action) -> Chain:
    return Chain(action.degree, action.generators)


def giant_factors(support: tuple[int, ...], alternating: bool) -> list[Factor]:
    """The giant on some points, as a list of one factor. It is empty if the giant is trivial."""
    if len(support) < (3 if alternating else 2):
        return []
    return [Factor(support, Giant(len(support), alternating))]


def factorise(generators: Iterable[Images]) -> list[Factor]:
    """The group that some permutations generate, as factors that move no common point."""
    parts = independent_parts(dict.fromkeys(generators))
    return [_recognise(tuple(sorted(support)), members) for support, members in parts]


def factorise_on(points: Sequence[int], generators: Iterable[Images]) -> list[Factor]:
    """As `factorise`, for permutations that number some points from 0, in the order given."""
    return [Factor(compose(inner, points), action) for inner, action in factorise(generators)]


def _recognise(support: tuple[int, ...], generators: Sequence[Images]) -> Factor:
    if len(generators) == 1 and len(cycles := cycles_of(generators[0])) == 1:
        return Factor(cycles[0], Rotations(len(support)))
    degree = len(support)
    local = restrict_all(generators, support) if degree < len(generators[0]) else generators
    is_small = degree < _FEWEST_TO_DECOMPOSE
    if not jordan_prime(degree, local, _FEW_TRIES if is_small else None):
        action = (None if is_small else _decomposed(local)) or Chain(degree, local)
        if 2 * action.order < math.factorial(degree):
            return Factor(support, action)
    return Factor(support, Giant(degree, all(map(is_even, local))))


def _decomposed(generators: Sequence[Images]) -> Decomposed | None:
    """The group by its parts, unless all its points would need a chain anyway."""
    parts, rest = find_parts(generators)
    if extension := extension_of(generators, rest):
        return extension
    return Decomposition(generators, parts, rest) if parts else None
