"""The fast method as its users meet it."""

import math
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from random import Random
from threading import Event

import networkx as nx
import numpy as np
import pytest
from boards import GOALS, holeless, marked, odd_rules, random_goal, sliding, swapping
from plain import distances
from policies import fast

import slidegroup as sg
from slidegroup.families.rectangle import on_lattice, rectangle
from slidegroup.model.lattice import Lattice
from slidegroup.model.position import position_of
from slidegroup.runtime import limits
from slidegroup.runtime.budget import clock
from slidegroup.runtime.cache import forget_all
from slidegroup.solvers.beam.scorings import ByDistances
from slidegroup.solvers.beam.space import search_space
from slidegroup.solvers.beam.time_share import TimeShare
from slidegroup.solvers.bounds import lower_bound
from slidegroup.solvers.construct.solver import construct
from slidegroup.solvers.fast.assignment import Assignment, with_solvable_labels
from slidegroup.solvers.fast.attempt import head_start
from slidegroup.solvers.fast.best import Best
from slidegroup.solvers.fast.filling import constructed_ear, farthest_first
from slidegroup.solvers.fast.improvement import improve, rounds
from slidegroup.solvers.fast.settings import USUAL, Settings


def random_puzzle(seed):
    random = Random(seed)
    if seed % 4 == 0:
        graph = nx.random_labeled_tree(size := random.randint(9, 20), seed=seed)
        graph.add_edges_from(random.sample(range(size), 2) for _ in range(size))
        return sliding(graph)
    if seed % 4 == 1:
        return swapping(nx.random_regular_graph(3, 2 * random.randint(6, 20), seed))
    return rectangle(random.randint(2, 8), random.randint(6, 9), ["single", "multi"][seed % 2])


@pytest.mark.parametrize("seed", range(24))
def test_it_succeeds_exactly_when_check_says_solvable(seed):
    puzzle, random = random_puzzle(seed), Random(seed)
    for _ in range(2):
        start, goal = (
            position_of(puzzle, random.sample(range(puzzle.degree), puzzle.degree)) for _ in "ab"
        )
        reached = None
        with suppress(sg.Unsolvable):
            reached = start.after(fast(start, goal).path.moves)
        assert (reached == goal) == sg.check(start, goal=goal).solvable


@pytest.mark.parametrize(
    ("puzzle", "share"),
    [
        (rectangle(5, 5), 0.65),
        (rectangle(12, 12).with_home(77), 0.75),
        (rectangle(30, 30), 0.8),
        (rectangle(11, 11, "multi"), 0.8),
        (sliding(nx.grid_2d_graph(7, 7)), 0.8),
        (swapping(nx.random_regular_graph(3, 40, 1)), 0.3),
        (holeless(*((*range(i), i + 1, i, *range(i + 2, 30)) for i in range(29))), 0.5),
    ],
    ids=str,
)
def test_search_improves_on_the_construction(puzzle, share):
    position = sg.scramble(puzzle, seed=1)
    solution = fast(position)
    assert solution.length < share * len(construct(position, sg.Budget()))
    assert not solution.optimal


def walled(side, count):
    squares = Random(2).sample(range(side**2), count)
    return on_lattice("walled", Lattice(side, side, tuple(sorted(squares))))


@pytest.mark.parametrize("seed", range(24))
def test_any_goal_on_any_board(seed):
    settings = Settings(usual_seconds=0.02, head_start_cells=80 * (seed % 5 > 1))
    boards = [random_puzzle(seed), sg.read_puzzle("torus5x9"), walled(11, 14)]
    puzzle = random_goal(boards[seed % 3], Random(seed))
    if puzzle.rule.lattice and seed % 2 and seed % 3 != 1:
        puzzle = puzzle.in_metric("multi")
    position = sg.scramble(puzzle, seed=seed)
    assert position.after(fast(position, settings=settings).path.moves).is_solved


