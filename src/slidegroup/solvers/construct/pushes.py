"""From slides along edges to the moves of a puzzle, in its own metric."""

from collections.abc import Iterable, Iterator
from functools import cache

from slidegroup.model.gathering import Slide
from slidegroup.model.lattice import STEPS, Lattice
from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.model.pushes import push_along
from slidegroup.model.routes import among_holes
from slidegroup.runtime.budget import checked


def moves_of(position: Position, slides: Iterable[Slide]) -> list[Move]:
    """In the multi metric, the slides of one hole along a straight line are one move."""
    puzzle, slides = position.puzzle, checked(slides, 256)
    steps: Iterable[Move | None]
    if puzzle.lattice and puzzle.metric == "multi":
        steps = map(cache(push_along), _lines(puzzle.lattice, slides))
    else:
        steps = map(cache(lambda slide: puzzle.one_hole.move(*slide)), slides)
    return among_holes(puzzle, position.place, filter(None, steps))


def _lines(lattice: Lattice, slides: Iterable[Slide]) -> Iterator[tuple[int, ...]]:
    """The cells of each push. On a torus it stops short of going all the way round."""
    line: list[int] = []
    direction = ""
    for hole, cell in slides:
        if line and line[-1] == hole and line[0] != cell == lattice.beside(hole, direction):
            line.append(cell)
            continue
        if line:
            yield tuple(line)
        line, direction = [hole, cell], next(d for d in STEPS if lattice.beside(hole, d) == cell)
    if line:
        yield tuple(line)
