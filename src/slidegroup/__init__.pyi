# The public names. `__init__.py` reads this list, and imports each on first use.

from .analysis.snake import Snake
from .api.arrays import arrays
from .api.cribs import crib
from .api.depths import compare_directions, depth_table, depths
from .api.explanations import explain
from .api.groups import group_report, loop_group
from .api.jobs import census
from .api.positions import apply, scramble, scrambles
from .api.puzzles import generated, named_puzzles
from .api.reading import read_goal, read_path, read_position, read_positions, read_puzzle
from .api.reviews import review
from .api.solving import shortest_solutions, solve, solve_many
from .api.symmetry import (
    cube_outer_automorphism,
    m12_outer_automorphism,
    map_path,
    playable_symmetries,
    reverse_path,
    rotate_path,
    symmetry,
)
from .api.tables import build_tables, clear_tables, list_tables
from .api.verdicts import check
from .families.family import Family
from .families.registry import register_family
from .groups.group import Group
from .groups.permutation import Permutation
from .jobs.census_summary import CensusSummary
from .model.moves import Move
from .model.path import Path
from .model.position import Goal, Position
from .model.puzzle import Puzzle
from .model.verdict import Verdict
from .papers import reproduce
from .pictures.drawing import draw
from .pictures.plots import plot_depths
from .pictures.reports import latex
from .runtime.budget import Budget
from .runtime.errors import (
    Cancelled,
    InputError,
    OutOfMemory,
    OutOfTime,
    SlidegroupError,
    Stopped,
    Unsolvable,
)
from .runtime.executors import open_executor
from .solvers.solution import Solution
from .web.export import playable_html, write_site
from .web.notebook import widget
from .web.server import serve

__all__ = [
    "Budget",
    "Cancelled",
    "CensusSummary",
    "Family",
    "Goal",
    "Group",
    "InputError",
    "Move",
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
    "arrays",
    "build_tables",
    "census",
    "check",
    "clear_tables",
    "compare_directions",
    "crib",
    "cube_outer_automorphism",
    "depth_table",
    "depths",
    "draw",
    "explain",
    "generated",
    "group_report",
    "latex",
    "list_tables",
    "loop_group",
    "m12_outer_automorphism",
    "map_path",
    "named_puzzles",
    "open_executor",
    "playable_html",
    "playable_symmetries",
    "plot_depths",
    "read_goal",
    "read_path",
    "read_position",
    "read_positions",
    "read_puzzle",
    "register_family",
    "reproduce",
    "reverse_path",
    "review",
    "rotate_path",
    "scramble",
    "scrambles",
    "serve",
    "shortest_solutions",
    "solve",
    "solve_many",
    "symmetry",
    "widget",
    "write_site",
]
