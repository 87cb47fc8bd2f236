"""How a puzzle with no hole is solved by phases and insertions, as worked out from its moves.

The clusters are divided in two. Most are *plain*: they have short 3-cycles, which can do everything
once the parities are right. The others are *awkward*: they have no 3-cycles, or they have twists,
which phases solve in far fewer moves. A solution is then made in four steps.

1. Phases solve the awkward clusters, as a small puzzle of their own.
2. Turns that leave those alone put the parities of the plain clusters right.
3. Annealing brings most of the other pieces home.
4. 3-cycles are inserted for the rest.

The last two steps are made for each tier of plain clusters in turn. Most puzzles have only one.

The 3x3x3 has only awkward clusters, and a globe with an even number of rows only plain ones. A
puzzle with few positions needs none of this: it is one phase, which finds a shortest solution.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from enum import Enum
from functools import partial
from itertools import takewhile

import numpy as np

from slidegroup.model.arrays import Array, move_arrays, numbered_moves
from slidegroup.model.labelling import position_count
from slidegroup.model.loops import loop_group
from slidegroup.model.moves import Move
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget, checked
from slidegroup.runtime.cache import derived, remember
from slidegroup.solvers.words.annealing import changes_for
from slidegroup.solvers.words.annealing_kernels import Changes
from slidegroup.solvers.words.clusters import Cluster, clusters_of
from slidegroup.solvers.words.division import Division
from slidegroup.solvers.words.phase_solver import (
    NoPhases,
    PhaseSolver,
    kept_size,
    phase_solver,
)
from slidegroup.solvers.words.slices import in_slices
from slidegroup.solvers.words.tiers import Tier, may_have_three_cycles, tiers_of
from slidegroup.solvers.words.turns import Turns

# A puzzle with no more positions is solved in one phase.
_FEW_POSITIONS = 3 * 10**9
# Past these, a puzzle has no plan; and past the last, it has none with phases.
_MOST_TURNS, _MOST_FAMILIES, _MOST_POINTS, _MOST_POINTS_IN_PHASES = 1200, 300, 30_000, 400
# The tables of phases can take about this long to build.
_SECONDS_FOR_TABLES = 8


class Style(Enum):
    USUAL = "Phases solve every cluster that has twists, if they can."
    WARY = "Phases solve only what has no 3-cycles. This serves where they have given up."
    HASTY = "Likewise, and only the quick searches for 3-cycles are made, for an early answer."


@derived
def turns_of(puzzle: Puzzle) -> Turns:
    """Its moves are numbered as in `Puzzle.moves`."""
    arrays = move_arrays(puzzle)
    moves = np.tile(np.arange(puzzle.degree, dtype=np.int32), (len(arrays.target), 1))
    rows = np.repeat(np.arange(len(moves)), np.diff(arrays.first_shift))
    moves[rows, arrays.shifted] = arrays.image
    return Turns(moves)


class Plan:
    """All that can be worked out before a position is known.

    Tables of so many `entries` are built, unless larger ones are kept. Before any slow step,
    `meanwhile` is told about how many seconds it will take.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        entries: int,
        budget: Budget,
        style: Style = Style.USUAL,
        meanwhile: Callable[[float], None] = lambda _seconds: None,
    ):
        self.style, self.entries = style, entries
        self.turns = turns_of(puzzle.plain)
        self.colours = np.array(puzzle.goal.colours)
        self.phases: PhaseSolver | None = None
        self.division: Division | None = None
        # In the order of solving, each with the changes that annealing may make for it.
        self.tiers: list[tuple[Tier, Changes]] = []
        self.exists = False
        if not _is_within_limits(self.turns):
            return
        phases = partial(_phases, puzzle.name, entries, budget, meanwhile)
        if style is Style.USUAL and is_one_phase(puzzle):
            with suppress(NoPhases):
                self.phases, self.exists = phases(self.turns, self.colours), True
                return
        self.turns = _for_three_cycles(self.turns)
        self._clusters = clusters_of(self.turns)
        for tiers in _ways_to_divide(puzzle, self.turns, self._clusters, style, meanwhile):
            self.division = self._division(tiers)
            with suppress(NoPhases):
                small = self.division.small
                self.phases = None if small is None else phases(small, None)
                self._add_tiers(tiers, budget)
                self.exists = True
                return

    def _division(self, tiers: list[Tier]) -> Division:
        """The clusters of these tiers are plain, and all others count as solved before them."""
        plain = [cluster for tier in tiers for cluster in tier]
        others = [cluster for cluster in self._clusters if cluster not in plain]
        return Division(self.turns, others, plain, self.colours)

    def _add_tiers(self, tiers: list[Tier], budget: Budget) -> None:
        for number, tier in enumerate(tiers):
            division = (None if number else self.division) or self._division(tiers[number:])
            self.tiers.append((tier, changes_for(self.turns, [*tier], division.sort, budget)))

    @property
    def nbytes(self) -> int:
        stored = self.phases.stored.size if self.phases else 0
        return stored + sum(table.nbytes for tier, _ in self.tiers for table in tier.values())


