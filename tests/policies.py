"""Small policies, which make small puzzles take the routes of the hardest solves."""

from dataclasses import dataclass

import slidegroup as sg
from slidegroup.api.reading import read_problem
from slidegroup.solvers import choice
from slidegroup.solvers.fast.settings import Settings
from slidegroup.solvers.optimal.heuristic import databases_for
from slidegroup.solvers.optimal.ida import search
from slidegroup.solvers.optimal.policy import Policy
from slidegroup.solvers.optimal.proof import Proof
from slidegroup.tables.patterns.costs import TableSize, partition_sizes, pattern_name

BUDGET = sg.Budget(threads=1)
BRIEF = Settings(usual_seconds=0.1)
# Every iteration is cut into shares; or is also planned, and saved.
SHARED = {"nodes_to_share": 12, "nodes_for_cluster": 12}
LONG = {"long_seconds": 0, "long_seconds_with_catalogue": 0, "least_planned_seconds": 0}


def fast(position, goal=None, settings=BRIEF, **budget):
    """What `sg.solve` does with the fast method, but with little work unless it is given more."""
    start, target = read_problem(position, None, goal)
    return choice.solve(start, target, "fast", sg.Budget(**budget), settings=settings)


def size_of(puzzle, tiles):
    """Patterns of up to so many tiles, or for "catalogue" a small one, of three and four."""
    if isinstance(tiles, TableSize):
        return tiles
    if tiles == "catalogue":
        return TableSize(pattern_name(puzzle, "small"), 2_000_000, 600_000, 0, 3, 4)
    return partition_sizes(puzzle)[:tiles][-1]


@dataclass(frozen=True, kw_only=True)
class Fixed(Policy):
    """IDA* from the start, and with tables of one size, given as for `size_of`."""

    tiles: int | str | TableSize
    plain_seconds: float = 0
    small_table_seconds: float = -1

    def tables(self, puzzle, *_):
        return size_of(puzzle, self.tiles)


def heuristic_for(puzzle, tiles):
    return databases_for(puzzle, size_of(puzzle, tiles), BUDGET).usual


def searched(position, policy, every=False, budget=BUDGET, executor=None, proof=None):
    """What IDA* finds, replayed."""
    paths = list(search(position, proof or Proof(), every, budget, executor, policy))
    assert all(position.after(moves).is_solved for moves in paths)
    return paths
