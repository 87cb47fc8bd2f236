"""What a long solution costs in memory and in time, known before it is written out."""

from collections.abc import Sequence

from slidegroup.model.moves import Move
from slidegroup.runtime import limits
from slidegroup.runtime.budget import Budget

# A move is held in a few lists on its way to the answer.
_BYTES_PER_MOVE = 48
_MOVES_WORTH_A_REPORT = 200_000
_SPARE_SECONDS = 0.03
# With several holes, the place after each move must be found, and then checked.
_SECONDS_TO_RANK, _SECONDS_TO_RANK_A_HOLE = 3e-5, 5e-7


def report_length(doing: str, moves: int, budget: Budget) -> None:
    """Short work stays quiet, so as not to hide the length of the best solution so far."""
    if moves >= _MOVES_WORTH_A_REPORT:
        budget.report(f"{doing}: {moves:,} moves so far")


def require_room(moves: int, budget: Budget) -> None:
    """Raise if the budget has ended, or a solution of this many moves is too long to hold."""
    budget.check()
    limits.require(moves, limits.PATH_MOVES, "moves or more in the solution")
    budget.require_memory(moves * _BYTES_PER_MOVE, "the solution")


def replay_seconds(moves: int, shifts: int) -> float:
    """About the time that the final check of a solution takes. Nothing interrupts it."""
    return 5e-7 * moves + 5e-8 * shifts


def seconds_to_keep(moves: Sequence[Move], holes: int = 0) -> float:
    """What a search keeps back from its time limit, so that it can still return this solution."""
    to_rank = _SECONDS_TO_RANK + holes * _SECONDS_TO_RANK_A_HOLE if holes > 1 else 0
    to_replay = replay_seconds(len(moves), sum(len(move.shifts) for move in moves))
    return _SPARE_SECONDS + to_replay + to_rank * len(moves)
