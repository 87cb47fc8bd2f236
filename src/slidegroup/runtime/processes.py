"""Worker processes on this machine, which never outlive their work or keep it waiting.

Each has a pipe of its own, so its death is the end of that pipe. The pools of the standard library
and of loky share one pipe, and wait on it for ever if a worker dies in the middle of a result.
They also watch all their workers in one call, which Windows allows for only 61.
"""

import os
import signal
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any


class Threads(ThreadPoolExecutor):
    def __init__(self, size: int):
        super().__init__(size)
        self.size = size


class Processes(Threads):
    """Each thread hands its task to an idle worker, and waits for the result."""

    def __init__(self, size: int):
        super().__init__(size)
        self.idle_pipes: SimpleQueue[Any] = SimpleQueue()

    def submit(self, task: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return super().submit(self._hand_over, partial(task, *args, **kwargs))

    def _hand_over(self, task: Callable[[], Any]) -> Any:
        pipe = self.idle_pipes.get()
        try:
            pipe.send(task)
            result, error = pipe.recv()
        except (EOFError, OSError):
            raise BrokenExecutor("a worker died") from None
        finally:
            self.idle_pipes.put(pipe)
        if error is not None:
            raise error
        return result


@contextmanager
def worker_processes(cores: int, start_method: str) -> Iterator[Executor]:
    """Leaving the block stops whatever still runs."""
    import multiprocessing

    context: Any = multiprocessing.get_context(start_method)
    # A first lock starts Python's resource tracker, which would otherwise undo `_interrupts_held`.
    context.Lock()
    pool = Processes(cores)
    with ExitStack() as pipes, pool, ExitStack() as workers:
        with _interrupts_held():
            for _ in range(cores):
                ours, theirs = context.Pipe()
                pool.idle_pipes.put(pipes.enter_context(ours))
                with theirs:
                    worker = context.Process(target=_serve, args=[theirs], daemon=True)
                    worker.start()
                workers.callback(worker.join)
                workers.callback(worker.kill)
        workers.callback(pool.shutdown, wait=False, cancel_futures=True)
        yield pool


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Block Ctrl-C. A worker started meanwhile inherits that, and so is safe while it loads."""
    with ExitStack() as held:
        if hasattr(signal, "pthread_sigmask"):
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            held.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _serve(pipe: Any) -> None:
    """A worker's life. It leaves Ctrl-C to its parent, and ends when that does, however it ends."""
    from multiprocessing import parent_process

    def follow(parent: Any) -> None:
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow, args=[parent_process()], daemon=True).start()
    with suppress(OSError):
        while True:
            try:
                pipe.send((pipe.recv()(), None))
            except Exception as error:
                error.add_note(traceback.format_exc())
                pipe.send((None, error))
