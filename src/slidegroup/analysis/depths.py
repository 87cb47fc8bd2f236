"""How many positions of a puzzle lie at each depth."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from slidegroup.model.labelling import position_count
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Direction, Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.display import Tabular
from slidegroup.runtime.errors import OutOfMemory, argument
from slidegroup.runtime.text import shorten
from slidegroup.tables.counts import DepthCounts

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_ANTIPODES = 1000
# Up to this many bytes, a sweep that stops early is quicker than listing each position.
_SMALL_SWEEP = 200_000_000
# A whole count is made by classes if a sweep would take more than this for each position.
_SPARSE_BYTES = 30


@dataclass(frozen=True, repr=False)
class Depths(DepthCounts, Tabular):
    """`counts[d]` positions lie at depth d, and `closed_counts[d]` of them have the hole at home.

    If the count is `complete`, the `antipodes` are the deepest positions, up to 1,000 of them.
    Positions that look alike count as one. With a `goal`, `puzzle` is the one that it solves.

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
    from slidegroup.tables.sweep.classes import can_count_classes, count_classes
    from slidegroup.tables.sweep.costs import (
        LARGEST_ON_DISK,
        fits_an_index,
        require_few_places,
        require_few_points,
        require_room,
        sweep_bytes,
    )
    from slidegroup.tables.sweep.first_layers import first_layers
    from slidegroup.tables.sweep.whole import (
        SweepResult,
        has_checkpoint,
        sweep_on_disk,
        sweep_puzzle,
    )

    def depths(counts: list[int], closed: list[int], deepest: Iterator[Position]) -> Depths:
        # A count that ends before its limit has met every position.
        complete = len(counts) <= (max_depth or 0) or sum(counts) == position_count(puzzle)
        antipodes = tuple(islice(deepest, MOST_ANTIPODES * complete))
        return Depths(puzzle, direction, tuple(counts), tuple(closed), complete, antipodes)

    def of_sweep(swept: SweepResult) -> Depths:
        deepest = swept.addresses.positions(swept.examples.tolist())
        return depths(swept.counts, swept.closed_counts, deepest)

    require_few_points(puzzle)
    if work is not None:
        require_few_places(puzzle, puzzle.place_count)
        return of_sweep(
            sweep_on_disk(
                puzzle,
                direction,
                budget,
                work,
                executor,
                last_words=MOST_ANTIPODES,
                max_depth=max_depth,
            )
        )
    on_disk = f"; {argument('work', 'FOLDER')} counts on disk"
    size = sweep_bytes(puzzle)
    is_large = size > min(_SMALL_SWEEP, budget.memory_allowed)
    if is_large and max_depth is None:
        # Where few positions share a word, the index of a sweep takes more than they would.
        is_sparse = size <= LARGEST_ON_DISK and size > _SPARSE_BYTES * position_count(puzzle)
        is_large = is_sparse and can_count_classes(puzzle) and puzzle.is_reversible
        is_large = is_large and not (checkpoint or has_checkpoint(puzzle, direction))
    if is_large:
        try:
            if max_depth is None or can_count_classes(puzzle):
                return depths(*count_classes(puzzle, direction, max_depth, budget))
            return depths(*first_layers(puzzle, direction, max_depth, budget))
        except OutOfMemory as error:
            if size > budget.memory_allowed:
                raise OutOfMemory(f"{error}{on_disk * fits_an_index(puzzle)}") from None
    require_few_places(puzzle, puzzle.place_count)
    try:
        require_room(size, f"counting every position of {shorten(puzzle.name)}", budget)
    except OutOfMemory as error:
        advice = f"{argument('max_depth')} counts only the first layers"
        raise OutOfMemory(f"{error}{on_disk * (size <= LARGEST_ON_DISK)}; {advice}") from None
    return of_sweep(
        sweep_puzzle(
            puzzle,
            direction,
            budget,
            last_words=MOST_ANTIPODES,
            max_depth=max_depth,
            checkpoint=checkpoint,
        )
    )
