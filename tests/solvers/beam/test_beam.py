"""The compiled search against plain twins."""

from itertools import combinations, islice, pairwise
from random import Random

import networkx as nx
import numpy as np
import pytest
from boards import GOALS, holeless, odd_rules, sliding, swapping, theta0
from plain import distances

import slidegroup as sg
from slidegroup.families.rectangle import rectangle
from slidegroup.model.arrays import move_arrays
from slidegroup.model.scramble import random_position
from slidegroup.solvers.beam import encounters, kernels
from slidegroup.solvers.beam.moves import UNDOER, images_of
from slidegroup.solvers.beam.neighbours import neighbours
from slidegroup.solvers.beam.score import change
from slidegroup.solvers.beam.scorings import UNIT, ByDistances, ByEncounters, ByPairs, kinds_of
from slidegroup.solvers.beam.search import Beam
from slidegroup.solvers.beam.space import SearchSpace, colours_of
from slidegroup.solvers.beam.stretches import shortened
from slidegroup.solvers.beam.time_share import TimeShare

BUDGET = sg.Budget(memory=10**9)
SQUARES = ByDistances(2, 3, toll=0)
SMALL = [
    rectangle(2, 3).with_home(1), rectangle(3, 2, "multi"), sliding(theta0()),
    swapping(nx.cubical_graph()), holeless((1, 2, 3, 4, 5, 0), (1, 0, 2, 3, 4, 5)), *odd_rules(),
]  # fmt: skip


def search(position, width, depth, scoring=SQUARES, fanout=0):
    """The moves that are found, whether they solve it, and the change in the running score."""
    puzzle, space = position.puzzle, SearchSpace(position.puzzle.one_hole)
    goal = scoring.objective(space, space.target_of(puzzle))
    beam = Beam(
        space, width, depth, TimeShare(BUDGET), fanout or space.branching(puzzle.hole.count)
    )
    board = np.array(position.tiles, np.uint32)
    place = puzzle.holes(position.place)[0] if len(goal.target.holes) else position.place
    moves, solved = beam.search(board, place, goal, depth=depth, patience=depth)
    return space.named(moves, position), solved, beam.tree.counts[kernels.BEST_SCORE]


@pytest.mark.parametrize("puzzle", SMALL + GOALS, ids=lambda puzzle: puzzle.name)
def test_a_beam_that_drops_nothing_is_breadth_first_search(puzzle):
    for position, distance in list(distances(puzzle).items())[::-37]:
        moves, solved, _ = search(position, 2000, 100)
        assert solved and len(moves) == distance and position.after(moves).is_solved


@pytest.mark.parametrize("puzzle", SMALL, ids=lambda puzzle: puzzle.name)
def test_a_move_is_pruned_only_after_one_that_it_undoes(puzzle):
    space = SearchSpace(puzzle)
    effects = [move.effect for move in puzzle.moves()]
    for move, undoer in zip(puzzle.moves(), space.move_table.table[:, UNDOER], strict=False):
        back = move.inverse().effect
        assert undoer == effects.index(back) if back in effects else undoer >= len(effects)


def plain_score(position):
    width = position.puzzle.grid.columns
    tiles = [
        (divmod(cell, width), divmod(tile, width))
        for cell, tile in enumerate(position.tiles)
        if cell != position.place
    ]
    squares = sum((at[0] - home[0]) ** 2 + (at[1] - home[1]) ** 2 for at, home in tiles)
    conflicts = sum(
        a[axis] == b[axis] == home_a[axis] == home_b[axis] and home_a > home_b
        for (a, home_a), (b, home_b) in combinations(tiles, 2)
        for axis in (0, 1)
    )
    return UNIT * (squares + 3 * conflicts)


@pytest.mark.parametrize("shape", [(5, 5), (2, 9), (7, 3)])
def test_the_running_score_is_the_score_of_the_best_position(shape):
    for seed in range(10):
        position = random_position(rectangle(*shape).with_home(seed), Random(seed))
        moves, solved, score = search(position, 1 + 3 * seed, 25)
        gain = plain_score(position.after(moves)) - plain_score(position)
        assert not solved and score == gain


def shuffled(name, seed):
    """The same rule with its points numbered at random, and their new numbers."""
    puzzle = sg.read_puzzle(name)
    number = Random(seed).sample(range(puzzle.degree), puzzle.degree)
    onward = [{number[a]: number[b] for a, b in move.shifts} for move in puzzle.moves()]
    return holeless(*([each.get(p, p) for p in range(puzzle.degree)] for each in onward)), number


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("name", "is_ring"), [("pancake17", False), ("topspin14", True)])
def test_neighbours_are_found_however_the_points_are_numbered(name, is_ring, seed):
    puzzle, number = shuffled(name, seed)
    line = list(pairwise(number + number[:is_ring]))
    found = set(
        map(
            tuple,
            np.argwhere(neighbours(images_of(move_arrays(puzzle), puzzle.degree))[0]).tolist(),
        )
    )
    assert found == {*line, *((b, a) for a, b in line)}


@pytest.mark.parametrize("fanout", [3, 24])
def test_the_running_score_counts_the_gaps_in_a_stack(fanout):
    def gaps(position):
        return sum(abs(a - b) != 1 for a, b in pairwise(position.tiles))

    prices = set()
    for seed in range(10):
        position = sg.scramble("pancake25", seed=seed)
        moves, solved, score = search(position, 5, 9, ByPairs(), fanout)
        assert not solved and gaps(position.after(moves)) <= gaps(position) - 7
        prices.add(score / (gaps(position.after(moves)) - gaps(position)))
    assert len(prices) == 1


