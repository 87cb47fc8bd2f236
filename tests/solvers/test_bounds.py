"""The lower bound is never more than the true distance, and is not feeble."""

from random import Random

import networkx as nx
import pytest
from boards import GOALS, chained, holeless, sliding, swapping, theta0
from plain import distances

import slidegroup as sg
from slidegroup.families.rectangle import rectangle
from slidegroup.model.scramble import random_position
from slidegroup.solvers.bounds import lower_bound

PUZZLES = [
    rectangle(1, 5).with_home(2), rectangle(2, 3), rectangle(3, 2).with_home(2), rectangle(2, 4),
    rectangle(1, 4, "multi"), rectangle(2, 3, "multi"), rectangle(4, 2, "multi").with_home(3),
    sliding(theta0()), sliding(nx.cycle_graph(8)), sliding(nx.complete_graph(5)),
    sliding(chained([nx.cycle_graph(4), nx.path_graph(3), nx.complete_graph(4)])),
    swapping(nx.cubical_graph()), swapping(nx.circular_ladder_graph(3)),
    holeless((1, 2, 3, 4, 5, 0), (1, 0, 2, 3, 4, 5)),
]  # fmt: skip
PUZZLES += GOALS


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_it_is_true_of_every_position(puzzle):
    for position, distance in distances(puzzle).items():
        assert min(1, distance) <= lower_bound(position) <= distance


@pytest.mark.parametrize("name", ["m13", "m13-signed", "m13-dual", "4x4", "swap:petersen"])
def test_it_is_true_of_short_walks(name):
    puzzle, random = sg.read_puzzle(name), Random(1)
    for length in list(range(8)) * 5:
        position = sg.apply(puzzle, "")
        for _ in range(length):
            position = position.after([random.choice(puzzle.moves_from(position.place))])
        assert lower_bound(sg.apply(puzzle, "").relative_to(position)) <= length


def test_on_a_graph_it_adds_up_the_tiles_distances():
    graph = nx.convert_node_labels_to_integers(nx.petersen_graph())
    position = random_position(sliding(graph), Random(2))
    tiles = [(cell, tile) for cell, tile in enumerate(position.tiles) if cell != position.place]
    total = sum(nx.shortest_path_length(graph, *pair) for pair in tiles)
    assert lower_bound(position) == total
    for seconds in (0, 0.000065):
        assert 0 < lower_bound(position, seconds) < total


@pytest.mark.parametrize("seed", range(30))
def test_gaps_bound_any_generators(seed):
    random = Random(seed)

    def reversal_or_shuffle():
        points, (start, end) = list(range(6)), sorted(random.sample(range(7), 2))
        part = points[start:end]
        points[start:end] = part[::-1] if seed % 3 else random.sample(part, len(part))
        return tuple(points)

    test_it_is_true_of_every_position(holeless(*(reversal_or_shuffle() for _ in range(4))))


def test_a_flip_closes_one_gap_so_no_proof_is_tried_on_a_tall_stack():
    assert lower_bound(sg.read_position("pancake8", "2 4 6 8 1 3 5 7")) == 7
    tall = sg.scramble("pancake70", seed=1)
    solution = sg.solve(tall)
    assert 60 < solution.lower_bound <= solution.length
    assert not solution.nodes


def test_tiles_in_the_wrong_order_must_leave_their_line():
    assert lower_bound(sg.read_position("8", "3 1 2/4 5 6/7 8 0")) == 4 + 2
