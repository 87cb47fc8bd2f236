"""Paths related to a path: reversed, rotated, or with the cells renamed.

Siehler's Proposition 1 says that they keep its cycle type.
"""

from collections.abc import Iterable, Mapping

from slidegroup.families.m13 import dictionary_between
from slidegroup.groups.permutation import Permutation, compose, conjugate
from slidegroup.model.moves import Move
from slidegroup.model.path import Path
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import among_holes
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
            raise InputError(
                f"the path cannot be reversed, as {puzzle.name} has no reverse of the move {name}"
            )
        moves.append(back)
    return Path(puzzle, path.end, tuple(moves))


def rotated_path(path: Path, steps: int) -> Path:
    """A closed path with its first moves put last: a closed path for another home."""
    if path.start != path.end:
        raise InputError(
            "only a closed path can be rotated, and this one does not bring the hole back"
        )
    steps %= max(1, len(path))
    moves = path.moves[steps:] + path.moves[:steps]
    start = moves[0].source if moves else path.start
    return Path(path.puzzle.with_home(start), start, moves)


def mapped_path(path: Path, renaming: Permutation) -> Path:
    """The path's image under a symmetry of the board, which takes the goal with it."""
    puzzle = path.puzzle
    symmetry = _symmetry(puzzle.one_hole, renaming)
    return _renamed_path(path, symmetry, symmetry.carried(puzzle))


def relabelled(
    value: Position | Path, target: Puzzle, cells: Mapping[str, str] | None
) -> Position | Path:
    """A position or a path on another puzzle, given the new name of each cell.

    The hole's home goes with its cell, so the result may have another home than `target` has.
    """
    source = value.puzzle
    pair = f"{shorten(source.name)} and {shorten(target.name)}"
    if (cells := cells or dictionary_between(source.name, target.name)) is None:
        raise InputError(
            f"{pair} are not both labellings of M13, so the new name of each cell is needed",
            advice="in Python, pass them to relabel as cells=",
        )
    if (sorted(cells), sorted(cells.values())) != (sorted(source.cells), sorted(target.cells)):
        raise InputError(f"the dictionary must pair off the cells of {pair}, using each cell once")
    if not all(p.hole.is_on_cells and p.goal.is_permutation for p in (source, target)):
        raise InputError("only puzzles with one hole, whose tiles all differ, can be relabelled")
    number = {name: cell for cell, name in enumerate(target.cells)}
    images = tuple(number[cells[name]] for name in source.cells)
    renaming, target = Symmetry(images, images), target.with_home(images[source.home])
    if set(_images_of(target, renaming, source.moves())) != set(target.moves()):
        raise InputError(f"with the cells renamed in that way, {pair} have different moves")
    if isinstance(value, Path):
        return _renamed_path(value, renaming, target)
    return Position(target, conjugate(value.tiles, images), images[value.place])


def _renamed_path(path: Path, renaming: Symmetry, target: Puzzle) -> Path:
    start = renaming.place(path.puzzle, path.start)
    steps = _images_of(target.one_hole, renaming, map(path.puzzle.hole.step_of, path.moves))
    return Path(target, start, tuple(among_holes(target, start, filter(None, steps))))


@derived
def _symmetry(puzzle: Puzzle, renaming: Permutation) -> Symmetry:
    holes = [puzzle.holes(place) for place in range(len(puzzle.places))]
    place_of = {points: place for place, points in enumerate(holes)}
    places = tuple(place_of.get(compose(points, renaming.images), -1) for points in holes)
    symmetry = Symmetry(renaming.images, places)
    if -1 in places or None in _images_of(puzzle, symmetry, puzzle.moves()):
        raise InputError(f"{shorten(str(renaming))} is not a symmetry of the board {puzzle.name}")
    return symmetry


def _images_of(puzzle: Puzzle, symmetry: Symmetry, moves: Iterable[Move]) -> Iterable[Move | None]:
    """The puzzle's own move for each of some moves, once they are renamed; None if it has none."""
    points, places = symmetry
    for source, target, shifts, _ in moves:
        renamed = tuple((points[a], points[b]) for a, b in shifts)
        yield puzzle.move_like(Move(places[source], places[target], renamed))
