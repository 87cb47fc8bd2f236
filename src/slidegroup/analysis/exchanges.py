"""Closed paths of several holes, found without listing their places.

There are two kinds: the tiles on a cycle each go on to the next one's cell, or two tiles pass at a
fork. Before either, the holes are brought there; afterwards they go back the same way.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, filterfalse, pairwise, permutations

from slidegroup.model.moves import Move
from slidegroup.model.path import Path
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import among_holes, way_out
from slidegroup.runtime.traversal import search_tree

# On a large rectangle only a few paths are wanted, so only this many cells near a hole are tried.
_NEAR = 40


def loops_of_holes(puzzle: Puzzle, board: Puzzle, cycles: Iterable[Path]) -> Iterator[Path]:
    """`board` is the puzzle's graph, and `cycles` are closed paths that go round its cycles."""
    for cycle in cycles:
        ring = [move.source for move in cycle.moves]
        while ring[1] == ring[-1]:
            ring = ring[1:-1]
        yield _turn(puzzle, board, ring)
    cells = _nearest(board, board.home, (), _NEAR if board.rule.rectangle else board.degree)
    # A tile far down a corridor comes to the fork only if enough holes go in behind it.
    for behind in range(puzzle.hole.count - 1):
        for fork in cells:
            arms = list(dict.fromkeys(board.neighbours(fork)))
            for arm in arms if len(arms) > 2 else ():
                for pair in permutations([other for other in arms[:3] if other != arm][:2]):
                    yield _exchange(puzzle, board, fork, (arm, *pair), behind)


def _turn(puzzle: Puzzle, board: Puzzle, ring: list[int]) -> Path:
    """Each tile on the ring goes back to the cell of the one before it."""
    place = _place(puzzle, board, empty=ring[:1], full=ring[1:2])
    holes = set(puzzle.holes(place))
    stops = [0, *(index for index, cell in enumerate(ring) if cell not in holes)]
    walks = [ring[first : last + 1][::-1] for first, last in pairwise(stops)]
    return _loop(puzzle, board, place, [*walks, [ring[0], *ring[: stops[-1] - 1 : -1]]])


def _exchange(puzzle: Puzzle, board: Puzzle, fork: int, arms: Sequence[int], behind: int) -> Path:
    """The tiles on two arms of a fork change places, as one of them waits on the third."""
    a, b, siding = arms
    wanted = _nearest(board, a, (fork, b, siding), behind + 1)[1:]
    place = _place(puzzle, board, empty=[fork, siding, *wanted], full=[a, b])
    return _loop(puzzle, board, place, [[a, fork, siding], [b, fork, a], [siding, fork, b]])


def _place(puzzle: Puzzle, board: Puzzle, empty: list[int], full: list[int]) -> int:
    """A place near home with some cells empty and others not."""
    spare = _nearest(board, full[0], (), puzzle.hole.count + len(full))
    cells = dict.fromkeys(chain(empty, puzzle.goal.holes, spare))
    holes = [cell for cell in cells if cell not in full][: puzzle.hole.count]
    return puzzle.hole.place_of(holes) or 0


def _nearest(board: Puzzle, cell: int, barred: Sequence[int], most: int) -> list[int]:
    def onward(here: int) -> Iterator[int]:
        return filterfalse(barred.__contains__, board.neighbours(here))

    seen = count(2)
    return [*search_tree(cell, onward, lambda _: next(seen) >= most)][:most]


def _loop(puzzle: Puzzle, board: Puzzle, place: int, walks: list[list[int]]) -> Path:
    """Go to a place, slide one tile along each walk, and go back. Moves that cancel are dropped."""
    slides = (board.move(hole, tile) for walk in walks for tile, hole in pairwise(walk))
    there, middle = way_out(puzzle, place), among_holes(puzzle, place, filter(None, slides))
    moves: list[Move] = []
    for move in (*there, *middle, *map(Move.inverse, reversed(there))):
        if moves and moves[-1].source == move.target:
            moves.pop()
        else:
            moves.append(move)
    return Path(puzzle, puzzle.home, tuple(moves))
