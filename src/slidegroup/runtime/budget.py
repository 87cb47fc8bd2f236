"""The one kind of allowance that all long work takes: time, memory, threads, cancel, progress."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from datetime import timedelta
from numbers import Real
from threading import Event, Lock
from typing import Any, Self, TypeVar

from slidegroup.runtime import machine
from slidegroup.runtime.cache import make_room
from slidegroup.runtime.errors import Cancelled, InputError, OutOfMemory, OutOfTime
from slidegroup.runtime.numbers import described, size_in_bytes, whole
from slidegroup.runtime.text import size_text

Item = TypeVar("Item")

_SAFE_SHARE = 0.7
# A `checkpoint` lets work run this far past its limit, so that a small puzzle is always judged.
_GRACE_SECONDS = 0.5
_MOST_THREADS = 1024


class _Clock:
    """The time that budgets count, in seconds.

    It stands still while Numba is imported and kernels are compiled or loaded. A process does that
    once for all its work, so a short limit should not be spent on it.
    """

    def __init__(self) -> None:
        self._pauses, self._paused_at, self._lost = 0, 0.0, 0.0
        self._lock = Lock()

    @property
    def is_paused(self) -> bool:
        return self._pauses > 0

    def now(self) -> float:
        return (self._paused_at if self._pauses else time.monotonic()) - self._lost

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop every budget's time, for something that a process does only once."""
        self.pause()
        try:
            yield
        finally:
            self.resume()

    def pause(self) -> None:
        with self._lock:
            if not self._pauses:
                self._paused_at = time.monotonic()
            self._pauses += 1

    def resume(self) -> None:
        with self._lock:
            if self._pauses == 1:
                self._lost += time.monotonic() - self._paused_at
            self._pauses -= 1


clock = _Clock()


class Notice(str):
    """A line of progress that is worth keeping in sight, such as what a long job will need."""


