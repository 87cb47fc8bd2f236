"""How a puzzle with no hole is solved by phases and insertions, as worked out from its moves.

The clusters are divided in two. Most are *plain*: they have short 3-cycles, which can do everything
once the parities are right. The others are *awkward*: they have no 3-cycles, or they have twists,
which phases solve in far fewer moves. A solution is then made in four steps.

1. Phases solve the awkward clusters, as a small puzzle of their own.
2. Turns that leave those alone put the parities of the plain clusters right.
3. Annealing brings most of the other pieces home.
4. 3-cycles are inserted for the rest.

The 3x3x3 has only awkward clusters, and a globe with an even number of rows only plain ones. A
puzzle with few positions needs none of this: it is one phase, which finds a shortest solution.
"""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from slidegroup.model.arrays import Array, move_arrays, numbered_moves
from slidegroup.model.labelling import position_count
from slidegroup.model.moves import Move
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget, checked
from slidegroup.runtime.cache import derived, remember
from slidegroup.solvers.words.annealing import changes_for
from slidegroup.solvers.words.clusters import Cluster, clusters_of
from slidegroup.solvers.words.commutators import (
    by_shrinking,
    commutators,
    near_conjugates,
    near_misses,
)
from slidegroup.solvers.words.division import Division
from slidegroup.solvers.words.phase_solver import (
    NoPhases,
    PhaseSolver,
    kept_size,
    phase_solver,
    size_worth_building,
)
from slidegroup.solvers.words.slices import in_slices
from slidegroup.solvers.words.three_cycles import MOST_SLOTS, ThreeCycles, three_cycles
from slidegroup.solvers.words.turns import Turns, Word

# A puzzle with no more positions is solved in one phase.
_FEW_POSITIONS = 3 * 10**9
# Past these, a puzzle has no plan; and past the last, it has none with phases.
_MOST_TURNS, _MOST_FAMILIES, _MOST_POINTS, _MOST_POINTS_IN_PHASES = 1200, 300, 30_000, 400
_FEWEST_PIECES = 5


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

    Tables of so many `entries` are built, unless larger ones are kept. If none are kept,
    `meanwhile` is called first, as building them takes a moment. A plan that `is_wary` leaves to
    phases only what has no 3-cycles.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        entries: int,
        budget: Budget,
        meanwhile: Callable[[], None] = lambda: None,
        is_wary: bool = False,
    ):
        self.is_wary = is_wary
        self.turns = turns_of(puzzle.plain)
        self.colours = np.array(puzzle.goal.colours)
        self.phases: PhaseSolver | None = None
        self.division: Division | None = None
        self.tables: dict[Cluster, ThreeCycles] = {}
        self.exists = False

        def phases(turns: Turns, colours: Array | None) -> PhaseSolver:
            if turns.degree > _MOST_POINTS_IN_PHASES or not turns.is_complete:
                raise NoPhases
            if not (kept := kept_size(turns, colours)):
                meanwhile()
            return phase_solver(turns, colours, puzzle.name, max(kept, entries), budget)

        if not _is_within_limits(self.turns):
            return
        if not is_wary and position_count(puzzle) <= _FEW_POSITIONS:
            with suppress(NoPhases):
                self.phases, self.exists = phases(self.turns, self.colours), True
                return
        clusters = clusters_of(self.turns)
        if any(c.faces == 1 and _may_have_three_cycles(c) for c in clusters):
            self.turns = in_slices(self.turns)
            clusters = clusters_of(self.turns)
        for have_twists in (False, True):
            self.tables |= _tables_of(self.turns, tuple(clusters), have_twists)
            if is_wary and not have_twists:
                continue
            awkward = [cluster for cluster in clusters if cluster not in self.tables]
            self.division = division = Division(self.turns, awkward, [*self.tables], self.colours)
            with suppress(NoPhases):
                self.phases = None if division.small is None else phases(division.small, None)
                self.exists = True
                break
        if self.exists and self.tables:
            self.changes = changes_for(self.turns, [*self.tables], division.sort, budget)

    @property
    def nbytes(self) -> int:
        stored = self.phases.stored.size if self.phases else 0
        return stored + sum(table.nbytes for table in self.tables.values())


def wary_plan(puzzle: Puzzle, budget: Budget) -> Plan:
    """The plan to turn to while the tables of phases are not ready, or if phases give up."""
    entries = size_worth_building(budget)
    return remember((wary_plan, puzzle), lambda: Plan(puzzle, entries, budget, is_wary=True))


@derived
def _tables_of(
    turns: Turns, clusters: tuple[Cluster, ...], have_twists: bool
) -> dict[Cluster, ThreeCycles]:
    """The 3-cycles of the clusters that have twists, or of the others, where any are found."""
    wanted = [c for c in clusters if (c.faces > 1) == have_twists and _may_have_three_cycles(c)]
    words, tables = commutators(turns, clusters) if wanted else {}, {}
    for cluster in checked(wanted, 1):
        searches = (lambda _, cluster: words[cluster], near_misses, near_conjugates, by_shrinking)
        made = (three_cycles(turns, cluster, search(turns, cluster)) for search in searches)
        if (table := next(filter(None, made), None)) is not None:
            tables[cluster] = table
    return tables


def short_three_cycles(puzzle: Puzzle) -> list[list[Move]]:
    """The words that the tables of 3-cycles start from, and their inverses, shortest first."""
    turns, moves = turns_of(puzzle), numbered_moves(puzzle)
    clusters = clusters_of(turns) if _is_within_limits(turns) else []
    found = commutators(turns, clusters) if clusters else {}
    words: list[Word] = []
    for cluster in checked(filter(_may_have_three_cycles, clusters), 1):
        words += found[cluster] or near_misses(turns, cluster)
    spelt = (turns.spelt(turns.tidied(w)) for w in checked([*words, *map(turns.backwards, words)]))
    return [[moves[number] for number in word] for word in sorted(spelt, key=len)]


def _may_have_three_cycles(cluster: Cluster) -> bool:
    return cluster.is_rigid and cluster.pieces >= _FEWEST_PIECES and cluster.slots <= MOST_SLOTS


def _is_within_limits(turns: Turns) -> bool:
    is_small = len(turns) <= _MOST_TURNS and len(turns.families) <= _MOST_FAMILIES
    return is_small and turns.degree <= _MOST_POINTS and turns.is_complete
