"""The scores and the habits of an attempt, as they suit a puzzle. They were found by trial."""

from typing import NamedTuple

from slidegroup.model.puzzle import Puzzle
from slidegroup.solvers.beam.network import suits
from slidegroup.solvers.beam.scorings import (
    CONFLICT,
    ByDistances,
    ByEncounters,
    ByWindows,
    Scoring,
    suits_encounters,
)
from slidegroup.solvers.beam.space import SearchSpace

# Larger lattices need a potential, measured afresh after each leg. With the learned score, only
# longer ones do.
_MOST_CELLS_IN_ONE_SEARCH, _LONGEST_IN_ONE_SEARCH = 42, 12
_MOST_HOLES_WITH_WEIGHTS = 5
_LEG_PER_SIDE = 25
_SHORTEST_LEG, _CELLS_PER_MOVE_OF_A_LEG = 40, 6


class Tactics(NamedTuple):
    """A search for the whole goal is steered by `guide`, and the placing of tiles by `plain`.

    On a lattice, a descent goes in legs of `leg` moves, with a potential in a `window` round the
    hole, times `damping`. With no `leg` it is one search. It ends when the tiles' mean distance is
    down to `handover`. They are then placed, each with an eye to the `group` that it leads.
    """

    guide: Scoring
    plain: ByDistances = ByDistances(1.5)
    leg: int = 0
    window: int = 0
    damping: float = 1
    handover: float = 0
    group: int = 1


def tactics_for(puzzle: Puzzle, space: SearchSpace, window: int) -> list[Tactics]:
    """The likeliest first. On a lattice they work about as well; elsewhere only a race can tell."""
    if not (lattice := puzzle.rule.lattice):
        first = ByEncounters() if suits_encounters(space) else ByDistances(1.25)
        return [Tactics(first), Tactics(ByDistances(1.5))]
    plain = plain_tactics(puzzle, window)
    # The weights know nothing of tiles that may end anywhere, and little of a second hole.
    if not suits(lattice) or puzzle.goal.free or puzzle.hole.count > _MOST_HOLES_WITH_WEIGHTS:
        return plain
    leg = plain[0].leg * (max(lattice.shape) > _LONGEST_IN_ONE_SEARCH)
    return [each._replace(guide=ByWindows(each.plain.conflict), leg=leg) for each in plain]


def plain_tactics(puzzle: Puzzle, window: int) -> list[Tactics]:
    """Those for a lattice that need no weights."""
    lattice = puzzle.rule.lattice
    assert lattice
    scorings = [ByDistances(*each) for each in ((2, CONFLICT), (1.8, 3.5), (2, 5.5), (1.8, 4.5))]
    leg, holes = _LEG_PER_SIDE * min(max(lattice.shape), window), puzzle.hole.count
    leg *= puzzle.degree > _MOST_CELLS_IN_ONE_SEARCH
    if puzzle.classic_grid:
        return [Tactics(scoring, scoring, leg, window) for scoring in scorings]
    # Each hole spoils the potential for the others, and part of their drift is their way home.
    shortest = max(_SHORTEST_LEG, min(puzzle.degree, window**2) // _CELLS_PER_MOVE_OF_A_LEG)
    leg, damping = leg and max(shortest, leg // (2 * holes)), max(0, 1 - holes / puzzle.degree)
    # What is placed early would stand in the way on a torus, or fix which alike tile is which.
    handover = 1.5 if puzzle.goal.is_unique and not lattice.wraps else 0.7
    return [Tactics(each, each, leg, window, damping, handover, group=4) for each in scorings]
