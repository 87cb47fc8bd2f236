"""Where everything on a board lies, in units that make a tile 60 across."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from slidegroup.groups.permutation import compose
from slidegroup.model.lattice import Lattice
from slidegroup.model.puzzle import Puzzle
from slidegroup.pictures.colours import hues_by_bearing, hues_by_fringe
from slidegroup.pictures.marks import place_marks
from slidegroup.pictures.names import name_spots, overhang
from slidegroup.pictures.placing import Edge, box_round, circle, clearance, closest, find_centres
from slidegroup.pictures.shapes import Box, Pose
from slidegroup.pictures.toys import PANCAKE_HEIGHT, Patch, pancake_width, patches_of, track_centres
from slidegroup.runtime import limits

RADIUS = 30
MOST_LATTICE_CELLS = 40_000
MOST_CELLS = 1_000
MOST_STROKES = 20_000

_PITCH = 2 * RADIUS + 5
_SPACING = 2.9 * RADIUS
# Bounds on half the board's width, which keep tiles from being huge or vanishing.
_LEAST_REACH = 6.4 * RADIUS
_REACH_PER_CELL = 1.5 * RADIUS
_NAME_DISTANCE = RADIUS + 19
# A puzzle with no hole is drawn as a graph up to this many cells, and then in rows of about eight.
_MOST_IN_A_GRAPH, _ROW = 24, 8


@dataclass(frozen=True)
class Geometry:
    """The centre and hue of each cell, and whatever is drawn between the cells."""

    centres: Sequence[complex]
    hues: Sequence[float]
    box: Box
    square: bool = False
    # Where each cell's name is written; a lattice's are not.
    names: Sequence[complex] = ()
    edges: Sequence[Edge] = ()
    # One for each line of the puzzle's drawing.
    marks: Sequence[complex] = ()
    walls: Sequence[complex] = ()
    # On a torus, the width and the height after which the board comes round again.
    period: tuple[float, float] | None = None
    # On a net, one for each point.
    patches: Sequence[Patch] = ()
    # In a stack, one for each tile.
    widths: Sequence[float] = ()
    # Whether arrows between the cells would show what a move does.
    arrows: bool = True

    def pose(self, puzzle: Puzzle, point: int) -> Pose:
        """On a net every face shows, and otherwise only the one at the front of its cell."""
        if self.patches:
            return self.patches[point].pose
        return Pose(self.centres[puzzle.cell_of(point)], shows=not puzzle.face_of(point))

    def stride(self, source: complex, target: complex) -> complex:
        """The way from one spot to another, which on a torus may go over an edge."""
        way = target - source
        if self.period is None:
            return way
        return complex(*map(math.remainder, (way.real, way.imag), self.period))


def geometry_of(puzzle: Puzzle) -> Geometry:
    """The puzzle's own drawing if it has one, and otherwise the best that can be found."""
    size, drawing = len(puzzle.cells), puzzle.drawing
    size += len(puzzle.lattice.walls) if puzzle.lattice else 0
    limits.require(size, MOST_LATTICE_CELLS if puzzle.lattice else MOST_CELLS, "cells to draw")
    if puzzle.lattice:
        return _in_rows(puzzle.lattice)
    if drawing.stickers or drawing.stacked or drawing.turntable:
        return replace(_as_toy(puzzle), arrows=False)
    pairs = drawing.edges or (() if drawing.lines else _tracks(puzzle))
    edges = sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]})
    is_tangled = puzzle.faces > 1 or size > _MOST_IN_A_GRAPH or len(edges) > 1.6 * size
    if puzzle.generators and is_tangled:
        return _by_kinds(puzzle.generators.kinds)
    limits.require(len(edges) + sum(map(len, drawing.lines)), MOST_STROKES, "strokes to draw")
    own = [complex(*centre) for centre in drawing.centres]
    centres = _scaled(own or find_centres(size, edges), edges, bool(drawing.lines))
    return Geometry(
        centres,
        hues_by_bearing(centres),
        box_round(centres, _NAME_DISTANCE + 16, 2 * max(map(overhang, puzzle.cells))),
        names=name_spots(puzzle.cells, centres, edges, _NAME_DISTANCE),
        edges=edges,
        marks=place_marks(centres, drawing.lines) if drawing.lines else (),
    )


