"""The sweep of a whole puzzle, layer by layer: in memory, with checkpoints, or on disk."""

import shutil
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from slidegroup.model.arrays import Array, move_arrays
from slidegroup.model.labelling import position_count
from slidegroup.model.puzzle import Direction, Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError
from slidegroup.tables.index.addresses import Addresses, goal_rows
from slidegroup.tables.index.bases import Base, base_of, plain_base
from slidegroup.tables.index.steps import build_index
from slidegroup.tables.store.cache import cache_folder
from slidegroup.tables.store.checkpoints import Checkpoint
from slidegroup.tables.sweep.search import NO_PLANES, Layer, Sweep, sweep_helpers
from slidegroup.tables.sweep.sharded import sharded

# The largest checkpoint that is written unasked.
CHECKPOINT_ALLOWANCE = 8_000_000_000
CHECKPOINT_SECONDS = 5.0


class SweepResult(NamedTuple):
    """The counts by depth, the layouts, the last layer's first words, and each position's depth."""

    counts: list[int]
    closed_counts: list[int]
    addresses: Addresses
    examples: Array
    planes: Array


class Count(Protocol):
    """A count under way: in one shard that stays in memory, or in shards on disk."""

    @property
    def counts(self) -> Sequence[int]: ...

    def advance(self, examples: int) -> None:
        """Add a layer, and keep up to so many of its words."""


def sweep_puzzle(
    puzzle: Puzzle,
    direction: Direction,
    budget: Budget,
    *,
    with_depths: bool = False,
    last_words: int = 0,
    max_depth: int | None = None,
    checkpoint: Path | None = None,
) -> SweepResult:
    """Count the positions at each depth, and keep up to `last_words` words of the last layer.

    The caller has checked that there is memory for it.
    """
    base = base_of(puzzle)
    if checkpoint and puzzle.goal.is_unique and not puzzle.generators:
        # A checkpoint of such a puzzle has a name with no checksum, which stands for this base.
        base = plain_base(puzzle)
    with sweep_helpers(budget) as helpers:
        shard = _OneShard(puzzle, base, direction, with_depths, helpers, budget)
        if not with_depths and max_depth is None:
            shard.resume(_checkpoint(puzzle, base, direction, checkpoint), checkpoint is not None)
        _add_layers(shard, puzzle, direction, max_depth, last_words)
    words = shard.sweep.layer.examples
    first_words = words[np.argsort(words[:, 0])[:last_words]]
    return SweepResult(
        shard.counts, shard.closed_counts, shard.addresses, first_words, shard.planes
    )


def sweep_on_disk(
    puzzle: Puzzle,
    direction: Direction,
    budget: Budget,
    folder: Path,
    executor: Executor | None,
    *,
    last_words: int,
    max_depth: int | None,
) -> SweepResult:
    """The same count, in shards that fit the memory. It goes on from what the folder holds."""
    with sharded(puzzle, direction, budget, max_depth, folder, executor) as shards:
        _add_layers(shards, puzzle, direction, max_depth, last_words)
    wanted = slice(None if max_depth is None else max_depth + 1)
    counts, closed_counts = [*shards.counts[wanted]], [*shards.closed_counts[wanted]]
    return SweepResult(counts, closed_counts, *shards.deepest(), NO_PLANES)


def _add_layers(
    layers: Count, puzzle: Puzzle, direction: Direction, max_depth: int | None, last_words: int
) -> None:
    arrows = move_arrays(puzzle, backwards=direction == "from", narrow=True)
    fan = int(np.bincount(arrows.target, minlength=1).max())
    left = position_count(puzzle) - sum(layers.counts)
    while left and (max_depth is None or len(layers.counts) <= max_depth):
        # Only the last layer's examples are wanted, and a layer can grow only so much.
        may_be_last = not layers.counts or layers.counts[-1] * fan >= left
        layers.advance(last_words * may_be_last)
        left -= layers.counts[-1]


