"""Stabiliser chains, by the deterministic Schreier-Sims algorithm, and searches down them."""

import math
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from itertools import islice
from random import Random
from typing import NamedTuple

from slidegroup.groups.orbits import orbit_of, orbits_of
from slidegroup.groups.orders import prime_powers
from slidegroup.groups.permutation import (
    Colouring,
    Images,
    compose,
    identity,
    inverse,
    order_of,
    power,
    side_by_side,
)
from slidegroup.groups.pieces import commuting_turns
from slidegroup.runtime.budget import checkpoint
from slidegroup.runtime.errors import OutOfTime

# Points permuted while one chain is built: about a minute's work.
WORK_LIMIT = 3_000_000_000
# Points held in its transversals: about a gigabyte.
SIZE_LIMIT = 50_000_000

_meter: ContextVar[Callable[[int], None] | None] = ContextVar("meter", default=None)


@contextmanager
def metered(charge: Callable[[int], None]) -> Iterator[None]:
    """Tell `charge` of the points that any chain permutes in this block. It may raise to stop."""
    token = _meter.set(charge)
    try:
        yield
    finally:
        _meter.reset(token)


class Level(NamedTuple):
    """The subgroup that fixes the earlier base points, and where it can send the next one."""

    point: int
    # For each place that the point can go to, an element that sends it there; and their inverses.
    transversal: dict[int, Images]
    inverses: dict[int, Images]
    generators: list[Images]


