"""One attempt at a position by its puzzle's plan, with a given effort."""

import math
from functools import cached_property

import numpy as np

from slidegroup.model.arrays import Array, numbered_moves
from slidegroup.model.labelling import labelled
from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.runtime import limits
from slidegroup.runtime.budget import Budget
from slidegroup.solvers.words.annealing import annealed
from slidegroup.solvers.words.insertion import finished, prices_for, worth_of_a_piece
from slidegroup.solvers.words.phases import GaveUp
from slidegroup.solvers.words.plan import Plan, Style, plan_for, turns_of
from slidegroup.solvers.words.relabellings import relabellings
from slidegroup.solvers.words.turns import Word

# The shares of the effort where there are plain clusters, and what a nominal second buys.
_FOR_PHASES, _FOR_ANNEALING, _FOR_INSERTION = 0.1, 0.55, 0.35
_SLOTS_A_SECOND, _PRICES_A_SECOND = 4e8, 2e8


class Attempts:
    """Attempts at one position. The same effort always gives the same moves."""

    def __init__(self, plan: Plan, position: Position):
        self._plan, self._position = plan, position
        self._small_words: dict[float, Word | None] = {}
        self._instead: Attempts | None = None
        # What the narrowest insertion has been seen to cost. Less effort only repeats that.
        self._effort_to_insert = 0.0
        # Set once a search has shown that no word is shorter than this.
        self.lower_bound = 0

    @property
    def least_effort(self) -> float:
        """Less effort than this would save next to no time."""
        return self._plan.phases.least_effort / 2 if self._plan.phases else 0

    def __call__(self, effort: float, bound: int, budget: Budget) -> list[Move] | None:
        """Try for a solution of fewer than `bound` moves, in about `effort` nominal seconds."""
        if self._instead is None:
            try:
                word = self._by_plan(effort, bound, budget)
                moves = numbered_moves(self._position.puzzle.plain)
                return None if word is None else [moves[k] for k in self._plan.turns.spelt(word)]
            except GaveUp:
                if self._plan.style is not Style.USUAL:
                    return None
                wary = plan_for(self._position.puzzle, self._plan.entries, budget, Style.WARY)
                if not wary.exists:
                    return None
                self._instead = Attempts(wary, self._position)
        return self._instead(effort, bound, budget)

    def _by_plan(self, effort: float, bound: int, budget: Budget) -> Word | None:
        if not self._plan.tiers:
            return self._by_phases(effort, bound, budget)
        if effort < self._effort_to_insert:
            return None
        # Phases gain little from twice the effort, so their word serves several attempts.
        share = max(self.least_effort, 8.0 ** math.floor(math.log(_FOR_PHASES * effort, 8)))
        if share not in self._small_words:
            self._small_words[share] = self._by_phases(share, limits.PATH_MOVES, budget)
        word = self._small_words[share]
        return None if word is None else self._by_insertion(word, effort, budget)

    @cached_property
    def _where(self) -> Array:
        """The point of each tile, once tiles that are alike have each been given a home."""
        start = labelled(self._position)
        assert start is not None
        return np.argsort(start.tiles)

    def _by_phases(self, effort: float, bound: int, budget: Budget) -> Word | None:
        turns, phases, division = self._plan.turns, self._plan.phases, self._plan.division
        if phases is None:
            return []
        puzzle = self._position.puzzle
        if division is None:
            # The tables follow each tile within its orbit, so alike tiles need homes there too.
            where, is_exact = self._where[None], True
        elif self._plan.tiers:
            where, is_exact = division.seen_small(self._where[None]), False
        else:
            others = relabellings(puzzle)[: phases.room_for_starts(effort)]
            where = division.seen_small(self._where[others])
            is_exact = puzzle.goal.is_unique and turns is turns_of(puzzle.plain)
        found = phases.solve(where, effort, bound, budget)
        if is_exact:
            self.lower_bound = max(self.lower_bound, found.lower_bound)
        return found.word and turns.tidied(turns.of_moves(phases.turns.rows(found.word)))

    def _by_insertion(self, word: Word, effort: float, budget: Budget) -> Word | None:
        plan, have = self._plan, np.array(self._position.colours)
        turns, want = plan.turns, plan.colours
        assert plan.division is not None
        word = plan.division.with_parities_mended(self._where, word)
        effort /= len(plan.tiers)
        for tables, changes in plan.tiers:
            words, prices = [word], _FOR_INSERTION * effort * _PRICES_A_SECOND
            if len(changes.free):
                looks = np.hstack([cluster.looks(have, want) for cluster in tables])
                worth = sum(map(worth_of_a_piece, tables.values())) / len(tables)
                work = math.ceil(_FOR_ANNEALING * effort * _SLOTS_A_SECOND)
                words = annealed(turns, changes, word, looks, worth, work, budget)
            least = prices_for(turns, tables, words[0], have, want)
            self._effort_to_insert = least / _PRICES_A_SECOND
            if (done := finished(turns, tables, words, (have, want), prices, budget)) is None:
                return None
            word = done
        return word
