"""Counting the automorphisms that keep a small set of elements, without listing the group.

As in `automorphisms.py`, an automorphism is decided by the images of some generators, and the count
is a product of orbit sizes. Here the generators are chosen so that each has few possible images:

1. First come elements of the set, which must go into the set.
2. Then come those of the perfect core, which must stay in it, and then any others.
3. If a generator g conjugates an earlier one into the group of the earlier ones, the map is known
   on both, and the image of g must conjugate the one image into the other.

The Skewb's deepest positions generate a normal subgroup, so the first and third rules settle it.
The Pyraminx's generate only the centre, and the second leaves 11,520 of its 933,120 elements.
"""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from slidegroup.groups.batches import (
    Batch,
    Homomorphism,
    batch_of,
    conjugators,
    having_order,
    products,
)
from slidegroup.groups.chain import Chain
from slidegroup.groups.factor import Factor
from slidegroup.groups.listing import Rows, joined
from slidegroup.groups.normal import perfect_core
from slidegroup.groups.orders import abridged
from slidegroup.groups.permutation import Images, compose, conjugate, order_of, restrict
from slidegroup.groups.product import DirectProduct
from slidegroup.groups.standard import Giant
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import OutOfMemory, OutOfTime

# Entries of batches that one count may test: at most about half a minute's work.
WORK_LIMIT = 600_000_000
# In a larger group the search has no hope, and would spend long on stabiliser chains to learn so.
ORDER_LIMIT = 10**15
# What a call into NumPy and a point of a stabiliser chain's level cost, in entries.
_CALL, _CHAIN = 1_000, 25
_TEST_WORDS, _FEW = 16, 8
_BYTES_PER_KEPT_POINT = 200
_WORK = "the search for automorphisms"


def count_keeping(group: DirectProduct, kept: Collection[Images], budget: Budget) -> int:
    """How many automorphisms of a group map the set `kept` onto itself.

    If the set is empty, that is all of them.

    >>> import slidegroup as sg
    >>> [count_keeping(sg.loop_group(name), [], sg.Budget()) for name in ("15", "m13")]
    [1307674368000, 190080]
    """
    budget.require_memory(_BYTES_PER_KEPT_POINT * len(kept) * len(group.labels), _WORK)
    if giant := giant_of(group):
        elements = [restrict(element, giant.support) for element in kept]
        graph, colours = renaming_graph(elements, [0] * len(giant.support))
        return int(graph.count_automorphisms(color=colours))
    if group.order > ORDER_LIMIT:
        size = abridged(group.order_powers)
        raise OutOfMemory(f"the group has {size} elements, and the limit is {ORDER_LIMIT:,}")
    chain = Chain(len(group.labels), (generator.images for generator in group.generators))
    return _Search(chain, kept, budget).count()


def giant_of(group: DirectProduct) -> Factor | None:
    """The only factor of A_n or S_n with n above 6, whose automorphisms just rename the points."""
    if len(group.factors) == 1 and isinstance(action := group.factors[0].action, Giant):
        return group.factors[0] if action.degree > 6 else None
    return None


def renaming_graph(kept: Sequence[Images], kinds: Sequence[int]) -> tuple[Any, list[int]]:
    """A graph and its colours, whose symmetries are the renamings of points that keep a set.

    A point is only renamed as one of its own kind. The first vertices are the points. Then there is
    a vertex for each arrow p -> q, and one for each element, which is joined to its arrows.
    """
    import igraph

    degree = len(kinds)
    shifts = [[(p, q) for p, q in enumerate(element) if p != q] for element in kept]
    arrows = dict.fromkeys(arrow for each in shifts for arrow in each)
    vertex = {arrow: degree + number for number, arrow in enumerate(arrows)}
    edges = [edge for (p, q), v in vertex.items() for edge in ((p, v), (v, q))]
    first = degree + len(vertex)
    edges += [(v, vertex[arrow]) for v, each in enumerate(shifts, first) for arrow in each]
    colours = [2 + kind for kind in kinds] + [0] * len(vertex) + [1] * len(kept)
    return igraph.Graph(n=len(colours), edges=edges, directed=True), colours


class _Step(NamedTuple):
    """A generator, the subgroup of those before it, and where its image must lie."""

    generator: Images
    earlier: Chain
    # The subgroup in which the image must lie, or None if it must lie in the kept set.
    within: Chain | None