def _in_rows(lattice: Lattice) -> Geometry:
    rows, columns = range(lattice.rows), range(lattice.columns)
    squares = [_PITCH * complex(column, row) for row in rows for column in columns]
    return Geometry(
        compose(lattice.squares, squares),
        hues_by_fringe(lattice),
        box_round(squares, RADIUS + (20 if lattice.wraps else 8)),
        square=True,
        walls=compose(lattice.walls, squares),
        period=(len(columns) * _PITCH, len(rows) * _PITCH) if lattice.wraps else None,
    )


def _as_toy(puzzle: Puzzle) -> Geometry:
    count, drawing = len(puzzle.cells), puzzle.drawing
    hues = [cell / count for cell in range(count)]
    if drawing.stickers:
        patches = patches_of(drawing.stickers)
        box = box_round([corner for patch in patches for corner in patch.corners], 20)
        return Geometry([patches[p].pose.spot for p in puzzle.fronts], hues, box, patches=patches)
    if drawing.turntable:
        centres = track_centres(count, drawing.turntable, _PITCH)
        return Geometry(centres, hues, box_round(centres, RADIUS + 36))
    centres = [1j * cell * PANCAKE_HEIGHT for cell in range(count)]
    widths = [pancake_width(puzzle.cell_of(tile), count) for tile in range(puzzle.degree)]
    # The two ends of a stack must not look alike, as those of the wheel do.
    return Geometry(
        centres, [0.8 * hue for hue in hues], box_round(centres, 52, widths[-1] / 2), widths=widths
    )


def _by_kinds(kinds: Sequence[str]) -> Geometry:
    """A block of rows for each kind of piece, with each cell's name beneath it."""
    sizes = [len(list(run)) for _, run in groupby(kinds)]
    side = math.isqrt(len(kinds) - 1) + 1
    longest = side if side**2 == sizes[0] else max(_ROW, round(1.3 * side))
    centres: list[complex] = []
    top = 0.0
    for size in sizes:
        rows = math.ceil(size / longest)
        columns = math.ceil(size / rows)
        squares = (divmod(cell, columns) for cell in range(size))
        centres += [_SPACING * complex(c - columns / 2, top + 1.2 * r) for r, c in squares]
        top += 1.2 * rows + 0.3
    names = [centre + (_NAME_DISTANCE - 2) * 1j for centre in centres]
    hues = [cell / size for size in sizes for cell in range(size)]
    return Geometry(
        centres, hues, box_round(centres, _NAME_DISTANCE + 16), names=names, arrows=False
    )


def _tracks(puzzle: Puzzle) -> list[Edge]:
    """The pairs of cells between which some move carries a tile."""
    cell = puzzle.cell_of
    return [(cell(a), cell(b)) for move in puzzle.moves() for a, b in move.shifts]


def _scaled(centres: Sequence[complex], edges: Sequence[Edge], marked: bool) -> list[complex]:
    """The drawing about the origin, enlarged until no tile touches another or hides an edge."""
    if (gap := closest(centres)) == 0:
        return _scaled(circle(len(centres)), edges, marked)
    middle = sum(centres) / len(centres)
    reach = max(abs(centre - middle) for centre in centres) or 1.0
    scale = max(_SPACING * (1.2 if marked else 1) / gap, _LEAST_REACH / reach)
    if len(edges) * len(centres) < 10_000:
        clear = (RADIUS + 8) / (clearance(centres, edges) or 1e-9)
        scale = max(scale, clear) if clear < 1.4 * scale else scale
    scale = min(scale, (_LEAST_REACH + _REACH_PER_CELL * len(centres)) / reach)
    return [(centre - middle) * scale for centre in centres]
