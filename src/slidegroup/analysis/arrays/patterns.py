"""The estimates that the optimal search starts from, for many positions."""

from collections.abc import Callable

import numpy as np

from slidegroup.analysis.arrays.encoding import Encoding
from slidegroup.model.arrays import Array
from slidegroup.runtime.budget import Budget
from slidegroup.solvers.optimal.conjugates import conjugate
from slidegroup.solvers.optimal.entries import distances_of, find_entries
from slidegroup.solvers.optimal.heuristic import databases_for
from slidegroup.tables.patterns.costs import partition_sizes
from slidegroup.tables.sizes import stored_tables

# Bytes for remembering distances. In larger databases only the first entries are remembered.
_MOST_NOTES = 150_000_000


def by_databases(encoding: Encoding, tiles: int, budget: Budget) -> Callable[[Array], Array]:
    """The greatest of the usual views, each the sum of its look-ups of up to so many tiles."""
    symmetry, puzzle, _ = conjugate(encoding.puzzle)
    size, points = partition_sizes(puzzle)[tiles - 1], np.array(symmetry.points)
    tables, ranking = databases_for(puzzle, size, budget).usual
    room = min(64 * len(tables.planes), _MOST_NOTES, budget.memory_allowed // 4)
    notes = stored_tables(puzzle, size, budget).prepare("notes", lambda: [np.zeros(room, "u1")])
    _, first_of_view = np.unique(ranking.views, return_index=True)

    def measure(boards: Array) -> Array:
        places, which = encoding.places_of(boards)
        seen = np.array([symmetry.place(puzzle, place) for place in places], np.int64)[which]
        images = points[boards.take(np.argsort(points), axis=1)]
        distances = distances_of(find_entries(tables, ranking, images, seen, *notes))
        estimates: Array = np.add.reduceat(distances, first_of_view, dtype=np.int64).max(axis=0)
        return estimates

    return measure
