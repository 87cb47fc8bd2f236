"""Choosing a *base*: a few tiles whose cells decide a whole position.

A table of a whole puzzle tracks only those. Where all tiles differ they are a base of the loop
group: on an alternating group all the tiles but two, so odd arrangements take no room; on M13 five.
Otherwise they are whole colours, and the commonest is never needed.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise, permutations
from operator import mul
from typing import NamedTuple
from zlib import crc32

from slidegroup.groups.colourings import orbit_size
from slidegroup.groups.factor import Factor
from slidegroup.groups.pieces import Pieces, find_pieces
from slidegroup.groups.standard import Giant, Rotations
from slidegroup.model.labelling import classes_of, position_count
from slidegroup.model.loops import loop_group
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checked
from slidegroup.runtime.cache import derived
from slidegroup.tables.index.arrangements import MOST_ORDERED
from slidegroup.tables.index.completion import base_points, colour_group, element_sending
from slidegroup.tables.index.fibres import (
    LARGEST,
    MOST_ALIKE_ORDERED,
    Fibre,
    Orders,
    Twists,
    distinct,
)

# A layout's row holds 16-bit numbers.
MOST_POINTS = 65_535
# Each arrangement of this many base points is tried when a chain's layouts are counted.
_MOST_ORDERED_IN_CHAIN = 5
# Each twist of the whole fibre needs a plan for each word, so this many take some 50 MB.
_MOST_TWISTS = 7000
# Twists are sought among at most this many points, on pieces with at most this many faces.
_MOST_TWISTED_POINTS, _MOST_FACES = 512, 64
# A table that shuffles one word, a byte at a time.
_TABLE_BYTES = 8 * 8 * 256

# Tiles that are alike.
Colour = Sequence[int]


class Base(NamedTuple):
    """The tracked tiles, those of the fibre first, and the number of their layouts."""

    tiles: tuple[int, ...]
    fibre: Fibre
    layouts: int
    # The runs of alike tiles after the fibre's, as indices of `tiles`. Their cells are sorted.
    alike: tuple[range, ...] = ()
    # About the bytes that say what each step does to the fibre, where those may be many.
    plan_bytes: int = 0

    @property
    def words(self) -> int:
        return self.layouts * self.fibre.words

    @property
    def checksum(self) -> int:
        """Part of the name of a stored count, which would be misread under any other base.

        Users' checkpoints and folders carry this number, so the text must never change.
        """
        fibre = self.fibre
        text = f"Base(tiles={self.tiles}, ordered={fibre.width}, layouts={self.layouts})"
        if isinstance(fibre, Twists):
            pieces = fibre.pieces
            text += f"Twists(parts={fibre.parts}, inner={fibre.inner}, pieces=Pieces("
            text += f"fronts={pieces.fronts}, faces={pieces.faces}, points={pieces.points}))"
        elif fibre != distinct(fibre.width):
            text += f"Orders(parts={fibre.parts}, inner={fibre.inner})"
        return crc32(text.encode())

    def index_bytes(self, fan: int) -> int:
        """About the memory that building the index takes, with so many moves from a place."""
        return self.layouts * (2 * len(self.tiles) + 50 + 56 * fan) + self.plan_bytes


def every_tile(puzzle: Puzzle) -> Base:
    """A base in which each position is a layout. It needs no group, so they are not counted."""
    return _base(sorted(_colours(puzzle), key=len)[:-1], distinct(0), 0)


@derived
def pieces_of(puzzle: Puzzle) -> Pieces:
    """The sets of points that travel together, whether or not the rule names them."""
    moves = (move.shifts for move in puzzle.one_hole.moves())
    return find_pieces(puzzle.degree, moves, _MOST_FACES)


@derived
def mean_fan(puzzle: Puzzle) -> int:
    """About how many moves leave a place. The places of several holes are too many to list."""
    board, cells, holes = puzzle.one_hole, len(puzzle.cells), puzzle.hole.count
    fan = sum(1 for _ in board.moves()) / board.place_count
    return math.ceil(fan * holes * (cells - holes) / (cells - 1) if holes > 1 else fan)


@derived
def base_of(puzzle: Puzzle) -> Base:
    """The base whose index and bits take least room."""
    if puzzle.goal.is_unique:
        plain = plain_base(puzzle)
        choices = [plain, *_with_twists(puzzle, [[tile] for tile in plain.tiles])]
    else:
        colours = _telling_colours(puzzle)
        choices = [*_with_orders(puzzle, colours), *_with_twists(puzzle, colours)]
    fan = mean_fan(puzzle)

    def cost(base: Base) -> int:
        # A word is held a few times over. In a long coset it takes longer to shuffle, too.
        return base.index_bytes(fan) + (32 if base.fibre.span <= 2 else 96) * base.words

    return min(choices, key=cost)


@derived
def plain_base(puzzle: Puzzle) -> Base:
    """A base for tiles that all differ, whose fibre is the order of the first few.

    Those come from the factor of the group that puts most positions into each layout.
    """
    choices = [(*_arrangements(factor), factor) for factor in loop_group(puzzle).factors]
    choices.sort(key=lambda choice: -choice[0])
    tiles = tuple(factor.support[point] for *_, factor in choices for point in base_points(factor))
    arrangements, ordered = choices[0][:2] if choices else (1, 0)
    return Base(tiles, distinct(ordered), position_count(puzzle) // arrangements)


def _arrangements(factor: Factor) -> tuple[int, int]:
    """How many orders of a factor's first base points can occur, and how many points those are."""
    base = tuple(base_points(factor))
    if isinstance(factor.action, Giant | Rotations):
        ordered = min(len(base), MOST_ORDERED)
        return math.factorial(ordered), ordered
    ordered = min(len(base), _MOST_ORDERED_IN_CHAIN)
    starts = permutations(base[:ordered])
    return sum(element_sending(factor, s + base[ordered:]) is not None for s in starts), ordered


