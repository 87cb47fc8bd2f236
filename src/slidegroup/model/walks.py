"""Random walks that waste no moves, as a person would scramble a puzzle."""

from functools import cache
from random import Random

from slidegroup.model.moves import Move
from slidegroup.model.path import Path
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked

# A move is compared with at most so many before it, across those that it commutes with.
_LOOK_BACK = 8


def random_walk(puzzle: Puzzle, length: int, random: Random) -> Path:
    """So many random moves from the hole's home.

    A move is avoided if it would undo the move before it, or if one move could do the work of
    both, as with `R R2` on a cube. It is made only where the rule leaves no other choice.

    >>> import slidegroup as sg
    >>> str(random_walk(sg.read_puzzle("2x2"), 6, Random(1))) in ("RDLURD", "DRULDR")
    True
    """
    limits.require(length, limits.PATH_MOVES, "moves")
    moves: list[Move] = []

    @cache
    def effects(place: int) -> set[object]:
        return {(place, place, frozenset()), *(move.effect for move in puzzle.moves_from(place))}

    @cache
    def meeting(first: Move, second: Move) -> str:
        both = _product(first, second)
        if both in effects(first.source):
            return "merge"
        is_in_place = first.source == first.target == second.target
        return "commute" if is_in_place and both == _product(second, first) else "clash"

    def is_wasted(move: Move) -> bool:
        met = (meeting(earlier, move) for earlier in reversed(moves[-_LOOK_BACK:]))
        return next((how for how in met if how != "commute"), None) == "merge"

    for _ in checked(range(length), 64):
        choices = puzzle.moves_from(moves[-1].target if moves else puzzle.home)
        if not choices:
            break
        shuffled = random.sample(choices, len(choices))
        moves.append(next((move for move in shuffled if not is_wasted(move)), shuffled[0]))
    return Path(puzzle, puzzle.home, tuple(moves))


def _product(first: Move, second: Move) -> tuple[int, int, frozenset[tuple[int, int]]]:
    """The `effect` of one move and then another."""
    onward = dict(second.shifts)
    both = onward | {a: onward.get(b, b) for a, b in first.shifts}
    return first.source, second.target, frozenset((a, b) for a, b in both.items() if a != b)
