"""A path as a strip of boards, for print: each move is written on the arrow to its board."""

import math
from collections.abc import Sequence
from itertools import accumulate

from slidegroup.model.moves import Move
from slidegroup.model.path import Letters, Path
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.pictures.board import MOST_PIXELS, board_sheet, label
from slidegroup.pictures.colours import COLOUR, Palette
from slidegroup.pictures.geometry import geometry_of
from slidegroup.pictures.shapes import Layer, Outline, Pose, Sheet, polyline, slab
from slidegroup.runtime import limits
from slidegroup.runtime.text import quote

# Tiles, stickers and strokes, in all the boards together.
MOST_PARTS = 40_000

# Rows are longer than this only if the strip would be too tall for a page.
_ROW_WIDTH, _PAGE_SHAPE = 1700, 1.35


def strip_sheet(
    start: Position,
    moves: Sequence[Move],
    goal: Position,
    palette: Palette = COLOUR,
    letters: Letters = "tile",
) -> Sheet:
    """The start and the board after each move, in rows that are read as text is."""
    geometry, count = geometry_of(start.puzzle), len(moves) + 1
    parts = start.puzzle.degree + len(geometry.edges) + len(geometry.marks)
    limits.require(count * parts, MOST_PARTS, "tiles and strokes in a strip of boards")
    left, top, width, height = geometry.box
    names = [move_name(start.puzzle, move, letters).replace("'", "\N{PRIME}") for move in moves]
    size = max(width, height) / 9
    gap = size * max(2.6, 0.9 + 0.65 * min(12, max(map(len, names), default=0)))
    across, down = width + gap, height + size
    longest = max(2, _ROW_WIDTH // across, math.sqrt(count * down / across / _PAGE_SHAPE))
    rows = math.ceil(count / math.ceil(longest))
    columns = math.ceil(count / rows)
    # A row that is not the first begins with an arrow.
    margin = gap if rows > 1 else 0
    positions = accumulate(moves, lambda position, move: position.after([move]), initial=start)
    sheets, boards = [board_sheet(position, goal, geometry, palette) for position in positions], []
    for number, sheet in enumerate(sheets):
        row, column = divmod(number, columns)
        before = complex(left - gap / 2, top + height / 2)
        arrows = [_arrow(names[number - 1], before, gap, size, palette)] if number else []
        corner = complex(margin + column * across - left, row * down - top)
        boards.append(Layer([*sheet.shapes, *arrows], Pose(corner), "board"))
    box = -size / 2, -size / 2, margin + columns * across - gap + size, rows * down
    paper = Outline(slab(box), palette.paper)
    return Sheet(sheets[0].title, box, min(0.7, MOST_PIXELS / box[2]), [paper, *boards])


def move_name(puzzle: Puzzle, move: Move, letters: Letters = "tile") -> str:
    """One move as a path writes it, but without the path's brackets or its start."""
    if puzzle.path_notation in ("letters", "names", "slides"):
        return Path(puzzle, move.source, (move,)).text(letters)
    return quote(puzzle.places[move.target])


def _arrow(name: str, middle: complex, gap: float, size: float, palette: Palette) -> Layer:
    tip, barb = gap / 2 - 0.45 * size, 0.28 * size
    path = polyline(-tip, tip) + polyline(tip - barb * (1 + 1j), tip, tip - barb * (1 - 1j))
    line = Outline(path, "none", palette.faint, size / 12)
    return Layer([line, label(name, -0.9j * size, size, palette.ink)], Pose(middle))
