"""How much searching is left. Work is counted, and the clock can only stop it."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event

from slidegroup.runtime.budget import Budget, clock
from slidegroup.runtime.errors import OutOfTime

# What a node counts as. It only sets the scale of repeatable work.
_SECONDS_PER_NODE = 1e-7
# Work is begun if this share of the time that it is expected to take is left.
_HOPE = 0.75


@dataclass
class TimeShare:
    """One thread's work, in *nominal* seconds, which count nodes and are the same on any machine.

    The present round of work should end when `soon` seconds have been `spent`, and must end at
    `latest`. Only the `deadline` is a time on the clock. A search that decides everything by its
    nominal seconds does the same work under any time limit, until the deadline stops it.
    """

    budget: Budget
    deadline: float = math.inf
    abandoned: Event = field(default_factory=Event)
    spent: float = 0.0
    soon: float = math.inf
    latest: float = math.inf
    _effort: float = math.inf
    _start: float = field(default_factory=lambda: clock.now())

    @property
    def is_late(self) -> bool:
        return self.spent > self.soon

    @property
    def is_overdue(self) -> bool:
        return clock.now() > self.deadline or self.abandoned.is_set()

    def begin_round(self, effort: float) -> None:
        """Allow so many more nominal seconds."""
        self.soon = self.latest = self.spent + effort
        self._effort = effort

    def left_of(self, part: float) -> float:
        """The nominal seconds that are left of the first part of this round."""
        return self.latest - self.spent - (1 - part) * self._effort

    @property
    def affordable(self) -> float:
        """The nominal seconds that, at the pace so far, can still be spent before the deadline."""
        now = clock.now()
        pace = max(now - self._start, _SECONDS_PER_NODE) / max(self.spent, _SECONDS_PER_NODE)
        return (self.deadline - now) / pace

    def require_time(self, effort: float) -> None:
        """Raise `OutOfTime` if some work could hardly end by the deadline."""
        if self.abandoned.is_set() or _HOPE * effort > self.affordable:
            raise OutOfTime("the next search would not end in time")

    @contextmanager
    def unlimited(self) -> Iterator[None]:
        """Work within this block is counted, but only the deadline can stop it."""
        limits, self.soon, self.latest = (self.soon, self.latest), math.inf, math.inf
        try:
            yield
        finally:
            self.soon, self.latest = limits

    def count(self, nodes: int) -> None:
        """Record some work; raises once the round, the time or the budget has ended."""
        self.spent += nodes * _SECONDS_PER_NODE
        self.budget.check()
        if self.spent > self.latest or self.is_overdue:
            raise OutOfTime("this part of the search has had its share")
