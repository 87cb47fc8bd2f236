"""The snake: the method of Archer, as told by Drakeley and by Chapple, Croeze, Lazo and Merrill.

The cells of a rectangle are numbered along a path that winds down the rows to the last cell. Slides
along it keep the tiles' order, so only the other slides, the generators, matter. Permutations here
act on those snake numbers, and words are read left to right: the papers' own are their reverse.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import pairwise
from operator import mul
from typing import NamedTuple

from slidegroup.formats.arguments import PositionLike, position_on
from slidegroup.formats.puzzles import parse_puzzle
from slidegroup.groups.permutation import Images, Permutation, compose, from_cycles, inverse
from slidegroup.model.path import Path
from slidegroup.model.position import Position, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import shorten


class Generator(NamedTuple):
    """The hole goes back along the snake to `high`, steps up to `low`, and returns along it."""

    snake: "Snake"
    low: int
    high: int

    def __str__(self) -> str:
        return f"S({self.low},{self.high})"

    @property
    def permutation(self) -> Permutation:
        cycle = range(self.high - 2, self.low - 2, -1)
        puzzle = self.snake.puzzle
        return Permutation(from_cycles([cycle], puzzle.degree), puzzle.labels)

    @property
    def numbers(self) -> list[int]:
        """The snake numbers that the hole visits."""
        end = len(self.snake.cells)
        return [*range(end, self.high - 1, -1), *range(self.low, end + 1)]

    @property
    def path(self) -> Path:
        return self.snake.path(self.numbers)


class Word(NamedTuple):
    """Powers of generators, played from left to right."""

    powers: tuple[tuple[Generator, int], ...]

    def __str__(self) -> str:
        return " ".join(f"{g}^{power}" if power != 1 else str(g) for g, power in self.powers)

    @property
    def permutation(self) -> Permutation:
        return reduce(mul, (generator.permutation**power for generator, power in self.powers))

    @property
    def path(self) -> Path:
        """The word as moves. A step that the next one takes back is left out."""
        snake = self.powers[0][0].snake
        visits = [len(snake.cells)]
        for generator, power in self.powers:
            for number in generator.numbers[:: 1 if power > 0 else -1][1:] * abs(power):
                if visits[-2:-1] == [number]:
                    visits.pop()
                else:
                    visits.append(number)
        return snake.path(visits)


@dataclass(frozen=True, init=False)
class Snake:
    """A numbering of a rectangle's cells along a path that winds to and fro down its rows.

    A slide along this snake keeps the tiles in the same order on it. The other slides are the
    `generators`, and `three_cycle` shows that they make every even permutation. This is the
    classical proof of which positions of the 15-puzzle can be solved.

    >>> snake = Snake("15")
    >>> snake.numbering[:2], len(snake.generators)
    ([[4, 3, 2, 1], [5, 6, 7, 8]], 9)
    >>> word = snake.three_cycle(2)
    >>> print(word, "=", word.permutation)
    S(1,8)^-1 S(3,6)^-1 S(1,8) = (2 3 4)
    """

    puzzle: Puzzle

    def __init__(self, puzzle: Puzzle | str | int):
        board = puzzle if isinstance(puzzle, Puzzle) else parse_puzzle(str(puzzle))
        if board.rule.rectangle is None:
            raise InputError(f"the snake is for rectangles, and {shorten(board.name)} is not one")
        object.__setattr__(self, "puzzle", board)

    @cached_property
    def cells(self) -> Images:
        """The cells in the snake's order. Snake number k is the cell `cells[k - 1]`."""
        starts = range(0, self.puzzle.degree, self._width)
        rows = (range(start, start + self._width) for start in starts)
        turns = range(len(starts) - 1, -1, -1)
        return tuple(
            cell for row, turn in zip(rows, turns, strict=True) for cell in row[:: (-1) ** turn]
        )

    @property
    def numbering(self) -> list[list[int]]:
        """The snake number of each cell, in rows."""
        numbers = [index + 1 for index in self._indices]
        return [numbers[at : at + self._width] for at in range(0, len(numbers), self._width)]

    @property
    def generators(self) -> tuple[Generator, ...]:
        """A slide for each pair of neighbouring cells that are not consecutive on the snake.

        Each has its `permutation` of the snake numbers, and a `path` that plays it.
        """
        return tuple(
            self._generator(turn, reach)
            for turn in range(self._width, len(self.cells), self._width)
            for reach in range(self._width - 1, 0, -1)
        )

    def path(self, numbers: Iterable[int]) -> Path:
        """Return the `Path` that takes the hole through some snake numbers, from the first."""
        cells = [self.cells[number - 1] for number in numbers]
        moves = [self.puzzle.move(a, b) for a, b in pairwise(cells)]
        if None in moves:
            raise InputError("the hole can only step to a neighbouring cell")
        return Path(self.puzzle, cells[0], tuple(filter(None, moves)))

    def standardised(self, position: PositionLike) -> Position:
        """Return the position after its hole has slid along the snake to the end."""
        position = position_on(self.puzzle, position)
        along = list(compose(self.cells, position.tiles))
        along.append(along.pop(self._indices[position.place]))
        return Position(position.puzzle, compose(self._indices, along), self.cells[-1])

    def permutation(self, position: PositionLike, goal: PositionLike | None = None) -> Permutation:
        """Return the permutation of the snake numbers that takes the goal to a position.

        Both are first `standardised`. The goal is the solved position unless another is given.
        """
        start = position_on(self.puzzle, position)
        now, wanted = (
            compose(self.cells, self.standardised(each).tiles)
            for each in (start, solved(start.puzzle) if goal is None else goal)
        )
        return Permutation(compose(wanted, inverse(now)), self.puzzle.labels)

    def three_cycle(self, first: int) -> Word:
        """Return the product of generators that makes the cycle (first first+1 first+2).

        The result has that `permutation`, and a `path` that plays it.
        """
        width, last = self._width, len(self.cells) - 3
        if width in (1, len(self.cells)):
            raise InputError(
                f"{self.puzzle.name} has no 3-cycles, as its tiles cannot pass each other"
            )
        if not 1 <= first <= last:
            raise InputError(f"first must be from 1 to {last}, not {first}")
        if width == 2 and first % 2 == 0:
            # Two columns have no longer generator to shift a 3-cycle along.
            a, b = self._generator(first, 1), self._generator(first + 2, 1)
            return Word(((a, 1), (b, 1), (a, -1), (b, -1), (a, -1)))
        # Each turn of the snake has a 3-cycle, which the long cycle on its two rows shifts along.
        turns = range(width, len(self.cells), width)
        turn = min(turns, key=lambda turn: (first > turn + width - 3, abs(turn - 1 - first)))
        short, long = self._generator(turn, 1), self._generator(turn, width - 1)
        if shift := turn - 1 - first:
            return Word(((long, -shift), (short, -1), (long, shift)))
        return Word(((short, -1),))

    def _generator(self, turn: int, reach: int) -> Generator:
        return Generator(self, turn - reach, turn + 1 + reach)

    @cached_property
    def _indices(self) -> Images:
        return inverse(self.cells)

    @property
    def _width(self) -> int:
        assert self.puzzle.rule.rectangle
        return self.puzzle.rule.rectangle.columns
