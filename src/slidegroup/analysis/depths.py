"""How many positions of a puzzle lie at each depth."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from slidegroup.model.labelling import position_count
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Direction, Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.display import Tabular
from slidegroup.runtime.text import shorten
from slidegroup.tables.counts import MOST_ANTIPODES, DepthCounts

if TYPE_CHECKING:
    from concurrent.futures import Executor


@dataclass(frozen=True, repr=False)
class Depths(DepthCounts, Tabular):
    """The result of `depths`: how many positions need each number of moves.

    `counts[d]` positions need d moves, and `closed_counts[d]` of them have the hole at home.
    Positions that look the same count as one.

    `complete` says whether every position was counted. If so, `antipodes` has the positions that
    need the most moves, up to 1,000 of them. If a `goal` was given, `puzzle` is the puzzle whose
    solved position is that goal.

    >>> import slidegroup as sg
    >>> eight = sg.depths("8")
    >>> eight.radius, round(eight.mean, 2), sorted(map(str, eight.antipodes))
    (31, 21.97, ['6 4 7/8 5 _/3 2 1', '8 6 7/2 5 4/3 _ 1'])
    """

    puzzle: Puzzle
    direction: Direction
    counts: tuple[int, ...]
    closed_counts: tuple[int, ...]
    complete: bool
    antipodes: tuple[Position, ...]
    goal: Position | None = None

    def __repr__(self) -> str:
        return f"<Depths of {shorten(self.puzzle.name)}, 0 to {self.radius}>"


def count_depths(
    puzzle: Puzzle,
    direction: Direction,
    budget: Budget,
    max_depth: int | None = None,
    checkpoint: Path | None = None,
    work: Path | None = None,
    executor: "Executor | None" = None,
) -> Depths:
    # These load Numba, and `--help` imports this file.
    from slidegroup.tables.sweep.costs import require_few_points
    from slidegroup.tables.sweep.counting import count_in_memory
    from slidegroup.tables.sweep.sharded import count_on_disk

    require_few_points(puzzle)
    if work is None:
        counts, closed, deepest = count_in_memory(puzzle, direction, max_depth, checkpoint, budget)
    else:
        counts, closed, deepest = count_on_disk(
            puzzle, direction, budget, max_depth, work, executor
        )
    complete = sum(counts) == position_count(puzzle)
    antipodes = tuple(islice(deepest, MOST_ANTIPODES * complete))
    return Depths(puzzle, direction, tuple(counts), tuple(closed), complete, antipodes)
