"""Paths related to a path: Siehler's Proposition 1 says that they keep its cycle type."""

from collections.abc import Iterable

from slidegroup.groups.permutation import Permutation, compose
from slidegroup.model.moves import Move
from slidegroup.model.path import Path
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.symmetries import Symmetry
from slidegroup.runtime.cache import derived
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import quote, quote_move, shorten


def reversed_path(path: Path) -> Path:
    """The same places backwards. That undoes the path only if each move can be undone."""
    puzzle, moves = path.puzzle, []
    for move in reversed(path.moves):
        back = puzzle.move_like(move.inverse())
        if back is None and move.source != move.target:
            back = puzzle.move(move.target, move.source)
        if back is None:
            name = quote_move(move.name) if move.name else quote(puzzle.places[move.target])
            raise InputError(f"{puzzle.name} has no move that is the reverse of the move {name}")
        moves.append(back)
    return Path(puzzle, path.end, tuple(moves))


def rotated_path(path: Path, steps: int) -> Path:
    """A closed path with its first moves put last: a closed path for another home."""
    if path.start != path.end:
        raise InputError("only a closed path can be rotated")
    steps %= max(1, len(path))
    moves = path.moves[steps:] + path.moves[:steps]
    start = moves[0].source if moves else path.start
    return Path(path.puzzle.with_home(start), start, moves)


def mapped_path(path: Path, renaming: Permutation) -> Path:
    """The path's image under a symmetry of the board, which takes the goal with it."""
    puzzle = path.puzzle
    symmetry = _symmetry(puzzle.one_hole, renaming)
    start = place = symmetry.place(puzzle, path.start)
    moves: list[Move] = []
    for step in filter(
        None, images_of(puzzle.one_hole, symmetry, map(puzzle.hole.step_of, path.moves))
    ):
        moves += filter(None, [puzzle.hole.move_of(place, step)])
        place = moves[-1].target
    return Path(symmetry.carried(puzzle), start, tuple(moves))


@derived
def _symmetry(puzzle: Puzzle, renaming: Permutation) -> Symmetry:
    holes = [puzzle.holes(place) for place in range(len(puzzle.places))]
    place_of = {points: place for place, points in enumerate(holes)}
    places = tuple(place_of.get(compose(points, renaming.images), -1) for points in holes)
    symmetry = Symmetry(renaming.images, places)
    if -1 in places or None in images_of(puzzle, symmetry, puzzle.moves()):
        raise InputError(f"{shorten(str(renaming))} is not a symmetry of the board {puzzle.name}")
    return symmetry


def images_of(puzzle: Puzzle, symmetry: Symmetry, moves: Iterable[Move]) -> Iterable[Move | None]:
    """The puzzle's own move for each of some moves, once they are renamed; None if it has none."""
    points, places = symmetry
    for source, target, shifts, _ in moves:
        renamed = tuple((points[a], points[b]) for a, b in shifts)
        yield puzzle.move_like(Move(places[source], places[target], renamed))
