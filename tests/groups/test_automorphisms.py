"""Listings, classes and automorphisms, against brute force and SymPy."""

from itertools import product
from random import Random

import numpy as np
import pytest

import slidegroup as sg
from slidegroup.groups import automorphisms as search
from slidegroup.groups.automorphisms import automorphism, conjugators_keeping, count_automorphisms
from slidegroup.groups.listing import Listing, is_listable
from slidegroup.groups.permutation import compose, inverse

# Generators, the number of automorphisms, and whether the group is simple.
GROUPS = {
    "trivial": ([], 1, False),
    "C2": (["(0 1)"], 1, True),
    "C7": (["(0 1 2 3 4 5 6)"], 6, True),
    "C8": (["(0 1 2 3 4 5 6 7)"], 4, False),
    "C3, twice over": (["(0 1 2)(3 4 5)"], 2, True),
    "C2 x C4": (["(0 1)", "(2 3 4 5)"], 8, False),
    "C2^3": (["(0 1)", "(2 3)", "(4 5)"], 168, False),
    "D8": (["(0 1 2 3)", "(0 2)"], 8, False),
    "Q8": (["(0 1 2 3)(4 5 6 7)", "(0 4 2 6)(1 7 3 5)"], 24, False),
    "A4": (["(0 1 2)", "(1 2 3)"], 24, False),
    "S3 x S3": (["(0 1)(3 4 5)", "(0 1 2)(3 4)"], 72, False),
    "S4 x C2": (["(0 1 2 3)", "(0 1)", "(4 5)"], 48, False),
    "A5": (["(0 1 2 3 4)", "(0 1 2)"], 120, True),
    "S6": (["(0 1 2 3 4 5)", "(0 1)"], 1440, False),
    "A6": (["(0 1 2 3 4)", "(3 4 5)"], 1440, True),
    "C2^8": ([f"({2 * n} {2 * n + 1})" for n in range(8)], 5348063769211699200, False),
    "Sylow 2-subgroup of S8": (["(0 1)", "(0 2)(1 3)", "(0 4)(1 5)(2 6)(3 7)"], 512, False),
}
SMALL = ["C8", "C2 x C4", "C2^3", "D8", "Q8", "A4", "S3 x S3", "A5"]


def group_of(name):
    points = sg.Group(tuple(map(str, range(16))), tuple(range(16)), ())
    return points.generated_by(points.permutation(text).images for text in GROUPS[name][0])


def plain_automorphisms(listing):
    """Try every choice of images for the generators."""
    elements = [tuple(row) for row in listing.elements.tolist()]
    row = {element: number for number, element in enumerate(elements)}
    times = [[row[compose(a, b)] for b in elements] for a in elements]
    generators = listing.generators.tolist()
    for images in product(range(len(elements)), repeat=len(generators)):
        table, queue, consistent = {0: 0}, [0], True
        for x in queue:
            for generator, image in zip(generators, images, strict=True):
                queue += [times[x][generator]] * (times[x][generator] not in table)
                wanted = times[table[x]][image]
                consistent &= table.setdefault(times[x][generator], wanted) == wanted
        if consistent and len(set(table.values())) == len(elements):
            yield np.array([table[x] for x in range(len(elements))])


@pytest.mark.parametrize("name", GROUPS)
def test_a_listing_holds_the_group_and_multiplies_in_it(name):
    group, random = group_of(name), Random(0)
    listing = Listing(group)
    assert len(np.unique(listing.elements, axis=0)) == group.order
    assert (listing.find(listing.elements) == listing.rows).all()
    assert (listing.times(listing.rows, listing.inverses) == 0).all()
    for _ in range(10):
        a, b = group.random_element(random), group.random_element(random)
        assert listing.permutation(listing.times(listing.row(a), listing.row(b))[0]) == a * b
        assert listing.powers(np.array([listing.row(a)]), 5)[0] == listing.row(a**5)


@pytest.mark.parametrize("name", GROUPS)
def test_known_groups(name):
    group = group_of(name)
    _, count, simple = GROUPS[name]
    assert count_automorphisms(Listing(group), sg.Budget()) == count
    assert group.is_simple == simple


@pytest.mark.parametrize("name", SMALL)
def test_classes_agree_with_sympy(name):
    group = group_of(name)
    theirs = sorted(map(len, group.to_sympy().conjugacy_classes()))
    assert sorted(size for _, size in group.conjugacy_classes()) == theirs


@pytest.mark.parametrize("name", SMALL)
def test_colourings_agree_with_brute_force(name):
    listing, random = Listing(group_of(name)), np.random.default_rng(0)
    every = list(plain_automorphisms(listing))
    elements = [tuple(row) for row in listing.elements.tolist()]
    for trial in range(8):
        # Colour a few orbits of one automorphism, so that some keep the colours and some do not.
        kept, colours = every[random.integers(len(every))], np.zeros(len(listing), int)
        for row in random.integers(len(listing), size=1 + trial % 3):
            colour = random.integers(1, 3)
            for _ in listing.rows:
                colours[row], row = colour, kept[row]
        count = count_automorphisms(listing, sg.Budget(), colours)
        assert count == sum((colours[table] == colours).all() for table in every)
        colour_of = dict(zip(elements, colours, strict=True))
        assert conjugators_keeping(listing, colours, sg.Budget()).tolist() == [
            row
            for row, by in enumerate(elements)
            if all(
                colour_of[compose(compose(inverse(by), x), by)] == colour_of[x] for x in elements
            )
        ]


def test_an_automorphism_from_the_images_of_generators():
    group, generators = group_of("A5"), GROUPS["A5"][0]
    assert automorphism(group, generators, generators).is_inner
    assert not automorphism(group, generators, ["(0 1 2 4 3)", "(0 1 2)"]).is_inner
    with pytest.raises(sg.InputError, match="whole group"):
        automorphism(group, generators, ["(0 1 2 3 4)", "(0 2 4)"])
    with pytest.raises(sg.InputError, match="whole group"):
        automorphism(group, generators[:1], generators[:1])
    with pytest.raises(sg.InputError, match="not in the group"):
        automorphism(group, generators, ["(0 1)", "(0 1 2)"])


def test_limits_stop_the_work(monkeypatch):
    assert not is_listable(sg.loop_group("15"))
    assert sg.loop_group("15").is_simple
    with pytest.raises(sg.InputError, match="limit"):
        sg.loop_group("15").conjugacy_classes()
    monkeypatch.setattr(search, "WORK_LIMIT", 1000)
    with pytest.raises(sg.OutOfTime):
        count_automorphisms(Listing(group_of("S6")), sg.Budget())
