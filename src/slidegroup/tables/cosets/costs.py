"""Which coarse goals are worth a table, and what each would cost."""

import math
from zlib import crc32

from slidegroup.groups.colourings import orbit_size
from slidegroup.groups.permutation import compose
from slidegroup.model.loops import loop_group
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checked
from slidegroup.tables.cosets.goals import (
    NONE,
    CoarseGoal,
    coarse_goals,
    moves_keeping,
    telling_points,
    views_of,
)
from slidegroup.tables.patterns.costs import TableSize

# The hash table that finds a colouring has this many slots for each.
SLOTS_A_WAY = 1.6
# A table tells only three distances apart. With fewer moves than this, positions spread over more.
_LEAST_MOVES = 6
# A row must be long enough to work on by words, and short enough for the processor's cache.
_COLUMNS = range(64, 400_000)
# Smaller tables than these gain little over pattern databases.
_BYTES = range(20 * 10**6, 64 * 10**9)
# Each table must be worth so many times more than any that is as small.
_LEAST_GAIN = 2.5
# What it is worth if each move leaves the colours of some view alone, which lets the search prune.
_WORTH_OF_IDLE_MOVES = 3
# The pieces that no view follows may lie in at most this many ways.
_MOST_UNSEEN = 1000
# The time to build a table, for each move.
_SECONDS_AN_ENTRY, _SECONDS_A_ROW = 4e-10, 5e-7


def coset_sizes(puzzle: Puzzle) -> list[TableSize]:
    """The coset tables that are worth building, the smallest first."""
    if len(puzzle.moves_from(0)) < _LEAST_MOVES:
        return []
    goals = (goal for goal in coarse_goals(puzzle) if goal.ways[1] in _COLUMNS)
    sizes = {goal: size for goal in goals if (size := coset_size(puzzle, goal)).memory in _BYTES}
    chosen, best = list[TableSize](), 0
    for goal, size in checked(sorted(sizes.items(), key=lambda item: item[1].memory), 8):
        # A pattern database of this size would know four positions for each byte.
        least = _LEAST_GAIN * max(best, 4 * size.memory * _WORTH_OF_IDLE_MOVES)
        may_do = goal.positions * _WORTH_OF_IDLE_MOVES >= least
        if may_do and (worth := _worth(puzzle, goal)) >= least:
            # One that is hardly larger than the last takes its place.
            chosen, best = [s for s in chosen if 1.2 * s.memory < size.memory] + [size], worth
    return chosen


def coset_size(puzzle: Puzzle, goal: CoarseGoal) -> TableSize:
    (many, few), fan = goal.ways, len(puzzle.moves_from(0))
    points = [point for point, colour in enumerate(goal.colourings[0]) if colour != NONE]
    # A class is smaller if some symmetry keeps its members, and a few are.
    rows = 1.02 * many / len({compose(points, symmetry) for symmetry in goal.symmetries})
    stored = rows * 16 * math.ceil(few / 64) + 8 * SLOTS_A_WAY * (many + few)
    working = rows * (4 * fan + 50) + few * (16 * fan + 4 * len(goal.symmetries) + 100)
    name = f"sg-cosets1-{puzzle.fingerprint[:32]}-{crc32(str(goal.colourings).encode()):08x}"
    seconds = 0.3 + fan * rows * (few * _SECONDS_AN_ENTRY + _SECONDS_A_ROW)
    return TableSize(name, int(stored + working), int(stored), seconds, goal=goal)


def _worth(puzzle: Puzzle, goal: CoarseGoal) -> int:
    """The positions that a table really tells apart, weighted by how well a search can use it."""
    views, group, idle = views_of(puzzle, goal), loop_group(puzzle), 0
    both = tuple(map(max, *goal.colourings))
    unseen = {p for p in telling_points(puzzle) if all(both[view[p]] == NONE for view in views)}
    if orbit_size(group, [p if p in unseen else NONE for p in range(len(both))]) > _MOST_UNSEEN:
        return 0
    # With one view, every position of the subgroup would seem to be solved.
    if len(views) == 1 or 2 * (positions := orbit_size(group, both)) < goal.positions:
        return 0
    for view in views:
        idle |= moves_keeping(puzzle, goal, view)
    is_every_move = idle.bit_count() == len(puzzle.moves_from(0))
    return positions * (_WORTH_OF_IDLE_MOVES if is_every_move else 1)
