"""The sweep of a whole puzzle, layer by layer: in memory, with checkpoints, or on disk."""

import shutil
import time
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from slidegroup.model.arrays import Array, move_arrays
from slidegroup.model.labelling import position_count
from slidegroup.model.puzzle import Direction, Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.files import remove_drafts
from slidegroup.tables.index.addresses import Addresses, goal_rows
from slidegroup.tables.index.bases import Base, base_of, plain_base
from slidegroup.tables.index.steps import build_index
from slidegroup.tables.store import table_files as store
from slidegroup.tables.store.cache import cache_folder
from slidegroup.tables.sweep.search import NO_PLANES, Layer, Sweep, sweep_helpers
from slidegroup.tables.sweep.sharded import sharded

# The largest checkpoint that is written unasked.
CHECKPOINT_ALLOWANCE = 8_000_000_000
CHECKPOINT_SECONDS = 5.0
# Bytes of checkpoint for each second between two: writing then takes about a tenth of the time.
_CHECKPOINT_RATE = 50_000_000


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
    if checkpoint and puzzle.is_plain and not puzzle.generators:
        # A checkpoint of such a puzzle has a name with no checksum, which stands for this base.
        base = plain_base(puzzle)
    with sweep_helpers(budget) as helpers:
        shard = _OneShard(puzzle, base, direction, with_depths, helpers, budget)
        if not with_depths and max_depth is None:
            shard.resume(_Checkpoints(puzzle, base, direction, shard.sweep, checkpoint))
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
        self._saver: _Checkpoints | None = None
        if with_depths:
            # Room for the likely depth spares copying the planes each time that they grow.
            likely = self._total.bit_length() * (2 if puzzle.is_sliding else 1)
            self.planes = np.zeros((base.words, likely.bit_length()), np.int64)

    def resume(self, saver: "_Checkpoints") -> None:
        """Go on from a checkpoint if there is one, and save others from now on."""
        if counts := saver.resume(self._budget):
            self.counts, self.closed_counts = counts
        self._saver, self._seen = saver, sum(self.counts)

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
        if self._saver and self._seen < total:
            self._saver.offer(self.counts, self.closed_counts, budget)
        elif self._saver:
            self._saver.discard()


def _with_room_for(planes: Array, depth: int, budget: Budget) -> Array:
    """The planes, with one more if they are too few to hold a depth."""
    if depth.bit_length() <= planes.shape[1]:
        return planes
    budget.require_memory(8 * len(planes) * depth.bit_length(), f"a table with depth {depth}")
    return np.pad(planes, [(0, 0), (0, 1)])


class _Checkpoints:
    """The state of a sweep between two layers, saved now and then, and removed at the end."""

    def __init__(
        self, puzzle: Puzzle, base: Base, direction: Direction, sweep: Sweep, path: Path | None
    ):
        name = f"sg-sweep1-{direction}-{puzzle.fingerprint[:32]}"
        if not puzzle.is_plain or not (puzzle.generators or base == plain_base(puzzle)):
            name += f"-{base.checksum:08x}"
        self._about = {"name": name, "puzzle": puzzle.name[:200], "contents": "checkpoint"}
        self._asked = path is not None
        self._path = path or cache_folder() / f"{name}.checkpoint"
        self._sweep = sweep
        self._state = sweep.reached._asdict() | {"missing": sweep.missing}
        self._size = sweep.reached.bits.nbytes
        self._last = time.monotonic()

    def resume(self, budget: Budget) -> tuple[list[int], list[int]] | None:
        """Put the sweep where the checkpoint left it, and return the counts so far."""
        if self._asked and not self._path.parent.is_dir():
            raise InputError(f"cannot write {self._path}: there is no such folder")
        if store.read_about(self._path).get("name") != self._about["name"]:
            if self._asked and self._path.exists():
                raise InputError(f"{self._path} exists, and is not a checkpoint of this puzzle")
            return None
        budget.report("Reading the checkpoint")
        stored = store.read(self._path, budget)
        if stored is None:
            return None
        for name, array in self._state.items():
            array[...] = stored.arrays[name]
        self._sweep.layer = Layer(*(stored.arrays[name].copy() for name in Layer._fields))
        counts, closed_counts = stored.arrays["counts"].tolist()
        return counts, closed_counts

    def offer(self, counts: list[int], closed_counts: list[int], budget: Budget) -> None:
        """Save the sweep, if that is due and allowed."""
        due = self._last + max(CHECKPOINT_SECONDS, self._size / _CHECKPOINT_RATE)
        if time.monotonic() < due or (self._size > CHECKPOINT_ALLOWANCE and not self._asked):
            return
        budget.report(f"Depth {len(counts) - 1}: writing a checkpoint")
        arrays = self._state | self._sweep.layer._asdict()
        arrays["counts"] = np.array([counts, closed_counts])
        remove_drafts(self._path)
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if self._asked or shutil.disk_usage(self._path.parent).free > 2 * self._size:
                store.write(self._path, store.Stored(self._about, arrays), budget)
        except OSError as error:
            if self._asked:
                raise InputError(f"cannot write {self._path}: {error.strerror}") from None
        self._last = time.monotonic()

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink()
            remove_drafts(self._path)
