"""The first layers of a puzzle that is too large for a table: each position is listed by itself."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from slidegroup.groups.permutation import compose, inverse
from slidegroup.model.arrays import Array, MoveArrays, arrays_of, move_arrays, narrow_numbering
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Direction, Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.text import shorten
from slidegroup.tables.index.addresses import goal_cells, rows_and_codes
from slidegroup.tables.index.bases import MOST_POINTS, Base, every_tile
from slidegroup.tables.index.layouts import Enumeration
from slidegroup.tables.sweep.costs import VAST, require_few_places, require_room

# The growth of the layers is trusted for an estimate once they take this many bytes.
_SETTLED = 2_000_000


class Layers(NamedTuple):
    counts: list[int]
    closed_counts: list[int]
    deepest: Iterator[Position]


def first_layers(
    puzzle: Puzzle,
    direction: Direction,
    depth: int,
    budget: Budget,
    choose: Callable[[int], Iterable[int]] = range,
) -> Layers:
    """The positions within a depth. It stops early if their growth shows that they will not fit.

    Given the number of the deepest, `choose` says which of them are wanted.
    """
    base = every_tile(puzzle)
    places, arrows = _surroundings(puzzle, direction, depth)
    number = {place: number for number, place in enumerate(places)}
    starts, _ = rows_and_codes(
        puzzle, base, [number[p] for p in puzzle.goal.places()], goal_cells(puzzle, base)
    )
    layouts = Enumeration(arrows, starts, base.fibre, alike=base.alike)
    bounds, row_bytes = layouts.bounds, 2 * starts.shape[1] + 14
    while len(bounds) < depth + 2 and layouts.add_layer(budget):
        budget.report(f"Depth {len(bounds) - 2}: {bounds[-1]:,} positions")
        size = 2 * row_bytes * foreseen(bounds[-3:], depth + 2 - len(bounds), row_bytes)
        if size:
            require_room(size, f"counting {shorten(puzzle.name)} to depth {depth}", budget)
    rows = layouts.rows
    closed = np.add.reduceat(rows[:, 0] == number[puzzle.home], bounds[:-1], dtype=np.int64)
    chosen = (rows[bounds[-2] + index] for index in choose(bounds[-1] - bounds[-2]))
    deepest = (_position(puzzle, base, places[row[0]], row[1:]) for row in chosen)
    return Layers(np.diff(bounds).tolist(), closed.tolist(), deepest)


def foreseen(totals: list[int], layers: int, row_bytes: int) -> int:
    """About how many rows there will be, some layers on; 0 if it is too soon to tell.

    `totals` has how many there were after each of the last three layers.
    """
    if totals[-1] * row_bytes <= _SETTLED or len(totals) < 3 or totals[0] <= 1:
        return 0
    # Growth slows down as a search goes on, so this leans to the low side.
    growth = max(1.0, 0.97 * (totals[-1] / totals[0]) ** 0.5)
    return int(min(VAST, totals[-1] * min(growth, 1000) ** min(layers, 100)))


def _surroundings(
    puzzle: Puzzle, direction: Direction, depth: int
) -> tuple[Sequence[int], MoveArrays]:
    """Places, and the moves among them. Several holes have too many to list beyond the depth."""
    if not puzzle.hole.is_several:
        # The list grows outwards from the goal, so the moves to it are followed backwards.
        arrows = move_arrays(puzzle, backwards=direction == "to", narrow=True)
        return range(puzzle.place_count), arrows
    places = list(islice(puzzle.goal.places(), MOST_POINTS + 1))
    levels, number, moves = [0] * len(places), {p: n for n, p in enumerate(places)}, []
    for source, place in enumerate(places):
        require_few_places(puzzle, len(places))
        for move in puzzle.moves_from(place) if levels[source] < depth else ():
            if number.setdefault(move.target, len(places)) == len(places):
                places.append(move.target)
                levels.append(levels[source] + 1)
            moves.append(move._replace(source=source, target=number[move.target]))
    return places, arrays_of(moves, len(places), narrow_numbering(puzzle))


def _position(puzzle: Puzzle, base: Base, place: int, row: Array) -> Position:
    """The tiles that are not tracked are alike, and fill what is left."""
    cells = compose(row.tolist(), inverse(narrow_numbering(puzzle))) + puzzle.holes(place)
    tile_on = dict(zip(cells, base.tiles + puzzle.goal.holes, strict=True))
    points = range(puzzle.degree)
    rest = set(points).difference(tile_on.values())
    return Position(
        puzzle, tuple(tile_on[p] if p in tile_on else rest.pop() for p in points), place
    )
