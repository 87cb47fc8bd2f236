"""A sweep on disk: the checks before it, and the tasks of each layer."""

import math
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from threading import Event

import numpy as np

from slidegroup.model.arrays import Array, move_arrays
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Direction, Puzzle
from slidegroup.runtime.budget import Budget, Notice
from slidegroup.runtime.errors import OutOfMemory, Stopped, argument
from slidegroup.runtime.executors import on_each_worker, ordered_map, size_of, task_budget
from slidegroup.runtime.processes import Threads
from slidegroup.runtime.text import counted, duration_text, shorten, size_text
from slidegroup.tables.index.addresses import Addresses, goal_rows
from slidegroup.tables.store import table_files
from slidegroup.tables.store.checkpoints import Checkpoint, count_name, from_json_state, json_state
from slidegroup.tables.store.work_folder import (
    CHECKPOINT,
    WorkFolder,
    held,
    leave_probe,
    new_name,
    not_shared,
)
from slidegroup.tables.sweep.costs import require_few_places
from slidegroup.tables.sweep.count import Count, Layers
from slidegroup.tables.sweep.forecast import Forecast
from slidegroup.tables.sweep.manifest import Manifest
from slidegroup.tables.sweep.shard import Job, Shard
from slidegroup.tables.sweep.shard_task import advance_shard
from slidegroup.tables.sweep.shard_writer import examples_in, seeded_shards
from slidegroup.tables.sweep.whole import examples_wanted

# With more work than this, foreseen or done, each file is flushed, lest a power cut undo it all.
DURABLE_SECONDS = 4 * 3600


