"""A position as shapes. The page shows this same picture, and moves its pieces.

A *piece* is one face of a tile, so pieces are numbered as points are. It shows while it lies on
the first face of a cell; on a net it is a sticker, and always shows.
"""

from collections.abc import Iterator, Mapping

from slidegroup.formats.words import name_of
from slidegroup.groups.permutation import compose, inverse
from slidegroup.model.position import Position, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.pictures.colours import COLOUR, PLAIN, Paint, Palette, initial_of, paints_of
from slidegroup.pictures.geometry import RADIUS, Geometry, geometry_of
from slidegroup.pictures.marks import spoke
from slidegroup.pictures.names import LONGEST_NAME, lines_of, short_names
from slidegroup.pictures.shapes import (
    Label,
    Layer,
    Outline,
    Pose,
    Shape,
    Sheet,
    Slab,
    disc,
    polyline,
    slab,
)
from slidegroup.pictures.subjects import public_name
from slidegroup.pictures.svg import svg_of
from slidegroup.pictures.toys import pancake, plate, track
from slidegroup.runtime.text import shorten

MOST_PIXELS = 900

_CAPTION_HEIGHT = 26
_CORNER = complex(RADIUS, RADIUS)
_STICKER_RIM = 6


def board_svg(
    position: Position, goal: Position | None = None, geometry: Geometry | None = None
) -> str:
    return svg_of(board_sheet(position, goal, geometry))


def board_sheet(
    position: Position,
    goal: Position | None = None,
    geometry: Geometry | None = None,
    palette: Palette = COLOUR,
    motions: Mapping[int, str] | None = None,
    caption: str = "",
) -> Sheet:
    """Each tile has the colour of its cell in the goal. `motions` animates some of the pieces."""
    puzzle = position.puzzle
    goal, geometry = goal or solved(puzzle), geometry or geometry_of(puzzle)
    left, top, width, height = geometry.box
    pixels = min(1.25 if geometry.square else 0.8, MOST_PIXELS / max(width, height))
    box = left, top, width, height + (_CAPTION_HEIGHT / pixels if caption else 0)
    wanted = paints_of(goal.target_puzzle, geometry.hues)
    paints = compose(inverse(goal.tiles), wanted)
    ground, fill = ("tray", palette.socket) if geometry.square else ("paper", palette.paper)
    shapes: list[Shape] = [
        Outline(slab(box, 14), fill, role=ground),
        *_strokes(puzzle, geometry, palette),
        *_cells(puzzle, geometry, wanted, palette),
        *(_wall(centre, palette) for centre in geometry.walls),
        *_gates(geometry, palette),
        Layer([*_pieces(position, geometry, paints, palette, motions or {})], role="pieces"),
    ]
    if caption:
        # The words have the same size on screen whatever the board's scale.
        size = _CAPTION_HEIGHT / 2 / pixels
        middle = complex(left + width / 2, top + height + 0.7 * size)
        shapes.append(label(caption, middle, size, palette.ink, max(4, int(width / 0.68 / size))))
    title = f"{shorten(public_name(puzzle))}: {shorten(str(position), 200)}"
    return Sheet(title, box, pixels, shapes)


def label(name: str, middle: complex, size: float, ink: str, longest: int = LONGEST_NAME) -> Label:
    return Label(shorten(name, longest), middle + 0.35j * size, size, ink)


def _strokes(puzzle: Puzzle, geometry: Geometry, palette: Palette) -> Iterator[Shape]:
    """The edges of a graph or the lines of a design. They are thinner where there are many."""
    centres, lines = geometry.centres, puzzle.drawing.lines
    if puzzle.drawing.turntable:
        yield from track(centres, puzzle.drawing.turntable, RADIUS, palette)
    crowding = max(1.0, (len(geometry.edges) + sum(map(len, lines))) / len(centres) / 1.6)
    width = max(0.5, 3.5 / crowding)
    for a, b in geometry.edges:
        edge = Outline(polyline(centres[a], centres[b]), "none", palette.rule, width)
        yield Layer([edge], role="edge", data={"cells": f"{a} {b}"})
    for mark, line in zip(geometry.marks, lines, strict=True):
        spokes = [segment for cell in line for segment in spoke(mark, centres[cell])]
        dot = Outline(disc(2.5 + 2.5 * width, mark), palette.faint)
        shapes = [Outline(spokes, "none", palette.rule, width), dot]
        yield Layer(shapes, role="line", data={"cells": " ".join(map(str, line))})


def _cells(
    puzzle: Puzzle, geometry: Geometry, wanted: list[Paint], palette: Palette
) -> Iterator[Shape]:
    """The sockets that the tiles lie in, with their names. A lattice has only its tray."""
    for patch in geometry.patches:
        # The plastic shows while a sticker is away.
        plastic = Outline(patch.outline, palette.plastic, palette.plastic, _STICKER_RIM)
        yield Layer([plastic], patch.pose)
    if geometry.widths:
        yield plate(geometry.centres[-1], palette.rule)
    size = 15 if max(map(len, puzzle.cells)) <= 3 else 12
    short = short_names(puzzle.cells if geometry.names else ())
    for cell, spot in enumerate(geometry.names):
        paint = wanted[puzzle.fronts[cell]]
        rim = palette.socket if palette.is_monochrome else palette.light(paint)
        ring = Outline(disc(RADIUS + 3.5, geometry.centres[cell]), palette.socket, rim, 2.5)
        yield Layer(
            [ring, label(short[puzzle.cells[cell]], spot, size, palette.faint)], role="cell"
        )


