"""What the rule says of many positions: their verdicts, their neighbours, and random ones.

Positions are rows of `Position.tiles`, and the goal is the puzzle's solved position. Whatever loops
here runs over places or moves.
"""

import numpy as np

from slidegroup.analysis.arrays.encoding import Encoding
from slidegroup.groups.permutation import compose, inverse
from slidegroup.groups.rows import inverses, picked, random_elements, sorting, transporters
from slidegroup.groups.standard import Giant
from slidegroup.model.arrays import Array
from slidegroup.model.labelling import classes_of, endings
from slidegroup.model.loops import loop_group
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import closed
from slidegroup.runtime import limits
from slidegroup.runtime.budget import checked
from slidegroup.runtime.cache import derived
from slidegroup.runtime.errors import InputError
from slidegroup.tables.index.completion import colour_group

_MOST_ROUTES_KEPT = 2_500
_MOST_ARROW_POINTS = 50_000_000


def labelled(encoding: Encoding, tiles: Array) -> tuple[Array, Array]:
    """Which rows can be solved; and the rows, with alike tiles labelled as they can end."""
    puzzle, routes = encoding.puzzle, _routes_home(encoding, tiles)
    colours = np.array(puzzle.goal.colours, np.int16)
    have, solvable = colours[picked(tiles, routes)], np.zeros(len(tiles), bool)
    if puzzle.goal.is_unique:
        return transporters(loop_group(puzzle), have, colours)[0], tiles
    tiles = tiles.copy()
    for there in _closed_endings(puzzle):
        rows = np.flatnonzero(~solvable)
        found, elements = transporters(colour_group(puzzle), have[rows], colours[there])
        solvable[rows := rows[found]] = True
        tiles[rows] = picked(there[elements[found]], inverses(routes[rows]))
    return solvable, tiles


def random_tiles(encoding: Encoding, count: int, random: np.random.Generator) -> Array:
    """As `random_position`: uniform among the solvable positions that look different."""
    puzzle = encoding.puzzle
    tiles = random_elements(loop_group(puzzle), count, random)
    if puzzle.goal.loose_holes:
        classes = classes_of(puzzle)
        shares = [size / sum(classes.values()) for size in classes.values()]
        chosen = random.choice(len(classes), size=(count, 1), p=shares)
        tiles = np.array([position.tiles for position in classes])[chosen, tiles]
    if puzzle.hole.is_several:
        laid = random.permuted(np.tile(np.arange(puzzle.degree), (count, 1)), axis=1)
        return picked(tiles, inverses(_routes_home(encoding, laid)))
    places, which = np.unique(random.integers(puzzle.place_count, size=count), return_inverse=True)
    return picked(tiles, inverses(_routes(puzzle, places.tolist()))[which])


def neighbours(encoding: Encoding, tiles: Array) -> tuple[Array, Array, Array]:
    """The positions one move on, the row that each is from, and its move's number in `one_hole`."""
    rows, moves = _legal_moves(encoding, tiles)
    images = _arrows(encoding.puzzle.one_hole)[1]
    return tiles[rows[:, None], images[moves]], rows, moves


def random_step(
    encoding: Encoding, tiles: Array, random: np.random.Generator
) -> tuple[Array, Array]:
    """Each position after one of its moves, each as likely as any other; and the moves' numbers."""
    rows, moves = _legal_moves(encoding, tiles)
    fans = np.bincount(rows, minlength=len(tiles))
    if not fans.all():
        raise InputError("this puzzle has no moves, so there is no walk")
    chosen = moves[np.cumsum(fans) - fans + random.integers(fans)]
    return picked(tiles, _arrows(encoding.puzzle.one_hole)[1][chosen]), chosen


def _legal_moves(encoding: Encoding, tiles: Array) -> tuple[Array, Array]:
    """The row and the number of each move that can be made, in the order of the rows."""
    puzzle = encoding.puzzle
    first, _, is_shifted = _arrows(puzzle.one_hole)
    if puzzle.hole.is_several:
        rows, sources = np.nonzero(is_empty := np.isin(tiles, puzzle.goal.holes))
    else:
        places, which = encoding.places_of(tiles)
        rows, sources = np.arange(len(tiles)), np.array(places, np.int64)[which]
    fans = np.diff(first)[sources]
    rows = np.repeat(rows, fans)
    moves = np.arange(len(rows)) + np.repeat(first[sources] - np.cumsum(fans) + fans, fans)
    if puzzle.hole.is_several:
        is_legal = (is_empty[rows] & is_shifted[moves]).sum(axis=1) == 1
        rows, moves = rows[is_legal], moves[is_legal]
    return rows, moves


@derived
def _arrows(board: Puzzle) -> tuple[Array, Array, Array]:
    """Each place's first move; and for each move, where what is on each point comes from."""
    moves = list(board.moves())
    limits.require(
        len(moves) * board.degree,
        _MOST_ARROW_POINTS,
        "entries in the table of moves (moves times cells)",
    )
    images = np.tile(points := np.arange(board.degree, dtype=np.int16), (len(moves), 1))
    for row, move in zip(images, checked(moves), strict=True):
        row[[b for _, b in move.shifts]] = [a for a, _ in move.shifts]
    first = np.searchsorted([move.source for move in moves], np.arange(board.place_count + 1))
    return first, images, images != points


def _routes_home(encoding: Encoding, tiles: Array) -> Array:
    """For each row, where what is on each point comes from as the hole is brought home."""
    puzzle, group = encoding.puzzle, loop_group(encoding.puzzle)
    if puzzle.hole.is_several and [f.action for f in group.factors] == [
        Giant(len(group.domain), alternating=False)
    ]:
        # Every order can be had, so any will do for a route, and the places need not be told apart.
        is_hole = np.isin(np.arange(puzzle.degree), puzzle.goal.holes)
        sources = sorting(is_hole[tiles])
        routes: Array = sources[:, np.argsort(np.argsort(is_hole, kind="stable"))]
        return routes
    places, which = encoding.places_of(tiles)
    return _routes(puzzle, places).take(which, axis=0)


def _routes(puzzle: Puzzle, places: list[int]) -> Array:
    known = _known_routes(puzzle) if puzzle.place_count <= _MOST_ROUTES_KEPT else {}
    for place in checked(set(places) - known.keys(), 16):
        tiles = puzzle.goal.tiles_ending_at(place)
        route = compose(closed(Position(puzzle, tiles, place)).tiles, inverse(tiles))
        known[place] = np.array(route, np.int16)
    return np.array([known[place] for place in places], np.int64).reshape(-1, puzzle.degree)


@derived
def _known_routes(_puzzle: Puzzle) -> dict[int, Array]:
    return {}


@derived
def _closed_endings(puzzle: Puzzle) -> list[Array]:
    return [np.array(closed(ending).tiles) for ending in endings(puzzle)]
