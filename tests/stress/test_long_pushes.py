"""The multi metric on boards with too many pushes to list."""

import tracemalloc
from itertools import product

import pytest
from policies import fast

import slidegroup as sg

SHAPES = [(1, 1), (1, 2), (1, 5), (5, 1), (2, 2), (2, 3), (4, 3)]


@pytest.mark.parametrize(("rows", "columns"), SHAPES)
def test_shortcuts_agree_with_the_list_of_pushes(rows, columns):
    puzzle = sg.read_puzzle(f"{rows}x{columns}", metric="multi")
    listed = {move[:2]: move for move in puzzle.moves()}
    for source, target in product(range(puzzle.degree), range(-2, puzzle.degree + 2)):
        assert puzzle.move(source, target) == listed.get((source, target))
    assert puzzle.rule.least_shifts == sum(len(move.shifts) - 1 for move in listed.values())
    plain = sg.Puzzle("plain", puzzle.cells, puzzle.rule, puzzle.home)
    assert puzzle.is_bipartite == plain.is_bipartite


def test_playing_and_solving_list_no_pushes():
    puzzle = sg.read_puzzle("2x1500", metric="multi")
    cells = [*range(2999, 2000, -1), 3000]
    # Compiling the kernels is not to be counted.
    fast(sg.scramble("6x6", seed=1))
    tracemalloc.start()
    try:
        assert sg.apply(puzzle, cells).is_solved
        position = sg.apply(puzzle, "RL" * 5 + "R" * 999 + "L999" + "DRULDR3")
        assert sg.check(position).solvable
        assert sg.solve(position, method="fast").length > 0
        assert tracemalloc.get_traced_memory()[1] < 200_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("inside", "past"), [("74x74", "75x75"), ("1x391", "1x392")])
def test_listing_every_push_has_a_limit(cli, inside, past):
    assert next(sg.read_puzzle(inside, metric="multi").moves())
    outcome = cli("depth", past, "--metric", "multi", "--max-depth", 2)
    assert outcome.status == 3
    assert "20,000,000" in outcome.err
