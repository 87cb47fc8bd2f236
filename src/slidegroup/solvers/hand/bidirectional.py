"""Short closed paths that keep some tiles at home, found by bidirectional search."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from slidegroup.groups.permutation import Images, compose, identity, inverse
from slidegroup.model.moves import Move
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
    """A path out from home, with where it leaves the hole and each tile."""

    place: int
    images: Images
    moves: tuple[Move, ...]


class Layers:
    """The positions at each distance from the solved one, along some arrows; grown on demand.

    Most cribs need so few that this ends before NumPy could load. Each position keeps the first
    path to it in the order of the rule's moves, so a puzzle's sheet is always the same.
    """

    def __init__(self, puzzle: Puzzle, arrows: Iterable[Move], budget: Budget):
        self._puzzle, self._budget = puzzle, budget
        self._arrows: dict[int, list[tuple[Move, Images]]] = {}
        for move in arrows:
            budget.check()
            onward, points = dict(move.shifts), range(puzzle.degree)
            images = tuple(map(onward.get, points, points))
            self._arrows.setdefault(move.source, []).append((move, images))
        self._layers = [[Node(puzzle.home, identity(puzzle.degree), ())]]
        self._seen = {self._layers[0][0][:2]}

    def layer(self, distance: int) -> list[Node]:
        while len(self._layers) <= distance:
            self._layers.append(list(self._beyond(self._layers[-1])))
        return self._layers[distance]

    def _beyond(self, layer: list[Node]) -> Iterator[Node]:
        for node in layer:
            self._budget.check()
            for move, images in self._arrows.get(node.place, ()):
                reached = move.target, self._holes_in_order(compose(node.images, images), move)
                if reached not in self._seen:
                    self._seen.add(reached)
                    if len(self._seen) % _NODES_BETWEEN_CHECKS == 0:
                        each = _BYTES_PER_NODE + 8 * (len(images) + len(node.moves))
                        size = 2 * len(self._seen) * each
                        self._budget.require_memory(size, "the search for sequences")
                    yield Node(*reached, (*node.moves, move))
            if len(self._seen) > POSITION_LIMIT:
                raise too_large(self._puzzle, f"the search passes {POSITION_LIMIT:,} positions")

    def _holes_in_order(self, images: Images, last: Move) -> Images:
        """Holes are alike, so paths that differ only in which went where are one."""
        if not self._puzzle.hole.is_several:
            return images
        points = dict(zip(self._puzzle.goal.holes, self._puzzle.holes(last.target), strict=True))
        return tuple(map(points.get, range(len(images)), images))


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
        moves = (*out.moves, *(self._own[move.effect] for move in reversed(back.moves)))
        return Loop(moves, compose(out.images, inverse(back.images)))


def too_large(puzzle: Puzzle, why: str) -> InputError:
    return InputError(
        f"{shorten(puzzle.name)} is too large for a by-hand method, as {why}",
        advice=f"{argument('method', 'fast')} solves at any size",
    )
