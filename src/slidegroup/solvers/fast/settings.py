"""The sizes at which the fast method changes course, and how much work it does by default.

Any settings give correct solutions. Tests pass small ones, to reach every route on small boards.
"""

from dataclasses import dataclass

from slidegroup.runtime import limits


@dataclass(frozen=True, kw_only=True)
class Settings:
    # The nominal work when there is no time limit, and what each move of the answer adds to it.
    usual_seconds: float = 1.0
    usual_seconds_per_move: float = 1.2e-6
    # Puzzles this small are looked up in their depth table, if it is built in a share of the time.
    table_points: int = 32
    table_positions: int = 5_000_000
    share_for_table: float = 0.8
    # Past these sizes, on a lattice and off it, the arrays for a search cost more than it gains.
    search_cells: int = 250_000
    search_points: int = 5_000
    # A larger lattice has too many pushes to list, so slides are searched and joined afterwards.
    push_cells: int = 100
    # From this size on, a narrow search makes a start sooner than a construction on a lattice does.
    head_start_cells: int = 80
    # With no time limit, a board with this lower bound gets one narrow search and no more.
    long: int = 200_000
    most_moves: int = limits.PATH_MOVES
    # The side of the part of a large lattice in which the hole works at one time.
    window: int = 100


USUAL = Settings()
