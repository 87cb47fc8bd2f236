"""Positions to play from: random ones that are not solved, and how deep such positions lie."""

import math
from collections import Counter
from random import Random
from typing import TYPE_CHECKING

from slidegroup.model.labelling import position_count
from slidegroup.model.position import Position, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.scramble import random_position
from slidegroup.runtime.budget import Budget

if TYPE_CHECKING:
    from slidegroup.tables.depths import DepthTable

MOST_DEPTH = 20_000
# Up to this many positions, a depth table is built unasked: it takes a second or two.
MOST_TABULATED = 10_000_000

# If some position is unsolved, so are about half or more.
_DRAWS = 100


def unsolved_position(puzzle: Puzzle, random: Random) -> Position:
    """A uniformly random position among those that are not solved, if the puzzle has any."""
    draws = (random_position(puzzle, random) for _ in range(_DRAWS))
    return next((position for position in draws if not position.is_solved), solved(puzzle))


def page_table(puzzle: Puzzle, budget: Budget) -> "DepthTable | None":
    """The depth table, if it is small enough to build unasked."""
    if position_count(puzzle) > MOST_TABULATED:
        return None
    # These load NumPy.
    from slidegroup.tables.depths import depth_table
    from slidegroup.tables.sweep.costs import depth_table_bytes

    fits = depth_table_bytes(puzzle) <= budget.memory_allowed
    return depth_table(puzzle, budget) if fits else None


def typical_depth(puzzle: Puzzle) -> int:
    """A rough guess, with no search: the depth at which there are as many paths as boards."""
    board, alike = puzzle.one_hole, Counter(puzzle.goal.colours[front] for front in puzzle.fronts)
    log_boards = math.lgamma(len(puzzle.cells) + 1) - sum(
        math.lgamma(n + 1) for n in alike.values()
    )
    holes = max(1, puzzle.hole.count)
    moves = holes * sum(1 for _ in board.moves()) / board.place_count
    turns = sum(math.log(len(puzzle.points_of(cell))) for cell in range(len(puzzle.cells)))
    # Moves of different holes mostly commute, so they add few paths.
    onward = max(1.5, moves / holes**0.75 - 1)
    return min(MOST_DEPTH, max(1, round((log_boards + turns) / math.log(onward))))
