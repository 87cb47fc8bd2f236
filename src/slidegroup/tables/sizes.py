"""The sizes of tables that an optimal search moves up through, and which one it can afford.

The first sizes are one partition each, into patterns of 1, 2, 3... tiles. Where tiles that all
differ slide into one hole, catalogues take over from the larger partitions, as they give better
estimates for their memory. Where a puzzle has no hole and enough symmetry, coset tables do.
"""

import math
from collections.abc import Iterator

from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import derived
from slidegroup.tables.cosets.costs import coset_sizes
from slidegroup.tables.cosets.tables import build_coset_table
from slidegroup.tables.patterns.costs import TableSize, partition_sizes, pattern_name
from slidegroup.tables.patterns.databases import build_databases
from slidegroup.tables.patterns.tiles import is_additive
from slidegroup.tables.store.cache import (
    BYTES_READ_A_SECOND,
    Loaded,
    cached,
    in_memory,
    on_disk,
    size_on_disk,
)
from slidegroup.tables.store.table_files import Stored

# The memory of each catalogue: a little under what people ask for.
_CATALOGUES = [60_000_000 * 2**power for power in range(10)]
# A catalogue starts from a partition that takes at most so many bytes. With fewer parts than these
# there is little to choose, and with more its patterns seldom fit together.
_LARGEST_FIRST, _PARTS = 1_000_000_000, range(3, 6)
# Each catalogue is only twice as large as the last, so moving on must be this much more urgent.
_PATIENCE = 4
# Building a pattern takes this share of the working memory that a whole partition would. A
# catalogue's largest patterns are chosen so that this is at most a quarter of its memory.
_WORKING_SHARE, _MOST_WORKING = 0.6, 0.25
# A partition on disk is read once the search has cost this share of the time to read it, since the
# next iteration would take longer than the rest.
_SHARE_OF_READING = 0.2
# The share of an iteration that may go on building patterns to set against a coset table.
_SHARE_FOR_RIVAL = 0.05


@derived
def table_sizes(puzzle: Puzzle) -> list[TableSize]:
    """The smallest first. There are none for a puzzle too large for the compiled search."""
    sizes = partition_sizes(puzzle)
    if sizes and puzzle.goal.is_permutation and is_additive(puzzle):
        catalogues = list(_catalogues(puzzle, sizes))
        return sizes[: catalogues[0].tiles] + catalogues if catalogues else sizes
    if sizes and (cosets := coset_sizes(puzzle)):
        return sizes[:1] + [s for s in sizes[1:] if s.seconds < cosets[0].seconds] + cosets
    return sizes


def stored_tables(puzzle: Puzzle, size: TableSize, budget: Budget) -> Loaded:
    """The tables of one size. They are read or built if they are not in memory."""

    def build() -> Stored:
        budget.require_memory(size.memory, "building the search's tables")
        if size.goal:
            return build_coset_table(puzzle, size.goal, budget)
        return build_databases(puzzle, size, budget)

    if not in_memory(size.name):
        budget.require_memory(max(size.stored, size_on_disk(size.name)), "the search's tables")
    return cached(size.name, build, budget, mapped=False)


def largest_affordable(
    puzzle: Puzzle, current: TableSize | None, seconds: float, budget: Budget
) -> TableSize:
    """The largest tables that fit, and are in memory or can be read or built in some seconds.

    If none is larger than the `current` ones, those stay. With none yet, the smallest always do.
    """
    sizes = table_sizes(puzzle)
    current = current or sizes[0]
    for number in range(len(sizes) - 1, sizes.index(current), -1):
        size = sizes[number]
        to_read = size.stored / BYTES_READ_A_SECOND
        if not size.is_catalogue:
            to_read *= _SHARE_OF_READING
        elif current.is_catalogue:
            to_read *= _PATIENCE
        if in_memory(size.name):
            fits = size.stored <= (budget.memory or math.inf)
        elif to_read <= seconds and on_disk(size.name):
            fits = max(size.stored, size_on_disk(size.name)) <= budget.memory_allowed
        else:
            price = size.seconds * (_PATIENCE if sizes[number - 1].is_catalogue else 1)
            fits = price <= seconds and size.memory <= budget.memory_allowed
        if fits:
            return size
    return current


def rivals_of(puzzle: Puzzle, size: TableSize, seconds: float, budget: Budget) -> list[TableSize]:
    """Other tables that a search of some seconds should try too: larger is not always better.

    Against a partition that is the next smaller one. Against a coset table it is the largest
    partition that costs little, which wins where a position is near the coarse goal.
    """
    partitions = partition_sizes(puzzle)
    if size.goal:
        seconds *= _SHARE_FOR_RIVAL
    elif size.is_catalogue:
        return []
    else:
        partitions = partitions[: size.tiles - 1][-1:]
    return [
        rival
        for rival in partitions
        if in_memory(rival.name) or on_disk(rival.name) or rival.seconds <= seconds
        if rival.memory + size.stored <= budget.memory_allowed
    ][-1:]


def _catalogues(puzzle: Puzzle, sizes: list[TableSize]) -> Iterator[TableSize]:
    """They start from the smallest patterns that split the tiles into as few parts as any do."""
    tiles = puzzle.degree - 1
    fitting = max((size.tiles for size in sizes if size.stored <= _LARGEST_FIRST), default=1)
    if (parts := math.ceil(tiles / fitting)) not in _PARTS:
        return
    first = sizes[math.ceil(tiles / parts) - 1]
    working = [int(_WORKING_SHARE * (size.memory - size.stored)) for size in sizes]
    for memory in _CATALOGUES:
        largest = max(first.tiles, sum(each <= _MOST_WORKING * memory for each in working))
        if (stored := memory - working[largest - 1]) >= 2 * first.stored:
            name = pattern_name(puzzle, f"{memory // 10**6}MB")
            seconds = first.seconds * stored / first.stored + 3
            yield TableSize(name, memory, stored, seconds, first.tiles, largest)
