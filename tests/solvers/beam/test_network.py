"""The learned score against a plain twin."""

from itertools import product
from random import Random

import numpy as np
import pytest
from boards import marked

import slidegroup as sg
from slidegroup.families.rectangle import on_lattice, rectangle
from slidegroup.model.lattice import Lattice
from slidegroup.solvers.beam import kernels
from slidegroup.solvers.beam.network import shipped
from slidegroup.solvers.beam.neurons import AT_HOME, CHANNELS, SCORE_UNIT, WEIGHT_UNIT
from slidegroup.solvers.beam.scorings import ByDistances, ByWindows
from slidegroup.solvers.beam.search import Beam
from slidegroup.solvers.beam.space import SearchSpace, colours_of
from slidegroup.solvers.beam.time_share import TimeShare

BUDGET = sg.Budget(memory=10**9)
BOARDS = {
    "square": rectangle(7, 7),
    "hole inside": rectangle(5, 8).with_home(19),
    "thin": rectangle(2, 9),
    "pushes": rectangle(6, 5, "multi"),
    "torus": sg.read_puzzle("torus4x9"),
    "walls": on_lattice("walled", Lattice(6, 6, (0, 14, 15))),
    "holes": rectangle(6, 6).with_holes(range(32, 36)),
    "wild": marked("5x5", "abcdefghijkl" + "?" * 12 + "_"),
}


def code(down, across):
    return 7 * (np.clip(down, -3, 3) + 3) + np.clip(across, -3, 3) + 3


def plain_score(puzzle, tiles):
    """Every window of both views, added up afresh."""
    lattice, colours, weights = puzzle.lattice, colours_of(puzzle), shipped()
    shape, square = np.array(lattice.shape), lambda cell: divmod(cell, lattice.columns)
    views = [dict.fromkeys(map(square, lattice.walls), AT_HOME) for _ in range(2)]
    for cell, tile in enumerate(tiles):
        here, home = square(lattice.squares[cell]), square(lattice.squares[tile])
        way = np.subtract(home, here)
        way = (way + shape // 2) % shape - shape // 2 if lattice.wraps else way
        if colours[tile] != kernels.HOLE:
            views[0][here] = views[1][home] = code(*way * (colours[tile] != kernels.WILD))
    total, centres = 0, product(*(range(-1, side + 1) for side in shape))
    for centre, view in product(np.ndindex(*shape) if lattice.wraps else centres, (0, 1)):
        edges = [
            max(0, 2 - at) - max(0, at + 3 - side) for at, side in zip(centre, shape, strict=True)
        ]
        sums = weights.edges[view, AT_HOME if lattice.wraps else code(*edges)].astype(int)
        for slot, offset in enumerate(product((-1, 0, 1), repeat=2)):
            seen = np.add(centre, offset)
            seen = tuple(seen % shape if lattice.wraps else seen)
            if seen in views[view]:
                sums += weights.inputs[views[view][seen], 9 * view + slot]
        total += sums.clip(0) ** 2 @ np.repeat([1, -1], CHANNELS // 2)
    return total * SCORE_UNIT / WEIGHT_UNIT**2


@pytest.mark.parametrize("puzzle", BOARDS.values(), ids=BOARDS)
def test_the_running_score_of_each_leaf_is_that_of_its_windows(puzzle):
    space = SearchSpace(puzzle.one_hole)
    goal = ByWindows(conflict=0, toll=0).objective(space, space.target_of(puzzle))
    goal = goal.with_tile_costs(costs=0 * goal.tile_costs.costs)
    beam = Beam(space, 6, 20, TimeShare(BUDGET), fanout := space.fanout(puzzle))
    start = sg.scramble(puzzle, seed=1)
    board, place = np.array(start.tiles, np.uint32), min(puzzle.holes(start.place))
    tree = beam.planted(board, place, goal.target, 20)
    tree.counts[kernels.WIDTH :] = 6, fanout, 20, 10**6
    kernels.advance(space.move_table, space.distances, goal.target, goal.score, tree)
    branches, before = list(tree.branches[0]), plain_score(puzzle, board)
    assert tuple(tree.counts[[kernels.DEPTH, kernels.LEAVES]]) == (20, 6)
    for leaf in tree.leaves:
        tree.trail[leaf[kernels.FORK] :] = [branches.pop(0) for _ in range(leaf[kernels.FORK], 20)]
        space.play(after := board.copy(), tree.trail)
        # Each shift is rounded.
        assert leaf[kernels.SCORE] == pytest.approx(plain_score(puzzle, after) - before, abs=6)


def test_the_symmetries_of_a_square_keep_the_score():
    puzzle, cells = rectangle(6, 6), np.arange(36).reshape(6, 6)
    tiles = np.array(Random(1).sample(range(36), 36))
    for image in cells.T.ravel(), cells[::-1].ravel():
        mirrored = np.empty_like(tiles)
        mirrored[image] = image[tiles]
        assert plain_score(puzzle.with_home(int(image[35])), mirrored) == plain_score(puzzle, tiles)


def test_the_weights_find_shorter_solutions_than_distances_do():
    puzzle, lengths = rectangle(6, 7), []
    space = SearchSpace(puzzle)
    beam = Beam(space, 300, 999, TimeShare(BUDGET), space.branching())
    for seed, is_learned in product(range(6), (False, True)):
        start, scoring = (
            sg.scramble(puzzle, seed=seed),
            ByWindows() if is_learned else ByDistances(2, 4),
        )
        goal = scoring.objective(space, space.target_of(puzzle))
        moves, solved = beam.search(np.array(start.tiles, np.uint32), start.place, goal, 999, 80)
        assert solved or not is_learned
        lengths.append(len(moves) if solved else 300)
    assert sum(lengths[1::2]) < 0.9 * sum(lengths[::2])
