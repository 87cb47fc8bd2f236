"""A puzzle's phases, with their tables kept on disk, and the ways to look at one position.

A position can be solved through any symmetry of the rule, and as its inverse if moves can be
undone. Each such view meets the subgroups differently, so all of them are starts for the first
phase.
"""

import hashlib
import math
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from slidegroup.families.generated import generated, numbered
from slidegroup.model.arrays import Array
from slidegroup.model.symmetries import board_symmetries
from slidegroup.runtime.budget import Budget, checkpoint
from slidegroup.runtime.text import counted
from slidegroup.solvers.words.phase_kernels import Phase
from slidegroup.solvers.words.phase_tables import build_phase
from slidegroup.solvers.words.phases import SECONDS_FOR_A_FIND, Outcome, solve_in_phases
from slidegroup.solvers.words.subgroups import Subgroup, chain_of_subgroups
from slidegroup.solvers.words.turns import Turns
from slidegroup.tables.store import cache
from slidegroup.tables.store.table_files import Stored

# The entries of one table, by the seconds that must be left for it to be worth building.
_SIZES = {0: 1_200_000, 5: 5_000_000, 100: 40_000_000}
SMALLEST_TABLES = _SIZES[0]
_USUAL_SECONDS = 5
# Several tables for each of several phases, and a copy while they are joined.
_BYTES_FOR_AN_ENTRY = 50
_MOST_VIEWS = 120


class NoPhases(Exception):
    """The puzzle has no chain of subgroups whose steps a search can cross."""


class PhaseSolver(NamedTuple):
    """For each view, `symmetries` says where each point goes, and `renamings` takes turns back."""

    stored: Stored
    turns: Turns
    phases: tuple[Phase, ...]
    symmetries: Array
    renamings: Array

    @property
    def least_effort(self) -> float:
        """The nominal seconds that one solution of each phase takes."""
        return SECONDS_FOR_A_FIND * float(sum(self.stored.about["slowness"]))

    def room_for_starts(self, effort: float) -> int:
        """How many positions it is worth giving `solve`."""
        finds = effort / (SECONDS_FOR_A_FIND * float(self.stored.about["slowness"][0]))
        return math.ceil(finds / len(self.symmetries))

    def solve(self, where: Array, effort: float, bound: int, budget: Budget) -> Outcome:
        """A word of fewer than `bound` moves that solves one of some positions.

        Each row of `where` has the point on which each tile lies.
        """
        turns, count = self.turns, len(self.symmetries)
        undone = np.argsort(self.symmetries, axis=1)
        views = [
            self.symmetries[np.arange(count)[:, None], where[:, undone]].reshape(-1, turns.degree)
        ]
        # With one phase there is nothing to gain: the search finds a shortest solution anyway.
        if len(self.phases) > 1 and (turns.cost == turns.cost[turns.inverse]).all():
            views.append(np.argsort(views[0], axis=1))
        slowness = self.stored.about["slowness"]
        found = solve_in_phases(
            turns, self.phases, slowness, np.vstack(views), effort, bound, budget
        )
        if found.word is None:
            return found
        word = self.renamings[found.start % count, found.word].tolist()
        is_inverse = found.start >= len(views[0])
        return found._replace(word=turns.backwards(word) if is_inverse else word, start=0)


def kept_size(turns: Turns, colours: Array | None) -> int:
    """The entries of the largest tables that have been built already, or 0."""
    names = {entries: _name(turns, colours, entries) for entries in _SIZES.values()}
    kept = (size for size, name in names.items() if cache.in_memory(name) or cache.on_disk(name))
    return max(kept, default=0)


def size_worth_building(budget: Budget, is_kept: bool = False) -> int:
    """The entries of the tables that pay for themselves within a budget, or over many solves."""
    seconds = math.inf if is_kept else _USUAL_SECONDS if budget.seconds is None else budget.seconds
    room = budget.memory_allowed // _BYTES_FOR_AN_ENTRY
    fitting = (size for least, size in _SIZES.items() if least <= seconds and size <= room)
    return max(fitting, default=SMALLEST_TABLES)


