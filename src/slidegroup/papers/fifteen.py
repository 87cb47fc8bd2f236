"""What the two papers on the 15-puzzle share. Their cycles act on the snake's numbers."""

import math
from functools import cached_property
from random import Random

from slidegroup.analysis.related_paths import reversed_path
from slidegroup.analysis.snake import Snake
from slidegroup.api.groups import loop_group
from slidegroup.api.puzzle_reading import read_puzzle
from slidegroup.api.reading import read_position
from slidegroup.api.verdicts import check
from slidegroup.groups.permutation import Permutation, from_cycles
from slidegroup.model.path import Path
from slidegroup.model.position import Position, position_of, solved
from slidegroup.papers.claims import Checker
from slidegroup.papers.products import factors, product


class FifteenChecks(Checker):
    @cached_property
    def snake(self) -> Snake:
        return Snake(read_puzzle("15"))

    def board(self, text: str) -> Position:
        """A board written out, or one that the paper has named."""
        return read_position(self.snake.puzzle, self.given.get(text, text))

    def number(self, cell: int) -> int:
        return self.snake.cells.index(cell) + 1

    def effect(self, path: Path) -> Permutation:
        """What a path does to the snake's numbers, found by playing it."""
        images = path.permutation.images
        numbers = tuple(self.number(images[cell]) - 1 for cell in self.snake.cells)
        return Permutation(numbers, self.snake.puzzle.labels)

    def walk(self, slides: str, start: int = 16) -> Path:
        """A product of transpositions as moves; each must exchange the hole with a neighbour."""
        numbers = [start]
        for slide in factors(slides, self.snake.puzzle.labels):
            numbers.append(int(slide(numbers[-1])))
        return self.snake.path(numbers)

    def generator_path(self, low: int, high: int) -> Path:
        return {(g.low, g.high): g for g in self.snake.generators}[low, high].path

    def numbering(self) -> list[list[int]]:
        return self.snake.numbering

    def generator_count(self) -> int:
        moves = self.snake.puzzle.moves()
        return sum(self.number(move.target) - self.number(move.source) > 1 for move in moves)

    def generator(self, low: int, high: int) -> str:
        return str(self.effect(self.generator_path(low, high)))

    def inverse_generator(self, low: int, high: int) -> str:
        return str(self.effect(reversed_path(self.generator_path(low, high))))

    def slides(self, text: str) -> str:
        return str(self.effect(self.walk(text)))

    def product(self, text: str) -> str:
        return str(product(text))

    def same_products(self, first: str, second: str) -> bool:
        return self.product(first) == self.product(second)

    def three_cycles_played(self) -> int:
        paths = {first: self.snake.three_cycle(first).path for first in range(1, 14)}
        return sum(str(self.effect(p)) == f"({k} {k + 1} {k + 2})" for k, p in paths.items())

    def consecutive_generate(self, length: int) -> list[int]:
        """The indices in S_n, for n from 3 to 15, of the groups of the consecutive cycles."""
        group, indices = loop_group(self.snake.puzzle), set()
        for n in range(3, 16):
            cycles = (from_cycles([range(k, k + length)], 16) for k in range(n - length + 1))
            indices.add(math.factorial(n) // group.generated_by(cycles).order)
        return sorted(indices)

    def generated(self) -> tuple[str | None, int]:
        played = (generator.path.permutation for generator in self.snake.generators)
        group = loop_group(self.snake.puzzle).subgroup(*played)
        return group.name, group.order

    def parity_decides(self, count: int) -> int:
        random, puzzle = Random(0), self.snake.puzzle
        boards = (position_of(puzzle, random.sample(range(16), 16)) for _ in range(2 * count))
        return sum(
            check(board, goal=goal).solvable == self.snake.permutation(board, goal).is_even
            for board, goal in zip(boards, boards, strict=True)
        )

    def standardised(self, board: str) -> str:
        position = self.board(board)
        return str(position.after(self.standardising(position).moves))

    def standardising(self, position: Position) -> Path:
        return self.snake.path(range(self.number(position.place), 17))

    def from_start(self, board: str) -> str:
        return str(self.snake.permutation(self.board(board)))

    def to_start(self, board: str) -> str:
        return str(self.snake.permutation(solved(self.snake.puzzle), self.board(board)))

    def solvable(self, board: str) -> bool:
        return check(self.board(board)).solvable
