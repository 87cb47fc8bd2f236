"""The choice of a method that always finishes."""

from slidegroup.budget import Budget
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Move
from slidegroup.solvers.fast.factors import solve_by_factors
from slidegroup.solvers.fast.graphs import solve_graph
from slidegroup.solvers.fast.rectangles import solve_rectangle


def construct(position: Position, budget: Budget) -> list[Move]:
    """Some solution of any solvable position."""
    puzzle = position.puzzle
    if position.is_solved:
        return []
    if puzzle.grid:
        return solve_rectangle(position, puzzle.grid, budget)
    if puzzle.is_sliding:
        return solve_graph(position, budget)
    return solve_by_factors(position, budget)
