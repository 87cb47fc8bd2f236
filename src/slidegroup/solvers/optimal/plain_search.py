"""IDA* in plain Python, with no tables: for positions near the goal, and for huge boards."""

import math
from collections.abc import Callable, Iterator
from functools import cache

from slidegroup.model.distances import most_tiles_shifted, sliding_distance
from slidegroup.model.moves import Move, play
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget, checked
from slidegroup.solvers.optimal.proof import Proof

_SECONDS_A_SHIFT = 1.5e-6
_SHIFTS_BETWEEN_CHECKS = 500


def search_plainly(position: Position, proof: Proof, budget: Budget) -> Iterator[tuple[Move, ...]]:
    """Every shortest solution of a position that is not solved."""
    puzzle, board = position.puzzle, list(position.tiles)
    # A move takes at most this much off the tiles' total cost.
    cost, a_move = _tile_cost(puzzle), most_tiles_shifted(puzzle)
    start = sum(cost(tile, point) for point, tile in checked(enumerate(board)) if tile != point)
    proof.lower_bound = max(proof.lower_bound, -(-start // a_move))
    shifts, is_solved, is_pinned = 0, False, not puzzle.goal.loose_holes

    def moves_from(place: int) -> Iterator[Move]:
        """Each move once, though a rule may list one twice."""
        return iter(dict.fromkeys(puzzle.moves_from(place)))

    while True:
        bound, excess = proof.lower_bound, math.inf
        path: list[Move] = []
        proof.iterations[bound] += 1
        stack = [(moves_from(position.place), start)]
        while stack:
            moves, total = stack[-1]
            if (move := next(moves, None)) is None:
                stack.pop()
                if path:
                    play(board, [path.pop().inverse()])
                continue
            # A move that shifts nothing takes time too.
            if (shifts := shifts + (len(move.shifts) or 1)) > _SHIFTS_BETWEEN_CHECKS:
                proof.spent, shifts = proof.spent + shifts * _SECONDS_A_SHIFT, 0
                proof.check_effort()
                budget.check()
                budget.report(f"No solution under {bound} moves; {proof.nodes:,} nodes")
            if path and move.target == path[-1].source and move.inverse().effect == path[-1].effect:
                continue
            total += sum(cost(board[a], b) - cost(board[a], a) for a, b in move.shifts)
            estimate = max(-(-total // a_move), is_pinned and move.target != puzzle.home)
            if (over := len(path) + 1 + estimate - bound) > 0:
                excess = min(excess, over)
            elif estimate == 0:
                is_solved = True
                yield (*path, move)
            else:
                play(board, [move])
                path.append(move)
                stack.append((moves_from(move.target), total))
                proof.iterations[bound] += 1
        if is_solved:
            return
        proof.lower_bound += int(excess)


def _tile_cost(puzzle: Puzzle) -> Callable[[int, int], int]:
    """A tile's distance where tiles slide, and elsewhere 1 if it is astray."""
    if puzzle.is_sliding:
        return sliding_distance(puzzle)
    return cache(lambda tile, point: not puzzle.goal.accepts(tile, point))
