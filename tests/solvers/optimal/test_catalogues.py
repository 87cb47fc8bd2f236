"""Catalogues, sampling and plans, against the true distances of whole tables."""

from itertools import permutations, product
from random import Random

import networkx as nx
import numpy as np
import pytest
from policies import BUDGET, LONG, SHARED, Fixed, heuristic_for, searched, size_of

import slidegroup as sg
from slidegroup.solvers.optimal.entries import distances_of
from slidegroup.solvers.optimal.heuristic import databases_for
from slidegroup.solvers.optimal.plans import Plan, Planner
from slidegroup.solvers.optimal.policy import USUAL, Policy
from slidegroup.solvers.optimal.proof import Proof
from slidegroup.solvers.optimal.sampling import dive, nodes_in, sample
from slidegroup.solvers.optimal.tree import Tree
from slidegroup.tables.sizes import largest_affordable


def random_graph(seed):
    graph = nx.cycle_graph(8)
    graph.add_edges_from(Random(seed).sample(sorted(nx.non_edges(graph)), 3))
    return sg.read_puzzle(f"graph:{nx.to_graph6_bytes(graph, header=False).decode().strip()}")


PUZZLES = [
    *map(sg.read_puzzle, ("3x3", "2x4", "graph:cube")),
    *map(random_graph, range(2)),
    *(sg.read_puzzle(name, metric="multi") for name in ("3x3", "2x4")),
]


def nodes_of(heuristic, position, bound):
    tree = Tree(heuristic, position, bound, BUDGET)
    list(tree.solutions())
    return tree.nodes


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_no_view_overestimates_for_any_home(puzzle):
    checked = 0
    for tiles in (3, "catalogue" if puzzle.is_sliding else 4):
        databases = databases_for(puzzle, size_of(puzzle, tiles), BUDGET)
        for home in filter(databases.views, range(puzzle.degree)):
            _, members, lookups = databases.candidates(home)
            table = sg.depth_table(puzzle.with_home(home))
            for depth in [*range(table.radius + 1)] * 2:
                entries = lookups.entries(table.sample(depth, Random(checked := checked + 1)))
                estimate = np.append(distances_of(entries), 0)[members].sum(axis=1).max()
                assert min(depth, 1) <= estimate <= depth or (estimate == 0 and tiles in (3, 4))
    assert checked > 100


@pytest.mark.parametrize("puzzle", PUZZLES, ids=repr)
def test_planned_searches_are_optimal_both_ways(puzzle, monkeypatch):
    ways, forwards = set(), Plan.forwards
    monkeypatch.setattr(Plan, "forwards", lambda *a: ways.add(a[0].is_backwards) or forwards(*a))
    table, tiles = sg.depth_table(puzzle), "catalogue" if puzzle.is_sliding else 4
    for seed in range(12):
        position = table.sample(depth := table.radius - seed % 8, Random(seed))
        dives = {"diving_shares": (20,) * (seed % 2), "least_dive_width": 1}
        policy = Fixed(tiles=tiles, least_sample_width=4, **dives, **LONG)
        paths = searched(position, policy, every := seed % 4 == 0)
        assert {len(path) for path in paths} == {depth}
        assert paths == ([path.moves for path in table.paths(position)] if every else paths[:1])
    assert ways == {False, True}


@pytest.mark.parametrize("name", ["graph:cycle3", "graph:complete4", "graph:complete5", "2x2"])
def test_planned_searches_are_optimal_with_one_wildcard(name):
    """It leaves one way to be solved, as on a plain puzzle, but databases may leave it out."""
    puzzle = sg.read_puzzle(name)
    for marks in Random(1).sample(list(permutations("?_abc"[: puzzle.degree])), 4):
        table = sg.depth_table(puzzle.amended(marks=marks, home=marks.index("_")))
        for depth, seed in product(range(1, min(table.radius, 3) + 1), range(3)):
            position = table.sample(depth, Random(seed))
            assert len(searched(position, Policy(**LONG))[0]) == depth


