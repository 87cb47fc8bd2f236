"""The attempts on a lattice: ever wider beams, of which the last in a round takes most of it."""

from collections.abc import Iterator
from itertools import count, product

import numpy as np

from slidegroup.solvers.beam.moves import Indices
from slidegroup.solvers.beam.scorings import ByWindows, Scoring
from slidegroup.solvers.beam.search import Beam
from slidegroup.solvers.beam.space import colours_on
from slidegroup.solvers.beam.stretches import shortened
from slidegroup.solvers.beam.time_share import TimeShare
from slidegroup.solvers.fast.best import Best
from slidegroup.solvers.fast.course import NARROWEST

_GROWTH, _LAST_GROWTH = 6, 24
# A new round makes an attempt only if it can be so many times as wide as the last.
_LEAST_GROWTH = 2
_PART_FOR_TOURS, _PART_FOR_SINGLE_SEARCHES, _PART_OF_THE_REST = 0.7, 0.6, 0.85
# An attempt that is still going when this part of the round is over goes on with a narrow beam.
_SOON = 0.85
# Wide beams that find the same length again and again have done their best.
_WIDTH_TO_TRUST, _REPEATS = 1000, 2


def widen(best: Best, thread: int, share: TimeShare) -> Iterator[Best]:
    """Yield the best solution at the end of each round, until wider beams have nothing to add."""
    first = best.tactics[0]
    is_single = isinstance(first.guide, ByWindows) and not first.leg
    return (_single_searches if is_single else _tours)(best, thread, share)


class _Widths:
    """Chooses each `width` from the work that the last attempt took."""

    def __init__(self, best: Best, share: TimeShare, part: float):
        self.width, self.work = NARROWEST, 0.0
        self._best, self._share, self._part = best, share, part

    def attempt(self, number: int, end: int = 0) -> Indices | None:
        """Make one with the present width and some of the tactics."""
        best, share, start = self._best, self._share, self._share.spent
        share.soon = share.spent + share.left_of(_SOON)
        with best.patiently(share):
            moves = best.attempt(best.tactics[number % len(best.tactics)], self.width, share, end)
        self.work = max(share.spent - start, 1e-4)
        return moves

    def grow(self, least: float = 1) -> bool:
        """Choose the next width, or return False if the round has no room for so much growth."""
        room = self._share.left_of(self._part) / self.work
        if room < least:
            return False
        growth = room if room < _LAST_GROWTH else min(_GROWTH, 2 * room / _LAST_GROWTH)
        width = min(int(self.width * growth), self._best.widest)
        self._share.require_time(self.work * width / self.width)
        self.width = width
        return True

    def grow_or_wait(self, found: Best) -> Iterator[Best]:
        """End this round, and any more that are too small for a wider attempt."""
        yield found
        while not self.grow(_LEAST_GROWTH):
            yield found


def _tours(best: Best, thread: int, share: TimeShare) -> Iterator[Best]:
    """The descent goes in legs, and the attempts take the tactics in turn."""
    widths, repeats = _Widths(best, share, _PART_FOR_TOURS), 0
    for number in count(thread):
        before, moves = best.length, widths.attempt(number)
        is_same = moves is not None and len(moves) == before and widths.width > _WIDTH_TO_TRUST
        repeats = repeats + 1 if is_same else 0
        if best.is_proved or repeats == _REPEATS or widths.width == best.widest:
            break
        if not widths.grow():
            yield from widths.grow_or_wait(best)
    yield best


def _single_searches(best: Best, thread: int, share: TimeShare) -> Iterator[Best]:
    """Threads differ in direction, and then in tactics. The widest beam tries each in turn."""
    ways = list(product(range(len(best.tactics)), range(len(best.ends))))
    widths, turn, last = _Widths(best, share, _PART_FOR_SINGLE_SEARCHES), thread, None
    while True:
        number, end = ways[turn % len(ways)]
        if (moves := widths.attempt(number, end)) is not None:
            last = moves, end, best.tactics[number].guide, widths.work / widths.width
        turn += best.threads * (widths.width == best.widest)
        is_over = best.is_proved or turn >= len(ways) + thread
        if is_over or not widths.grow():
            found, last = _with_second_half(best, share, *last) if last else best, None
            if is_over:
                yield found
                return
            yield from widths.grow_or_wait(found)


def _with_second_half(
    best: Best, share: TimeShare, moves: Indices, end: int, guide: Scoring, work_a_width: float
) -> Best:
    """A search errs most as it nears its goal, so that half is searched again, from the goal.

    The result is kept apart, so that the next attempt is not given up for being longer than it.
    """
    found, half, share.soon = best.branch(), len(moves) // 2, share.latest
    work = _PART_OF_THE_REST * share.left_of(1)
    width = int(min(work * len(moves) / (work_a_width * (half + 1)), best.widest))
    if width > 0 and not best.is_proved:
        share.require_time(work_a_width * width / 2)
        beam, cuts = Beam(best.space, width, half + 1, share, best.fanout), [half, len(moves)]
        [rest] = shortened(colours_on(best.ends[end]), moves, cuts, beam, guide, backwards=True)
        found.offer(np.concatenate([moves[:half], rest]), end)
    return found
