"""How a group is held: order, membership and orbits, factor by factor."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from slidegroup.groups.factor import Factor, factorise
from slidegroup.groups.orders import Powers
from slidegroup.groups.permutation import Images, Permutation, assembled, compose, read_cycles


@dataclass(frozen=True, eq=False, repr=False)
class DirectProduct:
    """Factors that move no common point. Two products are equal if they have the same elements.

    `domain` is the points that count for orbits and transitivity: in a loop group, all but the
    hole's.
    """

    labels: tuple[str, ...]
    domain: tuple[int, ...]
    factors: tuple[Factor, ...]

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, DirectProduct)
            and (self.labels, self.order_powers) == (other.labels, other.order_powers)
            and all(generator in self for generator in other.generators)
        )

    def __hash__(self) -> int:
        return hash((len(self.labels), *self.order_powers.items()))

    def __contains__(self, element: Permutation | str) -> bool:
        return self.has(self.permutation(element).images)

    @cached_property
    def order(self) -> int:
        """The number of elements."""
        return math.prod(factor.action.order for factor in self.factors)

    @cached_property
    def order_powers(self) -> Powers:
        """The order, factored: the exponent of each prime, the least prime first."""
        powers: Counter[int] = Counter()
        for _, action in self.factors:
            powers.update(action.order_powers())
        return dict(sorted(powers.items()))

    @cached_property
    def generators(self) -> tuple[Permutation, ...]:
        """Some elements whose products give the whole group."""
        return tuple(
            Permutation(assembled(len(self.labels), [(support, generator)]), self.labels)
            for support, action in self.factors
            for generator in action.generators
        )

    @cached_property
    def orbit_leaders(self) -> tuple[int, ...]:
        """For each point, the least point of its orbit."""
        leaders = list(range(len(self.labels)))
        for factor in self.factors:
            for orbit in factor.orbits():
                for point in orbit:
                    leaders[point] = orbit[0]
        return tuple(leaders)

    def permutation(self, element: Permutation | str) -> Permutation:
        """Return a `Permutation` of this group's points, which need not be in the group.

        `element` is cycles as text, a `Permutation`, or one of SymPy's permutations.
        """
        if isinstance(element, str):
            return Permutation(read_cycles(element, self._points, len(self.labels)), self.labels)
        return Permutation(element, self.labels)

    def has(self, images: Images) -> bool:
        """Membership, for algorithms that hold plain images."""
        return self.first_stray(images) is None and all(f.holds(images) for f in self.factors)

    def orbit(self, point: int) -> list[int]:
        """The points that a point can be sent to, for algorithms that hold plain numbers."""
        leaders = self.orbit_leaders
        return [other for other in self.domain if leaders[other] == leaders[point]]

    def first_stray(self, images: Images) -> int | None:
        """A point that is sent out of its orbit, if there is one."""
        leaders = self.orbit_leaders
        if compose(images, leaders) == leaders:
            return None
        return next(p for p, q in enumerate(images) if leaders[p] != leaders[q])

    def random_element(self, random: Random | None = None) -> Permutation:
        """Return a uniformly random element, drawn from `random` if that is given."""
        random = random or Random()
        parts = ((support, action.random_element(random)) for support, action in self.factors)
        return Permutation(assembled(len(self.labels), parts), self.labels)

    def generated_by(self, generators: Iterable[Images]) -> Self:
        """The group of any permutations of these points."""
        return replace(self, factors=tuple(factorise(generators)))

    @cached_property
    def _points(self) -> dict[str, int]:
        return {label: point for point, label in enumerate(self.labels)}
