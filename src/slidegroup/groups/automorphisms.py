"""The automorphisms of a listed group: all of them, or those that keep a colouring of it.

An automorphism is decided by where it sends some generators of the group. The search first holds
all but the last generator fixed, and finds every image that the last can have. It then holds all
but the last two fixed, and finds the images of the second last, and so on. The number of
automorphisms is the product of those numbers of images, so they never have to be listed.

A *colour* is a number given to each element. Elements of different colours are never tried as
images of each other. An element is known by its row in the group's `Listing`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from random import Random

import numpy as np
from numpy.typing import NDArray

from slidegroup.groups.chain import Chain
from slidegroup.groups.classes import class_leaders
from slidegroup.groups.listing import Listing, Rows, joined, listing_of
from slidegroup.groups.permutation import Permutation
from slidegroup.groups.product import DirectProduct
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import derived
from slidegroup.runtime.errors import InputError, OutOfTime

# Products of elements in one search: about a minute's work.
WORK_LIMIT = 600_000_000
# What one call into NumPy costs, in products.
_OVERHEAD = 500
_TEST_WORDS = 12
_FEW = 32

# A natural number for each row.
Colours = NDArray[np.integer]


@dataclass(frozen=True, eq=False, repr=False)
class Automorphism:
    """A one-to-one map of a group onto itself that respects products.

    Call it with an element, as a `Permutation` or in cycles, to get that element's image.

    >>> import slidegroup as sg
    >>> invert = automorphism(sg.loop_group("2x2"), ["(1 2 3)"], ["(1 3 2)"])
    >>> print(invert("(1 3 2)"), invert.is_inner)
    (1 2 3) False
    """

    listing: Listing
    # The row to which each row is sent.
    table: Rows

    def __call__(self, element: Permutation | str) -> Permutation:
        return self.listing.permutation(self.table[self.listing.row(element)])

    def __repr__(self) -> str:
        return f"<{'Inner' if self.is_inner else 'Outer'} automorphism of {self.listing.group}>"

    @property
    def is_inner(self) -> bool:
        """Whether it is conjugation by an element of the group."""
        by = self.listing.rows
        for generator in self.listing.generators:
            by = by[self.listing.conjugates(generator, by) == self.table[generator]]
        return len(by) > 0


def automorphism(
    group: DirectProduct,
    generators: Sequence[Permutation | str],
    images: Sequence[Permutation | str],
) -> Automorphism:
    """The automorphism that sends some generators of the whole group to these images."""
    listing = listing_of(group)
    span = _Span(listing, [listing.row(generator) for generator in generators])
    table = span.embedding([listing.row(image) for image in images], _invariants(listing))
    if table is None or len(span.members) < len(listing):
        raise InputError("these images do not give an automorphism of the whole group")
    return Automorphism(listing, table)


def count_automorphisms(listing: Listing, budget: Budget, colours: Colours | None = None) -> int:
    """How many automorphisms keep the colour of every element. With no colours, all of them do.

    Raises `OutOfTime` if the search does more work than `WORK_LIMIT`.
    """
    search = _Search(listing, np.zeros(len(listing), int) if colours is None else colours, budget)
    order, orbits = 1, listing.rows
    for depth, generator in reversed(list(enumerate(search.generators))):
        fixed = search.generators[:depth]
        untried = search.candidates(fixed, search.alike[depth])
        if depth:
            untried = untried[~search.spans[depth - 1].holds[untried]]
        while len(untried := untried[orbits[untried] != orbits[generator]]):
            image = search.random.choice(untried)
            if (table := search.completed([*fixed, image])) is None:
                untried = untried[orbits[untried] != orbits[image]]
            else:
                orbits = joined(orbits, table)
        order *= int(np.count_nonzero(orbits == orbits[generator]))
    return order


def conjugators_keeping(listing: Listing, colours: Colours, budget: Budget) -> Rows:
    """The elements g for which conjugation by g keeps the colour of every element.

    They form a subgroup, and at first every element is a suspect. A suspect that passes the test
    enlarges the known part of the subgroup. One that fails changes the colour of some element, and
    testing all the other suspects on that one element usually rules out most of them.
    """
    degree, random = len(listing.group.labels), Random(0)
    rarity = np.bincount(colours)[colours]
    suspects, known = listing.rows, Chain(degree, [])
    while known.order < len(suspects):
        budget.check()
        suspect = random.choice(suspects)
        if (images := listing.permutation(suspect).images) in known:
            continue
        changed = np.flatnonzero(colours[listing.conjugates(listing.rows, suspect)] != colours)
        if len(changed):
            witness = changed[rarity[changed].argmin()]
            suspects = suspects[colours[listing.conjugates(witness, suspects)] == colours[witness]]
        else:
            known = Chain(degree, [*known.generators, images])
    return suspects


class _Span:
    """The subgroup that some rows generate, with a way to reach each member from the identity."""

    def __init__(self, listing: Listing, generators: Sequence[int]):
        self.listing, self.generators = listing, generators
        self.holds = np.zeros(len(listing), bool)
        self.holds[0] = True
        # Generator number g takes `sources` to `targets`: (g, sources, targets), nearest first.
        self.tree: list[tuple[int, Rows, Rows]] = []
        self.other_edges: list[tuple[int, Rows, Rows]] = []
        frontier = np.zeros(1, np.intp)
        while len(frontier):
            reached = [frontier[:0]]
            for number, generator in enumerate(generators):
                targets = listing.times(frontier, generator)
                new = ~self.holds[targets]
                self.holds[targets] = True
                for edges, kept in ((self.tree, new), (self.other_edges, ~new)):
                    if kept.any():
                        edges.append((number, frontier[kept], targets[kept]))
                reached.append(targets[new])
            frontier = np.concatenate(reached)
        self.members = np.flatnonzero(self.holds)
        self.work = 0

    def embedding(self, images: Sequence[int], colours: Colours) -> Rows | None:
        """The image of each member, or None if these images of the generators give no embedding.

        The map must respect products and keep colours. No other element has the identity's colour,
        so such a map is also one to one.
        """
        table = np.zeros(len(self.listing), np.intp)
        for number, sources, targets in self.tree:
            table[targets] = mapped = self._step(table[sources], images[number])
            if (colours[mapped] != colours[targets]).any():
                return None
        for number, sources, targets in self.other_edges:
            if (self._step(table[sources], images[number]) != table[targets]).any():
                return None
        return table

    def _step(self, rows: Rows, by: int) -> Rows:
        self.work += len(rows) + _OVERHEAD
        return self.listing.times(rows, by)


class _Search:
    """Chooses generators that have few possible images, and searches through those images."""

    def __init__(self, listing: Listing, given: Colours, budget: Budget):
        self.listing, self.budget, self.random = listing, budget, Random(0)
        self.colours = _mixed(_invariants(listing), given)
        self.work = 0
        self.generators = _rare_generators(listing, given, self.colours, budget)
        self.alike = [np.flatnonzero(self.colours == self.colours[g]) for g in self.generators]
        self.spans = [_Span(listing, self.generators[: n + 1]) for n in range(len(self.generators))]

    def candidates(self, images: list[int], among: Rows) -> Rows:
        """The rows in `among` that pass a quick test as the image of the next generator.

        The test takes some short words in the generators, and asks that each has the same colour
        as the same word in their images.
        """
        depth, times = len(images), self.listing.times
        # Entry 0 follows the word in the generators themselves, and the others its images.
        words = candidates = np.append(self.generators[depth], among)
        for step in range(_TEST_WORDS if depth else 0):
            self.work += 2 * (len(words) + _OVERHEAD)
            earlier = step if step < depth else self.random.randrange(depth)
            factors = np.full(len(words), images[earlier])
            factors[0] = self.generators[earlier]
            words = times(words, factors)
            if step and self.random.random() < 0.6:
                words = times(words, candidates)
            kept = self.colours[words] == self.colours[words[0]]
            words, candidates = words[kept], candidates[kept]
            if len(words) == 1:
                break
        return candidates[1:]

    def completed(self, images: list[int]) -> Rows | None:
        """The table of an automorphism that gives the first generators these images."""
        self.budget.check()
        if self.work + sum(span.work for span in self.spans) > WORK_LIMIT:
            raise OutOfTime("the search for automorphisms is past its limit on work")
        if len(images) == len(self.generators):
            return self.spans[-1].embedding(images, self.colours)
        # The words are the cheaper test, so they go before that of the images so far.
        promising = self._promising(images)
        if (first := next(promising, None)) is None:
            return None
        if (partial := self.spans[len(images) - 1].embedding(images, self.colours)) is None:
            return None
        taken = np.zeros(len(partial), bool)
        taken[partial] = True
        for image in chain([first], promising):
            if not taken[image] and (table := self.completed([*images, image])) is not None:
                return table
        return None

    def _promising(self, images: list[int]) -> Iterator[int]:
        """The candidates for the next image, starting with a few from a small random sample.

        If most candidates would do, the sample saves testing them all. Random automorphisms also
        join the orbits sooner than neighbouring ones do.
        """
        alike = self.alike[len(images)]
        if len(alike) > 8 * _FEW:
            yield from self.candidates(images, np.array(self.random.choices(alike, k=_FEW)))[:4]
        candidates = self.candidates(images, alike).tolist()
        self.random.shuffle(candidates)
        yield from candidates


def _rare_generators(
    listing: Listing, given: Colours, colours: Colours, budget: Budget
) -> list[int]:
    """A few generators of the group whose colours are rare, so that each has few possible images.

    The caller's colours rule out most automorphisms, so their rarity counts first. A generator with
    a rare one of those is kept even if the other generators make it needless.
    """
    random, sizes = Random(0), np.bincount(given)
    rarity = sizes[given] * len(listing) + np.bincount(colours)[colours]

    def order(rows: list[int]) -> int:
        return listing.group.generated_by(listing.permutation(row).images for row in rows).order

    generators: list[int] = []
    outside = listing.rows[1:]
    while len(outside):
        budget.check()
        rarest = outside[rarity[outside] == rarity[outside].min()]
        generators = max(([*generators, row] for row in random.choices(rarest, k=4)), key=order)
        outside = outside[~_Span(listing, generators).holds[outside]]
    for generator in generators[:-1]:
        others = [other for other in generators if other != generator]
        if sizes[given[generator]] == sizes.max() and order(others) == len(listing):
            generators = others
    return generators


@derived
def _invariants(listing: Listing) -> Colours:
    """Colours that every automorphism keeps.

    An element is first coloured by the size of its conjugacy class. The colours are then split by
    those of the element's powers and roots, until nothing more changes.
    """
    leaders, classes, sizes = np.unique(
        class_leaders(listing), return_inverse=True, return_counts=True
    )
    powers = [classes[listing.powers(leaders, prime)] for prime in listing.group.order_powers]
    colours, known = _mixed(sizes, np.sign(leaders)), 0
    while known < (known := int(colours.max()) + 1):
        for power in powers:
            # A sum of scattered numbers stands for the multiset of the roots' colours.
            roots = np.bincount(power, (colours + 1) ** 3 % 1_000_003, len(leaders))
            colours = _mixed(_mixed(colours, colours[power]), np.unique_inverse(roots)[1])
    return colours[classes]


def _mixed(first: Colours, second: Colours) -> Colours:
    """A colour for each pair of colours, numbered from 0."""
    pairs = first.astype(np.int64) * (int(second.max()) + 1) + second
    return np.unique_inverse(pairs).inverse_indices
