"""Shortest routes of the hole between its home and any place, whatever they do to the tiles."""

from functools import lru_cache
from itertools import pairwise

from slidegroup.model.puzzle import Move, Puzzle


@lru_cache(maxsize=16)
def tree_out(puzzle: Puzzle) -> dict[int, Move]:
    """A spanning tree: for each place but home, nearest first, the last move on the way there."""
    tree: dict[int, Move] = {}
    queue = [puzzle.home]
    for place in queue:
        for move in puzzle.moves_from(place):
            if move.target != puzzle.home and move.target not in tree:
                tree[move.target] = move
                queue.append(move.target)
    return tree


@lru_cache(maxsize=16)
def tree_home(puzzle: Puzzle) -> dict[int, Move]:
    """For each place but home, nearest first, the first move on the way home."""
    arriving: dict[int, list[Move]] = {}
    for move in puzzle.moves():
        arriving.setdefault(move.target, []).append(move)
    tree: dict[int, Move] = {}
    queue = [puzzle.home]
    for place in queue:
        for move in arriving.get(place, ()):
            if move.source != puzzle.home and move.source not in tree:
                tree[move.source] = move
                queue.append(move.source)
    return tree


def way_out(puzzle: Puzzle, place: int) -> list[Move]:
    """Moves that take the hole from home to a place."""
    if puzzle.grid:
        return _across_rectangle(puzzle, puzzle.grid.columns, puzzle.home, place)
    tree, moves = tree_out(puzzle), []
    while place != puzzle.home:
        moves.append(tree[place])
        place = tree[place].source
    return moves[::-1]


def way_home(puzzle: Puzzle, place: int) -> list[Move]:
    """Moves that take the hole from a place to its home."""
    if puzzle.grid:
        return _across_rectangle(puzzle, puzzle.grid.columns, place, puzzle.home)
    tree, moves = tree_home(puzzle), []
    while place != puzzle.home:
        moves.append(tree[place])
        place = tree[place].target
    return moves


def _across_rectangle(puzzle: Puzzle, columns: int, source: int, target: int) -> list[Move]:
    """Along the row, then along the column, without visiting the rest of a large board."""
    corner = source - source % columns + target % columns
    if puzzle.is_sliding:
        cells = [
            *range(source, corner, 1 if corner > source else -1),
            *range(corner, target, columns if target > corner else -columns),
            target,
        ]
    else:
        cells = [source, corner, target]
    return [move for a, b in pairwise(cells) if (move := puzzle.move(a, b))]