class Chain:
    """A group given by generators, with exact order, membership and uniform random elements.

    The base starts with the points of `base`, in that order, and grows as it must.

    The last `riders` points are only carried along: the chain is that of the group on the others.
    Elements that move nothing but riders are gathered in `leftovers`. If such elements are central,
    as they are wherever this is used, the leftovers generate them all.
    """

    def __init__(
        self, degree: int, generators: Iterable[Images], base: Sequence[int] = (), riders: int = 0
    ):
        self.degree = degree
        self.leftovers: dict[Images, None] = {}
        self._still = identity(degree - riders)
        self._identity = identity(degree)
        self._work = self._size = 0
        self.levels = [self._level(point) for point in base]
        for generator in generators:
            self.add(generator)

    def add(self, generator: Images) -> bool:
        """Enlarge the group, unless it has this element already."""
        if is_new := self._is_new(self.sift(generator)[0]):
            self._extend(0, generator)
            vars(self).pop("orbits", None)
        return is_new

    @property
    def base(self) -> tuple[int, ...]:
        """Points whose images decide an element."""
        return tuple(level.point for level in self.levels)

    @property
    def generators(self) -> list[Images]:
        """The generators that were given, less those that did not enlarge the group."""
        return self.stabiliser_generators(0)

    @property
    def order(self) -> int:
        return math.prod(len(level.transversal) for level in self.levels)

    @property
    def nbytes(self) -> int:
        """The size of the transversals and their inverses, by which the cache weighs a chain."""
        return 16 * self._size

    @cached_property
    def orbits(self) -> list[list[tuple[int, ...]]]:
        """For each depth, the orbits of the subgroup that fixes so many base points."""
        depths = range(len(self.levels) + 1)
        return [orbits_of(range(self.degree), self.stabiliser_generators(d)) for d in depths]

    def stabiliser_generators(self, depth: int) -> list[Images]:
        """Generators of the subgroup that fixes the first `depth` base points."""
        return self.levels[depth].generators if depth < len(self.levels) else []

    def __contains__(self, images: Images) -> bool:
        return self.sift(images)[0] == self._identity

    def sift(self, images: Images, depth: int = 0) -> tuple[Images, int]:
        """Undo an element level by level, for as long as the chain can.

        Returns what is left, which is the identity for a member, and the depth that was reached.
        """
        for level in self.levels[depth:]:
            image = images[level.point]
            if image != level.point:
                if image not in level.inverses:
                    break
                images = compose(images, level.inverses[image])
            depth += 1
        return images, depth

    def random_element(self, random: Random) -> Images:
        element = self._identity
        for level in reversed(self.levels):
            element = compose(element, random.choice(list(level.transversal.values())))
        return element

    def elements(self, depth: int = 0) -> Iterator[Images]:
        """Each element of the subgroup that fixes the first `depth` base points, identity first."""
        if depth >= len(self.levels):
            yield self._identity
            return
        for rest in self.elements(depth + 1):
            yield from (compose(rest, step) for step in self.levels[depth].transversal.values())

    def order_powers(self) -> Counter[int]:
        return prime_powers(self.order)

    def transporter(self, have: Colouring, want: Colouring) -> Images | None:
        return _Backtrack(self, have, want).completed(0, self._identity)

    def keepers(self, colours: Colouring) -> list[Images]:
        """Generators of the subgroup that keeps a colouring."""
        if len(set(colours)) == 1:
            return self.generators
        return _colour_stabiliser(self, colours)[0]

    def orbit_powers(self, colours: Colouring) -> Counter[int]:
        return prime_powers(self.order // _colour_stabiliser(self, colours)[1])

    def central(self) -> list[Images]:
        """Generators of the centre."""
        return common_elements(self, list(commuting_turns(self.degree, self.generators)))

    def without_riders(self) -> "Chain":
        size = len(self._still)
        chain = Chain(size, [])
        chain.levels = [
            Level(
                level.point,
                {point: images[:size] for point, images in level.transversal.items()},
                {point: images[:size] for point, images in level.inverses.items()},
                [images[:size] for images in level.generators],
            )
            for level in self.levels
        ]
        return chain

    def _is_new(self, residue: Images) -> bool:
        """Whether what is left after sifting moves more than riders."""
        if residue == self._identity:
            return False
        if residue[: len(self._still)] != self._still:
            return True
        self.leftovers[residue] = None
        return False

    def _level(self, point: int) -> Level:
        return Level(point, {point: self._identity}, {point: self._identity}, [])

    def _extend(self, depth: int, generator: Images) -> None:
        """Add a new generator at a depth, then each Schreier generator that the next one lacks."""
        if depth == len(self.levels):
            self.levels.append(self._level(next(p for p, q in enumerate(generator) if p != q)))
        level = self.levels[depth]
        level.generators.append(generator)
        pending = deque((element, generator) for element in level.transversal.values())
        while pending:
            self._charge(len(self.levels) - depth)
            product = compose(*pending.popleft())
            image = product[level.point]
            if image in level.transversal:
                residue, _ = self.sift(product, depth)
                if self._is_new(residue):
                    self._extend(depth + 1, residue)
            else:
                self._size += self.degree
                level.transversal[image], level.inverses[image] = product, inverse(product)
                pending.extend((product, other) for other in level.generators)

    def _charge(self, products: int) -> None:
        checkpoint()
        if charge := _meter.get():
            charge(products * self.degree)
        self._work += products * self.degree
        if self._work > WORK_LIMIT or self._size > SIZE_LIMIT or len(self.levels) > 500:
            raise OutOfTime(
                "the group is too large to work out: it needs a stabiliser chain on "
                f"{len(self._still):,} points, which is past the limit on size"
            )


class _Backtrack:
    """Matches one colouring with another, by choosing the image of each base point in turn.

    What is left of the chain keeps its orbits, so a choice is dropped as soon as one of those
    orbits has the wrong colours.
    """

    def __init__(self, chain: Chain, have: Colouring, want: Colouring):
        self._levels, self._have, self._want = chain.levels, tuple(have), want
        self._orbits = [
            [(orbit, sorted(compose(orbit, have))) for orbit in each] for each in chain.orbits
        ]

    def completed(self, depth: int, element: Images) -> Images | None:
        """A transporter that agrees with an element on the first `depth` base points."""
        checkpoint()
        wanted = compose(element, self._want)
        if wanted == self._have:
            return element
        if any(sorted(compose(orbit, wanted)) != colours for orbit, colours in self._orbits[depth]):
            return None
        level = self._levels[depth]
        steps = (s for p, s in level.transversal.items() if wanted[p] == self._have[level.point])
        return next(
            filter(None, (self.completed(depth + 1, compose(s, element)) for s in steps)), None
        )


def _colour_stabiliser(chain: Chain, colours: Colouring) -> tuple[list[Images], int]:
    """Generators of the subgroup that keeps a colouring, and that subgroup's order.

    It works from the end of the chain up. A base image needs no search if the elements found so
    far already reach it, or reach it from an image that has failed.
    """
    search, found, order = _Backtrack(chain, colours, colours), list[Images](), 1
    for depth, level in reversed(list(enumerate(chain.levels))):
        reached, failed = {level.point}, set[int]()
        for point, step in level.transversal.items():
            if point in reached or point in failed or colours[point] != colours[level.point]:
                continue
            if element := search.completed(depth + 1, step):
                found.append(element)
                reached = set(orbit_of(level.point, found))
            else:
                failed.update(orbit_of(point, found))
        order *= len(reached)
    return found, order


def common_elements(group: Chain, turns: Sequence[Images]) -> list[Images]:
    """Generators of what a group shares with the group of some permutations that commute with it.

    Each of those is added to the group, with a copy of itself on riders. A product that moves only
    riders then shows one that was in the group already.
    """
    degree = group.degree
    if len(turns) < 2:
        powers = (power(turn, times) for turn in turns for times in range(1, order_of(turn)))
        return list(islice(filter(group.__contains__, powers), 1))
    both = [side_by_side(generator, identity(degree)) for generator in group.generators]
    both += map(side_by_side, turns, turns)
    leftovers = Chain(2 * degree, both, group.base, riders=degree).leftovers
    found = (tuple(point - degree for point in each[degree:]) for each in leftovers)
    return Chain(degree, found).generators
