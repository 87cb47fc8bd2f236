"""The usual goals of a rectangle."""

from itertools import filterfalse

from slidegroup.groups.permutation import compose, identity, inverse
from slidegroup.model.lattice import Lattice
from slidegroup.model.position import Goal, Position, position_of, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.errors import InputError

GOALS = ("blank-last", "blank-first", "spiral")
# In these goals, only some of the tiles matter.
PARTIAL_GOALS = ("row", "fringe")


def named_goal(puzzle: Puzzle, name: str) -> Position:
    """The goal that a name stands for.

    `blank-last` and `blank-first` have the tiles in order, with the hole after or before them.
    `spiral` lays them clockwise from a corner. `row` asks only for the first row of the solved
    board, and `fringe` for its first row and first column.
    """
    lattice = puzzle.lattice
    if puzzle.own_places is not None:
        raise InputError(f"{puzzle.name} has no goal {name}; give the goal as a position")
    if not lattice and name not in GOALS[:2]:
        raise InputError(f"the goal {name} is only for rectangles, and {puzzle.name} is not one")
    cells = list(range(len(puzzle.cells)))
    holes = sorted({*map(puzzle.cell_of, puzzle.goal.holes)})
    if lattice and name in PARTIAL_GOALS:
        minded = (
            s < lattice.columns or (name == "fringe" and not s % lattice.columns)
            for s in lattice.squares
        )
        free = (cell for cell, is_minded in enumerate(minded) if not is_minded)
        points = frozenset(point for cell in free for point in puzzle.points_of(cell))
        return Goal(puzzle, identity(puzzle.degree), puzzle.home, points)
    if name == "blank-last" and holes == cells[len(cells) - len(holes) :]:
        return solved(puzzle)
    tiles = list(filterfalse(set(holes).__contains__, cells))
    tiles = holes + tiles if name == "blank-first" else tiles + holes
    if lattice and name == "spiral":
        cells = [cell for cell in map(lattice.cell_on, _spiral(lattice)) if cell >= 0]
    board = compose(inverse(cells), tiles)
    return position_of(puzzle, [point for tile in board for point in puzzle.points_of(tile)])


def as_written(goal: Position) -> Position:
    """The goal as it is printed: with a `?` on every wildcard, even one that the hole is on."""
    return Goal(goal.puzzle, goal.tiles, goal.place, goal.target_puzzle.goal.free)


def _spiral(grid: Lattice) -> list[int]:
    cells = [-1]
    step, turn, length, next_length = 1, grid.columns, grid.columns, grid.rows - 1
    while length > 0:
        cells += range(cells[-1] + step, cells[-1] + step * (length + 1), step)
        step, turn, length, next_length = turn, -step, next_length, length - 1
    return cells[1:]
