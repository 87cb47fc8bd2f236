"""What a table of a whole puzzle would cost, worked out before anything is allocated."""

import math

from slidegroup.model.labelling import position_count
from slidegroup.model.puzzle import Direction, Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import derived
from slidegroup.runtime.errors import InputError, OutOfMemory, argument
from slidegroup.runtime.text import shorten
from slidegroup.tables.index.bases import MOST_POINTS, base_of, mean_fan
from slidegroup.tables.store.cache import BYTES_READ_A_SECOND, in_memory, on_disk

# Stands for any size that no machine has, where working out the real one would be slow.
VAST = 10**100
# No disk holds a whole count that would take more memory than this.
LARGEST_ON_DISK = 10**16
_USUAL_PLANES = 7
_BYTES_A_SECOND = 2e8
# The moves of several holes are many, and are first listed as objects.
_MOVE_BYTES = 600


@derived
def sweep_bytes(puzzle: Puzzle) -> int:
    """About the memory that counting a puzzle's positions by depth takes."""
    if not fits_an_index(puzzle) or position_count(puzzle) > VAST * puzzle.place_count:
        return VAST
    base, fan = base_of(puzzle), mean_fan(puzzle)
    copies = 1 if puzzle.is_bipartite and not puzzle.goal.loose_holes else 2
    moves = _MOVE_BYTES * fan * puzzle.place_count * (puzzle.hole.is_several)
    return min(VAST, moves + base.index_bytes(fan) + 8 * base.words * copies)


def depth_table_bytes(puzzle: Puzzle) -> int:
    """About the memory that building a depth table takes."""
    if (counting := sweep_bytes(puzzle)) == VAST:
        return VAST
    return counting + 8 * _USUAL_PLANES * base_of(puzzle).words


def depth_table_seconds(puzzle: Puzzle, budget: Budget) -> float:
    """About the time to have the depth table at hand; infinite if it does not fit."""
    size = depth_table_bytes(puzzle)
    if size > (budget.memory or 10**12):
        return math.inf
    if in_memory(name := depth_table_name(puzzle)):
        return 0
    if size > budget.memory_allowed:
        return math.inf
    return size / (BYTES_READ_A_SECOND if on_disk(name) else _BYTES_A_SECOND)


def require_few_points(puzzle: Puzzle) -> None:
    if max(puzzle.degree, puzzle.one_hole.place_count) > MOST_POINTS:
        raise InputError(f"depths are counted up to a limit of {MOST_POINTS:,} cells")


def require_few_places(puzzle: Puzzle, places: int) -> None:
    if places > MOST_POINTS:
        raise InputError(
            f"depths are counted up to a limit of {MOST_POINTS:,} ways for the holes to lie, "
            f"and this count of {shorten(puzzle.name)} meets more",
            advice=f"{argument('max_depth')} counts fewer layers",
        )


def fits_an_index(puzzle: Puzzle) -> bool:
    return max(puzzle.degree, puzzle.place_count) <= MOST_POINTS


def require_room(size: int, what: str, budget: Budget) -> None:
    if size >= VAST:
        raise OutOfMemory(f"{what} needs more memory than any machine has")
    budget.require_memory(size, what)


@derived
def depth_table_name(puzzle: Puzzle, direction: Direction = "to") -> str:
    side = "to" if puzzle.is_reversible else direction
    # The base is part of the key, as another release may choose another one.
    base = base_of(puzzle).checksum
    return f"sg-depths2-{side}-{puzzle.fingerprint[:32]}-{base:08x}"
