"""Pieces, found from the moves alone: sets of stickers that travel together and can only turn.

Everything here rests on one search. Suppose that a map between points commutes with every move.
Then the image of one point decides the images of its whole orbit, so the map is found, or shown
not to exist, by following the moves from that point.

- Such a map from an orbit to itself turns every piece in place, so its cycles are the pieces.
- Such a map between two orbits shows that one is a copy of the other, sticker for sticker.
- Such a map between the pieces of two orbits shows that they move in step.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from slidegroup.groups.orbits import connected_sets, orbit_of
from slidegroup.groups.permutation import Images, cycle_through
from slidegroup.runtime.budget import checked

# The stickers of one piece. Where pieces turn, each sticker is one turn on from the one before.
Piece = tuple[int, ...]
# For each point, the numbers of the moves that shift it, each with the point's image.
Steps = Mapping[int, Mapping[int, int]]


class Orbit(NamedTuple):
    """The pieces that one orbit of stickers falls into.

    `leader` is the number of the first orbit whose pieces move in step with these. Their pieces
    are listed in the same order, so piece k of each is part of one physical piece. `original` is
    the number of the first orbit that these stickers copy exactly, twists included. Both are the
    orbit's own number if there is no earlier one.
    """

    pieces: tuple[Piece, ...]
    leader: int
    original: int

    @property
    def faces(self) -> int:
        """How many stickers of this orbit each piece has, and so in how many ways it can lie."""
        return len(self.pieces[0])

    @property
    def stickers(self) -> tuple[int, ...]:
        return tuple(sticker for piece in self.pieces for sticker in piece)


class Pieces:
    """The orbits of the points that move, by least point. Any other point is a piece by itself."""

    def __init__(self, degree: int, orbits: tuple[Orbit, ...]):
        self.degree, self.orbits = degree, orbits

    @cached_property
    def points(self) -> tuple[Piece, ...]:
        """For each point, the stickers of its piece that lie in its orbit, in twist order."""
        piece_of = {p: piece for orbit in self.orbits for piece in orbit.pieces for p in piece}
        return tuple(piece_of.get(point, (point,)) for point in range(self.degree))

    @cached_property
    def fronts(self) -> Images:
        """For each point, the first sticker of its piece."""
        return tuple(piece[0] for piece in self.points)

    @cached_property
    def faces(self) -> Images:
        """For each point, how many turns it lies from its piece's first sticker."""
        return tuple(piece.index(point) for point, piece in enumerate(self.points))

    @cached_property
    def anchors(self) -> Images:
        """For each point, one sticker that stands for all those that are fastened to it.

        Points have the same anchor if the place of one tells the place of the other. So a search
        needs to follow only one sticker for each anchor.
        """
        anchors = list(range(self.degree))
        for orbit in self.orbits:
            for piece, first in zip(orbit.pieces, self.orbits[orbit.original].pieces, strict=True):
                for sticker in piece:
                    anchors[sticker] = first[0]
        return tuple(anchors)

    @cached_property
    def in_step(self) -> tuple[tuple[Orbit, ...], ...]:
        """The orbits, gathered into sets whose pieces move in step. The leader comes first."""
        sets = defaultdict(list)
        for orbit in self.orbits:
            sets[orbit.leader].append(orbit)
        return tuple(map(tuple, sets.values()))


def find_pieces(
    degree: int, moves: Iterable[Iterable[tuple[int, int]]], most_faces: int | None = None
) -> Pieces:
    """The pieces of a puzzle. Each move is given as pairs of a point and its image.

    So a move may be `enumerate(images)`, or only the pairs that it shifts. An orbit that is just
    one ring counts as one piece that turns in place. If pieces would have more than `most_faces`
    faces, they are split into equal smaller ones.

    >>> flip_and_swap, cycle = (3, 2, 0, 1, 4, 5), (2, 3, 4, 5, 0, 1)
    >>> find_pieces(6, map(enumerate, [flip_and_swap, cycle])).orbits
    (Orbit(pieces=((0, 1), (2, 3), (4, 5)), leader=0, original=0),)
    """
    return Pieces(degree, orbits_with_pieces(steps_of(moves), most_faces))


