"""Short closed paths that keep some tiles at home, found by bidirectional search."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from slidegroup.groups.permutation import Images, compose, identity, inverse
from slidegroup.model.moves import Move, play
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError, argument
from slidegroup.runtime.text import shorten
from slidegroup.solvers.hand.crib import Loop

# In each direction.
POSITION_LIMIT = 400_000
# A node's size does not count its images.
_BYTES_PER_NODE, _NODES_BETWEEN_CHECKS = 300, 4096


class Node(NamedTuple):
    """A path out from home: where it leaves the hole and each tile, and how it got there."""

    place: int
    images: Images
    last: Move | None = None
    before: "Node | None" = None

    def moves_back(self) -> Iterator[Move]:
        """Its moves, the last first."""
        node = self
        while node.last and node.before:
            yield node.last
            node = node.before


class Layers:
    """The positions at each distance from the solved one, along some arrows; grown on demand."""

    def __init__(self, puzzle: Puzzle, arrows: Iterable[Move], budget: Budget):
        self._puzzle, self._budget = puzzle, budget
        self._arrows: dict[int, list[tuple[Move, Images]]] = {}
        for move in arrows:
            budget.check()
            board = list(range(puzzle.degree))
            play(board, [move])
            self._arrows.setdefault(move.source, []).append((move, inverse(board)))
        self._layers = [[Node(puzzle.home, identity(puzzle.degree))]]
        self._seen = {self._layers[0][0][:2]}

    def _holes_in_order(self, images: Images, place: int) -> Images:
        """Holes are alike, so paths that differ only in which went where are one."""
        puzzle, ordered = self._puzzle, list(images)
        for hole, point in zip(puzzle.goal.holes, puzzle.holes(place), strict=True):
            ordered[hole] = point
        return tuple(ordered)

    def layer(self, distance: int) -> list[Node]:
        while len(self._layers) <= distance:
            self._layers.append(list(self._beyond(self._layers[-1])))
        return self._layers[distance]

    def _beyond(self, layer: list[Node]) -> Iterator[Node]:
        for node in layer:
            self._budget.check()
            for move, images in self._arrows.get(node.place, ()):
                reached = (move.target, compose(node.images, images))
                if self._puzzle.hole.is_several:
                    reached = (move.target, self._holes_in_order(reached[1], move.target))
                if reached not in self._seen:
                    self._seen.add(reached)
                    if len(self._seen) % _NODES_BETWEEN_CHECKS == 0:
                        size = len(self._seen) * (_BYTES_PER_NODE + 8 * len(images))
                        self._budget.require_memory(2 * size, "the search for sequences")
                    yield Node(*reached, move, node)
            if len(self._seen) > POSITION_LIMIT:
                raise too_large(self._puzzle, f"the search passes {POSITION_LIMIT:,} positions")


class BidirectionalSearch:
    """A closed path is a path out and a path back, which leave the kept tiles on the same cells."""

    def __init__(self, puzzle: Puzzle, budget: Budget):
        self._budget = budget
        self._out = self._back = Layers(puzzle, puzzle.moves(), budget)
        if not puzzle.is_reversible:
            self._back = Layers(puzzle, (move.inverse() for move in puzzle.moves()), budget)
        self._own = {move.inverse().effect: move for move in puzzle.moves()}

    def loops(self, length: int, kept: Sequence[int]) -> list[Loop]:
        """The loops of a length that keep some tiles, one for each permutation."""
        found: dict[Images, Loop] = {}
        for out, backs in self._pairs(length, kept, None):
            for back in backs:
                loop = self._loop(out, back)
                found.setdefault(loop.images, loop)
        return list(found.values())

    def fetching(self, tile: int, length: int, kept: Sequence[int]) -> dict[int, Loop]:
        """For each point that has one, a loop of a length that brings a tile home from there."""
        found: dict[int, Loop] = {}
        for out, backs in self._pairs(length, kept, tile):
            for back in backs:
                if (source := out.images.index(back.images[tile])) != tile and source not in found:
                    found[source] = self._loop(out, back)
        return found

    def _pairs(
        self, length: int, kept: Sequence[int], tile: int | None
    ) -> Iterator[tuple[Node, Iterable[Node]]]:
        """Each path out, with the paths back that fit it: one for each cell of `tile`, or all."""
        backs: dict[object, dict[int, Node]] = {}
        for number, back in enumerate(self._back.layer(length // 2)):
            self._budget.check()
            fitting = backs.setdefault((back.place, compose(kept, back.images)), {})
            fitting.setdefault(number if tile is None else back.images[tile], back)
        for out in self._out.layer(length - length // 2):
            self._budget.check()
            if (key := (out.place, compose(kept, out.images))) in backs:
                yield out, backs[key].values()

    def _loop(self, out: Node, back: Node) -> Loop:
        home = [self._own[move.effect] for move in back.moves_back()]
        moves = (*reversed(list(out.moves_back())), *home)
        return Loop(moves, compose(out.images, inverse(back.images)))


def too_large(puzzle: Puzzle, why: str) -> InputError:
    return InputError(
        f"{shorten(puzzle.name)} is too large for a by-hand method, as {why}; "
        f"{argument('method', 'fast')} solves at any size"
    )
