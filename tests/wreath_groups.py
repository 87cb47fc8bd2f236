"""Seeded random subgroups of products of wreath products, with every kind of tie between orbits."""

from itertools import combinations
from random import Random

from sticker_puzzles import shuffled

from slidegroup.groups.group import Group
from slidegroup.groups.permutation import compose, from_cycles, identity, is_even, power
from slidegroup.groups.pieces import find_pieces

# Generators of the ways in which one piece can lie.
TWISTS = [
    [(0,)],
    [(0,)],
    [(1, 0)],
    [(1, 0)],
    [(1, 2, 0)],
    [(1, 2, 0)],
    [(1, 2, 3, 0)],
    [(1, 0, 3, 2), (2, 3, 0, 1)],
    [(1, 2, 0), (1, 0, 2)],
    [(1, 2, 3, 0), (2, 1, 0, 3)],
]
# Groups that are not giants: D10, F20, PSL(2,5), PSL(3,2), PGL(2,5), AGL(1,8), C2 wr S3.
SMALL = [
    [(1, 2, 3, 4, 0), (0, 4, 3, 2, 1)],
    [(1, 2, 3, 4, 0), (0, 2, 4, 1, 3)],
    [(1, 2, 3, 4, 0, 5), (5, 4, 2, 3, 1, 0)],
    [(1, 2, 3, 4, 5, 6, 0), (0, 1, 4, 3, 2, 6, 5)],
    [(1, 2, 3, 4, 0, 5), (5, 4, 2, 3, 1, 0), (0, 2, 4, 1, 3, 5)],
    [(1, 0, 3, 2, 5, 4, 7, 6), (0, 2, 4, 6, 3, 1, 7, 5)],
    [(2, 3, 4, 5, 0, 1), (2, 3, 0, 1, 4, 5), (1, 0, 2, 3, 4, 5)],
]
# The same generators of S6, through an outer automorphism; and of S5, on 5 points and on 6.
TWINS = [
    ([(1, 0, 2, 3, 4, 5), (1, 2, 3, 4, 5, 0)], [(1, 0, 3, 2, 5, 4), (0, 2, 1, 4, 5, 3)]),
    ([(1, 0, 2, 3, 4), (1, 2, 3, 4, 0)], [(1, 0, 3, 2, 5, 4), (0, 2, 3, 4, 5, 1)]),
]


def random_generators(seed, most_pieces=9):
    """Two to four permutations of a few orbits, with the points shuffled."""
    random = Random(seed)
    count, orbits = random.randint(2, 4), []
    for _ in range(random.randint(1, 3)):
        for places in _places(random, count, most_pieces):
            orbits += [_twisted(random, places) for _ in range(random.choice([1, 1, 1, 2]))]
    moves = [() for _ in range(count)]
    for orbit in orbits:
        moves = [(*a, *(len(a) + p for p in b)) for a, b in zip(moves, orbit, strict=True)]
    return shuffled(moves, random)


def group_of(generators):
    points = tuple(range(len(generators[0])))
    return Group(tuple(map(str, points)), points, ()).generated_by(generators)


def near_element(group, random):
    """An element of the group, or one that is changed by an exchange or by twisting a piece."""
    element, degree = group.random_element(random).images, len(group.labels)
    pieces = find_pieces(degree, (enumerate(each.images) for each in group.generators))
    cycles = []
    if pieces.orbits and random.random() < 0.75:
        orbits = random.choice(pieces.in_step)[: random.choice([1, 9])]
        a, b = (random.randrange(len(orbits[0].pieces)) for _ in range(2))
        for orbit in orbits:
            first, second = orbit.pieces[a], orbit.pieces[b]
            cycles += [first] if a == b or a == 0 else zip(first, second, strict=True)
    return compose(element, from_cycles(cycles, degree))


def _places(random, count, most_pieces):
    """What each generator does to the pieces of an orbit, and of any orbit that is tied to it."""
    kind, size = random.random(), random.randint(1, most_pieces)
    if kind < 0.1:
        words = [random.choices([0, 1], k=random.randint(1, 20)) for _ in range(count)]
        return [[_product(pair, word) for word in words] for pair in random.choice(TWINS)]
    if kind < 0.3:
        small = random.choice([*SMALL, [from_cycles([range(size)], size)]])
        return [[_element(random, small) for _ in range(count)]]
    places = [tuple(random.sample(range(size), size)) for _ in range(count)]
    if kind < 0.5:
        places = [each if is_even(each) else power(each, 2) for each in places]
    if kind > 0.9 and 4 <= size <= 5:
        pairs = [frozenset(pair) for pair in combinations(range(size), 2)]
        on_pairs = [tuple(pairs.index({g[a], g[b]}) for a, b in pairs) for g in places]
        return [places, on_pairs]
    return [places]


def _twisted(random, places):
    """The twists are free, or add up to nothing, or are shared, or follow the parity."""
    twists, kind = random.choice(TWISTS), random.choice(["free", "zero", "shared", "some", "odd"])
    faces, moves = len(twists[0]), []
    for place in places:
        each = [_element(random, twists) for _ in place]
        if kind == "zero":
            each[0] = power(_product([identity(faces), *each[1:]], range(len(place))), -1)
        elif kind == "shared":
            each = [each[0]] * len(place)
        elif kind == "some":
            each = [compose(each[0], power(twist, 2)) for twist in each]
        elif kind == "odd":
            each = [power(twists[-1], not is_even(place))] * len(place)
        moves.append(tuple(to * faces + f for to, t in zip(place, each, strict=True) for f in t))
    return moves


def _element(random, generators):
    return _product(generators, random.choices(range(len(generators)), k=random.randint(0, 15)))


def _product(generators, word):
    product = identity(len(generators[0]))
    for letter in word:
        product = compose(product, generators[letter])
    return product
