"""The named twisty puzzles: cubes of any size, the Pyraminx, the Skewb and the Megaminx."""

import math
from collections.abc import Mapping
from functools import partial

from slidegroup.families.cube import ROTATIONS, cube
from slidegroup.families.family import Family
from slidegroup.families.solids import (
    CUBE,
    DODECAHEDRON,
    TETRAHEDRON,
    HalfSpace,
    Solid,
    Vector,
    dot,
)
from slidegroup.families.turning import Piece, Rotation, Turn, Twisty, outer_pieces, twisty_puzzle
from slidegroup.model.holding import Word
from slidegroup.model.puzzle import Puzzle


def twisty(name: str) -> Puzzle:
    """The puzzle of a name.

    >>> import slidegroup as sg
    >>> print(sg.apply("2x2x2", "U"))
    UBR URF ULB UFL DFR DLF DRB DBL
    """
    if name in _OTHERS:
        return twisty_puzzle(name, _OTHERS[name]())
    size = int(name.partition("x")[0])
    return twisty_puzzle(f"{size}x{size}x{size}", cube(size))


def _pyraminx() -> Twisty:
    """Its tips never affect the rest, so they are no pieces, and are counted apart."""
    corners = {"U": "FLR", "L": "FDL", "R": "FDR", "B": "DLR"}
    turns = {name: Turn(Rotation(tuple(sides), 3)) for name, sides in corners.items()}
    return Twisty(
        TETRAHEDRON,
        [*outer_pieces(TETRAHEDRON, 2), *outer_pieces(TETRAHEDRON, 3)],
        partial(_facets, TETRAHEDRON, turns, 1 / 3, 5 / 3),
        turns,
        "single",
        {f"{name}v": turn.rotation for name, turn in turns.items()},
        aliases={"y": [("Uv", 1)]},
        tips={name.lower(): name for name in turns},
    )


def _skewb() -> Twisty:
    """The generators keep four corners on their cells. Players hold URF still, and turn the other
    half of the cube, B, in place of the half that has it, F."""
    corners = {"U": "UBL", "L": "DFL", "R": "DBR", "F": "UFR"}
    turns = {name: Turn(Rotation(tuple(sides), 3)) for name, sides in corners.items()}
    return Twisty(
        CUBE,
        [*outer_pieces(CUBE, 3), *outer_pieces(CUBE, 1)],
        partial(_facets, CUBE, turns, 0, math.inf),
        turns,
        "single",
        ROTATIONS | {"Fv": turns["F"].rotation},
        aliases={"B": [("F", 1), ("Fv", -1)]},
        spoken=("R", "U", "L", "B"),
    )


def _megaminx() -> Twisty:
    """In a scramble, R++ and D++ turn all but the faces L and U by two fifths."""
    solid = DODECAHEDRON
    # The middle of a face's corner lies 0.79 along its axis, and that of the next edge 0.53.
    turns = {side: Turn(Rotation((side,), 5), 0.7) for side in solid.colours}
    aliases: dict[str, Word] = {"y": [("Uv", 1)]}
    for name, still in (("R", "L"), ("D", "U")):
        aliases[f"{name}++"] = [(still, 2), (f"{still}v", -2)]
        aliases[f"{name}--"] = [(still, -2), (f"{still}v", 2)]
    return Twisty(
        solid,
        [piece for sides in (3, 2, 1) for piece in outer_pieces(solid, sides)],
        partial(_facets, solid, turns, 0.74, math.inf),
        turns,
        "multi",
        {f"{name}v": turn.rotation for name, turn in turns.items()},
        aliases,
    )


def _facets(
    solid: Solid, turns: Mapping[str, Turn], cut: float, tip: float, piece: Piece, side: str
) -> list[list[Vector]]:
    """What is left of a side by a `cut` along each turn's axis, and by one that parts a `tip`."""
    axes = [(solid.towards(rotation.sides), beyond) for rotation, beyond in turns.values()]
    cuts = [_past(a, cut) if dot(piece.middle, a) > beyond else (a, cut) for a, beyond in axes]
    if len(piece.sides) < 3 or tip == math.inf:
        return [solid.part(side, cuts)]
    return [
        solid.part(side, [*cuts, end]) for end in (_past(piece.middle, tip), (piece.middle, tip))
    ]


def _past(direction: Vector, distance: float) -> HalfSpace:
    return [-part for part in direction], -distance


def _size(name: str) -> tuple[int, int]:
    """At least so many cells, and stickers that all the moves shift."""
    size = int(name.partition("x")[0]) if name not in _OTHERS else 2
    return 6 * (size - 1) ** 2, 6 * (size - 1) ** 3


def _groups(name: str) -> list[str] | None:
    sides = name.split("x")
    is_cube = len(sides) == 3 and len(set(sides)) == 1 and sides[0].isdecimal()
    return [name] if is_cube or name in _OTHERS else None


def _caption(puzzle: Puzzle) -> str | None:
    if puzzle.name in _TITLES or not _groups(puzzle.name):
        return _TITLES.get(puzzle.name)
    return puzzle.name.replace("x", " \N{MULTIPLICATION SIGN} ") + " cube"


_OTHERS = {"pyraminx": _pyraminx, "skewb": _skewb, "megaminx": _megaminx}
_TITLES = {"2x2x2": "Pocket Cube", "3x3x3": "Rubik's Cube"} | {n: n.title() for n in _OTHERS}

FAMILY = Family(
    name="twisty",
    title="Twisty puzzles",
    rule="Part of the solid turns about an axis. Each move is clockwise for a player who looks "
    "at the face that it names, and Rw turns two layers.",
    pattern=_groups,
    size=_size,
    build=twisty,
    largest="56x56x56",
    examples={
        "2x2x2": "the Pocket Cube, turned by U, F and R",
        "3x3x3": "Rubik's Cube, in face turns",
        "4x4x4": "a cube of any size, in turns of outer blocks",
        "pyraminx": "the tetrahedron; turns of its tips are listed apart",
        "skewb": "turned about one tetrahedron of corners",
        "megaminx": "twelve faces",
    },
    rank=7,
    gallery=("2x2x2", "3x3x3", "pyraminx", "skewb", "megaminx"),
    caption=_caption,
    rules={
        "2x2x2": "U, F and R turn the upper, front and right layers a quarter turn clockwise. "
        "The cube is unfolded, with the front where its arms cross.",
        "3x3x3": "U, D, F, B, R and L turn the upper, lower, front, back, right and left faces a "
        "quarter turn clockwise. The cube is unfolded, with the front where its arms cross.",
        "pyraminx": "U, L, R and B turn the upper, left, right and back corners, with their edges, "
        "a third of a turn clockwise. The solid is unfolded, with the front in the middle.",
        "skewb": "U, L, R and F turn half of the cube a third of a turn clockwise, about the "
        "corners UBL, DFL, DBR and UFR. It is unfolded, with the front where its arms cross.",
        "megaminx": "Each move turns the face that it names a fifth of a turn clockwise. The solid "
        "is unfolded into two flowers, with F in the middle of the left one, and U above F.",
    },
)
