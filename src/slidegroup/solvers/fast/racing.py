"""The attempts on a graph with a hole: a race of scores, and then wider beams with the winner.

The learned score is usually the better one, but it has seen few kinds of graph and of rule. So each
score first makes a narrow descent, and the one that gets furthest goes on.
"""

from collections.abc import Iterator

from slidegroup.solvers.beam.time_share import TimeShare
from slidegroup.solvers.fast.attempt import first_width
from slidegroup.solvers.fast.best import Best
from slidegroup.solvers.fast.tactics import Tactics

_GROWTH = 4
# Wide beams that find the same length again and again have done their best.
_WIDTH_TO_TRUST, _REPEATS = 2000, 2
# A descent is far from the goal if finishing would make it so many times as long.
_FAR, _PART_IF_FAR = 1.6, 0.55
# If such an attempt leaves more than this share of the best length, wider ones are not made.
_LEAST_GAIN, _DRAWS = 0.97, 24


def race(best: Best, thread: int, share: TimeShare) -> Iterator[Best]:
    """Yield the best solution at the end of each round, until wider beams find nothing new."""
    end, first = thread % len(best.ends), first_width(best.space) + 1
    # The threads' widths lie evenly between one another, and the first thread's never vary.
    width, repeats = round(first * _GROWTH ** (thread / best.threads)), 0
    descents = []
    with best.patiently(share):
        for tactics in best.tactics:
            start, course = share.spent, best.descent(tactics, width, share, end)
            if share.spent <= share.latest:
                descents.append((course, share.spent - start))
    if not descents:
        return
    course, work = min(descents, key=lambda each: each[0].prospect)
    # If much will be left to place or to construct, shortening that needs time too.
    best.needs_shortening = course.prospect > _FAR * course.length
    while True:
        # A descent that the clock has stopped is dropped, as a longer limit would not stop there.
        if not course.position.is_solved:
            share.require_time(0)
        repeats = repeats + 1 if course.length == best.length and width >= _WIDTH_TO_TRUST else 0
        is_far, before = course.prospect > _FAR * course.length, best.length
        with share.unlimited():
            best.complete(course, end)
        if is_far and best.length > _LEAST_GAIN * before:
            yield from _redraw(best, course.tactics, thread, share)
            break
        if best.is_proved or repeats == _REPEATS or width == best.widest:
            break
        wider = min(_GROWTH * width, best.widest)
        width, work = wider, work * wider / width
        while work > share.left_of(_PART_IF_FAR if best.needs_shortening else 1):
            yield best
        share.require_time(work)
        with share.unlimited():
            start, course = share.spent, best.descent(course.tactics, width, share, end)
        work = share.spent - start
    yield best


def _redraw(best: Best, tactics: Tactics, thread: int, share: TimeShare) -> Iterator[Best]:
    """Construct afresh from where each of some very narrow descents stops.

    On long corridors no search gets far. But the length of a construction is a matter of luck, and
    the best of several is up to a quarter shorter than the first.
    """
    for draw in range(_DRAWS):
        while share.left_of(1) <= 0:
            yield best
        with share.unlimited():
            course = best.descent(tactics, 1 + draw + _DRAWS * thread, share, 0)
            share.require_time(0)
            best.finish(course, 0)
