"""Mending the last few tiles of a descent, by loops that are played where the hole passed them.

A descent often ends with a few small cycles of tiles astray, far from the hole. Going there and
back would disturb everything on the way. But at some earlier moment the hole was beside those
tiles, and a short detour then changes nothing in the end except where they lie.

So each cycle is followed back through the solution, to find the moments when its tiles were close
together and close to the hole. A small search then solves the few moves round such a moment afresh,
with the cycle added to what they must do.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from slidegroup.groups.permutation import cycles_of
from slidegroup.model.routes import way_home
from slidegroup.runtime.compiled import kernel
from slidegroup.solvers.beam.kernels import COLOUR, HOLE
from slidegroup.solvers.beam.moves import FIRST_SWAP, SOURCE, Indices
from slidegroup.solvers.beam.stretches import solved_again
from slidegroup.solvers.fast.course import Course

# The moves on each side of a moment that are solved afresh, and the moments tried for each cycle.
_MARGIN, _MOMENTS = 4, 3
# The moves that a loop may have for each tile, and besides.
_MOVES_PER_TILE, _MORE_MOVES = 4, 24
_MOST_TILES = 14
_WIDTH = 600


def mend(course: Course, failed: set[tuple[int, ...]]) -> None:
    """Insert a loop for each cycle of tiles for which one is found.

    A cycle may be impossible by itself, as one exchange often is, so near pairs are tried too.
    Those that have `failed` are noted, and are not tried again.
    """
    puzzle = course.puzzle
    if puzzle.is_sliding and not puzzle.hole.is_several and not puzzle.goal.loose_holes:
        # This shifts a line of tiles, but takes the hole out of their cycle.
        course.walk(way_home(puzzle, course.place))
    while tiles := next((each for each in _cycles(course) if each not in failed), None):
        if not _insert(course, np.array(tiles, np.uint32)):
            failed.add(tiles)


def _cycles(course: Course) -> Iterator[tuple[int, ...]]:
    """The points of each small cycle with a tile astray and no hole, and then of near pairs."""
    colours, wanted = course.colours, course.goal.target.tiles[:, COLOUR]
    is_astray, table = (colours != wanted) & (wanted >= 0), course.space.distances
    cycles = [
        tuple(cycle)
        for cycle in cycles_of(course.board.tolist())
        if len(cycle) <= _MOST_TILES and is_astray[[*cycle]].any() and HOLE not in colours[[*cycle]]
    ]
    yield from cycles

    def apart(pair: tuple[tuple[int, ...], ...]) -> int:
        return int(table.steps[table.rows[[*pair[0]], None] + table.columns[[*pair[1]]]].min())

    pairs = sorted(combinations(cycles, 2), key=apart)[: len(cycles)]
    yield from (one + other for one, other in pairs if len(one + other) <= _MOST_TILES)


def _insert(course: Course, points: Indices) -> bool:
    """Bring home the tiles on some points, which are all among the homes of those tiles."""
    space, moves, table = course.space, course.moves, course.space.distances
    # Row t has where the tiles that end on these points were, before move t.
    tracks = np.empty((len(moves), len(points)), np.uint32)
    _track(space.move_table.table, space.move_table.swaps, moves, points, tracks)
    course.beam.share.count(tracks.size // 8)
    # Each tile should have been where the one that ends on its home was.
    rightful = (course.board[points][:, None] == points).argmax(axis=1)
    holes = table.rows[table.hole_points[space.move_table.table[moves, SOURCE]]]
    costs = table.steps[table.rows[tracks[:, rightful]] + table.columns[tracks]].sum(axis=1)
    costs += 2 * table.steps[holes[:, None] + table.columns[tracks]].min(axis=1)
    best, final = None, course.colours
    final[points] = course.goal.target.tiles[points, COLOUR]
    for _ in range(min(_MOMENTS, len(moves))):
        moment = int(costs.argmin())
        first, last = max(0, moment - _MARGIN), min(moment + _MARGIN, len(moves))
        costs[first:last] = costs.max()
        # Name each tile after the point where it is once the stretch has been played.
        ends = space.points.copy()
        space.play(ends, moves[last:])
        colours, names = np.empty(len(ends), np.int64), space.points.copy()
        colours[ends] = np.where(final < 0, final, ends)
        names[ends[points]] = ends[course.board[points]]
        depth = last - first + _MOVES_PER_TILE * len(points) + _MORE_MOVES
        scoring, stretch = course.tactics.plain, moves[first:last]
        found = solved_again(stretch, colours, course.beam, scoring, depth, _WIDTH, names)
        if found is not None and (best is None or len(found) - len(stretch) < best[0]):
            best = len(found) - len(stretch), [moves[:first], found, moves[last:]]
    if best:
        course.restart(np.concatenate(best[1]))
    return bool(best)


@kernel
def _track(
    table: Indices, swaps: Indices, moves: Indices, points: Indices, tracks: Indices
) -> None:
    for index in range(len(points)):
        point = points[index]
        for moment in range(len(moves) - 1, -1, -1):
            move = moves[moment]
            for swap in range(table[move + 1, FIRST_SWAP] - 1, table[move, FIRST_SWAP] - 1, -1):
                a, b = swaps[swap, 0], swaps[swap, 1]
                point = b if point == a else a if point == b else point
            tracks[moment, index] = point
