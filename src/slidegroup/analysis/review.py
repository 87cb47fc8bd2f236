"""A game, reviewed: the moves left after each move that was played.

Neighbouring positions bound each other's depths, so few need a whole search. A move along a
shortest line needs none. Otherwise, where the move can be undone, only the bound just below the
known line has to be searched.
"""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from itertools import accumulate, pairwise
from typing import NamedTuple

from slidegroup.model.labelling import position_count
from slidegroup.model.moves import Move
from slidegroup.model.path import Path
from slidegroup.model.position import Position, solved
from slidegroup.model.verdict import is_solvable, judge
from slidegroup.runtime import limits
from slidegroup.runtime.budget import Budget, checked
from slidegroup.runtime.display import Tabular
from slidegroup.runtime.errors import InputError, OutOfMemory, OutOfTime, Unsolvable
from slidegroup.runtime.text import counted
from slidegroup.solvers.choice import Method, solve
from slidegroup.solvers.optimal.proof import Account, EffortSpent, Proof
from slidegroup.solvers.optimal.solver import solve_optimally
from slidegroup.solvers.solution import Found, replayed

# Every position of the game is held.
MOST_TILES = 10_000_000
# With no time limit, estimated seconds for all proofs: up to the 15-puzzle's size, and past it.
_FEW_CELLS, _FEW_POSITIONS = 64, 3 * 10**13
_FULL_EFFORT, _BRIEF_EFFORT, _PATIENCE = 30.0, 2.0, 4
# How many of the positions that stay unproved get a quick solution, and the seconds for each.
_SAMPLES, _SAMPLE_SECONDS = 8, 0.5
# A line is followed this far, to meet other positions of the game.
_FOLLOWED = 16


class Mistake(NamedTuple):
    """A move of a game that did not bring the goal nearer.

    `move` is its number, counting from 1. It made the game longer by `lost` moves.
    """

    move: int
    lost: int


@dataclass(eq=False, repr=False)
class _Node:
    """A position of the game. Its depth is from `lower` to `upper`."""

    position: Position
    lower: int = 0
    upper: float = math.inf
    # The shortest line known is these moves, and then the line of `then`.
    moves: tuple[Move, ...] = ()
    then: "_Node | None" = None
    # The moves of the game, and those that undo them, that lead here.
    arriving: dict["_Node", Move] = field(default_factory=dict)

    @property
    def is_proved(self) -> bool:
        return self.lower == self.upper

    def offer(self, moves: tuple[Move, ...], then: "_Node | None" = None) -> bool:
        """Keep a way to the goal if it is shorter than the known one, and say whether it was."""
        length = len(moves) + (then.upper if then else 0)
        if is_shorter := length < self.upper:
            self.upper, self.moves, self.then = length, moves, then
        return is_shorter

    def learn_from(self, other: "_Node") -> None:
        """Tighten the bounds by those of a position that is one move before or after."""
        if other in self.arriving:
            self.lower = max(self.lower, other.lower - 1)
        if self in other.arriving:
            self.offer((other.arriving[self],), other)


@dataclass(frozen=True, eq=False, repr=False)
class Review(Tabular):
    """The result of `review`: how far a game was from the goal after each of its moves.

    `distances[n]` moves were still needed after the first n moves of `path`. If `proved[n]` is
    false, that is only the length of the best solution found, and there may be a shorter one.
    """

    start: Position
    goal: Position
    path: Path
    distances: tuple[int, ...]
    proved: tuple[bool, ...]
    _nodes: list[_Node]

    def __repr__(self) -> str:
        shortest = f"{'' if self.proved[0] else 'at most '}{self.shortest:,}"
        return f"<Review of {counted(self.length, 'move')}; the start needs {shortest}>"

    @property
    def length(self) -> int:
        """The number of moves that were played."""
        return len(self.path)

    @property
    def solved(self) -> bool:
        """Whether the moves end at the goal."""
        return not self.distances[-1]

    @property
    def shortest(self) -> int:
        """The length of the best solution found for the starting position."""
        return self.distances[0]

    @property
    def optimal(self) -> bool:
        """Whether every distance is proved."""
        return all(self.proved)

    @property
    def mistakes(self) -> list[Mistake]:
        """A `Mistake` for each move that did not bring the goal nearer."""
        steps = enumerate(pairwise(self.distances), 1)
        return [Mistake(move, new + 1 - old) for move, (old, new) in steps if new >= old]

    def line(self, after: int = 0) -> Path:
        """Return the best `Path` found to the goal, from the position `after` that many moves."""
        moves: list[Move] = []
        node: _Node | None = self._nodes[after]
        position = self._nodes[after].position
        while node:
            moves += node.moves
            node = node.then
        path = replayed(position, solved(position.puzzle), Found(moves, 0)).path
        return Path(self.start.puzzle, path.start, path.moves)


def marked_distances(game: Review) -> list[str]:
    """The distances as text, with a `?` after each that is not proved."""
    pairs = zip(game.distances, game.proved, strict=True)
    return [f"{distance}{'' if is_proved else '?'}" for distance, is_proved in pairs]


