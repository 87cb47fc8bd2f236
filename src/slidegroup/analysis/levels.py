"""Scrambles by depth: positions that need a given number of moves.

A small puzzle's are drawn from its depth table. For any other, we walk away from the goal by the
moves that are still wanted, and solve the position reached. A walk of n moves ends at most n
deeper, so repeating this comes to the depth without passing it.
"""

from contextlib import suppress
from random import Random

from slidegroup.model.labelling import position_count
from slidegroup.model.moves import Move
from slidegroup.model.position import Position, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget, checked
from slidegroup.runtime.cache import remember
from slidegroup.runtime.errors import InputError, OutOfMemory, OutOfTime
from slidegroup.runtime.text import shorten
from slidegroup.solvers import choice
from slidegroup.solvers.bounds import lower_bound
from slidegroup.solvers.optimal.proof import Account, EffortSpent, Proof
from slidegroup.solvers.optimal.solver import solve_optimally
from slidegroup.solvers.solution import Found, Solution, replayed
from slidegroup.tables.depths import depth_table
from slidegroup.tables.sweep.costs import depth_table_bytes

# The choice of method depends on the puzzle alone, so that a seed gives the same on any machine.
LARGEST_TABLE = 400_000_000
# Walks tried in a row without getting deeper, and estimated seconds of search for one position.
_PATIENCE = 300
_EFFORT = 60.0
# Each walk is solved anew from its end, so getting this deep takes more than that effort.
_LONGEST_WALK, _DEEPEST_PROVED = 1000, 3_000_000
# For a waiting player: the estimated seconds for proofs, and the depth past which none is tried.
_QUICK_EFFORT, _DEEPEST_PROVED_QUICKLY = 1.0, 80
# Then so many walks are solved, each in so many seconds, until the length is this near the depth.
_UNPROVED_WALKS, _FAST_SECONDS, _NEAR = 3, 0.4, 0.9


def has_table(puzzle: Puzzle) -> bool:
    """Whether positions by depth are drawn from a depth table, and so uniformly."""
    return depth_table_bytes(puzzle) <= LARGEST_TABLE


def position_at_depth(puzzle: Puzzle, depth: int, random: Random, budget: Budget) -> Position:
    """A position that needs exactly `depth` moves. It is uniform if the puzzle has a table."""
    if has_table(puzzle):
        return depth_table(puzzle, budget).sample(depth, random)
    if depth > (most := _most_moves(puzzle)):
        raise InputError(
            f"no position of {shorten(puzzle.name)} lies at depth {depth:,}; "
            f"none needs more than {most:,} moves"
        )
    if depth > _DEEPEST_PROVED:
        raise OutOfTime(
            f"no position of {shorten(puzzle.name)} can be proved to need {depth:,} moves; "
            f"the limit is {_DEEPEST_PROVED:,}"
        )
    # Positions that are drawn from one generator are a batch, which may earn larger tables.
    account = remember((Account, random), Account)
    deepest = _deepened(puzzle, depth, random, budget, account, _EFFORT)
    if deepest.length != depth:
        raise OutOfTime(
            f"no position of {shorten(puzzle.name)} was proved to need {depth} moves; "
            f"the deepest that was found needs {deepest.length}"
        )
    return deepest.start


def position_near_depth(puzzle: Puzzle, depth: int, random: Random, budget: Budget) -> Solution:
    """For a player who is waiting: a position with a solution of `depth` moves, or nearly.

    The solution is proved to be a shortest if that takes about a second. Otherwise the walk goes
    on with the fast method in place of a proof.
    """
    best = replayed(solved(puzzle), solved(puzzle), Found((), 0))
    if depth <= _DEEPEST_PROVED_QUICKLY:
        with suppress(OutOfMemory):
            account = remember((Account, puzzle), Account)
            best = _deepened(puzzle, depth, random, budget, account, _QUICK_EFFORT)
    for _ in range(_UNPROVED_WALKS):
        if best.length < _NEAR * depth:
            best = _walked_on(best, depth - best.length, random)
            with suppress(OutOfTime, OutOfMemory):
                found = choice.solve(best.start, None, "fast", budget.within(_FAST_SECONDS))
                best = min(best, found, key=lambda solution: solution.length)
    return best if best.length or not depth else _walked_on(best, 1, random)


def _deepened(
    puzzle: Puzzle, depth: int, random: Random, budget: Budget, account: Account, effort: float
) -> Solution:
    """A position of that depth with a shortest solution, or the deepest that the effort reaches."""
    position, best, failures = solved(puzzle), Found((), 0), 0
    with suppress(EffortSpent):
        while (reached := len(best.moves)) != depth and failures <= _PATIENCE:
            other = position.after(_walk(position, min(depth - reached, _LONGEST_WALK), random))
            proof = Proof(effort, account=account)
            found = solve_optimally(other, budget, proof)
            effort -= proof.spent
            failures = 0 if len(found.moves) > reached else failures + 1
            # Every tenth failure may lose a little ground, to get out of a dead end.
            if len(found.moves) >= reached - 2 * (failures % 10 == 9):
                position, best = other, found
    return replayed(position, solved(puzzle), best)


def _walked_on(known: Solution, length: int, random: Random) -> Solution:
    """A position so many moves on, whose solution retraces the walk and then is the known one."""
    puzzle = known.start.puzzle
    walk = _walk(known.start, length, random)
    start, undone = known.start.after(walk), checked(reversed(walk), 256)
    back = filter(None, (puzzle.move_like(step.inverse()) for step in undone))
    return replayed(start, known.goal, Found([*back, *known.path.moves], lower_bound(start, 1)))


def _most_moves(puzzle: Puzzle) -> int:
    """A bound on the greatest depth: a shortest solution meets no position twice.

    A rectangle can be solved tile by tile, too. The hole goes to the tile and takes it home at five
    moves a step, and a line's last two tiles are settled in a 2x3 corner, whose radius is 21.
    """
    if (grid := puzzle.rule.rectangle) and min(grid.rows, grid.columns) > 1:
        return len(puzzle.cells) * (8 * (grid.rows + grid.columns) + 21)
    return position_count(puzzle) - 1


def _walk(position: Position, length: int, random: Random) -> list[Move]:
    """A random walk by inverses of moves, which turns round only at a dead end."""
    puzzle, place = position.puzzle, position.place
    walk: list[Move] = []
    for _ in range(length):
        if puzzle.is_reversible:
            moves = list(puzzle.moves_from(place))
        else:
            moves = [move.inverse() for move in puzzle.moves() if move.target == place]
        if walk and puzzle.is_reversible:
            undoing = set(walk[-1].inverse().shifts)
            moves = [move for move in moves if set(move.shifts) != undoing] or moves
        walk.append(random.choice(moves))
        place = walk[-1].target
    return walk
