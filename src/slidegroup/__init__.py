"""Solve, study and play puzzles in which tiles slide into a hole."""

from slidegroup.api.grouping import loop_group
from slidegroup.api.playing import apply, check, scramble, solve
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
    "check",
    "loop_group",
    "read_path",
    "read_position",
    "read_positions",
    "read_puzzle",
    "scramble",
    "solve",
]
