"""Short solutions off a lattice, and with many holes. Work is counted, so no length varies."""

from itertools import pairwise
from random import Random

import networkx as nx
import numpy as np
import pytest
from boards import holeless, sliding, swapping
from policies import fast

import slidegroup as sg
from slidegroup.model.position import position_of
from slidegroup.solvers.beam.scorings import ByEncounters
from slidegroup.solvers.beam.space import search_space
from slidegroup.solvers.beam.time_share import TimeShare
from slidegroup.solvers.construct.solver import construct
from slidegroup.solvers.fast.course import Course
from slidegroup.solvers.fast.mending import mend
from slidegroup.solvers.fast.rivals import rivals_for
from slidegroup.solvers.fast.settings import USUAL, Settings
from slidegroup.solvers.fast.tactics import Tactics


def renumbered(name, marks=None):
    """The same rule as bare permutations, with its points and its moves in a random sequence."""
    puzzle, random = sg.read_puzzle(name), Random(1)
    number = random.sample(range(puzzle.degree), puzzle.degree)
    onward = [{number[a]: number[b] for a, b in move.shifts} for move in puzzle.moves()]
    random.shuffle(onward)
    bare = holeless(*([each.get(p, p) for p in range(puzzle.degree)] for each in onward))
    marks = marks or puzzle.marks
    return bare.amended(marks=tuple(marks[old] for old in np.argsort(number)) if marks else ())


def by_beam(position, effort):
    budget = sg.Budget()
    answers = [rival(effort, 10**6, budget) for rival in rivals_for(position, budget, USUAL)]
    assert all(position.after(moves).is_solved for moves in answers if moves)
    return min(len(moves) for moves in answers if moves)


@pytest.mark.parametrize(
    ("name", "marks", "most"),
    [
        ("pancake90", None, 103),
        ("pancake210", None, 245),
        ("pancake60", "".join(10 * colour for colour in "abcdef"), 60),
        ("burnt-pancake20", None, 40),
        ("topspin14", None, 50),
        ("lrx20", None, 175),
    ],
)
def test_a_score_is_found_from_the_rule_however_it_is_numbered(name, marks, most):
    assert by_beam(sg.scramble(renumbered(name, marks), seed=1), 0.05) <= most


def test_two_rings_in_three_colours_are_solved_by_the_pairs_that_meet_at_the_crossings():
    left, right = [*range(21)], [0, *range(21, 34), 6, *range(34, 40)]
    turns = [dict(zip(r, r[s:] + r[:s], strict=True)) for r in (left, right) for s in (1, -1)]
    puzzle = holeless(*([turn.get(point, point) for point in range(40)] for turn in turns))
    marks = ["c" if point in (0, 6) else "ab"[point > 20] for point in range(40)]
    assert by_beam(sg.scramble(puzzle.amended(marks=tuple(marks)), seed=1), 0.2) <= 55


def test_a_cube_is_left_to_other_methods():
    assert rivals_for(sg.scramble("3x3x3", seed=1), sg.Budget(), USUAL) == []


@pytest.mark.parametrize(("rule", "size", "most"), [(swapping, 78, 500), (sliding, 100, 1000)])
def test_a_graph_takes_few_moves_for_each_tile_and_no_more_with_more_work(rule, size, most):
    position = sg.scramble(rule(nx.random_regular_graph(3, size, 1)), seed=1)
    lengths = [
        fast(position, settings=Settings(usual_seconds=s)).length for s in (0, 0.1, 0.15, 0.5)
    ]
    assert lengths == sorted(lengths, reverse=True) and lengths[-1] < min(lengths[0], most)


def test_on_long_corridors_the_best_of_several_constructions_is_kept():
    graph = nx.cycle_graph(17)
    nx.add_path(graph, [0, *range(17, 27), 8])
    positions = [sg.scramble(sliding(graph), seed=seed) for seed in range(3)]
    found = sum(fast(each, settings=Settings(usual_seconds=0.5)).length for each in positions)
    assert found < 0.85 * sum(len(construct(each, sg.Budget())) for each in positions)


@pytest.mark.parametrize("holes", [1, 3])
def test_a_far_cycle_is_mended_where_the_hole_passed_it(holes):
    """The hole goes out to a square and back, and the square is then found to need one turn."""
    graph = nx.path_graph(12)
    nx.add_cycle(graph, range(11, 15))
    puzzle, budget = sliding(graph).with_holes(range(holes)), sg.Budget()
    start = position_of(puzzle, [*range(12), 13, 14, 12])
    space = search_space(puzzle, budget)
    course = Course(start, space, Tactics(ByEncounters()), 8, 1000, TimeShare(budget))
    way = [*range(holes - 1, 12), *range(10, holes - 2, -1)]
    course.walk([space.puzzle.move(a, b) for a, b in pairwise(way)])
    mend(course, set())
    assert course.length == len(way) - 1 + 4
    assert start.after(space.named(course.moves, start)).is_solved


def test_two_tiles_cross_an_empty_board_by_shortest_ways():
    puzzle = sg.read_puzzle("24x24").with_holes(range(1, 575))
    solution = fast(position_of(puzzle, [575, *range(1, 575), 0]))
    assert solution.optimal and solution.length == 92


@pytest.mark.parametrize("marks", ["abcdefghijklmnopqrst", "aaaaabbbbbcccccddddd"])
def test_a_few_tiles_among_many_holes_go_nearly_straight_home(marks):
    puzzle = sg.read_puzzle("12x12").with_holes(range(20, 144))
    solution = fast(sg.scramble(puzzle.amended(marks=(*marks, *"_" * 124)), seed=1))
    assert solution.length < 1.5 * solution.lower_bound


def test_a_tree_with_many_holes_is_filled_towards_its_middle():
    puzzle = sliding(nx.random_labeled_tree(150, seed=1)).with_holes(range(30))
    assert fast(sg.scramble(puzzle, seed=1), settings=Settings(search_points=0)).length < 15_000


@pytest.mark.parametrize("name", ["12x12", "graph:gp(30,7)", "pancake40", "globe3x4"])
def test_no_answer_is_longer_than_the_scramble(name):
    puzzle, random, walk = sg.read_puzzle(name), Random(1), []
    for _ in range(25 if puzzle.generators else 150):
        walk.append(random.choice(puzzle.moves_from(walk[-1].target if walk else puzzle.home)))
    text = str(sg.Path(puzzle, puzzle.home, tuple(walk)))
    position = sg.read_position(puzzle, text) if puzzle.generators else sg.apply(puzzle, text)
    assert fast(
        position, settings=Settings(usual_seconds=0, search_cells=0, search_points=0)
    ).length <= len(walk)


def test_a_scramble_that_does_not_lead_from_the_goal_is_ignored():
    position, goal = sg.apply("5x5", "RRDDLU"), sg.apply("5x5", "DDR")
    assert position.after(fast(position, goal).path.moves) == goal
