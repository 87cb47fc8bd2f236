"""Tables read through symmetries and on the inverse, against whole tables and plain searches."""

import math
from collections import Counter
from itertools import product
from random import Random

import networkx as nx
import numpy as np
import pytest
from boards import holeless
from policies import BUDGET, LONG, SHARED, Fixed, heuristic_for, searched, size_of
from sticker_puzzles import cube
from symmetric_puzzles import symmetric_puzzle

import slidegroup as sg
from slidegroup.groups.permutation import compose, identity, inverse
from slidegroup.model.position import solved
from slidegroup.solvers.optimal.coset_tree import CosetTree, lookups_in
from slidegroup.solvers.optimal.entries import distances_of
from slidegroup.solvers.optimal.heuristic import databases_for
from slidegroup.solvers.optimal.plans import Plan, Planner
from slidegroup.solvers.optimal.policy import USUAL
from slidegroup.solvers.optimal.proof import Proof
from slidegroup.solvers.optimal.tree import ROOT
from slidegroup.tables.cosets.costs import coset_size
from slidegroup.tables.cosets.goals import coarse_goals, move_images, views_of
from slidegroup.tables.patterns.automaton import listing_automaton
from slidegroup.tables.patterns.coding import coding_of
from slidegroup.tables.sizes import stored_tables, table_sizes
from slidegroup.tables.symmetries import can_go_backwards


def symmetric_swap(seed):
    """Slide-and-swap on a ring with chords."""
    graph = nx.LCF_graph(8, [[4], [3, -3], [2, -2, -2, 2]][seed], 8)
    return sg.read_puzzle(f"swap:{nx.to_graph6_bytes(graph, header=False).decode().strip()}")


def without_symmetry(goal):
    return goal._replace(symmetries=goal.symmetries[:1])


def table_of(puzzle, goal):
    size = coset_size(puzzle, goal)
    return size._replace(name=f"{size.name}-{len(goal.symmetries)}")


def some_positions(table, count, paths=math.inf):
    """At even steps of depth, up to where a tree with no pruning would have so many paths."""
    most = min(table.radius, math.log(paths, len(table.puzzle.moves_from(0))))
    depths = sorted({int(most * number / count) for number in range(count + 1)})
    return [(table.sample(depth, Random(depth)), depth) for depth in depths]


PATTERNED = [
    *(symmetric_puzzle(seed, seed % 2) for seed in range(6)),
    *map(symmetric_swap, range(3)),
    sg.read_puzzle("swap:cube").amended(marks=tuple("_aabaccd")),
    sg.read_puzzle("swap:petersen"),
    sg.read_puzzle("topspin8"),
]


@pytest.mark.parametrize("puzzle", PATTERNED, ids=repr)
def test_no_symmetric_view_of_a_pattern_overestimates(puzzle):
    table = sg.depth_table(puzzle)
    candidates = databases_for(puzzle, size_of(puzzle, 3), BUDGET).candidates(puzzle.home)
    for position, depth in some_positions(table, 30):
        if puzzle.goal.is_unique:
            assert distances_of(candidates.lookups.entries(position)).max() <= depth
    for position, _ in some_positions(table, 3, 10**5):
        paths = searched(position, Fixed(tiles=3, least_sample_width=4, **LONG), every=True)
        assert paths == [path.moves for path in table.paths(position)]


def solutions_by(plan, tree):
    """Every solution in a tree, as the moves of the plan's own position."""
    moves = [*plan.position.puzzle.moves()]
    paths = sorted(plan.forwards(path) for path in tree.solutions() if path is not None)
    return [tuple(moves[number] for number in path) for path in paths]


def listing_plan(position, size, *options):
    order = tuple(range(len([*position.puzzle.moves()])))
    return Plan(position, size, *options)._replace(order=order)


@pytest.mark.parametrize("puzzle", PATTERNED[:9], ids=repr)
def test_patterns_keep_every_solution_with_or_without_symmetry_and_the_inverse(puzzle):
    table, size = sg.depth_table(puzzle), size_of(puzzle, 3)
    views = tuple(databases_for(puzzle, size, BUDGET).views(puzzle.home))
    unturned = tuple(view for view in views if view[0].seen.points == identity(puzzle.degree))
    assert unturned
    for position, depth in some_positions(table, 2, 10**5)[1:]:
        expected = [path.moves for path in table.paths(position)]
        for options in product({False, can_go_backwards(puzzle)}, (unturned, views)):
            plan = listing_plan(position, size, *options)
            assert solutions_by(plan, plan.tree(depth, BUDGET)) == expected


def test_one_pattern_serves_a_puzzle_with_many_symmetries():
    puzzle = sg.read_puzzle("swap:pappus")
    databases = databases_for(puzzle, size_of(puzzle, 3), BUDGET)
    assert {lookup.pattern for (lookup,) in databases.views(puzzle.home)} == {0}
    assert len(databases.views(puzzle.home)) == 12


@pytest.mark.parametrize(
    ("name", "planes"), [("swap:cube", 2), ("swap:prism", 3), ("graph:cube", 1), ("m13", 2)]
)
def test_the_bits_of_a_distance_follow_how_far_a_move_can_raise_it(name, planes):
    puzzle = sg.read_puzzle(name)
    assert coding_of(puzzle, 3).planes == planes
    if puzzle.degree <= 8:
        exact, table = heuristic_for(puzzle, 7), sg.depth_table(puzzle)
        for position, depth in some_positions(table, 30):
            assert distances_of(exact.entries(position)).max() == depth


