"""The depths of many solvable positions, and lower bounds on them.

Each function here gives a *measure*, which takes rows of `Position.tiles` and returns a number for
each.
"""

from collections.abc import Callable

import numpy as np

from slidegroup.analysis.arrays.encoding import Encoding
from slidegroup.groups.rows import inverses
from slidegroup.model.arrays import Array
from slidegroup.model.distances import most_tiles_shifted, tile_steps
from slidegroup.model.labelling import homes_of
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import derived
from slidegroup.runtime.errors import InputError
from slidegroup.solvers.optimal.proof import Account, Proof
from slidegroup.solvers.optimal.solver import solve_optimally
from slidegroup.tables.depths import depth_table
from slidegroup.tables.patterns.costs import partition_sizes
from slidegroup.tables.sweep.costs import depth_table_seconds

Measure = Callable[[Array], Array]

# A table is worth a second, and this much more for each search that it saves.
_SECONDS_A_SEARCH = 0.01
# The usual databases depend on the puzzle alone, so that values can be compared between machines.
_USUAL_SECONDS, _USUAL_BYTES = 0.5, 100_000_000


def exact(encoding: Encoding, count: int, budget: Budget) -> Measure:
    """For so many positions in all: by the depth table if it pays, or else by a search for each."""
    puzzle, account = encoding.puzzle, Account()

    def searched(tiles: Array) -> Array:
        places, which = encoding.places_of(tiles)
        depths = np.empty(len(tiles), np.int64)
        for row, index in enumerate(which):
            budget.check()
            position = Position(puzzle, tuple(tiles[row].tolist()), places[index])
            depths[row] = len(solve_optimally(position, budget, Proof(account=account)).moves)
        return depths

    if depth_table_seconds(puzzle, budget) > 1 + count * _SECONDS_A_SEARCH:
        return searched
    table = depth_table(puzzle, budget)

    def looked_up(tiles: Array) -> Array:
        places, which = encoding.places_of(tiles)
        return table.depths_of(np.array(places)[which], inverses(tiles))

    return looked_up


def estimate(encoding: Encoding, most_tiles: int | None, budget: Budget) -> Measure:
    """By the largest pattern databases of up to so many tiles, or else by the tiles' distances."""
    if most_tiles is not None and most_tiles < 0:
        raise InputError(f"the pattern size must be 0 or more, not {most_tiles}")
    sizes = partition_sizes(encoding.puzzle) if most_tiles != 0 else []
    if most_tiles is None:
        sizes = [s for s in sizes if s.seconds <= _USUAL_SECONDS and s.memory <= _USUAL_BYTES]
    if not (sizes := [size for size in sizes if size.tiles <= (most_tiles or size.tiles)]):
        return _by_distances(encoding.puzzle)
    budget.require_memory(sizes[-1].memory, f"building patterns of {sizes[-1].tiles} tiles")
    # This loads Numba.
    from slidegroup.analysis.arrays.patterns import by_databases

    return by_databases(encoding, sizes[-1].tiles, budget)


def _by_distances(puzzle: Puzzle) -> Measure:
    """Where one tile slides at a time, this is the Manhattan distance."""
    distances, homes = _distances(puzzle), homes_of(puzzle)
    row_of = {colour: row for row, colour in enumerate(homes)}
    rows = np.array([row_of.get(colour, -1) for colour in puzzle.goal.colours])
    a_move, points = most_tiles_shifted(puzzle), np.arange(puzzle.degree)

    def measure(tiles: Array) -> Array:
        each = distances[rows[tiles], points].astype(np.int32)
        bounds: Array = np.maximum(each.max(axis=1), -(-each.sum(axis=1) // a_move))
        return bounds

    return measure


@derived
def _distances(puzzle: Puzzle) -> Array:
    """A row for each colour, and a last row of zeros for the holes."""
    # This loads Numba.
    from slidegroup.model.distance_table import distance_table

    steps = np.array(list(tile_steps(puzzle)), np.int64).reshape(-1, 2)
    return distance_table(steps, puzzle.degree, [*homes_of(puzzle).values(), ()])
