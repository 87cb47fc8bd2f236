"""Counts without a list of the group, against the search that lists it."""

import math
from random import Random

import numpy as np
import pytest
from boards import random_group

import slidegroup as sg
from slidegroup.groups import generating_sets, set_stabiliser
from slidegroup.groups.automorphisms import conjugators_keeping, count_automorphisms
from slidegroup.groups.generating_sets import count_inner, count_permuting
from slidegroup.groups.listing import Listing
from slidegroup.groups.permutation import conjugate, inverse
from slidegroup.groups.set_stabiliser import count_keeping

BUDGET = sg.Budget()


def colouring(listing, kept):
    return np.isin(listing.rows, listing.find(np.array([*kept]))).astype(int)


def assert_agree(group, random):
    listing = Listing(group)
    by, few = group.random_element(random), [group.random_element(random).images for _ in "ab"]
    generators = [generator.images for generator in group.generators]

    def with_symmetry(elements):
        turned = {conjugate(x, (by**power).images) for x in elements for power in range(by.order)}
        return turned | set(map(inverse, turned))

    assert count_keeping(group, [], BUDGET) == count_automorphisms(listing, BUDGET)
    for kept in few[:1], with_symmetry(few), with_symmetry(generators):
        colours = colouring(listing, kept)
        assert count_keeping(group, kept, BUDGET) == count_automorphisms(listing, BUDGET, colours)
    centre = len(conjugators_keeping(listing, listing.rows, BUDGET))
    assert count_permuting(group, kept, BUDGET) == count_automorphisms(listing, BUDGET, colours)
    inner = len(conjugators_keeping(listing, colours, BUDGET)) // centre
    assert count_inner(group, kept, BUDGET) == inner


@pytest.mark.parametrize("seed", range(20))
def test_random_groups(seed):
    assert_agree(random_group(random := Random(seed), most=3000), random)


@pytest.mark.parametrize("name", ["graph:complete7", "graph:complete8", "2x4", "swap:cube"])
def test_giants_and_groups_with_outer_automorphisms(name):
    assert_agree(sg.loop_group(name), Random(0))


def test_a_count_far_past_any_list():
    switches = sg.Group(tuple(map(str, range(24))), tuple(range(24)), ())
    flips = [switches.permutation(f"({2 * n} {2 * n + 1})").images for n in range(12)]
    assert count_keeping(switches.generated_by(flips), flips, BUDGET) == math.factorial(12)
    assert count_permuting(switches.generated_by(flips), flips, BUDGET) == math.factorial(12)


@pytest.mark.parametrize("seed", range(8))
def test_generators_that_no_order_tells_apart(seed):
    """All the elements are flips of switches, so only their relations limit the automorphisms."""
    random, switches = Random(seed), sg.Group(tuple(map(str, range(8))), tuple(range(8)), ())
    masks = random.sample(range(1, 16), 6)
    flips = [tuple(point ^ (mask >> point // 2 & 1) for point in range(8)) for mask in masks]
    group = switches.generated_by(flips)
    assert count_permuting(group, flips, BUDGET) == count_keeping(group, flips, BUDGET)


def test_limits_stop_the_work(monkeypatch):
    group = sg.loop_group("m13")
    with pytest.raises(sg.OutOfMemory, match="automorphisms"):
        count_keeping(group, [], sg.Budget(memory=100_000))
    monkeypatch.setattr(set_stabiliser, "WORK_LIMIT", 10_000)
    with pytest.raises(sg.OutOfTime, match="limit on work"):
        count_keeping(group, [], BUDGET)
    monkeypatch.setattr(generating_sets, "WORK_LIMIT", 100)
    with pytest.raises(sg.OutOfTime, match="limit on work"):
        count_permuting(group, [each.images for each in group.generators], BUDGET)
