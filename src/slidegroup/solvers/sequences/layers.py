"""Breadth-first layers of boards, each of which remembers one shortest way to it."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.model.moves import Move
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.solvers.near_pairs import hashes

# What a board takes while it is sorted: a few copies, and these bytes of numbers besides.
_COPIES, _BYTES_A_BOARD = 3, 80


class Layer(NamedTuple):
    """The boards at one distance, sorted by their hashes, with the last step to each."""

    boards: Array
    places: Array
    keys: Array
    parents: Array
    moves: Array


class Layers:
    """The boards that moves lead to from a first one; or, `backwards`, those that lead to it.

    Places are numbered in `places` as they are met, since several holes may have too many to list.
    Layers that are to be compared must share that dictionary.
    """

    def __init__(self, puzzle: Puzzle, first: Array, backwards: bool, places: dict[int, int]):
        self._puzzle, self._places = puzzle, places
        self._moves: list[Move] = []
        self._arriving: dict[int, list[Move]] | None = None
        if backwards:
            self._arriving = defaultdict(list)
            for move in () if puzzle.is_reversible else puzzle.moves():
                self._arriving[move.target].append(move.inverse())
        boards, none = first[None], np.zeros(1, np.int32)
        home = none + places.setdefault(puzzle.home, len(places))
        self._layers = [Layer(boards, home, _keys(boards, home), none, none)]

    def __len__(self) -> int:
        return len(self._layers)

    def __getitem__(self, depth: int) -> Layer:
        return self._layers[depth]

    @property
    def nbytes(self) -> int:
        return sum(part.nbytes for layer in self._layers for part in layer)

    @property
    def next_size(self) -> int:
        """About how many boards are made for the next layer, before repeats are dropped."""
        places, counts = np.unique(self._layers[-1].places, return_counts=True)
        names = list(self._places)
        fans = [len(self._steps_from(names[place])) for place in places.tolist()]
        return int(counts @ np.array(fans, np.int64))

    @property
    def next_bytes(self) -> int:
        return self.next_size * (_COPIES * self._layers[0].boards.nbytes + _BYTES_A_BOARD)

    def way_to(self, depth: int, row: int) -> list[Move]:
        """The steps from the first board to one of a layer."""
        steps = []
        for layer in self._layers[depth:0:-1]:
            steps.append(self._moves[layer.moves[row]])
            row = layer.parents[row]
        return steps[::-1]

    def grow(self, budget: Budget) -> None:
        """Add a layer. It is empty if every board has been met."""
        last, names = self._layers[-1], list(self._places)
        by_place = np.argsort(last.places, kind="stable").astype(np.int32)
        places, firsts = np.unique(last.places[by_place], return_index=True)
        parts = [Layer(*(part[:0] for part in last))]
        for place, rows in zip(places.tolist(), np.split(by_place, firsts[1:]), strict=False):
            before = last.boards[rows]
            for move in self._steps_from(names[place]):
                budget.check()
                boards = before.copy()
                boards[:, [b for _, b in move.shifts]] = before[:, [a for a, _ in move.shifts]]
                target = self._places.setdefault(move.target, len(self._places))
                targets, numbers = (
                    np.full(len(rows), n, np.int32) for n in (target, len(self._moves))
                )
                self._moves.append(move)
                parts.append(Layer(boards, targets, _keys(boards, targets), rows, numbers))
        layer = Layer(*map(np.concatenate, zip(*parts, strict=True)))
        del parts
        order = np.argsort(layer.keys, kind="stable")
        order = order[
            np.append(True, ~_are_equal(layer, order[1:], layer, order[:-1]))[: len(order)]
        ]
        # If every move can be undone, a board can only have been met in the last two layers.
        for earlier in self._layers[-2 * self._puzzle.is_reversible :]:
            budget.check()
            if len(earlier.keys):
                at = np.searchsorted(earlier.keys, layer.keys[order]) % len(earlier.keys)
                order = order[~_are_equal(layer, order, earlier, at)]
        self._layers.append(Layer(*(part[order] for part in layer)))

    def _steps_from(self, place: int) -> tuple[Move, ...] | list[Move]:
        if self._arriving is None or self._puzzle.is_reversible:
            return self._puzzle.moves_from(place)
        return self._arriving[place]


def _keys(boards: Array, places: Array) -> Array:
    keys: Array = hashes(boards) + places.astype(np.uint64)
    return keys


def _are_equal(layer: Layer, rows: Array, other: Layer, other_rows: Array) -> Array:
    """Equal keys are not trusted, so a collision may keep a board twice, but never loses one."""
    equal: Array = layer.keys[rows] == other.keys[other_rows]
    rows, other_rows = rows[equal], other_rows[equal]
    equal[equal] = (layer.boards[rows] == other.boards[other_rows]).all(axis=1)
    return equal
