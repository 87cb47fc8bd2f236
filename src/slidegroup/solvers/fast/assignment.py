"""Which of some alike tiles goes to which cell of their colour.

Labels are exchanged, two at a time, while that brings the tiles nearer to their homes. Only tiles
that one giant factor of the loop group moves are exchanged, so a solvable position stays solvable,
up to a parity that one more exchange puts right.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from slidegroup.groups.standard import Giant
from slidegroup.model.labelling import labelled
from slidegroup.model.loops import loop_group
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.cache import derived
from slidegroup.runtime.compiled import kernel
from slidegroup.solvers.beam.moves import Indices, Longs, Shorts
from slidegroup.solvers.beam.tile_costs import TileCosts
from slidegroup.solvers.beam.time_share import TimeShare

# In a round, each tile is tried with so many partners.
_PARTNERS, _MOST_ROUNDS = 48, 30
# Another round follows if there was an exchange for every so many tiles.
_TILES_PER_EXCHANGE = 8
_TRIALS_PER_NODE = 12
# An exchange for the sake of parity is sought among so many neighbours in a class.
_NEAR = 8


def with_solvable_labels(position: Position) -> Position:
    """The same position and goal, labelled so that every tile, and the hole, can reach its home."""
    if position.puzzle.goal.is_unique:
        return position
    start = labelled(position)
    assert start is not None
    return Position(position.puzzle.amended(home=start.puzzle.home), start.tiles, start.place)


class Classes(NamedTuple):
    """The `members` of each class of exchangeable tiles, side by side, and each tile's numbers.

    A tile that has no class is given -1, and so is one whose factor is not alternating.
    """

    members: Longs
    class_of: Longs
    factor_of: Longs


@derived
def _classes(puzzle: Puzzle) -> Classes:
    members: list[int] = []
    class_of, factor_of = np.full((2, puzzle.degree), -1)
    for number, (support, action) in enumerate(loop_group(puzzle).factors):
        if isinstance(action, Giant):
            factor_of[list(support)] = number if action.alternating else -1
            alike = defaultdict(list)
            for tile in sorted(support):
                alike[puzzle.goal.colours[tile]].append(tile)
            for tiles in (tiles for tiles in alike.values() if len(tiles) > 1):
                class_of[tiles] = len(members)
                members += tiles
    return Classes(np.array(members, np.int64), class_of, factor_of)


class Assignment:
    """Changes the labels on a board, which must be solvable as it is first labelled."""

    def __init__(self, puzzle: Puzzle, board: Indices, table: TileCosts, share: TimeShare):
        alone = np.full(puzzle.degree, -1)
        self._classes = (
            Classes(alone[:0], alone, alone) if puzzle.goal.is_unique else _classes(puzzle)
        )
        self._board, self._table, self._costs, self._share = board, table, table.costs, share
        # Whether each factor has had an odd number of exchanges. The last entry is for no factor.
        self._odd = np.zeros(self._classes.factor_of.max() + 2, np.int64)
        self._random = np.random.default_rng(0)

    def improve(self, settled: Longs | None = None) -> None:
        """Exchange labels, but not those of `settled` cells that hold a tile of their class."""
        members, class_of, factor_of = self._classes
        if len(members) and settled is not None:
            self.claim(settled)
            members = np.setdiff1d(members, settled[self._board[settled] == settled], True)
        if len(members):
            points, most = self._points(), int(np.bincount(class_of[members]).max())
            table = self._costs, self._table.rows, self._table.columns
            for _ in range(_MOST_ROUNDS):
                strides = self._strides(most)
                made = _exchange(points, members, class_of, factor_of, self._odd, strides, *table)
                self._board[points] = np.arange(len(points))
                self._share.count(len(members) * len(strides) // _TRIALS_PER_NODE)
                if made <= len(members) // _TILES_PER_EXCHANGE * (most > _PARTNERS):
                    break
        self._repair(members)

    def claim(self, cells: Longs) -> None:
        """Each of some cells that holds a tile of its class becomes that tile's home."""
        board, (_, class_of, factor_of) = self._board, self._classes
        cells = cells[(class_of[board[cells]] == class_of[cells]) & (class_of[cells] >= 0)]
        if len(cells := cells[board[cells] != cells]):
            _claim(board, self._points(), cells, factor_of, self._odd)

    def _repair(self, unsettled: Longs) -> None:
        """Make each factor's parity right again, by the cheapest exchange that is found."""
        members, _, factor_of = self._classes
        for factor in np.flatnonzero(self._odd[:-1]):
            pairs, points = self._pairs(unsettled[factor_of[unsettled] == factor]), self._points()
            if not pairs.size:
                pairs = self._pairs(members[factor_of[members] == factor])
            homes, cells = self._table.rows[pairs], self._table.columns[points[pairs]]
            losses = self._costs[homes + cells[::-1]].astype(np.int64) - self._costs[homes + cells]
            pair = pairs[:, losses.sum(axis=0).argmin()]
            self._board[points[pair]], self._odd[factor] = pair[::-1], 0

    def _pairs(self, tiles: Longs) -> Longs:
        """Two rows of tiles, alike in each column, whose homes are not far apart in their class."""
        pairs = np.hstack([(tiles[:-stride], tiles[stride:]) for stride in range(1, _NEAR)])
        classes = self._classes.class_of[pairs]
        return np.asarray(pairs[:, classes[0] == classes[1]])

    def _points(self) -> Indices:
        points = np.empty_like(self._board)
        points[self._board] = np.arange(len(points))
        return points

    def _strides(self, size: int) -> Longs:
        """How far apart partners are in a class: every way, or else a sample that favours near."""
        if size <= _PARTNERS:
            return np.arange(1, size)
        return np.unique(size ** self._random.random(_PARTNERS)).astype(np.int64)[::-1].copy()


@kernel
def _exchange(
    points: Indices,
    members: Longs,
    class_of: Longs,
    factor_of: Longs,
    odd: Longs,
    strides: Longs,
    costs: Shorts,
    rows: Indices,
    columns: Indices,
) -> int:
    """Make each exchange that gains, between members some strides apart. Returns how many."""
    made = 0
    for stride in strides:
        for index in range(len(members) - stride):
            a, b = members[index], members[index + stride]
            here, there = columns[points[a]], columns[points[b]]
            now = np.int64(costs[rows[a] + here]) + np.int64(costs[rows[b] + there])
            then = np.int64(costs[rows[a] + there]) + np.int64(costs[rows[b] + here])
            if then < now and class_of[a] == class_of[b]:
                _relabel(points, a, b, factor_of, odd)
                made += 1
    return made


@kernel
def _claim(board: Indices, points: Indices, cells: Longs, factor_of: Longs, odd: Longs) -> None:
    for cell in cells:
        tile = np.int64(board[cell])
        if tile != cell:
            board[cell], board[points[cell]] = cell, tile
            _relabel(points, cell, int(tile), factor_of, odd)


@kernel
def _relabel(points: Indices, a: int, b: int, factor_of: Longs, odd: Longs) -> None:
    points[a], points[b] = points[b], points[a]
    odd[factor_of[a]] ^= 1
