"""An automaton that forbids sequences of moves which an earlier sequence makes needless.

Sequences are taken shortest first, and then lexicographically. The first shortest solution has no
stretch that does what an earlier sequence does, so a search may skip every path with one.
This follows Taylor and Korf's "Pruning duplicate nodes in depth-first search", for any rule with at
most 256 points.
"""

from dataclasses import dataclass, field
from itertools import count, pairwise

import numpy as np

from slidegroup.model.arrays import Array, move_arrays
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import derived

FORBIDDEN = -1
# An entry is a state, below this bit, and an arrow above it.
ARROW_SHIFT = 24
_LISTING_EFFORT = 5000


@dataclass(slots=True)
class _Word:
    """An allowed sequence of moves. Its `suffix` is the same without its first move."""

    start: int
    end: int
    effect: bytes
    parent: "_Word | None" = None
    suffix: "_Word | None" = None
    children: list["_Word | None"] = field(default_factory=list)
    state: int | None = None


def build_automaton(puzzle: Puzzle, effort: int, keep_ties: bool, budget: Budget) -> Array:
    """A row for each state, which lists its allowed moves and is filled up with FORBIDDEN.

    Row p starts a path at place p, and a state is written as its row's offset. About `effort`
    sequences are looked at. With `keep_ties`, only a strictly shorter sequence forbids another, so
    no shortest path is lost, except that of moves with one effect only the first is allowed.
    """
    places, moves = range(len(puzzle.places)), move_arrays(puzzle)
    first, targets = moves.first.tolist(), moves.target.tolist()
    shifted, image = bytes(moves.shifted.tolist()), bytes(moves.image.tolist())
    translations = [
        bytes.maketrans(shifted[start:end], image[start:end])
        for start, end in pairwise(moves.first_shift.tolist())
    ]
    fan = max(1, int(np.diff(first).max()))
    roots = [_Word(place, place, _tiles(puzzle, place), state=place) for place in places]
    # The moves of different holes commute, and a search that tried both orders would be lost.
    states, layer, least = roots[:], roots, 1 + puzzle.hole.is_several
    lengths = {(word.start, word.end, word.effect): 0 for word in roots}
    for length in count(1):
        budget.check()
        effort -= len(layer) * fan // 4
        if not layer or (length > least and effort < 0) or length > 40:
            break
        longer = []
        for word in layer:
            for turn, arrow in enumerate(range(first[word.end], first[word.end + 1])):
                child, target = None, targets[arrow]
                if suffix := word.suffix.children[turn] if word.suffix else roots[target]:
                    effect = word.effect.translate(translations[arrow])
                    known = lengths.get((word.start, target, effect))
                    if known is None or (keep_ties and known == length > 1):
                        lengths[word.start, target, effect] = length
                        child = _Word(word.start, target, effect, word, suffix)
                        longer.append(child)
                    else:
                        _remember(word, states)
                word.children.append(child)
        layer = longer
    table = np.full((len(states), fan), FORBIDDEN, np.int64)
    for row, word in enumerate(states):
        column = 0
        for turn, child in enumerate(word.children):
            while child and child.state is None:
                child = child.suffix
            if child and child.state is not None:
                table[row, column] = child.state * fan | first[word.end] + turn << ARROW_SHIFT
                column += 1
    return table


@derived
def listing_automaton(puzzle: Puzzle, order: tuple[int, ...], budget: Budget) -> Array:
    """An automaton that allows every shortest path, and offers moves by their rank in `order`."""
    table = build_automaton(puzzle, _LISTING_EFFORT, True, budget)
    # A forbidden entry shifts to -1, and so gets the last rank.
    ranks = np.append(order, max(order) + 1)[table >> ARROW_SHIFT]
    return np.take_along_axis(table, ranks.argsort(), axis=1)


def _tiles(puzzle: Puzzle, place: int) -> bytes:
    """The points whose images make an effect. Which hole goes where is no part of it."""
    return bytes(range(puzzle.degree)).translate(None, bytes(puzzle.holes(place)))


def _remember(word: _Word | None, states: list[_Word]) -> None:
    """The states are the sequences that can grow into a forbidden one."""
    while word and word.state is None:
        word.state = len(states)
        states.append(word)
        word = word.parent
