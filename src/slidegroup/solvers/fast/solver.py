"""The fast method: get some solution soon, and then spend the time on shorter ones.

The first solution is constructed, by a method that always finishes. Where a narrow beam search
does most of that work sooner, it goes first, and only what it leaves is constructed. A small puzzle
is then looked up in its depth table. On any other, attempts with ever wider beams solve the
position afresh, and the best of them is cut into stretches, which are shortened one by one. The
best so far is kept throughout, so an interruption or a time limit loses nothing.

`improvement` tells of the use of the time, `attempt` of one attempt, and `beam.kernels` of a beam.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from importlib import import_module

from slidegroup.model.labelling import position_count
from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget, clock
from slidegroup.runtime.errors import Cancelled, InputError, OutOfMemory, OutOfTime, Stopped
from slidegroup.solvers.bounds import lower_bound
from slidegroup.solvers.construct.lengths import require_room, seconds_to_keep
from slidegroup.solvers.construct.pushes import moves_of
from slidegroup.solvers.construct.solver import construct
from slidegroup.solvers.fast.settings import USUAL, Settings
from slidegroup.solvers.solution import Found

_BYTES_PER_CELL = 4000
# About how many times the lower bound a large rectangle's solutions are, with and without search.
_SEARCHED_OVER_BOUND, _CONSTRUCTED_OVER_BOUND = 2, 4


def solve_fast(
    position: Position,
    budget: Budget,
    proved: int = 0,
    settings: Settings = USUAL,
    known: Sequence[Move] = (),
) -> Found:
    """A short solution of a solvable position. With no time limit it is always the same one.

    If none has fewer than `proved` moves, one of that length ends the search. The answer is no
    longer than a solution that is `known`.

    >>> import slidegroup as sg
    >>> position = sg.scramble("6x6", seed=1)
    >>> found = solve_fast(position, Budget(), settings=Settings(usual_seconds=0.1))
    >>> position.after(found.moves).is_solved, found.lower_bound < len(found.moves)
    (True, True)
    """
    if position.is_solved:
        return Found([], 0)
    solver = _Solver(position, budget, proved, settings)
    solver.moves = list(known)
    try:
        with budget.in_force():
            solver.run()
    except Stopped as stopped:
        stopped.lower_bound = solver.bound
        if not solver.moves:
            raise
        if isinstance(stopped, Cancelled):
            stopped.best = Found(solver.moves, solver.bound)
            raise
    return Found(solver.moves, solver.bound)


class _Solver:
    """Holds the best that is known, so that it outlives an interruption."""

    def __init__(self, position: Position, budget: Budget, proved: int, settings: Settings):
        self.moves: list[Move] = []
        self.bound = max(proved, lower_bound(position, budget.seconds_left))
        self._position, self._settings = position, settings
        # Finding out how much memory is free is slow, so it is done once.
        self._budget = replace(budget, memory=budget.memory_allowed)

    def run(self) -> None:
        puzzle = self._position.puzzle
        require_room(self.bound, self._budget)
        if puzzle.classic_grid and puzzle.is_sliding and _is_broad(puzzle):
            if self.bound * _SEARCHED_OVER_BOUND > self._settings.most_moves:
                raise InputError(
                    f"every solution has {self.bound:,} moves or more, and one that can be found "
                    f"has at least about twice that; the limit is {self._settings.most_moves:,}"
                )
            require_room(self.bound * _SEARCHED_OVER_BOUND, self._budget)
        if self._descends_first():
            self._offer(self._with_head_start())
            return
        settings = self._settings
        is_small = puzzle.degree <= settings.table_points
        is_small = is_small and position_count(puzzle) <= settings.table_positions
        if puzzle.is_holeless and not is_small and self._by_words():
            return
        if not puzzle.graph and not is_small:
            self._load_kernels()
        start = clock.now()
        if not is_small and self._gains_by_head_start():
            self._offer(self._with_head_start())
        else:
            self._offer(construct(self._position, self._budget))
        seconds = clock.now() - start
        if len(self.moves) > self.bound and _has_no_branches(puzzle):
            self.bound = len(self.moves)
        if is_small and len(self.moves) > self.bound:
            with suppress(OutOfMemory, OutOfTime):
                self._look_up()
        if len(self.moves) > self.bound:
            self._improve(0 if self._budget.seconds is None else seconds)

    def _offer(self, moves: list[Move]) -> None:
        self.moves = min(moves, self.moves or moves, key=len)

    def _by_words(self) -> bool:
        """Race phases, insertions and beams, and return False if the puzzle suits none of them."""
        with clock.paused():
            from slidegroup.solvers.fast.rivals import rivals_for
            from slidegroup.solvers.words.solver import WordSolver

        solver, has_run = WordSolver(self._position, self.bound), True
        try:
            if self.moves:
                solver.offer(self.moves)
            rivals = rivals_for(self._position, self._budget, self._settings)
            with suppress(OutOfTime):
                has_run = solver.run(rivals, self._budget, self._settings.usual_seconds / 4)
        finally:
            self.moves, self.bound = solver.moves, solver.lower_bound
        return has_run and bool(self.moves)

    def _descends_first(self) -> bool:
        """Whether no construction is kept in reserve: none is needed, or it would be too long."""
        is_untimed = self._budget.seconds is None
        least = (
            self._settings.long
            if is_untimed
            else self._settings.most_moves // _CONSTRUCTED_OVER_BOUND
        )
        puzzle = self._position.puzzle
        return self.bound > least and puzzle.is_sliding and _is_broad(puzzle) and self._can_search()

    def _gains_by_head_start(self) -> bool:
        """A construction makes no use of alike tiles or of spare holes, and little of a lattice."""
        puzzle = self._position.puzzle
        if not puzzle.graph:
            return self._can_search()
        if puzzle.degree < self._settings.head_start_cells:
            return False
        is_lattice = puzzle.rule.lattice and not puzzle.rule.rectangle
        return bool(is_lattice or not puzzle.goal.is_permutation) and self._can_search()

    def _can_search(self) -> bool:
        puzzle = self._position.puzzle
        most = self._settings.search_cells if puzzle.rule.lattice else self._settings.search_points
        return puzzle.degree <= min(most, self._budget.memory_allowed // _BYTES_PER_CELL)

    def _with_head_start(self) -> list[Move]:
        self._load_kernels()
        from slidegroup.solvers.fast.attempt import head_start

        moves, rest = head_start(self._searched, self._budget, self._settings)
        return self._in_own_metric(moves + construct(rest, self._budget))

    @cached_property
    def _searched(self) -> Position:
        """Where pushes are too many to list, single slides are searched, and joined at the end."""
        from slidegroup.solvers.fast.assignment import with_solvable_labels

        position = with_solvable_labels(self._position)
        if not position.puzzle.rule.lattice or position.puzzle.degree <= self._settings.push_cells:
            return position
        return replace(position, puzzle=position.puzzle.in_metric("single"))

    def _in_own_metric(self, moves: list[Move]) -> list[Move]:
        puzzle = self._searched.puzzle
        if puzzle.metric == self._position.puzzle.metric:
            return moves
        with Budget(memory=self._budget.memory).in_force():
            return moves_of(self._position, (puzzle.hole.step_of(move)[:2] for move in moves))

    def _look_up(self) -> None:
        from slidegroup.tables.depths import depth_table

        share = self._budget.within(self._settings.share_for_table * self._budget.seconds_left)
        self.moves = list(depth_table(self._position.puzzle, share).path(self._position).moves)
        self.bound = len(self.moves)

    def _improve(self, to_construct: float) -> None:
        if not self._can_search() or self._seconds() <= 0:
            return
        self._load_kernels()
        from slidegroup.solvers.fast.best import Best
        from slidegroup.solvers.fast.improvement import improve

        position, moves = self._searched, self.moves
        if position.puzzle.metric != self._position.puzzle.metric:
            moves = construct(position, self._budget)
        settings = self._settings
        effort = settings.usual_seconds + settings.usual_seconds_per_move * len(self.moves)
        best = Best(position, self.bound, construct, self._budget, settings)
        best.offer(best.space.numbers(moves, position.puzzle))
        try:
            improve(best, effort, self._seconds(), to_construct)
        finally:
            with Budget(memory=self._budget.memory).in_force():
                moves = moves if best.moves is None else best.space.named(best.moves, position)
            self._offer(self._in_own_metric(moves))

    def _seconds(self) -> float:
        """How long the clock allows for searching."""
        if self._budget.seconds is None:
            return math.inf
        holes = self._position.puzzle.hole.count
        return self._budget.seconds_left - seconds_to_keep(self.moves, holes)

    def _load_kernels(self) -> None:
        """Numba is slow to load, so that waits until it is needed, and is not charged to anyone."""
        self._budget.check()
        with clock.paused():
            import_module("slidegroup.solvers.fast.improvement")


def _is_broad(puzzle: Puzzle) -> bool:
    """Whether it is on a lattice of more than one line."""
    return puzzle.rule.lattice is not None and min(puzzle.rule.lattice.shape) > 1


def _has_no_branches(puzzle: Puzzle) -> bool:
    """Of one hole on a path or a cycle, whose construction is optimal: it tries both ways."""
    if not (puzzle.is_sliding and puzzle.goal.is_permutation):
        return False
    return all(len(puzzle.moves_from(place)) <= 2 for place in range(puzzle.place_count))
