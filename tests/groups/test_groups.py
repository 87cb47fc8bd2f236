import math
from collections import Counter
from itertools import permutations
from random import Random

import pytest
from sympy.combinatorics import Permutation, PermutationGroup

import slidegroup as sg
from slidegroup.groups.chain import Chain
from slidegroup.groups.factor import factorise
from slidegroup.groups.permutation import from_cycles
from slidegroup.groups.standard import jordan_prime


def group_of(degree, generators):
    points = tuple(range(degree))
    return sg.Group(tuple(map(str, points)), points, tuple(factorise(generators)))


def varied_generators(seed):
    """Small supports and preserved blocks, as random permutations would nearly always be giants."""
    random = Random(seed)
    size, count = random.choice([(1, 5), (1, 7), (1, 9), (2, 3), (2, 4), (3, 3), (4, 2), (2, 5)])
    degree = size * count

    def generator():
        if size == 1:
            return from_cycles([random.sample(range(degree), random.randint(2, 4))], degree)
        blocks = random.sample(range(count), count)
        return tuple(b * size + p for b in blocks for p in random.sample(range(size), size))

    return degree, [generator() for _ in range(random.randint(1, 4))]


@pytest.mark.parametrize("seed", range(80))
def test_groups_agree_with_sympy(seed):
    degree, generators = varied_generators(seed)
    theirs = PermutationGroup([Permutation(g) for g in generators])
    chain, group = Chain(degree, generators), group_of(degree, generators)
    assert chain.order == group.order == theirs.order() == group.to_sympy().order()
    assert math.prod(p**k for p, k in group.order_powers.items()) == group.order
    assert {frozenset(map(int, o)) for o in group.orbits} == set(map(frozenset, theirs.orbits()))
    assert group.is_primitive == (theirs.is_transitive() and theirs.is_primitive(randomized=False))
    assert group.stabiliser(0, 1).order == theirs.pointwise_stabilizer([0, 1]).order()
    random = Random(seed)
    for _ in range(10):
        inside = group.random_element(random).images
        near = (inside[1], inside[0], *inside[2:])
        for images in (inside, near, chain.random_element(random)):
            assert (images in chain) == group.has(images) == theirs.contains(Permutation(images))


@pytest.mark.parametrize("seed", range(80))
def test_transitivity_and_blocks_meet_their_definitions(seed):
    degree, generators = varied_generators(seed)
    group = group_of(degree, generators)
    k, rest = 0, group
    while k < degree and len(rest.orbits) == 1:
        rest = rest.stabiliser(k)
        k += 1
    assert (group.transitivity, group.is_sharply_transitive) == (k, k > 0 and rest.order == 1)
    if group.blocks:
        blocks = {frozenset(map(int, block)) for block in group.blocks}
        assert 1 < len(blocks) < degree == sum(map(len, blocks))
        assert all(frozenset(g[p] for p in b) in blocks for g in generators for b in blocks)


@pytest.mark.parametrize(("degree", "size"), [(2, None), (7, None), (9, 3), (12, 2), (35, 5)])
def test_blocks_of_a_cycle(degree, size):
    blocks = group_of(degree, [from_cycles([range(degree)], degree)]).blocks
    assert (blocks and len(blocks[0])) == size


@pytest.mark.parametrize(
    "cycles",
    [
        [[[0, 1, 2, 3, 4]]],
        [[[0, 1, 2]], [[1, 2, 3]]],
        [[[0, 1, 2, 3]], [[0, 2]]],
        [[[0, 1, 2], [3, 4]], [[0, 1], [3, 4]]],
        [[[0, 1]], [[2, 3, 4]]],
    ],
)
def test_random_elements_are_uniform(cycles):
    group, random = group_of(5, [from_cycles(c, 5) for c in cycles]), Random(1)
    counts = Counter(group.random_element(random).images for _ in range(400 * group.order))
    assert set(counts) == set(filter(group.has, permutations(range(5))))
    assert 320 < min(counts.values()) <= max(counts.values()) < 480


@pytest.mark.parametrize("puzzle", ["m13", "m13-signed", "m13-dual"])
def test_jordan_never_calls_a_smaller_group_a_giant(puzzle):
    action = sg.loop_group(puzzle).factors[0].action
    assert jordan_prime(action.degree, action.generators) is None


def test_jordan_spares_groups_with_a_prime_cycle_too_near_the_degree():
    # PSL(2,7) has a 7-cycle on 8 points.
    generators = [(1, 2, 3, 4, 5, 6, 0, 7), (7, 6, 3, 2, 5, 4, 1, 0)]
    assert jordan_prime(8, generators) is None
    assert group_of(8, generators).order == 168


def test_a_name_needs_more_than_an_order():
    wreath = [from_cycles(c, 6) for c in ([[0, 1]], [[0, 2, 4], [1, 3, 5]])]
    assert (group_of(6, wreath).order, group_of(6, wreath).name) == (24, "C2 wr C3")
    assert group_of(4, [(1, 0, 3, 2), (2, 3, 0, 1)]).name == "V4"
    assert group_of(5, [(1, 0, 3, 4, 2)]).name == "C6"


def test_subgroups_stabilisers_classes_and_simplicity():
    m12 = sg.loop_group("m13")
    assert [m12.stabiliser(*range(1, k)).order for k in range(2, 7)] == [7920, 720, 72, 8, 1]
    assert m12.subgroup("(1 4 2)(5 11 9)(6 10 12)").name == "C3"
    assert len(m12.stabiliser(1).conjugacy_classes()) == 10
    assert m12.stabiliser(1).is_simple
    assert not m12.stabiliser(1, 2).is_simple
    with pytest.raises(sg.InputError, match="not in the group"):
        m12.subgroup("(1 2)")
    with pytest.raises(sg.InputError, match="no point 14"):
        m12.stabiliser(14)


@pytest.mark.parametrize("name", ["m13", "8", "swap:cube", "graph:cycle5"])
def test_groups_with_the_same_elements_are_equal(name):
    group = sg.loop_group(name)
    again = group.subgroup(*reversed(group.generators), group.generators[0] ** 2)
    assert len({group, again}) == 1
    assert group.stabiliser(1) == again.stabiliser(1) != group
    assert (group.stabiliser(1) == group.stabiliser(2)) == (group.order == 4)
