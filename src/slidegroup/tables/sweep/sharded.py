"""A sweep on disk: the checks before it, the tasks of each layer, and the saving of its state."""

import math
import time
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from pathlib import Path
from threading import Event

import numpy as np

from slidegroup.model.arrays import move_arrays
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Direction, Puzzle
from slidegroup.runtime.budget import Budget, Notice
from slidegroup.runtime.errors import OutOfMemory, Stopped, argument
from slidegroup.runtime.executors import on_each_worker, ordered_map, size_of, task_budget
from slidegroup.runtime.processes import Threads
from slidegroup.runtime.text import counted, duration_text, shorten, size_text
from slidegroup.tables.index.addresses import Addresses, goal_rows
from slidegroup.tables.store import table_files
from slidegroup.tables.store.work_folder import WorkFolder, held, leave_probe, new_name, not_shared
from slidegroup.tables.sweep.costs import require_few_places
from slidegroup.tables.sweep.count import Layers
from slidegroup.tables.sweep.forecast import Forecast
from slidegroup.tables.sweep.manifest import Manifest
from slidegroup.tables.sweep.shard import Job, Shard
from slidegroup.tables.sweep.shard_task import advance_shard
from slidegroup.tables.sweep.shard_writer import examples_in, seeded_shards
from slidegroup.tables.sweep.whole import examples_wanted

# With more work than this, foreseen or done, each file is flushed, lest a power cut undo it all.
DURABLE_SECONDS = 4 * 3600


class Shards:
    """A count whose shards lie in a folder. `count_on_disk` makes one."""

    def __init__(
        self,
        folder: WorkFolder,
        manifest: Manifest,
        job: Job,
        forecast: Forecast,
        executor: Executor,
        budget: Budget,
    ):
        self._folder, self._manifest, self._job = folder, manifest, job
        self._forecast, self._executor, self._budget = forecast, executor, budget
        # The files that may be on the disk, and the bytes of those that have been replaced.
        self._files, self._stale_bytes = manifest.files, 0

    @property
    def counts(self) -> tuple[int, ...]:
        return self._manifest.counts

    def run(self, direction: Direction) -> Layers:
        """Count to the end, or to the depth that was asked for."""
        puzzle, max_depth = self._forecast.puzzle, self._forecast.max_depth
        layers = self._forecast.positions if max_depth is None else max_depth + 1
        while (left := self._forecast.positions - sum(self.counts)) and len(self.counts) < layers:
            self._advance(examples_wanted(puzzle, direction, self.counts, left))
        counts, closed_counts = self.counts[:layers], self._manifest.closed_counts[:layers]
        return Layers(list(counts), list(closed_counts), self._deepest())

    def _advance(self, examples: int) -> None:
        """Finish the layer in hand. If it is the last, keep up to so many of its words."""
        if sum(self._manifest.seconds) * self._forecast.workers > DURABLE_SECONDS:
            self._job = replace(self._job, is_durable=True)
        job = replace(self._job, bounds=self._manifest.next_bounds, examples=examples)
        if self.counts:
            self._run_tasks(job)
        else:
            self._take(seeded_shards(job, *goal_rows(self._forecast.puzzle, self._forecast.base)))
        ended = self._manifest.with_layer_ended()
        assert ended.counts[-1], "the sweep reaches as many positions as the loop group promises"
        if sum(ended.counts) == self._forecast.positions:
            # A shard that gained nothing may have the examples of an earlier layer.
            sections = (s.examples for s in self._manifest.side() if s.gain and s.examples)
            words = chain.from_iterable(examples_in(job, section) for section in sections)
            ended = ended._replace(sides=((),), deepest=tuple(islice(words, examples)))
        self._manifest = ended

    def _deepest(self) -> Iterator[Position]:
        """Those of the last layer's first words, which are the same however the shards were cut."""
        deepest, base = self._manifest.deepest, self._forecast.base
        words = [(n * base.fibre.words + word, bits) for n, (_, word, bits) in enumerate(deepest)]
        rows = np.array([row for row, *_ in deepest], np.uint16)
        return Addresses(self._forecast.puzzle, base, rows).positions(words)

    def save(self) -> None:
        """Write the manifest, and only then delete the files that it no longer names."""
        in_use = self._manifest.files
        self._folder.write_manifest(self._manifest, self._job.is_durable)
        self._folder.remove(self._files - in_use)
        self._files, self._stale_bytes = in_use, 0

    def close(self) -> None:
        """Leave only what the next run needs. Tidying comes first, as the disk may be full."""
        self._folder.remove_all_but(self._files)
        self.save()

    def _run_tasks(self, job: Job) -> None:
        waiting = [shard for shard in self._manifest.side() if shard.inbox]
        if self._forecast.max_depth is not None:
            self._require_room_for(waiting)
        results = ordered_map(self._executor, partial(advance_shard, job), waiting, self._budget)
        last = time.monotonic()
        with closing(results):
            for number, shard in enumerate(waiting, 1):
                is_crowded = self._stale_bytes > self._forecast.spare_bytes
                if is_crowded or self._folder.checkpoint.is_due:
                    self.save()
                self._report(number, len(waiting))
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
                f"{self._folder.path} has {size_text(free)} free; "
                f"{argument('max_depth', len(self.counts) - 1)} shows the count so far"
            )

    def _report(self, number: int, shards: int) -> None:
        if self._budget.progress is None:
            return
        left, taken = self._forecast.seconds_left(self._manifest), sum(self._manifest.seconds)
        line = f"Depth {len(self.counts)}: shard {number:,} of {shards:,}"
        line += f", {counted(sum(self.counts), 'position')} so far"
        if left == math.inf:
            self._budget.report(line)
        else:
            self._budget.report(
                f"{line}, {duration_text(left)} left", taken / (taken + left + 1e-9)
            )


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
            f"has; {argument('max_depth')} counts only the first layers"
        )
    way = "to" if puzzle.is_reversible else direction
    name = f"{way}-{puzzle.fingerprint[:32]}-{forecast.base.checksum:08x}"
    description = f"{puzzle.name[:100]}, {puzzle.metric} metric, counting {way} the goal"
    with held(path, name, description) as folder, _explaining(path), ExitStack() as tidying:
        saved = folder.read_manifest(budget)
        manifest = Manifest.from_json(saved) if saved else Manifest(((Shard(),),) * forecast.sides)
        folder.remove_all_but(manifest.files)
        room = folder.free_bytes + manifest.file_bytes
        running = tidying.enter_context(ExitStack())
        workers = _workers(executor, forecast.least_memory(room), budget)
        executor, allowed = running.enter_context(workers)
        forecast = replace(forecast, workers=size_of(executor))
        job = _job(forecast, folder, allowed)
        is_done = sum(manifest.counts) == forecast.positions
        if not is_done and (max_depth is None or len(manifest.counts) <= max_depth):
            _announce(forecast, manifest, job, folder, room, budget)
            tidying.callback(folder.remove, [job.moves.name])
            # Tasks go back along the steps that the sweep pulls by.
            arrows = move_arrays(puzzle, backwards=direction == "to", narrow=True)
            table_files.write(job.moves, table_files.Stored({}, arrows._asdict()), budget)
            _require_shared(folder, job.moves, executor)
        shards = Shards(folder, manifest, job, forecast, executor, budget)
        try:
            with running:
                layers = shards.run(direction)
        except BaseException:
            with suppress(OSError):
                shards.close()
            raise
        shards.close()
        return layers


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


