"""Random walks that waste no moves, as a person would scramble a puzzle."""

from collections.abc import Sequence
from functools import cache
from random import Random

from slidegroup.model.moves import Move, net_shifts
from slidegroup.model.path import Path
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked

# A move is compared with at most so many before it, across those that it commutes with.
_LOOK_BACK = 8


class Waste:
    """Tells whether a move is wasted after some others.

    It is if it undoes the last of them, or if one move could do the work of both, as with `R R2` on
    a cube. Moves that it commutes with are looked past, so the last of `R L R` is wasted too.
    """

    def __init__(self, puzzle: Puzzle):
        self._puzzle = puzzle
        self._effects_from = cache(self._list_effects)
        self._meeting = cache(self._meet)

    def is_wasted(self, earlier: Sequence[Move], move: Move) -> bool:
        met = (self._meeting(other, move) for other in reversed(earlier[-_LOOK_BACK:]))
        return next((how for how in met if how != "commute"), None) == "merge"

    def _list_effects(self, place: int) -> set[object]:
        """What no move or one move can do, from a place."""
        return {(place, place, frozenset()), *(m.effect for m in self._puzzle.moves_from(place))}

    def _meet(self, first: Move, second: Move) -> str:
        both = net_shifts([first, second])
        if (first.source, second.target, both) in self._effects_from(first.source):
            return "merge"
        is_in_place = first.source == first.target == second.target
        return "commute" if is_in_place and both == net_shifts([second, first]) else "clash"


def random_walk(puzzle: Puzzle, length: int, random: Random) -> Path:
    """So many random moves from the hole's home. One is wasted only if there is no other choice.

    >>> import slidegroup as sg
    >>> str(random_walk(sg.read_puzzle("2x2"), 6, Random(1))) in ("RDLURD", "DRULDR")
    True
    """
    limits.require(length, limits.PATH_MOVES, "moves")
    moves: list[Move] = []
    waste = Waste(puzzle)
    for _ in checked(range(length), 64):
        choices = puzzle.moves_from(moves[-1].target if moves else puzzle.home)
        if not choices:
            break
        shuffled = random.sample(choices, len(choices))
        useful = (move for move in shuffled if not waste.is_wasted(moves, move))
        moves.append(next(useful, shuffled[0]))
    return Path(puzzle, puzzle.home, tuple(moves))
