"""A Dask cluster as an executor. Scheduling and retries are Dask's own."""

import asyncio
import logging
import math
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, InvalidStateError
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from importlib import metadata
from threading import Event
from typing import Any
from urllib.parse import urlsplit

from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError, Stopped, import_extra
from slidegroup.runtime.text import shorten, size_text

_CONNECT_SECONDS = 4
# How long a job waits with no worker at all, and for one that Dask has paused.
NO_WORKER_SECONDS = 30
PAUSED_SECONDS = 10
_POLL_SECONDS = 0.5
# What a worker holds before any task: Python, Dask and Numba.
_WORKER_BYTES = 200_000_000
_LOST = "the connection to the Dask scheduler was lost"
_LOGGERS = ("distributed", "distributed.client", "distributed.gc", "tornado.application", "asyncio")


class Cluster(Executor):
    """A client's workers, with a `size` that follows them as they come and go."""

    def __init__(self, client: Any):
        self._client = client
        self._workers: dict[str, Any] = {}
        self._polled, self._last_able = -math.inf, time.monotonic()

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        self._poll()
        remote = self._client.submit(task, *args, pure=False, **kwargs)
        future: Future[Any] = Future()
        future.add_done_callback(lambda _: remote.release())
        self._client.loop.add_callback(_relay, future, remote)
        return future

    def on_each_worker(self, task: Callable[[], Any]) -> dict[str, Any]:
        """Run a task at once on every worker. One that is lost meanwhile is left out."""
        self._poll()
        found = self._client.run(task, on_error="ignore")
        return {f"the worker at {address}": result for address, result in found.items()}

    @property
    def size(self) -> int:
        """The workers' threads. Code that waits for a task asks often, so a dead cluster raises."""
        return max(1, sum(worker["nthreads"] for worker in self._poll().values()))

    @property
    def task_memory(self) -> int | None:
        """What a task may take on any worker. Dask pauses one at four fifths of its limit."""
        shares = (
            int(max(0.7 * limit - _WORKER_BYTES, 0.1 * limit) / worker["nthreads"])
            for worker in self._poll().values()
            if (limit := worker["memory_limit"])
        )
        return min(shares, default=None)

    def _poll(self) -> dict[str, Any]:
        """The workers. Raises if the scheduler is lost, or the work has long been at a halt."""
        if self._client.status != "running":
            raise Stopped(_LOST)
        if (now := time.monotonic()) < self._polled + _POLL_SECONDS:
            return self._workers
        info = self._client.scheduler_info(n_workers=-1) or {}
        workers: dict[str, Any] = info.get("workers", {})
        # A paused worker finishes the task in hand, which may free the memory, but starts no other.
        tasks = {name: worker["metrics"].get("task_counts", {}) for name, worker in workers.items()}
        halted = [
            n for n in tasks if workers[n]["status"] == "paused" and not tasks[n].get("executing")
        ]
        if len(halted) < len(workers) and not any(tasks[name].get("ready") for name in halted):
            self._last_able = now
        elif halted and now > self._last_able + PAUSED_SECONDS:
            limit = size_text(workers[halted[0]]["memory_limit"])
            raise Stopped(
                f"Dask has paused the worker at {halted[0]}, which is near its limit of {limit}; "
                "restart it with a higher --memory-limit, or allow this job less memory"
            )
        elif now > self._last_able + NO_WORKER_SECONDS:
            raise Stopped("the Dask scheduler has lost all its workers")
        self._workers, self._polled = workers, now
        return workers


async def _relay(future: Future[Any], remote: Any) -> None:
    """Wait on the client's own loop, so that the wait ends with the client and holds up no other.

    Dask's own executor fails if a worker dies just after it has handed over a result.
    """
    # The future may have been cancelled meanwhile.
    with suppress(InvalidStateError):
        try:
            future.set_result(await remote)
        except (CancelledError, asyncio.CancelledError):
            future.set_exception(Stopped(_LOST))
        except OSError as error:
            # Unless the task itself raised it, it is the connection that has failed.
            future.set_exception(error if remote.status == "error" else Stopped(_LOST))
        except ImportError as error:
            future.set_exception(InputError(f"a Dask worker lacks a package: {error}"))
        except Exception as error:
            future.set_exception(error)


