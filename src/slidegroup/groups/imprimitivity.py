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

_SAMPLES = 8


def smallest_blocks(generators: Sequence[Images]) -> Blocks | None:
    """A system of the smallest blocks of more than one point; None if the group is primitive.

    >>> smallest_blocks([(1, 2, 3, 0)])
    [(0, 2), (1, 3)]
    """
    degree = len(generators[0])
    least, best = min(prime_powers(degree)), None
    for suborbit in checked(_suborbits(generators) if least < degree else (), 1):
        below = len(best[0]) if best else degree // 2 + 1
        # A block that has point 0 and one point of a suborbit has them all.
        if below <= max(least, len(suborbit) + 1):
            break
        best = _joining(0, suborbit[0], generators, below) or best
    return best


def block_numbers(blocks: Sequence[Sequence[int]], degree: int) -> list[int]:
    """For each point, the number of its block, or -1."""
    numbers = [-1] * degree
    for number, block in enumerate(blocks):
        for point in block:
            numbers[point] = number
    return numbers


def on_blocks(images: Images, blocks: Sequence[Sequence[int]], numbers: Sequence[int]) -> Images:
    """What a permutation does to some blocks, given their `block_numbers`."""
    return tuple(numbers[images[block[0]]] for block in blocks)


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


def _suborbits(generators: Sequence[Images]) -> Blocks:
    """The other points, in sets that some elements which fix point 0 mix, the smallest first.

    Only one point of each set need be tried in a block with point 0. If the elements are too few
    to mix all that they could, that only costs time.
    """
    degree, samples = len(generators[0]), mixed_elements(generators)
    # Long words keep the tree shallow.
    steps = [*islice(samples, _SAMPLES, 2 * _SAMPLES), *generators]
    tree = search_tree(0, lambda point: [step[point] for step in steps])
    undoing, fixing = list(map(inverse, steps)), []
    # The larger the group, the longer its samples take to lose the pattern of its generators.
    for element in islice(samples, 0, _SAMPLES * degree.bit_length(), degree.bit_length()):
        while point := element[0]:
            element = compose(element, next(undo for undo in undoing if undo[point] == tree[point]))
        fixing.append(element)
    return sorted(orbits_of(range(1, degree), fixing), key=len)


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