@dataclass(frozen=True, kw_only=True)
class Budget:
    """Limits on the time, memory and threads that some work may use.

    `seconds` is the time limit; by default there is none. `memory` is a number of bytes, or text
    such as `"2GB"`; by default it is 70% of the free memory. `threads` is the number of cores to
    use; by default it is all of them.

    `cancel` is a `threading.Event`. Setting it from another thread stops the work, which then
    raises `Cancelled`. `progress` is a function that the work calls now and then with two
    arguments: a line of text, and the fraction that is done, or None if that is not known.

    >>> import slidegroup as sg
    >>> sg.solve("8", "867254301", budget=sg.Budget(seconds=60, threads=1)).length
    31
    """

    seconds: float | None = None
    memory: int | None = None
    threads: int | None = None
    cancel: Event | None = None
    progress: Callable[[str, float | None], None] | None = None
    _deadline: float | None = field(default=None, repr=False)
    # The limit that the user gave. If a part of the budget runs out, the message names this.
    _whole: float | None = field(default=None, repr=False)
    # The command's watchdog sets this while the process's real size is past `memory`.
    _overflow: Event | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        # Programs pass whatever has a plain meaning, so the fields are brought to their types.
        seconds: Any = self.seconds
        if isinstance(seconds, timedelta):
            object.__setattr__(self, "seconds", seconds := seconds.total_seconds())
        if seconds is not None and not (isinstance(seconds, Real) and float(seconds) >= 0):
            raise InputError(f"the time limit must be 0 seconds or more, not {described(seconds)}")
        if self.memory is not None:
            if type(self.memory) is not int:
                object.__setattr__(self, "memory", size_in_bytes(self.memory))
            if self.memory <= 0:
                raise InputError(f"the memory limit must be more than 0 bytes, not {self.memory}")
        if self.threads is not None:
            object.__setattr__(self, "threads", whole("threads", self.threads, 1, _MOST_THREADS))
        if self.cancel is not None and not hasattr(self.cancel, "is_set"):
            raise InputError(f"cancel must be a threading.Event, not {described(self.cancel)}")
        if self.progress is not None and not callable(self.progress):
            raise InputError(f"progress must be a function, not {described(self.progress)}")

    def started(self) -> Self:
        """Return this budget with its time counting from now, unless it is counting already."""
        if self.seconds is None or self._deadline is not None:
            return self
        return replace(self, _deadline=clock.now() + self.seconds)

    @contextmanager
    def in_force(self) -> Iterator[Self]:
        """Start this budget, and let `checkpoint` heed it until the block ends."""
        running = self.started()
        token = _in_force.set(running)
        try:
            yield running
        finally:
            _in_force.reset(token)

    def over(self, items: Iterable[Item]) -> Iterator[Item]:
        """Yield the items. This budget is in force while each is computed, but not in between."""
        remaining, running = iter(items), self.started()
        while True:
            with running.in_force():
                try:
                    item = next(remaining)
                except StopIteration:
                    return
                running.check()
            yield item

    def afresh(self, seconds: float | None) -> Self:
        """Return this budget with a new time limit that counts from now. None means no limit."""
        limit = self.seconds if self._whole is None else self._whole
        return replace(self, seconds=seconds, _deadline=None, _whole=limit).started()

    def within(self, seconds: float) -> Self:
        """Return a running budget that ends after `seconds`, or when this one does if sooner."""
        return self.afresh(max(0.0, min(seconds, self.seconds_left)))

    @property
    def seconds_left(self) -> float:
        """The time that remains, which is infinite if there is no time limit."""
        if self._deadline is None:
            return math.inf if self.seconds is None else self.seconds
        return max(0.0, self._deadline - clock.now())

    @property
    def seconds_over(self) -> float:
        """How long ago the time ran out; negative until then."""
        return -math.inf if self._deadline is None else clock.now() - self._deadline

    @property
    def memory_allowed(self) -> int:
        """The bytes that the work may use: `memory`, or else 70% of what is free now."""
        return self.memory or int(machine.free_memory() * _SAFE_SHARE)

    @property
    def threads_allowed(self) -> int:
        """The threads that the work may use: `threads`, or else this process's cores."""
        return self.threads or machine.cores()

    def check(self, grace: float = 0) -> None:
        """Raise if the work is cancelled, or past a limit. Long loops call this often."""
        if self.cancel is not None and self.cancel.is_set():
            raise Cancelled("interrupted")
        if self.memory and self._overflow is not None and self._overflow.is_set():
            raise OutOfMemory(f"this needs more memory than the {size_text(self.memory)} allowed")
        if self.seconds_over >= grace or (self.seconds == 0 and not grace):
            limit = self.seconds if self._whole is None else self._whole
            raise OutOfTime(f"not finished in the time allowed ({limit:.3g} s)")

    def require_memory(self, size: int, what: str) -> None:
        """Raise if `what` needs more bytes than are allowed; otherwise make room in the cache."""
        if size > (allowed := self.memory_allowed):
            raise OutOfMemory(
                f"{what} needs {size_text(size)} of memory, and {size_text(allowed)} is allowed"
            )
        make_room(allowed - size)

    def report(self, line: str, share: float | None = None) -> None:
        """Pass a line of text, and the fraction of the work that is done, to `progress`."""
        if self.progress is not None:
            self.progress(line, share)


_in_force: ContextVar[Budget | None] = ContextVar("budget", default=None)


def spending(budget: Budget | None) -> AbstractContextManager[Budget]:
    """Put a caller's budget in force. With none, the limits that are in force still hold."""
    return (budget or _in_force.get() or Budget()).in_force()


def checkpoint() -> None:
    """Check the budget in force, from work that cannot be handed one, such as a property."""
    if budget := _in_force.get():
        budget.check(_GRACE_SECONDS)


def checked(items: Iterable[Item], every: int = 4096) -> Iterator[Item]:
    """The items, with a `checkpoint` after every so many."""
    for count, item in enumerate(items, 1):
        if not count % every:
            checkpoint()
        yield item
