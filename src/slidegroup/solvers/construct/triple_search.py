"""Gathering three tiles by beam search, where there are too many triples for a table."""

from collections.abc import Sequence
from itertools import count

import numpy as np

from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import tree_home
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.traversal import levels_of
from slidegroup.solvers.beam.leading import narrowed, single_out
from slidegroup.solvers.beam.moves import Indices
from slidegroup.solvers.beam.scorings import UNIT, ByDistances
from slidegroup.solvers.beam.search import Beam, bytes_per_width
from slidegroup.solvers.beam.space import Objective, search_space
from slidegroup.solvers.beam.time_share import TimeShare
from slidegroup.solvers.construct.words import Triple, Word

_FIRST_WIDTH = 8


class TripleSearch:
    """Brings the tiles one after another. It looks at no others, so a narrow beam will do."""

    def __init__(self, puzzle: Puzzle, goal: Triple, budget: Budget):
        self._space, self._home, self._goal = search_space(puzzle, budget), puzzle.home, goal
        self._whole = ByDistances(1).objective(self._space, self._space.target_of(puzzle.plain))
        levels = levels_of(tree_home(puzzle))
        self._heights = UNIT * np.array([levels[place] for place in range(len(levels))], np.int64)
        self.nbytes = self._space.nbytes

    def gather(self, triples: Sequence[Triple], budget: Budget) -> tuple[Triple, Word]:
        """The triple that lies nearest, and a way for it."""
        space, table = self._space, self._space.distances
        distances = table.steps[table.rows[self._goal[0]] + table.columns[np.array(triples)]]
        nearest = triples[int(distances.sum(axis=1).argmin())]
        # Name the three tiles after the points that they are to go to.
        board = space.points.copy()
        for point, tile in zip(nearest, self._goal, strict=True):
            board[board == tile] = board[point]
            board[point] = tile
        objective = narrowed(space, self._whole)
        word: list[int] = []

        def follow(goal: Objective) -> None:
            place = space.moves[word[-1]].target if word else self._home
            space.play(board, moves := self._bring(board, place, goal, budget))
            word.extend(moves.tolist())

        for tile in self._goal:
            single_out(space, objective, tile)
            follow(objective.with_target(lead=tile))
        # With the three in place, the hole is drawn to its home and no longer to a tile.
        homeward = objective.with_target(endings=self._whole.target.endings, needed=1, pull=0)
        follow(homeward.with_tile_costs(heights=self._heights))
        return nearest, tuple(word)

    def _bring(self, board: Indices, place: int, objective: Objective, budget: Budget) -> Indices:
        """A beam that keeps widening is at last a breadth-first search, which cannot fail."""
        fanout = self._space.branching()
        for widening in count():
            width = _FIRST_WIDTH << 2 * widening
            depth = 10 * len(board) << widening
            if widening > 2:
                budget.require_memory(width * bytes_per_width(fanout), "the search")
            beam = Beam(self._space, width, depth, TimeShare(budget), fanout)
            moves, solved = beam.search(board, place, objective, depth, 100 << widening)
            if solved:
                break
        return moves
