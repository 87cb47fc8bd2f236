"""The sequence in which an attempt places the tiles, and a sure way to fill a corridor."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise

import numpy as np

from slidegroup.model.gathering import Slide
from slidegroup.model.puzzle import Puzzle
from slidegroup.model.routes import tree_out
from slidegroup.model.wilson import Component, components_of
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.cache import derived
from slidegroup.solvers.construct.ears import ears_around, fill_ear, first_cycle
from slidegroup.solvers.construct.graphs import filling_sequence
from slidegroup.solvers.construct.rectangles import outer_lines
from slidegroup.solvers.construct.sliding_board import SlidingBoard


def farthest_first(puzzle: Puzzle, budget: Budget) -> list[int]:
    """Every point, in a sequence that leaves the hole room round its own."""
    board = puzzle.one_hole
    if board.rule.rectangle:
        cells = [cell for line, _ in outer_lines(board.rule.rectangle, board.home) for cell in line]
    elif puzzle.graph:
        ears = _ears(puzzle.graph, budget=budget) if puzzle.rule.lattice else []
        cells = [cell for ear in ears for cell in ear[-2:0:-1]]
        cells += filling_sequence(puzzle.graph, budget)
    else:
        cells = [point for place in reversed(tree_out(board)) for point in board.holes(place)]
    return list(dict.fromkeys([*cells, *range(puzzle.degree)]))


def constructed_ear(
    puzzle: Puzzle, tiles: Sequence[int], holes: Set[int], cell: int, budget: Budget
) -> list[Slide]:
    """Slides that fill a cell's ear and leave the earlier ones alone, if there is a way.

    A search seldom fills a long ear between walls, as all its tiles must go in one behind another.
    """
    if not puzzle.graph or not puzzle.rule.lattice or puzzle.rule.rectangle:
        return []
    graph, ears = puzzle.graph, _ears(puzzle.graph, budget=budget)
    if (number := next((n for n, ear in enumerate(ears) if cell in ear[1:-1]), None)) is None:
        return []
    inner = ears[number][1:-1]
    free = _largest(graph).neighbours.keys() - {c for ear in ears[:number] for c in ear[1:-1]}
    spare = [hole for hole in sorted(holes & free) if tiles[hole] not in inner]
    if not spare or not free >= set(map(tiles.index, inner)):
        return []
    board = SlidingBoard(graph.neighbours, tiles, spare[0], budget)
    board.lock(set(range(len(tiles))) - free)
    fill_ear(board, ears[number])
    return list(pairwise(board.walk))


def _largest(graph: Puzzle) -> Component:
    return max(components_of(graph), key=lambda component: len(component.cells))


@derived
def _ears(graph: Puzzle, *, budget: Budget) -> list[list[int]]:
    """Those of the largest component, as they are filled. The first cycle and ear are left."""
    if len(graph.cells) == 1 or (component := _largest(graph)).case in ("bridge", "cycle"):
        return []
    neighbours = component.neighbours.__getitem__
    ears = list(ears_around(neighbours, first_cycle(neighbours, component.entry), budget))
    return list(_one_beside_another(graph, ears[1:], budget))


def _one_beside_another(
    graph: Puzzle, ears: list[list[int]], budget: Budget
) -> Iterator[list[int]]:
    """Of the ears on which no other still hangs, the next is the nearest to the last.

    Taking the farthest from home instead would send the hole round and round a torus, and each lap
    would turn the tiles that it passed.
    """
    lattice = graph.lattice
    assert lattice is not None
    owner = {cell: number for number, ear in enumerate(ears) for cell in ear[1:-1]}
    hanging = Counter(owner.get(end) for ear in ears for end in (ear[0], ear[-1]))
    lines = np.array([divmod(lattice.squares[ear[1]], lattice.columns) for ear in ears])
    ready, last = [number for number in range(len(ears)) if not hanging[number]], len(ears) - 1
    while ready:
        budget.check()
        apart = abs(lines[ready] - lines[last])
        apart = np.minimum(apart, lattice.shape - apart) if lattice.wraps else apart
        last = ready.pop(int(apart.sum(axis=1).argmin()))
        yield ears[last]
        for below in owner.get(ears[last][0]), owner.get(ears[last][-1]):
            hanging[below] -= 1
            if below is not None and not hanging[below]:
                ready.append(below)