def test_a_sample_tells_the_size_of_a_tree():
    heuristic = heuristic_for(sg.read_puzzle("3x4"), 2)
    for seed in range(3):
        position = sg.scramble("3x4", seed=seed)
        bound = Tree(heuristic, position, 0, BUDGET).bound + 4
        whole = nodes_in(sample(heuristic, position, bound, 10**6, BUDGET))
        assert whole == pytest.approx(nodes_of(heuristic, position, bound), abs=20)
        estimate = nodes_in(sample(heuristic, position, bound + 6, 500, BUDGET))
        assert 0.6 < estimate / nodes_of(heuristic, position, bound + 6) < 1.6


def test_a_dive_finds_only_solutions():
    table = sg.depth_table("3x3")
    position = table.sample(24, Random(0))
    heuristic, moves = heuristic_for(position.puzzle, 2), [*position.puzzle.moves()]
    assert dive(heuristic, position, 22, 10**4, BUDGET)[0] is None
    path, _ = dive(heuristic, position, 24, 10**4, BUDGET)
    assert len(path) == 24
    assert position.after(moves[number] for number in path).is_solved


def test_a_short_search_dives_to_the_same_solution_on_any_number_of_threads():
    position = sg.depth_table("3x3").sample(30, Random(0))
    diving = Fixed(tiles=2, early_diving_seconds=0, diving_shares=(50,), **SHARED)
    proofs, budgets = (Proof(), Proof(), Proof()), (BUDGET, sg.Budget(threads=3))
    one, three = (searched(position, diving, budget=budgets[n], proof=proofs[n]) for n in (0, 1))
    (plain,) = searched(position, Fixed(tiles=2, **SHARED), proof=proofs[2])
    assert one == three
    assert len(one[0]) == len(plain) == 30
    assert proofs[0].iterations[28] > proofs[2].iterations[28]


def test_larger_tables_that_sample_worse_are_passed_over(monkeypatch):
    position = sg.scramble("3x4", seed=1)
    weak, strong = (size_of(position.puzzle, tiles) for tiles in (1, 4))
    monkeypatch.setattr("slidegroup.solvers.optimal.plans.rivals_of", lambda *_: [strong])
    plans = Planner(Plan(position, weak), BUDGET, USUAL).plans(46, 1, 1, 10**9, {})
    assert (plans[0].size, plans[-1].size) == (strong, weak)


@pytest.mark.parametrize("name", ["24", "4x5", "4x6"])
def test_more_memory_never_means_a_lone_partition_of_uneven_parts(name, tmp_path, monkeypatch):
    monkeypatch.setenv("SLIDEGROUP_CACHE", str(tmp_path))
    puzzle = sg.read_puzzle(name)
    budgets = [sg.Budget(memory=gigabytes * 10**9) for gigabytes in (1, 2, 4, 8, 64)]
    sizes = [largest_affordable(puzzle, None, 1e9, each) for each in budgets]
    assert all(size.is_catalogue for size in sizes)
    assert [size.stored for size in sizes] == sorted({size.stored for size in sizes})
    assert all(size.memory <= each.memory for size, each in zip(sizes, budgets, strict=True))


def test_a_stored_table_is_judged_by_its_real_size(tmp_path, monkeypatch):
    monkeypatch.setenv("SLIDEGROUP_CACHE", str(tmp_path))
    puzzle = sg.read_puzzle("15", metric="multi")
    size = size_of(puzzle, 6)
    with (tmp_path / f"{size.name}.kept").open("wb") as file:
        file.truncate(3 * size.stored)
    budgets = [sg.Budget(memory=times * size.stored) for times in (2, 4)]
    chosen = [largest_affordable(puzzle, None, 0.1, each) for each in budgets]
    assert chosen[0] != chosen[1] == size
