"""A twisty puzzle from its solid: where turns and rotations take the stickers, and its net.

A piece is named by the sides of the solid that it shows, clockwise. A turn is a rotation of the
solid, made only by the pieces beyond a cut across its axis.
"""

import cmath
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from slidegroup.families.generated import Cell, generated
from slidegroup.families.solids import NEARLY, Solid, Vector, cross, dot, rotated
from slidegroup.groups.orbits import orbit_of
from slidegroup.groups.permutation import Images, compose, identity
from slidegroup.model.drawing import Drawing, Sticker
from slidegroup.model.holding import Holding, Word
from slidegroup.model.moves import Metric
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checked
from slidegroup.runtime.traversal import search_tree

_KINDS = {1: "centre", 2: "edge", 3: "corner"}


class Piece(NamedTuple):
    name: str
    sides: tuple[str, ...]
    # Any point within it, provided that rotations take those of pieces to each other.
    middle: Vector


class Rotation(NamedTuple):
    """One step clockwise, for a player who looks at the place where some sides meet."""

    sides: tuple[str, ...]
    order: int


class Turn(NamedTuple):
    """A rotation, made by the pieces whose middles lie further along its axis than `beyond`."""

    rotation: Rotation
    beyond: float = 0


class Twisty(NamedTuple):
    """All that is particular to one twisty puzzle."""

    solid: Solid
    pieces: Sequence[Piece]
    # The corners of a piece's sticker on one side. If it has a tip, that is a first facet.
    facets: Callable[[Piece, str], list[list[Vector]]]
    generators: Mapping[str, Turn]
    metric: Metric
    # By their names. Together they must give every rotation of the solid.
    rotations: Mapping[str, Rotation]
    # The other turns that players write, and the ones for answers. `Holding` describes both.
    aliases: Mapping[str, Word]
    spoken: tuple[str, ...] = ()
    # For each turn of a tip, the generator that turns its corner.
    tips: Mapping[str, str] = {}


def twisty_puzzle(name: str, toy: Twisty) -> Puzzle:
    """The puzzle, with its net and the ways that it can be held."""
    stickers = [(piece, side) for piece in toy.pieces for side in piece.sides]
    asked = {*toy.rotations.values(), *(turn.rotation for turn in toy.generators.values())}
    whole = {rotation: _rotated(toy.solid, stickers, rotation) for rotation in asked}
    generators = {}
    for move, (rotation, beyond) in checked(toy.generators.items(), 1):
        axis = toy.solid.towards(rotation.sides)
        moved = zip(stickers, whole[rotation], strict=True)
        generators[move] = tuple(
            image if dot(piece.middle, axis) > beyond else point
            for point, ((piece, _), image) in enumerate(moved)
        )
    net = tuple(_sticker(toy, piece, side) for piece, side in checked(stickers, 64))
    # Centres of one colour are alike, and every other piece differs from the rest.
    marks = tuple(
        piece.name + "'" * face if piece.sides[1:] else piece.sides[0]
        for piece in toy.pieces
        for face in range(len(piece.sides))
    )
    named = {label: whole[rotation] for label, rotation in toy.rotations.items()}
    return generated(
        name,
        [Cell(piece.name, len(piece.sides), _KINDS[len(piece.sides)]) for piece in toy.pieces],
        generators,
        metric=toy.metric,
        marks=marks,
        drawing=Drawing(stickers=net),
        holding=_holding(toy, generators, named, net, marks),
    )


def outer_pieces(solid: Solid, size: int) -> Iterator[Piece]:
    """The corners, the edges or the centres: one piece wherever so many sides meet."""
    first, *others = (solid.towards([side]) for side in solid.normals)
    adjacent = max(dot(first, other) for other in others)
    for sides in combinations(solid.normals, size):
        normals = [solid.towards([side]) for side in sides]
        if all(dot(a, b) > adjacent - NEARLY for a, b in combinations(normals, 2)):
            is_clockwise = size < 3 or dot(cross(*normals[:2]), normals[2]) < 0
            sides = sides if is_clockwise else (sides[0], sides[2], sides[1])
            joint = "_" * any(side[1:] for side in solid.normals)
            yield Piece(joint.join(sides), sides, solid.towards(sides))


