"""Solve, study and play puzzles in which tiles slide into a hole."""

from slidegroup.api.caching import build_tables, clear_tables, list_tables
from slidegroup.api.grouping import loop_group
from slidegroup.api.measuring import compare_directions, depth_table, depths
from slidegroup.api.playing import apply, check, scramble, shortest_solutions, solve
from slidegroup.api.reading import read_path, read_position, read_positions, read_puzzle
from slidegroup.budget import Budget
from slidegroup.errors import (
    Cancelled,
    InputError,
    OutOfMemory,
    OutOfTime,
    SlidegroupError,
    Stopped,
    Unsolvable,
)
from slidegroup.groups.group import Group
from slidegroup.groups.permutation import Permutation
from slidegroup.model.path import Path
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.verdict import Verdict
from slidegroup.pictures.plots import plot_depths
from slidegroup.solvers.solution import Solution

__all__ = [
    "Budget",
    "Cancelled",
    "Group",
    "InputError",
    "OutOfMemory",
    "OutOfTime",
    "Path",
    "Permutation",
    "Position",
    "Puzzle",
    "SlidegroupError",
    "Solution",
    "Stopped",
    "Unsolvable",
    "Verdict",
    "apply",
    "build_tables",
    "check",
    "clear_tables",
    "compare_directions",
    "depth_table",
    "depths",
    "list_tables",
    "loop_group",
    "plot_depths",
    "read_path",
    "read_position",
    "read_positions",
    "read_puzzle",
    "scramble",
    "shortest_solutions",
    "solve",
]
