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
    """The learned score of a graph, without the soft distances, as a function of a position."""
    apart = dict(nx.shortest_path_length(nx.Graph(move[:2] for move in puzzle.moves())))
    links, hole = (np.rint(encounters.UNIT * each) for each in (weights.links, weights.hole))
    pairs = [(a, b) for a, b in combinations(range(puzzle.degree), 2) if apart[a][b] <= 2]

    def code(tile, cell, other):
        here, there = apart[tile][cell], apart[tile][other]
        own = 20 if tile == puzzle.home else 5 * min(here, 3) + there - here + 2
        return 21 * (apart[cell][other] - 1) + own

    def total(position):
        tiles, homeward = position.tiles, min(apart[position.place][puzzle.home], 5)
        costs = (links[code(tiles[a], a, b), code(tiles[b], b, a)] for a, b in pairs)
        return hole[homeward] + sum(costs)

    return total


@pytest.mark.parametrize("rule", [sliding, swapping])
def test_the_running_score_of_a_graph_is_the_sum_over_its_links_at_the_present_stage(rule):
    puzzle = rule(nx.random_regular_graph(3, 40, 1))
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
    trail, branches, offsets = tree.trail.tolist(), iter(tree.branches[1].tolist()), set()
    for score, fork in tree.leaves[:, [kernels.SCORE, kernels.FORK]].tolist():
        trail[fork:] = islice(branches, 31 - fork)
        offsets.add(score - total(start.after(space.named(np.array(trail), start))))
    assert len(offsets) == 1 and len(set(tree.leaves[:, kernels.SCORE])) > 5


@pytest.mark.parametrize("width", [1, 3, 50])
def test_dropping_hopeless_children_never_empties_the_beam(width):
    """Far from the last tiles that are astray, every move makes the score worse."""
    puzzle = swapping(nx.circular_ladder_graph(30))
    space = SearchSpace(puzzle)
    far = space.distances.steps.reshape(60, 60)[puzzle.home].argsort()[-3:]
    board = space.points.copy()
    board[far] = np.roll(far, 1)
    goal = ByEncounters(slack=-2).objective(space, space.target_of(puzzle))
    beam = Beam(space, width, 10, TimeShare(BUDGET), space.branching())
    beam.search(board, puzzle.home, goal, depth=10, patience=10)
    assert beam.tree.counts[kernels.DEPTH] == 10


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