class _OneShard:
    """Every layout in one shard. Nothing comes from another, so its index is made only once."""

    def __init__(
        self,
        puzzle: Puzzle,
        base: Base,
        direction: Direction,
        with_depths: bool,
        helpers: Executor,
        budget: Budget,
    ):
        rows, codes = goal_rows(puzzle, base)
        arrows = move_arrays(puzzle, backwards=direction == "from", narrow=True)
        index = build_index(arrows, rows, base.fibre, False, base.layouts, budget, base.alike)
        # The goal's layouts come first, and each has a place of its own.
        seeds = range(len(rows)), codes[np.argsort(rows[:, 0])]
        self.sweep = Sweep(index, *seeds, puzzle.is_reversible)
        self.addresses, self.planes = Addresses(puzzle, base, index.rows), NO_PLANES
        self.counts, self.closed_counts = [len(rows)], [1]
        self._closed, self._helpers, self._budget = index.rows[:, 0] == puzzle.home, helpers, budget
        self._seen, self._total = len(rows), position_count(puzzle)
        self._checkpoint: Checkpoint | None = None
        self._is_asked = False
        if with_depths:
            # Room for the likely depth spares copying the planes each time that they grow.
            likely = self._total.bit_length() * (2 if puzzle.is_sliding else 1)
            self.planes = np.zeros((base.words, likely.bit_length()), np.int64)

    def resume(self, checkpoint: Checkpoint, is_asked: bool) -> None:
        """Go on from a checkpoint if there is one, and save there from now on.

        One that nobody asked for lies in the cache, and a fault with it never stops the count.
        """
        self._checkpoint, self._is_asked = checkpoint, is_asked
        with nullcontext() if is_asked else suppress(InputError):
            if arrays := checkpoint.read(self._budget):
                for name, array in self._state().items():
                    array[...] = arrays[name]
                self.sweep.layer = Layer(*(arrays[name].copy() for name in Layer._fields))
                self.counts, self.closed_counts = arrays["counts"].tolist()
                self._seen = sum(self.counts)

    def advance(self, examples: int) -> None:
        depth, seen, total, budget = len(self.counts), self._seen, self._total, self._budget
        budget.report(f"Depth {depth}: {seen:,} of {total:,} positions", seen / total)
        if len(self.planes):
            self.planes = _with_room_for(self.planes, depth, budget)
        advanced = self.sweep.advance(budget, self._helpers, self.planes, depth, examples)
        assert advanced, "the sweep reaches as many positions as the loop group promises"
        layouts, gains, _ = self.sweep.layer
        self.counts.append(int(gains.sum(dtype=np.int64)))
        self.closed_counts.append(int(gains[self._closed[layouts]].sum(dtype=np.int64)))
        self._seen += self.counts[-1]
        if self._checkpoint and self._seen == total:
            self._checkpoint.remove()
        elif self._checkpoint and self._checkpoint.is_due:
            self._save(self._checkpoint)

    def _state(self) -> dict[str, Array]:
        return self.sweep.reached._asdict() | {"missing": self.sweep.missing}

    def _save(self, checkpoint: Checkpoint) -> None:
        size, folder = self.sweep.reached.bits.nbytes, checkpoint.path.parent
        counts = {"counts": np.array([self.counts, self.closed_counts])}
        try:
            folder.mkdir(parents=True, exist_ok=True)
            room = min(CHECKPOINT_ALLOWANCE, shutil.disk_usage(folder).free // 2)
            if self._is_asked or size <= room:
                self._budget.report(f"Depth {len(self.counts) - 1}: writing a checkpoint")
                checkpoint.write(self._state() | self.sweep.layer._asdict() | counts, self._budget)
        except OSError as error:
            if self._is_asked:
                raise InputError(f"cannot write {checkpoint.path}: {error.strerror}") from None


def _with_room_for(planes: Array, depth: int, budget: Budget) -> Array:
    """The planes, with one more if they are too few to hold a depth."""
    if depth.bit_length() <= planes.shape[1]:
        return planes
    budget.require_memory(8 * len(planes) * depth.bit_length(), f"a table with depth {depth}")
    return np.pad(planes, [(0, 0), (0, 1)])


def has_checkpoint(puzzle: Puzzle, direction: Direction) -> bool:
    """Whether the cache holds a count of this puzzle in memory that was cut short."""
    return _checkpoint(puzzle, base_of(puzzle), direction, None).path.exists()


def _checkpoint(puzzle: Puzzle, base: Base, direction: Direction, path: Path | None) -> Checkpoint:
    """The checkpoint of a count in memory: the file that was asked for, or one in the cache."""
    if path and not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no such folder")
    name = f"sg-sweep1-{direction}-{puzzle.fingerprint[:32]}"
    if not puzzle.goal.is_unique or not (puzzle.generators or base == plain_base(puzzle)):
        name += f"-{base.checksum:08x}"
    path = path or cache_folder() / f"{name}.checkpoint"
    return Checkpoint(path, name, puzzle.name[:200], CHECKPOINT_SECONDS)
