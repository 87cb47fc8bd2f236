"""What every count by depth has: its loop over the layers, which resumes and saves a checkpoint.

The kinds of count differ only in how they hold the positions. `counting.py` chooses between the
three that work in memory, and `sharded.py` has the one that works on disk.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import NamedTuple

from slidegroup.model.arrays import Array
from slidegroup.model.labelling import position_count
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.tables.store.checkpoints import Checkpoint, Progress


class Layers(NamedTuple):
    """For each depth, its positions and those with the hole at home; and the deepest of them."""

    counts: list[int]
    closed_counts: list[int]
    deepest: Iterator[Position]


class Count(ABC):
    """A count that has reached `goals` positions that meet the goal.

    If `goals` is 0, then those positions are the first layer that it adds.
    """

    def __init__(self, puzzle: Puzzle, max_depth: int | None, goals: int, budget: Budget):
        self.puzzle, self.max_depth, self.budget = puzzle, max_depth, budget
        self.counts, self.closed_counts = ([goals], [1]) if goals else ([], [])
        self.total = position_count(puzzle)

    @abstractmethod
    def add_layer(self, left: int) -> tuple[int, int]:
        """Go one move further, into the `left` positions that have not been reached.

        Returns how many the new layer has, and how many of those have the hole at home.
        """

    @abstractmethod
    def deepest(self) -> Iterator[Position]:
        """Positions of the last layer."""

    @abstractmethod
    def state(self) -> dict[str, Array]:
        """All that a checkpoint must hold besides the counts."""

    @abstractmethod
    def restore(self, state: Mapping[str, Array]) -> None: ...

    @property
    def is_complete(self) -> bool:
        return sum(self.counts) == self.total

    @property
    def is_over(self) -> bool:
        """Whether every layer that was asked for has been counted."""
        return self.is_complete or (
            self.max_depth is not None and len(self.counts) > self.max_depth
        )

    def run(self, checkpoint: Checkpoint | None = None) -> Layers:
        """Count to the end, or to `max_depth`. It goes on from the checkpoint, and saves to it."""
        if checkpoint and (saved := checkpoint.load(self.budget)):
            self.counts, self.closed_counts = saved.counts, saved.closed_counts
            self.restore(saved.state)
        with self.working():
            while not self.is_over:
                self.report()
                count, closed = self.add_layer(self.total - sum(self.counts))
                assert count, "a count reaches as many positions as the loop group promises"
                self.counts.append(count)
                self.closed_counts.append(closed)
                if checkpoint and (
                    checkpoint.is_kept(self.is_complete) if self.is_over else checkpoint.is_due
                ):
                    self.save(checkpoint, self.budget)
        if checkpoint and not checkpoint.is_kept(self.is_complete):
            checkpoint.remove()
        layers = slice(None if self.max_depth is None else self.max_depth + 1)
        return Layers(self.counts[layers], self.closed_counts[layers], self.deepest())

    def working(self) -> AbstractContextManager[object]:
        """Holds whatever the count needs only while it adds layers."""
        return nullcontext()

    def save(self, checkpoint: Checkpoint, budget: Budget) -> None:
        budget.report(f"Depth {len(self.counts) - 1}: writing a checkpoint")
        checkpoint.save(Progress(self.counts, self.closed_counts, self.state()), budget)

    def report(self) -> None:
        seen = sum(self.counts)
        line = f"Depth {len(self.counts)}: {seen:,}"
        if self.max_depth is None:
            self.budget.report(f"{line} of {self.total:,} positions", seen / self.total)
        else:
            self.budget.report(f"{line} positions")
