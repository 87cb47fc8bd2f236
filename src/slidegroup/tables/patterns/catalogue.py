"""Many patterns for one puzzle, which its symmetries turn into far more views.

No one partition is best: on the 24-puzzle, one that is good for a position is several times worse
for the next. So a *catalogue* holds the patterns that complete most compact partitions for their
bytes, and a hard position chooses among those by sampled search. Some are for the hole's other
homes, so that a position can also be solved backwards.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain
from random import Random

import numpy as np

from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checked, checkpoint
from slidegroup.tables.patterns.covers import cells_of, mask_of
from slidegroup.tables.patterns.tiles import Pattern, region_of
from slidegroup.tables.symmetries import viewpoints

# A partition may have so many edges fewer within its patterns than the most compact one.
_LOOSENESS = 4
# How much more the partitions weigh that may have one more tile in a pattern.
_LARGER = 4
# How much chance has to say when a pattern takes its next cell, in edges.
_CHANCE = 4.0

# Sets of cells, each as a mask.
Partition = frozenset[int]
# A pattern's cells and the region in which the hole ends, as the least of their symmetric images.
Shape = tuple[int, int]


def catalogue(
    puzzle: Puzzle, first: list[Pattern], largest: int, tries: int, cost: Callable[[int], float]
) -> Iterator[Pattern]:
    """The patterns of one partition, and then others of up to `largest` tiles, the best first.

    For each size of pattern, about `tries` random partitions are grown, and compact ones weigh
    most. Each divides its weight by the `cost` of the patterns that it still lacks, and credits
    those with the result. The pattern with most credit is taken next.
    """
    yield from first
    shapes, weights = _Shapes(puzzle), Counter[tuple[int, ...]]()
    least = max(len(pattern.tiles) for pattern in first)
    for home, share in _homes(puzzle).items():
        for size in range(least, largest + 1):
            grown = _compact(puzzle, home, size, int(tries * share))
            total = sum(2**edges for edges in grown.values())
            for partition, edges in checked(grown.items(), 64):
                numbers = sorted({shapes.number(mask, home) for mask in partition})
                weights[tuple(numbers)] += share * _LARGER ** (size - least) * 2**edges / total
    held = [shapes.number(mask_of(pattern.tiles), puzzle.home) for pattern in first]
    lacking = np.array([cost(cells.bit_count()) for cells, _ in shapes.numbers])
    lacking[held], listed = 0, list(shapes.numbers)
    members, weight = np.array([*chain(*weights)]), np.array([*weights.values()])
    owners = np.repeat(np.arange(len(weights)), list(map(len, weights)))
    while lacking.any():
        checkpoint()
        shares = weight / np.bincount(owners, lacking[members]).clip(1)
        credit = np.bincount(members, shares[owners], len(lacking)) * (lacking > 0)
        lacking[best := int(credit.argmax())] = 0
        tiles, region = map(cells_of, listed[best])
        yield Pattern(puzzle.with_home(region[-1]), tiles)


class _Board:
    """The graph along which tiles slide, with sets of cells as masks."""

    def __init__(self, puzzle: Puzzle):
        graph = puzzle.graph or puzzle
        self._beside = [mask_of({*graph.neighbours(cell)}) for cell in range(puzzle.degree)]

    def edges(self, partition: Partition) -> int:
        """How many edges join two cells of the same set."""
        within = (self._beside[cell] & mask for mask in partition for cell in cells_of(mask))
        return sum(map(int.bit_count, within)) // 2

    def grown(self, home: int, sizes: list[int], random: Random) -> Partition:
        """Each set grows from a corner of what is left, by the cells that it most surrounds."""
        beside, left, sets = self._beside, (1 << len(self._beside)) - 1 - (1 << home), []
        for size in sizes[:-1]:
            taken = border = 0
            for _ in range(size):
                _, cell = max(
                    (
                        2 * (beside[cell] & taken).bit_count()
                        - (beside[cell] & left).bit_count()
                        + _CHANCE * random.random(),
                        cell,
                    )
                    for cell in cells_of(border & left or left)
                )
                taken, left, border = taken | 1 << cell, left ^ 1 << cell, border | beside[cell]
            sets.append(taken)
        return frozenset([*sets, left])


class _Shapes:
    """Numbers for patterns, the same for those that one database serves."""

    def __init__(self, puzzle: Puzzle):
        self.numbers: dict[Shape, int] = {}
        self._puzzle, self._known = puzzle, dict[tuple[int, int], int]()

    def number(self, mask: int, home: int) -> int:
        if (mask, home) not in self._known:
            cells = cells_of(mask)
            region = region_of(self._puzzle, home, {*range(self._puzzle.degree)} - {*cells})
            shape = min(
                (mask_of(seen[cell] for cell in cells), mask_of(seen[cell] for cell in region))
                for seen, *_ in viewpoints(self._puzzle, False)
            )
            self._known[mask, home] = self.numbers.setdefault(shape, len(self.numbers))
        return self._known[mask, home]


def _homes(puzzle: Puzzle) -> dict[int, float]:
    """How often a search has each kind of home: forwards always, and backwards by chance."""
    shares, symmetries = Counter({puzzle.home: puzzle.degree}), viewpoints(puzzle, False)
    for cell in range(puzzle.degree):
        orbit = {seen.points[cell] for seen in symmetries}
        shares[puzzle.home if puzzle.home in orbit else max(orbit)] += 1
    return {home: count / puzzle.degree for home, count in shares.items()}


def _compact(puzzle: Puzzle, home: int, size: int, tries: int) -> dict[Partition, int]:
    """Partitions into as few sets of up to `size` as will do, with the edges within the sets."""
    board, random, tiles = _Board(puzzle), Random(0), puzzle.degree - 1
    found: dict[Partition, int] = {}
    for _ in checked(range(tries), 64):
        sizes = [size] * math.ceil(tiles / size)
        for _ in range(-tiles % size):
            sizes[random.randrange(len(sizes))] -= 1
        if (partition := board.grown(home, sizes, random)) not in found:
            found[partition] = board.edges(partition)
    most = max(found.values(), default=0)
    return {partition: edges for partition, edges in found.items() if edges >= most - _LOOSENESS}
