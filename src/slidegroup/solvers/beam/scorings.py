"""The scores that a search may be given. Each makes an objective for any target on a board."""

import math
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from slidegroup.model.arrays import move_arrays
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.cache import derived
from slidegroup.solvers.beam import encounters, network
from slidegroup.solvers.beam.kernels import COLOUR, Target
from slidegroup.solvers.beam.moves import Longs, Shorts, images_of
from slidegroup.solvers.beam.neighbours import neighbours
from slidegroup.solvers.beam.neurons import SCORE_UNIT, Network
from slidegroup.solvers.beam.pair_costs import PairKinds, offsets, pair_kinds
from slidegroup.solvers.beam.score import Scores
from slidegroup.solvers.beam.space import Objective, SearchSpace
from slidegroup.solvers.beam.tile_costs import TileCosts

# The cost of a tile that is one step from home, where the largest cost leaves room for that.
UNIT = 16
# The usual cost of a linear conflict, in steps.
CONFLICT = 4
_LARGEST_COST = 2**16 - 1
# How many times as long a node takes with a network, and how many look-ups make a node's work.
_NETWORK_COST, _PAIRS_PER_NODE, _WINDOWS_PER_NODE = 3, 40, 10


# How often a pair changes its kind, on average, in the random walks that give the costs of pairs.
_WALK_FOR_NEIGHBOURS, _WALK_FOR_OFFSETS = 1, 10
_MOST_POINTS_FOR_OFFSETS, _MOST_OFFSETS_PER_POINT = 256, 4
_ASTRAY_POWER = 0.2
# The graphs that the learned score serves.
_MOST_NEIGHBOURS, _MOST_SLOTS_PER_CELL, _MOST_CODES, _LONGEST_WAY = 16, 30, 10**8, 50


class Scoring(Protocol):
    def objective(self, space: SearchSpace, target: Target) -> Objective: ...


@dataclass(frozen=True)
class ByDistances:
    """A tile costs a power of its distance, which above 1 makes a search bring far tiles in early.

    A linear conflict costs so many steps, but only on a lattice with single slides. A turn from one
    hole to another costs `toll` steps, which keeps the beam from filling up with the same few moves
    in different sequences.
    """

    power: float
    conflict: float = 0
    toll: float = 1

    def objective(self, space: SearchSpace, target: Target) -> Objective:
        costs, step = power_costs(space, self.power)
        return Objective(
            target._replace(toll=round(self.toll * step)),
            space.tile_costs(costs, target.tiles[:, COLOUR]),
            _conflicts(space, target, round(self.conflict * step)),
            space.node_cost,
        )


@derived
def power_costs(space: SearchSpace, power: float) -> tuple[Shorts, int]:
    """A table that is laid out as the distances are, and the cost of being one step from home."""
    lengths, which = space.lengths
    costs = lengths**power
    scale = min(UNIT, (_LARGEST_COST - 1) / max(1, costs.max()))
    return np.ceil(costs * scale - 0.01).astype(np.uint16)[which], math.ceil(scale - 0.01)


def _conflicts(space: SearchSpace, target: Target, price: int) -> Scores:
    """Where they mean nothing, a term of the usual type is left empty. That spares compiling."""
    if not space.lattice:
        return (encounters.NO_ENCOUNTERS,)
    price *= space.puzzle.is_sliding
    return (space.conflicts._replace(price=price, colours=target.tiles[:, COLOUR].copy()),)


@dataclass(frozen=True, eq=False)
class ByWindows:
    """The learned score of a lattice. The learned price of a `conflict` counts as CONFLICT."""

    conflict: float = CONFLICT
    toll: float = 1
    # Only training gives weights of its own.
    weights: network.Weights | None = None

    def objective(self, space: SearchSpace, target: Target) -> Objective:
        weights, colours = self.weights or network.shipped(), target.tiles[:, COLOUR].copy()
        costs, blank = _laid_out(space, weights) if self.weights else _shipped_on(space)
        price = round(round(SCORE_UNIT * weights.conflict) * self.conflict / CONFLICT)
        return Objective(
            target._replace(toll=round(self.toll * 2 * SCORE_UNIT)),
            space.tile_costs(costs, colours),
            (*_conflicts(space, target, price), network.afresh(blank, colours)),
            space.node_cost * _NETWORK_COST,
        )


@derived
def windows_of(space: SearchSpace) -> network.Windows:
    assert space.lattice
    return network.Windows(space.lattice, space.conflicts.lines, space.move_table.shifts)


@derived
def _shipped_on(space: SearchSpace) -> tuple[Shorts, Network]:
    return _laid_out(space, network.shipped())


def _laid_out(space: SearchSpace, weights: network.Weights) -> tuple[Shorts, Network]:
    features = network.tile_features(space.distances.steps, space.lengths[0])
    costs = np.rint(SCORE_UNIT * weights.tile @ features)
    return (costs - costs.min()).astype(np.uint16), windows_of(space).network(weights)