def _wall(centre: complex, palette: Palette) -> Layer:
    """A block of bricks, in three courses."""
    third = 2j * RADIUS / 3
    joints = [(y - RADIUS, y + RADIUS) for y in (-third / 2, third / 2)]
    joints += [(top, top + third) for top in (-1.5 * third, third / 2)]
    joints += [(x - third / 2, x + third / 2) for x in (-RADIUS / 2, RADIUS / 2)]
    path = [segment for ends in joints for segment in polyline(*ends)]
    bricks = Outline(Slab(0j, _CORNER, 3), palette.wall)
    return Layer([bricks, Outline(path, "none", palette.socket, 1.5)], Pose(centre), "wall")


def _gates(geometry: Geometry, palette: Palette) -> Iterator[Outline]:
    """On a torus, an arrow at each end of a row or a column, if tiles can go out that way."""
    if geometry.period is None:
        return
    centres, (left, top, width, height) = set(geometry.centres), geometry.box
    for centre in geometry.centres:
        for way in (-1, 1, -1j, 1j):
            # Only from a cell at the edge does this lead to another: that at the opposite edge.
            span = width + 2 * left if way.real else height + 2 * top
            if span and centre - way * span in centres:
                arrow = [centre + way * (RADIUS + z) for z in (7 - 8j, 14, 7 + 8j)]
                yield Outline(polyline(*arrow, closed=True), palette.faint, role="gate")


def _pieces(
    position: Position,
    geometry: Geometry,
    paints: tuple[Paint, ...],
    palette: Palette,
    motions: Mapping[int, str],
) -> Iterator[Layer]:
    puzzle, points = position.puzzle, inverse(position.tiles)
    holes = set(puzzle.goal.holes)
    names = {piece: _name(puzzle, piece) for piece in range(puzzle.degree) if piece not in holes}
    short = short_names(name for name, _ in names.values())
    # One size suits all the tiles, unless a name is so long that it would make them all tiny.
    size = _size_to_fit(min(6, max(map(len, short.values()), default=1)))
    for piece, (name, turns) in names.items():
        pose, paint = geometry.pose(puzzle, points[piece]), paints[piece]
        if geometry.patches:
            shapes = _sticker(puzzle, geometry, piece, pose.angle, paint, palette)
        else:
            shapes = _tile(geometry, piece, short[name], turns, paint, size, palette)
        yield Layer([*shapes], pose, "piece", {"piece": str(piece)}, motions.get(piece, ""))


def _name(puzzle: Puzzle, piece: int) -> tuple[str, int]:
    """What a piece's tile is called, and how many turns the piece is from the tile's front."""
    if not puzzle.marks:
        return puzzle.cells[puzzle.cell_of(piece)], puzzle.face_of(piece)
    written = puzzle.marks[piece].rstrip("'")
    return name_of(written), len(puzzle.marks[piece]) - len(written)


def _sticker(
    puzzle: Puzzle, geometry: Geometry, piece: int, angle: float, paint: Paint, palette: Palette
) -> Iterator[Shape]:
    """A centre that never moves bears the name of its side, by which moves are called. In
    monochrome, each facet bears the initial of its colour instead. The letters are kept upright."""
    patch, own = geometry.patches[piece], puzzle.drawing.stickers[piece].colour
    fill = palette.light(paint) if paint == PLAIN or palette.is_monochrome else own
    yield Outline(patch.outline, fill, palette.plastic, _STICKER_RIM)
    cell, held = puzzle.cell_of(piece), puzzle.holding.held if puzzle.holding else {}
    letters = puzzle.cells[cell] if piece in held and len(puzzle.points_of(cell)) == 1 else ""
    if letters := initial_of(own) if palette.is_monochrome and paint != PLAIN else letters:
        size = min(27, 1.3 * abs(patch.corners[0] - patch.pose.spot) / len(letters))
        words = label(letters, 0j, size, palette.ink)._replace(is_bold=True)
        yield from (Layer([words], Pose(middle, -angle)) for middle in patch.middles)


def _tile(
    geometry: Geometry,
    piece: int,
    name: str,
    turns: int,
    paint: Paint,
    size: float,
    palette: Palette,
) -> Iterator[Shape]:
    """A tile's front is light, and its back is dark."""
    light, edge = palette.light(paint), palette.dark(paint, 0.82)
    fill, ink = (palette.dark(paint, 0.3), light) if turns else (light, palette.ink_on(paint))
    if geometry.widths:
        yield pancake(geometry.widths[piece], fill, edge)
    elif not geometry.square:
        yield Outline(disc(RADIUS - 2), fill, palette.dark(paint, 1), 3)
    elif palette.is_monochrome:
        yield Outline(Slab(0j, _CORNER, 8), fill, edge, 1.5)
    else:
        yield Outline(Slab(0j, _CORNER, 8), edge)
        yield Outline(Slab(-1.5j, _CORNER - 1.5j, 8), fill)
    name += "\N{PRIME}" * turns
    lines = [name] if geometry.widths else lines_of(name)
    size = min(size, 18 if geometry.widths else size, _size_to_fit(max(map(len, lines))))
    for row, line in enumerate(lines):
        yield Label(line, (0.9 - 0.55 * len(lines) + 1.1 * row) * size * 1j, size, ink, True)


def _size_to_fit(letters: int) -> float:
    return min(26, 2.35 * RADIUS / max(1, min(letters, LONGEST_NAME)))
