"""Counting the automorphisms that permute a set of generators, in a group of any size.

Everything here is decided by the orders of groups. Those come from `factorise`, which needs no
stabiliser chain for the large groups that puzzles usually have.
"""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from functools import reduce
from random import Random
from typing import NamedTuple

from slidegroup.groups.chain import metered
from slidegroup.groups.group import Group
from slidegroup.groups.orbits import orbit_of
from slidegroup.groups.permutation import Images, compose, identity, order_of, side_by_side
from slidegroup.groups.set_stabiliser import count_keeping, giant_of, renaming_graph
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import OutOfTime

# The points that one count may permute: a few seconds' work.
WORK_LIMIT = 200_000_000
# What a point costs in finding an element's order, and in one generator of a group to factorise.
_ORDER, _FACTORISE = 6, 100
_COLOUR_WORDS, _TEST_WORDS = 3, 30

# What a generator's colour stands for.
_Key = tuple[int, ...]


def count_inner(group: Group, generators: Collection[Images], budget: Budget) -> int:
    """How many inner automorphisms of a group permute a set that generates it.

    Let N be all the renamings of points that keep the set and each orbit. N normalises the group G,
    so the two share |N| |G| / |NG| elements. Those that differ by a central one act alike.
    """
    graph, colours = renaming_graph(sorted(generators), group.orbit_leaders)
    renamings = [tuple(g[: len(group.labels)]) for g in graph.automorphism_group(color=colours)]
    with metered(_Meter(budget).charge):
        outside = [each for each in renamings if not group.has(each)]
        joint = group.generated_by([*sorted(generators), *outside]) if outside else group
        shared = int(graph.count_automorphisms(color=colours)) * group.order // joint.order
        return shared // group.centre.order


def count_permuting(group: Group, generators: Collection[Images], budget: Budget) -> int:
    """How many automorphisms of a group permute a set that generates it."""
    if giant_of(group):
        return count_keeping(group, generators, budget)
    meter = _Meter(budget)
    with metered(meter.charge):
        # Those that move the most points are chosen first, as they tell the others apart best.
        in_order = sorted(generators, key=lambda g: (sum(p == q for p, q in enumerate(g)), g))
        return _Search(group, in_order, meter).count()


class _Meter:
    def __init__(self, budget: Budget):
        self.budget, self.work = budget, 0

    def charge(self, points: int) -> None:
        self.budget.check()
        self.work += points
        if self.work > WORK_LIMIT:
            raise OutOfTime("the search for automorphisms is past its limit on work")


class _Node(NamedTuple):
    """A colour for each generator, once some have been `chosen`.

    An automorphism that takes one list of choices to another keeps the colours. So the two nodes
    have the same `profile`, which lists what each colour stands for.
    """

    colours: list[int]
    profile: list[_Key]
    chosen: tuple[Images, ...]

    def choices(self) -> list[int]:
        """The generators of the commonest colour, or none if each has a colour to itself."""
        size, commonest = max(((n, c) for c, n in Counter(self.colours).items()), default=(0, 0))
        return [n for n, colour in enumerate(self.colours) if colour == commonest and size > 1]

    def settled(self) -> list[int]:
        """The generators that have a colour to themselves, in the order of those colours."""
        sizes = Counter(self.colours)
        return [self.colours.index(colour) for colour in sorted(sizes) if sizes[colour] == 1]


def _node(keys: Sequence[_Key], chosen: tuple[Images, ...]) -> _Node:
    colour_of = {key: colour for colour, key in enumerate(sorted(set(keys)))}
    return _Node([colour_of[key] for key in keys], sorted(keys), chosen)


class _Search:
    """Chooses generators one by one, until the orders of their products tell all the others apart.

    The count is the product, over those choices, of the number of images that each can have while
    the earlier ones are fixed.
    """

    def __init__(self, group: Group, generators: Sequence[Images], meter: _Meter):
        self.group, self.generators, self.meter = group, generators, meter
        self.degree, self.random = len(group.labels), Random(0)
        # Testing a partial map is costly, so it is done only once colours have proved too weak.
        self.was_misled = False
        self.path = [_node([(self._order(g),) for g in generators], ())]
        while choices := self.path[-1].choices():
            self.path.append(self._choosing(self.path[-1], choices[0]))

    def count(self) -> int:
        found: list[Images] = []
        depths = reversed(range(len(self.path) - 1))
        return math.prod(self._orbit_size(depth, found) for depth in depths)

    def _orbit_size(self, depth: int, found: list[Images]) -> int:
        """The permutations in `found` all fix the earlier choices. New ones are added to it."""
        own, *others = self.path[depth].choices()
        reached, failed = set(orbit_of(own, found)), set[int]()
        for other in others:
            if other in reached or other in failed:
                continue
            if images := self._completed(depth + 1, self.path[depth], other):
                found.append(images)
                reached = set(orbit_of(own, found))
            else:
                failed.update(orbit_of(other, found))
        return len(reached)

    def _completed(self, depth: int, parent: _Node, chosen: int) -> Images | None:
        """What an automorphism does to the generators, if one takes `path[depth]` to a choice."""
        own = self.path[depth]
        node = self._choosing(parent, chosen, set(own.profile))
        if node.profile != own.profile:
            return None
        is_whole = depth == len(self.path) - 1
        if (is_whole or self.was_misled) and not self._extends(own.settled(), node.settled()):
            self.was_misled = True
            return None
        if is_whole:
            return compose(tuple(own.colours), node.settled())
        tries = (self._completed(depth + 1, node, n) for n in node.choices())
        return next(filter(None, tries), None)

    def _choosing(self, node: _Node, chosen: int, expected: Collection[_Key] = ()) -> _Node:
        """Each generator is coloured by the orders of its products with words in those chosen.

        If some keys are `expected`, the node is left unfinished at the first that is not.
        """
        element = self.generators[chosen]
        letters = (*node.chosen, element)
        # Nodes of one depth must spell the same words, so the depth is the seed.
        random, words = Random(len(letters)), [element]
        for _ in range(_COLOUR_WORDS if node.chosen else 0):
            words.append(reduce(compose, random.choices(letters, k=2 * len(letters)), words[-1]))
        keys = []
        for number, (colour, other) in enumerate(zip(node.colours, self.generators, strict=True)):
            commutes = compose(element, other) == compose(other, element)
            orders = (self._order(compose(word, other)) for word in words)
            keys.append((colour, number == chosen, commutes, *orders))
            if expected and keys[-1] not in expected:
                break
        return _node(keys, letters)

    def _extends(self, sources: Sequence[int], targets: Sequence[int]) -> bool:
        """Whether a map of some generators to others extends to an isomorphism of their groups.

        It does exactly when the pairs (generator, image) generate a group as small as each of
        those. Most wrong maps show sooner, by a word whose image has another order.
        """
        ours, theirs = ([self.generators[n] for n in each] for each in (sources, targets))
        word = image = identity(self.degree)
        for step in self.random.choices(range(len(ours)), k=_TEST_WORDS):
            word, image = compose(word, ours[step]), compose(image, theirs[step])
            if self._order(word) != self._order(image):
                return False
        paired = self._group_order(list(map(side_by_side, ours, theirs)))
        if len(ours) == len(self.generators):
            return paired == self.group.order
        return paired == self._group_order(ours) == self._group_order(theirs)

    def _order(self, element: Images) -> int:
        self.meter.charge(_ORDER * self.degree)
        return order_of(element)

    def _group_order(self, generators: Sequence[Images]) -> int:
        self.meter.charge(_FACTORISE * sum(map(len, generators)))
        return self.group.generated_by(generators).order