def review(start: Position, goal: Position, path: Path, budget: Budget) -> Review:
    """Review a game. Proofs get up to two thirds of the time, and the rest goes on estimates."""
    limits.require(
        len(path) * start.puzzle.degree, MOST_TILES, "tiles in all the positions of this game"
    )
    if not all(map(start.puzzle.has_move, set(path.moves))):
        raise InputError(
            "the moves belong to another puzzle, or to another metric; give them as text"
        )
    start.after(path.moves)
    if not is_solvable(position := start.relative_to(goal)):
        raise Unsolvable(judge(start, goal).reason)
    game = _Game(position, path.moves, budget)
    game.prove()
    game.estimate()
    distances = tuple(int(node.upper) for node in game.nodes)
    proved = tuple(node.is_proved for node in game.nodes)
    return Review(start, goal, path, distances, proved, game.nodes)


class _Proved(Exception):
    """The line in hand is a shortest."""


@dataclass
class _ProofBelow(Proof):
    """Ends the search when it has ruled out all that is shorter than a known line."""

    known: float = math.inf

    def check_effort(self) -> None:
        if self.lower_bound >= self.known:
            raise _Proved
        super().check_effort()


class _Game:
    """The positions of a game, in order. A position that occurs twice has a single node."""

    def __init__(self, start: Position, moves: tuple[Move, ...], budget: Budget):
        self._budget, self._account, self._puzzle = budget, Account(), start.puzzle
        self._known: dict[Position, _Node] = {}
        positions = accumulate(moves, lambda position, move: position.after([move]), initial=start)
        self.nodes = [self._known.setdefault(p, _Node(p)) for p in checked(positions, 16)]
        undoing = {move: start.puzzle.move_like(move.inverse()) for move in set(moves)}
        for (before, after), move in zip(pairwise(self.nodes), moves, strict=True):
            after.arriving[before] = move
            if back := undoing[move]:
                before.arriving[after] = back
        for node in checked(self._known.values(), 16):
            node.lower = 1
            if node.position.is_solved:
                node.lower = node.upper = 0

    def prove(self) -> None:
        """Prove depths forwards from the start until one is too hard, then back from the end."""
        puzzle, limit = self._puzzle, self._budget.seconds_left
        is_small = len(puzzle.cells) <= _FEW_CELLS and position_count(puzzle) <= _FEW_POSITIONS
        effort = math.inf if limit < math.inf else _FULL_EFFORT if is_small else _BRIEF_EFFORT
        seconds = min(limit / 5, _PATIENCE * effort)
        self._solve(self.nodes[0], "auto", limit / 4)
        if self.nodes[0].is_proved:
            self._prove_in_turn(self.nodes, effort, seconds)
        self._prove_in_turn(self.nodes[::-1], effort, seconds)

    def estimate(self) -> None:
        """Give every position a line, by solving a few and joining the others to those."""
        self._join()
        last = self.nodes[-1]
        if last.upper == math.inf:
            found = solve(last.position, None, "fast", self._share(self._budget.seconds_left / 2))
            self._take(last, found.path.moves, found.lower_bound)
        unproved = [node for node in self._known.values() if not node.is_proved]
        samples = unproved[:: -max(1, -(-len(unproved) // _SAMPLES))]
        for left, node in zip(range(len(samples), 0, -1), samples, strict=True):
            seconds = self._budget.seconds_left / (left + 1)
            self._solve(node, "fast", seconds if seconds < math.inf else _SAMPLE_SECONDS)
        self._join()

    def _share(self, seconds: float) -> Budget:
        return self._budget.within(seconds) if seconds < math.inf else self._budget

    def _prove_in_turn(self, nodes: list[_Node], effort: float, seconds: float) -> None:
        share = self._budget.within(seconds)
        with suppress(EffortSpent, OutOfTime, OutOfMemory), share.in_force():
            for done, (other, node) in enumerate(pairwise([nodes[0], *nodes])):
                node.learn_from(other)
                if not node.is_proved:
                    share.check()
                    share.report(f"Reviewed {done:,} of {len(nodes) - 1:,}", done / len(nodes))
                    effort -= self._prove(node, effort, share)

    def _prove(self, node: _Node, effort: float, budget: Budget) -> float:
        """Settle a node's depth, and return the effort that it took."""
        proof = _ProofBelow(effort, node.lower, self._account, known=node.upper)
        try:
            moves = tuple(solve_optimally(node.position, budget, proof).moves)
            self._take(node, moves, len(moves))
        except _Proved:
            node.lower = int(node.upper)
        return proof.spent

    def _solve(self, node: _Node, method: Method, seconds: float) -> None:
        if not node.is_proved:
            with suppress(OutOfTime, OutOfMemory):
                found = solve(
                    node.position,
                    None,
                    method,
                    self._share(seconds),
                    None,
                    Proof(account=self._account),
                )
                self._take(node, found.path.moves, found.lower_bound)

    def _take(self, node: _Node, moves: tuple[Move, ...], lower: int) -> None:
        position = node.position
        for made, move in enumerate(moves[:_FOLLOWED]):
            if met := self._known.get(position):
                met.offer(moves[made:])
                met.lower = max(met.lower, lower - made)
            position = position.after([move])

    def _join(self) -> None:
        """Dijkstra's algorithm, backwards from the nodes that have lines."""
        numbers = {node: number for number, node in enumerate(self._known.values())}
        queue = [(node.upper, number, node) for node, number in numbers.items()]
        heapify(queue)
        while queue:
            upper, _, node = heappop(queue)
            for before, move in node.arriving.items() if upper == node.upper else ():
                if before.offer((move,), node):
                    heappush(queue, (before.upper, numbers[before], before))
