"""The sets of pieces that the moves of a puzzle with no hole mix, and what players call them.

Where the puzzle's file says what its pieces are, those are used. Otherwise it has only stickers,
and the pieces are found from the moves.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from slidegroup.groups.orbits import orbits_of
from slidegroup.groups.permutation import Colouring, Images, compose
from slidegroup.groups.pieces import Piece, find_pieces
from slidegroup.model.generators import Generators
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.cache import derived
from slidegroup.runtime.text import listed, quote

# What a piece shows on each of its faces in turn. A face has one colour for each of its stickers.
Look = tuple[Images, ...]

# A set is called by all its cells if they are no more than this, and otherwise by its first.
_MOST_CELLS_NAMED = 4
# The vertices of the regular solids that have three faces at each.
_CORNER_COUNTS = (4, 8, 20)


class PieceSet(NamedTuple):
    """Pieces that can take each other's places.

    `orbits` has each piece's stickers in twist order. There are several such lists if the pieces
    have stickers that never change places, as the two sides of a 4x4x4's edge pieces do not.
    """

    orbits: tuple[Sequence[Piece], ...]
    # Such as `corner`.
    kind: str
    # Such as `the corners`, or `the centres in the orbit of 11`.
    name: str

    @property
    def size(self) -> int:
        return len(self.orbits[0])

    @property
    def faces(self) -> int:
        """In how many ways a piece can be turned."""
        return len(self.orbits[0][0])

    def stickers(self, piece: int) -> list[int]:
        return [sticker for orbit in self.orbits for sticker in orbit[piece]]

    def looks(self, colours: Colouring) -> list[Look]:
        return [
            tuple(zip(*(compose(part, colours) for part in parts), strict=True))
            for parts in zip(*self.orbits, strict=True)
        ]


@derived
def piece_sets(puzzle: Puzzle) -> list[PieceSet]:
    """The pieces that move or turn. The puzzle must be given by generators.

    >>> import slidegroup as sg
    >>> [(each.name, each.size, each.faces) for each in piece_sets(sg.read_puzzle("2x2x2"))]
    [('the corners', 7, 3)]
    """
    rule = puzzle.generators
    assert rule is not None
    moves = rule.in_play
    found = list(_declared(puzzle, rule, moves) if puzzle.faces > 1 else _found(rule, moves))
    kinds = Counter(each.kind for each in found)
    return [each._replace(name=_name(puzzle, each, kinds[each.kind] == 1)) for each in found]


def _declared(puzzle: Puzzle, rule: Generators, moves: Sequence[Images]) -> Iterator[PieceSet]:
    cell_of = [puzzle.cell_of(point) for point in range(puzzle.degree)]
    on_cells = [compose(compose(puzzle.fronts, images), cell_of) for images in moves]
    for cells in orbits_of(range(len(puzzle.cells)), on_cells):
        front = puzzle.fronts[cells[0]]
        if any(images[front] != front for images in moves):
            pieces = [tuple(puzzle.points_of(cell)) for cell in cells]
            yield PieceSet((pieces,), rule.kinds[cells[0]], "")


def _found(rule: Generators, moves: Sequence[Images]) -> Iterator[PieceSet]:
    copies = defaultdict[int, list[Sequence[Piece]]](list)
    for orbit in find_pieces(len(moves[0]), map(enumerate, moves)).orbits:
        # Two points that change places are more naturally two tiles than one piece that flips.
        is_pair = len(orbit.stickers) == 2
        copies[orbit.original].append([(p,) for p in orbit.stickers] if is_pair else orbit.pieces)
    shapes = [(len(each[0]), len(each) * len(each[0][0])) for each in copies.values()]
    is_a_solid = any((count, 3) in shapes for count in _CORNER_COUNTS)
    for orbits, (count, stickers) in zip(copies.values(), shapes, strict=True):
        kind = rule.kinds[orbits[0][0][0]]
        if stickers > 1:
            kind = "ring" if count == 1 else "piece"
        # A cuber's words are used only where the corners show that they fit.
        if is_a_solid and (count, stickers) in [(corners, 3) for corners in _CORNER_COUNTS]:
            kind = "corner"
        elif is_a_solid and count % 6 == 0 and stickers < 3:
            kind = "edge" if stickers == 2 else "centre"
        elif is_a_solid and (count, stickers) == (3, 2):
            kind = "centre pair"
        yield PieceSet(tuple(orbits), kind, "")


def _name(puzzle: Puzzle, pieces: PieceSet, is_only_set: bool) -> str:
    noun = f"the {pieces.kind}{'s' * (pieces.size > 1)}"
    if is_only_set and (pieces.size > 1 or puzzle.faces == 1):
        return noun
    cells = sorted(
        {puzzle.cell_of(p) for piece in range(pieces.size) for p in pieces.stickers(piece)}
    )
    names = [quote(puzzle.cells[cell]) for cell in cells]
    if len(cells) <= _MOST_CELLS_NAMED:
        return f"{noun} on {listed(names)}"
    return f"{noun} in the orbit of {names[0]}"
