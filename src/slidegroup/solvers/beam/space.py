"""What every beam search on a puzzle shares: its packed moves, its distances, and its targets."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from slidegroup.model.arrays import Array, move_arrays
from slidegroup.model.distance_table import distance_table
from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import among_holes
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import remember
from slidegroup.solvers.beam.distances import by_offsets, differences
from slidegroup.solvers.beam.kernels import HOLE, WILD, DistanceTable, Target
from slidegroup.solvers.beam.moves import UNDOER, Indices, Longs, Shorts, pack_moves, play_moves
from slidegroup.solvers.beam.score import Scores
from slidegroup.solvers.beam.tile_costs import Conflicts, TileCosts

# Holes that are looked at in one depth, besides the one that moved last.
_MOST_RIVALS = 32
_FANOUT_WITH_NO_HOLE = 6
# Past so many cells, the distances on a lattice take no account of its walls.
_MOST_CELLS_ROUND_WALLS = 2500
# A distance comes with a few tables of costs.
_BYTES_PER_DISTANCE, _BYTES_PER_SHIFT = 12, 100


class Objective(NamedTuple):
    """A target, and the score that steers towards it: the tiles' costs, and any other terms."""

    target: Target
    tile_costs: TileCosts
    terms: Scores
    # The work of one node, where that of a plain slide with only the tiles' costs is 1.
    node_cost: float
    # Some scores change as the goal comes nearer. This adapts them to a share of tiles astray.
    at_stage: Callable[["Objective", float], "Objective"] | None = None

    @property
    def score(self) -> Scores:
        return self.tile_costs, *self.terms

    def with_target(self, **changes: Any) -> "Objective":
        return self._replace(target=self.target._replace(**changes))

    def with_tile_costs(self, **changes: Any) -> "Objective":
        return self._replace(tile_costs=self.tile_costs._replace(**changes))


