"""The task of a sweep on disk: add one layer to one shard, which `shard.py` describes."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from threading import get_ident

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.runtime.cache import remember
from slidegroup.tables.index.fibres import Fibre
from slidegroup.tables.index.layouts import distinct_rows
from slidegroup.tables.sweep import shard_files as files
from slidegroup.tables.sweep.kernels import Reached, Steps
from slidegroup.tables.sweep.packing import SIZE, START
from slidegroup.tables.sweep.search import Plans, plans_of, pull_layer
from slidegroup.tables.sweep.shard import Job, Shard
from slidegroup.tables.sweep.shard_files import TAG
from slidegroup.tables.sweep.shard_writer import HeldShard, ShardWriter

# Making the plan of one rearrangement takes about this much for each coset.
_PLAN_BYTES = 80


def advance_shard(job: Job, shard: Shard) -> list[Shard]:
    """The shard with its inbox taken in, cut into as many as the memory calls for.

    It only adds files, so it may be run twice, or abandoned. Raises OSError.
    """
    return list(_Task(job, shard[:2]).advanced(shard))


class _TooLarge(Exception):
    """With rows that show where the shard should be cut."""


class _Task:
    def __init__(self, job: Job, uncut: tuple[str, str]):
        self.job, self.uncut, self.writer = job, uncut, ShardWriter(job)
        self.folder = self.writer.folder

    def advanced(self, shard: Shard) -> Iterator[Shard]:
        try:
            yield self.writer.written(shard, self._pulled(shard))
            return
        except _TooLarge as error:
            middle = _middle(np.unique(self.job.keys(error.args[0])))
        yield from self.advanced(shard._replace(high=middle))
        yield from self.advanced(shard._replace(low=middle))

    def _require_room(self, size: int, rows: Array) -> None:
        """Have the shard cut if it needs too much, unless it is one layout, which cannot be."""
        if size > self.job.shard_bytes and (rows != rows[:1]).any():
            raise _TooLarge(rows)

    def _entries(self, shard: Shard) -> tuple[Array, Array]:
        """The entries of the shard's layouts and then of its inbox, and where each part begins."""
        columns, width = files.entry_columns(self.job.width), self.job.width
        low, high = bytes.fromhex(shard.low), bytes.fromhex(shard.high)
        parts, size = [np.empty((0, columns), np.int32)] * (not shard.layouts), 0
        own = [(*self.uncut, shard.layouts)] if shard.layouts else []
        for *covered, section in (*own, *shard.inbox):
            self.writer.budget.check()
            entries = files.read_section(self.folder, section, columns)
            if covered != [shard.low, shard.high]:
                keys = self.job.keys(files.rows_in(entries, width))
                entries = entries.compress((keys >= low) & (keys < high), axis=0)
            parts.append(entries)
            if (size := size + len(parts[-1]) * self.job.entry_bytes) > self.job.shard_bytes:
                self._require_room(size, files.rows_in(np.concatenate(parts), width))
        return np.concatenate(parts), np.cumsum([0, *map(len, parts)])

    def _pulled(self, shard: Shard) -> HeldShard:
        job, fibre, budget = self.job, self.writer.fibre, self.writer.budget
        entries, firsts = self._entries(shard)
        rows, layout_of = distinct_rows(files.rows_in(entries, job.width))
        old, counts = entries[: firsts[1]], np.zeros(len(rows), np.int64)
        counts[: len(old)] = old[:, TAG]
        is_open = counts < fibre.size
        wanted = len(old) + np.flatnonzero(is_open[layout_of[len(old) :]])
        steps, pullers = entries.take(wanted, axis=0), layout_of[wanted]

        # The layouts that are awake take the first slots, in the order of their keys.
        is_awake = np.bincount(pullers, minlength=len(rows)) > 0
        awake = np.flatnonzero(is_awake)
        awake = awake[np.argsort(job.keys(rows[awake]))]
        held = np.concatenate([awake, np.flatnonzero(is_open & ~is_awake)])
        slots = np.full(len(rows), -1, np.int64)
        slots[held] = np.arange(len(held))
        # Then come the sources. An outbox has the steps from one source together.
        file_of = np.searchsorted(firsts, wanted, "right") - 2
        records = file_of << 33 | steps[:, START].astype(np.int64) << 1 | (steps[:, SIZE] > 0)
        is_source = np.diff(records, prepend=-1) != 0
        source_of, sources = len(held) - 1 + np.cumsum(is_source), np.flatnonzero(is_source)

        used = np.union1d(steps[:, TAG], np.zeros(1, np.int32))
        size = 8 * fibre.words * (len(held) + len(sources))
        size += job.entry_bytes * (len(entries) + self.writer.fan * len(awake))
        self._require_room(size + _PLAN_BYTES * len(fibre.leaders) * (len(used) - 1), rows)

        bits = _scratch(job, len(held) + len(sources))
        bits[slots[len(old) :]] = 0
        if shard.layouts:
            kept, path = (
                np.flatnonzero(is_open[: len(old)]),
                self.folder / shard.layouts.file,
            )
            files.read_records(path, old[kept], fibre.full, slots[kept], bits, budget)
        ends = np.searchsorted(file_of[sources], np.arange(len(shard.inbox) + 1))
        for outbox, (first, last) in zip(shard.inbox, pairwise(ends), strict=True):
            some, path = sources[first:last], self.folder / outbox.steps.file
            files.read_records(path, steps[some], fibre.full, source_of[some], bits, budget)

        gains, examples = np.zeros(0, np.int32), np.zeros((0, 2), np.int64)
        if len(awake):
            in_turn = np.argsort(slots[pullers])
            index = Steps(
                np.searchsorted(slots[pullers][in_turn], np.arange(len(awake) + 1)),
                source_of[in_turn].astype(np.int32),
                np.searchsorted(used, steps[in_turn, TAG]).astype(np.int32),
                *_plans(fibre, used.tobytes()),
            )
            # Sources have slots of their own, so one copy does on any graph.
            flags = np.zeros(len(bits), np.uint8)
            reached, numbers = Reached(bits[None], flags, flags + 1), np.arange(len(awake))
            gains, examples = pull_layer(
                index, reached, numbers.astype(np.int32), budget, examples=job.examples
            )
        counts[awake] += gains
        return HeldShard(rows, counts, slots, bits, gains, examples[: job.examples])


def _middle(keys: Array) -> str:
    """The shortest bound that cuts sorted keys about evenly. Few moves cross a short one."""
    below, above = (keys[n] for n in (2 * (len(keys) - 1) // 5, -1 - 2 * (len(keys) - 1) // 5))
    shared = next(n for n in range(len(above)) if above[n] != (below[n:] or b"\0")[0])
    return str(above[: shared + 1].hex())


@lru_cache(1)
def _plans(fibre: Fibre, rearrangements: bytes) -> Plans:
    """The plans for some steps. An outbox has their rearrangements as seen going backwards."""
    forward = fibre.inverted(np.frombuffer(rearrangements, np.int32))
    return plans_of(fibre, *fibre.coset_moves(forward))


def _scratch(job: Job, layouts: int) -> Array:
    """Room for some layouts' words. A thread keeps it, as fresh pages cost more than the sweep."""
    words = layouts * job.fibre.words
    size = max(words, job.shard_bytes // 8)
    kept = remember((_scratch, get_ident(), size), lambda: np.empty(size, np.int64))
    return kept[:words].reshape(layouts, job.fibre.words)
