"""Moves: arrows between the places of the hole, each with what it does to the tiles."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

# In `multi`, pushing several tiles in a line is one move, and so is any power of a generator.
Metric = Literal["single", "multi"]


class Move(NamedTuple):
    """One move of a puzzle. It takes the hole from the place `source` to the place `target`.

    For each pair (a, b) in `shifts`, whatever is on point a goes to point b, and that includes the
    hole. Places and points are numbered from 0, and in most puzzles both are just the cells. `name`
    is needed only if the hole's route does not tell the moves apart.

    >>> Move(0, 1, ((0, 1), (1, 0))).inverse().target
    0
    """

    source: int
    target: int
    shifts: tuple[tuple[int, int], ...]
    name: str = ""

    @property
    def effect(self) -> tuple[int, int, frozenset[tuple[int, int]]]:
        """What the move does, whatever its name and the order of its shifts."""
        return self.source, self.target, frozenset(self.shifts)

    def inverse(self) -> "Move":
        """The move that undoes this one. The puzzle's rule may not allow it."""
        return Move(self.target, self.source, tuple((b, a) for a, b in self.shifts), self.name)


def exchange(source: int, target: int, pairs: Iterable[Sequence[int]], name: str = "") -> Move:
    """The move that exchanges some disjoint pairs of points."""
    return Move(source, target, tuple(s for a, b in pairs for s in ((a, b), (b, a))), name)


def net_shifts(moves: Iterable[Move]) -> frozenset[tuple[int, int]]:
    """The shifts of some moves made in turn. Points that they leave alone cost nothing."""
    board: dict[int, int] = {}
    for move in moves:
        board.update([(b, board.get(a, a)) for a, b in move.shifts])
    return frozenset((a, b) for b, a in board.items() if a != b)


def play(board: list[int], moves: Iterable[Move]) -> None:
    """Make moves on a list of what is on each point."""
    for move in moves:
        shifts = move.shifts
        if len(shifts) == 2:
            a, b = shifts[0]
            board[a], board[b] = board[b], board[a]
        else:
            for b, tile in [(b, board[a]) for a, b in shifts]:
                board[b] = tile
