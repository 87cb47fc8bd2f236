"""How few bits of each distance a pattern database can store.

A search knows a node's distance, and needs only the change that a move makes. A move lowers a
distance by at most 1, and raises it by at most the number of moves that undo it. So a few low bits
of the new distance are enough. If every move changes the lowest bit, even that one is left out.
"""

from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.model.moves import Move
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checkpoint
from slidegroup.runtime.cache import derived
from slidegroup.tables.patterns.tiles import is_additive, most_homes

# If some move takes more than so many to undo, distances are stored whole, in so many bits.
_MOST_RISE, _WHOLE_PLANES = 6, 6
# The positions that may be listed to find that out.
_MOST_TRIED = 30_000


class Coding(NamedTuple):
    """`rise` is the most that a move adds to a distance, or 0 if that is not known."""

    rise: int
    is_two_sided: bool

    @property
    def planes(self) -> int:
        """The bits that are stored for each distance."""
        return (len(self._changes) - 1).bit_length() if self.rise else _WHOLE_PLANES

    def code(self, distance: int) -> int:
        most = (1 << self.planes) - 1
        return distance >> self.is_two_sided & most if self.rise else min(distance, most)

    def changes(self) -> Array:
        """The change at 8 * (old distance % 16) + the new code. Whole distances need none."""
        table = np.zeros((16, 8), np.int64)
        for old in range(16):
            for change in self._changes:
                table[old, self.code(old + change) % 8] = change
        return table.ravel()[: None if self.rise else 0]

    @property
    def _changes(self) -> range:
        return range(-1, self.rise + 1, 1 + self.is_two_sided)


def coding_of(puzzle: Puzzle, tiles: int) -> Coding:
    """For databases of up to so many tiles."""
    rise = 1 if puzzle.is_reversible else _moves_to_undo(puzzle)
    is_two_sided = rise > 0 and puzzle.is_bipartite and not puzzle.goal.loose_holes
    # Where only the pattern's own moves count, part of a colour could end on either side.
    return Coding(rise, is_two_sided and not (is_additive(puzzle) and most_homes(puzzle) > tiles))


@derived
def _moves_to_undo(puzzle: Puzzle) -> int:
    """The most moves that it takes to undo one, by breadth-first search; 0 if that is many."""
    solved = bytes(range(puzzle.degree))
    steps = [
        [(move.target, _translation(move)) for move in puzzle.moves_from(place)]
        for place in range(puzzle.place_count)
    ]
    most = tried = 0
    for source, moves in enumerate(steps):
        for target, translation in moves:
            layer, length = {(target, solved.translate(translation))}, 0
            while (source, solved) not in layer:
                checkpoint()
                tried += sum(len(steps[place]) for place, _ in layer)
                if (length := length + 1) > _MOST_RISE or tried > _MOST_TRIED:
                    return 0
                layer = {(to, at.translate(by)) for place, at in layer for to, by in steps[place]}
            most = max(most, length)
    return most


def _translation(move: Move) -> bytes:
    return bytes.maketrans(bytes(a for a, _ in move.shifts), bytes(b for _, b in move.shifts))
