"""Many random positions, perhaps of one depth, and perhaps all different."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random
from typing import NamedTuple

from slidegroup.model.labelling import position_count
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.scramble import random_position
from slidegroup.runtime.budget import Budget, checked
from slidegroup.runtime.errors import InputError, OutOfMemory, OutOfTime
from slidegroup.runtime.text import counted, shorten

# Repeats in a row, after which random walks are given up.
_PATIENCE = 2000
# Among so few positions, drawing again after each repeat costs less than a table would.
_FEW = 2000
_UNCOUNTED = "of that depth; the puzzle is too large to count how many exist, so ask for fewer"


class Draw(NamedTuple):
    """At least as many positions as were asked for."""

    positions: Iterator[Position]
    is_uniform: bool


def drawn(
    puzzle: Puzzle, count: int, depth: int | None, distinct: bool, random: Random, budget: Budget
) -> Draw:
    """The way of drawing depends on what is asked alone, so a seed gives the same anywhere."""
    if depth is not None:
        return _at_depth(puzzle, count, depth, distinct, random, budget)
    if distinct:
        _require(puzzle, count, position_count(puzzle), None, budget)
    positions = iter(partial(random_position, puzzle, random), None)
    if distinct and _FEW < position_count(puzzle) < 2 * count:
        from slidegroup.tables.depths import depth_table

        table = depth_table(puzzle, budget)
        every = chain.from_iterable(map(table.positions_at, range(table.radius + 1)))
        return Draw(_some_of(every, count, random), True)
    return Draw(_without_repeats(positions) if distinct else positions, True)


def by_walks(
    puzzle: Puzzle, count: int, distinct: bool, walk: Callable[[], Position], budget: Budget
) -> Draw:
    """The ends of random walks, about whose depths nothing is claimed."""
    if not distinct:
        return Draw(iter(walk, None), False)
    _require(puzzle, count, position_count(puzzle), None, budget)
    return Draw(
        _without_repeats(
            iter(walk, None),
            _PATIENCE,
            "of that length; ask for fewer positions, or for longer walks",
        ),
        False,
    )


def _at_depth(
    puzzle: Puzzle, count: int, depth: int, distinct: bool, random: Random, budget: Budget
) -> Draw:
    # These load NumPy.
    from slidegroup.analysis.levels import LARGEST_TABLE, has_table, position_at_depth
    from slidegroup.tables.depths import depth_table
    from slidegroup.tables.sweep.costs import require_few_points

    positions = iter(partial(position_at_depth, puzzle, depth, random, budget), None)
    if not (distinct and count):
        return Draw(positions, has_table(puzzle))
    if has_table(puzzle):
        table = depth_table(puzzle, budget)
        # Past the deepest, the first draw says where those lie.
        if depth <= table.radius:
            _require(puzzle, count, table.counts[depth], depth, budget)
            if table.counts[depth] < 2 * count:
                return Draw(_some_of(table.positions_at(depth), count, random), True)
        return Draw(_without_repeats(positions), True)
    # This loads Numba.
    from slidegroup.tables.sweep.first_layers import first_layers

    def choose(size: int) -> list[int]:
        return random.sample(range(size), min(count, size))

    layers = None
    with suppress(OutOfMemory, InputError):
        require_few_points(puzzle)
        room = replace(budget, memory=min(LARGEST_TABLE, budget.memory or LARGEST_TABLE))
        layers = first_layers(puzzle, "to", depth, room, choose)
    if layers is None:
        _require(puzzle, count, position_count(puzzle), None, budget)
        return Draw(_without_repeats(positions, _PATIENCE, _UNCOUNTED), False)
    _require(puzzle, count, sum(layers.counts[depth:]), depth, budget)
    return Draw(layers.deepest, True)


def _require(puzzle: Puzzle, count: int, exist: int, depth: int | None, budget: Budget) -> None:
    """That so many different positions exist, and can be held."""
    if count > exist:
        which = "that can be solved" if depth is None else f"at depth {depth:,}"
        raise InputError(
            f"{shorten(puzzle.name)} has only {counted(exist, 'different position')} {which}, "
            f"and {count:,} were asked for"
        )
    budget.require_memory(count * (600 + 16 * puzzle.degree), "keeping the positions distinct")


def _some_of(every: Iterator[Position], count: int, random: Random) -> Iterator[Position]:
    return iter(random.sample(list(checked(every, 256)), count))


def _without_repeats(
    positions: Iterator[Position], patience: int | None = None, which: str = ""
) -> Iterator[Position]:
    seen: set[Position] = set()
    repeats = 0
    for position in checked(positions, 16):
        repeats = repeats + 1 if position in seen else 0
        if not repeats:
            seen.add(position)
            yield position
        elif repeats == patience:
            raise OutOfTime(
                f"random walks found only {counted(len(seen), 'different position')} {which}"
            )
