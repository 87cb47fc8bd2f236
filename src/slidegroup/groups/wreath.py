"""Pieces that can be permuted and twisted at will: a wreath product."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from operator import sub
from random import Random

from slidegroup.groups.chain import Chain
from slidegroup.groups.normal import derived_subgroup
from slidegroup.groups.orders import factorial_powers, multinomial_powers, prime_powers
from slidegroup.groups.permutation import Colouring, Images, compose, identity, inverse, is_even
from slidegroup.groups.standard import Giant
from slidegroup.groups.twists import coordinates


class Wreath:
    """Every permutation of `count` pieces, with any twist in `free` on each one.

    Point `piece * faces + face` is one sticker. Usually `free` is all of `twists`. Otherwise the
    twists commute, and those outside `free` can only be made on all the pieces at once.
    """

    def __init__(self, count: int, twists: Chain, free: Chain):
        self.count, self.twists, self.free = count, twists, free
        self.faces, self.degree = twists.degree, count * twists.degree
        self.commutators, self._free = derived_subgroup(twists), list(free.elements())
        self._order_of_pieces = Giant(count, alternating=False)
        self.sum_moduli, self._summands = coordinates(twists, self.commutators)
        shared_moduli, self._shared = coordinates(twists, free)
        self.moduli = (2, *self.sum_moduli, *shared_moduli)
        # One twist from each coset of `free`, the identity first.
        cosets: dict[Images, Images] = {}
        for twist in twists.elements():
            cosets.setdefault(self._shared[twist], twist)
        self._shifts = list(cosets.values())

    def order_powers(self) -> Counter[int]:
        twisting = Counter({prime: n * self.count for prime, n in self.free.order_powers().items()})
        return factorial_powers(self.count) + twisting + prime_powers(len(self._shifts))

    def characters(self, images: Images) -> Images | None:
        """The parity, the sum of the twists, and the twist that all pieces share.

        These add up, to the `moduli`, when elements are multiplied. None if it is no element.
        """
        places, twists = split(images, self.faces)
        tally = Counter(twists)
        if not tally.keys() <= self._shared.keys() or len({self._shared[t] for t in tally}) > 1:
            return None
        sums = (
            sum(times * self._summands[twist][column] for twist, times in tally.items()) % modulus
            for column, modulus in enumerate(self.sum_moduli)
        )
        return (int(not is_even(places)), *sums, *self._shared[twists[0]])

    def random_element(self, random: Random) -> Images:
        shift = random.choice(self._shifts)
        twists = (compose(twist, shift) for twist in random.choices(self._free, k=self.count))
        return self._joined(self._order_of_pieces.random_element(random), twists)

    def central(self) -> list[Images]:
        """Generators of the centre, which twists all the pieces alike."""
        return [self._joined(range(self.count), [z] * self.count) for z in self.twists.central()]

    def transporter(self, have: Colouring, want: Colouring) -> Images | None:
        return next(filter(None, (self._matched(have, want, s) for s in self._shifts)), None)

    def keepers(self, colours: Colouring) -> list[Images]:
        """Elements that keep a colouring, enough to give every character that such elements have.

        They exchange two alike pieces, twist a piece that looks the same afterwards, or make a
        shared twist and put the pieces back.
        """
        found = list(self._shifting_keepers(colours))
        still, patterns = identity(self.faces), self._patterns(colours)
        usual = self._usual_ways(patterns)
        kinds = [kind for kind, _ in usual]
        for a, b in self._order_of_pieces.alike_pair(kinds):
            places, twists = list(range(self.count)), [still] * self.count
            places[a], places[b] = b, a
            twists[a] = compose(inverse(usual[a][1]), usual[b][1])
            twists[b] = inverse(twists[a])
            found.append(self._joined(places, twists))
        unseen = Chain(self.faces, [])
        for pattern, piece in {pattern: piece for piece, pattern in enumerate(patterns)}.items():
            for twist in self._free:
                if compose(twist, pattern) == pattern and unseen.add(twist):
                    twists = [twist if other == piece else still for other in range(self.count)]
                    found.append(self._joined(range(self.count), twists))
        return found

    def orbit_powers(self, colours: Colouring) -> Counter[int]:
        kinds = Counter(kind for kind, _ in self._usual_ways(self._patterns(colours)))
        ways = math.prod(
            len({compose(twist, kind) for twist in self._free}) ** count
            for kind, count in kinds.items()
        )
        shifts = len(self._shifts) // (1 + len(list(self._shifting_keepers(colours))))
        return multinomial_powers(list(kinds.values())) + prime_powers(ways * shifts)

    def _shifting_keepers(self, colours: Colouring) -> Iterator[Images]:
        return filter(None, (self._matched(colours, colours, shift) for shift in self._shifts[1:]))

    def _matched(self, have: Colouring, want: Colouring, shift: Images) -> Images | None:
        """A transporter in which all the pieces share a given twist."""
        ours = self._usual_ways(self._patterns(have))
        theirs = self._usual_ways([compose(shift, pattern) for pattern in self._patterns(want)])
        places = self._order_of_pieces.transporter([k for k, _ in ours], [k for k, _ in theirs])
        if places is None:
            return None
        twists = (
            compose(compose(inverse(way), theirs[place][1]), shift)
            for (_, way), place in zip(ours, places, strict=True)
        )
        return self._joined(places, twists)

    def _patterns(self, colours: Colouring) -> list[Images]:
        return [tuple(colours[at : at + self.faces]) for at in range(0, self.degree, self.faces)]

    def _usual_ways(self, patterns: Sequence[Images]) -> list[tuple[Images, Images]]:
        """Each piece's kind, which is the least of its looks, and the twist that shows it."""
        usual = {
            pattern: min((compose(twist, pattern), twist) for twist in self._free)
            for pattern in set(patterns)
        }
        return [usual[pattern] for pattern in patterns]

    def _joined(self, places: Iterable[int], twists: Iterable[Images]) -> Images:
        pairs = zip(places, twists, strict=True)
        return tuple([place * self.faces + face for place, twist in pairs for face in twist])


def split(images: Images, faces: int) -> tuple[Images, list[Images]]:
    """The place that each piece goes to, and its twist, which is no permutation if it is torn."""
    places = places_of(images, faces)
    columns = (map(sub, images[face::faces], [p * faces for p in places]) for face in range(faces))
    return places, list(zip(*columns, strict=True))


def untwisted(images: Images, faces: int) -> Images:
    """The same permutation of the pieces, in which each face goes to the face of its own number."""
    return tuple(image - image % faces + point % faces for point, image in enumerate(images))


def places_of(images: Images, faces: int) -> Images:
    return tuple([image // faces for image in images[::faces]])
