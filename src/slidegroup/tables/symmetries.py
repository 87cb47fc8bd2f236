"""The symmetries through which a table can be read.

A symmetry of the rule takes each move to a move. If it also keeps the goal, a position and its
image are equally far from solved, so a table's value for the image is one more lower bound.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from slidegroup.groups.permutation import Images, compose, identity
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.symmetries import Symmetry, board_symmetries
from slidegroup.runtime.cache import derived

MOST_SYMMETRIES = 48


class Viewpoint(NamedTuple):
    """A symmetry: the image of each point, and of each place and move of `one_hole`."""

    points: Images
    places: Images
    moves: Images

    def then(self, other: "Viewpoint") -> "Viewpoint":
        return Viewpoint(*map(compose, self, other))


def can_go_backwards(puzzle: Puzzle) -> bool:
    """Whether a position's inverse is one of the same rule, with the hole's home elsewhere."""
    return puzzle.goal.is_permutation and puzzle.is_reversible


@derived
def viewpoints(puzzle: Puzzle, keeping_goal: bool, most: int = MOST_SYMMETRIES) -> list[Viewpoint]:
    """The identity, then some symmetries that keep the goal, and then perhaps some others."""
    if keeping_goal:
        return list(islice(_generated(puzzle, True), most))
    others = islice(_generated(puzzle, False), most)
    return list(dict.fromkeys([*viewpoints(puzzle, True), *others]))


def _generated(puzzle: Puzzle, keeping_goal: bool) -> Iterator[Viewpoint]:
    """One symmetry for each way to permute the moves, as the rest only turn pieces in place."""
    board = puzzle.one_hole
    moves = list(board.moves())
    found = [Viewpoint(*map(identity, (board.degree, board.place_count, len(moves))))]
    yield found[0]
    # A symmetry could take a tile to the one that stands for a loose hole.
    if puzzle.goal.loose_holes:
        return
    numbers = {move.effect: number for number, move in enumerate(moves)}

    def with_moves(symmetry: Symmetry) -> Viewpoint:
        points, places = symmetry
        images = (
            (places[source], places[target], frozenset((points[a], points[b]) for a, b in shifts))
            for source, target, shifts, _ in moves
        )
        return Viewpoint(points, places, tuple(map(numbers.__getitem__, images)))

    generators = list(map(with_moves, board_symmetries(puzzle, keeping_goal).generators))
    # Of moves that do the same, one stands for all, so the identity may come back in this form.
    met = {tuple(numbers[move.effect] for move in moves)}
    for viewpoint in found:
        for other in map(viewpoint.then, generators):
            if other.moves not in met:
                met.add(other.moves)
                found.append(other)
                yield other
