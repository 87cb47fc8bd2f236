"""Random walks and the graph of positions, against a plain search."""

from collections import Counter
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from plain import distances

import slidegroup as sg

SMALL = ["2x3", "swap:prism", "pancake4", "board:a a b/b _ _", "board:1 ? ?/? ? ?", "1x3"]


@pytest.mark.parametrize("name", SMALL)
def test_the_graph_has_every_position_and_move(name):
    puzzle = sg.read_puzzle(name)
    graph, directed = sg.state_graph(name), sg.state_graph(name, directed=True)
    assert dict(graph.nodes(data="depth")) == distances(puzzle, "to")
    assert graph.is_directed() != puzzle.is_reversible
    assert next(iter(graph)).is_solved
    assert (nx.to_numpy_array(graph) == nx.to_numpy_array(directed)).all()
    for position in graph:
        after = Counter(map(position.after, puzzle.moves_from(position.place)))
        assert {other: edge["weight"] for other, edge in graph[position].items()} == after
    for position, other, moves in directed.edges(data="moves"):
        assert position.after(moves[0]) == other


def test_the_graph_heeds_the_goal_and_its_limits():
    graph = sg.state_graph("2x3", goal="blank-first")
    assert str(next(iter(graph))) == "_ 1 2/3 4 5"
    with pytest.raises(sg.InputError, match="positions, and the limit is 1,000,000"):
        sg.state_graph("15")
    with pytest.raises(sg.OutOfMemory):
        sg.state_graph("8", budget=sg.Budget(memory="10MB"))


@pytest.mark.parametrize("name", [*SMALL, "m13-signed", "2x2x2"])
def test_each_step_of_a_walk_in_an_array_is_a_move(name):
    arrays = sg.arrays(name)
    boards, moves = arrays.walks(20, 6, seed=1)
    assert boards.shape[:2] == (20, 7)
    assert all(position.is_solved for position in arrays.decode(boards[:, 0]))
    for step in range(6):
        after, rows, numbers = arrays.neighbours(boards[:, step])
        assert (after[numbers == moves[rows, step]] == boards[:, step + 1]).all()
    assert (arrays.walks(20, 6, seed=1).boards == boards).all()
    assert arrays.walks(0, 3).boards.shape[:2] == (0, 4)


def test_a_walk_in_an_array_takes_each_move_equally_often():
    start = [1, 2, 3, 4, 0, 5, 6, 7, 8]
    boards, moves = sg.arrays("8", goal="spiral").walks(8000, 1, seed=1, start=start)
    assert (boards[:, 0] == start).all()
    assert np.unique(moves, return_counts=True)[1] == pytest.approx([2000] * 4, rel=0.1)


@pytest.mark.parametrize("goal", [None, "blank-first", "row"])
def test_a_scramble_by_a_walk_gives_its_moves(goal, cli):
    words = ["scramble", "3x3", "--walk", 12, "--count", 5, "--seed", 1, "--json"]
    answers = cli(*words, *["--goal", goal] * bool(goal)).answers
    for answer in answers:
        assert str(sg.apply("3x3", answer["moves"], goal=goal)) == answer["position"]
        assert not any(pair in answer["moves"] for pair in ("UD", "DU", "LR", "RL"))
    assert str(sg.scramble("3x3", walk=12, seed=1, goal=goal)) == answers[0]["position"]


def test_a_walk_wastes_no_turn_of_a_twisty_puzzle():
    scrambles = sg.scrambles("2x2x2", 1, walk=300, seed=1)
    position, faces = next(scrambles), [move.name[0] for move in scrambles.path]
    assert (len(faces), sg.apply("2x2x2", scrambles.path)) == (300, position)
    assert all(a != b for a, b in pairwise(faces))


def test_walks_that_are_distinct_or_cannot_be():
    assert len(set(sg.scrambles("8", 8, walk=3, distinct=True, seed=1))) == 8
    with pytest.raises(sg.OutOfTime, match="only 8 different"):
        list(sg.scrambles("8", 9, walk=3, distinct=True, seed=1))
    with pytest.raises(sg.InputError, match="not both"):
        sg.scramble("8", walk=3, depth=3)
    assert sg.scramble("1x2", walk=4).is_solved
