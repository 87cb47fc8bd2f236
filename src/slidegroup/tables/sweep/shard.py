"""The task of a sweep on disk: add one layer to one shard.

A *shard* is the layouts met so far whose keys lie in a range. A key is a row with the labelled
tiles first, so most moves stay within a shard, and the rest go to a few others. No index is held:
a task ends by listing the steps that lead to its changed layouts, as an *outbox* for each shard in
which such steps begin. The next layer's task makes a small index from its *inbox*, reads just the
layouts that those steps pull from, and sweeps as in memory. A shard that would not fit is cut in
two first, so shards follow the memory, and a sweep begins with one.
"""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from threading import get_ident
from typing import BinaryIO, NamedTuple

import numpy as np

from slidegroup.model.arrays import Array, MoveArrays
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import remember
from slidegroup.runtime.executors import on_worker
from slidegroup.runtime.files import remove_quietly
from slidegroup.tables.index.addresses import as_keys
from slidegroup.tables.index.fibres import Fibre
from slidegroup.tables.index.layouts import Enumeration, distinct_rows
from slidegroup.tables.store import table_files
from slidegroup.tables.store.checkpoints import damaged
from slidegroup.tables.store.work_folder import new_name, not_shared
from slidegroup.tables.sweep import shard_files as files
from slidegroup.tables.sweep.kernels import Reached, Steps
from slidegroup.tables.sweep.packing import SIZE, START
from slidegroup.tables.sweep.search import Plans, plans_of, pull_layer
from slidegroup.tables.sweep.shard_files import TAG, Section

# Keys are written in hexadecimal, which sorts as they do. No cell has the number 65,535.
LOWEST, HIGHEST = "", "ffff"
# While a task works, it holds an entry a few times over, and some numbers with it.
_ENTRY_COPIES, _ENTRY_EXTRA = 3, 60
# Making the plan of one rearrangement takes about this much for each coset.
_PLAN_BYTES = 80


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


def advance_shard(job: Job, shard: Shard) -> list[Shard]:
    """The shard with its inbox taken in, cut into as many as the memory calls for.

    It only adds files, so it may be run twice, or abandoned. Raises OSError.
    """
    return list(_Task(job, shard[:2]).advanced(shard))


def seeded_shards(job: Job, rows: Array, codes: Array) -> list[Shard]:
    """Shards that hold just some positions, each in a layout of its own, as their last layer."""
    task, by_key = _Task(job), np.argsort(job.keys(rows))
    rows, (words, bits) = rows[by_key], np.divmod(task.fibre.bits[codes[by_key]], 64)
    count = max(1, job.shard_bytes // (8 * job.fibre.words + task.fan * job.entry_bytes))
    bounds = [LOWEST, *(key.hex() for key in job.keys(rows[count::count])), HIGHEST]
    shards = []
    for number, (low, high) in enumerate(pairwise(bounds)):
        some = slice(number * count, (number + 1) * count)
        slots = np.arange(len(rows[some]))
        reached, ones = np.zeros((len(slots), job.fibre.words), np.int64), np.ones_like(slots)
        reached[slots, words[some]] = 1 << bits[some]
        examples = np.column_stack([slots * job.fibre.words + words[some], 1 << bits[some]])
        layer = _Layer(rows[some].astype(np.uint16), ones, slots, reached, ones, examples)
        shards.append(task.written(Shard(low, high), layer))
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


class _Layer(NamedTuple):
    """A shard in memory. Each layout has its count, and unless it is full, a slot in `bits`.

    The first slots were awake, and have `gains`. `examples` are words of `bits`, with new bits.
    """

    rows: Array
    counts: Array
    slots: Array
    bits: Array
    gains: Array
    examples: Array


class _TooLarge(Exception):
    """With rows that show where the shard should be cut."""


class _Task:
    def __init__(self, job: Job, uncut: tuple[str, str] = (LOWEST, HIGHEST)):
        self.uncut = uncut
        self.job, self.folder, self.budget = job, job.moves.parent, on_worker(job.budget)
        if not job.moves.exists():
            raise not_shared(self.folder, "a worker")
        if (stored := table_files.read(job.moves, self.budget)) is None:
            raise damaged(job.moves)
        self.arrows = MoveArrays(**stored.arrays)
        self.fan = -(-len(self.arrows.target) // (len(self.arrows.first) - 1))
        # A fibre caches large tables. They go on a copy, so that the job stays small to send.
        self.fibre = remember((Fibre, job.fibre), lambda: replace(job.fibre))

    def advanced(self, shard: Shard) -> Iterator[Shard]:
        try:
            yield self.written(shard, self._pulled(shard))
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
            self.budget.check()
            entries = files.read_section(self.folder, section, columns)
            if covered != [shard.low, shard.high]:
                keys = self.job.keys(files.rows_in(entries, width))
                entries = entries.compress((keys >= low) & (keys < high), axis=0)
            parts.append(entries)
            if (size := size + len(parts[-1]) * self.job.entry_bytes) > self.job.shard_bytes:
                self._require_room(size, files.rows_in(np.concatenate(parts), width))
        return np.concatenate(parts), np.cumsum([0, *map(len, parts)])

    def _pulled(self, shard: Shard) -> _Layer:
        job, fibre, budget = self.job, self.fibre, self.budget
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
        size += job.entry_bytes * (len(entries) + self.fan * len(awake))
        self._require_room(size + _PLAN_BYTES * len(fibre.leaders) * (len(used) - 1), rows)

        bits = _scratch(job, len(held) + len(sources))
        bits[slots[len(old) :]] = 0
        if shard.layouts:
            kept, path = np.flatnonzero(is_open[: len(old)]), self.folder / shard.layouts.file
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
        return _Layer(rows, counts, slots, bits, gains, examples[: job.examples])

    def written(self, shard: Shard, layer: _Layer) -> Shard:
        path = self.folder / new_name("shard")
        try:
            with path.open("xb") as file:
                shard = self._write(file, shard, layer)
                if self.job.is_durable:
                    file.flush()
                    os.fsync(file.fileno())
            # A task may outlive its run, and should then leave nothing.
            self.job.moves.stat()
        except BaseException:
            remove_quietly(path)
            raise
        return shard

    def _write(self, file: BinaryIO, shard: Shard, layer: _Layer) -> Shard:
        # A step to another shard needs the hole beside some tile, so its sources lie together.
        by_place = np.lexsort((layer.slots, layer.rows[:, 0]))
        rows, counts, slots = (part[by_place] for part in layer[:3])
        gains = np.append(layer.gains, 0)[np.minimum(slots, len(layer.gains))]
        entries, is_full = files.entries_for(rows, counts), counts == self.fibre.size
        stored = np.where(is_full, -1, slots)
        files.write_records(file, layer.bits, stored, self.fibre.full, entries, self.budget)
        layouts, examples = files.write_section(file, entries), None
        if len(layer.examples):
            example_slots, words = np.divmod(layer.examples[:, 0], self.fibre.words)
            by_slot = np.argsort(slots)
            owners = by_slot[np.searchsorted(slots[by_slot], example_slots)]
            found = files.entries_for(rows[owners], words)
            found[:, :2].view(np.int64)[:, 0] = layer.examples[:, 1]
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
