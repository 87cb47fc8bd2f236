"""With no hole, the beam runs in the race of `words`, once for each score that suits the rule."""

from contextlib import suppress

from slidegroup.model.distances import most_tiles_shifted
from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import OutOfMemory, OutOfTime
from slidegroup.solvers.beam.scorings import ByDistances, ByPairs, Scoring, kinds_of
from slidegroup.solvers.beam.search import widest
from slidegroup.solvers.beam.space import search_space
from slidegroup.solvers.beam.time_share import TimeShare
from slidegroup.solvers.fast.assignment import with_solvable_labels
from slidegroup.solvers.fast.attempt import descend, first_width, persist
from slidegroup.solvers.fast.course import LEAST_ROOM, Course
from slidegroup.solvers.fast.settings import Settings
from slidegroup.solvers.fast.tactics import Tactics

# Looking for neighbours takes memory and time as the square of the points.
_MOST_POINTS = 2000
# If a move shifts more tiles than this, their distances say little, and take long to add up.
_FEW_TILES, _MANY_TILES = 12, 200
_LEAST_TO_PERSIST, _TIMES_TO_PERSIST = 0.1, 4


def rivals_for(position: Position, budget: Budget, settings: Settings) -> list["Rival"]:
    """The likeliest to win comes first. A cube has none, as no such score leads to its goal."""
    puzzle, rivals = position.puzzle, []
    if puzzle.degree <= min(_MOST_POINTS, settings.search_points):
        with suppress(OutOfMemory):
            budget.require_memory(16 * puzzle.degree**2, "the search for neighbours")
            rivals = [Rival(position, each, budget, settings) for each in _scorings(position)]
    return rivals


def _scorings(position: Position) -> list[Scoring]:
    sets, offsets = kinds_of(position.puzzle.plain)
    tiles, scorings = most_tiles_shifted(position.puzzle), list[Scoring]()
    if offsets:
        scorings += ByPairs(neighbours=4, offsets=1), ByPairs(neighbours=0, offsets=1)
    for number in range(0 if offsets else len(sets)):
        scorings.append(ByPairs(number))
        if tiles <= _MANY_TILES:
            scorings.append(ByPairs(number, astray=48))
    return [*scorings, ByDistances(1.5)] if tiles <= _FEW_TILES else scorings


class Rival:
    """Beam searches with one score. The same effort always gives the same moves."""

    def __init__(self, position: Position, scoring: Scoring, budget: Budget, settings: Settings):
        self._position, self._tactics = with_solvable_labels(position), Tactics(scoring)
        self._space, self._longest = search_space(position.puzzle, budget), settings.most_moves
        self._first: tuple[list[Move] | None, int, float] | None = None

    def __call__(self, effort: float, bound: int, budget: Budget) -> list[Move] | None:
        """Try for a solution of fewer than `bound` moves, in about `effort` nominal seconds."""
        space, narrowest = self._space, first_width(self._space)
        # The first, narrow search tells how much work a wider one will be.
        self._first = moves, length, seconds = self._first or self._search(narrowest, bound, budget)
        width = int(narrowest * effort / seconds * max(1, length / bound))
        fitting = widest(space, space.fanout(space.puzzle), budget.memory_allowed)
        if width > max(LEAST_ROOM, fitting):
            raise OutOfMemory("a wider beam does not fit")
        # A score that stalls after a few moves, as on a globe, is not helped by a wide beam.
        is_hopeless = moves is None and 2 * length < len(space.points) and width > 8 * narrowest
        return moves if width <= narrowest or is_hopeless else self._search(width, bound, budget)[0]

    def _search(
        self, width: int, bound: int, budget: Budget
    ) -> tuple[list[Move] | None, int, float]:
        """Any solution, and the moves and the nominal seconds that the descent took."""
        share, longest = TimeShare(budget), min(bound * 3 // 2, self._longest)
        course = Course(self._position, self._space, self._tactics, width, longest, share)
        is_solved = descend(course)
        length, seconds = course.length, share.spent
        if not is_solved and width < LEAST_ROOM and course.may_win:
            # Going on after a stall widens the beam, which must not hold the other methods up.
            share.latest = _LEAST_TO_PERSIST + _TIMES_TO_PERSIST * seconds
            with suppress(OutOfTime):
                is_solved = persist(course)
            budget.check()
        moves = self._space.named(course.moves, self._position) if is_solved else None
        return moves, length, seconds
