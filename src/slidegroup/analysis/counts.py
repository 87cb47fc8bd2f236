"""How many positions look different, as products of primes, so that any board can be counted."""

import math
from collections import Counter, defaultdict
from functools import reduce
from operator import and_

from slidegroup.groups.colourings import orbit_powers
from slidegroup.groups.orders import factorial_powers, multinomial_powers, prime_powers, product_of
from slidegroup.model.labelling import classes_of
from slidegroup.model.loops import loop_group
from slidegroup.model.position import solved
from slidegroup.model.puzzle import Puzzle


def place_powers(puzzle: Puzzle) -> Counter[int]:
    if not puzzle.hole.is_several:
        return prime_powers(puzzle.place_count)
    return multinomial_powers([puzzle.hole.count, len(puzzle.cells) - puzzle.hole.count])


def arrangement_powers(puzzle: Puzzle) -> Counter[int]:
    """How many boards have the hole at home, with each tile any way up on any cell that it fits."""
    domain, faces = loop_group(puzzle).domain, puzzle.faces
    if puzzle.goal.is_unique and not puzzle.cell_faces and not puzzle.generators:
        tiles = len(domain) // faces
        return factorial_powers(tiles) + prime_powers(faces**tiles)
    # A tile is known by the colours of its faces, and can lie in as many ways as it has colours.
    shapes = defaultdict[object, Counter[frozenset[int]]](Counter)
    for cell in {*map(puzzle.cell_of, domain)}:
        points = puzzle.points_of(cell)
        shape = len(points), puzzle.generators and puzzle.generators.kinds[cell]
        shapes[shape][frozenset(puzzle.goal.colours[points.start : points.stop])] += 1
    powers = Counter[int]()
    for kinds in shapes.values():
        turns = math.prod(len(kind) ** count for kind, count in kinds.items())
        powers += multinomial_powers(list(kinds.values())) + prime_powers(turns)
    return powers


def solvable_powers(puzzle: Puzzle) -> Counter[int]:
    """How many of those arrangements can be solved.

    With several classes the count is a sum, which may have a factor too large to factorise. That
    factor is stored as if it were a prime. It shares no prime with the number of arrangements.
    """
    group = loop_group(puzzle)
    if puzzle.goal.is_unique:
        return Counter(group.order_powers)
    classes = classes_of(puzzle) if puzzle.goal.loose_holes else [solved(puzzle)]
    sizes = [orbit_powers(group, position.colours) for position in classes]
    powers = Counter(reduce(and_, sizes))
    rest = sum(product_of(size - powers) for size in sizes)
    for prime in arrangement_powers(puzzle):
        while rest % prime == 0:
            powers[prime] += 1
            rest //= prime
    return powers + Counter({rest: int(rest > 1)})
