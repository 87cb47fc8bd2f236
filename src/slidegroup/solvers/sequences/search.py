"""Every shortest closed path that moves only a few pieces, by meeting in the middle.

Cut such a path in two. The first half leads from the goal to some board. The second half, played
backwards from the goal, leads to a board with the hole in the same place. The whole path leaves a
piece alone just if those two boards agree about it. So the paths of a length that move at most k
pieces are the pairs of boards, each about half as far from the goal, that differ in at most k
cells. The 43,239 positions within reach of four turns of Rubik's cube give all its 3-cycles of
eight turns, where there are 1.4 billion sequences to choose from.

Where tiles are alike or wild, the first half is followed by colours alone. The second half is
followed tile by tile, as it decides on which cell each colour ends.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.model.moves import Move
from slidegroup.model.piece_sets import piece_sets
from slidegroup.model.position import solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.solvers.near_pairs import NearPairs
from slidegroup.solvers.sequences.layers import Layers

# Making a board for a layer costs about as much as comparing so many pairs.
_PAIRS_A_BOARD = 20
# What is kept of each effect, besides its board.
_BYTES_AN_EFFECT, _MANY_EFFECTS = 400, 10_000
# An effect may have many shortest paths. Keeping a few gives the best of them a chance.
_PATHS_KEPT = 4
# An orbit of bare stickers is taken to be of pieces if it has at least so many.
_FEWEST_PIECES = 4


class TooCostly(Exception):
    """The next length would take more work than a search with no stated end should do."""


class Effect(NamedTuple):
    """How many pieces it moves, and some of its shortest paths as pairs of rows of two layers."""

    moved: int
    meetings: list[tuple[int, int]]


@dataclass(frozen=True)
class PieceCounter:
    """The points of each piece, which lie together in `points` from its entry in `firsts` on."""

    points: Array
    firsts: Array
    goal: Array
    is_free: Array

    @classmethod
    def of(cls, puzzle: Puzzle) -> "PieceCounter":
        pieces = _pieces(puzzle)
        points = np.array([point for piece in pieces for point in piece], np.int64)
        firsts = np.cumsum([0, *map(len, pieces)])[:-1]
        goal = np.array(puzzle.goal.colours, np.min_scalar_type(puzzle.degree - 1))
        return cls(points, firsts, goal, np.isin(points, list(puzzle.goal.free)))

    def moved(self, boards: Array) -> Array:
        """For each closed board, on how many pieces it is not what the goal asks for."""
        wrong = (boards != self.goal)[:, self.points] & ~self.is_free
        counts: Array = np.logical_or.reduceat(wrong, self.firsts, axis=1).sum(axis=1)
        return counts

    def codes(self, boards: Array) -> Array:
        """A byte for what each piece's cell shows. Two looks may share one, which loses nothing."""
        shown = boards[:, self.points].astype(np.uint8)
        shown *= (2 * self._faces + 1).astype(np.uint8) ** 3
        codes: Array = np.add.reduceat(shown, self.firsts, axis=1, dtype=np.uint8)
        return codes

    def radius(self, moved: int) -> int:
        """In how many cells the two halves of a path may differ, if it moves so many pieces.

        For each wild sticker that comes to a cell that matters, another goes to one that does not.
        """
        if not self.is_free.any():
            return moved
        free = np.add.reduceat(self.is_free.astype(np.int64), self.firsts)
        sizes = np.diff(self.firsts, append=len(self.points))
        is_by_pieces = ((free == 0) | (free == sizes)).all()
        return moved * (2 if is_by_pieces else 1 + int(sizes.max()))

    @property
    def _faces(self) -> Array:
        sizes = np.diff(self.firsts, append=len(self.points))
        faces: Array = np.arange(len(self.points)) - np.repeat(self.firsts, sizes)
        return faces


def _pieces(puzzle: Puzzle) -> list[tuple[int, ...]]:
    """The cells; or, where a file gives only stickers, the pieces that the moves show."""
    if puzzle.faces > 1 or not puzzle.generators:
        return [tuple(puzzle.points_of(cell)) for cell in range(len(puzzle.cells))]
    sets = [each for each in piece_sets(puzzle) if each.size >= _FEWEST_PIECES]
    pieces = [tuple(each.stickers(piece)) for each in sets for piece in range(each.size)]
    return pieces + [(point,) for point in sorted({*range(puzzle.degree)}.difference(*pieces))]