@pytest.mark.parametrize(
    ("puzzle", "over_bound"),
    [
        (rectangle(12, 12).with_holes(range(142, 144)), 2),
        (rectangle(12, 12).with_holes(range(130, 144)), 2.2),
        (sg.read_puzzle("torus12x12"), 2.3),
        (walled(12, 5), 3),
    ],
    ids=["2 holes", "14 holes", "torus", "walls"],
)
def test_other_boards_come_as_near_their_bounds_as_rectangles(puzzle, over_bound):
    solution = fast(sg.scramble(puzzle, seed=1))
    assert solution.length < over_bound * solution.lower_bound


@pytest.mark.parametrize(
    ("marks", "share"),
    [
        ("a" * 48 + "b" * 48 + "c" * 47, 0.55),
        (("ab" * 6 + "ba" * 6) * 5 + "ab" * 6 + "ba" * 5 + "b", 0.3),
        ("abcdefghijkl" + "?" * 131, 0.25),
    ],
    ids=["stripes", "chequers", "row"],
)
def test_alike_and_wild_tiles_save_moves(marks, share):
    position = sg.scramble(marked("12x12", marks + "_"), seed=1)
    assert fast(position).length < share * fast(sg.scramble("12x12", seed=1)).length


@pytest.mark.parametrize("seed", range(12))
def test_an_assignment_keeps_the_look_and_solvability_and_shortens_the_ways(seed):
    random, budget = Random(seed), sg.Budget()
    puzzle = random_goal(random_puzzle(seed), random)
    start = with_solvable_labels(sg.scramble(puzzle, seed=seed))
    space, board = search_space(puzzle, budget), np.array(start.tiles, np.uint32)
    table = ByDistances(2).objective(space, space.target_of(puzzle)).tile_costs
    costs, labels = table.costs, Assignment(start.puzzle, board, table, TimeShare(budget))
    before = costs[table.rows[board] + table.columns].sum()
    for settled in None, np.arange(puzzle.degree):
        labels.improve(settled)
        assert settled is not None or costs[table.rows[board] + table.columns].sum() <= before
        after = replace(start, tiles=tuple(board.tolist()))
        assert after == start and sg.check(replace(after, puzzle=start.puzzle.plain))


@pytest.mark.parametrize(("name", "most"), [("pancake30", 33), ("topspin12", 45)])
def test_a_rule_that_keeps_neighbours_together_is_solved_by_its_gaps(name, most):
    assert all(fast(sg.scramble(name, seed=seed)).length <= most for seed in range(2))


def test_a_constructed_ear_fills_its_cells_and_spares_the_earlier_ones():
    puzzle, budget = walled(11, 14), sg.Budget()
    tiles, sequence = list(sg.scramble(puzzle, seed=1).tiles), farthest_first(puzzle, budget)
    for done, cell in enumerate(sequence[:50], 1):
        empty = set(map(tiles.index, puzzle.holes(puzzle.home)))
        for a, b in constructed_ear(puzzle, tiles, empty, cell, budget):
            assert b in puzzle.neighbours(a) and tiles[a] in puzzle.holes(puzzle.home)
            tiles[a], tiles[b] = tiles[b], tiles[a]
        assert all(tiles[each] == each for each in sequence[:done])


def test_a_long_solution_gets_one_narrow_search():
    for shape in ("24x24", "2x60"):
        position = sg.scramble(shape, seed=1)
        solution = fast(position, settings=Settings(long=1000))
        assert solution.length < 1.1 * len(construct(position, sg.Budget()))


@pytest.mark.parametrize("shape", ["44x44", "40x60", "60x40"])
def test_a_board_larger_than_the_window_is_searched_all_over(shape):
    position = sg.scramble(shape, seed=1)
    rest = head_start(position, sg.Budget(), Settings(window=36))[1]
    assert lower_bound(rest) < lower_bound(position) / 6


