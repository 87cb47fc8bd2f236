"""What pattern databases of each size would cost, worked out without building anything."""

import math
from random import Random
from typing import NamedTuple

from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget, checkpoint
from slidegroup.runtime.cache import derived
from slidegroup.tables.cosets.goals import CoarseGoal
from slidegroup.tables.index.arrangements import MOST_ORDERED, words_for
from slidegroup.tables.patterns.coding import coding_of
from slidegroup.tables.patterns.partition import partition
from slidegroup.tables.patterns.tiles import is_additive, orbits_of, region_of
from slidegroup.tables.store.cache import in_memory

# A search keeps a tile in a byte and an arrow in two, and has room for this many moves a place.
MOST_POINTS = 256
MOST_ARROWS = 65_536
MOST_MOVES = 512
# With several holes, the automaton looks at every two moves in a row.
MOST_PAIRS = 2**21
_SECONDS_A_WORD = 1.2e-8
_SECONDS_A_STEP = 2.5e-7
_SECONDS_A_PAIR = 1e-6


class TableSize(NamedTuple):
    """One set of tables that a search may use, and about what it costs."""

    name: str
    # The bytes needed to build it, the bytes needed to keep it, and the time to build it.
    memory: int
    stored: int
    seconds: float
    # The most tiles in a pattern of its first partition.
    tiles: int = 0
    # A catalogue adds other patterns, of up to this many tiles.
    largest: int = 0
    # A coset table has no patterns, but a coarser goal.
    goal: CoarseGoal | None = None

    @property
    def is_catalogue(self) -> bool:
        return self.largest > 0


@derived
def partition_sizes(puzzle: Puzzle) -> list[TableSize]:
    """For patterns of 1, 2, 3... tiles. A puzzle too large for the compiled search has none."""
    if puzzle.degree > MOST_POINTS or puzzle.place_count >= MOST_ARROWS:
        return []
    if (holes := puzzle.hole.count) > 1:
        # The slides are counted first, as there may be too many to list.
        slides = sum(len(move.shifts) == 2 for move in puzzle.one_hole.moves())
        if slides * math.comb(puzzle.degree - 2, holes - 1) > MOST_ARROWS:
            return []
    fans = [len(puzzle.moves_from(place)) for place in range(puzzle.place_count)]
    # The automaton has a row for each place, as wide as the widest.
    most_moves = MOST_MOVES * MOST_POINTS // max(MOST_POINTS, len(fans))
    if not 0 < (arrows := sum(fans)) <= MOST_ARROWS or max(fans) > most_moves:
        return []
    if (pairs := arrows * max(fans) * (holes > 1)) > MOST_PAIRS:
        return []
    tiles = sum(len(orbit.tiles) for orbit in orbits_of(puzzle))
    return [_size(puzzle, arrows, pairs, k) for k in range(1, min(tiles, MOST_ORDERED) + 1)]


def has_exact_database(puzzle: Puzzle, budget: Budget) -> bool:
    """Whether the goal names so few tiles that one database, which fits, has every distance."""
    if not (puzzle.goal.free and partition_sizes(puzzle) and puzzle.graph) or is_additive(puzzle):
        return False
    named, sizes = sum(len(orbit.tiles) for orbit in orbits_of(puzzle)), partition_sizes(puzzle)
    return len(sizes) == named and (
        in_memory(sizes[-1].name) or sizes[-1].memory <= budget.memory_allowed
    )


def pattern_name(puzzle: Puzzle, size: object) -> str:
    return f"sg-patterns5-{puzzle.fingerprint[:32]}-{size}"


def pattern_bytes(puzzle: Puzzle, size: int) -> float:
    """The size of one database of a sliding puzzle with one hole, without its steps."""
    layouts = _mean_regions(puzzle, size) * math.comb(puzzle.degree, size)
    return 8 * layouts * words_for(size) * coding_of(puzzle, size).planes


def _size(puzzle: Puzzle, arrows: int, pairs: int, size: int) -> TableSize:
    sets, planes = partition(puzzle, size, compact=False), coding_of(puzzle, size).planes
    if is_additive(puzzle):
        cells, arrows = puzzle.degree, sum(1 for _ in puzzle.one_hole.moves())
        regions = _mean_regions(puzzle, size) if not puzzle.hole.is_several else 1
        layouts = regions * math.comb(cells, size)
        patterns = sum(1 if len(tiles) == size else 0.2 for tiles in sets)
        fan, columns, passes = size * arrows / cells / 2, arrows / 2, 1.0
    else:
        counts = [_layouts(puzzle, tiles) for tiles in sets]
        layouts, patterns = max(counts), sum(counts) / max(counts)
        fan = columns = arrows / puzzle.place_count
        # With few moves there are many layers, and nearly every layout takes part in each.
        passes = max(1, math.log(layouts * math.factorial(size), max(2, fan - 1)) / 5)
    words = layouts * words_for(size)
    stored = 8 * (words * patterns * planes + layouts * (columns + 3))
    seconds = layouts * fan * _SECONDS_A_STEP * (1 + patterns / 2)
    seconds += words * fan * patterns * passes * _SECONDS_A_WORD + pairs * _SECONDS_A_PAIR
    copies = 1 if coding_of(puzzle, size).is_two_sided else 2
    memory = stored + 8 * words * copies + 80 * layouts * fan
    return TableSize(pattern_name(puzzle, size), int(memory), int(stored), seconds, size)


def _layouts(puzzle: Puzzle, tiles: tuple[int, ...]) -> int:
    """At most how many layouts some tiles have, in a database that counts every move."""
    shares = ((orbit, len({*tiles} & {*orbit.tiles})) for orbit in orbits_of(puzzle))
    ways = (math.comb(orbit.pieces, count) * orbit.faces**count for orbit, count in shares)
    return puzzle.place_count * math.prod(ways)


@derived
def _mean_regions(puzzle: Puzzle, size: int) -> float:
    """Into how many regions so many tiles cut the rest of the board, on average in a sample."""
    random, samples, regions = Random(0), 24, 0
    cells = range(puzzle.degree)
    for _ in range(samples):
        checkpoint()
        free = set(random.sample(cells, len(cells) - size))
        while free:
            regions += 1
            free -= region_of(puzzle, free.pop(), free)
    return regions / samples
