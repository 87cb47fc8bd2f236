"""Short solutions at any size: one is constructed, and then improved while the budget lasts."""

from slidegroup.solvers.fast.solver import solve_fast

__all__ = ["solve_fast"]