def _colours(puzzle: Puzzle) -> list[Colour]:
    colours, holes = defaultdict(list), set(puzzle.goal.holes)
    for tile, colour in enumerate(puzzle.goal.colours):
        if tile not in holes:
            colours[colour].append(tile)
    return list(colours.values())


def _telling_colours(puzzle: Puzzle) -> list[Colour]:
    """Enough colours to tell all positions apart. Rare ones and far-ranging ones come first."""
    room = {point: len(support) for support, _ in loop_group(puzzle).factors for point in support}
    colours = sorted(_colours(puzzle), key=lambda tiles: (len(tiles), -room.get(tiles[0], 0)))
    if len(classes_of(puzzle)) > 1:
        return colours[:-1]
    telling: list[Colour] = []
    told, total = puzzle.place_count, position_count(puzzle)
    for colour in checked(colours, 1):
        may_tell = told < total and not room.keys().isdisjoint(colour)
        if may_tell and (count := _layouts(puzzle, [*telling, colour])) > told:
            telling, told = [*telling, colour], count
    return telling


def _layouts(puzzle: Puzzle, sets: Sequence[Colour]) -> int:
    """In how many ways the hole and some sets of tiles can lie. With loose holes, at most."""
    group, number = colour_group(puzzle), {t: n for n, tiles in enumerate(sets) for t in tiles}
    starts = (
        [range(puzzle.degree)] if puzzle.goal.is_unique else [p.tiles for p in classes_of(puzzle)]
    )
    sizes = (orbit_size(group, [number.get(t, -1) for t in tiles]) for tiles in checked(starts, 1))
    return puzzle.place_count * sum(sizes)


def _with_orders(puzzle: Puzzle, colours: list[Colour]) -> Iterator[Base]:
    """A base for each number of colours in the fibre, and each number of those within a coset."""
    fan = mean_fan(puzzle)

    def most_rearrangements(tiles: int, layouts: int) -> int:
        # A slide takes one tile past some others, and a push a few in a row.
        usual = tiles ** (2 if puzzle.is_sliding else 3) if puzzle.graph else layouts * fan
        return min(math.factorial(tiles), usual + 1)

    yield _base(colours, distinct(0), position_count(puzzle))
    for count in range(1, len(colours) + 1):
        parts = tuple(map(len, colours[:count]))
        if sum(parts) > MOST_ALIKE_ORDERED or Orders(parts, 0).size > LARGEST:
            return
        layouts = _layouts(puzzle, [[*chain(*colours[:count])], *colours[count:]])
        for fibre in (Orders(parts, inner) for inner in range(1, count + 1)):
            shuffles = most_rearrangements(fibre.within.width, layouts)
            plans = most_rearrangements(fibre.width, layouts) * fibre.size // fibre.coset
            # A long coset's words each draw on a few others.
            tables = shuffles * (1 if fibre.is_by_parity else fibre.span * min(fibre.span, 4))
            if shuffles <= MOST_POINTS:
                size = _TABLE_BYTES * tables + (40 + 2 * fibre.width) * plans
                yield _base(colours, fibre, layouts)._replace(plan_bytes=size)


def _with_twists(puzzle: Puzzle, colours: list[Colour]) -> Iterator[Base]:
    """The base, if there is one, whose fibre has as many pieces' twists as fit."""
    if puzzle.degree > _MOST_TWISTED_POINTS or puzzle.goal.holes:
        return
    pieces = pieces_of(puzzle)
    # One face of each piece that can turn. A code is densest with the smallest digits first.
    tracked = Counter(pieces.points[tile] for tile in chain(*colours))
    face_of = {pieces.points[tiles[0]]: tiles for tiles in colours if len(tiles) == 1}
    turning = sorted((piece for piece in face_of if tracked[piece] == 1 < len(piece)), key=len)
    sizes = [*accumulate(map(len, turning), mul)]
    if turning := turning[: sum(size <= _MOST_TWISTS for size in sizes)]:
        twisted = [face_of[piece] for piece in turning]
        others = [colour for colour in colours if colour not in twisted]
        fibre = Twists(tuple(map(len, turning)), sum(size <= 64 for size in sizes), pieces)
        layouts = _layouts(puzzle, [*turning, *others])
        base = _base([*twisted, *others], fibre, layouts)
        yield base._replace(
            plan_bytes=40 * fibre.words * min(fibre.size, layouts * mean_fan(puzzle))
        )


def _base(colours: list[Colour], fibre: Fibre, layouts: int) -> Base:
    runs = (range(*ends) for ends in pairwise(accumulate(map(len, colours), initial=0)))
    alike = tuple(run for run in runs if run.start >= fibre.width and len(run) > 1)
    return Base(tuple(chain(*colours)), fibre, layouts, alike)
