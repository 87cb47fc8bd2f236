"""Puzzles with no hole, given by generators: as cycles, or in the files of other programs."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count
from string import ascii_lowercase
from typing import NamedTuple

from slidegroup.families.family import Family, as_read
from slidegroup.groups.permutation import Images
from slidegroup.model.drawing import Drawing
from slidegroup.model.generators import IMAGES, MOST_IMAGES, Generators
from slidegroup.model.holding import Holding
from slidegroup.model.holes import Place
from slidegroup.model.lattice import Grid
from slidegroup.model.moves import Metric
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.errors import InputError

MOST_POINTS = 100_000


class Cell(NamedTuple):
    """A cell, with the number of ways that a piece can lie on it, and the word for such a piece."""

    name: str
    faces: int = 1
    kind: str = "tile"
    orbit: str = ""


def numbered(size: int, kind: str = "tile") -> list[Cell]:
    return [Cell(str(number), kind=kind) for number in range(1, size + 1)]


def letter_names(wanted: int, taken: Collection[str] = ()) -> Iterator[str]:
    """For generators with no names: a, b, c; or g1, g2, g3 if there are too few letters."""
    letters = [letter for letter in ascii_lowercase if letter not in taken]
    numbers = (name for number in count(1) if (name := f"g{number}") not in taken)
    return iter(letters) if wanted <= len(letters) else numbers


def require_room(points: int, generators: int) -> None:
    """Refuse a puzzle that is too large, before its generators are listed."""
    limits.require(points, MOST_POINTS, "points for generators to move")
    limits.require(points * generators, MOST_IMAGES, IMAGES)


def generated(
    name: str,
    cells: Sequence[Cell],
    generators: Mapping[str, Images],
    *,
    metric: Metric = "single",
    chosen: Sequence[str] = (),
    marks: Sequence[str] = (),
    drawing: Drawing | None = None,
    inverses: bool = True,
    grid: Grid | None = None,
    holding: Holding | None = None,
) -> Puzzle:
    """The generators permute the cells' faces in turn. All may be played, unless some are chosen.

    >>> generated("ring", numbered(3), {"a": (1, 2, 0)}).moves_from(0)[1]
    Move(source=0, target=0, shifts=((0, 2), (1, 0), (2, 1)), name="a'")
    """
    names, faces, kinds, orbits = zip(*cells, strict=True) if cells else [()] * 4
    playing = tuple(chosen or generators)
    rule = Generators(metric, generators, playing, kinds, orbits * any(orbits), inverses, holding)
    if not generators or not rule.moves:
        raise InputError("no generator moves anything, so the puzzle would have no moves")
    puzzle = Puzzle(
        name,
        names,
        rule,
        0,
        "names",
        max(faces),
        (Place("*", ()),),
        grid=grid,
        drawing=drawing or Drawing(),
        cell_faces=faces if min(faces) < max(faces) else (),
        _trusted=True,
    )
    return puzzle if tuple(marks) in ((), puzzle.labels) else puzzle.amended(marks=tuple(marks))


FAMILY = Family(
    name="gens",
    title="Generators",
    rule="Each move permutes the pieces, and there is no hole.",
    reads="generators",
    build=as_read,
    suffixes=(".g", ".gap", ".tws", ".json"),
    examples={"gens:(1,2,3,4,5,6),(1,2)": "permutations in cycles, named a, b, c"},
    rank=10,
    forms={"FILE.g, .gap, .tws, .json": "as GAP, twsearch, cubing.js or CayleyPy has them"},
)
