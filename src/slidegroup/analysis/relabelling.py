"""Carrying positions and paths between two puzzles that differ only in the names of their cells."""

from collections.abc import Mapping

from slidegroup.analysis.related_paths import images_of
from slidegroup.families.m13 import dictionary_between
from slidegroup.groups.permutation import conjugate
from slidegroup.model.path import Path
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.symmetries import Symmetry
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import shorten


class Relabelling:
    """A renaming of one puzzle's cells as another's, which is checked to turn moves into moves.

    The hole's home goes with its cell, so `target` may have another home than it usually has.
    """

    def __init__(self, source: Puzzle, target: Puzzle, cells: Mapping[str, str] | None):
        pair = f"{shorten(source.name)} and {shorten(target.name)}"
        if (cells := cells or dictionary_between(source.name, target.name)) is None:
            raise InputError(
                f"{pair} are not labellings of M13, and no other pair has a dictionary"
            )
        if (sorted(cells), sorted(cells.values())) != (sorted(source.cells), sorted(target.cells)):
            raise InputError(f"the dictionary must pair off the cells of {pair}")
        if not all(p.hole.is_on_cells and p.goal.is_permutation for p in (source, target)):
            raise InputError(
                "only puzzles with one hole, whose tiles all differ, can be relabelled"
            )
        number = {name: cell for cell, name in enumerate(target.cells)}
        images = tuple(number[cells[name]] for name in source.cells)
        self._renaming = Symmetry(images, images)
        self.target = target.with_home(images[source.home])
        carried = set(images_of(target, self._renaming, source.moves()))
        if carried != set(target.moves()):
            raise InputError(f"under that dictionary, {pair} have different moves")

    def position(self, position: Position) -> Position:
        images = self._renaming.points
        return Position(self.target, conjugate(position.tiles, images), images[position.place])

    def path(self, path: Path) -> Path:
        moves = filter(None, images_of(self.target, self._renaming, path.moves))
        return Path(self.target, self._renaming.places[path.start], tuple(moves))
