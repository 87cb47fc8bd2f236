"""Groups that need no stabiliser chain, and the proof that a group is a giant.

A giant is an alternating or symmetric group in its natural action.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from random import Random

from slidegroup.groups.orbits import orbit_of
from slidegroup.groups.orders import factorial_powers, multinomial_powers, prime_powers
from slidegroup.groups.permutation import Colouring, Images, cycle_through, from_cycles, is_even
from slidegroup.groups.sampling import mixed_elements

# Jordan's theorem needs a prime p with n/2 < p < n - 2, and the first n with one is 8.
LEAST_JORDAN_DEGREE = 8


@dataclass(frozen=True)
class Giant:
    """All the permutations of `degree` points, or all the even ones."""

    degree: int
    alternating: bool
    # Its one character is the parity.
    moduli = (2,)

    @cached_property
    def order(self) -> int:
        return max(1, math.factorial(self.degree) // (2 if self.alternating else 1))

    @property
    def generators(self) -> list[Images]:
        degree, short = self.degree, 3 if self.alternating else 2
        if degree < short:
            return []
        long = range(self.alternating and degree % 2 == 0, degree)
        return list(dict.fromkeys(from_cycles([cycle], degree) for cycle in (range(short), long)))

    def __contains__(self, images: Images) -> bool:
        return not self.alternating or is_even(images)

    def random_element(self, random: Random) -> Images:
        images = list(range(self.degree))
        random.shuffle(images)
        if self.alternating and not is_even(images):
            images[0], images[1] = images[1], images[0]
        return tuple(images)

    def order_powers(self) -> Counter[int]:
        return factorial_powers(self.degree) - Counter({2: int(self.alternating)})

    def characters(self, images: Images) -> Images:
        return (int(not is_even(images)),)

    def central(self) -> list[Images]:
        """Generators of the centre. Only the smallest giants have one."""
        return self.generators if self.degree <= 2 + self.alternating else []

    def transporter(self, have: Sequence[Hashable], want: Sequence[Hashable]) -> Images | None:
        """Matches each colour's points in turn. The parity is free once two points are alike."""
        if Counter(have) != Counter(want):
            return None
        wanting = defaultdict(list)
        for point in reversed(range(len(want))):
            wanting[want[point]].append(point)
        images = [wanting[colour].pop() for colour in have]
        if self.alternating and not is_even(images):
            if not (pairs := self.alike_pair(want)):
                return None
            a, b = map(images.index, pairs[0])
            images[a], images[b] = images[b], images[a]
        return tuple(images)

    def alike_pair(self, colours: Sequence[Hashable]) -> list[tuple[int, int]]:
        """A list of one pair of points with the same colour, which is empty if there is none."""
        first: dict[Hashable, int] = {}
        for point, colour in enumerate(colours):
            if first.setdefault(colour, point) != point:
                return [(first[colour], point)]
        return []

    def keepers(self, colours: Colouring) -> list[Images]:
        """An odd element that keeps a colouring, if there is one."""
        pairs = [] if self.alternating else self.alike_pair(colours)
        return [from_cycles([pair], self.degree) for pair in pairs]

    def orbit_powers(self, colours: Colouring) -> Counter[int]:
        counts = list(Counter(colours).values())
        return self.order_powers() if len(counts) == self.degree else multinomial_powers(counts)


@dataclass(frozen=True)
class Rotations:
    """The powers of the cycle (0 1 ... degree-1)."""

    degree: int

    @property
    def order(self) -> int:
        return self.degree

    @property
    def generators(self) -> list[Images]:
        return [self._rotation(1)]

    def __contains__(self, images: Images) -> bool:
        return images == self._rotation(images[0])

    def random_element(self, random: Random) -> Images:
        return self._rotation(random.randrange(self.degree))

    def order_powers(self) -> Counter[int]:
        return prime_powers(self.degree)

    @property
    def moduli(self) -> Images:
        """Its one character is how far it has turned."""
        return (self.degree,)

    def characters(self, images: Images) -> Images | None:
        return images[:1] if images in self else None

    def central(self) -> list[Images]:
        return self.generators

    def transporter(self, have: Colouring, want: Colouring) -> Images | None:
        steps = _least_turn(have, want)
        return None if steps is None else self._rotation(steps)

    def keepers(self, colours: Colouring) -> list[Images]:
        """The generator of the turns that keep a colouring."""
        return [self._rotation(_period(colours))]

    def orbit_powers(self, colours: Colouring) -> Counter[int]:
        return prime_powers(_period(colours))

    def _rotation(self, steps: int) -> Images:
        return (*range(steps, self.degree), *range(steps))


def _least_turn(have: Colouring, want: Colouring, start: int = 0) -> int | None:
    """Searches for one ring of colours in the other written twice, which takes linear time."""
    needle, ring = ("".join(f"<{colour}>" for colour in colours) for colours in (have, want))
    found = (2 * ring).find(needle, start)
    return None if found < 0 else (2 * ring).count("<", 0, found)


def _period(colours: Colouring) -> int:
    return _least_turn(colours, colours, start=1) or 1


def jordan_prime(degree: int, generators: Sequence[Images], tries: int | None = None) -> int | None:
    """A prime that proves that the generators give every even permutation, if one is found.

    A transitive group with an element that has a cycle of prime length p > n/2 is primitive, and
    a power of that element is a p-cycle. If also p < n - 2, Jordan's theorem says that the group
    contains A_n. Chance only finds the element: None decides nothing.
    """
    if degree < LEAST_JORDAN_DEGREE or len(orbit_of(0, generators)) < degree:
        return None
    elements = islice(mixed_elements(generators), tries or 100 * degree.bit_length())
    for step, element in enumerate(elements):
        # A cycle through more than half of the points most likely passes through this one.
        length = len(cycle_through(step % degree, element))
        if degree < 2 * length and length < degree - 2 and length in prime_powers(length):
            return length
    return None
