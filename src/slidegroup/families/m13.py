"""Conway's M13: his rule on the projective plane of order 3, in three labellings.

The signed and the dual games are from Conway, Elkies and Martin.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from slidegroup.families.design import design
from slidegroup.families.family import Family
from slidegroup.model.drawing import Drawing
from slidegroup.model.holes import Place
from slidegroup.model.moves import Move, exchange
from slidegroup.model.puzzle import Puzzle

Labelling = Literal["siehler", "applet", "cem"]
Flag = tuple[int, int]

# Siehler's lines are the translates of this set, modulo 13.
_LINE = (0, 1, 5, -2)
# As numbered by Conway, Elkies and Martin.
_CEM_LINES = (
    (0, 1, 2, 3), (0, 4, 5, 6), (0, 9, 10, 11), (0, 7, 8, 12), (1, 4, 8, 9),
    (1, 6, 7, 11), (1, 5, 10, 12), (3, 5, 8, 11), (3, 4, 7, 10), (2, 4, 11, 12),
    (2, 6, 8, 10), (2, 5, 7, 9), (3, 6, 9, 12),
)  # fmt: skip
# There are 432 dictionaries that keep the hole's home. This is the one that the blog post prints.
_CEM_TO_APPLET = (0, 1, 11, 5, 12, 10, 4, 8, 6, 2, 7, 3, 9)


def m13(labelling: Labelling = "siehler") -> Puzzle:
    """Siehler writes 1 ... 13 round a circle; the applet writes 0 for his 13."""
    lines = [[(start + step) % 13 for step in _LINE] for start in range(1, 14)]
    if labelling == "siehler":
        puzzle = design("m13", [[str(point or 13) for point in line] for line in lines])
    else:
        blocks = [list(map(str, line)) for line in (_CEM_LINES if labelling == "cem" else lines)]
        puzzle = design(f"m13:{labelling}", blocks)
    angles = [2 * math.pi * int(cell) / 13 for cell in puzzle.cells]
    clockwise = tuple((math.sin(angle), -math.cos(angle)) for angle in angles)
    return puzzle.amended(
        notation="visits" if labelling == "siehler" else "dashes",
        drawing=replace(puzzle.drawing, centres=clockwise),
    )


def dictionary_between(source: str, target: str) -> dict[str, str] | None:
    """The label in one of the three labellings of each point of another, given their names."""
    columns = {
        "m13:cem": range(13),
        "m13:applet": _CEM_TO_APPLET,
        "m13": [point or 13 for point in _CEM_TO_APPLET],
    }
    if source not in columns or target not in columns:
        return None
    return dict(zip(map(str, columns[source]), map(str, columns[target]), strict=True))


def signed_m13() -> Puzzle:
    """The two counters that swap are also turned over."""
    plain = m13()
    return replace(
        plain, name="m13-signed", rule=partial(_signed_moves, plain), faces=2, _trusted=True
    )


def _signed_moves(plain: Puzzle, hole: int) -> Iterator[Move]:
    for move in plain.moves_from(hole):
        shifts = (
            (2 * a + face, 2 * b + (face if hole in (a, b) else 1 - face))
            for a, b in move.shifts
            for face in (0, 1)
        )
        yield Move(hole, move.target, tuple(shifts))


def dual_m13() -> Puzzle:
    """Counters lie on the lines as well. One point and one line through it are empty.

    Line `Li` is {i, i+1, i+5, i-2}, and the place `13@L2` has the holes on point 13 and line L2.
    """
    plane = m13()
    lines = plane.drawing.lines
    cells = (*plane.cells, *(f"L{number}" for number in range(1, 14)))
    flags = sorted((point, 13 + number) for number, line in enumerate(lines) for point in line)
    places = tuple(Place(f"{cells[point]}@{cells[line]}", (point, line)) for point, line in flags)
    angles = [2 * math.pi * (number + 0.5) / 13 for number in range(1, 14)]
    inner = tuple((0.62 * math.sin(angle), -0.62 * math.cos(angle)) for angle in angles)
    drawing = Drawing(plane.drawing.centres + inner, tuple(flags))
    rule = partial(_dual_moves, flags)
    return Puzzle(
        "m13-dual", cells, rule, len(flags) - 1, own_places=places, drawing=drawing, _trusted=True
    )


def _dual_moves(flags: Sequence[Flag], place: int) -> Iterator[Move]:
    """Conway's move along the empty line, or its dual among the lines through the empty point."""
    for moving, staying in ((0, 1), (1, 0)):
        pencil = {
            other: flag[moving]
            for other, flag in enumerate(flags)
            if flag[staying] == flags[place][staying] and other != place
        }
        for target, cell in pencil.items():
            rest = [other for other in pencil.values() if other != cell]
            yield exchange(place, target, [(flags[place][moving], cell), rest])


def _variant(labelling: Labelling, game: str) -> Puzzle:
    return {"signed": signed_m13, "dual": dual_m13}[game]() if game else m13(labelling or "siehler")


def _caption(puzzle: Puzzle) -> str | None:
    return {
        "m13": "Conway's M13",
        "m13-signed": "Signed M13",
        "m13-dual": "Dual M13",
        "m13:applet": "M13: the applet's labels",
        "m13:cem": "M13: the labels of Conway, Elkies and Martin",
    }.get(puzzle.name)


FAMILY = Family(
    name="m13",
    title="Conway's rule",
    rule="Any tile slides into the hole, and the other two tiles on their line swap.",
    pattern="m13(?::(siehler|applet|cem)|-(signed|dual))?",
    build=_variant,
    examples={
        "m13": "Siehler's labels, 1 to 13",
        "m13:applet": "the applet's labels, 0 to 12",
        "m13:cem": "the labels of Conway, Elkies and Martin, 0 to 12",
        "m13-signed": "the counters that swap are also turned over",
        "m13-dual": "counters on the lines as well as on the points",
    },
    aliases=("m13:siehler",),
    rank=2,
    heading="Conway's M13",
    gallery=("m13", "m13-signed", "m13-dual"),
    caption=_caption,
    rules={
        "m13-signed": "Any tile slides into the hole, and the other two tiles on their line swap "
        "and turn over.",
        "m13-dual": "One point (outside) and one line through it (inside) are empty, as in 13@L2. "
        "A tile on a point of the empty line slides to the empty point, or a tile on a line "
        "through the empty point slides to the empty line. The other two that could have made "
        "that slide swap.",
    },
)
