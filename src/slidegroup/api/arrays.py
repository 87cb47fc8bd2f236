"""Many boards at once: NumPy arrays in, and NumPy arrays out."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from slidegroup.analysis.arrays import depths, moves
from slidegroup.analysis.arrays.encoding import Encoding
from slidegroup.api.puzzle_reading import PuzzleLike
from slidegroup.api.reading import PositionLike, read_target
from slidegroup.formats.arguments import position_on
from slidegroup.model.arrays import Array
from slidegroup.model.position import Position, solved
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.numbers import described, whole
from slidegroup.runtime.text import shorten


class Neighbours(NamedTuple):
    """The result of `Arrays.neighbours`: three arrays, with an entry for each move that was made.

    `boards[i]` is the board reached from row `rows[i]` of the input by the move numbered
    `moves[i]`.
    """

    boards: Array
    rows: Array
    moves: Array


class Walks(NamedTuple):
    """The result of `Arrays.walks`.

    `boards[i, k]` is the board of walk i after k moves, and `moves[i, k]` is the number of the move
    that it makes next.
    """

    boards: Array
    moves: Array


class Arrays:
    """Operations on many boards of one puzzle at once, each a row of a NumPy array.

    Make one with `arrays`, which describes the rows.
    """

    def __init__(self, goal: Position, budget: Budget):
        self.puzzle, self.goal, self._budget = goal.puzzle, goal, budget
        # Boards are written in the puzzle's own tiles, and worked on as they stand to the goal.
        self._written, self._relative = Encoding(goal.puzzle), Encoding(goal.target_puzzle)
        self._goal_tiles = np.array(goal.tiles)
        self._homes = np.argsort(self._goal_tiles)

    def __repr__(self) -> str:
        return f"<Arrays of {shorten(self.puzzle.name)}>"

    @property
    def names(self) -> dict[int, str]:
        """A dictionary from each number in a board to the name of the tile that it stands for."""
        return dict(self._written.names)

    def encode(self, positions: Iterable[PositionLike]) -> Array:
        """Return an array with a row for each of some positions."""
        tiles = [position_on(self.puzzle, position).tiles for position in positions]
        return self._written.boards_of(np.array(tiles, np.int64).reshape(-1, self.puzzle.degree))

    def decode(self, boards: ArrayLike) -> list[Position]:
        """Return a list with the `Position` of each row."""
        positions = []
        for _, relative in self._read(boards, self._budget.started()):
            places, which = self._relative.places_of(relative)
            rows = zip(self._goal_tiles[relative].tolist(), which, strict=True)
            positions += [Position(self.puzzle, tuple(row), places[index]) for row, index in rows]
        return positions

    def sample(self, count: int, seed: int | np.random.Generator | None = None) -> Array:
        """Return `count` boards, drawn uniformly and independently from those that can be solved.

        `seed` is a number, or a NumPy `Generator` to draw from.
        """
        count = whole("the number of boards", count, least=0)
        random, solved_board = _generator(seed), self.encode([solved(self.puzzle)])
        with self._budget.in_force() as budget:
            budget.require_memory(count * solved_board.nbytes, f"an array of {count:,} boards")
            boards = np.repeat(solved_board, count, axis=0)
            for rows in self._written.batches(count):
                budget.check()
                boards[rows] = self._write(
                    moves.random_tiles(self._relative, rows.stop - rows.start, random)
                )
        return boards

    def walks(
        self,
        count: int,
        length: int,
        seed: int | np.random.Generator | None = None,
        start: ArrayLike | None = None,
    ) -> Walks:
        """Return `count` random walks of `length` moves, from the goal or from one `start` board.

        At each step every move is equally likely, even the one that undoes the last. `seed` is as
        for `sample`.
        """
        count, length = whole("count", count, least=0), whole("length", length, least=0)
        random = _generator(seed)
        with self._budget.in_force() as budget:
            given = self._write(np.arange(self.puzzle.degree)[None]) if start is None else [start]
            ((_, first),) = self._read(np.asarray(given), budget)
            board = self._write(first)
            budget.require_memory(count * (length + 1) * (board.nbytes + 4), "the walks")
            boards = np.tile(board, (count, length + 1, 1))
            numbers = np.empty((count, length), np.int32)
            for rows in self._written.batches(count) if count else ():
                tiles = np.repeat(first, rows.stop - rows.start, axis=0)
                for step in range(length):
                    budget.check()
                    tiles, numbers[rows, step] = moves.random_step(self._relative, tiles, random)
                    boards[rows, step + 1] = self._write(tiles)
        return Walks(boards, numbers)

    def solvable(self, boards: ArrayLike) -> Array:
        """Return an array that is true for each board that can reach the goal."""
        with self._budget.in_force() as budget:
            batches = self._read(boards, budget)
            return np.concatenate(
                [moves.labelled(self._relative, tiles)[0] for _, tiles in batches]
            )

    def distances(self, boards: ArrayLike) -> Array:
        """Return the fewest moves that solve each board, or -1 if it cannot be solved."""
        return self._measured(boards, lambda n, budget: depths.exact(self._relative, n, budget))

    def heuristic(self, boards: ArrayLike, pattern_size: int | None = None) -> Array:
        """Return a lower bound on the moves that solve each board, or -1 if it cannot be solved.

        The bound is the one that the optimal search uses, from pattern databases of up to
        `pattern_size` tiles. If that is 0, or the board is too large for databases, it comes from
        each tile's distance to its home. On a rectangle that is the Manhattan distance.
        """
        return self._measured(
            boards, lambda _, budget: depths.estimate(self._relative, pattern_size, budget)
        )

    def neighbours(self, boards: ArrayLike) -> Neighbours:
        """Return every board that is one move from one of these, in the order of their rows."""
        parts = []
        with self._budget.in_force() as budget:
            for first, tiles in self._read(boards, budget):
                after, rows, numbers = moves.neighbours(self._relative, tiles)
                parts.append((self._write(after), first + rows, numbers.astype(np.int32)))
        return Neighbours(*map(np.concatenate, zip(*parts, strict=True)))

    def _measured(self, given: ArrayLike, choose: Callable[[int, Budget], depths.Measure]) -> Array:
        boards = self._written.checked(given)
        values = np.full(len(boards), -1, np.int32)
        with self._budget.in_force() as budget:
            measure = choose(len(boards), budget)
            for first, relative in self._read(boards, budget):
                solvable, tiles = moves.labelled(self._relative, relative)
                if solvable.any():
                    values[first + np.flatnonzero(solvable)] = measure(tiles[solvable])
        return values

    def _read(self, given: ArrayLike, budget: Budget) -> Iterator[tuple[int, Array]]:
        """Batches of tiles, relative to the goal, each with the index of its first row."""
        boards = self._written.checked(given)
        for rows in self._written.batches(len(boards)):
            budget.check()
            budget.report(
                f"Board {rows.start:,} of {len(boards):,}", rows.start / (len(boards) or 1)
            )
            yield rows.start, self._homes[self._written.tiles_of(boards[rows], rows.start)]

    def _write(self, relative: Array) -> Array:
        return self._written.boards_of(self._goal_tiles[relative])


def _generator(seed: int | np.random.Generator | None) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        raise InputError(f"seed must be a number from 0, not {described(seed)}") from None


@public
def arrays(
    puzzle: PuzzleLike, *, goal: PositionLike | None = None, budget: Budget | None = None
) -> Arrays:
    """Return an `Arrays`, which samples, checks and measures many boards of a puzzle at once.

    A board is a row of a NumPy array, with the number of the tile on each cell and 0 for the hole.
    If a row is not a board, the error gives its index. The `budget` applies to each call of a
    method separately.

    >>> eight = arrays("8")
    >>> boards = [[8, 6, 7, 2, 5, 4, 3, 0, 1], [2, 1, 3, 4, 5, 6, 7, 8, 0]]
    >>> eight.distances(boards).tolist(), eight.heuristic(boards, pattern_size=0).tolist()
    ([31, -1], [21, -1])
    >>> eight.neighbours(eight.sample(1000, seed=1)).boards.shape[1]
    9
    """
    with spending(budget):
        return Arrays(read_target(puzzle, goal), budget or Budget())
