"""Objectives for bringing home one tile at a time, which *leads* the hole to itself."""

from slidegroup.solvers.beam.kernels import COLOUR, REQUIRED
from slidegroup.solvers.beam.scorings import UNIT, power_costs
from slidegroup.solvers.beam.space import Objective, SearchSpace
from slidegroup.solvers.beam.tile_costs import Conflicts


def loosened(space: SearchSpace, goal: Objective, pull: int) -> Objective:
    """A copy that requires nothing so far. The `pull` on the hole is in steps of a tile."""
    tiles, pull = goal.target.tiles.copy(), pull * UNIT * space.puzzle.hole.exists
    tiles[:, REQUIRED] = 0
    goal = goal.with_tile_costs(weights=goal.tile_costs.weights.copy())
    return goal.with_target(tiles=tiles, endings=space.flat, needed=0, pull=pull)


def narrowed(space: SearchSpace, goal: Objective) -> Objective:
    """A copy that ignores every tile, until some are singled out."""
    # Conflicts are kept at no price, as a score of another type would need another kernel.
    terms = tuple(t._replace(price=0) if isinstance(t, Conflicts) else t for t in goal.terms)
    goal = loosened(space, goal._replace(terms=terms), pull=1)
    goal.target.tiles[:, :COLOUR] = goal.tile_costs.weights[:] = 0
    return goal.with_tile_costs(costs=power_costs(space, 1)[0]).with_target(toll=0)


def single_out(space: SearchSpace, goal: Objective, tile: int) -> None:
    """Require a tile that was ignored. A step of it outweighs the pull on the hole."""
    tiles = goal.target.tiles
    tiles[tile, :COLOUR] = space.tile_keys[tiles[tile, COLOUR]], 1
    goal.tile_costs.weights[tile] = 3