@pytest.mark.parametrize("seconds", [None, 600])
def test_a_board_whose_construction_would_be_too_long_is_searched_first(seconds):
    position = sg.scramble("30x30", seed=1)
    settings = Settings(long=1000, most_moves=3 * lower_bound(position))
    assert fast(position, settings=settings, seconds=seconds).length <= settings.most_moves
    settings = replace(settings, most_moves=2 * lower_bound(position) - 1)
    with pytest.raises(sg.InputError, match="about twice that"):
        fast(position, settings=settings, seconds=seconds)


def test_long_work_reports_its_moves():
    lines = []
    fast(
        sg.scramble("2x330", seed=1),
        settings=Settings(long=1000),
        progress=lambda line, _: lines.append(line),
    )
    assert {line.partition(":")[0] for line in lines} >= {"Constructing"}


def test_a_large_swap_puzzle_takes_few_moves_a_tile():
    position = sg.scramble(swapping(nx.random_regular_graph(3, 260, 1)), seed=1)
    assert fast(position).length < 30 * 260


@pytest.mark.parametrize("name", ["1x1", "1x5", "2x2", "2x3", "swap:tetrahedron", "swap:cube"])
def test_small_puzzles_get_the_optimum(name):
    for position, distance in list(distances(sg.read_puzzle(name)).items())[::29]:
        solution = fast(position)
        assert solution.optimal and solution.length == distance


def test_it_stops_on_meeting_the_lower_bound():
    solution = fast(sg.apply("9x9", "R5D4L2U3R4D2"), seconds=600)
    assert solution.optimal and solution.length == 20


def test_with_no_time_limit_the_answer_is_repeatable():
    position = sg.scramble("7x7", seed=2)
    assert len({fast(position, threads=threads).path.moves for threads in (1, 2, 5)}) == 1


@pytest.mark.parametrize(
    ("puzzle", "effort", "limits"),
    [
        (rectangle(7, 7), 0.01, (0.5, 0.7, 1)),
        (rectangle(4, 14), 0.01, (0.5, 0.8, 1.5)),
        (sg.read_puzzle("torus6x6"), 0.01, (0.5, 0.8, 1.5)),
        (sliding(nx.random_regular_graph(3, 40, 1)), 0.01, (0.5, 0.8, 1.5)),
        (
            sliding(nx.Graph([*nx.cycle_graph(13).edges, *pairwise([0, *range(13, 20), 6])])),
            0.03,
            (7, 8),
        ),
    ],
    ids=["one search", "legs", "torus", "graph", "corridors"],
)
def test_a_longer_limit_repeats_the_work_of_shorter_ones_and_none(puzzle, effort, limits, ticking):
    position, settings = sg.scramble(puzzle, seed=1), Settings(usual_seconds=effort)

    def records(seconds):
        """The lengths that were the best so far, by a clock that ticks whenever it is read."""
        ticking(0.002)
        lines = []
        budget = {"seconds": seconds, "threads": 1, "progress": lambda line, _: lines.append(line)}
        fast(position, settings=settings, **budget)
        return [line for line in lines if line.startswith("shortest so far")]

    untimed, *shorter, longest = map(records, (None, *limits))
    assert untimed == longest[: len(untimed)] != longest
    # The last record may be of a pass over the stretches that the limit ended halfway.
    assert all(each[:-1] == longest[: len(each) - 1] for each in shorter if each)


def test_a_large_board_uses_its_whole_limit_and_beats_the_answer_with_none(ticking):
    position, settings = sg.scramble("13x13", seed=1), Settings(usual_seconds=0.03)
    untimed = fast(position, settings=settings).length
    ticking(0.001)
    assert fast(position, settings=settings, seconds=1.5, threads=1).length < untimed
    assert clock.now() > 1.2


def test_threads_share_a_time_limit(ticking):
    ticking(0.001)
    position = sg.scramble("7x7", seed=2, goal="spiral")
    assert position.after(fast(position, "spiral", seconds=0.4, threads=3).path.moves).place == 24