class Shards(Count):
    """A count whose shards lie in a folder. It can be saved in the middle of a layer too."""

    def __init__(
        self,
        forecast: Forecast,
        direction: Direction,
        folder: WorkFolder,
        executor: Executor | None,
        budget: Budget,
    ):
        puzzle = forecast.puzzle
        super().__init__(puzzle, forecast.max_depth, 0, budget)
        self._forecast, self._direction = forecast, direction
        self._folder, self._given_executor = folder, executor
        way: Direction = "to" if puzzle.is_reversible else direction
        name = count_name("shards", puzzle, way, forecast.base.checksum)
        self.checkpoint = Checkpoint(folder.path / CHECKPOINT, "folder", name, puzzle, way)
        self._manifest = Manifest(((Shard(),),) * forecast.sides)
        # The files that may be on the disk, and the bytes of those that have been replaced.
        self._files, self._stale_bytes = set[str](), 0

    def state(self) -> dict[str, Array]:
        return json_state(self._manifest)

    def restore(self, state: Mapping[str, Array]) -> None:
        self._manifest = Manifest.from_json(from_json_state(state))
        self._files = self._manifest.files

    def save(self, checkpoint: Checkpoint, budget: Budget) -> None:
        """Save, and only then delete the files that the checkpoint no longer names.

        No budget cuts this short, as it is also the last thing that is done at a stop.
        """
        super().save(checkpoint, Budget())
        in_use = self._manifest.files
        self._folder.remove(self._files - in_use)
        self._files, self._stale_bytes = in_use, 0

    @contextmanager
    def working(self) -> Iterator[None]:
        """Start the workers. Once they have stopped, leave only what the next run needs."""
        self._folder.remove_all_but(self._files)
        room = self._folder.free_bytes + self._manifest.file_bytes
        workers = _workers(self._given_executor, self._forecast.least_memory(room), self.budget)
        try:
            with workers as (self._executor, allowed):
                self._forecast = replace(self._forecast, workers=size_of(self._executor))
                self._job = _job(self._forecast, self._folder, allowed)
                if not self.is_over:
                    self._announce(room)
                    self._share_moves()
                yield
        except BaseException:
            with suppress(OSError):
                # Tidying comes first, as the disk may be full.
                self._folder.remove_all_but(self._files)
                # Ctrl-C may come after a layer has ended and before it has been counted. The
                # checkpoint that was last saved then stands.
                if 0 < self._manifest.depth == len(self.closed_counts):
                    self.save(self.checkpoint, self.budget)
            raise
        self._folder.remove_all_but(self._files)

    def add_layer(self, left: int) -> tuple[int, int]:
        """Finish the layer in hand. If it is the last, keep some of its words as examples."""
        if sum(self._manifest.seconds) * self._forecast.workers > DURABLE_SECONDS:
            self._job = replace(self._job, is_durable=True)
        self.checkpoint.is_durable = self._job.is_durable
        examples = examples_wanted(self.puzzle, self._direction, self.counts, left)
        job = replace(self._job, bounds=self._manifest.next_bounds, examples=examples)
        if self.counts:
            self._run_tasks(job)
        else:
            self._take(seeded_shards(job, *goal_rows(self.puzzle, self._forecast.base)))
        side, ended = self._manifest.side(), self._manifest.with_layer_ended()
        count = sum(shard.gain for shard in side)
        if count == left:
            # A shard that gained nothing may have the examples of an earlier layer.
            sections = (shard.examples for shard in side if shard.gain and shard.examples)
            words = chain.from_iterable(examples_in(job, section) for section in sections)
            ended = ended._replace(sides=((),), deepest=tuple(islice(words, examples)))
        self._manifest = ended
        return count, sum(shard.closed_gain for shard in side)

    def deepest(self) -> Iterator[Position]:
        """Those of the last layer's first words, which are the same however the shards were cut."""
        deepest, base = self._manifest.deepest, self._forecast.base
        words = [(n * base.fibre.words + word, bits) for n, (_, word, bits) in enumerate(deepest)]
        rows = np.array([row for row, *_ in deepest], np.uint16)
        return Addresses(self.puzzle, base, rows).positions(words)

    def report(self) -> None:
        """Nothing is said as a layer begins, as each of its shards is reported."""

    def _run_tasks(self, job: Job) -> None:
        waiting = [shard for shard in self._manifest.side() if shard.inbox]
        if self.max_depth is not None:
            self._require_room_for(waiting)
        results = ordered_map(self._executor, partial(advance_shard, job), waiting, self.budget)
        last = time.monotonic()
        with closing(results):
            for number, shard in enumerate(waiting, 1):
                is_crowded = self._stale_bytes > self._forecast.spare_bytes
                if is_crowded or self.checkpoint.is_due:
                    self.save(self.checkpoint, self.budget)
                self._report_shard(number, len(waiting))
                parts = next(results)
                before, last = last, time.monotonic()
                self._take(parts, last - before)
                self._stale_bytes += shard.file_bytes

    def _take(self, parts: list[Shard], seconds: float = 0) -> None:
        self._files.update(part.layouts.file for part in parts if part.layouts)
        self._manifest = self._manifest.with_advanced(parts, seconds)

    def _require_room_for(self, waiting: list[Shard]) -> None:
        """The first layers' size is not known beforehand, so each is judged by the one before."""
        growth = max(1.0, self.counts[-1] / self.counts[-2:][0])
        size = int(growth * sum(shard.file_bytes for shard in self._manifest.side(-1)))
        size -= sum(shard.file_bytes for shard in waiting) * (self._forecast.sides - 1)
        whole = self._forecast.disk_bytes(self._job.shard_bytes)
        size = min(size, whole - self._manifest.file_bytes)
        if size > (free := self._folder.free_bytes + self._stale_bytes):
            raise Stopped(
                f"depth {len(self.counts)} needs about {size_text(size)} more of disk, and "
                f"{self._folder.path} has {size_text(free)} free",
                advice=f"{argument('max_depth', len(self.counts) - 1)} shows the count so far",
            )

    def _report_shard(self, number: int, shards: int) -> None:
        if self.budget.progress is None:
            return
        seen, taken = sum(self.counts), sum(self._manifest.seconds)
        left = self._forecast.seconds_left(self._manifest, seen)
        line = f"Depth {len(self.counts)}: shard {number:,} of {shards:,}"
        line += f", {counted(seen, 'position')} so far"
        if left == math.inf:
            self.budget.report(line)
        else:
            self.budget.report(f"{line}, {duration_text(left)} left", taken / (taken + left + 1e-9))

    def _announce(self, room: int) -> None:
        """Say what the count needs, or refuse it. It has `room` bytes of disk in all."""
        forecast, folder = self._forecast, self._folder
        name, size = shorten(self.puzzle.name), forecast.disk_bytes(self._job.shard_bytes)
        if self.max_depth is None and size > room:
            raise OutOfMemory(
                f"counting every position of {name} needs up to {size_text(size)} of disk, and "
                f"{folder.path} has {size_text(room)} free",
                advice=f"{argument('max_depth')} counts only the first layers",
            )
        self._job.budget.require_memory(
            forecast.least_memory(room), f"each task of counting {name}"
        )
        line = f"Counting {name} in {folder.path}, which has {size_text(folder.free_bytes)} free."
        if self.counts:
            line += f" Going on from depth {len(self.counts)}."
        if not forecast.is_vast:
            seconds = replace(forecast, max_depth=None).seconds_left(
                self._manifest, sum(self.counts)
            )
            line += (
                f" A whole count needs up to {size_text(size)} of disk, and "
                f"{duration_text(seconds)}{' more' * bool(self.counts)} "
                f"with {counted(forecast.workers, 'worker')}."
            )
        if self.max_depth is not None:
            line += " The first layers need less, and the disk is checked before each."
        self.budget.report(Notice(line))

    def _share_moves(self) -> None:
        """Write the moves for the tasks. Each worker must see that file, and leave one for us."""
        # Tasks go back along the steps that the sweep pulls by.
        arrows = move_arrays(self.puzzle, backwards=self._direction == "to", narrow=True)
        table_files.write(self._job.moves, table_files.Stored({}, arrows._asdict()), self.budget)
        probes = on_each_worker(self._executor, partial(leave_probe, self._job.moves))
        for worker, name in probes.items():
            if not (name and (self._folder.path / name).exists()):
                raise not_shared(self._folder.path, worker)
        self._folder.remove([*filter(None, probes.values())])


