"""The NxNxN cube, in the notation of the World Cube Association.

An odd cube is held by its centres. An even one has none that stay, and is held by the corner DBL,
so its generators turn only blocks that begin at U, F or R.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import product

from slidegroup.families.generated import require_room
from slidegroup.families.solids import CUBE, Vector
from slidegroup.families.turning import Piece, Rotation, Turn, Twisty, outer_pieces
from slidegroup.model.holding import Word
from slidegroup.runtime.errors import InputError

_OPPOSITE = dict(zip("UFRDBL", "DBLUFR", strict=True))
# The whole cube turns as these faces do, and the middle slices as those.
ROTATIONS = {"x": Rotation(("R",), 4), "y": Rotation(("U",), 4), "z": Rotation(("F",), 4)}
_SLICES = {"M": "L", "E": "D", "S": "F"}


def cube(size: int) -> Twisty:
    """A move turns an outer block of layers by any angle."""
    if size < 2:
        raise InputError("a cube has 2 layers or more")
    require_room(6 * size * size, 9 * size)
    if size % 2:
        blocks = [(face, depth) for depth in range(1, size // 2 + 1) for face in "UFRDBL"]
    else:
        blocks = [(face, depth) for depth in range(1, size) for face in "UFR"]
    generators = {
        _block(face, depth): Turn(Rotation((face,), 4), 1 - 2 * depth / size)
        for face, depth in blocks
    }
    # Players turn the thinner of the two blocks on either side of a cut.
    thinner = [
        (face, depth) if 2 * depth <= size else (_OPPOSITE[face], size - depth)
        for face, depth in blocks
    ]
    spoken = tuple(_block(*block) for block in thinner) if size > 2 and thinner != blocks else ()
    pieces = [piece for sides in (3, 2, 1) for piece in _pieces(size, sides)]
    aliases = dict(_aliases(size, generators))
    return Twisty(
        CUBE, pieces, partial(_square, size), generators, "multi", ROTATIONS, aliases, spoken
    )


def _block(face: str, depth: int) -> str:
    """`R`, `Rw`, `3Rw`: the turn of so many layers from a face."""
    return face if depth == 1 else f"{depth if depth > 2 else ''}{face}w"


def _aliases(size: int, generators: dict[str, Turn]) -> Iterator[tuple[str, Word]]:
    """The blocks that are no generators; `r` for `Rw`; `2R` for the second layer; M, E and S."""

    def block(face: str, depth: int, exponent: int = 1) -> Word:
        if (name := _block(face, depth)) in generators:
            return [(name, exponent)]
        # Turn the rest of the cube the other way, and then the whole cube back.
        axis = "yzxyzx"["UFRDBL".index(face)], exponent if face in "UFR" else -exponent
        return [(_block(_OPPOSITE[face], size - depth), exponent), axis]

    for depth, face in product(range(1, size), "UFRDBL"):
        if _block(face, depth) not in generators:
            yield _block(face, depth), block(face, depth)
        if depth > 1:
            yield f"{depth}{face}", block(face, depth) + block(face, depth - 1, -1)
        if depth == 2:
            yield from ((name, block(face, 2)) for name in (face.lower(), f"2{face}w"))
    for name, face in _SLICES.items() if size % 2 else ():
        yield name, block(face, size // 2 + 1) + block(face, size // 2, -1)


def _pieces(size: int, sides: int) -> Iterator[Piece]:
    """The pieces that show so many sides.

    One that is off the middle of its edge or face is also named by the layers that it lies in:
    `UFr` is in the second from the right, and `UF3r` in the third.
    """
    # Each layer's middle, on a cube that reaches from -1 to 1.
    outer, *inner, _ = ((size - 1 - 2 * layer) / size for layer in range(size))
    for piece in outer_pieces(CUBE, sides):
        free = [face for face in "UFR" if {face, _OPPOSITE[face]}.isdisjoint(piece.sides)]
        for offsets in product(inner, repeat=len(free)):
            along = dict.fromkeys(piece.sides, outer) | dict(zip(free, offsets, strict=True))
            middle = [sum(CUBE.normals[f][axis] * along[f] for f in along) for axis in range(3)]
            name = piece.name
            for face, offset in zip(free, offsets, strict=True):
                layer = round((size + 1 - abs(offset) * size) / 2)
                letter = (face if offset > 0 else _OPPOSITE[face]).lower()
                name += f"{layer if layer > 2 else ''}{letter}" if offset else ""
            yield Piece(name, piece.sides, middle)


def _square(size: int, piece: Piece, side: str) -> list[list[Vector]]:
    """The corners of a sticker: the whole side, shrunk and moved onto its piece."""
    return [
        [
            [m + c / size for m, c in zip(piece.middle, corner, strict=True)]
            for corner in _outline(side)
        ]
    ]


@cache
def _outline(side: str) -> list[Vector]:
    return CUBE.part(side, [])
