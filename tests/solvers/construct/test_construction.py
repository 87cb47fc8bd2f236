"""The constructive methods finish on every solvable position."""

import tracemalloc
from itertools import accumulate, combinations, pairwise, product
from random import Random

import networkx as nx
import pytest
from boards import (
    chained,
    connected_graphs,
    cubic_graphs,
    holeless,
    necklace,
    odd_rules,
    sliding,
    swapping,
    theta0,
)
from plain import distances

import slidegroup as sg
from slidegroup.families.rectangle import rectangle
from slidegroup.groups.permutation import compose, from_cycles, inverse
from slidegroup.model.position import position_of, solved
from slidegroup.model.scramble import random_position
from slidegroup.solvers.bounds import lower_bound
from slidegroup.solvers.construct.solver import construct
from slidegroup.solvers.solution import Found, replayed

BUDGET = sg.Budget(memory=10**9)


def solves(puzzle, count=1):
    """Construct and replay solutions of some random positions, with the hole's home anywhere."""
    random = Random(puzzle.degree)
    for _ in range(count):
        position = random_position(puzzle, random)
        found = Found(construct(position, BUDGET), lower_bound(position))
        assert replayed(position, solved(puzzle), found).length == len(found.moves)
        puzzle = puzzle.with_home(random.randrange(len(puzzle.places)))
    return len(found.moves)


def theta(*arms):
    graph = nx.Graph()
    for arm, length in enumerate(arms):
        nx.add_path(graph, ["north", *((arm, step) for step in range(length)), "south"])
    return graph


def with_bridges(diamonds):
    """A cubic graph: a row of diamonds, each joined to the next by a bridge, between two caps."""
    graph = necklace(diamonds)
    graph.remove_edge(4 * diamonds - 1, 0)
    for end in (0, 4 * diamonds - 1):
        cap = [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (0, 4), (3, 4)]
        graph.add_edges_from([(end, (end, 4)), *(((end, a), (end, b)) for a, b in cap)])
    return graph


def rule(degree, *generators):
    return holeless(*(from_cycles(cycles, degree) for cycles in generators))


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_every_small_rectangle_and_every_home(metric):
    for rows, columns in product(range(1, 6), repeat=2):
        for home in range(rows * columns):
            solves(rectangle(rows, columns, metric).with_home(home))


@pytest.mark.parametrize("shape", [(2, 40), (40, 2), (3, 22), (8, 8), (5, 13), (16, 17), (1, 300)])
def test_larger_rectangles(shape):
    solves(rectangle(*shape), 4)


def test_a_vast_board_near_its_goal_is_soon_solved():
    position = sg.apply("300x300", "R3D2LULU")
    assert position.after(moves := construct(position, BUDGET)).is_solved
    assert len(moves) < 100


def test_connected_graphs_of_up_to_seven_vertices():
    for graph in connected_graphs()[:143] + connected_graphs()[143::4]:
        solves(sliding(graph))


def test_sparse_random_graphs():
    for seed in range(60):
        size = 8 + seed // 2
        graph = nx.random_labeled_tree(size, seed=seed)
        graph.add_edges_from(Random(seed).sample(list(combinations(range(size), 2)), 1 + seed % 6))
        solves(sliding(graph), 2)


@pytest.mark.parametrize(
    "graph",
    [
        theta(0, 1, 25), theta(0, 12, 12), theta(11, 12, 13), theta(1, 1, 30), theta(1, 2, 2, 9),
        theta(1, 2, 2, 1), theta(5, 5, 5, 5, 6), nx.barbell_graph(6, 9), nx.cycle_graph(70),
        nx.hexagonal_lattice_graph(3, 3), nx.wheel_graph(65), nx.random_regular_graph(3, 260, 1),
        chained([theta0(), nx.path_graph(9), nx.cycle_graph(8), nx.complete_graph(5), theta0()]),
    ],
    ids=str,
)  # fmt: skip
def test_awkward_graphs(graph):
    solves(sliding(graph), 3)


@pytest.mark.parametrize("size", range(3, 9))
def test_a_cycle_is_solved_the_shorter_way_round(size):
    for position, distance in distances(sliding(nx.cycle_graph(size)).with_home(1)).items():
        assert len(construct(position, BUDGET)) == distance


def test_slide_and_swap():
    large = [with_bridges(2), with_bridges(6), necklace(7), nx.circular_ladder_graph(15)]
    for graph in [*cubic_graphs(), *large, nx.random_regular_graph(3, 70, 1)]:
        solves(swapping(graph), 2)


