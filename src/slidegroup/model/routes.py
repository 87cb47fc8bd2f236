"""Routes of the hole between its home and any place, whatever they do to the tiles.

With one hole the routes are as short as possible. With several they follow a spanning tree.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice, pairwise, starmap

from slidegroup.model.gathering import gathered, gathering
from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import checked
from slidegroup.runtime.cache import derived
from slidegroup.runtime.traversal import search_tree, way_up


@derived
def tree_out(puzzle: Puzzle) -> dict[int, int]:
    """A tree of shortest ways out from home. It maps each place to the one before it."""
    return search_tree(puzzle.home, puzzle.neighbours)


@derived
def tree_home(puzzle: Puzzle) -> dict[int, int]:
    """A tree of shortest ways home. It maps each place to the next one on the way."""
    arriving: list[list[int]] = [[] for _ in puzzle.places]
    for move in puzzle.moves():
        arriving[move.target].append(move.source)
    return search_tree(puzzle.home, arriving.__getitem__)


def tree_moves(puzzle: Puzzle) -> Iterator[Move]:
    """The move into each place but home, along the spanning tree, nearest first."""
    steps = islice(tree_out(puzzle).items(), 1, None)
    return filter(None, (puzzle.move(parent, place) for place, parent in steps))


def way_out(puzzle: Puzzle, place: int) -> list[Move]:
    """Moves that take the hole from home to a place."""
    return _route(puzzle, puzzle.home, place)


def way_home(puzzle: Puzzle, place: int) -> list[Move]:
    """Moves that take the hole from a place to its home."""
    return _route(puzzle, place, puzzle.home)


def closed(position: Position) -> Position:
    """The position once the hole has been carried home along `way_home`."""
    return carried(position, position.puzzle.home)


def carried(position: Position, place: int) -> Position:
    """The position once the hole has gone from its home to a place, or the other way."""
    if position.puzzle.hole.is_several:
        return gathered(position, place)
    return position.after(_route(position.puzzle, position.place, place))


def moves_along(puzzle: Puzzle, places: Iterable[int]) -> list[Move]:
    """The first move from each place of a walk to the next."""
    return list(filter(None, starmap(cache(puzzle.move), pairwise(checked(places)))))


def across_rectangle(puzzle: Puzzle, columns: int, source: int, target: int) -> list[Move]:
    """Moves that take the hole along its row and then its column, found with no search."""
    corner = source - source % columns + target % columns
    if puzzle.is_sliding:
        cells = [
            *range(source, corner, 1 if corner > source else -1),
            *range(corner, target, columns if target > corner else -columns),
            target,
        ]
    else:
        cells = [source, corner, target]
    return moves_along(puzzle, cells)


def among_holes(puzzle: Puzzle, place: int, steps: Iterable[Move]) -> list[Move]:
    """Turn legal moves of the one-hole rule, played in turn from a place, into the puzzle's own."""
    if not puzzle.hole.is_several:
        return list(steps)
    moves = []
    for step in steps:
        move = puzzle.hole.move_of(place, step)
        assert move is not None
        place = move.target
        moves.append(move)
    return moves


def _route(puzzle: Puzzle, source: int, target: int) -> list[Move]:
    """The way between two places, one of which is the home."""
    if source == target:
        return []
    if puzzle.hole.is_several:
        steps = starmap(puzzle.rule.move, checked(gathering(puzzle, source, target), 256))
        return among_holes(puzzle, source, filter(None, steps))
    if grid := puzzle.rule.rectangle:
        return across_rectangle(puzzle, grid.columns, source, target)
    if target == puzzle.home:
        return moves_along(puzzle, way_up(tree_home(puzzle), source))
    return moves_along(puzzle, way_up(tree_out(puzzle), target)[::-1])
