"""The fast method for a puzzle with no hole: its plan is raced against any rival methods."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from slidegroup.model.arrays import numbered_moves
from slidegroup.model.labelling import position_count
from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime import limits
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.errors import InputError, OutOfMemory, OutOfTime
from slidegroup.solvers.construct.lengths import seconds_to_keep
from slidegroup.solvers.construct.solver import construct, until_solved
from slidegroup.solvers.words.attempts import Attempts
from slidegroup.solvers.words.phase_solver import SMALLEST_TABLES, size_worth_building
from slidegroup.solvers.words.plan import Style, is_one_phase, plan_for, turns_of
from slidegroup.solvers.words.race import Method, Race, Runner
from slidegroup.solvers.words.retracing import LEAST_EFFORT, retracing
from slidegroup.tables.store.table_files import Stored

# The largest attempt when there is no time limit, in nominal seconds.
_USUAL_EFFORT = 0.25
# Some answer is got before any step that may take over a quarter of the time left, and in no more
# than this share of that time.
_SAFETY, _SHARE_FOR_ANY_ANSWER = 4, 0.3
_MOST_POINTS_TO_CONSTRUCT, _SECONDS_TO_CONSTRUCT, _BRIEF_EFFORT = 60, 0.5, 0.02
# On one position in a hundred, a plan's first answer takes this many times its nominal effort.
_BAD_LUCK = 50
# Lengths, over the typical depth. No plan is made to beat a narrow beam's answer that is good.
_GOOD, _POOR = 2, 20
# With fewer positions, phases do better near the goal than retracing does.
_POSITIONS_TO_RETRACE = 10**21


class WordSolver:
    """Holds the best that is known, so that it outlives an interruption."""

    def __init__(self, position: Position, lower_bound: int):
        self.moves: list[Move] = []
        self.lower_bound = lower_bound
        self._position, self._to_keep = position, 0.0
        # Counting the words of each length shows that most positions need at least so many moves.
        moves = max(2, len(position.puzzle.moves_from(0)))
        self._typical_depth = math.log(position_count(position.puzzle), moves)

    def run(self, rivals: Sequence[Method], budget: Budget, effort: float = _USUAL_EFFORT) -> bool:
        """Search for as long as the budget allows, or for a moment if it has no time limit.

        It returns False, having done nothing, if no method suits the position.
        """
        runners, attempts = [Runner(rival) for rival in rivals], None

        def is_over() -> bool:
            self.lower_bound = max(self.lower_bound, attempts.lower_bound if attempts else 0)
            is_late = budget.seconds_left < self._to_keep
            return bool(self.moves) and (is_late or len(self.moves) <= self.lower_bound)

        # The rivals need no preparing, so they start first. If one answers, a plan may not be long.
        self._race(runners).run_alone(0, is_over, budget)
        if not is_over() and all(runner.best == math.inf for runner in runners):
            runners += (retracers := self._retracers())
            self._race(retracers).run_alone(0, is_over, budget)
        if is_over():
            return True
        best = min((runner.best for runner in runners), default=math.inf)
        is_halved = best < math.inf and budget.seconds
        share = budget.within(budget.seconds_left / 2) if is_halved else budget
        with suppress(OutOfMemory, OutOfTime), share.in_force():
            puzzle, entries = self._position.puzzle, size_worth_building(budget)
            meanwhile = partial(self._get_any_answer, budget)
            needs_plan = best > _GOOD * self._typical_depth or is_one_phase(puzzle)
            if (
                needs_plan
                and (plan := plan_for(puzzle, entries, share, meanwhile=meanwhile)).exists
            ):
                attempts = Attempts(plan, self._position)
                runners.insert(0, Runner(attempts, attempts.least_effort))
        budget.check()
        if not (attempts or rivals or best < math.inf):
            return False
        longest_wait = _BAD_LUCK * attempts.least_effort if attempts else budget.seconds or 0
        if attempts is None or longest_wait > _SECONDS_TO_CONSTRUCT:
            self._get_any_answer(budget, longest_wait)
        if budget.seconds is None:
            self._race(runners).run_alone(effort, is_over, budget)
        else:
            self._race(runners).run(is_over, budget)
        if not self.moves:
            self.offer(construct(self._position, budget))
        return True

    def offer(self, moves: Sequence[Move]) -> int:
        """Keep a solution if it is the shortest, once tidied; and return the shortest length."""
        moves = tidied(self._position.puzzle, moves)
        if not self._position.puzzle.goal.is_unique:
            moves = until_solved(self._position, moves)
        if not self.moves or len(moves) < len(self.moves):
            self.moves, self._to_keep = moves, seconds_to_keep(moves)
        return len(self.moves)

    def _retracers(self) -> list[Runner]:
        """One if a large puzzle is near its goal. A short scramble counts as its first answer."""
        is_large = position_count(self._position.puzzle) > _POSITIONS_TO_RETRACE
        if not (is_large and (method := retracing(self._position))):
            return []
        is_short = 0 < len(self.moves) < self._typical_depth / 2
        return [Runner(method, LEAST_EFFORT, len(self.moves) if is_short else math.inf)]

    def _race(self, runners: Sequence[Runner]) -> Race:
        return Race(
            runners, self.offer, len(self.moves) or limits.PATH_MOVES, _POOR * self._typical_depth
        )

    def _get_any_answer(self, budget: Budget, seconds_at_stake: float) -> None:
        """A construction is the quickest way to one on most small puzzles, and else 3-cycles."""
        if self.moves or budget.seconds_left > _SAFETY * seconds_at_stake:
            return
        puzzle = self._position.puzzle
        if puzzle.degree <= _MOST_POINTS_TO_CONSTRUCT:
            self._construct(
                budget.within(min(_SECONDS_TO_CONSTRUCT, budget.seconds_left / _SAFETY))
            )
        with suppress(OutOfMemory), budget.in_force():
            if (
                not self.moves
                and (plan := plan_for(puzzle, SMALLEST_TABLES, budget, Style.HASTY)).exists
            ):
                moves = Attempts(plan, self._position)(_BRIEF_EFFORT, limits.PATH_MOVES, budget)
                if moves is not None:
                    self.offer(moves)
        if not self.moves:
            self._construct(budget.within(_SHARE_FOR_ANY_ANSWER * budget.seconds_left))

    def _construct(self, budget: Budget) -> None:
        with suppress(InputError, OutOfMemory, OutOfTime), budget.in_force():
            self.offer(construct(self._position, budget))


def largest_tables(puzzle: Puzzle, budget: Budget) -> Stored | None:
    """The tables of a puzzle's phases, as large as they are made; None if it has no phases."""
    if not puzzle.is_holeless:
        return None
    plan = plan_for(puzzle, size_worth_building(budget, is_kept=True), budget)
    return plan.phases.stored if plan.exists and plan.phases else None


def tidied(puzzle: Puzzle, moves: Sequence[Move]) -> list[Move]:
    """Moves with the same effect, of which none merge or cancel, even across commuting ones."""
    turns, listed = turns_of(puzzle.plain), numbered_moves(puzzle.plain)
    # A move of a large puzzle is slow to hash, so each distinct one is looked up only once.
    numbers = {key: listed.index(move) for key, move in {id(m): m for m in moves}.items()}
    word = turns.tidied(turns.of_moves(numbers[id(move)] for move in moves))
    return [listed[number] for number in turns.spelt(word)]