class SearchSpace:
    """It serves any goal and any number of holes. Moves are numbered as in `one_hole.moves`."""

    def __init__(self, puzzle: Puzzle):
        self.puzzle, self.moves, self.nbytes = puzzle, list(puzzle.moves()), _bytes_for(puzzle)
        self.lattice = lattice = puzzle.rule.lattice
        degree = puzzle.degree
        self.points = np.arange(degree, dtype=np.uint32)
        holes = np.array([puzzle.holes(place) for place in range(len(puzzle.places))], np.int64)
        keys = np.random.default_rng(0).integers(-(2**63), 2**63, 2 * degree + len(holes))
        self.tile_keys, self._point_keys, self._place_keys = np.split(keys, [degree, 2 * degree])
        self.move_table = pack_moves(move_arrays(puzzle), holes, degree)
        self._most_moves = int(np.diff(self.move_table.first_from).max())
        # The work of scoring the tiles that one move shifts, where that of a plain slide is 1.
        self.node_cost = 1 + len(self.move_table.shifts) // (3 * len(self.moves))
        squares = np.full(lattice.shape if lattice else (1, degree), -1)
        np.put(squares, lattice.squares if lattice else self.points, self.points)
        lines = np.ascontiguousarray(np.argwhere(squares >= 0), np.uint32)
        # This has no price and no colours so far, and only says how the cells lie.
        self.conflicts = Conflicts(0, keys[:0], lines, squares, bool(lattice and lattice.wraps))
        if lattice and _goes_by_offsets(puzzle):
            distances = by_offsets(lattice, lines)
        else:
            steps = distance_table(self.move_table.shifts, degree)
            distances = steps.ravel(), self.points * np.uint32(degree), self.points
        hole_points = (holes.min(axis=1) if holes.size else np.zeros(len(holes))).astype(np.uint32)
        self.distances = DistanceTable(*distances, hole_points)
        # A zero for each place.
        self.flat = np.zeros(len(holes), np.int64)

    def branching(self, holes: int = 1) -> int:
        """The most children that a leaf can have."""
        return self._most_moves * min(max(holes, 1), 1 + _MOST_RIVALS)

    def fanout(self, puzzle: Puzzle) -> int:
        """How many children of a leaf are worth keeping. With no hole, most moves are of no use."""
        most = self.branching(puzzle.hole.count)
        return most if puzzle.hole.exists else min(most, _FANOUT_WITH_NO_HOLE)

    def numbers(self, moves: Sequence[Move], puzzle: Puzzle) -> Indices:
        """Comparing moves is slow, so each object is looked up once, however often it is played."""
        if puzzle.hole.is_several:
            moves = list(map(puzzle.hole.step_of, moves))
        first, moves_from = self.move_table.first_from, self.puzzle.moves_from
        distinct = dict(zip(map(id, moves), moves, strict=True)).items()
        number = {key: first[m.source] + moves_from(m.source).index(m) for key, m in distinct}
        return np.fromiter(map(number.__getitem__, map(id, moves)), np.uint32, len(moves))

    def named(self, numbers: Indices, start: Position) -> list[Move]:
        steps = map(self.moves.__getitem__, numbers.tolist())
        return among_holes(start.puzzle, start.place, steps)

    def backwards(self, numbers: Indices) -> Array:
        """The moves that undo some moves, if the puzzle is reversible."""
        return np.asarray(self.move_table.table[numbers[::-1], UNDOER])

    def play(self, board: Indices, numbers: Indices) -> None:
        play_moves(self.move_table.table, self.move_table.swaps, board, numbers)

    def target_of(self, puzzle: Puzzle) -> Target:
        """The goal of a puzzle on this board."""
        pinned = set(puzzle.goal.holes) - puzzle.goal.free
        endings = pinned if puzzle.hole.is_several else puzzle.goal.places()
        return self.target(colours_of(puzzle), list(endings))

    def target(self, colours: Longs, endings: Sequence[int]) -> Target:
        """Each point must have its colour, and the holes must be on some of these places."""
        minded, first = colours >= 0, np.empty(len(colours), np.int64)
        first[colours[minded][::-1]] = self.points[minded][::-1]
        keys, marks = np.zeros(len(colours), np.int64), np.zeros_like(self.flat)
        keys[minded], marks[list(endings)] = self.tile_keys[first[colours[minded]]], 1
        holes = self.points[colours == HOLE]
        holes = holes if len(holes) > 1 and self.puzzle.graph else holes[:0]
        tiles, needed = (
            np.array([keys, minded, colours], np.int64).T.copy(),
            min(len(endings), len(holes) or 1),
        )
        is_sparse = len(holes) > max(_MOST_RIVALS, 2 * len(colours) // 3) and self.puzzle.is_sliding
        movers = self.points[colours != HOLE] if is_sparse else holes
        rivals, hashing = min(len(movers), _MOST_RIVALS), (self._point_keys, self._place_keys)
        return Target(tiles, *hashing, marks, needed, holes, movers, is_sparse, rivals)

    def tile_costs(self, costs: Shorts, colours: Longs) -> TileCosts:
        """Costs that are laid out as the distances are, for each tile that matters."""
        weights = (colours >= 0).astype(np.int64)
        return TileCosts(weights, costs, self.distances.rows, self.distances.columns, self.flat)

    @cached_property
    def lengths(self) -> tuple[Array, Array | slice]:
        """Some lengths, and which of them each entry of the table of distances has.

        On a lattice a length is the straight line, and whatever the walls add to the way.
        """
        if not (lattice := self.lattice):
            return np.arange(int(self.distances.steps.max()) + 1.0), self.distances.steps
        straight = np.hypot(*differences(lattice))
        if _goes_by_offsets(self.puzzle):
            return straight, slice(None)
        bent, rows, columns = by_offsets(lattice, self.conflicts.lines)
        offsets = np.add.outer(rows, columns).ravel()
        return (straight - bent).astype(np.float32)[offsets] + self.distances.steps, slice(None)


def search_space(puzzle: Puzzle, budget: Budget) -> SearchSpace:
    """The memory is asked for even if it is at hand, so that no answer depends on the cache."""
    board = puzzle.one_hole.with_home(0)
    budget.require_memory(_bytes_for(board), "the table of moves and distances")
    with budget.in_force():
        return remember((SearchSpace, board), lambda: SearchSpace(board))


def colours_of(puzzle: Puzzle) -> Longs:
    """Each tile's colour, as the kernels have it."""
    colours = np.array(puzzle.goal.colours)
    colours[list(puzzle.goal.free)] = WILD
    colours[list(puzzle.goal.holes)] = HOLE
    return colours


def colours_on(position: Position) -> Longs:
    """The colour of the tile on each point."""
    return colours_of(position.puzzle)[list(position.tiles)]


def _bytes_for(puzzle: Puzzle) -> int:
    distances = 4 * puzzle.degree if _goes_by_offsets(puzzle) else puzzle.degree**2
    shifts = sum(len(move.shifts) for move in puzzle.moves())
    return _BYTES_PER_DISTANCE * distances + _BYTES_PER_SHIFT * shifts


def _goes_by_offsets(puzzle: Puzzle) -> bool:
    """Whether only the difference between two cells matters, so that the table stays small."""
    if not (lattice := puzzle.rule.lattice):
        return False
    return not lattice.walls or puzzle.degree > _MOST_CELLS_ROUND_WALLS
