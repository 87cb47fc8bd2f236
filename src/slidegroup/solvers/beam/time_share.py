"""How much searching is left: by the clock under a time limit, and otherwise by counting nodes."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event

from slidegroup.runtime.budget import Budget, clock
from slidegroup.runtime.errors import OutOfTime

# What a node counts as. It only sets the scale of repeatable work.
_SECONDS_PER_NODE = 1e-7


@dataclass
class TimeShare:
    """One thread's share of the work, in seconds. It should end `soon`, and must end at `latest`.

    With no time limit, or if the work `is_counted`, the seconds are nominal. Every machine then
    does the very same work.
    """

    budget: Budget
    soon: float = math.inf
    latest: float = math.inf
    abandoned: Event = field(default_factory=Event)
    is_counted: bool = False
    _start: float = field(default_factory=lambda: clock.now())
    _nominal: float = 0.0

    @property
    def spent(self) -> float:
        is_nominal = self.is_counted or self.budget.seconds is None
        return self._nominal if is_nominal else clock.now() - self._start

    @property
    def is_late(self) -> bool:
        return self.spent > self.soon

    @contextmanager
    def unlimited(self) -> Iterator[None]:
        """Work within this block is counted, but neither hurried nor stopped by the share."""
        limits, self.soon, self.latest = (self.soon, self.latest), math.inf, math.inf
        try:
            yield
        finally:
            self.soon, self.latest = limits

    def count(self, nodes: int) -> None:
        """Record some work; raises once the share or the budget has ended."""
        self._nominal += nodes * _SECONDS_PER_NODE
        self.budget.check()
        if self.spent > self.latest or self.abandoned.is_set():
            raise OutOfTime("this part of the search has had its share")
