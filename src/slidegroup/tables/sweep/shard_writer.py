"""Writing a shard that has taken a layer: its layouts, its examples and its outboxes."""

import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import BinaryIO, NamedTuple

import numpy as np

from slidegroup.model.arrays import Array, MoveArrays
from slidegroup.runtime.cache import remember
from slidegroup.runtime.executors import on_worker
from slidegroup.runtime.files import remove_quietly
from slidegroup.tables.index.fibres import Fibre
from slidegroup.tables.index.layouts import Enumeration
from slidegroup.tables.store import table_files
from slidegroup.tables.store.checkpoints import damaged
from slidegroup.tables.store.work_folder import new_name, not_shared
from slidegroup.tables.sweep import shard_files as files
from slidegroup.tables.sweep.shard import HIGHEST, LOWEST, Job, Outbox, Shard
from slidegroup.tables.sweep.shard_files import TAG, Section


class HeldShard(NamedTuple):
    """A shard in memory. Each layout has its count, and unless it is full, a slot in `bits`.

    The first slots were awake, and have `gains`. `examples` are words of `bits`, with new bits.
    """

    rows: Array
    counts: Array
    slots: Array
    bits: Array
    gains: Array
    examples: Array


class ShardWriter:
    """One task's hold on the folder, with the moves that it finds there."""

    def __init__(self, job: Job):
        self.job, self.folder, self.budget = job, job.moves.parent, on_worker(job.budget)
        if not job.moves.exists():
            raise not_shared(self.folder, "a worker")
        if (stored := table_files.read(job.moves, self.budget)) is None:
            raise damaged(job.moves)
        self.arrows = MoveArrays(**stored.arrays)
        self.fan = -(-len(self.arrows.target) // (len(self.arrows.first) - 1))
        # A fibre caches large tables. They go on a copy, so that the job stays small to send.
        self.fibre = remember((Fibre, job.fibre), lambda: replace(job.fibre))

    def written(self, shard: Shard, held: HeldShard) -> Shard:
        path = self.folder / new_name("shard")
        try:
            with path.open("xb") as file:
                shard = self._write(file, shard, held)
                if self.job.is_durable:
                    file.flush()
                    os.fsync(file.fileno())
            # A task may outlive its run, and should then leave nothing.
            self.job.moves.stat()
        except BaseException:
            remove_quietly(path)
            raise
        return shard

    def _write(self, file: BinaryIO, shard: Shard, held: HeldShard) -> Shard:
        # A step to another shard needs the hole beside some tile, so its sources lie together.
        by_place = np.lexsort((held.slots, held.rows[:, 0]))
        rows, counts, slots = (part[by_place] for part in held[:3])
        gains = np.append(held.gains, 0)[np.minimum(slots, len(held.gains))]
        entries, is_full = files.entries_for(rows, counts), counts == self.fibre.size
        stored = np.where(is_full, -1, slots)
        files.write_records(file, held.bits, stored, self.fibre.full, entries, self.budget)
        layouts, examples = files.write_section(file, entries), None
        if len(held.examples):
            example_slots, words = np.divmod(held.examples[:, 0], self.fibre.words)
            by_slot = np.argsort(slots)
            owners = by_slot[np.searchsorted(slots[by_slot], example_slots)]
            found = files.entries_for(rows[owners], words)
            found[:, :2].view(np.int64)[:, 0] = held.examples[:, 1]
            examples = files.write_section(file, found)
        outboxes = tuple(
            Outbox(low, high, files.write_section(file, steps))
            for low, high, steps in self._steps_to(entries.compress(gains > 0, axis=0))
        )
        return Shard(
            shard.low,
            shard.high,
            layouts,
            met=len(rows),
            full=int(is_full.sum()),
            file_bytes=file.tell(),
            outboxes=outboxes,
            gain=int(gains.sum()),
            closed_gain=int(gains[rows[:, 0] == self.job.home].sum()),
            examples=examples,
        )

    def _steps_to(self, changed: Array) -> Iterator[tuple[str, str, Array]]:
        """The steps that lead to some layouts, found by going back along them, for each shard."""
        job = self.job
        rows = files.rows_in(changed, job.width)
        most = len(rows) + int(np.diff(self.arrows.first)[rows[:, 0]].sum())
        layouts = Enumeration(
            self.arrows,
            rows,
            self.fibre,
            alike=job.alike,
            with_steps=True,
            expected=most,
            distinct=True,
        )
        layouts.add_layer(self.budget)
        first, steps = layouts.steps
        bounds = np.array([*map(bytes.fromhex, job.bounds)], f"S{2 * job.width}")
        shard_of = (np.searchsorted(bounds, job.keys(layouts.rows), "right") - 1)[steps[:, 0]]
        in_turn = np.argsort(shard_of, kind="stable")
        entries = files.entries_for(layouts.rows, 0).take(steps[in_turn, 0], axis=0)
        entries[:, TAG] = steps[in_turn, 1]
        entries[:, :TAG] = np.repeat(changed[:, :TAG], np.diff(first), axis=0).take(in_turn, axis=0)
        numbers, starts = np.unique(shard_of[in_turn], return_index=True)
        for number, some in zip(numbers, np.split(entries, starts[1:]), strict=False):
            yield job.bounds[number], job.bounds[number + 1], some


def seeded_shards(job: Job, rows: Array, codes: Array) -> list[Shard]:
    """Shards that hold just some positions, each in a layout of its own, as their last layer."""
    writer, by_key = ShardWriter(job), np.argsort(job.keys(rows))
    rows, (words, bits) = rows[by_key], np.divmod(writer.fibre.bits[codes[by_key]], 64)
    count = max(1, job.shard_bytes // (8 * job.fibre.words + writer.fan * job.entry_bytes))
    bounds = [LOWEST, *(key.hex() for key in job.keys(rows[count::count])), HIGHEST]
    shards = []
    for number, (low, high) in enumerate(pairwise(bounds)):
        some = slice(number * count, (number + 1) * count)
        slots = np.arange(len(rows[some]))
        reached, ones = np.zeros((len(slots), job.fibre.words), np.int64), np.ones_like(slots)
        reached[slots, words[some]] = 1 << bits[some]
        examples = np.column_stack([slots * job.fibre.words + words[some], 1 << bits[some]])
        held = HeldShard(rows[some].astype(np.uint16), ones, slots, reached, ones, examples)
        shards.append(writer.written(Shard(low, high), held))
    return shards


def examples_in(job: Job, section: Section) -> Iterator[tuple[list[int], int, int]]:
    """Some new words of a shard: each one's row, its number within that layout, and its bits."""
    entries = files.read_section(job.moves.parent, section, files.entry_columns(job.width))
    columns = (
        files.rows_in(entries, job.width),
        entries[:, TAG],
        entries[:, :2].view(np.int64)[:, 0],
    )
    return zip(*(column.tolist() for column in columns), strict=True)
