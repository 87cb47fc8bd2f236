"""The one model: a directed graph of the hole's places, whose arrows permute the board.

A *cell* holds a tile. A *point* is what permutations act on: a cell, or one face of a cell where
tiles can be turned over. A *place* is where the hole can be. All three are numbered from 0, and
in most puzzles they are the same thing.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from slidegroup import limits
from slidegroup.errors import OutOfMemory
from slidegroup.model.drawing import Drawing
from slidegroup.text import quote

Metric = Literal["single", "multi"]
# Depth counts the moves to the solved position, or from it.
Direction = Literal["to", "from"]
# R2UL; [1,2,13] without the start; [0-3-0] and [a,b,a] with it; the moves' own names.
Notation = Literal["letters", "visits", "dashes", "walk", "names"]


class Move(NamedTuple):
    """An arrow between places. For each pair (a, b) of `shifts`, what is on point a goes to b."""

    source: int
    target: int
    shifts: tuple[tuple[int, int], ...]
    name: str = ""

    @property
    def effect(self) -> tuple[int, int, frozenset[tuple[int, int]]]:
        """What the move does, whatever its name and the order of its shifts."""
        return self.source, self.target, frozenset(self.shifts)

    def inverse(self) -> "Move":
        """The arrow turned round. It undoes the move, but need not be a move of the puzzle."""
        return Move(self.target, self.source, tuple((b, a) for a, b in self.shifts), self.name)


def exchange(source: int, target: int, pairs: Iterable[Sequence[int]], name: str = "") -> Move:
    """The move that exchanges some disjoint pairs of points."""
    return Move(source, target, tuple(s for a, b in pairs for s in ((a, b), (b, a))), name)


def play(board: list[int], moves: Iterable[Move]) -> None:
    """Make moves on a list of what is on each point."""
    for move in moves:
        shifts = move.shifts
        if len(shifts) == 2:
            a, b = shifts[0]
            board[a], board[b] = board[b], board[a]
        else:
            for b, tile in [(b, board[a]) for a, b in shifts]:
                board[b] = tile


class Grid(NamedTuple):
    """The shape of a rectangle. In the `multi` metric, pushing several tiles is one move."""

    rows: int
    columns: int
    metric: Metric = "single"

    @property
    def push_shifts(self) -> int:
        """The tiles that all the pushes from all the cells shift together."""
        return self.rows * self.columns * (self.rows**2 + self.columns**2 - 2) // 3

    def push(self, source: int, target: int) -> Move | None:
        """The hole goes straight from cell to cell, and each tile that it passes steps back."""
        step = 1 if source // self.columns == target // self.columns else self.columns
        if source == target or (target - source) % step:
            return None
        step = step if target > source else -step
        tiles = [(cell + step, cell) for cell in range(source, target, step)]
        return Move(source, target, ((source, target), *tiles))


class Place(NamedTuple):
    """A place that is not simply a cell, with the points that are empty when the hole is there."""

    name: str
    holes: tuple[int, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Puzzle:
    """A board and its rule. Its solved position has each tile on the cell that it is named after.

    >>> import slidegroup as sg
    >>> cube = sg.read_puzzle("swap:cube")
    >>> len(cube.cells), cube.places[cube.home], len(cube.moves_from(cube.home))
    (8, '0', 3)
    """

    name: str
    cells: tuple[str, ...]
    # The moves from a place. It is a function, as a million cells have too many moves to list.
    rule: Callable[[int], Iterable[Move]]
    home: int
    notation: Notation = "walk"
    # Face f of cell c is the point c * faces + f.
    faces: int = 1
    # None where the places are the cells. A move takes its source's holes to its target's.
    own_places: tuple[Place, ...] | None = None
    grid: Grid | None = None
    drawing: Drawing = field(default_factory=Drawing)

    def __repr__(self) -> str:
        return f"<Puzzle {self.name}>"

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Puzzle)
            and (self.name, self.home, self.cells) == (other.name, other.home, other.cells)
            and (self.fingerprint, self.places) == (other.fingerprint, other.places)
        )

    def __hash__(self) -> int:
        return hash((self.name, self.home))

    def __getstate__(self) -> dict[str, Any]:
        # What is cached is cheaper to compute again than to send to another process.
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @property
    def degree(self) -> int:
        """The number of points."""
        return len(self.cells) * self.faces

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Each point as it is written: its cell's name, quoted if need be, and a prime a turn."""
        if self.grid:
            return self.cells
        return tuple(quote(cell) + "'" * face for cell in self.cells for face in range(self.faces))

    @cached_property
    def places(self) -> tuple[str, ...]:
        """The places' names."""
        if self.own_places is None:
            return self.cells
        return tuple(place.name for place in self.own_places)

    def holes(self, place: int) -> tuple[int, ...]:
        """The points that are empty when the hole is at a place."""
        if self.own_places is None:
            return tuple(range(place * self.faces, (place + 1) * self.faces))
        return self.own_places[place].holes

    def moves_from(self, place: int) -> tuple[Move, ...]:
        if place not in self._moves:
            self._moves[place] = tuple(self.rule(place))
        return self._moves[place]

    def moves(self) -> Iterator[Move]:
        """Every arrow."""
        grid = self.grid
        if grid and grid.metric == "multi" and grid.push_shifts > limits.SHIFTS:
            raise OutOfMemory(
                f"this needs a list of every push of {self.name}; they shift "
                f"{grid.push_shifts:,} tiles together, and the limit is {limits.SHIFTS:,}"
            )
        for place in range(len(self.places)):
            yield from self.moves_from(place)

    def move(self, source: int, target: int) -> Move | None:
        """The first move between two places, if there is one."""
        if self.grid and self.grid.metric == "multi":
            # A long row has too many pushes to list for the sake of one.
            return self.grid.push(source, target) if 0 <= target < len(self.cells) else None
        for move in self.moves_from(source):
            if move.target == target:
                return move
        return None

    def with_home(self, place: int) -> "Puzzle":
        """The same rule, with the hole at another place when the puzzle is solved."""
        if place == self.home:
            return self
        if place not in self._homes:
            moved = replace(self, home=place)
            vars(moved).update(_moves=self._moves, _homes=self._homes)
            self._homes[place] = moved
        return self._homes[place]

    @cached_property
    def is_sliding(self) -> bool:
        """Whether this is a graph puzzle: each move slides one tile, which can slide back."""
        if self.grid:
            return self.grid.metric == "single"
        if self.faces > 1 or self.own_places is not None:
            return False
        if any(len(move.shifts) != 2 or move.source == move.target for move in self.moves()):
            return False
        arrows = {move[:2] for move in self.moves()}
        return all((target, source) in arrows for source, target in arrows)

    @cached_property
    def is_reversible(self) -> bool:
        """Whether one move undoes each move, so that distance is the same in both directions."""
        if self.grid:
            return True
        effects = {move.effect for move in self.moves()}
        return all(move.inverse().effect in effects for move in self.moves())

    @cached_property
    def is_bipartite(self) -> bool:
        """Whether every closed path has an even number of moves."""
        if self.grid:
            # Three cells in a line make a triangle of pushes.
            return self.is_sliding or max(self.grid.rows, self.grid.columns) < 3
        side, queue = {self.home: False}, [self.home]
        for place in queue:
            for move in self.moves_from(place):
                if move.target not in side:
                    side[move.target] = not side[place]
                    queue.append(move.target)
                elif side[move.target] == side[place]:
                    return False
        return True

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the rule and the hole's home, and of no name."""
        rule = self.grid or (
            [self.holes(place) for place in range(len(self.places))],
            [move[:3] for move in self.moves()],
        )
        return hashlib.sha256(repr((self.degree, self.home, rule)).encode()).hexdigest()

    @cached_property
    def _homes(self) -> dict[int, "Puzzle"]:
        return {self.home: self}

    @cached_property
    def _moves(self) -> dict[int, tuple[Move, ...]]:
        return {}
