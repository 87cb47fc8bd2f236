"""Positions made by moves, or at random."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Any

from slidegroup.analysis.draws import by_walks, drawn
from slidegroup.api.puzzle_reading import PuzzleLike, read_puzzle
from slidegroup.api.reading import (
    PathLike,
    PositionLike,
    is_position,
    read_path,
    read_position,
    read_target,
)
from slidegroup.formats.arguments import position_on
from slidegroup.model.path import Letters, Path
from slidegroup.model.position import Position, solved
from slidegroup.model.scramble import random_position, renamed_for
from slidegroup.model.walks import random_walk
from slidegroup.runtime.arguments import public
from slidegroup.runtime.budget import Budget, spending
from slidegroup.runtime.errors import InputError, argument
from slidegroup.runtime.numbers import whole


@public
def apply(
    puzzle: PuzzleLike | PositionLike,
    moves: PathLike,
    *,
    start: PositionLike | None = None,
    letters: Letters = "tile",
    goal: PositionLike | None = None,
) -> Position:
    """Return the `Position` that some moves lead to.

    The moves are played from `start`, or else from the goal, and are read as by `read_path`. The
    start may be given in place of the puzzle if it is a `Position`, or is a rectangle written in
    rows.

    >>> print(apply("m13", "[1,2,4,13]").permutation)
    (1 4 2)(5 11 9)(6 10 12)
    """
    if start is None and is_position(puzzle):
        start = read_position(puzzle)
        puzzle = start.puzzle
    given: Any = puzzle.puzzle if isinstance(puzzle, Position) else puzzle
    target = read_target(board := read_puzzle(given), goal)
    position = target if start is None else position_on(target.puzzle, start)
    path = read_path(board, moves, start=position, letters=letters)
    return replace(position.after(path), scramble=path.moves if start is None else ())


@public
def scramble(
    puzzle: PuzzleLike,
    *,
    seed: int | Random | None = None,
    depth: int | None = None,
    walk: int | None = None,
    goal: PositionLike | None = None,
    budget: Budget | None = None,
) -> Position:
    """Return a random `Position` that can be solved. Every such position is equally likely.

    With `depth`, the position needs exactly that many moves. All those are equally likely if the
    puzzle's depth table takes at most 400 MB, as that of 3x4 does. With `walk`, it is the position
    after that many random moves. That is quick, but the position may need fewer.

    The same `seed` gives the same position. For many positions from one seed, use `scrambles`, or
    pass the same `random.Random` to each call.

    >>> import slidegroup as sg
    >>> sg.solve(scramble("8", seed=1, depth=20)).length
    20
    """
    random = seed if isinstance(seed, Random) else Random(seed)
    if depth is None and walk is None:
        # On a small puzzle, making an iterator would take half as long again as the draw.
        with spending(budget):
            target = read_target(puzzle, goal)
            return renamed_for(random_position(target.target_puzzle, random), target)
    return next(scrambles(puzzle, 1, seed=random, depth=depth, walk=walk, goal=goal, budget=budget))


@dataclass(eq=False)
class Scrambles(Iterator[Position]):
    """An iterator of random positions, which `scrambles` returns.

    `uniform` says whether all the positions that could be drawn are equally likely. If the
    positions come from walks, `path` has the moves that led from the goal to the latest one.
    """

    _positions: Iterator[Position]
    uniform: bool
    path: Path | None = None

    def __next__(self) -> Position:
        return next(self._positions)


@public
def scrambles(
    puzzle: PuzzleLike,
    count: int,
    *,
    seed: int | Random | None = None,
    depth: int | None = None,
    walk: int | None = None,
    goal: PositionLike | None = None,
    distinct: bool = False,
    budget: Budget | None = None,
) -> Scrambles:
    """Return an iterator of `count` random positions, each made as by `scramble`.

    With `distinct`, no two look the same, and asking for more than exist raises an `InputError`
    that says how many do. The result's `uniform` says whether they are drawn uniformly.

    >>> levels = scrambles("15", 1000, depth=10, seed=1, distinct=True)
    >>> len(set(levels)), levels.uniform
    (1000, True)
    """
    random = seed if isinstance(seed, Random) else Random(seed)
    depth = None if depth is None else whole("the depth", depth, least=0)

    def walked() -> Position:
        path = random_walk(target.target_puzzle, walk or 0, random)
        result.path = replace(path, puzzle=target.puzzle)
        return solved(target.target_puzzle).after(path)

    with spending(budget) as running:
        target = read_target(puzzle, goal)
        if walk is None:
            source, uniform = drawn(target.target_puzzle, count, depth, distinct, random, running)
        elif depth is None:
            source, uniform = by_walks(target.target_puzzle, count, distinct, walked, running)
        else:
            raise InputError(f"give {argument('depth')} or {argument('walk')}, not both")
    positions = (renamed_for(position, target) for position in islice(source, count))
    result = Scrambles(running.over(positions), uniform)
    return result
