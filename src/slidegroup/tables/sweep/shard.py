"""The shards of a sweep on disk, and what every task on one of them is told.

A *shard* is the layouts met so far whose keys lie in a range. A key is a row with the labelled
tiles first, so most moves stay within a shard, and the rest go to a few others. No index is held:
a task ends by listing the steps that lead to its changed layouts, as an *outbox* for each shard in
which such steps begin. The next layer's task makes a small index from its *inbox*, reads just the
layouts that those steps pull from, and sweeps as in memory. A shard that would not fit is cut in
two first, so shards follow the memory, and a sweep begins with one.

`shard_task.py` adds a layer to a shard, and `shard_writer.py` writes the result.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import Budget
from slidegroup.tables.index.addresses import as_keys
from slidegroup.tables.index.fibres import Fibre
from slidegroup.tables.sweep import shard_files as files
from slidegroup.tables.sweep.shard_files import Section

# Keys are written in hexadecimal, which sorts as they do. No cell has the number 65,535.
LOWEST, HIGHEST = "", "ffff"
# While a task works, it holds an entry a few times over, and some numbers with it.
_ENTRY_COPIES, _ENTRY_EXTRA = 3, 60


class Outbox(NamedTuple):
    """Steps that begin at keys from `low` up to `high`.

    An entry has the row where a step begins, the record that it pulls from, and as its tag the
    rearrangement of the step back.
    """

    low: str
    high: str
    steps: Section


class Shard(NamedTuple):
    """`layouts` has an entry for each, tagged with its count of positions; `full` have them all.

    A shard with an `inbox` has yet to take the layer in hand. One that has just taken it has its
    gains, `outboxes`, and perhaps `examples`: entries of new words, tagged with their numbers.
    """

    low: str = LOWEST
    high: str = HIGHEST
    layouts: Section | None = None
    met: int = 0
    full: int = 0
    file_bytes: int = 0
    inbox: tuple[Outbox, ...] = ()
    outboxes: tuple[Outbox, ...] = ()
    gain: int = 0
    closed_gain: int = 0
    examples: Section | None = None


@dataclass(frozen=True)
class Job:
    """All that a task needs but its shard. `moves` is a file that lasts as long as this run.

    Steps are sorted into outboxes by the `bounds` of the shards that will take the next layer.
    """

    moves: Path
    fibre: Fibre
    alike: tuple[range, ...]
    width: int
    home: int
    shard_bytes: int
    is_durable: bool
    budget: Budget
    bounds: tuple[str, ...] = (LOWEST, HIGHEST)
    examples: int = 0

    def keys(self, rows: Array) -> Array:
        first = 1 + self.fibre.width
        return as_keys(np.concatenate([rows[:, first:], rows[:, :first]], axis=1))

    @property
    def entry_bytes(self) -> int:
        return _ENTRY_COPIES * 4 * files.entry_columns(self.width) + _ENTRY_EXTRA
