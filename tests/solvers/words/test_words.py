"""Phases and insertions, against breadth-first search and against replaying their words."""

import math
from itertools import accumulate, combinations
from random import Random
from threading import Event

import numpy as np
import pytest
from plain import distances
from sticker_puzzles import cube, globe, shuffled, wheels

import slidegroup as sg
from slidegroup.families.generated import generated, numbered
from slidegroup.groups.chain import Chain
from slidegroup.groups.permutation import compose, from_cycles
from slidegroup.model.position import solved
from slidegroup.solvers.words.attempts import Attempts
from slidegroup.solvers.words.clusters import clusters_of
from slidegroup.solvers.words.commutators import commutators, near_misses
from slidegroup.solvers.words.insertion import finished
from slidegroup.solvers.words.plan import Plan, Style, turns_of
from slidegroup.solvers.words.race import Race, Runner
from slidegroup.solvers.words.retracing import retracing
from slidegroup.solvers.words.solver import WordSolver, tidied
from slidegroup.solvers.words.subgroups import chain_of_subgroups
from slidegroup.solvers.words.three_cycles import three_cycles

BUDGET = sg.Budget(memory=10**9, threads=1)
NO_BOUND = 10**6


def puzzle_of(moves, marks=(), **options):
    generators = {f"g{number}x": move for number, move in enumerate(moves)}
    marks = [mark if mark == "?" else f"c{mark}" for mark in marks]
    return generated("rule", numbered(len(moves[0])), generators, marks=marks, **options)


def walk(puzzle, length, seed=0):
    return solved(puzzle).after(Random(seed).choices(puzzle.moves_from(0), k=length))


def plan_of(puzzle, entries=200_000):
    return Plan(puzzle, entries, BUDGET)


