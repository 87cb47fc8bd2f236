"""The shortest solution so far, which several threads try to beat."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext, suppress
from copy import copy
from threading import Event, Lock

import numpy as np

from slidegroup.model.moves import Move
from slidegroup.model.position import Position, from_the_goal
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import OutOfTime
from slidegroup.solvers.beam.moves import Indices
from slidegroup.solvers.beam.search import widest
from slidegroup.solvers.beam.space import search_space
from slidegroup.solvers.beam.time_share import TimeShare
from slidegroup.solvers.fast.attempt import descend, follow_up
from slidegroup.solvers.fast.course import Course
from slidegroup.solvers.fast.settings import Settings
from slidegroup.solvers.fast.tactics import Tactics, tactics_for

# A method that always finishes, for what a search leaves.
Construct = Callable[[Position, Budget], list[Move]]

_MOST_THREADS = 8
# An attempt that is so much longer than the best may still overtake it, once it is shortened.
_SLACK = 12
_LEAST_SHARE = 0.02
_NODES_PER_CONSTRUCTED_MOVE = 20


class Best:
    """It holds no `moves` until it is offered some. No solution is shorter than `bound`."""

    def __init__(
        self,
        position: Position,
        bound: int,
        construct: Construct,
        budget: Budget,
        settings: Settings,
    ):
        puzzle = position.puzzle
        self.space = space = search_space(puzzle, budget)
        self.position, self.budget, self._bound, self._construct = (
            position,
            budget,
            bound,
            construct,
        )
        self.moves: Indices | None = None
        self.length = settings.most_moves
        self.tactics = tactics_for(puzzle, space, settings.window)
        self.threads = 1 if budget.seconds is None else min(budget.threads_allowed, _MOST_THREADS)
        self.fanout = space.fanout(puzzle)
        self.widest = widest(space, self.fanout, budget.memory_allowed // (2 * self.threads))
        # A search may start from the goal if its moves can then be played backwards.
        self.ends = [position]
        if puzzle.goal.is_permutation and puzzle.is_reversible:
            self.ends.append(from_the_goal(position))
        # Off a lattice, stretches gain next to nothing unless much of a solution is constructed.
        self.needs_shortening = bool(space.lattice)
        self._lock, self._abandoned, self._root = Lock(), Event(), self
        self._has_attempted = False

    def branch(self) -> "Best":
        """A copy, which passes its solutions on to the original, but is not told of any others."""
        with self._lock:
            return copy(self)

    @property
    def is_proved(self) -> bool:
        return self._root.length <= self._bound

    def offer(self, moves: Indices, end: int = 0) -> None:
        """Keep a solution of one of the `ends`, unless it is longer than the best."""
        moves, root = self.space.backwards(moves) if end else moves, self._root
        with self._lock:
            if len(moves) < root.length and root.moves is not None:
                self.budget.report(f"shortest so far: {len(moves):,} moves")
            for each in self, root:
                if len(moves) <= each.length:
                    each.moves, each.length = moves, len(moves)

    def patiently(self, share: TimeShare) -> AbstractContextManager[None]:
        """Under a time limit, the first attempt is not cut short by the end of a round."""
        is_patient = self.budget.seconds is not None and not self._has_attempted
        return share.unlimited() if is_patient else nullcontext()

    def attempt(
        self, tactics: Tactics, width: int, share: TimeShare, end: int = 0
    ) -> Indices | None:
        return self.complete(self.descent(tactics, width, share, end), end)

    def descent(self, tactics: Tactics, width: int, share: TimeShare, end: int) -> Course:
        # In a race, a narrow beam that is behind is still heard out, as its score may catch up.
        longest = self.length + max(_SLACK, self.length // 2 * (not self.space.lattice))
        course = Course(self.ends[end], self.space, tactics, width, longest, share)
        with suppress(OutOfTime):
            descend(course)
        return course

    def complete(self, course: Course, end: int) -> Indices | None:
        """Go on from a descent, construct what is left unless that is hopeless, and offer it."""
        course.longest, share = min(course.longest, self.length + _SLACK), course.beam.share
        if not course.position.is_solved:
            with suppress(OutOfTime):
                follow_up(course)
        # A longer limit would not stop an attempt where the clock did, so such a one is dropped.
        # The first is the exception: on a large board even a part of it gains a great deal.
        if self._has_attempted and not course.position.is_solved:
            share.require_time(0)
        self._has_attempted = True
        # A search that got nowhere would only have the same construction made again.
        least = 0 if self.moves is None else _LEAST_SHARE * self.length
        if course.position.is_solved or (course.may_win and course.length > least):
            return self.finish(course, end)
        return None

    def finish(self, course: Course, end: int) -> Indices:
        """Construct whatever a course leaves, and offer the whole."""
        moves, rest, share = course.moves, course.position, course.beam.share
        if not rest.is_solved:
            more = self.space.numbers(self._construct(rest, self.budget), rest.puzzle)
            moves = np.concatenate([moves, more])
            # The share may end here, and what was found must not be lost.
            with suppress(OutOfTime):
                share.count(_NODES_PER_CONSTRUCTED_MOVE * len(more))
        self.offer(moves, end)
        return moves

    def share(self, deadline: float) -> TimeShare:
        return TimeShare(self.budget, deadline, self._abandoned)

    def in_threads(self, work: Callable[[int], None]) -> None:
        """Each thread is told its number. If one fails, the others' shares end."""
        with ThreadPoolExecutor(self.threads) as pool:
            others = [pool.submit(work, thread) for thread in range(1, self.threads)]
            try:
                work(0)
                for other in others:
                    other.result()
            except BaseException:
                self._abandoned.set()
                raise
