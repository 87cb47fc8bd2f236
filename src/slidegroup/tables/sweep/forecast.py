"""What a sweep on disk needs: room, memory for each task, and time."""

import math
from dataclasses import dataclass
from functools import cached_property

from slidegroup.model.labelling import position_count
from slidegroup.model.puzzle import Puzzle
from slidegroup.tables.index.bases import Base, base_of, every_tile, mean_fan
from slidegroup.tables.sweep.costs import LARGEST_ON_DISK, VAST, sweep_bytes
from slidegroup.tables.sweep.manifest import Manifest
from slidegroup.tables.sweep.packing import longest_record
from slidegroup.tables.sweep.shard_files import entry_columns

# A task's memory is kept below this, as more is no quicker, unless that would make many shards.
SHARD_BYTES = 250_000_000
_FEW_SHARDS = 2000
# Where a record starts is a 32-bit number of words.
_LARGEST_SHARD = 4_000_000_000
# A worker gets through this much of a shard in the 5 ms that it takes to hand out a task.
_HANDOUT_BYTES = 10_000_000
# The shards take this many times the disk, as tasks hold them, and the manifest this much for each.
_SPREAD, _MANIFEST_BYTES = 2, 8000
# CPU seconds for a word, and for a step, in each layer that its layout takes. See docs/scale.md.
_WORD_SECONDS, _STEP_SECONDS = 5e-9, 4e-7


@dataclass(frozen=True)
class Forecast:
    """For a count of a puzzle, perhaps only to a depth, by so many workers at once."""

    puzzle: Puzzle
    max_depth: int | None
    workers: int = 1

    @cached_property
    def is_vast(self) -> bool:
        return sweep_bytes(self.puzzle) > LARGEST_ON_DISK

    @cached_property
    def base(self) -> Base:
        """In the first layers of a vast puzzle, positions rarely share a layout."""
        return every_tile(self.puzzle) if self.is_vast else base_of(self.puzzle)

    @cached_property
    def positions(self) -> int:
        return position_count(self.puzzle)

    @property
    def sides(self) -> int:
        return 2 if self.puzzle.is_bipartite and not self.puzzle.goal.loose_holes else 1

    @cached_property
    def _bytes(self) -> int:
        """The shards, were no word empty or full, and every layout changed by the last layer."""
        if self.is_vast:
            return VAST
        entries = 4 * entry_columns(1 + len(self.base.tiles)) * (1 + mean_fan(self.puzzle))
        return self.base.layouts * (8 * longest_record(self.base.fibre.words) + entries)

    @property
    def spare_bytes(self) -> int:
        """The replaced files that may wait for the next manifest."""
        return min(self._bytes // 32, 10**10) + 1_000_000

    def disk_bytes(self, shard_bytes: int) -> int:
        """The most that a whole count takes. With one side, a layer reads the files it replaces."""
        in_flight = min(self._bytes // 2, self.workers * shard_bytes)
        return self._bytes * (3 - self.sides) + in_flight + self.spare_bytes

    def least_memory(self, disk: int) -> int:
        """With less for each task, shards that fill so much disk would be too many to list."""
        shards = 2 * _SPREAD * min(disk, self._bytes) * _MANIFEST_BYTES
        return math.isqrt(shards) + self.base.plan_bytes

    def shard_bytes(self, memory: int) -> int:
        """What a shard may take. A task keeps room for words and for entries, so it is half."""
        spread = _SPREAD * self._bytes
        few = spread // _FEW_SHARDS * (not self.is_vast)
        usual = max(SHARD_BYTES, few, self.workers * _HANDOUT_BYTES)
        # Each worker has several shards, unless handing those out would outlast the work on one.
        shared = max(self._bytes // (4 * self.workers), math.isqrt(spread * _HANDOUT_BYTES))
        most = min(usual, _LARGEST_SHARD, shared if self.workers > 1 else usual)
        return min(most, (memory - self.base.plan_bytes) // 2)

    @cached_property
    def cpu_seconds(self) -> float:
        """Of a whole count, roughly."""
        if self.is_vast:
            return math.inf
        fan, words = max(1, mean_fan(self.puzzle)), self.base.fibre.words
        # A layout takes the layers in which its arrangements are found, at the rule's growth.
        is_slow = self.puzzle.is_sliding or self.puzzle.metric == "multi"
        growth = 1 + fan / 8 if is_slow else max(2, fan / 2)
        layers = 1 + math.log(self.base.fibre.size, growth) * (2 / self.sides) * 0.8
        return (
            self.base.layouts
            * layers
            * (words * _WORD_SECONDS * (fan + 5) / 4 + fan * _STEP_SECONDS)
        )

    def seconds_left(self, manifest: Manifest, seen: int) -> float:
        """The time to go once `seen` positions have been counted, or infinity if it is unknown.

        At first this is the forecast. As the count goes on, it leans more on the pace so far.
        """
        taken, left = sum(manifest.seconds), math.inf
        if not self.is_vast:
            # Work is on the layouts that are met and not yet full, so each of the three marks it.
            # The weights are fitted to whole counts of 2x6 and 3x4.
            shards, layouts = manifest.shards, self.base.layouts
            met, full = sum(s.met for s in shards) / layouts, sum(s.full for s in shards) / layouts
            counted = seen / self.positions
            done = min(0.999, 0.2 * met**2 + 0.65 * counted ** (2 / 3) + 0.15 * full)
            left = (1 - done) * (taken + 0.05 * self.cpu_seconds / self.workers) / (done + 0.05)
        *_, before, _, last, in_hand = 0, 0, 0, *manifest.seconds
        if self.max_depth is not None and before > 0.2:
            growth = max(1.0, math.sqrt(last / before))
            layers = range(1, min(100, self.max_depth + 2 - manifest.depth))
            left = min(left, max(0.0, sum(last * min(growth, 100) ** n for n in layers) - in_hand))
        return left
