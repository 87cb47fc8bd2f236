"""Sorts orbits into parts: rings, sets of pieces that a giant permutes, and the rest.

A set of pieces becomes a part only with a proof that the group holds its whole *core*: every even
permutation of the pieces, with every choice of twists that add up to nothing, while all other
points stay still. The proof has three steps.

1. The group permutes the n pieces as A_n or S_n, with n at least 5. Jordan's theorem shows this,
   or the order of a stabiliser chain where n is less than 8.
2. Take a prime p that does not divide the number of ways in which a piece can lie. Some element
   permutes the pieces by a p-cycle, and a power of it twists no other piece. If two such cycles
   can overlap in just one piece, their commutator is a plain 3-cycle of pieces. (For p = 2, two
   exchanges stand in for the cycle.) The conjugates of that 3-cycle generate the core, as far as
   these pieces go.
3. For each other orbit, the elements that leave it still make every even permutation of the
   pieces. As A_n is perfect, commutators of such elements do so while leaving all the others still.
   Those form a normal subgroup, which therefore holds the core.

Step 3 holds by itself for a smaller orbit, for a ring, and for other pieces that are not in step
with these. The exception is n = 6, where an outer automorphism could tie two sets together. In all
the remaining cases, one element that leaves the orbit still and moves a piece is the proof.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from slidegroup.groups.chain import Chain
from slidegroup.groups.imprimitivity import aligned, smallest_blocks
from slidegroup.groups.normal import derived_subgroup, normal_closure
from slidegroup.groups.orbits import orbit_of
from slidegroup.groups.permutation import Images, compose, inverse, order_of, power, restrict
from slidegroup.groups.pieces import (
    Matcher,
    Piece,
    Steps,
    orbits_with_pieces,
    piece_steps,
    steps_of,
)
from slidegroup.groups.sampling import mixed_elements
from slidegroup.groups.standard import LEAST_JORDAN_DEGREE, Giant, Rotations, jordan_prime
from slidegroup.groups.twists import twist_group
from slidegroup.groups.wreath import Wreath, places_of, split
from slidegroup.runtime.budget import checked

# From here on the alternating groups are simple.
_FEWEST_PIECES = 5
# How many elements are tried in the search for one that proves step 3.
_WITNESSES = 200


class Part(NamedTuple):
    """Some of the points, and a group on them that holds all that the moves do there.

    `action` numbers the points of `support` from 0, in the order given.
    """

    support: tuple[int, ...]
    action: Giant | Rotations | Wreath | Chain


def find_parts(generators: Sequence[Images]) -> tuple[list[Part], tuple[int, ...]]:
    """The rings and the sets of pieces, and then the points that are in neither."""
    degree, steps = len(generators[0]), steps_of(map(enumerate, generators))
    rings: list[Part] = []
    others: list[tuple[int, ...]] = []
    matcher, in_step = Matcher(), defaultdict[int, list[Sequence[Piece]]](list)
    for number, orbit in enumerate(checked(orbits_with_pieces(steps), 1)):
        if len(orbit.pieces) == 1:
            rings.append(Part(orbit.stickers, Rotations(orbit.faces)))
        elif pieces := _pieces_under_a_giant(orbit.pieces, steps):
            leader, partners = matcher.match(number, piece_steps(pieces, steps))
            in_step[leader].append([pieces[partners[piece]] for piece in range(len(pieces))])
        else:
            others.append(orbit.stickers)
    sets: list[tuple[Part, list[Piece]]] = []
    for orbits in checked(in_step.values(), 1):
        whole = [sum(parts, ()) for parts in zip(*orbits, strict=True)]
        if part := _with_twists(whole, steps):
            sets.append((part, whole))
        else:
            others += [sum(pieces, ()) for pieces in orbits]
    sixes = [part.support for part, pieces in sets if len(pieces) == 6]
    parts = [
        part
        for part, pieces in sets
        if all(
            _moves_without(pieces, other, steps)
            for other in others + sixes * (len(pieces) == 6)
            if len(other) >= len(pieces) and other != part.support
        )
    ] + rings
    placed = {point for part in parts for point in part.support}
    return parts, tuple(point for point in range(degree) if point not in placed)


def _acting_on(points: Sequence[int], steps: Steps) -> list[Images]:
    """The different things that the moves do to some points, numbered in the order given."""
    number = {point: index for index, point in enumerate(points)}
    moves = defaultdict[int, list[int]](lambda: list(range(len(points))))
    for index, point in enumerate(points):
        for move, image in steps[point].items():
            moves[move][index] = number[image]
    return list(dict.fromkeys(map(tuple, moves.values())))


def _pieces_under_a_giant(pieces: Sequence[Piece], steps: Steps) -> Sequence[Piece] | None:
    """Step 1. Joins pieces into larger blocks until a giant permutes them, if one ever does."""
    while len(pieces) >= _FEWEST_PIECES:
        size = len(pieces)
        moves = _acting_on(range(size), piece_steps(pieces, steps))
        if size < LEAST_JORDAN_DEGREE:
            return pieces if 2 * Chain(size, moves).order >= math.factorial(size) else None
        if jordan_prime(size, moves):
            return pieces
        if (blocks := smallest_blocks(moves)) is None:
            return None
        pieces = [sum(compose(block, pieces), ()) for block in blocks]
    return None


def _with_twists(pieces: Sequence[Piece], steps: Steps) -> Part | None:
    """Step 2, and the group of the twists. None if the proof does not apply to these pieces."""
    size, faces = len(pieces), len(pieces[0])
    support = tuple(sticker for piece in pieces for sticker in piece)
    if faces == 1:
        return Part(support, Giant(size, alternating=False))
    support = compose(aligned(_acting_on(support, steps), faces), support)
    moves = _acting_on(support, steps)
    if not (twists := twist_group(faces, (t for move in moves for t in split(move, faces)[1]))):
        return None
    if (ways := twists.order) == 1:
        return Part(support, Wreath(size, twists, twists))
    if not (ways % 2 and size >= 7) and not any(
        ways % prime and 2 * prime <= size + 1 for prime in (3, 5, 7, 11, 13)
    ):
        return None
    # A twist that all pieces share would hide in the numbering of their faces. These powers have no
    # such twist, so the faces are numbered afresh by them.
    powers: list[Images] = []
    for element in mixed_elements(moves):
        powers.append(power(element, ways))
        if len({point // faces for point in orbit_of(0, powers)}) == size:
            break
    support = compose(aligned(powers, faces), support)
    differences = {
        compose(inverse(twist), each[0]): 0
        for move in _acting_on(support, steps)
        for each in [split(move, faces)[1]]
        for twist in set(each)
    }
    free = normal_closure(twists, differences)
    if free.order < ways and derived_subgroup(twists).order > 1:
        return None
    return Part(support, Wreath(size, twists, free))


def _moves_without(pieces: Sequence[Piece], others: Sequence[int], steps: Steps) -> bool:
    """Step 3: whether an element is found that moves a piece and leaves some other points still."""
    size, faces = len(pieces), len(pieces[0])
    moves = _acting_on([*(sticker for piece in pieces for sticker in piece), *others], steps)
    elsewhere = range(size * faces, len(moves[0]))
    return any(
        order_of(restrict(element, elsewhere)) % order_of(places_of(element[: size * faces], faces))
        for element in islice(mixed_elements(moves), _WITNESSES)
    )
