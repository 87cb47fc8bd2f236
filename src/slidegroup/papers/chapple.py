"""Chapple, Croeze, Lazo and Merrill's "An analysis of the 15-puzzle"."""

from itertools import combinations, permutations

from slidegroup.groups.permutation import is_even, write_cycles
from slidegroup.papers.fifteen import FifteenChecks


class Checks(FifteenChecks):
    def cycle_form(self, images: list[int]) -> str:
        return write_cycles([image - 1 for image in images], self.snake.puzzle.labels)

    def even_and_odd(self, degree: int) -> tuple[int, int]:
        parities = [is_even(images) for images in permutations(range(degree))]
        return parities.count(True), parities.count(False)

    def cycles_as_transpositions(self) -> bool:
        return all(
            self.same_products(
                f"({' '.join(map(str, range(1, last + 1)))})",
                "".join(f"(1 {point})" for point in range(last, 1, -1)),
            )
            for last in range(2, 16)
        )

    def transpositions_as_adjacent(self) -> bool:
        return all(
            self.same_products(
                f"({low} {high})",
                "".join(
                    f"({k} {k + 1})" for k in [*range(low, high), *range(high - 2, low - 1, -1)]
                ),
            )
            for low, high in combinations(range(1, 16), 2)
        )

    def makes_board(self, board: str, text: str) -> bool:
        return self.from_start(board) == self.product(text)

    def last_leg(self, board: str) -> str:
        """The way from P1' has reached P2, and one more leg must end it on a standard board."""
        reached = self.board(board)
        names = {reached: "P2", self.snake.standardised(reached): "P2'"}
        return f"{names[reached]} to {names[reached.after(self.standardising(reached).moves)]}"