@pytest.mark.parametrize("marks", ["abcdefghijkl", "aaaabbbbcccd", "abcdefgh????"])
def test_the_running_score_of_a_ring_is_the_sum_over_its_pairs(marks):
    puzzle = shuffled("topspin12", 1)[0].amended(marks=tuple(marks))
    space, start = SearchSpace(puzzle.plain), sg.scramble(puzzle, seed=1)
    kinds = kinds_of(space.puzzle)[1].kinds
    term = ByPairs(neighbours=0, offsets=1).objective(space, space.target_of(puzzle)).terms[1]
    assert kinds.max() == 11

    def total(tiles):
        pairs = combinations(range(12), 2)
        return sum(term.costs[kinds[a, b], term.relations[tiles[a], tiles[b]]] for a, b in pairs)

    for number, move in enumerate(space.moves):
        rise = total(start.after([move]).tiles) - total(start.tiles)
        assert change(term, space.move_table, np.array(start.tiles), number) == rise


def plain_total(puzzle, weights):
    """The learned score of a graph, without the tiles' own costs, as a function of a position."""
    graph = nx.Graph(move[:2] for move in puzzle.moves())
    apart = dict(nx.shortest_path_length(graph))
    inputs = np.rint(encounters.WEIGHT_UNIT * weights.inputs).reshape(5, 2, 4, 3, -1)

    def row(tile, cell, near, far):
        if tile == puzzle.home:
            return inputs[0, 1, 3 * (cell == near), 0]
        steps, onward = apart[tile], far if cell == near else near
        other_way = any(steps[each] < steps[cell] for each in graph[cell] if each != onward)
        to_edge = 3 if cell == near else steps[cell] - steps[near] + 1
        return inputs[min(steps[cell], 4), int(other_way), to_edge, steps[near] - steps[far] + 1]

    def total(position):
        def side(near, far):
            cells = {near, *graph[near]} - {far}
            return sum(row(position.tiles[cell], cell, near, far) for cell in cells)

        sums = np.array([side(a, b) + side(b, a)[encounters.MIRRORED] for a, b in graph.edges])
        squares = (sums.clip(0) / encounters.WEIGHT_UNIT) ** 2
        hole = weights.hole[min(apart[position.place][puzzle.home], encounters.HOLE_FAR)]
        return encounters.UNIT * (hole + squares[:, :16].sum() - squares[:, 16:].sum())

    return total


@pytest.mark.parametrize(
    "puzzle",
    [
        sliding(nx.circular_ladder_graph(7)),
        sliding(nx.watts_strogatz_graph(30, 4, 0.3, 1)),
        swapping(nx.random_regular_graph(3, 70, 1)),
    ],
    ids=["under one vector", "triangles and mixed degrees", "over one block"],
)
def test_the_running_score_of_a_graph_is_the_sum_over_its_windows_at_the_present_stage(puzzle):
    space, start = SearchSpace(puzzle), sg.scramble(puzzle, seed=1)
    weights = encounters.shipped(puzzle.is_sliding)._replace(tile=np.zeros((5, 7)))
    goal = ByEncounters(weights=weights).objective(space, space.target_of(puzzle))
    beam = Beam(space, 20, 30, TimeShare(BUDGET), space.branching())
    beam.search(np.array(start.tiles, np.uint32), start.place, goal, depth=30, patience=30)
    tree, total = beam.tree, plain_total(puzzle, weights.at(0.3))
    goal = goal.at_stage(goal, 0.3)
    kernels.rescore(space.move_table, goal.score, tree, np.zeros(32, np.int64))
    # One more depth is added to the new values, and then each leaf is rebuilt from its branch.
    tree = tree._replace(trail=np.resize(tree.trail, 31), best_trail=np.resize(tree.best_trail, 31))
    tree.counts[kernels.QUOTA] = 10**6
    kernels.advance(space.move_table, space.distances, goal.target, goal.score, tree)
    trail, branches, offsets = tree.trail.tolist(), iter(tree.branches[1].tolist()), []
    for score, fork in tree.leaves[:, [kernels.SCORE, kernels.FORK]].tolist():
        trail[fork:] = islice(branches, 31 - fork)
        offsets.append(score - total(start.after(space.named(np.array(trail), start))))
    # Each move's change is rounded, so the leaves drift apart by a small part of a unit.
    assert np.ptp(offsets) < 8 < np.ptp(tree.leaves[:, kernels.SCORE]) / 4


@pytest.mark.parametrize("backwards", [False, True])
def test_stretches_of_a_random_walk_shrink_and_keep_their_effect(backwards):
    puzzle, random = rectangle(4, 4), Random(3)
    walk = [puzzle.moves_from(puzzle.home)[0]]
    for _ in range(99):
        walk.append(random.choice(puzzle.moves_from(walk[-1].target)))
    space = SearchSpace(puzzle)
    beam = Beam(space, 200, 40, TimeShare(BUDGET), space.branching())
    start, numbers = sg.apply(puzzle, ""), space.numbers(walk, puzzle)
    parts = shortened(
        colours_of(puzzle), numbers, [0, 30, 70, 100], beam, ByDistances(2, 4), backwards
    )
    moves = space.named(np.concatenate(parts), start)
    assert len(moves) < 70 and start.after(moves) == start.after(walk)
