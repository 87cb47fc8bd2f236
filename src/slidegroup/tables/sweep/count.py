"""What every count by depth that runs in memory has: its loop over the layers, and its checkpoint.

`counting.py` chooses between the three kinds, which differ only in how they hold the positions.
"""

import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.model.labelling import position_count
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError
from slidegroup.tables.store.cache import cache_folder
from slidegroup.tables.store.checkpoints import Checkpoint

# The largest checkpoint that is written unasked.
CHECKPOINT_ALLOWANCE = 8_000_000_000
CHECKPOINT_SECONDS = 5.0


class Layers(NamedTuple):
    """For each depth, its positions and those with the hole at home; and the deepest of them."""

    counts: list[int]
    closed_counts: list[int]
    deepest: Iterator[Position]


class CountFile(Checkpoint):
    """The checkpoint of a count in memory: the `file` that the user asked for, or one in the cache.

    A fault with one in the cache never stops the count.
    """

    def __init__(self, name: str, puzzle: Puzzle, max_depth: int | None, file: Path | None):
        if file and not file.parent.is_dir():
            raise InputError(f"cannot write {file}: there is no such folder")
        # A count to a depth must not finish with the file of a whole count, and remove it.
        stem = name if max_depth is None else f"{name}-to{max_depth}"
        path = file or cache_folder() / f"{stem}.checkpoint"
        super().__init__(path, name, puzzle.name[:200], CHECKPOINT_SECONDS)
        self.is_asked = file is not None

    def load(self, budget: Budget) -> Mapping[str, Array] | None:
        with nullcontext() if self.is_asked else suppress(InputError):
            return self.read(budget)
        return None

    def save(self, arrays: Mapping[str, Array], budget: Budget) -> None:
        size, folder = sum(array.nbytes for array in arrays.values()), self.path.parent
        try:
            folder.mkdir(parents=True, exist_ok=True)
            room = min(CHECKPOINT_ALLOWANCE, shutil.disk_usage(folder).free // 2)
            if self.is_asked or size <= room:
                self.write(arrays, budget)
        except FileNotFoundError:
            # Another run of the same count is saving too, and took our draft for a dead one.
            pass
        except OSError as error:
            if self.is_asked:
                raise InputError(f"cannot write {self.path}: {error.strerror}") from None


class Count(ABC):
    """A count that has reached the positions that meet the goal, of which there are `goals`."""

    def __init__(self, puzzle: Puzzle, max_depth: int | None, goals: int, budget: Budget):
        self.puzzle, self.max_depth, self.budget = puzzle, max_depth, budget
        self.counts, self.closed_counts = [goals], [1]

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

    def run(self, file: CountFile | None = None) -> Layers:
        """Count to the end, or to `max_depth`. It goes on from the file, and saves itself there."""
        if file and (saved := file.load(self.budget)):
            self.counts, self.closed_counts = saved["counts"].tolist()
            self.restore(saved)
        total, seen = position_count(self.puzzle), sum(self.counts)
        layers = total if self.max_depth is None else self.max_depth + 1
        while seen < total and len(self.counts) < layers:
            self._report(seen, total)
            count, closed = self.add_layer(total - seen)
            assert count, "a count reaches as many positions as the loop group promises"
            self.counts.append(count)
            self.closed_counts.append(closed)
            seen += count
            # The user's file is saved at `max_depth` too, so that a deeper count can go on from it.
            is_last = len(self.counts) == layers
            if file and seen < total and (file.is_asked if is_last else file.is_due):
                self.budget.report(f"Depth {len(self.counts) - 1}: writing a checkpoint")
                counts = np.array([self.counts, self.closed_counts])
                file.save(self.state() | {"counts": counts}, self.budget)
        if file and (seen == total or not file.is_asked):
            file.remove()
        return Layers(self.counts[:layers], self.closed_counts[:layers], self.deepest())

    def _report(self, seen: int, total: int) -> None:
        line = f"Depth {len(self.counts)}: {seen:,}"
        if self.max_depth is None:
            self.budget.report(f"{line} of {total:,} positions", seen / total)
        else:
            self.budget.report(f"{line} positions")
