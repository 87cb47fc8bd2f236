"""A position on its way to the goal: the moves so far, and the means to search for more."""

import numpy as np

from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.runtime import limits
from slidegroup.solvers.beam.kernels import COLOUR, HOLE, REQUIRED
from slidegroup.solvers.beam.moves import Indices, Longs, Shorts
from slidegroup.solvers.beam.search import Beam
from slidegroup.solvers.beam.space import Objective, SearchSpace
from slidegroup.solvers.beam.time_share import TimeShare
from slidegroup.solvers.fast.assignment import Assignment
from slidegroup.solvers.fast.tactics import Tactics

NARROWEST = 8
# A course takes the memory of a beam this wide, however narrow its own is.
LEAST_ROOM = 1024
# A search gives up so many moves after its best score.
PATIENCE = 80
_DEEPEST_ON_A_RING = 500_000
_MOVES_TO_FINISH_A_TILE = 30


class Course:
    """The position's labels must be solvable. It is given up when it has `longest` moves."""

    def __init__(
        self,
        position: Position,
        space: SearchSpace,
        tactics: Tactics,
        width: int,
        longest: int,
        share: TimeShare,
    ):
        self.puzzle = puzzle = position.puzzle
        self.space, self.tactics, self.width, self.budget = space, tactics, width, share.budget
        target = space.target_of(puzzle)
        self.goal = tactics.plain.objective(space, target)
        is_plain = tactics.guide is tactics.plain
        self.guide = self.goal if is_plain else tactics.guide.objective(space, target)
        # A descent off a lattice is one search, and on a ring its moves grow as the square.
        ring = 0 if space.lattice else min(puzzle.degree**2, _DEEPEST_ON_A_RING)
        depth = min(longest, max(100 * puzzle.degree, ring))
        self.beam = Beam(space, max(width, LEAST_ROOM), depth, share, space.fanout(puzzle))
        self.board = np.array(position.tiles, np.uint32)
        # Of several holes, this is the one that moved last.
        self.place = puzzle.holes(position.place)[0] if len(target.holes) else position.place
        self._start = self.place
        self.labels = Assignment(puzzle, self.board, self.goal.tile_costs, share)
        self.length, self.longest = 0, longest
        self._legs = [np.empty(0, np.uint32)]

    @property
    def moves(self) -> Indices:
        return np.concatenate(self._legs)

    @property
    def position(self) -> Position:
        place = self.place
        if len(self.goal.target.holes):
            place = self.puzzle.hole.place_of(np.flatnonzero(self.colours == HOLE).tolist()) or 0
        return Position(self.puzzle, tuple(self.board.tolist()), place)

    @property
    def colours(self) -> Longs:
        """The colour of the tile on each point."""
        return self.goal.target.tiles[:, COLOUR][self.board]

    @property
    def is_too_long(self) -> bool:
        return self.length >= self.longest

    @property
    def misplaced(self) -> int:
        """The number of points that lack the colour which the goal asks of them."""
        tiles = self.goal.target.tiles
        return int(tiles[self.colours != tiles[:, COLOUR], REQUIRED].sum())

    @property
    def is_promising(self) -> bool:
        """Sliding tiles gain from being nearer, but 3-cycles gain only where most are home."""
        return bool(self.puzzle.graph) or 3 * self.misplaced <= 30 + len(self.board)

    @property
    def prospect(self) -> int:
        """A hopeful guess at the whole length. Off a lattice, each tile astray costs dearly."""
        return self.length + _MOVES_TO_FINISH_A_TILE * self.misplaced * (not self.space.lattice)

    @property
    def may_win(self) -> bool:
        return self.prospect < self.longest and self.is_promising

    def astray(self, costs: Shorts) -> Shorts:
        """For each point, the entry in a table for its tile, or 0 if that is well where it is."""
        table, colours = self.space.distances, self.colours
        is_astray = (colours >= 0) & (colours != self.goal.target.tiles[:, COLOUR])
        return np.where(is_astray, costs[table.rows[self.board] + table.columns], 0)

    def search(self, goal: Objective, width: int, leg: int = 0, patience: int = PATIENCE) -> bool:
        """Play what a search finds if it succeeds. A `leg` of some moves is played in any case."""
        depth = leg or limits.PATH_MOVES
        moves, solved = self.beam.search(self.board, self.place, goal, depth, patience, width)
        if solved or leg:
            self.play(moves)
        return solved

    def play(self, moves: Indices) -> None:
        if len(moves):
            self.space.play(self.board, moves)
            self.place = self.space.moves[moves[-1]].target
            self._legs.append(moves)
            self.length += len(moves)

    def restart(self, moves: Indices) -> None:
        """Play other moves from the start. The tiles keep the labels that they have been given."""
        starts = self.space.points.copy()
        self.space.play(starts, self.moves)
        self.board[starts] = self.board.copy()
        self.place, self.length, self._legs = self._start, 0, self._legs[:1]
        self.play(moves)

    def walk(self, way: list[Move]) -> None:
        """Play slides. Another hole that is met on the way goes on in this one's stead."""
        for number in self.space.numbers(way, self.space.puzzle)[:, None]:
            source, target = self.space.moves[number[0]][:2]
            if self.goal.target.tiles[self.board[target], COLOUR] == HOLE:
                self.board[[source, target]] = self.board[[target, source]]
                self.place = target
            else:
                self.play(number)