@dataclass(frozen=True, eq=False)
class ByEncounters:
    """The learned score of a graph."""

    toll: float = 1
    crowding: float = 1
    # Only training gives weights of its own.
    weights: encounters.Weights | None = None

    def objective(self, space: SearchSpace, target: Target) -> Objective:
        weights = self.weights or encounters.shipped(space.puzzle.is_sliding)
        colours, graph, unit = target.tiles[:, COLOUR], edge_windows_of(space), encounters.UNIT
        term = graph.encounters(colours)
        homeward = graph.apart[target.endings > 0].min(axis=0, initial=encounters.HOLE_FAR)

        def at_stage(goal: Objective, astray: float) -> Objective:
            now = weights.at(astray)
            costs = unit * now.tile @ graph.features
            costs = np.rint(costs - costs.min()).clip(max=_LARGEST_COST).astype(np.uint16)
            heights = np.rint(unit * now.hole).astype(np.int64)[homeward]
            goal = goal._replace(terms=(term.weighted(now.inputs),))
            return goal.with_tile_costs(costs=costs.take(graph.kinds), heights=heights)

        return Objective(
            target._replace(toll=round(unit * self.toll), crowding=round(unit * self.crowding)),
            space.tile_costs(space.distances.steps, colours),
            (term,),
            _NETWORK_COST + len(term.touched) / len(space.moves) / _WINDOWS_PER_NODE,
            at_stage,
        )


def suits_encounters(space: SearchSpace) -> bool:
    """Whether the learned score of a graph suits: a hole, few neighbours, and no long ways."""
    size = len(space.points)
    if not space.puzzle.hole.is_on_cells or space.branching() > _MOST_NEIGHBOURS:
        return False
    slots = size * (len(space.moves) / size) ** 2
    is_small = size * slots <= _MOST_CODES and slots <= _MOST_SLOTS_PER_CELL * size
    return is_small and int(space.distances.steps.max()) <= _LONGEST_WAY


@derived
def edge_windows_of(space: SearchSpace) -> encounters.EdgeWindows:
    return encounters.EdgeWindows(move_arrays(space.puzzle), len(space.points))


@dataclass(frozen=True)
class ByPairs:
    """For a rule with no hole: how its pairs of tiles lie, and perhaps how near each is to home.

    It weighs the pairs of one of the rule's sets of `neighbours`, and the `offsets` of all pairs.
    A tile that is away from the homes of its colour costs `astray`, and a little more if far.
    """

    set_number: int = 0
    neighbours: int = 1
    offsets: int = 0
    astray: int = 0

    def objective(self, space: SearchSpace, target: Target) -> Objective:
        colours, (sets, by_offsets) = target.tiles[:, COLOUR], kinds_of(space.puzzle)
        # A term with no weight stays as an empty one, so that one kernel serves every mixture.
        near = sets[self.set_number].costs_for(colours, self.neighbours)
        far = (by_offsets or sets[0]).costs_for(colours, self.offsets)
        pairs = int(near.first[-1] + far.first[-1]) / len(space.moves)
        # The tiles that a move shifts are gone through only for the few children that are kept,
        # unless they are scored.
        shifts = (min(1, 4 / len(space.moves)) + bool(self.astray) / 2) * space.node_cost / 3
        node_cost = 0.1 + pairs / _PAIRS_PER_NODE + shifts
        return Objective(target, self._tile_costs(space, colours), (near, far), node_cost)

    def _tile_costs(self, space: SearchSpace, colours: Longs) -> TileCosts:
        """Each colour has a row, with the cost of being so far from the nearest of its homes."""
        if not self.astray:
            return space.tile_costs(space.distances.steps, colours[:0])
        steps = space.distances.steps.reshape(len(colours), -1)
        distinct, numbers = np.unique(colours, return_inverse=True)
        nearest = np.array([steps[colours == colour].min(axis=0) for colour in distinct], float)
        costs = np.rint(self.astray * nearest**_ASTRAY_POWER).astype(np.uint16).ravel()
        rows = (numbers * len(colours)).astype(np.uint32)
        return space.tile_costs(costs, colours)._replace(rows=rows)


@derived
def kinds_of(puzzle: Puzzle) -> tuple[list[PairKinds], PairKinds | None]:
    """The rule's sets of neighbours. If some moves keep the first set whole, its offsets too."""
    images = images_of(move_arrays(puzzle), puzzle.degree)
    sets = neighbours(images)
    kinds = [
        pair_kinds(images, each.view(np.uint8), _WALK_FOR_NEIGHBOURS, (each == each.T).all())
        for each in sets
    ]
    if not kinds or puzzle.degree > _MOST_POINTS_FOR_OFFSETS:
        return kinds, None
    table = offsets(images[np.diff(kinds[0].first) == 0])
    if not 2 < table.max() <= _MOST_OFFSETS_PER_POINT * len(table):
        return kinds, None
    return kinds, pair_kinds(images, table, _WALK_FOR_OFFSETS, is_symmetric=True)
