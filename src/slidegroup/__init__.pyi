# The public names. `__init__.py` reads this list, and imports each on first use.

from .analysis.depths import Depths
from .analysis.directions import Directions
from .analysis.explanations.explanation import Explanation
from .analysis.group_report import GroupReport
from .analysis.review import Mistake, Review
from .analysis.rule_report import RuleReport
from .analysis.snake import Snake
from .analysis.symmetry import DepthClass, SymmetryReport
from .api.arrays import Arrays, Neighbours, Walks, arrays
from .api.cribs import crib
from .api.depths import compare_directions, depth_table, depths
from .api.explanations import explain
from .api.graphs import state_graph
from .api.groups import group_report, loop_group
from .api.jobs import census
from .api.positions import Scrambles, apply, scramble, scrambles
from .api.preparing import prepare
from .api.puzzle_reading import read_puzzle
from .api.puzzles import Listed, generated, named_puzzles, rule
from .api.reading import read_goal, read_path, read_position, read_positions
from .api.reviews import review
from .api.sequences import sequences
from .api.solving import shortest_solutions, solve, solve_many
from .api.symmetry import (
    cube_outer_automorphism,
    m12_outer_automorphism,
    map_path,
    playable_symmetries,
    relabel,
    reverse_path,
    rotate_path,
    symmetry,
)
from .api.tables import build_tables, clear_tables, list_tables
from .api.verdicts import check
from .families.family import Family
from .families.registry import register_family
from .groups.automorphisms import Automorphism
from .groups.classes import ConjugacyClass
from .groups.group import Group
from .groups.permutation import Permutation
from .jobs.census_summary import CensusSummary
from .model.moves import Move
from .model.path import Path
from .model.position import Goal, Position
from .model.puzzle import Puzzle
from .model.verdict import Verdict
from .papers import reproduce
from .papers.claims import Finding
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
from .solvers.hand.crib import Crib
from .solvers.sequences.listing import Sequence, Sequences
from .solvers.solution import Solution, Step
from .tables.depths import DepthTable
from .tables.store.cache import CachedTable
from .web.export import playable_html, write_site
from .web.notebook import widget
from .web.server import Server, serve

__all__ = [
    "Arrays",
    "Automorphism",
    "Budget",
    "CachedTable",
    "Cancelled",
    "CensusSummary",
    "ConjugacyClass",
    "Crib",
    "DepthClass",
    "DepthTable",
    "Depths",
    "Directions",
    "Explanation",
    "Family",
    "Finding",
    "Goal",
    "Group",
    "GroupReport",
    "InputError",
    "Listed",
    "Mistake",
    "Move",
    "Neighbours",
    "OutOfMemory",
    "OutOfTime",
    "Path",
    "Permutation",
    "Position",
    "Puzzle",
    "Review",
    "RuleReport",
    "Scrambles",
    "Sequence",
    "Sequences",
    "Server",
    "SlidegroupError",
    "Snake",
    "Solution",
    "Step",
    "Stopped",
    "SymmetryReport",
    "Unsolvable",
    "Verdict",
    "Walks",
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
    "prepare",
    "read_goal",
    "read_path",
    "read_position",
    "read_positions",
    "read_puzzle",
    "register_family",
    "relabel",
    "reproduce",
    "reverse_path",
    "review",
    "rotate_path",
    "rule",
    "scramble",
    "scrambles",
    "sequences",
    "serve",
    "shortest_solutions",
    "solve",
    "solve_many",
    "state_graph",
    "symmetry",
    "widget",
    "write_site",
]