def _rotated(solid: Solid, stickers: Sequence[tuple[Piece, str]], rotation: Rotation) -> Images:
    """Where each sticker goes when the whole solid turns."""
    axis, angle = solid.towards(rotation.sides), -math.tau / rotation.order
    side_at = {_rounded(normal): side for side, normal in solid.normals.items()}
    onto = {
        s: side_at[_rounded(rotated(normal, axis, angle))] for s, normal in solid.normals.items()
    }
    point_at = {(_rounded(piece.middle), side): p for p, (piece, side) in enumerate(stickers)}
    return tuple(
        point_at[_rounded(rotated(piece.middle, axis, angle)), onto[side]]
        for piece, side in checked(stickers)
    )


def _rounded(vector: Vector) -> Vector:
    return round(vector[0], 5), round(vector[1], 5), round(vector[2], 5)


def _sticker(toy: Twisty, piece: Piece, side: str) -> Sticker:
    """Each facet begins at its corner that is furthest out along its piece. Of two that are as far
    out, it takes the one that is further round the side, so that turns keep the sequence."""
    round_the_side = cross(toy.solid.towards([side]), piece.middle)
    facets = []
    for corners in toy.facets(piece, side):
        heights = [dot(c, piece.middle) + dot(c, round_the_side) / 1000 for c in corners]
        first = heights.index(max(heights))
        facets.append(tuple(toy.solid.on_net(side, c) for c in corners[first:] + corners[:first]))
    return Sticker(toy.solid.colours[side], tuple(facets))


def _holding(
    toy: Twisty,
    generators: Mapping[str, Images],
    named: Mapping[str, Images],
    net: Sequence[Sticker],
    marks: tuple[str, ...],
) -> Holding:
    steps, moves = list(dict.fromkeys(named.values())), list(generators.values())
    rotations = tuple(search_tree(identity(len(net)), lambda r: [compose(r, s) for s in steps]))
    cells, start = {}, 0
    for piece in toy.pieces:
        cells[piece.name] = range(start, start := start + len(piece.sides))
    staying = [c for c in cells.values() if all(images[c.start] in c for images in moves)]
    held = {point: frozenset(orbit_of(point, moves)) for cell in staying for point in cell}
    tips = {
        tip: next(cell for cell in staying if generators[turn][cell.start] != cell.start)
        for tip, turn in toy.tips.items()
    }
    return Holding(
        generators,
        rotations,
        {label: rotations.index(images) for label, images in named.items()},
        toy.aliases,
        toy.spoken,
        held,
        tuple(side for piece in toy.pieces for side in piece.sides),
        {side: _as_listed(toy, net, side) for side in toy.solid.colours},
        marks,
        tips,
    )


def _as_listed(toy: Twisty, net: Sequence[Sticker], side: str) -> tuple[int, ...]:
    """A side's stickers in the sequence in which they are written: row by row, as on the net.

    A pentagon has no rows. It has its centre first, and then goes clockwise from its edge with U or
    D, or on those two sides with F or B.
    """
    pieces = [(piece, own) for piece in toy.pieces for own in piece.sides]
    points = {point: piece.sides for point, (piece, own) in enumerate(pieces) if own == side}
    shapes = {point: net[point].facets[-1] for point in points}
    shapes |= {len(net) + point: net[point].facets[0] for point in points if net[point].facets[1:]}
    middles = {p: sum(complex(*c) for c in shape) / len(shape) for p, shape in shapes.items()}
    if len(toy.solid.normals) <= 6:
        rows = {p: min(y for _, y in s) + max(y for _, y in s) for p, s in shapes.items()}
        return tuple(sorted(shapes, key=lambda p: (round(rows[p], 5), middles[p].real)))
    centre, *ring = sorted(points, key=lambda point: len(points[point]))
    first = next(p for other in "UDFB" for p in ring if {*points[p]} - {side} == {other})
    spokes = {p: (middles[p] - middles[centre]) / (middles[first] - middles[centre]) for p in ring}
    return centre, *sorted(ring, key=lambda p: (cmath.phase(spokes[p]) + 0.1) % math.tau)