@pytest.mark.parametrize(
    "puzzle",
    [
        rectangle(5, 6).with_home(8),
        rectangle(5, 5, "multi"),
        sg.read_puzzle("torus4x5", metric="multi"),
        walled(7, 2),
        marked("5x5", "abcdefghijkl_mnopqrstuvwx"),
    ],
    ids=["home inside", "pushes", "torus", "walls", "letters"],
)
def test_a_second_thread_finds_a_solution_from_the_other_end(puzzle):
    position = sg.scramble(puzzle, seed=1)
    constructed = construct(position, budget := sg.Budget())
    work = Best(position, 0, construct, budget, USUAL)
    rounds(work, effort=0.2, deadline=math.inf, reserve=0, thread=1)
    assert len(work.moves) < 0.8 * len(constructed)
    assert position.after(work.space.named(work.moves, position)).is_solved


def test_a_limit_too_short_for_any_solution(cli):
    position = sg.scramble("40x40", seed=1)
    with pytest.raises(sg.OutOfTime) as raised:
        fast(position, seconds=0)
    assert raised.value.best is None and raised.value.lower_bound > 40_000
    assert cli("solve", "40x40", position, "--method", "fast", "--time-limit", 0).status == 3


@pytest.mark.parametrize("threads", [1, 2])
def test_an_interruption_leaves_the_best_so_far(threads):
    position, cancel = sg.scramble("10x10", seed=1), Event()
    with pytest.raises(sg.Cancelled) as raised:
        fast(
            position, seconds=600, threads=threads, cancel=cancel, progress=lambda *_: cancel.set()
        )
    assert raised.value.best.length < len(construct(position, sg.Budget()))


def test_little_memory_means_no_search_and_less_means_no_answer():
    position = sg.scramble("12x12", seed=1)
    assert fast(position, memory=400_000).length == len(construct(position, sg.Budget()))
    with pytest.raises(sg.OutOfMemory):
        fast(position, memory=50_000)


def test_an_equal_puzzle_is_served_by_what_was_kept_for_the_first():
    first = swapping(nx.random_regular_graph(3, 20, 2))
    lengths = {fast(sg.scramble(puzzle, seed=1)).length for puzzle in (first, replace(first))}
    assert len(lengths) == 1


@pytest.mark.parametrize("puzzle", odd_rules() + GOALS, ids=lambda puzzle: puzzle.name)
@pytest.mark.parametrize("looked_up", [0, 10**6])
def test_no_false_claim_on_odd_rules_and_goals(puzzle, looked_up):
    settings = Settings(table_positions=looked_up, usual_seconds=0.003)
    for position, distance in list(distances(puzzle).items())[::-13]:
        solution = fast(position, settings=settings)
        assert solution.lower_bound <= distance <= solution.length
        assert solution.optimal or not looked_up


def test_a_table_is_built_within_the_time_limit(monkeypatch):
    def too_slow(puzzle, budget):
        assert budget.seconds_left < 60
        raise sg.OutOfTime("too slow")

    monkeypatch.setattr("slidegroup.tables.depths.depth_table", too_slow)
    assert fast(sg.apply("3x3", "RRDDLLUURD"), seconds=60).length == 10


def test_a_rest_too_long_to_construct_does_not_lose_the_solution():
    position, budget = sg.scramble("14x14", seed=1), sg.Budget()
    best = Best(position, 0, lambda *_: limits.require(2, 1, "moves"), budget, USUAL)
    best.offer(best.space.numbers(construct(position, budget), position.puzzle))
    improve(best, effort=0.05)
    assert position.after(best.space.named(best.moves, position)).is_solved


def test_an_answer_does_not_depend_on_earlier_solves_or_on_other_threads():
    puzzle = swapping(nx.random_regular_graph(3, 30, 3))
    positions = [sg.scramble(puzzle, seed=seed) for seed in range(3)]

    def answer(position, memory=None):
        with suppress(sg.OutOfMemory):
            return fast(position, memory=memory).path.moves

    def afresh(*arguments):
        forget_all()
        return answer(*arguments)

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(answer, positions)) == list(map(afresh, positions))
    for memory in 50_000, 150_000, 2_000_000:
        answer(positions[1])
        assert answer(positions[0], memory) == afresh(positions[0], memory)
