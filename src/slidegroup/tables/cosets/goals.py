"""Coarser goals for a puzzle with no hole, found from its moves and its symmetries.

Some of the moves, or their squares, generate a subgroup. Give each of its orbits of stickers one
colour. A position that is solved has those colours right, so the moves needed to put them right are
a lower bound. On the 3x3x3, U, D and the other half turns give "no piece is twisted, and the middle
layer's edges are in that layer".

A *coarse goal* colours two separate sets of orbits, such as the edges and the corners. The ways in
which the first colouring can lie are the rows of its table, and those of the second the columns.
The subgroups tried are those that keep many symmetries, since a table then needs few rows.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, combinations, permutations, product
from typing import NamedTuple

from slidegroup.groups.colourings import orbit_size
from slidegroup.groups.orbits import orbits_of
from slidegroup.groups.permutation import Images, compose, identity, inverse
from slidegroup.model.labelling import position_count
from slidegroup.model.loops import loop_group
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checked
from slidegroup.runtime.cache import derived
from slidegroup.tables.index.bases import pieces_of
from slidegroup.tables.symmetries import Viewpoint, viewpoints

# A search keeps a set of moves in one word.
MOST_MOVES = 63
# The whole group of symmetries is needed, so none is used if there are more than this.
_MOST_SYMMETRIES, _MOST_VIEWS = 128, 6
# Every subset is tried of up to this many classes of moves, and otherwise only small subsets.
_MOST_CLASSES = 6
# A table finds a colouring by a number of 25 bits, which has a little to spare.
_MOST_WAYS = 30_000_000
# A colouring is also tried with one set of up to this many pieces told apart.
_MOST_TOLD_APART = 6

# For each point, the least point of its colour, or NONE if the colouring leaves it out.
Colouring = tuple[int, ...]
NONE = -1


class CoarseGoal(NamedTuple):
    """Two colourings, the ways in which each can lie, and the symmetries that keep both.

    Those are sorted, so the identity is first.
    """

    colourings: tuple[Colouring, Colouring]
    ways: tuple[int, int]
    symmetries: tuple[Images, ...]

    @property
    def positions(self) -> int:
        """How many it tells apart, unless a law such as a parity ties the two colourings."""
        return self.ways[0] * self.ways[1]


@derived
def coarse_goals(puzzle: Puzzle) -> list[CoarseGoal]:
    """Every one that is found. There are none unless a position is just an element of a group."""
    if not (puzzle.is_holeless and puzzle.is_reversible):
        return []
    if len(puzzle.moves_from(0)) > MOST_MOVES or len(orbits := _telling_orbits(puzzle)) < 2:
        return []
    symmetries = [seen.points for seen in _symmetries(puzzle)]

    @cache
    def keeping(colouring: Colouring) -> set[Images]:
        return {each for each in symmetries if seen_by(each, colouring) == (colouring,)}

    goals: dict[object, CoarseGoal] = {}
    for kept in _axis_stabilisers(puzzle):
        subgroups = [_orbit_colouring(each, puzzle.degree) for each in _subgroups(puzzle, kept)]
        options = [_colourings_of(puzzle, each, subgroups, kept) for each in _unions(orbits, kept)]
        for rows, columns in permutations(options, 2):
            for (first, many), (second, few) in checked(product(rows.items(), columns.items()), 16):
                both = tuple(sorted(keeping(first) & keeping(second)))
                goals[first, second] = CoarseGoal((first, second), (many, few), both)
    return list(goals.values())


@derived
def _symmetries(puzzle: Puzzle) -> list[Viewpoint]:
    """Those that keep the points that matter. Each piece has one home, so colours play no part."""
    points, every = telling_points(puzzle), viewpoints(puzzle.plain, True, _MOST_SYMMETRIES + 1)
    kept = [seen for seen in every if points.issuperset(compose(tuple(points), seen.points))]
    return kept if len(every) <= _MOST_SYMMETRIES else every[:1]


def views_of(puzzle: Puzzle, goal: CoarseGoal) -> list[Images]:
    """A symmetry for each different goal that one table serves for, the identity first."""
    views: dict[object, Images] = {}
    for symmetry, *_ in _symmetries(puzzle):
        views.setdefault(seen_by(symmetry, *goal.colourings), symmetry)
    return list(views.values())[:_MOST_VIEWS]


def seen_by(symmetry: Images, *colourings: Colouring) -> tuple[Colouring, ...]:
    """The colourings that a table follows when it is read through a symmetry."""
    return tuple(_named(compose(symmetry, colouring)) for colouring in colourings)


def moves_keeping(puzzle: Puzzle, goal: CoarseGoal, view: Images) -> int:
    """The moves that leave a view's colours as they are, as the bits of a number."""
    colourings = seen_by(view, *goal.colourings)
    return sum(
        all(compose(move, each) == each for each in colourings) << number
        for number, move in enumerate(move_images(puzzle))
    )


