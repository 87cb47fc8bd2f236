"""Improving a solution, in rounds of ever wider attempts, so that more time is never worse.

A *round* is a fixed amount of counted work. It makes the attempts that fit, and spends what is left
on shortening the stretches of the best of them. With no time limit there is one round. With a
limit, the first thread makes that same round, and then one four times as large, and so on. The
other threads' rounds lie evenly between those in size.

No thread looks at another's solutions, and none sizes its work by the clock. So a longer limit
repeats all the work of a shorter one. A last beam that was sized to fit the limit could be about
twice as wide, but luck counts for more than that, and it would often make a longer limit worse.

A large lattice is the exception. There luck evens out, and a beam twice as wide saves several moves
in a hundred. So only its early rounds are fixed, and the last takes the rest of the time.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random

import numpy as np

from slidegroup.runtime.budget import clock
from slidegroup.runtime.errors import InputError, OutOfTime
from slidegroup.solvers.beam.search import Beam
from slidegroup.solvers.beam.space import colours_on
from slidegroup.solvers.beam.stretches import shortened
from slidegroup.solvers.beam.time_share import TimeShare
from slidegroup.solvers.fast.best import Best
from slidegroup.solvers.fast.course import LEAST_ROOM, NARROWEST
from slidegroup.solvers.fast.racing import race
from slidegroup.solvers.fast.widening import widen

_GROWTH, _LEAST_EFFORT = 4, 1e-4
# The other threads begin so many rounds below the first, for the sake of short limits.
_EARLY_ROUNDS = 2
_MOST_CELLS_FOR_FIXED_ROUNDS = 144
_LEAST_FOR_STRETCHES = 0.25
_STRETCHES = (24, 48, 80, 140)


def improve(best: Best, effort: float, seconds: float = math.inf, to_construct: float = 0) -> None:
    """Make one round of `effort` nominal seconds or, given some `seconds`, as many as they allow.

    Attempts end early enough for a construction that takes `to_construct`.
    """
    if best.widest >= LEAST_ROOM:
        # Off a lattice, a search leaves only a small part of the work to a construction.
        reserve = to_construct * (1.25 if best.space.lattice else 0.3)
        best.in_threads(partial(rounds, best, effort, clock.now() + seconds, reserve))


def rounds(best: Best, effort: float, deadline: float, reserve: float, thread: int) -> None:
    """One thread's work. Its attempts must end `reserve` seconds before the deadline."""
    share, random, draft, drafted = best.share(deadline - reserve), Random(0), best, math.inf
    effort = max(effort, _LEAST_EFFORT)
    effort *= _GROWTH ** (thread / best.threads - _EARLY_ROUNDS) if thread else 1
    share.begin_round(effort)
    # Each of these yields its best solution whenever the round has no room for another attempt.
    attempts: Iterator[Best] = (widen if best.space.lattice else race)(best.branch(), thread, share)
    # What an attempt leaves may be too long to construct, which does not spoil the best so far.
    with suppress(OutOfTime, InputError):
        for found in attempts:
            share.require_time(0)
            if found.length < drafted:
                draft, drafted = found.branch(), found.length
            # Off a lattice, following a descent up may have overrun the round.
            least = 0 if best.space.lattice else _LEAST_FOR_STRETCHES * effort
            share.spent += _shorten(draft, max(share.left_of(1), least), deadline, random)
            if best.budget.seconds is None or best.is_proved:
                return
            effort *= _GROWTH
            is_large = best.space.lattice and len(best.space.points) > _MOST_CELLS_FOR_FIXED_ROUNDS
            if is_large and share.affordable < _GROWTH * effort:
                effort = max(share.affordable, _LEAST_EFFORT)
            share.begin_round(effort)
        _shorten(draft, math.inf, deadline, random)


def _shorten(best: Best, effort: float, deadline: float, random: Random) -> float:
    """Go over the solution again and again, with a wider beam when the gains dwindle.

    Returns the nominal seconds that this took.
    """
    share, width = best.share(deadline), 4 * NARROWEST
    share.begin_round(effort)
    while best.needs_shortening and best.moves is not None and width <= best.widest:
        before = best.length
        for size in _STRETCHES:
            if best.is_proved or share.is_late:
                return share.spent
            share.require_time(0)
            _pass(best, size, width, random, share)
        if before - best.length <= before // 100:
            width *= 3
    return share.spent


def _pass(best: Best, size: int, width: int, random: Random, share: TimeShare) -> None:
    """Solve each stretch of some size afresh."""
    moves, tactics = best.moves, random.choice(best.tactics)
    assert moves is not None
    # Off a lattice, laying a score out for each stretch's own goal would take too long.
    scoring = tactics.guide if best.space.lattice else tactics.plain
    backwards = best.position.puzzle.is_reversible and random.random() < 0.5
    cuts = [0, *range(random.randint(1, size), len(moves), size), len(moves)]
    beam, start = Beam(best.space, width, size, share, best.fanout), colours_on(best.position)
    best.offer(np.concatenate(shortened(start, moves, cuts, beam, scoring, backwards)))
    best.budget.check()