def faces(n):
    return [point // n**2 for point in range(6 * n * n)]


def in_blocks(layers, side=4):
    """The outer blocks of a cube: the first layer of each axis, the first two, and so on."""
    axes = (layers[first : first + side - 1] for first in range(0, len(layers), side))
    return [block for axis in axes for block in accumulate(axis, compose)]


RULES = [{}, {"metric": "multi"}, {"inverses": False}]


@pytest.mark.parametrize("options", RULES)
@pytest.mark.parametrize("moves", [cube(3), globe(3, 3)], ids=["cube", "globe"])
def test_tidying_keeps_the_effect_and_leaves_nothing_to_merge(moves, options):
    puzzle, random = puzzle_of(moves, **options), Random(1)
    start = solved(puzzle)
    for _ in range(5):
        word = random.choices(random.sample(puzzle.moves_from(0), 5), k=25)
        tidy = tidied(puzzle, word)
        assert start.after(tidy) == start.after(word)
        # No move can be carried forward to another with which it makes one move, or none.
        short = {start, *(start.after([move]) for move in puzzle.moves_from(0))}
        for i, j in combinations(range(len(tidy)), 2):
            passes = all(start.after([tidy[i], m]) == start.after([m, tidy[i]]) for m in tidy[i:j])
            is_one_family = {*dict(tidy[i].shifts)} == {*dict(tidy[j].shifts)}
            assert not (passes and is_one_family and start.after([tidy[i], tidy[j]]) in short)


@pytest.mark.parametrize("seed", range(2))
def test_the_cube_gets_kociembas_subgroup_however_it_is_numbered(seed):
    random = Random(seed)
    moves = random.sample(shuffled(cube(3, middles=False), random), 6)
    turns = turns_of(puzzle_of(moves, metric="multi"))
    chains = (
        Chain(turns.degree, (tuple(turns.images[turn].tolist()) for turn in group.turns))
        for group in chain_of_subgroups(turns)
    )
    assert [chain.order for chain in chains] == [43_252_003_274_489_856_000, 19_508_428_800, 1]


@pytest.mark.parametrize("seed", range(12))
def test_one_phase_finds_a_shortest_word(seed):
    random = Random(seed)
    moves = wheels(random, *random.choice([(6, 1), (4, 2), (4, 3)]))
    marks = [random.choice("abc?") for _ in moves[0]] if seed % 2 else ()
    puzzle = puzzle_of(moves, marks, **RULES[seed % 3])
    plan, depths = plan_of(puzzle, entries=30), distances(puzzle)
    for position in random.sample(list(depths), min(5, len(depths))):
        attempts = Attempts(plan, position)
        found = attempts(0.01, NO_BOUND, BUDGET)
        assert position.after(found).is_solved
        assert len(found) == attempts.lower_bound == depths[position]


@pytest.mark.parametrize("seed", range(3))
def test_one_phase_is_shortest_however_alike_tiles_were_numbered(seed):
    """A reader numbers alike tiles in the order that it meets them, whatever their orbits."""
    random = Random(seed)
    moves = [(*random.sample(range(5), 5), *random.sample(range(5, 10), 5)) for _ in range(2)]
    puzzle = puzzle_of(shuffled(moves, random), "aabb?aabb?")
    plan, depths = plan_of(puzzle), distances(puzzle)
    for position in random.sample(list(depths), 12):
        attempts = Attempts(plan, sg.read_position(puzzle, position.listing()))
        assert len(attempts(0.01, NO_BOUND, BUDGET)) == depths[position] >= attempts.lower_bound


@pytest.fixture(scope="module")
def rubik():
    return puzzle_of(shuffled(cube(3, middles=False), Random(3)), metric="multi")


def test_a_random_cube_gets_a_short_word_whatever_the_tables(rubik):
    position = walk(rubik, 500)
    words = [
        Attempts(plan_of(rubik, entries), position)(0.005, NO_BOUND, BUDGET)
        for entries in (1_100_000, 1_300_000)
    ]
    assert words[0] == words[1]
    assert len(words[0]) <= 23
    assert position.after(words[0]).is_solved


@pytest.mark.parametrize("seed", range(4))
def test_phases_that_miss_nothing_prove_their_word_shortest(rubik, seed):
    position = walk(rubik, 4, seed)
    attempts = Attempts(plan_of(rubik, 1_100_000), position)
    length = len(attempts(0.01, NO_BOUND, BUDGET))
    assert attempts(0.01, length, BUDGET) is None
    near, far = {position}, {solved(rubik)}
    for depth in range(length):
        assert near.isdisjoint(far)
        side = near if depth % 2 else far
        side |= {each.after([move]) for each in side for move in rubik.moves_from(0)}
    assert not near.isdisjoint(far)
    assert attempts.lower_bound == length


@pytest.mark.parametrize("seed", range(3))
def test_phases_that_are_cut_short_prove_a_true_lower_bound(rubik, seed):
    position = walk(rubik, 10, seed)
    depth, bounds = sg.solve(position, method="optimal").length, []
    for effort in 1e-6, 1e-4, 1e-2:
        attempts = Attempts(plan_of(rubik, 1_100_000), position)
        assert attempts.lower_bound <= depth <= len(attempts(effort, NO_BOUND, BUDGET))
        bounds.append(attempts.lower_bound)
    assert 0 < bounds[0] < bounds[2]


@pytest.mark.parametrize(("moves", "is_proved"), [(2, True), (6, True), (300, False)])
def test_auto_builds_no_tables_for_a_proof_that_phases_have_made_or_ruled_out(moves, is_proved):
    lines = []
    budget = sg.Budget(progress=lambda line, _share: lines.append(line))
    cube = sg.read_puzzle("3x3x3")
    solution = sg.solve(sg.read_position(cube, walk(cube, moves).listing()), budget=budget)
    assert solution.length <= min(moves, 24)
    assert (solution.lower_bound == solution.length) == is_proved
    assert not any("pattern databases" in line for line in lines)


@pytest.mark.parametrize(
    "moves", [cube(4), globe(2, 4), wheels(Random(5), 9, 3)], ids=["cube", "globe", "twists"]
)
def test_any_three_cycle_is_made_at_its_price_and_moves_nothing_else(moves):
    turns, random = turns_of(puzzle_of(moves)), Random(0)
    clusters, home = clusters_of(turns), np.arange(turns.degree)
    for cluster in clusters:
        words = commutators(turns, clusters)[cluster] or near_misses(turns, cluster)
        table = three_cycles(turns, cluster, words)
        for _ in range(5):
            pieces = random.sample(range(cluster.pieces), 3)
            a, b, c = (piece * cluster.faces + random.randrange(cluster.faces) for piece in pieces)
            have = np.array(from_cycles(cluster.riders[[a, b, c]].T.tolist(), turns.degree))
            word = finished(turns, {cluster: table}, [[]], (have, home), 1, BUDGET)
            assert turns.after(home, word).tolist() == have.tolist()
            assert turns.length(word) <= table.cost[(a * cluster.slots + b) * cluster.slots + c]


@pytest.mark.parametrize(
    ("moves", "marks", "options", "most"),
    [
        (cube(4), faces(4), {}, 130),
        (cube(4), (), {"metric": "multi"}, 150),
        (cube(4), [*faces(4)[:32], *"?" * 64], {"inverses": False}, 200),
        (in_blocks(cube(4)), faces(4), {"metric": "multi"}, 170),
        (globe(4, 4), (), {}, 120),
        (globe(3, 5), [point // 3 for point in range(30)], {}, 80),
    ],
)
def test_large_puzzles_get_short_words(moves, marks, options, most):
    puzzle = puzzle_of(moves, marks, **options)
    position = walk(puzzle, 400)
    found = Attempts(plan_of(puzzle), position)(0.02, NO_BOUND, BUDGET)
    assert position.after(found).is_solved
    assert len(found) <= most


@pytest.mark.parametrize("seed", [0, 1, 2, 5, 7, 12])
def test_random_wheels_with_twists_and_parities_are_solved(seed):
    random = Random(seed)
    moves = wheels(random, random.randint(14, 20), 1 + seed % 9 // 3)
    marks = [random.choice([point, point, "a", "?"]) for point in moves[0]] if seed % 2 else ()
    puzzle = puzzle_of(moves, marks, **RULES[seed % 3])
    plan, position = plan_of(puzzle), walk(puzzle, 2000, seed)
    assert position.after(Attempts(plan, position)(0.01, NO_BOUND, BUDGET)).is_solved


def deep_cuts(random, sizes, faces=1):
    """Two random even moves on several sets of pieces, so that no short word moves only a few."""
    moves = [[], []]
    for images in moves:
        for size in sizes:
            first, ring = len(images), random.sample(range(size), size)
            after = [*range(size)]
            for cycle in zip(*[iter(ring)] * 3, strict=False):
                for here, there in zip(cycle, (*cycle[1:], cycle[0]), strict=True):
                    after[here] = there
            for there in after:
                twist = random.randrange(faces)
                images += (first + there * faces + (face + twist) % faces for face in range(faces))
    return shuffled([*map(tuple, moves)], random)


@pytest.mark.parametrize(
    ("seed", "sizes", "faces", "style"),
    [
        (1, (12, 15, 18), 1, Style.USUAL),
        (7, (24, 30), 1, Style.HASTY),
        (12, (15, 18), 2, Style.HASTY),
    ],
)
def test_clusters_are_solved_in_tiers_where_short_cycles_disturb_others(seed, sizes, faces, style):
    puzzle = puzzle_of(deep_cuts(Random(seed), sizes, faces))
    plan, position = Plan(puzzle, 200_000, BUDGET, style), walk(puzzle, 500)
    assert len(plan.tiers) > 1
    assert position.after(Attempts(plan, position)(0.005, NO_BOUND, BUDGET)).is_solved


@pytest.mark.parametrize("seed", range(4))
def test_a_last_twist_is_passed_to_a_piece_that_does_not_show_it(seed):
    # The first corner has one colour, and is the only piece that looks the same when twisted.
    moves = cube(3, middles=False)
    corners = next(c for c in clusters_of(turns_of(puzzle_of(moves))) if c.faces == 3)
    marks = ["plain" if point in corners.riders[0] else point for point in range(54)]
    puzzle = puzzle_of(moves, marks)
    turns, have = turns_of(puzzle.plain), np.array(puzzle.goal.colours)
    corners = next(c for c in clusters_of(turns) if c.faces == 3)
    table = three_cycles(turns, corners, commutators(turns, clusters_of(turns))[corners])
    want, stickers = have.copy(), corners.riders[3 + 3 * seed]
    have[stickers] = want[np.roll(stickers, 1)]
    word = finished(turns, {corners: table}, [[]], (have, want), 1, BUDGET)
    assert want[turns.after(np.arange(54), word)].tolist() == have.tolist()


def test_a_goal_that_leaves_pieces_free_takes_fewer_moves(rubik):
    up = {point for point, _ in rubik.moves_from(0)[0].shifts}
    moves = [tuple(images.tolist()) for images in turns_of(rubik).moves]
    layers = puzzle_of(
        moves, ["?" if point in up else point for point in range(54)], metric="multi"
    )
    totals = []
    for puzzle in rubik, layers:
        plan, positions = plan_of(puzzle, 1_100_000), [walk(puzzle, 99, seed) for seed in range(4)]
        words = [Attempts(plan, position)(0.02, NO_BOUND, BUDGET) for position in positions]
        assert all(p.after(word).is_solved for p, word in zip(positions, words, strict=True))
        totals.append(sum(map(len, words)))
    assert totals[1] <= totals[0] - 4


@pytest.mark.parametrize("beads", [25, 40])
def test_large_rings_get_three_cycles_from_far_turns(beads):
    puzzle = sg.read_puzzle(f"wreath{beads}")
    position = sg.scramble(puzzle, seed=1)
    found = Attempts(plan_of(puzzle), position)(0.005, NO_BOUND, BUDGET)
    assert position.after(found).is_solved
    assert len(found) < 3 * beads**2


@pytest.mark.parametrize(
    ("moves", "marks", "options"),
    [
        (shuffled(cube(6), Random(0)), (), {}),
        (cube(5), faces(5), {"metric": "multi"}),
        (cube(5), [*faces(5)[:100], *"?" * 50], {}),
        (in_blocks(cube(7), 7), faces(7), {"metric": "multi"}),
        (globe(4, 8), (), {}),
    ],
)
def test_a_short_scramble_of_a_large_puzzle_is_retraced_with_no_tables(moves, marks, options):
    puzzle, lines = puzzle_of(moves, marks, **options), []
    budget = sg.Budget(progress=lambda line, _share: lines.append(line))
    scramble = Random(1).choices(puzzle.moves_from(0), k=6)
    position = solved(puzzle).after(move.inverse() for move in scramble)
    assert sg.solve(position, method="fast", budget=budget).length <= 6
    assert not any("phases" in line for line in lines)


def test_a_random_position_is_not_retraced():
    assert retracing(sg.scramble("7x7x7", seed=0)) is None


def test_slow_phases_begin_with_some_answer_in_hand(monkeypatch):
    # A solution of each phase of this puzzle is expected to take a second.
    monkeypatch.setattr(Attempts, "least_effort", 1)
    solver = WordSolver(position := walk(puzzle_of(wheels(Random(0), 6, 1)), 99), 0)
    lengths = []
    monkeypatch.setattr(Race, "run", lambda *_: lengths.append(len(solver.moves)))
    solver.run([], sg.Budget(seconds=100).started())
    assert lengths[0] > 0
    assert position.after(solver.moves).is_solved


def test_no_tables_are_built_where_a_narrow_beam_does_well():
    lines = []
    budget = sg.Budget(progress=lambda line, _share: lines.append(line))
    position = sg.scramble("burnt-pancake30", seed=1)
    assert sg.solve(position, method="fast", budget=budget).length < 50
    assert not any("phases" in line for line in lines)


def test_a_race_gives_its_effort_to_the_method_that_leads():
    efforts, lengths = {"good": [], "poor": [], "stuck": []}, []

    def runner(name, length):
        def method(effort, _bound, _budget):
            efforts[name].append(effort)
            return length and [None] * (length - round(math.log2(effort)))

        return Runner(method)

    def offer(moves):
        lengths.append(len(moves))
        return min(lengths)

    runners = [runner("poor", 120), runner("good", 100), runner("stuck", None)]
    Race(runners, offer, NO_BOUND, poor=200).run_alone(1, lambda: False, BUDGET)
    assert efforts["good"] == [2.0**power for power in range(-8, 1)]
    assert 0 < max(efforts["poor"]) <= 1 / 8
    assert 0 < max(efforts["stuck"]) <= 1 / 16
    assert min(lengths) == 100
    Race([runner("good", 100), runner("stuck", None)], offer, NO_BOUND, poor=50).run_alone(
        1, lambda: False, BUDGET
    )
    assert max(efforts["stuck"]) == 1


@pytest.mark.parametrize("least_effort", [1, 1000])
def test_a_method_whose_least_attempt_is_large_still_starts_at_once(least_effort):
    calls = []

    def method(name, length):
        return lambda *_: calls.append(name) or [None] * length

    runners = [Runner(method("quick", 300)), Runner(method("slow", 70), least_effort)]
    Race(runners, len, NO_BOUND, poor=1000).run(lambda: len(calls) >= 2, BUDGET)
    assert calls[:2] == ["quick", "slow"]


def test_a_race_that_is_over_does_not_wait_for_an_attempt():
    begun, released, ended = Event(), Event(), Event()

    def method(_effort, _bound, _budget):
        begun.set()
        released.wait(60)
        ended.set()

    Race([Runner(method)], len, NO_BOUND, poor=0).run(begun.is_set, BUDGET)
    assert not ended.is_set()
    released.set()


def test_a_race_ends_when_no_method_can_use_more_effort():
    efforts = []
    runner = Runner(lambda effort, _bound, _budget: efforts.append(effort))
    Race([runner], len, NO_BOUND, poor=0).run(lambda: False, BUDGET)
    assert 20 < len(efforts) < 40


def test_tables_for_the_fast_method_are_kept_only_where_there_are_phases(cli):
    assert sg.build_tables("gens:(1,2,3,4,5,6),(1,2)", method="fast").kept
    assert "needs no tables" in cli("tables", "build", "2x2", "--method", "fast").out
    with pytest.raises(sg.InputError, match="optimal or fast"):
        sg.build_tables("2x2", method="hand")