@derived
def move_images(puzzle: Puzzle) -> list[Images]:
    """Where each move sends each point."""
    onward = (dict(move.shifts) for move in puzzle.moves())
    return [tuple(to.get(point, point) for point in range(puzzle.degree)) for to in onward]


@derived
def telling_points(puzzle: Puzzle) -> frozenset[int]:
    """The points of the orbits that the goal says anything about."""
    orbits = (orbit.stickers for orbit in pieces_of(puzzle).orbits)
    return frozenset(chain(*(o for o in orbits if len(set(compose(o, puzzle.goal.colours))) > 1)))


def _telling_orbits(puzzle: Puzzle) -> list[frozenset[int]]:
    """Those points by kind of piece, if the goal gives each one home; and otherwise none.

    Stickers may be alike, as on a cube in six colours, so long as no two pieces can be confused.
    """
    points, kinds = telling_points(puzzle), defaultdict[int, set[int]](set)
    distinct = [point if point in points else NONE for point in range(puzzle.degree)]
    if orbit_size(loop_group(puzzle), distinct) != position_count(puzzle):
        return []
    for orbit in pieces_of(puzzle).orbits:
        kinds[orbit.leader].update(points.intersection(orbit.stickers))
    return [frozenset(stickers) for stickers in kinds.values() if stickers]


def _axis_stabilisers(puzzle: Puzzle) -> Iterator[list[Images]]:
    """For each kind of *axis*, the symmetries that keep one. Its moves are those that commute."""
    moves, seen = move_images(puzzle), _symmetries(puzzle)
    met: set[frozenset[int]] = set()
    for move in moves:
        commute = (compose(move, other) == compose(other, move) for other in moves)
        if (axis := frozenset(n for n, does in enumerate(commute) if does)) not in met:
            images = [frozenset(each.moves[number] for number in axis) for each in seen]
            met.update(images)
            yield [each.points for each, image in zip(seen, images, strict=True) if image == axis]


def _subgroups(puzzle: Puzzle, symmetries: list[Images]) -> Iterator[list[Images]]:
    """Generators of subgroups that the symmetries keep: whole classes of moves, or of squares."""
    moves, classes = move_images(puzzle), list[set[Images]]()
    for element in (*moves, *(compose(move, move) for move in moves)):
        if element != identity(puzzle.degree) and not any(element in each for each in classes):
            images = {compose(compose(inverse(s), element), s) for s in symmetries}
            classes.append(images | set(map(inverse, images)))
    for count in range(1, 1 + (len(classes) if len(classes) <= _MOST_CLASSES else 2)):
        yield from ([*chain(*chosen)] for chosen in combinations(classes, count))


def _unions(orbits: list[frozenset[int]], symmetries: list[Images]) -> list[frozenset[int]]:
    """The orbits, with those that a symmetry exchanges taken together."""
    unions = (frozenset(s[point] for s in symmetries for point in orbit) for orbit in orbits)
    return list(dict.fromkeys(unions))


def _colourings_of(
    puzzle: Puzzle, points: frozenset[int], subgroups: list[Colouring], symmetries: list[Images]
) -> dict[Colouring, int]:
    """Colourings of just some points that the symmetries keep, with the ways that each can lie."""
    found, anchors = list[Colouring](), pieces_of(puzzle).anchors
    for whole in dict.fromkeys(subgroups):
        colouring = _named(c if point in points else NONE for point, c in enumerate(whole))
        found.append(colouring)
        for colour in set(colouring) - {NONE}:
            stickers = [point for point in points if colouring[point] == colour]
            apart = {anchors[s[point]] for s in symmetries for point in stickers}
            if len(apart) <= _MOST_TOLD_APART:
                own = {point: point for point in points if anchors[point] in apart}
                found.append(tuple(map(own.get, range(puzzle.degree), colouring)))
    ways = {c: orbit_size(loop_group(puzzle), c) for c in checked(dict.fromkeys(found), 1)}
    return {colouring: count for colouring, count in ways.items() if 1 < count <= _MOST_WAYS}


def _orbit_colouring(generators: Sequence[Images], degree: int) -> Colouring:
    least = {point: min(orbit) for orbit in orbits_of(range(degree), generators) for point in orbit}
    return tuple(least.get(point, point) for point in range(degree))


def _named(colours: Iterable[int]) -> Colouring:
    """The same colouring, with each colour named after its least point."""
    first = {NONE: NONE}
    return tuple(first.setdefault(colour, point) for point, colour in enumerate(colours))
