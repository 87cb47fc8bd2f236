# The public names. `__init__.py` reads this list, and imports each on first use.

from .api.caching import build_tables, clear_tables, list_tables
from .api.catalogue import named_puzzles
from .api.explaining import explain
from .api.grouping import group_report, loop_group
from .api.hand import crib
from .api.measuring import compare_directions, depth_table, depths
from .api.playing import apply, check, scramble, shortest_solutions, solve
from .api.reading import read_path, read_position, read_positions, read_puzzle
from .api.surveying import census, solve_many
from .api.symmetries import (
    m12_outer_automorphism,
    map_path,
    playable_symmetries,
    reverse_path,
    rotate_path,
    symmetry,
)
from .budget import Budget
from .errors import (
    Cancelled,
    InputError,
    OutOfMemory,
    OutOfTime,
    SlidegroupError,
    Stopped,
    Unsolvable,
)
from .groups.group import Group
from .groups.permutation import Permutation
from .model.path import Path
from .model.position import Position
from .model.puzzle import Puzzle
from .model.verdict import Verdict
from .papers import reproduce
from .pictures.drawing import draw
from .pictures.plots import plot_depths
from .solvers.solution import Solution
from .studies.census_summary import CensusSummary
from .studies.snake import Snake
from .web.export import playable_html
from .web.notebook import widget
from .web.server import serve
from .workers import open_executor

__all__ = [
    "Budget",
    "Cancelled",
    "CensusSummary",
    "Group",
    "InputError",
    "OutOfMemory",
    "OutOfTime",
    "Path",
    "Permutation",
    "Position",
    "Puzzle",
    "SlidegroupError",
    "Snake",
    "Solution",
    "Stopped",
    "Unsolvable",
    "Verdict",
    "apply",
    "build_tables",
    "census",
    "check",
    "clear_tables",
    "compare_directions",
    "crib",
    "depth_table",
    "depths",
    "draw",
    "explain",
    "group_report",
    "list_tables",
    "loop_group",
    "m12_outer_automorphism",
    "map_path",
    "named_puzzles",
    "open_executor",
    "playable_html",
    "playable_symmetries",
    "plot_depths",
    "read_path",
    "read_position",
    "read_positions",
    "read_puzzle",
    "reproduce",
    "reverse_path",
    "rotate_path",
    "scramble",
    "serve",
    "shortest_solutions",
    "solve",
    "solve_many",
    "symmetry",
    "widget",
]