def plan_for(
    puzzle: Puzzle,
    entries: int,
    budget: Budget,
    style: Style = Style.USUAL,
    meanwhile: Callable[[float], None] = lambda _seconds: None,
) -> Plan:
    """A `Plan` that is kept for the next position of the same puzzle."""
    key = plan_for, puzzle, entries, style
    return remember(key, lambda: Plan(puzzle, entries, budget, style, meanwhile))


def is_one_phase(puzzle: Puzzle) -> bool:
    return position_count(puzzle) <= _FEW_POSITIONS


def short_three_cycles(puzzle: Puzzle) -> list[list[Move]]:
    """The short words that are known to cycle three pieces and move no others, shortest first."""
    if not _is_within_limits(turns_of(puzzle)):
        return []
    turns, moves = _for_three_cycles(turns_of(puzzle)), numbered_moves(puzzle)
    clusters = clusters_of(turns)
    wanted = list(filter(may_have_three_cycles, clusters))
    last = next(tiers_of(turns, clusters, wanted, loop_group(puzzle)), {})
    cores = (core for table in last.values() for core in table.cores.tolist())
    words = (turns.tidied(takewhile(lambda turn: turn >= 0, core)) for core in checked(cores))
    spelt = sorted(filter(None, map(turns.spelt, words)), key=len)
    return [[moves[number] for number in word] for word in spelt]


def _ways_to_divide(
    puzzle: Puzzle,
    turns: Turns,
    clusters: list[Cluster],
    style: Style,
    meanwhile: Callable[[float], None],
) -> Iterator[list[Tier]]:
    """The tiers in the order of solving: first with no clusters that twist, and then with all."""
    group = loop_group(puzzle)
    possible = list(filter(may_have_three_cycles, clusters))
    untwisted = [cluster for cluster in possible if cluster.faces == 1]
    for wanted in [untwisted, possible] if style is Style.USUAL else [possible]:
        yield list(tiers_of(turns, clusters, wanted, group, style is Style.HASTY, meanwhile))[::-1]


def _phases(
    title: str,
    entries: int,
    budget: Budget,
    meanwhile: Callable[[float], None],
    turns: Turns,
    colours: Array | None,
) -> PhaseSolver:
    if turns.degree > _MOST_POINTS_IN_PHASES or not turns.is_complete:
        raise NoPhases
    if not (kept := kept_size(turns, colours)):
        meanwhile(_SECONDS_FOR_TABLES)
    return phase_solver(turns, colours, title, max(kept, entries), budget)


def _for_three_cycles(turns: Turns) -> Turns:
    """Slices are of use only if some cluster with no twists may have 3-cycles."""
    is_any = any(c.faces == 1 and may_have_three_cycles(c) for c in clusters_of(turns))
    return in_slices(turns) if is_any else turns


def _is_within_limits(turns: Turns) -> bool:
    is_small = len(turns) <= _MOST_TURNS and len(turns.families) <= _MOST_FAMILIES
    return is_small and turns.degree <= _MOST_POINTS and turns.is_complete