def phase_solver(
    turns: Turns, colours: Array | None, title: str, entries: int, budget: Budget
) -> PhaseSolver:
    """Phases that bring every tile home; or one phase, if only some `colours` must be restored.

    Raises NoPhases. Larger tables make the search quicker, and never change what it finds.
    """
    loaded = cache.cached(
        _name(turns, colours, entries),
        lambda: _build(turns, colours, title, entries, budget),
        budget,
        mapped=False,
    )
    arrays, numbers = loaded.stored.arrays, range(len(loaded.stored.about["slowness"]))
    phases = tuple(Phase(*(arrays[f"{field} {k}"] for field in Phase._fields)) for k in numbers)
    return PhaseSolver(loaded.stored, turns, phases, arrays["symmetries"], arrays["renamings"])


def _name(turns: Turns, colours: Array | None, entries: int) -> str:
    digest = hashlib.sha256(repr(turns.images.shape).encode())
    for array in (turns.images, turns.cost, np.zeros(0) if colours is None else colours):
        digest.update(np.asarray(array, "<i8").tobytes())
    return f"sg-phases2-{digest.hexdigest()[:32]}-{entries}"


def _build(turns: Turns, colours: Array | None, title: str, entries: int, budget: Budget) -> Stored:
    budget.report("Choosing the phases")
    chain: list[Subgroup] = []
    if colours is not None:
        phases, slowness = [build_phase(turns, range(len(turns)), colours, entries, budget)], [1.0]
    elif chain := chain_of_subgroups(turns) or []:
        phases, slowness = (
            _phases_of(turns, chain, entries, budget),
            [g.slowness for g in chain[:-1]],
        )
    else:
        raise NoPhases
    arrays = {
        f"{field} {number}": np.ascontiguousarray(array)
        for number, phase in enumerate(phases)
        for field, array in phase._asdict().items()
    }
    arrays["symmetries"], arrays["renamings"] = _views(turns, chain[1:-1])
    about = {"puzzle": title, "contents": counted(len(phases), "phase"), "slowness": slowness}
    return Stored(about, arrays)


def _phases_of(turns: Turns, chain: list[Subgroup], entries: int, budget: Budget) -> list[Phase]:
    """Several are built at once, if there are threads and memory for that."""

    def build(step: tuple[Subgroup, Subgroup]) -> Phase:
        with budget.in_force():
            return build_phase(turns, step[0].turns, step[1], entries, budget)

    room = budget.memory_allowed // (_BYTES_FOR_AN_ENTRY * entries)
    phases: list[Phase] = []
    budget.report(doing := "Building the tables of the phases", 0)
    with ThreadPoolExecutor(max(1, min(budget.threads_allowed, room))) as pool:
        for phase in pool.map(build, pairwise(chain)):
            phases.append(phase)
            budget.report(doing, len(phases) / (len(chain) - 1))
    return phases


def _views(turns: Turns, chain: list[Subgroup]) -> tuple[Array, Array]:
    """Symmetries that each take other subgroups onto the chain, and what each turn came from."""
    moves = {f"m{t}": tuple(turns.images[t].tolist()) for t in np.flatnonzero(turns.is_given)}
    puzzle = generated("phases", numbered(turns.degree), moves, inverses=False)
    generators = [np.array(s.points) for s in board_symmetries(puzzle).generators] if chain else []
    # Two families may share a power, so a permutation may be two turns. The cheaper stands for it.
    number = {turns.images[turn].tobytes(): turn for turn in np.argsort(-turns.cost, kind="stable")}

    def renamed(points: Array) -> Array:
        images = points[turns.images[:, np.argsort(points)]].astype(np.int32)
        return np.array([number[row.tobytes()] for row in images])

    views: list[tuple[Array, Array]] = []
    seen = set()
    queue = [np.arange(turns.degree)]
    for points in queue:
        checkpoint()
        back = renamed(np.argsort(points))
        key = tuple(np.unique(back[list(group.turns)]).tobytes() for group in chain)
        # A word that grew on its way back could pass for a shortest one.
        is_fair = (turns.cost[back] <= turns.cost).all()
        if is_fair and key not in seen and len(views) < _MOST_VIEWS:
            seen.add(key)
            views.append((points, back))
            queue += [points[generator] for generator in generators]
    return np.array([points for points, _ in views]), np.array([names for _, names in views])
