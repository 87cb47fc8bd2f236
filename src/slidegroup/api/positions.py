"""Positions made by moves, or at random."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from slidegroup.analysis.draws import drawn
from slidegroup.api.reading import (
    PathLike,
    PositionLike,
    PuzzleLike,
    read_goal,
    read_path,
    read_puzzle,
    read_target,
)
from slidegroup.formats.arguments import position_on
from slidegroup.model.path import Letters
from slidegroup.model.position import Position, solved
from slidegroup.model.scramble import random_position, renamed_for
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending
from slidegroup.runtime.numbers import whole


@public
def apply(
    puzzle: PuzzleLike,
    moves: PathLike,
    *,
    start: PositionLike | None = None,
    letters: Letters = "tile",
    goal: PositionLike | None = None,
) -> Position:
    """The position that some moves lead to, from `start` or else from the goal.

    >>> print(apply("m13", "[1,2,4,13]").permutation)
    (1 4 2)(5 11 9)(6 10 12)
    """
    puzzle = read_puzzle(puzzle)
    target = read_goal(puzzle, goal) or solved(puzzle)
    position = target if start is None else position_on(target.puzzle, start)
    return position.after(read_path(puzzle, moves, start=position, letters=letters).moves)


@public
def scramble(
    puzzle: PuzzleLike,
    *,
    seed: int | Random | None = None,
    depth: int | None = None,
    goal: PositionLike | None = None,
    budget: Budget | None = None,
) -> Position:
    """A uniformly random solvable position, or one that needs exactly `depth` moves.

    A position by depth is uniform too if the puzzle has a depth table of at most 400 MB, as 3x4
    has. For many positions from one seed, use `scrambles`, or pass one `random.Random` each time.

    >>> import slidegroup as sg
    >>> sg.solve(scramble("8", seed=1, depth=20)).length
    20
    """
    random = seed if isinstance(seed, Random) else Random(seed)
    depth = None if depth is None else whole("the depth", depth, least=0)
    with spending(budget) as running:
        target = read_target(puzzle, goal)
        aimed = target.aimed
        if depth is None:
            return renamed_for(random_position(aimed, random), target)
        from slidegroup.analysis.levels import position_at_depth

        return renamed_for(position_at_depth(aimed, depth, random, running), target)


@dataclass(frozen=True, eq=False)
class Scrambles(Iterator[Position]):
    """Positions, made as they are asked for. If `uniform`, any is as likely as any other."""

    _positions: Iterator[Position]
    uniform: bool

    def __next__(self) -> Position:
        return next(self._positions)


@public
def scrambles(
    puzzle: PuzzleLike,
    count: int,
    *,
    seed: int | Random | None = None,
    depth: int | None = None,
    goal: PositionLike | None = None,
    distinct: bool = False,
    budget: Budget | None = None,
) -> Scrambles:
    """An iterator of `count` scrambles, whose `uniform` says whether they are drawn uniformly.

    With `distinct` no two look alike, and asking for more than exist is an error that counts them.

    >>> levels = scrambles("15", 1000, depth=10, seed=1, distinct=True)
    >>> len(set(levels)), levels.uniform
    (1000, True)
    """
    random = seed if isinstance(seed, Random) else Random(seed)
    depth = None if depth is None else whole("the depth", depth, least=0)
    with spending(budget) as running:
        target = read_target(puzzle, goal)
        source, uniform = drawn(target.aimed, count, depth, distinct, random, running)
    positions = (renamed_for(position, target) for position in islice(source, count))
    return Scrambles(running.over(positions), uniform)
