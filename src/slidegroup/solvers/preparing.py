"""Building ahead of need the tables that optimal solves would come to use."""

from slidegroup.budget import Budget
from slidegroup.errors import InputError
from slidegroup.model.puzzle import Puzzle
from slidegroup.solvers.ida.search import turned
from slidegroup.tables.costs import depth_table_bytes
from slidegroup.tables.depths import stored_depths
from slidegroup.tables.pattern_sizes import MOST_POINTS, pattern_sizes
from slidegroup.tables.patterns import stored_patterns
from slidegroup.tables.store import Stored
from slidegroup.text import shorten

# With no limit on memory given, nothing larger than this is built.
USUAL_SIZE = 1_000_000_000


def best_tables(puzzle: Puzzle, budget: Budget) -> Stored:
    """The whole table if it fits, and otherwise the largest pattern databases that do."""
    memory = budget.memory_allowed
    disk = budget.memory or USUAL_SIZE
    if depth_table_bytes(puzzle) <= min(memory, disk):
        return stored_depths(puzzle, "to", budget)
    if not (sizes := pattern_sizes(puzzle)):
        raise InputError(
            f"{shorten(puzzle.name)} is past the limit for pattern databases: {MOST_POINTS} cells"
        )
    fitting = [size.tiles for size in sizes if size.memory <= memory and size.stored <= disk]
    return stored_patterns(turned(puzzle).puzzle, max(fitting, default=1), budget)
