"""Counts that keep one position of each symmetry class, and only the last layers."""

import math

import pytest
from boards import holeless
from sticker_puzzles import cube
from symmetric_puzzles import symmetric_puzzle

import slidegroup as sg
from slidegroup.groups.permutation import compose, inverse
from slidegroup.tables.sweep.classes import ClassCount
from slidegroup.tables.sweep.first_layers import ListCount

BUDGET = sg.Budget()
PUZZLES = [
    *(symmetric_puzzle(seed, seed % 3) for seed in range(1, 10)),
    *map(sg.read_puzzle, ["3x3", "1x1", "swap:cube", "graph:complete7", "pyraminx"]),
    # Two moves do the same.
    holeless((1, 2, 0, 3), (2, 0, 1, 3), (1, 0, 3, 2), (1, 0, 3, 2)),
    sg.read_puzzle("swap:petersen").amended(marks=tuple("_aaabbbbbb")),
    sg.read_puzzle("3x3").amended(marks=tuple("aabacbbb_")),
]


def ring_in_two_colours(size):
    turn = (*range(1, size), 0)
    puzzle = holeless(turn, inverse(turn), (1, 0, *range(2, size)))
    return puzzle.amended(marks=("a",) * (size // 2) + ("b",) * (size // 2))


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_classes_count_as_the_sweep_does(puzzle):
    for direction in ("to", "from"):
        depths = sg.depths(puzzle, direction=direction)
        counts, closed_counts, deepest = ClassCount(puzzle, direction, None, BUDGET).run()
        assert (tuple(counts), tuple(closed_counts)) == (depths.counts, depths.closed_counts)
        assert len(deepest := set(deepest)) == counts[-1]
        assert deepest >= set(depths.antipodes)
        assert ClassCount(puzzle, direction, 2, BUDGET).run().counts == counts[:3]


def test_a_cube_in_six_colours_is_counted_in_little_memory():
    turns = cube(3, middles=False)
    puzzle = holeless(*turns, *map(inverse, turns), *(compose(turn, turn) for turn in turns))
    puzzle = puzzle.amended(marks=tuple("abcdef"[sticker // 9] for sticker in range(54)))
    depths = sg.depths(puzzle, max_depth=6, budget=sg.Budget(memory=40_000_000))
    assert depths.counts == (1, 18, 243, 3240, 43239, 574908, 7618438)
    with pytest.raises(sg.OutOfMemory, match="to depth 12 needs"):
        sg.depths(puzzle, max_depth=12, budget=sg.Budget(memory=10**9))


@pytest.mark.parametrize("name", ["lrx256", "lrx257", "lrx3000", "wreath200"])
def test_many_points_are_counted_as_a_plain_list_counts_them(name):
    puzzle = sg.read_puzzle(name)
    classes, listed = (kind(puzzle, "to", 2, BUDGET).run() for kind in (ClassCount, ListCount))
    assert classes.counts == listed.counts
    assert set(classes.deepest) == set(listed.deepest)


def test_a_large_cube_is_counted_in_less_memory_than_its_positions_take():
    depths = sg.depths("8x8x8", max_depth=3, budget=sg.Budget(memory=40_000_000))
    assert depths.counts == (1, 63, 3213, 161592)


def test_two_colours_are_counted_in_little_memory():
    puzzle = ring_in_two_colours(20)
    depths = sg.depths(puzzle, budget=sg.Budget(memory=3_000_000))
    assert sum(depths.counts) == math.comb(20, 10)
    assert depths.counts == sg.depths(puzzle).counts
