"""Counting positions by depth where they share no words: one packed row for each symmetry class.

A position and its images under the symmetries that keep the goal are equally deep, so only the
least of them is kept, and it counts for them all. And where each move can be undone, a move from
one layer leads only to that layer and the two beside it, so older layers are forgotten.

The first helps most in the early layers of a vast puzzle, such as the 3x3x3. The second helps most
in a whole count that has many layers, such as that of a ring of tiles in two colours.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate

import numpy as np

from slidegroup.groups.permutation import compose, inverse
from slidegroup.model.arrays import Array, move_arrays
from slidegroup.model.labelling import position_count
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Direction, Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.text import shorten
from slidegroup.tables.sweep.class_kernels import (
    CLASS_SIZE,
    COLOURS,
    PLACE,
    Maps,
    keep_new,
    write_children,
)
from slidegroup.tables.sweep.costs import VAST, require_room
from slidegroup.tables.sweep.count import Count
from slidegroup.tables.sweep.first_layers import foreseen
from slidegroup.tables.symmetries import viewpoints

# A point and a colour each take 16 bits.
_MOST_POINTS = 2**16
# Each move is held as a row of all the points. A rule of generators holds its moves so already, but
# the many short moves of a larger board with a hole would take too much room.
_MOST_POINTS_WITH_HOLE = 256
# Past so many points times moves, finding the symmetries takes seconds, so none is used.
_MOST_SEARCHED = 500_000
# The whole group of symmetries is needed, so none is used if there are more than this.
_MOST_SYMMETRIES = 500
# Rows that one call of a kernel makes or enters, and the points that they may have together.
_ROWS_A_CALL, _POINTS_A_CALL = 20_000, 5_000_000
# The hash table numbers the rows in 31 bits, and has up to four slots for each.
_MOST_ROWS, _SLOT_BYTES = 2**30, 16
# The widest three layers of a whole count seldom hold a smaller share of it than one in so many.
_LEAST_SPREAD = 20


def can_count_classes(puzzle: Puzzle) -> bool:
    most = _MOST_POINTS if puzzle.generators else _MOST_POINTS_WITH_HOLE
    return not puzzle.hole.is_several and max(puzzle.degree, puzzle.place_count) <= most


class ClassCount(Count):
    """The rows of the last few layers, in one array. The last layer's are from `_start` on.

    It stops early if it sees that they will not fit.
    """

    def __init__(self, puzzle: Puzzle, direction: Direction, max_depth: int | None, budget: Budget):
        # If alike tiles can never be confused, telling them apart may show more symmetries.
        is_plain = not puzzle.goal.free and position_count(puzzle) == position_count(puzzle.plain)
        board = puzzle.plain if is_plain else puzzle
        self._colours = np.unique(board.goal.colours, return_inverse=True)[1]
        self._maps = _maps(board, direction, self._colours)
        self._fan = max(1, int(np.diff(self._maps.first).max()))
        self._rows_a_call = min(_ROWS_A_CALL, _POINTS_A_CALL // puzzle.degree)
        places = list(board.goal.places())
        super().__init__(puzzle, max_depth, len(places), budget)
        colours = self._colours[[board.goal.tiles_ending_at(place) for place in places],]
        self._rows = np.column_stack([places, np.ones(len(places)), self._packed(colours)])
        self._rows, self._slots = self._rows.astype(np.uint16), np.zeros(0, np.int32)
        self._start, self._end = 0, len(places)
        # The number of classes in each layer.
        self._sizes = [len(places)]
        self._row_bytes = 2 * self._rows[0].nbytes + _SLOT_BYTES
        self._what = f"counting {shorten(puzzle.name)}"
        self._what += "" if max_depth is None else f" to depth {max_depth}"
        self._widest = min(position_count(puzzle) // len(self._maps.seen_places), VAST)
        self._widest //= _LEAST_SPREAD

    def add_layer(self, left: int) -> tuple[int, int]:
        if self.max_depth is not None:
            totals, to_come = [*accumulate(self._sizes)][-3:], self.max_depth + 1 - len(self.counts)
            rows = min(self._widest, foreseen(totals, to_come, self._row_bytes))
            require_room(rows * self._row_bytes, self._what, self.budget)
        elif len(self.counts) == 1:
            require_room(self._widest * self._row_bytes, self._what, self.budget)
        start, end, each = self._start, self._end, max(1, self._rows_a_call // self._fan)
        for first in range(start, end, each):
            self.budget.check()
            last = min(first + each, end)
            self._make_room(self._end + (last - first) * self._fan)
            made = write_children(self._maps, self._rows[first:last], self._rows[self._end :])
            self._end = keep_new(self._rows, self._slots, self._end, self._end + made)
        places, sizes = self._rows[end : self._end, [PLACE, CLASS_SIZE]].T
        closed = sizes[places == self.puzzle.home]
        self._sizes.append(len(sizes))
        self._start = end
        # Forgetting means entering the rest afresh, so it waits until that halves the rows.
        if self.puzzle.is_reversible and 2 * start >= self._end:
            self._rows[: self._end - start] = self._rows[start : self._end]
            self._start, self._end, self._slots = end - start, self._end - start, self._slots[:0]
        return int(sizes.sum(dtype=np.int64)), int(closed.sum(dtype=np.int64))

    def deepest(self) -> Iterator[Position]:
        """Every position of every class."""
        maps, tiles_of = self._maps, defaultdict(list)
        for tile, colour in enumerate(self._colours.tolist()):
            tiles_of[colour].append(tile)
        for row in self._rows[self._start : self._end]:
            bits = np.unpackbits(row[COLOURS:].astype("<u2").view(np.uint8), bitorder="little")
            digits = bits[: len(self._colours) * maps.bits].reshape(-1, maps.bits)
            colours = digits @ (1 << np.arange(maps.bits))
            images = np.take_along_axis(maps.seen_colours, colours[maps.seen_sources], axis=1)
            seen = np.column_stack([maps.seen_places[:, row[PLACE]], images])
            for place, *image in np.unique(seen, axis=0).tolist():
                unused = {colour: iter(tiles) for colour, tiles in tiles_of.items()}
                yield Position(self.puzzle, tuple(next(unused[each]) for each in image), place)

    def state(self) -> dict[str, Array]:
        return {"rows": self._rows[: self._end], "sizes": np.array(self._sizes)}

    def restore(self, state: Mapping[str, Array]) -> None:
        self._rows, self._sizes = state["rows"], state["sizes"].tolist()
        self._start, self._end = len(self._rows) - self._sizes[-1], len(self._rows)

    def _packed(self, colours: Array) -> Array:
        bits = (colours[..., None] >> np.arange(self._maps.bits) & 1).reshape(len(colours), -1)
        padded = np.pad(bits, [(0, 0), (0, -bits.shape[1] % 16)])
        return np.packbits(padded, axis=1, bitorder="little").view("<u2")

    def _make_room(self, needed: int) -> None:
        """For so many rows, and their slots. Room that is not yet used takes no memory."""
        if needed > len(self._rows):
            size = needed * self._row_bytes if needed < _MOST_ROWS else VAST
            require_room(size, self._what, self.budget)
            old, self._rows = self._rows, np.empty((2 * needed, self._rows.shape[1]), np.uint16)
            self._rows[: self._end] = old[: self._end]
            del old
        if 3 * needed > 2 * len(self._slots):
            self._slots = np.zeros(1 << (2 * needed).bit_length(), np.int32)
            for first in range(0, self._end, self._rows_a_call):
                self.budget.check()
                keep_new(self._rows, self._slots, first, min(first + self._rows_a_call, self._end))


def _maps(puzzle: Puzzle, direction: Direction, colours: Array) -> Maps:
    # The count grows outwards from the goal, so the moves to it are followed backwards.
    arrows = move_arrays(puzzle, backwards=direction == "to")
    sources = np.tile(np.arange(puzzle.degree, dtype=np.uint16), (len(arrows.target), 1))
    moves = np.repeat(np.arange(len(sources)), np.diff(arrows.first_shift))
    sources[moves, arrows.image] = arrows.shifted
    is_searched = not puzzle.generators or sources.size <= _MOST_SEARCHED
    seen = viewpoints(puzzle, True, _MOST_SYMMETRIES + 1 if is_searched else 1)
    seen = seen if len(seen) <= _MOST_SYMMETRIES else seen[:1]
    firsts = np.unique(colours, return_index=True)[1].tolist()
    return Maps(
        *(arrows.first, arrows.target, sources),
        np.array([each.places for each in seen]),
        np.array([inverse(each.points) for each in seen], np.uint16),
        colours[[compose(firsts, each.points) for each in seen],].astype(np.uint16),
        max(1, (len(firsts) - 1).bit_length()),
    )
