"""Block systems: partitions of the points that a transitive group keeps."""

from collections.abc import Sequence
from itertools import islice

from slidegroup.groups.orbits import orbits_of
from slidegroup.groups.orders import prime_powers
from slidegroup.groups.permutation import Images, compose, identity, inverse
from slidegroup.groups.sampling import mixed_elements
from slidegroup.runtime.budget import checked
from slidegroup.runtime.traversal import search_tree

Blocks = list[tuple[int, ...]]

_SAMPLES = 12


def smallest_blocks(generators: Sequence[Images]) -> Blocks | None:
    """A system of the smallest blocks of more than one point; None if the group is primitive.

    >>> smallest_blocks([(1, 2, 3, 0)])
    [(0, 2), (1, 3)]
    """
    degree = len(generators[0])
    least, best = min(prime_powers(degree)), None
    for second in checked(_partners(generators) if least < degree else (), 1):
        if blocks := _joining(0, second, generators, len(best[0]) if best else degree // 2 + 1):
            best = blocks
            if len(best[0]) == least:
                break
    return best


def aligned(elements: Sequence[Images], faces: int) -> list[int]:
    """All the stickers, piece by piece, in an order in which the first piece's can arrive.

    The blocks must be runs of `faces` points. When the points are renumbered in this order, every
    twist is one that the group can also make on the first block.
    """
    queue = [identity(faces)]
    arrivals = {0: queue[0]}
    for stickers in checked(queue, 64):
        for element in elements:
            if (place := element[stickers[0]] // faces) not in arrivals:
                arrivals[place] = compose(stickers, element)
                queue.append(arrivals[place])
    return [sticker for place in sorted(arrivals) for sticker in arrivals[place]]


def _partners(generators: Sequence[Images]) -> list[int]:
    """Points to try in a block with point 0.

    Two points give the same system if an element that fixes 0 sends one to the other. A few such
    elements therefore save most of the trials. If they miss some, that only costs time.
    """
    samples = list(islice(mixed_elements(generators), _SAMPLES, 2 * _SAMPLES))
    steps = [*samples, *generators]
    tree = search_tree(0, lambda point: [step[point] for step in steps])
    undo = {step: inverse(step) for step in steps}
    fixing = []
    for first, second in zip(samples, samples[::-1], strict=True):
        element = compose(compose(first, second), first)
        while point := element[0]:
            element = compose(element, undo[next(s for s in steps if s[tree[point]] == point)])
        fixing.append(element)
    return [orbit[0] for orbit in orbits_of(range(1, len(tree)), fixing)]


def _joining(first: int, second: int, generators: Sequence[Images], below: int) -> Blocks | None:
    """The finest system with two given points in one block, by Atkinson's method.

    It gives up once a block has `below` points.
    """
    block_of = [[point] for point in range(len(generators[0]))]
    pairs = [(first, second)]
    for a, b in pairs:
        if block_of[a] is not block_of[b]:
            smaller, larger = sorted((block_of[a], block_of[b]), key=len)
            larger += smaller
            if len(larger) >= below:
                return None
            for point in smaller:
                block_of[point] = larger
            pairs += [(generator[a], generator[b]) for generator in generators]
    return sorted(tuple(sorted(block)) for point, block in enumerate(block_of) if block[0] == point)