@pytest.mark.parametrize("seed", range(10))
def test_coset_tables_keep_every_shortest_solution(seed):
    table = sg.depth_table(puzzle := symmetric_puzzle(seed))
    goals = sorted(coarse_goals(puzzle), key=lambda goal: (len(goal.symmetries), goal.positions))
    options = [{}, SHARED, LONG][seed % 3]
    for goal in (goals[-1], without_symmetry(goals[-1]), Random(seed).choice(goals)):
        policy = Fixed(tiles=table_of(puzzle, goal), **options)
        for position, _ in some_positions(table, 3, 10**6):
            paths = searched(position, policy, True, sg.Budget(threads=2))
            assert paths == [path.moves for path in table.paths(position)]


def with_only(lookups, has_views, has_inverse, has_bans):
    """The look-ups of a coset table, with some of its reductions turned off."""
    count = len(lookups.idle) // 2
    kept = [
        n for n in range(2 * count) if (has_views or n % count == 0) and (has_inverse or n >= count)
    ]
    fields = "row_pieces", "row_weights", "column_pieces", "column_weights", "is_inverse", "idle"
    lookups = lookups._replace(**{name: getattr(lookups, name)[kept] for name in fields})
    return lookups._replace(idle=lookups.idle * has_bans)


def test_each_reduction_of_a_coset_table_spares_nodes_and_loses_no_solution():
    nodes = Counter()
    for seed in range(10):
        table = sg.depth_table(puzzle := symmetric_puzzle(seed))
        goal = max(coarse_goals(puzzle), key=lambda goal: len(views_of(puzzle, goal)))
        position, depth = some_positions(table, 1, 10**5)[-1]
        expected = [path.moves for path in table.paths(position)]
        plan = listing_plan(position, table_of(puzzle, goal))
        lookups = lookups_in(plan.loaded(BUDGET).stored, puzzle, goal)
        automaton = listing_automaton(puzzle, plan.order, budget=BUDGET)
        for switches in product((False, True), repeat=3):
            tree = CosetTree(with_only(lookups, *switches), automaton, position, depth, ROOT)
            assert solutions_by(plan, tree) == expected
            nodes[switches] += tree.nodes
    assert all(nodes[True, True, True] < nodes[each] for each in nodes if not all(each))


@pytest.mark.parametrize("seed", range(4))
def test_a_coset_table_has_the_layers_of_a_plain_search(seed):
    puzzle = symmetric_puzzle(seed)
    goal = without_symmetry(max(coarse_goals(puzzle), key=lambda goal: goal.positions))
    start, moves = tuple(map(max, *goal.colourings)), move_images(puzzle)
    distances = {start: 0}
    for colouring in (queue := [start]):
        for move in moves:
            if (other := compose(move, colouring)) not in distances:
                distances[other] = distances[colouring] + 1
                queue.append(other)
    about, arrays = stored_tables(puzzle, table_of(puzzle, goal), BUDGET).stored
    older, recent = arrays["planes"].T.view(np.uint64)
    counts = [np.bitwise_count(bits).sum() for bits in (recent & ~older, recent & older)]
    assert counts == [Counter(distances.values())[each] for each in about["distances"][2:]]


@pytest.fixture(scope="module")
def rubik():
    """From bare stickers in six colours, with half turns."""
    turns = [compose(turn, turn) for turn in cube(3, middles=False)] + cube(3, middles=False)
    puzzle = holeless(*dict.fromkeys([*turns, *map(inverse, turns)]))
    return puzzle.amended(marks=tuple("abcdef"[sticker // 9] for sticker in range(54)))


def test_the_cubes_own_tables_are_found_from_its_stickers(rubik):
    """These are the tables of Kociemba's two solvers, and of Rokicki's."""
    goals = [size.goal for size in table_sizes(rubik) if size.goal]
    first_phase = 2187 * 2048 * 495
    assert [goal.positions / first_phase for goal in goals[:3]] == [1, 24, 70]
    assert {len(goal.symmetries) for goal in goals} == {16}


def test_a_cube_is_solved_alike_by_a_coset_table_and_by_patterns(rubik):
    goal = next(goal for goal in coarse_goals(rubik) if goal.ways == (2187, 2048))
    position, proofs = solved(rubik), (Proof(), Proof())
    for move in Random(1).choices(rubik.moves_from(0), k=11):
        position = position.after([move])
    (by_cosets,) = searched(position, Fixed(tiles=table_of(rubik, goal)), proof=proofs[0])
    (by_patterns,) = searched(position, Fixed(tiles=4), proof=proofs[1])
    assert by_cosets == by_patterns
    assert proofs[0].nodes < proofs[1].nodes / 3


def test_samples_choose_between_a_coset_table_and_patterns(rubik):
    """Half turns keep every colouring of this table, so it is blind to what they do."""
    goal = next(goal for goal in coarse_goals(rubik) if goal.ways == (2187, 2048))
    halves = solved(rubik).after(Random(0).choices(rubik.moves_from(0)[:6], k=40))
    for position, is_best in ((sg.scramble(rubik, seed=0), True), (halves, False)):
        planner = Planner(Plan(position, table_of(rubik, goal), seconds=2), BUDGET, USUAL)
        assert bool(planner.plans(9, 1, 1, 10**9, {})[0].size.goal) == is_best