@contextmanager
def connected(address: str, budget: Budget) -> Iterator[Executor]:
    """The workers of the scheduler at an address. Leaving cancels the tasks that remain."""
    distributed = import_extra("distributed", "cluster")
    where = f"the Dask scheduler at {shorten(address)!r}"
    if not _is_address(address):
        raise InputError(f"{shorten(address)!r} is not an address like tcp://HOST:8786")
    with ExitStack() as stack:
        # Dask logs each cancelled task and lost connection. One error says enough.
        for logger in map(logging.getLogger, _LOGGERS):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        # A client that fails to start must be closed too, so it is made in two steps. If the
        # garbage collector closed it, that could deadlock the next client.
        client = distributed.Client.__new__(distributed.Client)
        stack.callback(_close, client)
        try:
            with warnings.catch_warnings(action="ignore"):
                client.__init__(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            _await_workers(client, where, budget)
            _require_versions(client, where)
        except (InputError, Stopped):
            raise
        except (OSError, RuntimeError):
            raise InputError(f"cannot reach {where}; is `dask scheduler` running there?") from None
        except Exception as error:
            raise InputError(
                f"{where} seems to run another version of Dask than {distributed.__version__}; "
                f"install the same on every machine ({shorten(repr(error))})"
            ) from None
        try:
            yield Cluster(client)
        except distributed.KilledWorker:
            raise Stopped("a task crashed every worker that tried it; it may lack memory") from None
        except CancelledError:
            raise Stopped(_LOST) from None


def within_worker(budget: Budget) -> Budget:
    """A Dask task's budget, which is cancelled if the job withdraws the task or is itself lost."""
    distributed = import_extra("distributed", "cluster")
    try:
        worker = distributed.get_worker()
    except ValueError:
        return budget
    client, task = distributed.get_client(), worker.get_current_task()

    class Withdrawn(Event):
        """Dask cannot stop a running task. Its scheduler only ceases to list it."""

        polled = time.monotonic()

        def is_set(self) -> bool:
            if time.monotonic() > self.polled + _POLL_SECONDS:
                self.polled = time.monotonic()
                with suppress(OSError):
                    if task not in client.processing([worker.address])[worker.address]:
                        self.set()
            return super().is_set()

    return replace(budget, cancel=Withdrawn())


def _is_address(text: str) -> bool:
    with suppress(ValueError):
        parts = urlsplit(text if "://" in text else f"tcp://{text}")
        has_port = parts.scheme in ("tcp", "tls", "ws", "wss", "ucx") and parts.port is not None
        return has_port or parts.scheme == "inproc"
    return False


def _close(client: Any) -> None:
    with suppress(Exception):
        client.close(timeout=_CONNECT_SECONDS)


def _await_workers(client: Any, where: str, budget: Budget) -> None:
    deadline = time.monotonic() + NO_WORKER_SECONDS
    while not client.nthreads():
        budget.check()
        budget.report(f"waiting for a worker to join {where}")
        if time.monotonic() > deadline:
            raise InputError(f"{where} has no workers; start some with `dask worker`")
        time.sleep(0.1)


def _require_versions(client: Any, where: str) -> None:
    """The scheduler unpickles each task, so it needs the packages as much as the workers do."""
    for package in ("distributed", "slidegroup"):
        ours = metadata.version(package)
        found = client.run(metadata.version, package, on_error="return")
        versions = {f"the worker at {address}": version for address, version in found.items()}
        try:
            versions[where] = client.run_on_scheduler(metadata.version, package)
        except ImportError:
            versions[where] = None
        for machine, theirs in versions.items():
            if theirs != ours and not isinstance(theirs, OSError):
                has = f"version {theirs}" if isinstance(theirs, str) else "none"
                raise InputError(f"{machine} needs {package} {ours} installed, and has {has}")
