"""The descent on a large lattice, in legs, each with a potential that is measured afresh."""

import math

import numpy as np

from slidegroup.model.lattice import Lattice
from slidegroup.model.routes import across_rectangle, moves_along
from slidegroup.runtime.traversal import search_tree, way_up
from slidegroup.solvers.beam.kernels import COLOUR, REQUIRED
from slidegroup.solvers.beam.potential import potential_of
from slidegroup.solvers.construct.lengths import report_length
from slidegroup.solvers.fast.course import Course

# A leg has stalled if it makes less than this share of its moves.
_STALL = 0.12
_WIDTHS_AFTER_STALLS = (0, 0, 32, 128)
# A visit to a window is idle if it makes less than one leg. Thinner boards gain nothing by a tour.
_LEGS_A_VISIT, _IDLE_VISITS, _NARROWEST_TOURED = 20, 2, 40


class Tour:
    def __init__(self, course: Course, lattice: Lattice):
        self._course, self._lattice = course, lattice
        self._minded = int(course.goal.target.tiles[:, REQUIRED].sum())
        # The lowest score after any leg, and the length of the course then.
        self._record = math.inf, 0

    def run(self) -> bool:
        """Returns True if it solves the position.

        On a board larger than the window, the hole goes now and then to the farthest tile.
        """
        course, (short, long) = self._course, sorted(self._lattice.shape)
        if long <= course.tactics.window or short < _NARROWEST_TOURED:
            return self._visit(legs=course.longest)
        idle = 0
        while idle < _IDLE_VISITS and not course.is_too_long:
            before = course.length
            if self._visit(_LEGS_A_VISIT):
                return True
            is_idle = course.length - before < course.tactics.leg or self._is_stuck
            idle = idle + 1 if is_idle else 0
            self._go_to(int(course.astray(course.goal.tile_costs.costs).argmax()))
        return False

    def _visit(self, legs: int) -> bool:
        """Descend from where the hole is, for some legs or until that stalls."""
        course, stalls = self._course, 0
        space, tactics, costs = course.space, course.tactics, course.guide.tile_costs
        cells = space.conflicts._replace(colours=course.goal.target.tiles[:, COLOUR])
        for _ in range(legs):
            if stalls == len(_WIDTHS_AFTER_STALLS) or course.is_too_long:
                break
            report_length("Searching", course.length, course.budget)
            before, width = course.length, max(course.width, _WIDTHS_AFTER_STALLS[stalls])
            course.labels.improve()
            handover = tactics.handover * self._minded
            if handover and course.astray(space.distances.steps).sum() < handover:
                break
            heights = tactics.damping * potential_of(
                course.board, course.place, self._lattice, costs, cells, tactics.window
            )
            goal = course.guide.with_tile_costs(heights=heights.astype(np.int64))
            if course.search(goal, width, tactics.leg):
                return True
            score = course.astray(course.goal.tile_costs.costs).sum()
            self._record = min(self._record, (score, course.length))
            has_stalled = course.length - before < _STALL * tactics.leg or self._is_stuck
            stalls = stalls + 1 if has_stalled else 0
        return False

    @property
    def _is_stuck(self) -> bool:
        """True if the best score has not improved for many moves.

        On a plain rectangle the potential is exact, so its legs get short when nothing is left to
        gain. On other boards the hole could circle for ever.
        """
        since_record = self._course.length - self._record[1]
        return not self._course.puzzle.classic_grid and since_record > self._minded // 2

    def _go_to(self, cell: int) -> None:
        board, place = self._course.space.puzzle, self._course.place
        if grid := board.rule.rectangle:
            way = across_rectangle(board, grid.columns, place, cell)
        else:
            way = moves_along(
                board, way_up(search_tree(cell, board.neighbours, place.__eq__), place)
            )
        self._course.walk(way)
