"""The first layers of a puzzle that is too large for a table: each position is listed by itself."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice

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
from slidegroup.tables.sweep.count import Count, Layers

# The growth of the layers is trusted for an estimate once they take this many bytes.
_SETTLED = 2_000_000


class ListCount(Count):
    """A row for every position within a depth. It stops early if it sees that they will not fit."""

    def __init__(self, puzzle: Puzzle, direction: Direction, max_depth: int | None, budget: Budget):
        assert max_depth is not None, "a list of every position is made only to a depth"
        self._base, self._depth = every_tile(puzzle), max_depth
        self._places, arrows = _surroundings(puzzle, direction, max_depth)
        number = {place: number for number, place in enumerate(self._places)}
        goals = [number[place] for place in puzzle.goal.places()]
        starts, _ = rows_and_codes(puzzle, self._base, goals, goal_cells(puzzle, self._base))
        self._list = Enumeration(arrows, starts, self._base.fibre, alike=self._base.alike)
        self._home = number[puzzle.home]
        super().__init__(puzzle, max_depth, len(starts), budget)

    def add_layer(self, left: int) -> tuple[int, int]:
        bounds, row_bytes = self._list.bounds, self._list.rows[0].nbytes + 14
        rows = foreseen(bounds[-3:], self._depth + 1 - len(self.counts), row_bytes)
        what = f"counting {shorten(self.puzzle.name)} to depth {self._depth}"
        require_room(2 * row_bytes * rows, what, self.budget)
        start = bounds[-1]
        self._list.add_layer(self.budget)
        places = self._list.rows[start:, 0]
        return len(places), int(np.count_nonzero(places == self._home))

    def deepest(self, choose: Callable[[int], Iterable[int]] = range) -> Iterator[Position]:
        """Given the size of the last layer, `choose` says which of its positions are wanted."""
        rows = self._list.rows[self._list.bounds[-2] :]
        chosen = map(rows.__getitem__, choose(len(rows)))
        return (_position(self.puzzle, self._base, self._places[r[0]], r[1:]) for r in chosen)

    def state(self) -> dict[str, Array]:
        return {"rows": self._list.rows}

    def restore(self, state: Mapping[str, Array]) -> None:
        self._list.resume(state["rows"], self.counts)


def first_layers(
    puzzle: Puzzle,
    direction: Direction,
    depth: int,
    budget: Budget,
    choose: Callable[[int], Iterable[int]] = range,
) -> Layers:
    """The counts up to a depth, with the positions that `choose` picks from the last layer."""
    count = ListCount(puzzle, direction, depth, budget)
    return count.run()._replace(deepest=count.deepest(choose))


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
