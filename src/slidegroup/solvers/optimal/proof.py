"""What an optimal search has proved so far, and what it has spent on that.

Effort is in estimated seconds of one core. It is not read off a clock, so a run can be repeated.
"""

import math
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from slidegroup.model.moves import Move
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import derived


class EffortSpent(Exception):
    """The search has used the effort that it was given."""


class Account:
    """The effort of a whole batch, so that many easy positions together earn large tables."""

    def __init__(self) -> None:
        # The effort spent on each rule, by its fingerprint; and the searches that are running.
        self.spent: defaultdict[str, float] = defaultdict(float)
        self.running: set[object] = set()
        self._token = os.urandom(16)

    def __reduce__(self) -> tuple[Any, ...]:
        return _account_on_worker, (self._token,)


@derived
def _account_on_worker(_token: bytes) -> Account:
    """The tasks of a batch that reach one process share an account there."""
    return Account()


@dataclass
class Proof:
    """No solution is shorter than `lower_bound`."""

    effort: float = math.inf
    lower_bound: int = 0
    account: Account = field(default_factory=Account)
    spent: float = 0.0
    # The nodes expanded under each bound, and the tables that have been read.
    iterations: Counter[int] = field(default_factory=Counter)
    tables: list[str] = field(default_factory=list)
    # The shortest solution in hand, and a way to look for another within a budget.
    best: Sequence[Move] | None = None
    seek: Callable[[Budget], None] | None = None

    @property
    def is_complete(self) -> bool:
        """Whether the solution in hand is proved to be a shortest."""
        return self.best is not None and self.lower_bound >= len(self.best)

    def offer(self, moves: Sequence[Move]) -> None:
        if self.best is None or len(moves) < len(self.best):
            self.best = moves

    @property
    def nodes(self) -> int:
        return self.iterations.total()

    def note_table(self, contents: str) -> None:
        if contents not in self.tables:
            self.tables.append(contents)

    def check_effort(self) -> None:
        if self.spent > self.effort:
            raise EffortSpent
