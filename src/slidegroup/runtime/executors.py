"""Spreading work: an executor on this machine or on a cluster, and an ordered map over either."""

import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent import futures
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, TypeVar

from slidegroup.runtime import machine
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import Stopped
from slidegroup.runtime.processes import Processes, worker_processes

Item = TypeVar("Item")
Result = TypeVar("Result")

# For each worker: how many tasks are handed out at once, and how many finished results may wait
# behind an earlier task that is slow.
_RUNNING, _WAITING = 3, 32
_POLL_SECONDS = 0.1


class Inline(Executor):
    """Does each task at once, in the thread that submits it."""

    size = 1

    def submit(self, task: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = Future()
        try:
            future.set_result(task(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


@public
def open_executor(
    budget: Budget | None = None, cluster: str | None = None
) -> AbstractContextManager[Executor]:
    """Return a context manager that gives an `Executor`, for the functions that take `executor=`.

    It starts one worker process for each of the `budget`'s threads. With `cluster`, the address of
    a Dask scheduler, it uses that scheduler's workers instead. Leaving the `with` block stops any
    task that is still running.

    Worker processes import the main script, so a script must keep its own work under
    `if __name__ == "__main__":`.

    >>> with open_executor(Budget(threads=1)) as executor:
    ...     executor.submit(pow, 2, 10).result()
    1024
    """
    budget = budget or Budget()
    if cluster is not None:
        from slidegroup.runtime.cluster import connected

        return connected(cluster, budget)
    cores = budget.threads_allowed
    return nullcontext(Inline()) if cores == 1 else worker_processes(cores, "spawn")


def forked_executor(budget: Budget) -> AbstractContextManager[Executor]:
    """As `open_executor`, but the workers start at once, as copies of this process.

    That is safe only where no other thread is at work, as in a command that has just begun.
    """
    cores = budget.threads_allowed
    if cores == 1 or sys.platform != "linux":
        return open_executor(budget)
    return worker_processes(cores, "fork")


def ordered_map(
    executor: Executor,
    function: Callable[[Item], Result],
    items: Iterable[Item | None],
    budget: Budget,
    ahead: int = _RUNNING,
) -> Generator[Result, None, None]:
    """Apply a function to each item on the executor, and give the results in the items' order.

    Only `ahead` tasks for each worker are handed out at once, so memory does not grow with the
    input. A source that has nothing ready may give None, to let finished results out meanwhile.
    """
    window: deque[Future[Result]] = deque()

    def finished() -> Iterator[Result]:
        budget.check()
        while window and window[0].done():
            yield result_of(window.popleft())

    def until_fewer(running: int, waiting: int) -> Iterator[Result]:
        """Give out results until each worker has fewer tasks than these, or none is left."""
        yield from finished()
        while window:
            size, awaited = size_of(executor), [window[0]]
            if len(window) < running * size:
                return
            if len(window) < waiting * size:
                awaited = [future for future in window if not future.done()]
                if len(awaited) < running * size:
                    return
            futures.wait(awaited, _POLL_SECONDS, futures.FIRST_COMPLETED)
            yield from finished()

    try:
        for item in items:
            if item is not None:
                with _reporting_losses():
                    window.append(executor.submit(function, item))
            yield from until_fewer(ahead, max(ahead, _WAITING))
        yield from until_fewer(0, 0)
    finally:
        for future in window:
            future.cancel()


def result_of(future: Future[Result]) -> Result:
    """A task's result; the loss of its worker is a `Stopped`."""
    with _reporting_losses():
        return future.result()


def size_of(executor: Executor) -> int:
    """How many tasks the executor runs at once. For one that is not ours, this is a guess."""
    return getattr(executor, "size", None) or (machine.cores() if _is_local(executor) else 64)


def on_each_worker(executor: Executor, task: Callable[[], Result]) -> dict[str, Result]:
    """Run a short task on every worker of a cluster, or else just once; give results by name."""
    if run := getattr(executor, "on_each_worker", None):
        return dict(run(task))
    with _reporting_losses():
        return {"a worker": executor.submit(task).result()}


def task_budget(budget: Budget, executor: Executor, seconds: float | None) -> Budget:
    """What one task may spend, in a form that can be sent to it. See `on_worker`."""
    if isinstance(executor, Inline):
        return Budget(
            seconds=seconds,
            memory=budget.memory,
            threads=budget.threads,
            cancel=budget.cancel,
            progress=budget.progress,
        )
    if not _is_local(executor):
        memory = budget.memory or getattr(executor, "task_memory", None)
        return Budget(seconds=seconds, memory=memory, threads=1)
    share = max(1, budget.memory_allowed // size_of(executor))
    is_apart = isinstance(executor, Processes | futures.ProcessPoolExecutor)
    return Budget(
        seconds=seconds, memory=share, threads=1, cancel=None if is_apart else budget.cancel
    )


def on_worker(budget: Budget) -> Budget:
    """Start a task's budget. On a Dask worker it also ends when the task is cancelled."""
    if "distributed.worker" in sys.modules:
        from slidegroup.runtime.cluster import within_worker

        budget = within_worker(budget)
    return budget.started()


def _is_local(executor: Executor) -> bool:
    return isinstance(executor, futures.ThreadPoolExecutor | futures.ProcessPoolExecutor)


@contextmanager
def _reporting_losses() -> Iterator[None]:
    try:
        yield
    except futures.BrokenExecutor:
        raise Stopped("a worker died, perhaps for lack of memory") from None
    except futures.CancelledError:
        raise Stopped("the work was cancelled, or its scheduler was lost") from None
