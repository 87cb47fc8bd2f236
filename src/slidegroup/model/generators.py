"""The rule of a puzzle with no hole: named permutations, whose inverses or powers are its moves."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from slidegroup.groups.permutation import Images, order_of, power
from slidegroup.model.holding import Holding
from slidegroup.model.moves import Metric, Move
from slidegroup.model.rules import Rule
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked

# The points, times the moves.
MOST_IMAGES = 10_000_000
IMAGES = "points times moves"


@dataclass(frozen=True, eq=False)
class Generators(Rule):
    """A generator or its inverse is one move, and in the multi metric any power is.

    >>> turn = Generators("multi", {"R": (1, 2, 3, 0)}, ("R",), ("tile",) * 4)
    >>> [move.name for move in turn(0)]
    ['R', 'R2', "R'"]
    """

    # Where each sends each point, by its name as it is written.
    defined: Mapping[str, Images]
    # Those that may be played.
    chosen: tuple[str, ...]
    # What players call the piece on each cell, such as `corner`.
    kinds: tuple[str, ...]
    # The name of each cell's orbit, if the file that defined the puzzle has such names.
    orbits: tuple[str, ...] = ()
    # Whether the single metric also plays each generator backwards. CayleyPy's files do not.
    inverses: bool = True
    # How a named twisty puzzle is held, and the other turns that its players make.
    holding: Holding | None = None

    @property
    def place_count(self) -> int:
        return 1

    def make_moves(self, place: int) -> Iterable[Move]:
        return self.moves.values()

    def in_metric(self, metric: Metric) -> Rule:
        return replace(self, metric=metric)

    @property
    def in_play(self) -> list[Images]:
        """The permutations of the chosen generators."""
        return [self.defined[name] for name in self.chosen]

    @cached_property
    def moves(self) -> dict[Images, Move]:
        """The moves, by their images. If two names mean one move, a generator's own is kept."""
        own = {self.defined[name]: name for name in reversed(self.chosen)}
        moves: dict[Images, Move] = {}
        for name, exponent in checked(self._powers(), 1):
            images = self.defined[name] if exponent == 1 else power(self.defined[name], exponent)
            if images not in moves:
                shifts = tuple([(a, b) for a, b in enumerate(images) if a != b])
                moves[images] = Move(0, 0, shifts, own.get(images) or self._name(name, exponent))
        return moves

    def spelling(self, moves: Iterable[Move]) -> str:
        """Some moves in a player's turns, if those are not the generators; and else nothing."""
        holding = self.holding
        if not (holding and holding.spoken and self.chosen == tuple(holding.generators)):
            return ""
        letters = {self._name(*letter): letter for letter in self._powers()}
        word = holding.spelt(letters[move.name] for move in moves)
        return " ".join(self._name(*letter) for letter in word)

    def _powers(self) -> Iterator[tuple[str, int]]:
        """Each exponent is the one nearest to 0, so a turn of order 5 has 1, 2, -2 and -1."""
        orders = list(map(order_of, self.in_play))
        count = sum(
            n - 1 if self.metric == "multi" else min(n - 1, 1 + self.inverses) for n in orders
        )
        limits.require(count * len(self.defined[self.chosen[0]]), MOST_IMAGES, IMAGES)
        for name, order in zip(self.chosen, orders, strict=True):
            steps = (1, order - 1)[: min(order - 1, 1 + self.inverses)]
            for exponent in range(1, order) if self.metric == "multi" else steps:
                yield name, exponent if 2 * exponent <= order else exponent - order

    def _name(self, name: str, exponent: int) -> str:
        """`R2'`; or `f1^-2`, where the cubers' way would be read as another name."""
        if exponent == 1:
            return name
        count = str(abs(exponent)) if abs(exponent) > 1 else ""
        written = name + count + "'" * (exponent < 0)
        runs_on = count and (name[-1] in "0123456789'" or name + count in self.defined)
        return f"{name}^{exponent}" if runs_on or written in self.defined else written
