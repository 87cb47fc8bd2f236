"""Comparing the moves needed to solve each position with the moves needed to reach it."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from slidegroup.model.arrays import Array
from slidegroup.model.path import Path
from slidegroup.model.position import Position, solved
from slidegroup.model.puzzle import Puzzle
from slidegroup.runtime.budget import Budget
from slidegroup.runtime.display import Tabular
from slidegroup.runtime.text import shorten
from slidegroup.tables.depths import DepthTable, depth_mask, depth_table
from slidegroup.tables.sweep.costs import depth_table_bytes, require_room

# Words compared at a time; their masks for every depth stay in the processor's cache.
_SLICE = 8192


@dataclass(frozen=True)
class Directions(Tabular):
    """The result of `compare_directions`.

    `joint[a, b]` is the number of positions that take a moves to solve, and b moves to reach from
    the goal. `largest_gap` is the greatest difference between the two, and `position` has that
    difference. `path_to` is a shortest way from it to the goal, and `path_from` is a shortest way
    from the goal to it.

    >>> import slidegroup as sg
    >>> cube = sg.compare_directions("swap:cube")
    >>> cube.largest_gap, abs(len(cube.path_to) - len(cube.path_from))
    (4, 4)
    """

    joint: dict[tuple[int, int], int]
    largest_gap: int
    position: Position
    path_to: Path
    path_from: Path


def compare_directions(puzzle: Puzzle, budget: Budget) -> Directions:
    what = f"comparing the two directions of {shorten(puzzle.name)}"
    require_room(depth_table_bytes(puzzle) * (1 if puzzle.is_reversible else 2), what, budget)
    back, out = depth_table(puzzle, budget, "to"), depth_table(puzzle, budget, "from")
    if puzzle.is_reversible:
        joint = {(depth, depth): count for depth, count in enumerate(back.counts)}
        gap, position = 0, solved(puzzle)
    else:
        joint, gap, position = _compare(back, out, budget)
    return Directions(joint, gap, position, back.path(position), out.path(position))


def _compare(
    back: DepthTable, out: DepthTable, budget: Budget
) -> tuple[dict[tuple[int, int], int], int, Position]:
    joint = Counter({(0, 0): back.counts[0]})
    gap, position = 0, solved(back.puzzle)
    layouts = len(back.addresses.rows)
    words = len(back.planes) // layouts
    size = max(1, _SLICE // words)
    for start in range(0, layouts, size):
        budget.check()
        budget.report("Comparing the two directions", start / layouts)
        # The tables number their layouts differently, but sort them alike.
        here, there = (
            (table.addresses.by_row[start : start + size, None] * words + np.arange(words)).ravel()
            for table in (back, out)
        )
        depths_out, masks_out = _layers(out, there)
        for to, mask in zip(*_layers(back, here), strict=True):
            both = masks_out & mask
            counts = np.bitwise_count(both.view(np.uint64)).sum(axis=1, dtype=np.uint32)
            for row in np.flatnonzero(counts):
                joint[to, depths_out[row]] += int(counts[row])
                if abs(to - depths_out[row]) > gap:
                    gap, word = abs(to - depths_out[row]), np.flatnonzero(both[row])[0]
                    position = next(back.addresses.positions([(here[word], both[row, word])]))
    return dict(sorted(joint.items())), gap, position


def _layers(table: DepthTable, words: Array) -> tuple[list[int], Array]:
    """The depths that occur in some words, with a mask for each."""
    planes = np.asfortranarray(table.planes[words])
    masks = {depth: depth_mask(planes, depth) for depth in range(1, table.radius + 1)}
    depths = [depth for depth, mask in masks.items() if mask.any()]
    return depths, np.array([masks[depth] for depth in depths], np.int64).reshape(-1, len(words))
