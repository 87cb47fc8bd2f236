"""Bringing the tiles home one by one, from the outside in, each by a small search."""

from itertools import product, starmap

import numpy as np

from slidegroup.runtime import limits
from slidegroup.solvers.beam.kernels import COLOUR, HOLE, REQUIRED
from slidegroup.solvers.beam.leading import loosened, narrowed, single_out
from slidegroup.solvers.beam.moves import Indices, Longs
from slidegroup.solvers.beam.space import Objective
from slidegroup.solvers.fast.course import LEAST_ROOM, Course
from slidegroup.solvers.fast.filling import constructed_ear, farthest_first

_PATIENCE = 30
# It tries to finish in one search when this many tiles are left.
_LAST_CELLS = (30, 16, 8)
_GROUPS_AHEAD, _CELLS_BETWEEN_ASSIGNMENTS = 4, 4
_LEAD_WEIGHT, _HOME_WEIGHT = 3, 2
_WIDTHS_FOR_ONE_TILE = (16, 128, LEAST_ROOM)
_MOST_FAILURES = 8


def place_tiles(course: Course) -> None:
    """It passes over a few tiles that will not come, and then gives up."""
    space, board, labels, group = course.space, course.board, course.labels, course.tactics.group
    tiles, failures = np.array(farthest_first(course.puzzle, course.budget)), 0
    tiles = tiles[course.goal.target.tiles[tiles, REQUIRED] > 0]
    # Where minding every tile fails, the narrow objective minds only those that must be home.
    wide, narrow = loosened(space, course.goal, pull=2), narrowed(space, course.goal)
    required, weights = wide.target.tiles[:, REQUIRED], wide.tile_costs.weights
    for done, tile in enumerate(tiles.tolist()):
        if not done % _CELLS_BETWEEN_ASSIGNMENTS:
            labels.improve(tiles[:done])
        if len(tiles) - done in _LAST_CELLS and _finish(course, wide):
            return
        if group > 1:
            weights[tiles[done : done + _GROUPS_AHEAD * group]] = _HOME_WEIGHT
        required[tile], weights[tile] = 1, _LEAD_WEIGHT
        single_out(space, narrow, tile)
        if board[tile] == tile or _bring(course, tiles[done : done + group], wide, narrow):
            weights[tile], narrow.tile_costs.weights[tile] = _HOME_WEIGHT, 1
            labels.claim(tiles[: done + 1])
        else:
            required[tile] = narrow.target.tiles[tile, :COLOUR] = 0
            narrow.tile_costs.weights[tile] = 0
            # With plain slides, fetching a tile later would undo all that lies on the way.
            failures += _MOST_FAILURES if course.puzzle.is_sliding else 1
        if failures >= _MOST_FAILURES or course.is_too_long:
            return
    _finish(course, wide)


def _bring(course: Course, tiles: Longs, wide: Objective, narrow: Objective) -> bool:
    """Bring the first of some tiles home, if possible by half of a way that brings them all."""
    wide = wide.with_target(lead=(tile := int(tiles[0])))
    if len(tiles) > 1:
        goal = wide.with_target(tiles=wide.target.tiles.copy())
        goal.target.tiles[tiles, REQUIRED] = 1
        moves, solved = course.beam.search(
            course.board, course.place, goal, limits.PATH_MOVES, _PATIENCE, course.width
        )
        if solved:
            course.play(moves[: _first_meeting(course, moves, wide)])
            return True
    # Other holes can crowd a narrow beam with their moves, so one is tried alone too.
    narrows = [narrow.with_target(lead=tile, rivals=n) for n in sorted({0, narrow.target.rivals})]
    return (
        course.search(wide, course.width, patience=_PATIENCE)
        or any(starmap(course.search, product(narrows, _WIDTHS_FOR_ONE_TILE)))
        or _construct_ear(course, tile)
    )


def _construct_ear(course: Course, tile: int) -> bool:
    holes = set(np.flatnonzero(course.colours == HOLE).tolist())
    slides = constructed_ear(course.puzzle, course.board.tolist(), holes, tile, course.budget)
    course.walk(list(filter(None, starmap(course.space.puzzle.move, slides))))
    return bool(slides)


def _first_meeting(course: Course, moves: Indices, goal: Objective) -> int:
    """How many of some moves, half at least, leave the required points with their colours."""
    board, colours = course.board.copy(), goal.target.tiles[:, COLOUR]
    required = np.flatnonzero(goal.target.tiles[:, REQUIRED])
    course.space.play(board, moves[: (count := (len(moves) + 1) // 2)])
    while (colours[board[required]] != colours[required]).any():
        course.space.play(board, moves[count : (count := count + 1)])
    return count


def _finish(course: Course, wide: Objective) -> bool:
    """Search for the whole goal, with the weights that the placed tiles have by now."""
    course.labels.improve(np.flatnonzero(wide.target.tiles[:, REQUIRED]))
    goal = course.goal.with_tile_costs(weights=wide.tile_costs.weights)
    width = min(course.beam.width, 4 * course.width)
    has_guide = course.guide is not course.goal
    return (has_guide and course.search(course.guide, width)) or course.search(goal, width)
