"""One try at a whole solution by beam search, at one width and with one score.

An attempt starts with a *descent*, which brings all the tiles nearer to their homes at once. That
is where a beam gains most, as each move can serve whichever tile it likes. On a small board, or
with a good score, the descent goes all the way. Otherwise it stalls with some tiles astray, when
every way to move them would first disturb too many others. Off a lattice, the last few are mended
where the hole passed them, or sought with a wider beam. The rest are placed one by one. What even
that leaves is for a construction to finish.
"""

import numpy as np

from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.runtime.budget import Budget
from slidegroup.solvers.beam.space import SearchSpace, search_space
from slidegroup.solvers.beam.time_share import TimeShare
from slidegroup.solvers.fast.course import LEAST_ROOM, NARROWEST, PATIENCE, Course
from slidegroup.solvers.fast.mending import mend
from slidegroup.solvers.fast.placing import place_tiles
from slidegroup.solvers.fast.settings import Settings
from slidegroup.solvers.fast.tactics import plain_tactics, tactics_for
from slidegroup.solvers.fast.touring import Tour

_FIRST_CHILDREN, _FIRST_WIDTH_TIMES_CELLS, _MOST_WIDENING = 150, 24_000, 16
# With no time limit, a very large rectangle gets only this one search, so it is not the narrowest.
_UNTIMED_WIDTH = 11
_MOST_FAILURES, _MOST_TO_MEND, _LEG_PER_TILE = 6, 60, 40


def head_start(
    position: Position, budget: Budget, settings: Settings
) -> tuple[list[Move], Position]:
    """Moves that are quickly found and bring most tiles home or near it, and what they leave."""
    puzzle, space = position.puzzle, search_space(position.puzzle, budget)
    if space.lattice:
        tactics = plain_tactics(puzzle, settings.window)[0]
        width = _UNTIMED_WIDTH if budget.seconds is None and puzzle.classic_grid else NARROWEST
    else:
        tactics, width = tactics_for(puzzle, space, settings.window)[0], first_width(space)
    course = Course(position, space, tactics, width, settings.most_moves, TimeShare(budget))
    if not descend(course):
        follow_up(course, places_tiles=not puzzle.classic_grid)
    return space.named(course.moves, position), course.position


def first_width(space: SearchSpace) -> int:
    """Off a lattice, a beam that is too narrow stalls early, and so saves no time.

    But a hole takes many moves on a large graph, where the first answer must still come soon.
    """
    width = _FIRST_CHILDREN // space.branching()
    if space.puzzle.hole.exists:
        width = min(width, _FIRST_WIDTH_TIMES_CELLS // len(space.points))
    return max(NARROWEST, width)


def descend(course: Course) -> bool:
    """Returns True if it solves the position."""
    if (lattice := course.space.lattice) and course.tactics.leg:
        return Tour(course, lattice).run()
    course.labels.improve()
    return course.search(course.guide, course.width, course.longest, _patience(course))


def follow_up(course: Course, places_tiles: bool = True) -> None:
    """After a descent that has stalled, get as near the goal as the searches can."""
    if not course.space.lattice and persist(course):
        return
    if places_tiles and course.may_win:
        place_tiles(course)
    course.labels.improve(np.arange(len(course.board)))


def persist(course: Course) -> bool:
    """After a stall off a lattice, go on with a wider beam, and with more weight on what is astray.

    It is soon given up if it gains nothing, and the moves that were wasted are then taken back.
    """
    weights = usual = course.guide.tile_costs.weights
    record, failures = (course.misplaced, course.moves), 0
    has_hole = course.puzzle.hole.exists
    unmendable: set[tuple[int, ...]] = set()
    while failures < _MOST_FAILURES and not course.is_too_long:
        course.labels.improve(course.space.points.astype(np.int64))
        if has_hole and course.misplaced <= _MOST_TO_MEND:
            mend(course, unmendable)
        width = min(course.width * min(4 << failures, _MOST_WIDENING), LEAST_ROOM)
        leg = min(course.longest - course.length, _LEG_PER_TILE * (1 + course.misplaced))
        # Holes that spread over the board find tiles that are astray in far corners of it.
        crowding = course.guide.target.crowding * (1 + failures)
        goal = course.guide.with_tile_costs(weights=weights).with_target(crowding=crowding)
        if course.search(goal, width, max(leg, 1), _patience(course)):
            return True
        # With no hole, the other methods of the race finish better than this does.
        failures += _MOST_FAILURES if not course.is_promising else 1 if has_hole else 3
        if course.misplaced < record[0]:
            record, failures = (course.misplaced, course.moves), 0
        if course.misplaced <= _MOST_TO_MEND:
            is_astray = np.argsort(course.board) != course.space.points
            weights = np.where(is_astray[: len(usual)], weights + usual, usual)
    course.restart(record[1])
    return False


def _patience(course: Course) -> int:
    """On a large graph the score falls slowly, and by fits and starts."""
    return PATIENCE if course.space.lattice else max(PATIENCE, course.misplaced // 4)
