"""Short solutions at any size: one is constructed, and then improved while the budget lasts."""

from slidegroup.budget import Budget
from slidegroup.model.position import Position
from slidegroup.solvers.bounds import lower_bound
from slidegroup.solvers.fast.construction import construct
from slidegroup.solvers.solution import Found


def solve_fast(position: Position, budget: Budget) -> Found:
    return Found(construct(position, budget), lower_bound(position))
