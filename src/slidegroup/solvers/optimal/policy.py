"""The tuning of the optimal search. Any policy gives shortest solutions; a good one does so sooner.

Seconds here are estimates for one core, worked out from counts of nodes and not read off a clock.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget

if TYPE_CHECKING:
    from slidegroup.tables.patterns.costs import TableSize


@dataclass(frozen=True, kw_only=True)
class Policy:
    # Plain search is tried for this long before any table is touched.
    plain_seconds: float = 0.005
    # A depth table, or tables for IDA*, are built at once if they take no longer than these.
    small_table_seconds: float = 0.6
    free_seconds: float = 0.04
    # About how many times larger an iteration is than the one before it.
    growth: float = 6
    # An iteration of so many nodes is shared out among threads, or among a cluster's workers.
    nodes_to_share: int = 600_000
    nodes_for_cluster: int = 12_000_000
    prefixes_a_share: int = 12
    # Once an iteration takes this long the search is *long*: it samples plans, tries shortcuts and
    # saves checkpoints. Plans gain most with a catalogue, so they start sooner there.
    long_seconds: float = 4.0
    long_seconds_with_catalogue: float = 0.12
    # Sampling takes this share of an iteration, and keeps at least so many nodes at each depth.
    # An iteration shorter than `least_planned_seconds` keeps the plans of the one before.
    sampling_share: float = 0.04
    least_sample_width: int = 100
    least_planned_seconds: float = 0.5
    # The fast method gets this share of an iteration, if that comes to the least that is of use.
    seeking_share: float = 0.06
    least_seeking_seconds: float = 0.2
    # Each of these shares of an iteration goes on dives, if those can be at least so wide.
    diving_shares: tuple[float, ...] = (0.015, 0.06)
    least_dive_width: int = 100
    # Where tiles slide, dives start with an iteration of so many seconds, even in a short search.
    early_diving_seconds: float = 0.3
    # By the clock: between two checkpoints, and until an iteration's pace is taken as known.
    seconds_between_saves: float = 10.0
    seconds_before_forecast: float = 1.0

    def tables(
        self, puzzle: Puzzle, current: "TableSize | None", seconds: float, budget: Budget
    ) -> "TableSize":
        """The tables to go on with, when a search has earned so many seconds to get larger ones."""
        # This loads NumPy, which a position near its goal does without.
        from slidegroup.tables.sizes import largest_affordable

        return largest_affordable(puzzle, current, seconds, budget)


USUAL = Policy()
