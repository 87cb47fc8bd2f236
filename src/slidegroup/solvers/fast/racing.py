"""The attempts on a graph with a hole: a race of scores, and then one search that is paced.

The learned score is usually the better one, but it has seen few kinds of graph and of rule. So each
score first makes a narrow descent, and the one that gets furthest goes on, with ever wider beams.
When little time is left for more of those, the rest goes to one search whose width is adjusted as
it runs, so that it ends just in time.
"""

import math
from typing import NamedTuple

from slidegroup.solvers.beam.time_share import TimeShare
from slidegroup.solvers.fast.attempt import first_width
from slidegroup.solvers.fast.best import Best
from slidegroup.solvers.fast.tactics import Tactics

# The last search comes when there is time for fewer than so many like the one before.
_GROWTH, _LAST_GROWTH = 5, 60
# Wide beams that find the same length again and again have done their best.
_WIDTH_TO_TRUST, _REPEATS = 2000, 2
# A beam that is twice as wide shortens the solution by at least about this factor.
_GAIN_PER_DOUBLING = 0.98
# A descent is far from the goal if finishing would make it so many times as long.
_FAR, _SHARE_IF_FAR = 1.6, 0.55


class _Result(NamedTuple):
    prospect: int
    # The moves and the time of the descent itself.
    length: int
    seconds: float
    width: int


def race(best: Best, thread: int, share: TimeShare) -> None:
    """Run until the share is used, or wider beams only find the same length again."""
    end = thread % len(best.ends)

    def run(tactics: Tactics, width: float, expected: int = 0) -> _Result:
        start, width = share.spent, min(int(width), best.widest)
        course = best.descent(tactics, width, share, end, expected)
        result = _Result(course.prospect, course.length, max(share.spent - start, 1e-4), width)
        # Going on from a stall takes a while, which is not spent on a narrow descent.
        if not course.misplaced or expected or width >= _WIDTH_TO_TRUST:
            best.complete(course, end)
        return result

    # The threads and the head start differ a little in width, and so in luck.
    results = {
        tactics: run(tactics, first_width(best.space) + 1 + thread) for tactics in best.tactics
    }
    winner, repeats = min(results, key=results.__getitem__), 0
    last = results[winner]
    if last.prospect > _FAR * last.length:
        # Much will be left to place or to construct, and shortening that needs time too.
        share.soon *= _SHARE_IF_FAR
    while not best.is_proved and repeats < _REPEATS and last.width < best.widest:
        before, room = best.length, (share.soon - share.spent) / last.seconds
        if room > _LAST_GROWTH:
            last = run(winner, _GROWTH * last.width)
        elif room > 0.8 or last is results[winner]:
            # The beam starts a little too wide, as it can be narrowed but not widened.
            gain = _GAIN_PER_DOUBLING ** math.log2(max(room, 1))
            expected = min(best.length, int(gain * (last.length + last.prospect) / 2))
            last = run(winner, max(1.3 * room, 1) * last.width, max(expected, 1))
        else:
            return
        repeats = repeats + 1 if last.length == before and last.width >= _WIDTH_TO_TRUST else 0
