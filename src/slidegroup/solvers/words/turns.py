"""Turns: the letters in which the words of a puzzle with no hole are written.

Moves that are powers of one permutation form a *family*, such as `R`, `R2` and `R'`. A *turn* is
any power of that permutation, whether or not it is one move. Its *cost* is the number of moves
that spell it. So both metrics and one-way moves differ only in their costs, and two turns of one
family always merge into one turn or cancel.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property

import numpy as np

from slidegroup.groups.permutation import Images, order_of
from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import checked, checkpoint
from slidegroup.runtime.traversal import search_tree

Word = list[int]

# What two turns in a row come to, in `Turns.meets`, unless they merge into a third turn.
CANCEL, COMMUTE, CLASH = -1, -2, -3
# Every power of a move is listed if it has no more than so many, and if they fit in memory.
_MOST_POWERS, _MOST_IMAGES = 1024, 30_000_000


class Turns:
    """The turns of some moves. Each move is a row, which says where it sends each point.

    A row is the puzzle's move of that number, unless `made_of` lists the moves that make each one.

    >>> turns = Turns(np.array([[1, 2, 3, 0], [3, 0, 1, 2]]))
    >>> turns.cost.tolist(), turns.spelt(turns.tidied(turns.of_moves([0, 0, 0])))
    ([1, 2, 1], [1])
    """

    def __init__(self, moves: Array, made_of: Sequence[tuple[int, ...]] = ()):
        self.made_of = made_of or [(number,) for number in range(len(moves))]
        self.moves = moves = moves.astype(np.int32)
        self.degree = moves.shape[1]
        # For each family, its order, and its turns by their exponents.
        self.orders: list[int] = []
        self.families: list[dict[int, int]] = []
        self._powers: list[tuple[int, int]] = []
        self._spellings: list[tuple[int, ...]] = []
        self._commuting: dict[tuple[int, int], bool] = {}
        self._of_move = [-1] * len(moves)
        images = self._gather_families()
        self.images = np.array(images, np.int32).reshape(-1, self.degree)
        self.family = np.array([family for family, _ in self._powers], np.int64)
        self.cost = np.array([len(self.spelt([turn])) for turn in range(len(self))], np.int64)
        # Whether each turn is one of the rows, and not a product of several.
        self.is_given = np.array([len(spelling) == 1 for spelling in self._spellings], bool)
        self.nbytes = self.images.nbytes + moves.nbytes

    def __len__(self) -> int:
        return len(self._powers)

    @property
    def is_complete(self) -> bool:
        """Whether every power of every move is listed. Searches need that, and tidying does not."""
        return len(self) == sum(order - 1 for order in self.orders)

    @cached_property
    def inverse(self) -> Array:
        """For each turn, the one that undoes it."""
        return np.array([self.families[f][self.orders[f] - k] for f, k in self._powers], np.int64)

    @cached_property
    def meets(self) -> Array:
        """For two turns in a row: the turn that they merge into, or CANCEL, COMMUTE or CLASH."""
        turns = range(len(self))
        return np.array([[self.meet(a, b) for b in turns] for a in checked(turns, 1)], np.int16)

    def acting_as(self, images: Array) -> "Turns":
        """The same turns, seen only by what they do to a part of the puzzle."""
        seen = copy(self)
        seen.images, seen._commuting = images, {}
        return seen

    def meet(self, first: int, second: int) -> int:
        """One entry of `meets`."""
        (family, power), (other, more) = self._powers[first], self._powers[second]
        if family != other:
            return COMMUTE if self.commute(family, other) else CLASH
        total = (power + more) % self.orders[family]
        return self.families[family].get(total, CLASH) if total else CANCEL

    def commute(self, family: int, other: int) -> bool:
        """Whether the turns of two families can be made in either order."""
        key = min(family, other), max(family, other)
        if key not in self._commuting:
            a, b = (self.images[self.families[each][1]] for each in key)
            self._commuting[key] = np.array_equal(a[b], b[a])
        return self._commuting[key]

    def of_moves(self, numbers: Iterable[int]) -> Word:
        """The word of some rows, by their numbers. A row that does nothing is left out."""
        return [turn for number in numbers if (turn := self._of_move[number]) >= 0]

    def rows(self, word: Iterable[int]) -> list[int]:
        """The numbers of the rows that make a word."""
        return [number for turn in word for number in self._spellings[turn]]

    def spelt(self, word: Iterable[int]) -> list[int]:
        """The numbers of the puzzle's moves that make a word."""
        return [number for row in self.rows(word) for number in self.made_of[row]]

    def length(self, word: Sequence[int]) -> int:
        """How many moves spell a word."""
        return int(self.cost[np.asarray(word, np.int64)].sum())

    def backwards(self, word: Sequence[int]) -> Word:
        """The word that undoes a word."""
        return [int(self.inverse[turn]) for turn in reversed(word)]

    def generators(self, chosen: Sequence[int]) -> list[Images]:
        """Few permutations that generate what some turns do, if those include their own powers."""
        first = {int(self.family[turn]): turn for turn in sorted(chosen, reverse=True)}
        return [tuple(self.images[turn].tolist()) for turn in first.values()]

    def after(self, points: Array, word: Iterable[int]) -> Array:
        """Where a word sends some points."""
        for turn in word:
            points = self.images[turn][points]
        return points

    def tidied(self, word: Iterable[int]) -> Word:
        """The same effect, with no two turns that merge or cancel, even across commuting ones."""
        tidy: Word = []
        for turn in checked(word):
            index = len(tidy) - 1
            while index >= 0 and (met := self.meet(tidy[index], turn)) == COMMUTE:
                index -= 1
            if index < 0 or met == CLASH:
                tidy.append(turn)
            else:
                tidy[index : index + 1] = [] if met == CANCEL else [met]
        return tidy

    def _gather_families(self) -> list[Array]:
        """The moves of highest order lead, so that a half turn joins its quarter turn's family."""
        numbers: dict[bytes, list[int]] = {}
        for number in sorted(range(len(self.moves)), key=lambda row: len(self.made_of[row])):
            numbers.setdefault(self.moves[number].tobytes(), []).append(number)
        orders = [order_of(move.tolist()) for move in checked(self.moves, 1)]
        most = min(_MOST_POWERS, max(2, _MOST_IMAGES // self.moves.size))
        images: list[Array] = []
        for number in sorted(range(len(orders)), key=lambda number: -orders[number]):
            move, order = self.moves[number], orders[number]
            if order == 1 or self._of_move[number] >= 0:
                continue
            powers = _powers_of(move, order, most)
            alike = {k: numbers.pop(power.tobytes(), []) for k, power in powers.items()}
            spellings = _spellings({k: same[0] for k, same in alike.items() if same}, order, most)
            self.orders.append(order)
            self.families.append({})
            for exponent in sorted(spellings):
                self.families[-1][exponent] = len(images)
                for same in alike[exponent]:
                    self._of_move[same] = len(images)
                self._powers.append((len(self.orders) - 1, exponent))
                self._spellings.append(spellings[exponent])
                images.append(powers[exponent])
        return images


def _powers_of(move: Array, order: int, most: int) -> dict[int, Array]:
    """Every power but the identity, by exponent; or if there are too many, just 1 and -1."""
    if order > most:
        return {1: move, order - 1: np.argsort(move).astype(move.dtype)}
    powers = {1: move}
    for exponent in range(2, order):
        checkpoint()
        powers[exponent] = move[powers[exponent - 1]]
    return powers


def _spellings(moves: dict[int, int], order: int, most: int) -> dict[int, tuple[int, ...]]:
    """The fewest moves that make each power, given which exponents are single moves."""
    if order > most or len(moves) == order - 1:
        return {exponent: (number,) for exponent, number in moves.items()}
    tree = search_tree(0, lambda exponent: [(exponent + step) % order for step in moves])
    spellings: dict[int, tuple[int, ...]] = {0: ()}
    for exponent, earlier in tree.items():
        if exponent:
            spellings[exponent] = (*spellings[earlier], moves[(exponent - earlier) % order])
    del spellings[0]
    return spellings
