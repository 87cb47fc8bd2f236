"""A Dask cluster as an executor. Scheduling and retries are Dask's own."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import metadata
from threading import Event
from typing import Any

from slidegroup.budget import Budget
from slidegroup.errors import InputError, Stopped, import_extra
from slidegroup.text import shorten

_CONNECT_SECONDS = 4
_FIRST_WORKER_SECONDS = 30
_RECOUNT_SECONDS = 2
_LOST = "the connection to the Dask scheduler was lost"
_LOGGERS = ("distributed.client", "distributed.batched", "tornado.application")


class Cluster(Executor):
    """The client's own executor, with a `size` that follows workers as they come and go."""

    def __init__(self, client: Any):
        self._client = client
        self._executor = client.get_executor(pure=False)
        self._size, self._counted = 1, -float("inf")

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        self._require_connection()
        future: Future[Any] = self._executor.submit(task, *args, **kwargs)
        return future

    @property
    def size(self) -> int:
        self._require_connection()
        if time.monotonic() > self._counted + _RECOUNT_SECONDS:
            workers = self._client.scheduler_info(n_workers=-1).get("workers", {})
            self._size = max(1, sum(worker["nthreads"] for worker in workers.values()))
            self._counted = time.monotonic()
        return self._size

    def _require_connection(self) -> None:
        if self._client.status != "running":
            raise Stopped(_LOST)


@contextmanager
def connected(address: str, budget: Budget) -> Iterator[Executor]:
    """The workers of the scheduler at an address. Leaving cancels the tasks that remain."""
    distributed = import_extra("distributed", "cluster")
    where = f"the Dask scheduler at {shorten(address)!r}"
    if not address.strip():
        raise InputError("the cluster's address is empty; write it as tcp://HOST:8786")
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError, OverflowError):
        raise InputError(f"{shorten(address)!r} is not an address like tcp://HOST:8786") from None
    except (OSError, RuntimeError):
        raise InputError(f"cannot reach {where}; is `dask scheduler` running there?") from None
    with _quiet_logs():
        try:
            _require_workers(client, where, budget)
            yield Cluster(client)
        except distributed.KilledWorker:
            raise Stopped("one task ended every worker that tried it, perhaps for memory") from None
        except CancelledError:
            raise Stopped(_LOST) from None
        finally:
            with suppress(OSError):
                client.close(timeout=_CONNECT_SECONDS)


def within_worker(budget: Budget) -> Budget:
    """In a Dask task: the budget, kept to the thread's share of memory and ended by a cancel."""
    distributed = import_extra("distributed", "cluster")
    try:
        worker = distributed.get_worker()
    except ValueError:
        return budget
    task = worker.state.tasks.get(worker.get_current_task())

    class Withdrawn(Event):
        # Dask cannot stop a running task. It only marks it.
        def is_set(self) -> bool:
            return task is None or task.state in ("cancelled", "released", "forgotten")

    # Dask pauses a worker at four fifths of its limit.
    share = int(0.7 * (worker.memory_manager.memory_limit or 0) / worker.state.nthreads)
    return replace(budget, cancel=Withdrawn(), memory=budget.memory or share or None)


@contextmanager
def _quiet_logs() -> Iterator[None]:
    """Dask logs a traceback for each cancelled task or lost connection. One error says enough."""

    def without_traceback(record: logging.LogRecord) -> bool:
        return not record.exc_info

    for name in _LOGGERS:
        logging.getLogger(name).addFilter(without_traceback)
    try:
        yield
    finally:
        for name in _LOGGERS:
            logging.getLogger(name).removeFilter(without_traceback)


def _require_workers(client: Any, where: str, budget: Budget) -> None:
    deadline = time.monotonic() + _FIRST_WORKER_SECONDS
    while not client.nthreads():
        budget.check()
        budget.report(f"waiting for a worker to join {where}")
        if time.monotonic() > deadline:
            raise InputError(f"{where} has no workers; start some with `dask worker`")
        time.sleep(0.1)
    ours = metadata.version("slidegroup")
    for worker, theirs in client.run(metadata.version, "slidegroup", on_error="return").items():
        if isinstance(theirs, ImportError) or (isinstance(theirs, str) and theirs != ours):
            raise InputError(f"the worker at {worker} needs slidegroup {ours} installed")
