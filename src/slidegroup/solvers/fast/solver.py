"""The fast method's course: construct, look up if the puzzle is small, and otherwise improve."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from slidegroup.model.labelling import position_count
from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.budget import Budget, clock
from slidegroup.runtime.errors import Cancelled, InputError, OutOfMemory, OutOfTime, Stopped
from slidegroup.solvers.bounds import lower_bound
from slidegroup.solvers.construct.lengths import replay_seconds, require_room
from slidegroup.solvers.construct.pushes import moves_of
from slidegroup.solvers.construct.solver import construct
from slidegroup.solvers.solution import Found

# Puzzles this small are looked up in their depth table, if it is built in a share of the time.
_TABLE_POINTS, _TABLE_POSITIONS, _SHARE_FOR_TABLE = 32, 5_000_000, 0.8
# Past these, the arrays for a search cost more than it is likely to gain.
_SEARCH_CELLS, _SEARCH_POINTS, _SEARCH_PUSH_CELLS = 250_000, 5_000, 100
_BYTES_PER_CELL = 4000
# A lower bound that makes a solution long.
_LONG = 200_000
# About how many times the lower bound a large rectangle's solutions are, with and without search.
_SEARCHED_OVER_BOUND, _CONSTRUCTED_OVER_BOUND = 2, 4
# From here on, a narrow search places tiles sooner than 3-cycles do.
_HEAD_START_POINTS = 80
# The nominal work when there is no time limit, and what each constructed move adds to it.
_USUAL_SECONDS, _USUAL_SECONDS_PER_MOVE = 1.0, 1.2e-6
# Kept back from a time limit, besides the time to replay the answer.
_SPARE_SECONDS = 0.04
# With several holes, the place after each move must be found, and then checked.
_SECONDS_TO_RANK, _SECONDS_TO_RANK_A_HOLE = 3e-5, 5e-7


def solve_fast(position: Position, budget: Budget, proved: int = 0) -> Found:
    """A short solution of a solvable position. With no time limit it is always the same one.

    If none has fewer than `proved` moves, one of that length ends the search.

    >>> import slidegroup as sg
    >>> position = sg.scramble("6x6", seed=1)
    >>> found = solve_fast(position, Budget(seconds=0.2).started())
    >>> position.after(found.moves).is_solved, found.lower_bound < len(found.moves)
    (True, True)
    """
    if position.is_solved:
        return Found([], 0)
    solver = _Solver(position, budget, proved)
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

    def __init__(self, position: Position, budget: Budget, proved: int):
        self.moves: list[Move] = []
        self.bound = max(proved, lower_bound(position, budget.seconds_left))
        self._position = position
        # Finding out how much memory is free is slow, so it is done once.
        self._budget = replace(budget, memory=budget.memory_allowed)

    def run(self) -> None:
        puzzle = self._position.puzzle
        require_room(self.bound, self._budget)
        if puzzle.rectangle and puzzle.is_plain and puzzle.is_sliding and _is_broad(puzzle):
            if self.bound * _SEARCHED_OVER_BOUND > limits.PATH_MOVES:
                raise InputError(
                    f"every solution has {self.bound:,} moves or more, and one that can be found "
                    f"has at least about twice that; the limit is {limits.PATH_MOVES:,}"
                )
            require_room(self.bound * _SEARCHED_OVER_BOUND, self._budget)
        if self._descends_first():
            self.moves = self._with_head_start()
            return
        is_small = puzzle.degree <= _TABLE_POINTS and position_count(puzzle) <= _TABLE_POSITIONS
        if not puzzle.hole.exists and puzzle.place_count == 1 and not is_small and self._by_words():
            return
        if not puzzle.graph and not is_small:
            self._load_kernels()
        start = clock.now()
        if not is_small and self._gains_by_head_start():
            self.moves = self._with_head_start()
        else:
            self.moves = construct(self._position, self._budget)
        seconds = clock.now() - start
        if len(self.moves) > self.bound and _has_no_branches(puzzle):
            self.bound = len(self.moves)
        if is_small and len(self.moves) > self.bound:
            with suppress(OutOfMemory, OutOfTime):
                self._look_up()
        if len(self.moves) > self.bound:
            self._improve(0 if self._budget.seconds is None else seconds)

    def _by_words(self) -> bool:
        """Solve by phases and insertions, and return False if the puzzle suits neither."""
        from slidegroup.solvers.beam.gaps import neighbours_of
        from slidegroup.solvers.words.solver import WordSolver

        solver = WordSolver(self._position, self.bound)
        try:
            # A beam does better where the moves keep neighbours together, so it gets time too.
            has_gaps = bool(neighbours_of(self._position.puzzle.plain))
            is_shared = has_gaps and self._budget.seconds is not None
            share = (
                self._budget.within(self._budget.seconds_left / 4) if is_shared else self._budget
            )
            with suppress(OutOfTime):
                solver.run([], share)
        finally:
            self.moves, self.bound = solver.moves, solver.lower_bound
        if self.moves and has_gaps:
            self._improve(0)
        return bool(self.moves)

    def _descends_first(self) -> bool:
        """Whether no construction is kept in reserve: none is needed, or it would be too long."""
        is_untimed = self._budget.seconds is None
        least = _LONG if is_untimed else limits.PATH_MOVES // _CONSTRUCTED_OVER_BOUND
        puzzle = self._position.puzzle
        return self.bound > least and puzzle.is_sliding and _is_broad(puzzle) and self._can_search()

    def _gains_by_head_start(self) -> bool:
        """A construction makes no use of alike tiles or of spare holes, and little of a lattice."""
        puzzle = self._position.puzzle
        if puzzle.degree < _HEAD_START_POINTS or not puzzle.holes(puzzle.home):
            return False
        if not puzzle.graph:
            return True
        is_lattice = puzzle.is_on_lattice and not puzzle.rectangle
        return (is_lattice or puzzle.hole_count > 1 or not puzzle.is_plain) and self._can_search()

    def _can_search(self) -> bool:
        puzzle = self._position.puzzle
        most = _SEARCH_CELLS if puzzle.is_on_lattice else _SEARCH_POINTS
        return puzzle.degree <= min(most, self._budget.memory_allowed // _BYTES_PER_CELL)

    def _with_head_start(self) -> list[Move]:
        self._load_kernels()
        from slidegroup.solvers.fast.attempt import head_start

        moves, rest = head_start(self._searched, self._budget)
        return self._in_own_metric(moves + construct(rest, self._budget))

    @cached_property
    def _searched(self) -> Position:
        """Where pushes are too many to list, single slides are searched, and joined at the end."""
        from slidegroup.solvers.fast.assignment import with_solvable_labels

        position = with_solvable_labels(self._position)
        if not position.puzzle.is_on_lattice or position.puzzle.degree <= _SEARCH_PUSH_CELLS:
            return position
        return replace(position, puzzle=position.puzzle.in_metric("single"))

    def _in_own_metric(self, moves: list[Move]) -> list[Move]:
        puzzle = self._searched.puzzle
        if puzzle.metric == self._position.puzzle.metric:
            return moves
        with Budget(memory=self._budget.memory).in_force():
            return moves_of(self._position, (puzzle.step_of(move)[:2] for move in moves))

    def _look_up(self) -> None:
        from slidegroup.tables.depths import depth_table

        share = self._budget.within(_SHARE_FOR_TABLE * self._budget.seconds_left)
        self.moves = list(depth_table(self._position.puzzle, share).path(self._position).moves)
        self.bound = len(self.moves)

    def _improve(self, to_construct: float) -> None:
        if not self._can_search() or self._seconds() <= 0:
            return
        self._load_kernels()
        from slidegroup.solvers.fast.improvement import Improvement

        position, moves = self._searched, self.moves
        if position.puzzle.metric != self._position.puzzle.metric:
            moves = construct(position, self._budget)
        improvement = Improvement(position, moves, self.bound, self._budget)
        try:
            improvement.run(self._seconds(), to_construct)
        finally:
            with Budget(memory=self._budget.memory).in_force():
                moves = improvement.space.named(improvement.moves, position)
            self.moves = min(self._in_own_metric(moves), self.moves, key=len)

    def _seconds(self) -> float:
        """How long to search."""
        if self._budget.seconds is None:
            return _USUAL_SECONDS + _USUAL_SECONDS_PER_MOVE * len(self.moves)
        shifts = sum(len(move.shifts) for move in self.moves)
        to_replay = replay_seconds(len(self.moves), shifts)
        if (holes := self._position.puzzle.hole_count) > 1:
            to_replay += len(self.moves) * (_SECONDS_TO_RANK + holes * _SECONDS_TO_RANK_A_HOLE)
        return self._budget.seconds_left - _SPARE_SECONDS - to_replay

    def _load_kernels(self) -> None:
        """Numba is slow to load, so that waits until it is needed, and is not charged to anyone."""
        self._budget.check()
        clock.pause()
        try:
            from slidegroup.solvers.beam.search import warm_up

            warm_up()
        finally:
            clock.resume()


def _is_broad(puzzle: Puzzle) -> bool:
    """Whether it is on a lattice of more than one line."""
    return puzzle.is_on_lattice and puzzle.lattice is not None and min(puzzle.lattice.shape) > 1


def _has_no_branches(puzzle: Puzzle) -> bool:
    """Of one hole on a path or a cycle, whose construction is optimal: it tries both ways."""
    if not (puzzle.is_sliding and puzzle.is_plain and puzzle.hole_count == 1):
        return False
    return all(len(puzzle.moves_from(place)) <= 2 for place in range(puzzle.place_count))
