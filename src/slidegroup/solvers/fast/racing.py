"""The attempts on a graph with a hole: a race of scores, and then wider beams with the winner.

The learned score is usually the better one, but it has seen few kinds of graph and of rule. So each
score first makes a narrow descent, and the one that gets furthest goes on. The widths do not depend
on the time limit, which only says how many of them are tried, so more time is never worse. Sizing
the last beam to fit the limit would gain two or three moves in a hundred, but luck counts for more.
"""

from slidegroup.solvers.beam.time_share import TimeShare
from slidegroup.solvers.fast.attempt import first_width
from slidegroup.solvers.fast.best import Best
from slidegroup.solvers.fast.tactics import Tactics

_GROWTH = 4
# Wide beams that find the same length again and again have done their best.
_WIDTH_TO_TRUST, _REPEATS = 2000, 2
# A descent is far from the goal if finishing would make it so many times as long.
_FAR, _SHARE_IF_FAR = 1.6, 0.55
# If such an attempt leaves more than this share of the best length, wider ones are not made.
_LEAST_GAIN, _DRAWS = 0.97, 24


def race(best: Best, thread: int, share: TimeShare) -> None:
    """Run until the next beam would not end in time, or wider beams find nothing new."""
    end, first = thread % len(best.ends), first_width(best.space) + 1
    # The threads' widths lie evenly between one another, and the first thread's never vary.
    width, repeats = round(first * _GROWTH ** (thread / best.threads)), 0
    courses, start = [], share.spent
    for tactics in best.tactics:
        courses.append(best.descent(tactics, width, share, end))
    course = min(courses, key=lambda each: each.prospect)
    seconds, deadline = (share.spent - start) / len(courses), share.latest
    if share.spent <= share.latest and course.prospect > _FAR * course.length:
        # Much will be left to place or to construct, and shortening that needs time too.
        best.needs_shortening, deadline = True, _SHARE_IF_FAR * deadline
    # A descent that the limit has cut short is dropped, as a longer limit would not make it.
    while share.spent <= share.latest:
        repeats = repeats + 1 if course.length == best.length and width >= _WIDTH_TO_TRUST else 0
        is_far, before = course.prospect > _FAR * course.length, best.length
        best.complete(course, end)
        if is_far and best.length > _LEAST_GAIN * before:
            _redraw(best, course.tactics, thread, share)
            return
        if best.is_proved or repeats == _REPEATS or width == best.widest:
            return
        if share.spent + (_GROWTH - 1) * seconds > deadline:
            return
        width, start = min(_GROWTH * width, best.widest), share.spent
        course = best.descent(course.tactics, width, share, end)
        seconds = share.spent - start


def _redraw(best: Best, tactics: Tactics, thread: int, share: TimeShare) -> None:
    """Construct afresh from where each of some very narrow descents stops.

    On long corridors no search gets far. But the length of a construction is a matter of luck, and
    the best of several is up to a quarter shorter than the first.
    """
    for width in range(1 + thread, 1 + _DRAWS, best.threads):
        course = best.descent(tactics, width, share, 0)
        if share.spent > share.latest:
            return
        best.finish(course, 0)
