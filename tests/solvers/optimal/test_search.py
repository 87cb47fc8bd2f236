"""IDA*, with every pruning on, against distances found by plain search and by whole tables."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from random import Random

import networkx as nx
import pytest
from boards import GOALS
from plain import distances
from policies import BUDGET, SHARED, Fixed, heuristic_for, searched

import slidegroup as sg
from slidegroup.model.position import solved
from slidegroup.solvers.choice import each_shortest
from slidegroup.solvers.optimal.conjugates import conjugate
from slidegroup.solvers.optimal.plain_search import search_plainly
from slidegroup.solvers.optimal.proof import EffortSpent, Proof
from slidegroup.solvers.optimal.tree import Tree
from slidegroup.tables.patterns.automaton import ARROW_SHIFT, build_automaton

SMALL = [
    *(sg.read_puzzle(name) for name in ("1x5", "2x2", "2x3")),
    sg.read_puzzle("2x3", hole=2),
    sg.read_puzzle("2x3", metric="multi"),
    *(sg.read_puzzle(f"graph:{g}") for g in ("theta0", "FQhV?", "F?q`o", "cycle7", "E~~w")),
    *(sg.read_puzzle(f"swap:{g}") for g in ("k33", "prism", "cube")),
    sg.read_puzzle("design:symplectic2+"),
    *GOALS,
]
LARGER = [
    sg.read_puzzle("3x3"),
    sg.read_puzzle("3x3", hole=5),
    sg.read_puzzle("2x5", hole=1),
    sg.read_puzzle("3x3", metric="multi"),
    *map(sg.read_puzzle, ("graph:petersen", "swap:petersen", "m13", "m13-signed", "m13-dual")),
]


@pytest.mark.parametrize("size", [1, 2, 3])
@pytest.mark.parametrize("puzzle", SMALL, ids=repr)
def test_databases_never_overestimate(puzzle, size):
    heuristic = heuristic_for(puzzle, size)
    estimates = {p: Tree(heuristic, p, 0, BUDGET).bound for p in distances(puzzle)}
    assert all(estimates[p] <= true for p, true in distances(puzzle).items())
    assert max(estimates.values()) > 0


@pytest.mark.parametrize("puzzle", SMALL[:3] + SMALL[5:7], ids=repr)
def test_a_database_of_every_tile_is_exact(puzzle):
    heuristic = heuristic_for(puzzle, puzzle.degree - 1)
    assert {p: Tree(heuristic, p, 0, BUDGET).bound for p in distances(puzzle)} == distances(puzzle)


@pytest.mark.parametrize("puzzle", [p for p in SMALL if p.goal.is_unique or p.degree < 8], ids=repr)
def test_every_position_is_solved_optimally(puzzle):
    assert {p: len(searched(p, Fixed(tiles=2))[0]) for p in distances(puzzle)} == distances(puzzle)


@pytest.mark.parametrize("puzzle", SMALL, ids=repr)
def test_the_public_route_and_plain_search_agree_too(puzzle):
    true = distances(puzzle)
    for position in Random(0).sample(list(true), min(40, len(true))):
        solution = sg.solve(position, method="optimal")
        assert (solution.length, solution.optimal) == (true[position], True)
        if 0 < true[position] < 6:
            plain = set(search_plainly(position, Proof(), BUDGET))
            assert plain == {path.moves for path in sg.depth_table(puzzle).paths(position)}


@pytest.mark.parametrize("puzzle", LARGER, ids=repr)
def test_lengths_agree_with_whole_tables(puzzle):
    policy = Fixed(tiles=6 if puzzle.is_sliding else 3)
    table = sg.depth_table(puzzle)
    for depth in range(1, table.radius + 1, 1 if puzzle.is_sliding else 2):
        assert len(searched(table.sample(depth, Random(depth)), policy)[0]) == depth


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("puzzle", [*LARGER[:2], *LARGER[4:7]], ids=repr)
def test_all_shortest_solutions_come_in_the_tables_order(puzzle, threads):
    table = sg.depth_table(puzzle)
    position = table.sample(table.radius - 2, Random(0))
    paths = searched(position, Fixed(tiles=3, **SHARED), True, sg.Budget(threads=threads))
    assert paths == [path.moves for path in table.paths(position)]


def test_a_share_with_many_solutions_hands_on_every_one():
    position = sg.read_position("_ _ _/_ 1 2/3 4 _")
    policy = Fixed(tiles=1, prefixes_a_share=0, **SHARED)
    paths = searched(position, policy, True, sg.Budget(threads=2))
    assert len(paths) > 5000
    assert paths == [path.moves for path in sg.depth_table(position.puzzle).paths(position)]


@pytest.mark.parametrize(
    "board", ["_ _ _ _/_ _ _ _/1 2 3 4/5 6 7 8", "_ _ _ _/1 2 3 4/5 6 7 8/9 10 11 12"]
)
def test_solutions_are_handed_on_as_they_are_found(board):
    """Each has millions, which would not fit in this memory."""
    solutions = each_shortest(sg.read_position(board), None, sg.Budget(memory=30_000_000))
    first = [solution.path.moves for solution in islice(solutions, 100)]
    assert len(set(first)) == 100
    assert {len(moves) for moves in first} == {16 if board.count("_") == 8 else 12}


def test_any_executor_finds_the_same_solution():
    position, policy = sg.read_position("8 6 7/2 5 4/3 0 1"), Fixed(tiles=3, **SHARED)
    with ThreadPoolExecutor(2) as executor:
        (moves,) = searched(position, policy, budget=sg.Budget(threads=2), executor=executor)
    assert len(moves) == 31
    assert [moves] == searched(position, policy, budget=sg.Budget(threads=2))


@pytest.mark.parametrize("puzzle", [p for p in SMALL[2:] if not p.goal.loose_holes], ids=repr)
def test_the_automaton_keeps_a_shortest_path_to_every_position(puzzle):
    automaton = build_automaton(puzzle, 3000, False, BUDGET)
    moves, fan = list(puzzle.moves()), automaton.shape[1]
    layer, found = {(solved(puzzle), puzzle.home)}, {}
    for depth in range(max(distances(puzzle, "from").values()) + 1):
        layer = {(p, state) for p, state in layer if found.setdefault(p, depth) == depth}
        layer = {
            (position.after([moves[entry >> ARROW_SHIFT]]), entry % 2**ARROW_SHIFT // fan)
            for position, state in layer
            for entry in automaton[state].tolist()
            if entry >= 0
        }
    assert found == distances(puzzle, "from")


def test_symmetric_goals_share_tables():
    for name, homes in [("4x4", 3), ("3x5", 6), ("graph:heawood", 1), ("swap:GCZJd_", 3)]:
        puzzle = sg.read_puzzle(name)
        assert len({conjugate(puzzle.with_home(p)).puzzle for p in range(puzzle.degree)}) == homes


@pytest.mark.parametrize("name", ["7x9", "8x8", "5x13", "15x17", "16x16", "2x129", "swap:prism129"])
def test_sizes_where_packed_numbers_would_overflow(name):
    puzzle, random = sg.read_puzzle(name, hole=2), Random(0)
    position = solved(puzzle)
    for _ in range(16 if puzzle.grid else 2):
        position = position.after([random.choice(puzzle.moves_from(position.place))])
    length = len(next(search_plainly(position, Proof(), BUDGET)))
    assert sg.solve(position, method="optimal").length == length
    if puzzle.degree <= 256:
        assert len(searched(position, Fixed(tiles=1))[0]) == length


def test_plain_search_charges_for_long_moves_that_it_only_looks_at():
    position = sg.apply(sg.read_puzzle("2x400", metric="multi"), "R399DL200")
    proof = Proof(effort=0.01)
    with pytest.raises(EffortSpent):
        next(search_plainly(position, proof, BUDGET))
    assert proof.nodes < 64


def test_random_graphs_and_goals():
    for seed in range(12):
        graph = nx.connected_watts_strogatz_graph(8, 2 + 2 * (seed % 2), 0.6, seed=seed)
        puzzle = sg.read_puzzle(graph, hole=seed % 8)
        position = sg.scramble(puzzle, seed=seed)
        (moves,) = searched(position, Fixed(tiles=3))
        assert len(moves) == sg.depth_table(puzzle).depth(position)
