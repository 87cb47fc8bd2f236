"""Turning a goal, by a symmetry of the board, into the one of its kind that has tables."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from slidegroup.groups.permutation import compose
from slidegroup.model.labelling import labelled
from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.symmetries import Symmetry, board_symmetries, no_symmetry
from slidegroup.runtime.cache import derived
from slidegroup.runtime.traversal import search_tree, way_up
from slidegroup.tables.patterns.tiles import most_homes


class Conjugate(NamedTuple):
    """A symmetry, the puzzle that it gives, and for each move of that, the moves sent to it.

    There are several where moves are *twins*, which differ only in name. A search tries only the
    first of those, and a symmetry need not keep their number.
    """

    symmetry: Symmetry
    puzzle: Puzzle
    originals: list[list[Move]]


@derived
def conjugate(puzzle: Puzzle) -> Conjugate:
    """Goals whose homes a symmetry exchanges share their tables: those of the last such home."""
    is_shared = puzzle.goal.is_permutation and puzzle.home < puzzle.place_count - 1
    generators = board_symmetries(puzzle).generators if is_shared else ()
    orbit = search_tree(puzzle.home, lambda home: [each.places[home] for each in generators])
    symmetry = no_symmetry(puzzle)
    for home, other in pairwise(reversed(way_up(orbit, max(orbit)))):
        symmetry = symmetry.then(next(each for each in generators if each.places[home] == other))
    originals: dict[object, list[Move]] = {}
    for move in dict.fromkeys(puzzle.moves()):
        images = frozenset((symmetry.points[a], symmetry.points[b]) for a, b in move.shifts)
        source, target = (symmetry.place(puzzle, place) for place in move[:2])
        originals.setdefault((source, target, images), []).append(move)
    by_move = [originals[move.effect] for move in puzzle.moves()]
    return Conjugate(symmetry, puzzle.with_home(max(orbit)), by_move)


def conjugate_position(position: Position) -> Position:
    """The position as the databases of `conjugate` want it. It is as far from its goal."""
    symmetry, puzzle, _ = conjugate(position.puzzle)
    if puzzle.home != position.puzzle.home:
        return symmetry.image(position)
    if puzzle.goal.is_unique or most_homes(puzzle) == 1:
        return position
    # Databases grow from labelled goals, so alike tiles need labels that can reach one of those.
    plain = labelled(position)
    assert plain is not None
    ending = puzzle.goal.tiles_ending_at(plain.puzzle.home)
    return replace(position, tiles=compose(plain.tiles, ending))