def _announce(
    forecast: Forecast, manifest: Manifest, job: Job, folder: WorkFolder, room: int, budget: Budget
) -> None:
    """Say what the count needs, or refuse it."""
    name, size = shorten(forecast.puzzle.name), forecast.disk_bytes(job.shard_bytes)
    if forecast.max_depth is None and size > room:
        raise OutOfMemory(
            f"counting every position of {name} needs up to {size_text(size)} of disk, and "
            f"{folder.path} has {size_text(room)} free; "
            f"{argument('max_depth')} counts only the first layers"
        )
    job.budget.require_memory(forecast.least_memory(room), f"each task of counting {name}")
    line = f"Counting {name} in {folder.path}, which has {size_text(folder.free_bytes)} free."
    if manifest.counts:
        line += f" Going on from depth {len(manifest.counts)}."
    if not forecast.is_vast:
        seconds = replace(forecast, max_depth=None).seconds_left(manifest)
        line += (
            f" A whole count needs up to {size_text(size)} of disk, and {duration_text(seconds)}"
            f"{' more' * bool(manifest.counts)} with {counted(forecast.workers, 'worker')}."
        )
    if forecast.max_depth is not None:
        line += " The first layers need less, and the disk is checked before each."
    budget.report(Notice(line))


def _require_shared(folder: WorkFolder, moves: Path, executor: Executor) -> None:
    """Each worker must see this run's file, and leave one that is seen here."""
    probes = on_each_worker(executor, partial(leave_probe, moves))
    strangers = [w for w, name in probes.items() if not (name and (folder.path / name).exists())]
    folder.remove([*filter(None, probes.values())])
    if strangers:
        raise not_shared(folder.path, strangers[0])


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Stopped(
            f"cannot go on in {path}: {error.strerror or error}; "
            "once that is put right, the same command resumes"
        ) from None