@pytest.mark.parametrize("name", ["m13", "m13-signed", "m13-dual"])
def test_conways_puzzles(name):
    solves(sg.read_puzzle(name), 2)


RULES = {
    "turn and swap": rule(30, [range(30)], [(0, 1)]),
    "top spin": rule(20, [range(20)], [(0, 3), (1, 2)]),
    "two rings": rule(15, [range(9)], [range(8, 15)]),
    "neighbours": rule(24, *([(i, i + 1)] for i in range(23))),
    "pancakes": rule(16, *([(i, top - i) for i in range((top + 1) // 2)] for top in range(1, 16))),
    "pairs": rule(20, [range(0, 20, 2), range(1, 20, 2)], [(0, 2), (1, 3)], [(0, 1)]),
    "necklace": rule(50, [range(50)], [(i, 49 - i) for i in range(25)]),
    "dial": rule(40, [range(40)]),
    "three parts": rule(24, [range(9)], [(0, 1)], [range(9, 20)], [(9, 10, 11)], [range(20, 24)]),
    "tied by parity": rule(16, [range(8), range(8, 16)], [(0, 1), (8, 10)], [(0, 1, 2)]),
}


@pytest.mark.parametrize("name", RULES)
def test_rules_with_no_hole(name):
    solves(RULES[name], 3)


def test_random_rules_with_a_hole_and_one_way_moves(tmp_path):
    for seed in range(10):
        random, size = Random(seed), 5 + seed
        lines = [f"version = 1\ncells = {list(range(size))}\nhole = 0"]
        for cell in range(size):
            onward = (cell + 1) % size
            others = random.sample(
                [c for c in range(size) if c not in (cell, onward)], 2 + seed % 2
            )
            lines.append(f"[[moves]]\nname = 'on'\nfrom = {cell}\nto = {onward}")
            if random.random() < 0.4:
                lines.append(f"[[moves]]\nname = 'turn'\nfrom = {cell}\nto = {cell}")
                lines.append(f"cycles = '({' '.join(map(str, others))})'")
        (path := tmp_path / f"{seed}.toml").write_text("\n".join(lines))
        solves(sg.read_puzzle(str(path)), 2)


@pytest.mark.parametrize("puzzle", odd_rules(), ids=lambda puzzle: puzzle.name)
def test_odd_rules(puzzle):
    solves(puzzle, 8)


def wheels(*sizes):
    """One permutation that turns several cycles together."""
    return from_cycles([range(a, b) for a, b in pairwise([0, *accumulate(sizes)])], sum(sizes))


HUGE_ORDER = wheels(2, 3, 5, 7, 11, 13, 17, 19, 23)


@pytest.mark.parametrize("both_ways", [False, True])
def test_one_generator_gets_its_least_power(both_ways):
    turn = wheels(4, 6, 5)
    for position, distance in distances(holeless(turn, *[inverse(turn)] * both_ways)).items():
        assert len(construct(position, BUDGET)) == distance


def test_a_power_is_measured_before_it_is_written_out():
    puzzle = holeless(HUGE_ORDER)
    assert len(construct(position_of(puzzle, compose(HUGE_ORDER, HUGE_ORDER)), BUDGET)) == 2
    with pytest.raises(sg.InputError, match="223,092,869 moves"):
        construct(position_of(puzzle, inverse(HUGE_ORDER)), BUDGET)


def test_a_solution_that_could_not_be_replayed_in_time_is_refused(ticking):
    ticking(0)
    turn = wheels(2, 3, 5, 7, 11, 13, 17, 19)
    with pytest.raises(sg.OutOfTime, match="9,699,689 moves cannot be checked"):
        construct(position_of(holeless(turn), inverse(turn)), sg.Budget(seconds=20, memory=10**9))


def test_the_words_of_a_chain_keep_to_the_memory_limit():
    turn = wheels(2, 3, 5, 7, 11, 13, 17)
    position = position_of(holeless(turn, (1, 0, *range(2, len(turn)))), inverse(turn))
    assert sg.check(position).solvable
    tracemalloc.start()
    try:
        with pytest.raises(sg.OutOfMemory, match="table of words"):
            construct(position, sg.Budget(memory=10**6))
        assert tracemalloc.get_traced_memory()[1] < 2 * 10**6
    finally:
        tracemalloc.stop()