def count_on_disk(
    puzzle: Puzzle,
    direction: Direction,
    budget: Budget,
    max_depth: int | None,
    path: Path,
    executor: Executor | None,
) -> Layers:
    """Go on with the count in a folder, or begin it. With no executor, its tasks run on threads."""
    require_few_places(puzzle, puzzle.place_count)
    forecast = Forecast(puzzle, max_depth)
    if forecast.is_vast and max_depth is None:
        raise OutOfMemory(
            f"counting every position of {shorten(puzzle.name)} needs more disk than any machine "
            "has",
            advice=f"{argument('max_depth')} counts only the first layers",
        )
    try:
        with held(path) as folder:
            count = Shards(forecast, direction, folder, executor, budget)
            return count.run(count.checkpoint)
    except OSError as error:
        raise Stopped(
            f"cannot go on in {path}: {error.strerror or error}; "
            "once that is put right, the same command resumes"
        ) from None


@contextmanager
def _workers(
    executor: Executor | None, least_memory: int, budget: Budget
) -> Iterator[tuple[Executor, Budget]]:
    """An executor, and each task's budget. Our own threads are stopped at the end."""
    if executor is not None:
        yield executor, replace(task_budget(budget, executor, None), threads=1, progress=None)
        return
    size, stop = max(1, min(budget.threads_allowed, budget.memory_allowed // least_memory)), Event()
    with Threads(size) as threads:
        try:
            yield threads, replace(task_budget(budget, threads, None), cancel=stop)
        finally:
            stop.set()


def _job(forecast: Forecast, folder: WorkFolder, allowed: Budget) -> Job:
    return Job(
        moves=folder.path / new_name("moves"),
        fibre=replace(forecast.base.fibre),
        alike=forecast.base.alike,
        width=1 + len(forecast.base.tiles),
        home=forecast.puzzle.home,
        shard_bytes=forecast.shard_bytes(allowed.memory_allowed),
        is_durable=forecast.max_depth is None and forecast.cpu_seconds > DURABLE_SECONDS,
        budget=allowed,
    )