class Search:
    """Asked for one length after another, it gives the effects that no shorter path has."""

    def __init__(self, puzzle: Puzzle, moved: int, budget: Budget):
        self.pieces = PieceCounter.of(puzzle)
        self._puzzle, self._moved, self._budget = puzzle, moved, budget
        # A length that takes comparing more pairs than this raises `TooCostly`.
        self.most_work = math.inf
        goal, places = self.pieces.goal, dict[int, int]()
        self._forwards = self._backwards = Layers(puzzle, goal, False, places)
        if not (puzzle.goal.is_unique and puzzle.is_reversible):
            tiles = np.array(puzzle.plain.goal.colours, goal.dtype)
            self._backwards = Layers(puzzle, tiles, True, places)
        self._seen: set[bytes] = set()
        self._own_move = cache(self._find_own_move)

    @property
    def is_exhausted(self) -> bool:
        """Whether the forward layers have met every position, so that the deepest is known."""
        return not len(self._forwards[-1].keys)

    @property
    def deepest(self) -> int:
        return len(self._forwards) - 2

    @property
    def effect_count(self) -> int:
        return len(self._seen)

    def admit(self, moves: list[Move]) -> int:
        """How many pieces a path found elsewhere moves; 0 unless its effect is wanted, and new."""
        board = np.array([solved(self._puzzle).after(moves).colours], self.pieces.goal.dtype)
        moved, key = int(self.pieces.moved(board)[0]), board.tobytes()
        if key in self._seen or not 0 < moved <= self._moved:
            return 0
        self._seen.add(key)
        return moved

    def of_length(self, length: int) -> Iterator[tuple[int, list[list[Move]]]]:
        """For each new effect, how many pieces it moves and some paths; fewest pieces first."""
        ahead = max((length + 1) // 2, min(length, len(self._forwards) - 1))
        while True:
            self._grow(self._forwards, ahead)
            self._grow(self._backwards, length - ahead)
            pairs = self._pairs(ahead, length - ahead)
            # Where most pairs are near, as in a small puzzle, it is cheaper to go on from one end.
            if ahead == length or not self._is_cheaper_to_grow(pairs.work):
                break
            ahead += 1
        if pairs.work > self.most_work:
            raise TooCostly
        effects = self._effects(pairs, ahead, length - ahead)
        for moved, meetings in sorted(effects):
            yield moved, [self._path(ahead, a, length - ahead, b) for a, b in meetings]

    def _is_cheaper_to_grow(self, work: int) -> bool:
        layers = self._forwards
        fits = layers.next_bytes + layers.nbytes < self._budget.memory_allowed // 2
        return fits and _PAIRS_A_BOARD * layers.next_size < min(work, self.most_work)

    def _grow(self, layers: Layers, depth: int) -> None:
        while len(layers) <= depth:
            size = layers.next_bytes + sum(
                side.nbytes for side in {self._forwards, self._backwards}
            )
            # Long boards are slower in proportion.
            if max(_PAIRS_A_BOARD * layers.next_size, size // 10) > self.most_work:
                raise TooCostly
            self._budget.require_memory(size, f"listing the positions {len(layers)} moves away")
            layers.grow(self._budget)

    def _pairs(self, ahead: int, behind: int) -> NearPairs:
        first, second, pieces = self._forwards[ahead], self._backwards[behind], self.pieces
        codes = pieces.codes(first.boards), pieces.codes(pieces.goal[second.boards])
        return NearPairs(*codes, (first.places, second.places), pieces.radius(self._moved))

    def _effects(self, pairs: NearPairs, ahead: int, behind: int) -> list[Effect]:
        first, second, goal = self._forwards[ahead], self._backwards[behind], self.pieces.goal
        effects: dict[bytes, Effect] = {}
        for ones, others in pairs:
            self._budget.check()
            # The second board says where whatever is on each point in the middle will end.
            boards = np.tile(goal, (len(ones), 1))
            np.put_along_axis(boards, second.boards[others], first.boards[ones], axis=1)
            moved = self.pieces.moved(boards)
            for row in np.flatnonzero((moved > 0) & (moved <= self._moved)).tolist():
                if (key := boards[row].tobytes()) not in self._seen:
                    meetings = effects.setdefault(key, Effect(int(moved[row]), [])).meetings
                    meeting = int(ones[row]), int(others[row])
                    if len(meetings) < _PATHS_KEPT and meeting not in meetings:
                        meetings.append(meeting)
            if len(effects) > _MANY_EFFECTS:
                size = (len(effects) + len(self._seen)) * (goal.nbytes + _BYTES_AN_EFFECT)
                self._budget.require_memory(size, "keeping one sequence for each effect")
        self._seen.update(effects)
        return list(effects.values())

    def _path(self, ahead: int, one: int, behind: int, other: int) -> list[Move]:
        undone = reversed(self._backwards.way_to(behind, other))
        return [*self._forwards.way_to(ahead, one), *map(self._own_move, undone)]

    def _find_own_move(self, step: Move) -> Move:
        """The puzzle's move that a backward step undoes."""
        effect = step.inverse().effect
        return next(move for move in self._puzzle.moves_from(step.target) if move.effect == effect)
