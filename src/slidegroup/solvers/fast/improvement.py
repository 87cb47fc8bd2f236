"""Improving a solution: ever wider attempts at the whole, and then its stretches."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from random import Random

import numpy as np

from slidegroup.model.position import Position
from slidegroup.runtime.errors import InputError, OutOfTime
from slidegroup.solvers.beam.moves import Indices, Longs
from slidegroup.solvers.beam.scorings import ByWindows
from slidegroup.solvers.beam.search import Beam
from slidegroup.solvers.beam.space import colours_of
from slidegroup.solvers.beam.stretches import shortened
from slidegroup.solvers.beam.time_share import TimeShare
from slidegroup.solvers.fast.best import Best
from slidegroup.solvers.fast.course import LEAST_ROOM, NARROWEST
from slidegroup.solvers.fast.racing import race

_GROWTH, _LAST_GROWTH = 6, 24
_SHARE_FOR_ATTEMPTS, _SHARE_FOR_SINGLE_SEARCHES, _SHARE_OF_THE_REST = 0.7, 0.6, 0.85
_SOON, _LEAST_FOR_STRETCHES = 0.85, 0.25
_STRETCHES = (24, 48, 80, 140)


def improve(best: Best, seconds: float, to_construct: float = 0) -> None:
    """Work for some seconds, and keep back enough for a construction that takes `to_construct`."""
    if best.widest < LEAST_ROOM:
        return
    whole = best.share(seconds, seconds)
    spent = best.in_threads(partial(attempts, best, seconds, 1.25 * to_construct))
    left = seconds - max(whole.spent, *spent)
    if best.budget.seconds is None and not best.space.lattice:
        # Following a descent up may have overrun its share, which only a time limit forbids.
        left = max(left, _LEAST_FOR_STRETCHES * seconds)
    if best.moves is not None and best.needs_shortening:
        _stretches(best, best.share(left, left))


def attempts(best: Best, seconds: float, reserve: float, thread: int) -> float:
    """One thread's attempts at the whole solution. Returns the time that they took."""
    latest, first = seconds - reserve, best.tactics[0]
    if best.space.lattice:
        share = best.share(_SOON * latest, latest)
    else:
        # A beam that was narrowed to end in time would make the answer depend on the limit.
        share = best.share(math.inf, seconds - reserve / 4)
    # What an attempt leaves may be too long to construct, which does not spoil the best so far.
    with suppress(OutOfTime, InputError):
        if not best.space.lattice:
            race(best, thread, share)
        elif isinstance(first.guide, ByWindows) and not first.leg:
            _single_searches(best, thread, share)
        else:
            _tours(best, thread, share)
    return share.spent


def _tours(best: Best, thread: int, share: TimeShare) -> None:
    """Widen until the share is used, or wider beams only find the same length again."""
    repeats = 0
    for number, width in enumerate(_widths(best, share, _SHARE_FOR_ATTEMPTS), thread):
        before = best.length
        moves = best.attempt(best.tactics[number % len(best.tactics)], width, share)
        repeats = repeats + 1 if moves is not None and len(moves) == before and width > 1000 else 0
        if repeats == 2 or width == best.widest:
            return


def _single_searches(best: Best, thread: int, share: TimeShare) -> None:
    """Threads differ in direction, and then in tactics. The widest beam tries each in turn."""
    ways = list(product(best.tactics, range(len(best.ends))))
    turn, moves, seconds_a_leaf = thread, None, math.inf
    for width in _widths(best, share, _SHARE_FOR_SINGLE_SEARCHES):
        start, (tactics, end) = share.spent, ways[turn % len(ways)]
        if (found := best.attempt(tactics, width, share, end)) is not None:
            moves, origin = found, end
            seconds_a_leaf = max(share.spent - start, 1e-4) / (width * len(moves))
        if (turn := turn + best.threads * (width == best.widest)) >= len(ways) + thread:
            break
    # A search errs most as it nears its goal, so that half is searched again, from the goal.
    if moves is None or best.is_proved:
        return
    share.soon, half = share.latest, len(moves) // 2
    seconds = _SHARE_OF_THE_REST * (share.latest - share.spent)
    if (width := int(min(seconds / (seconds_a_leaf * (half + 1)), best.widest))) > 0:
        beam, cuts = Beam(best.space, width, half + 1, share, best.fanout), [half, len(moves)]
        start_colours = _colours(best.ends[origin])
        [rest] = shortened(start_colours, moves, cuts, beam, tactics.guide, backwards=True)
        best.offer(np.concatenate([moves[:half], rest]), origin)


def _widths(best: Best, share: TimeShare, part: float) -> Iterator[int]:
    """Ever greater widths, such that the last takes most of some part of the time."""
    width = NARROWEST
    while not best.is_proved:
        start = share.spent
        yield width
        room = (part * share.latest - share.spent) / max(share.spent - start, 1e-4)
        if room < 1:
            return
        growth = room if room < _LAST_GROWTH else min(_GROWTH, 2 * room / _LAST_GROWTH)
        width = min(int(width * growth), best.widest)


def _stretches(best: Best, share: TimeShare) -> None:
    """Go over the solution again and again, with a wider beam when the gains dwindle."""
    random, width = Random(0), 4 * NARROWEST
    while width <= best.widest:
        before = best.length
        for size in _STRETCHES:
            if best.is_proved or share.is_late:
                return
            _pass(best, size, width, random, share)
        if before - best.length <= before // 100:
            width *= 3


def _pass(best: Best, size: int, width: int, random: Random, share: TimeShare) -> None:
    """Solve each stretch of some size afresh. The threads share them out."""
    moves, tactics = best.moves, random.choice(best.tactics)
    assert moves is not None
    # Off a lattice, laying a score out for each stretch's own goal would take too long.
    scoring = tactics.guide if best.space.lattice else tactics.plain
    backwards = best.position.puzzle.is_reversible and random.random() < 0.5
    cuts = [0, *range(random.randint(1, size), len(moves), size), len(moves)]
    start = _colours(best.position)

    def work(thread: int) -> list[Indices]:
        first, last = ((len(cuts) - 1) * t // best.threads for t in (thread, thread + 1))
        beam = Beam(best.space, width, size, share, best.fanout)
        return shortened(start, moves, cuts[first : last + 1], beam, scoring, backwards)

    best.offer(np.concatenate([part for parts in best.in_threads(work) for part in parts]))
    best.budget.check()


def _colours(position: Position) -> Longs:
    return colours_of(position.puzzle)[list(position.tiles)]
