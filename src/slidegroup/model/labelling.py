"""Giving each tile a home of its own, where the goal has alike tiles or wildcards.

The positions that meet the goal fall into *classes*, between which no moves lead. There is one
class unless the hole may end in several places.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate

from slidegroup.groups.colourings import orbit_size, transporter
from slidegroup.groups.orbits import connected_sets
from slidegroup.groups.permutation import Images, compose, inverse
from slidegroup.groups.standard import Giant
from slidegroup.model.loops import loop_group
from slidegroup.model.position import Position, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import closed
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked, checkpoint
from slidegroup.runtime.cache import derived

# Ways for the holes to end among the wildcards that must be tried one by one.
MOST_ENDINGS = 2000


def labelled(position: Position) -> Position | None:
    """The position with a home chosen for each tile so that it can be solved, or else None.

    Any solution of the result solves the given position. Tiles keep their homes where they can.

    >>> import slidegroup as sg
    >>> puzzle = sg.read_puzzle("2x2").amended(marks=("a", "a", "b", "_"))
    >>> print(labelled(Position(puzzle, (0, 2, 1, 3), 3)))
    2 3/1 _
    """
    puzzle, group = position.puzzle, loop_group(position.puzzle)
    here = closed(position)
    checkpoint()
    if group.has(inverse(here.tiles)):
        return position if puzzle.goal.is_unique else _unmarked(position)
    if puzzle.goal.is_unique or not (found := ending_for(here)):
        return None
    ending, homes = found
    relabelled = compose(position.tiles, compose(inverse(here.tiles), homes))
    return Position(puzzle.plain, relabelled, position.place).relative_to(_unmarked(ending))


def ending_for(here: Position) -> tuple[Position, Images] | None:
    """The first of the `endings` that a closed position can reach, or None.

    It comes with the tile of that ending which the tile on each point will stand in for.
    """
    group = loop_group(here.puzzle)
    for ending in endings(here.puzzle):
        there = closed(ending)
        if (element := transporter(group, here.colours, there.colours)) is not None:
            return ending, compose(element, there.tiles)
    return None


def _unmarked(position: Position) -> Position:
    return Position(position.puzzle.plain, position.tiles, position.place)


@derived
def homes_of(puzzle: Puzzle) -> dict[int, list[int]]:
    """For each colour of tile, the points on which one may end, ascending."""
    homes, holes = defaultdict(list), set(puzzle.goal.holes)
    for tile, colour in enumerate(puzzle.goal.colours):
        if tile not in holes:
            homes[colour].append(tile)
    if wild := puzzle.goal.free - holes:
        homes[min(wild)] = sorted(puzzle.goal.free)
    return dict(homes)


def position_count(puzzle: Puzzle) -> int:
    """How many positions that look different can be solved, with the hole anywhere."""
    closed_ones = (
        loop_group(puzzle).order if puzzle.goal.is_unique else sum(classes_of(puzzle).values())
    )
    return closed_ones * puzzle.place_count


@derived
def classes_of(puzzle: Puzzle) -> dict[Position, int]:
    """One closed position from each class, with the number of closed positions in that class."""
    group, found = loop_group(puzzle), dict[Position, int]()
    for there in map(closed, endings(puzzle)):
        if all(transporter(group, there.colours, other.colours) is None for other in found):
            found[there] = orbit_size(group, there.colours)
    return found


def endings(puzzle: Puzzle) -> Iterator[Position]:
    """Positions that meet the goal, beginning with the solved one. Every class has one of them."""
    yield solved(puzzle)
    if puzzle.goal.loose_holes and not _mixes_freely(puzzle):
        for count, place in enumerate(checked(_places_to_try(puzzle), 1)):
            limits.require(count, MOST_ENDINGS, "ways for the holes to end among the wildcards")
            if place != puzzle.home:
                yield Position(puzzle, puzzle.goal.tiles_ending_at(place), place)


def _mixes_freely(puzzle: Puzzle) -> bool:
    """Whether every way of laying the tiles can be solved."""
    group = loop_group(puzzle)
    if len(group.factors) != 1 or len(group.factors[0].support) < len(group.domain):
        return False
    action, colours = group.factors[0].action, compose(group.domain, puzzle.goal.colours)
    return isinstance(action, Giant) and (not action.alternating or len({*colours}) < len(colours))


def _places_to_try(puzzle: Puzzle) -> Iterator[int]:
    """Enough of the places at which the holes may end to meet every class.

    Holes can slide about within a connected patch of wildcards without leaving the goal, so all
    that matters is how many holes each patch has.
    """
    if (board := puzzle.graph) is None:
        yield from puzzle.goal.places()
        return
    free = puzzle.goal.free
    patches = list(connected_sets(sorted(free), lambda c: free.intersection(board.neighbours(c))))
    pinned = [cell for cell in puzzle.goal.holes if cell not in free]
    # Each entry is the cells chosen so far, and the first patch that is still open.
    room = [*accumulate(map(len, reversed(patches)), initial=0)][::-1]
    stack = [(pinned, 0)]
    while stack:
        cells, first = stack.pop()
        if not (left := puzzle.hole.count - len(cells)):
            yield puzzle.hole.place_of(cells) or 0
        elif left <= room[first]:
            patch = patches[first]
            stack += [(cells + patch[:n], first + 1) for n in range(min(left, len(patch)) + 1)]