def orbits_with_pieces(steps: Steps, most_faces: int | None = None) -> tuple[Orbit, ...]:
    orbits: list[Orbit] = []
    originals, leaders = Matcher(), Matcher()
    for stickers in _orbits(steps):
        number = len(orbits)
        original, copy = originals.match(number, {point: steps[point] for point in stickers})
        if original != number:
            pieces = tuple(tuple(copy[p] for p in piece) for piece in orbits[original].pieces)
            orbits.append(Orbit(pieces, orbits[original].leader, original))
            continue
        pieces, leader = _turning_pieces(stickers, steps, most_faces), number
        if len(pieces) > 1:
            leader, partners = leaders.match(number, piece_steps(pieces, steps))
            pieces = tuple(pieces[partners[piece]] for piece in range(len(pieces)))
        orbits.append(Orbit(pieces, leader, number))
    return tuple(orbits)


def commuting_turns(degree: int, generators: Sequence[Images]) -> Iterator[Images]:
    """Generators of all the permutations that commute with a group and keep each of its orbits."""
    steps = steps_of(map(enumerate, generators))
    for stickers in _orbits(steps):
        start, *images = min(_by_moves(stickers, steps).values(), key=len)
        turns: list[Images] = []
        reached: set[int] = set()
        for image in checked(images, 16):
            if image not in reached and (turn := _commuting_map(start, image, steps, steps)):
                turns.append(tuple(turn.get(point, point) for point in range(degree)))
                reached = set(orbit_of(start, turns))
        yield from turns


def steps_of(moves: Iterable[Iterable[tuple[int, int]]]) -> Steps:
    steps = defaultdict[int, dict[int, int]](dict)
    for number, move in enumerate(checked(moves, 16)):
        for point, image in move:
            if point != image:
                steps[point][number] = image
    return dict(steps)


def piece_steps(pieces: Sequence[Piece], steps: Steps) -> Steps:
    """What the moves do to whole pieces, which are numbered in the order given."""
    number = {sticker: index for index, piece in enumerate(pieces) for sticker in piece}
    return {
        index: {move: number[to] for move, to in steps[piece[0]].items() if number[to] != index}
        for index, piece in enumerate(pieces)
    }


class Matcher:
    """Sorts transitive actions into those that are the same but for the names of their points."""

    def __init__(self) -> None:
        self._seen = defaultdict[object, list[tuple[int, Steps]]](list)

    def match(self, name: int, steps: Steps) -> tuple[int, Mapping[int, int]]:
        """The name of the first action like this one, and the map from its points to these."""
        alike = _by_moves(steps, steps)
        kind = frozenset((moves, len(points)) for moves, points in alike.items())
        rarest = min(alike, key=lambda moves: len(alike[moves]))
        for earlier, theirs in self._seen[kind]:
            start = next(point for point in theirs if tuple(theirs[point]) == rarest)
            for image in checked(alike[rarest], 16):
                if found := _commuting_map(start, image, theirs, steps):
                    return earlier, found
        self._seen[kind].append((name, steps))
        return name, {point: point for point in steps}


def _orbits(steps: Steps) -> Iterator[list[int]]:
    return map(sorted, connected_sets(sorted(steps), lambda source: steps[source].values()))


def _by_moves(points: Iterable[int], steps: Steps) -> dict[tuple[int, ...], list[int]]:
    """Only points that the same moves shift can be matched, which leaves few pairs to try."""
    alike = defaultdict(list)
    for point in points:
        alike[tuple(steps[point])].append(point)
    return alike


def _turning_pieces(stickers: list[int], steps: Steps, most_faces: int | None) -> tuple[Piece, ...]:
    """The cycles of a map from an orbit to itself that commutes with the moves, of most order."""
    start, *images = min(_by_moves(stickers, steps).values(), key=len)
    best: Mapping[int, int] = {point: point for point in stickers}
    faces, powers = 1, set[int]()
    for image in checked(images, 16):
        if image not in powers and (found := _commuting_map(start, image, steps, steps)):
            powers.update(cycle := cycle_through(start, found))
            if len(cycle) > faces:
                best, faces = found, len(cycle)
    parts = next(
        n for n in range(1, faces + 1) if not faces % n and faces <= n * (most_faces or faces)
    )
    turn = best
    for _ in range(parts - 1):
        turn = {sticker: best[image] for sticker, image in turn.items()}
    return tuple(map(tuple, connected_sets(stickers, lambda sticker: [turn[sticker]])))


def _commuting_map(start: int, image: int, ours: Steps, theirs: Steps) -> dict[int, int] | None:
    """The one map that sends `start` to `image` and commutes with the moves, if there is one."""
    found, queue = {start: image}, [start]
    for point in queue:
        here, there = ours[point], theirs[found[point]]
        if here.keys() != there.keys():
            return None
        for move, onward in here.items():
            if onward not in found:
                found[onward] = there[move]
                queue.append(onward)
            elif found[onward] != there[move]:
                return None
    return found
