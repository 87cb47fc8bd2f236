"""Building ahead of need the tables that optimal solves would come to use."""

from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError
from slidegroup.runtime.text import shorten
from slidegroup.solvers.optimal.conjugates import conjugate
from slidegroup.tables.depths import stored_depths
from slidegroup.tables.patterns.costs import MOST_ARROWS, MOST_POINTS, has_exact_database
from slidegroup.tables.sizes import stored_tables, table_sizes
from slidegroup.tables.store.table_files import Stored
from slidegroup.tables.sweep.costs import depth_table_bytes

# With no limit on memory given, nothing larger than this is built.
USUAL_SIZE = 1_000_000_000


def best_tables(puzzle: Puzzle, budget: Budget) -> Stored:
    """The whole table if it fits, and otherwise the largest tables for a search that do."""
    memory = budget.memory_allowed
    disk = budget.memory or USUAL_SIZE
    if depth_table_bytes(puzzle) <= min(memory, disk) and not has_exact_database(puzzle, budget):
        return stored_depths(puzzle, "to", budget).stored
    if not table_sizes(puzzle):
        raise InputError(
            f"{shorten(puzzle.name)} is too large for pattern databases, which allow at most "
            f"{MOST_POINTS} cells, and {MOST_ARROWS:,} moves over all the places of the holes"
        )
    puzzle = conjugate(puzzle).puzzle
    sizes = table_sizes(puzzle)
    fitting = [size for size in sizes if size.memory <= memory and size.stored <= disk]
    return stored_tables(puzzle, (fitting or sizes[:1])[-1], budget).stored