class _Search:
    def __init__(self, group: Chain, kept: Collection[Images], budget: Budget):
        self.group, self.budget, self.random = group, budget, Random(0)
        self.memory = budget.memory_allowed
        self.work = 0
        self.kept = batch_of(sorted(kept), group.degree)
        self.steps: list[_Step] = []
        self.spanned = Chain(group.degree, [])
        # The possible images of the generators that have no equations, which never change.
        self.pools: dict[int, Batch] = {}
        orders = {element: order_of(element) for element in sorted(kept)}
        counts = Counter(orders.values())
        for element in sorted(orders, key=lambda each: (counts[orders[each]], -orders[each])):
            if self.spanned.order < group.order and element not in self.spanned:
                self._add([element], None)
        # The number of generators that come from the kept set. They are the first.
        self.from_set = len(self.steps)

    def count(self) -> int:
        if self.spanned.order < self.group.order:
            for subgroup in perfect_core(self.group), self.group:
                while not all(generator in self.spanned for generator in subgroup.generators):
                    samples = [subgroup.random_element(self.random) for _ in range(_FEW)]
                    self._add([each for each in samples if each not in self.spanned], subgroup)
        found: list[Homomorphism] = []
        return math.prod(self._orbit_size(at, found) for at in reversed(range(len(self.steps))))

    def _add(self, choices: Sequence[Images], within: Chain | None) -> None:
        """Take as the next generator one that enlarges the group most, and has a small order."""
        chains = [Chain(self.group.degree, [*self.spanned.generators, each]) for each in choices]
        if chains:
            best = max(chains, key=lambda chain: (chain.order, -order_of(chain.generators[-1])))
            self.steps.append(_Step(best.generators[-1], self.spanned, within))
            self.spanned = best

    def _orbit_size(self, depth: int, found: list[Homomorphism]) -> int:
        """How many images a generator can have while the earlier generators are fixed.

        The automorphisms in `found` all fix the earlier ones. New ones are added to that list.
        """
        generator, earlier, _ = self.steps[depth]
        candidates = self._candidates(Homomorphism(earlier, earlier.generators))
        in_order = np.lexsort(candidates.T[list(self.group.base)])

        def action(automorphism: Homomorphism) -> Rows:
            self._charge(candidates.size * len(self.group.base))
            rows = np.empty_like(in_order)
            rows[np.lexsort(automorphism(candidates).T[list(self.group.base)])] = in_order
            return rows

        own = (candidates == generator).all(axis=1).argmax()
        orbits = untried = np.arange(len(candidates))
        for automorphism in found:
            orbits = joined(orbits, action(automorphism))
        while len(untried := untried[orbits[untried] != orbits[own]]):
            row = self.random.choice(untried)
            if other := self._completed([*earlier.generators, tuple(candidates[row].tolist())]):
                found.append(other)
                orbits = joined(orbits, action(other))
            else:
                untried = untried[orbits[untried] != orbits[row]]
        return int(np.count_nonzero(orbits == orbits[own]))

    def _completed(self, images: list[Images]) -> Homomorphism | None:
        """An automorphism that keeps the set, and gives the first generators these images."""
        depth = len(images)
        source = self.steps[depth].earlier if depth < len(self.steps) else self.spanned
        self._charge(_CHAIN * source.degree * (2 + len(source.base)) ** 2)
        partial = Homomorphism(source, images)
        if not partial.is_embedding:
            return None
        if depth == self.from_set and not self._keeps_set(partial):
            return None
        if depth == len(self.steps):
            return partial
        candidates = self._candidates(partial)
        for row in np.random.default_rng(self.work).permutation(len(candidates)):
            if whole := self._completed([*images, tuple(candidates[row].tolist())]):
                return whole
        return None

    def _keeps_set(self, partial: Homomorphism) -> bool:
        self._charge(self.kept.size * len(partial.source.base))
        images = partial(self.kept)
        return np.array_equal(images[np.lexsort(images.T[::-1])], self.kept)

    def _candidates(self, partial: Homomorphism) -> Batch:
        """The possible images of the next generator that pass a quick test.

        The test takes some short words in the generators, and asks that each has the same order as
        the same word in their images.
        """
        depth = len(partial.images)
        generator, earlier, _ = self.steps[depth]
        word, words = generator, (candidates := self._pool(partial))
        for step in range(_TEST_WORDS if depth else 0):
            self._charge(words.size)
            number = step if step < depth else self.random.randrange(depth)
            word = compose(word, earlier.generators[number])
            words = products(words, np.broadcast_to(partial.images[number], words.shape))
            if step and self.random.random() < 0.6:
                word, words = compose(word, generator), products(words, candidates)
            rows = having_order(words, order_of(word))
            words, candidates = words[rows], candidates[rows]
            if not len(rows):
                break
        return candidates

    def _pool(self, partial: Homomorphism) -> Batch:
        """The elements of the next generator's order that the three rules allow as its image."""
        depth, degree = len(partial.images), self.group.degree
        if depth in self.pools:
            return self.pools[depth]
        generator, earlier, within = self.steps[depth]
        pairs = [
            (image, tuple(partial(batch_of([moved], degree))[0].tolist()))
            for element, image in zip(earlier.generators, partial.images, strict=True)
            if within and (moved := conjugate(element, generator)) in earlier
        ]
        if within and not pairs:
            # Every element is to be tried, and too many are refused at once.
            self._require(within.order * degree)
        parts, size = [self.kept[:0]], 0
        for batch in conjugators(within, pairs, self._charge) if within else [self.kept]:
            parts.append(batch[having_order(batch, order_of(generator))])
            # Each generator may hold as much, and the tests make a few copies.
            if (size := size + parts[-1].nbytes * (len(self.steps) + _FEW)) > self.memory:
                self.budget.require_memory(size, _WORK)
        pool = np.concatenate(parts)
        return pool if pairs else self.pools.setdefault(depth, pool)

    def _charge(self, entries: int) -> None:
        self.budget.check()
        self._require(entries)
        self.work += entries + _CALL

    def _require(self, entries: int) -> None:
        if self.work + entries > WORK_LIMIT:
            raise OutOfTime(f"{_WORK} is past its limit on work")
