"""Every answer about random puzzles, against a plain search that shares no code with slidegroup.

`scripts/random_puzzles 10000` runs so many. It sets `SLIDEGROUP_RANDOM_PUZZLES` to one range of
seeds at a time, such as `500:1000`. A test's number is its seed, so `-k "faces-plain-10]"` repeats
one. The tests named `public` use only the public interface.

Most puzzles are small enough to list every board. Those of the tests named `large` are not, and are
judged by a plain stabiliser chain, by their first layers, and by replaying each solution.
"""

import math
import os
import pkgutil
from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple
from unittest import mock

import oracle
import pytest
from policies import LONG, SHARED, Fixed
from random_puzzles import (
    KINDS,
    LARGE_KINDS,
    MARKINGS,
    SYMMETRIC_KINDS,
    position_of,
    random_board,
    random_goal,
    wandered,
)

import slidegroup as sg
from slidegroup.groups.chain import Chain
from slidegroup.model.position import solved
from slidegroup.solvers import choice
from slidegroup.solvers.bounds import lower_bound
from slidegroup.solvers.fast.settings import Settings
from slidegroup.solvers.optimal.policy import Policy
from slidegroup.solvers.optimal.solver import shortest
from slidegroup.tables.cosets.costs import coset_size
from slidegroup.tables.cosets.goals import coarse_goals
from slidegroup.tables.sweep.classes import ClassCount, can_count_classes
from slidegroup.tables.sweep.first_layers import ListCount

SMALL_KINDS = KINDS | SYMMETRIC_KINDS
EVERY_KIND = [*SMALL_KINDS, *LARGE_KINDS]
SEEDS = os.getenv("SLIDEGROUP_RANDOM_PUZZLES", str(2 * len(EVERY_KIND)))
SEEDS = range(*map(int, SEEDS.split(":")))
MOST_BOARDS, LARGE_BOARDS, MOST_SOLUTIONS = 21_000, 3000, 200


class Route(NamedTuple):
    """A way through the solvers: what to replace, and a function that is then sure to run."""

    method: str
    patches: dict
    runs: str = ""
    # The size of the tree of moves that it may be asked to search.
    paths: float = math.inf
    threads: int = 1


# Everything that this file knows of slidegroup's routes stands between here and `Case`.
NO_TABLE = {"tables.sweep.costs.depth_table_seconds": lambda *_: math.inf}
NO_DATABASES = {"tables.patterns.costs.partition_sizes": lambda *_: []}


def with_settings(**changes):
    settings = Settings(table_positions=0, usual_seconds=0.005, **changes)
    return {"solvers.choice.solve": partial(choice.solve, settings=settings)}


def following(policy):
    def steered(position, budget, proof, executor, *_, every):
        return shortest(position, budget, proof, executor, policy, every=every)

    return {"solvers.optimal.solver.shortest": steered, "solvers.choice.shortest": steered}


def databases_of(tiles, **options):
    return NO_TABLE | following(Fixed(tiles=tiles, **options))


ALWAYS_TABLE = NO_DATABASES | following(Policy(plain_seconds=0, small_table_seconds=math.inf))
IDA, SUBTREES = "solvers.optimal.ida.search", "solvers.optimal.sharing.search_share"
FORCED = {
    "table": Route("optimal", ALWAYS_TABLE, "tables.depths.depth_table"),
    **{f"ida{n}": Route("optimal", databases_of(n), IDA, 1e7) for n in range(1, 8)},
    "shared": Route("optimal", databases_of(1, **SHARED), SUBTREES, 1e6, threads=2),
    "planned": Route("optimal", databases_of(2, **LONG), "solvers.optimal.plans.Chooser", 1e4),
    "plain": Route(
        "optimal", NO_TABLE | NO_DATABASES, "solvers.optimal.solver.search_plainly", 1e4
    ),
    "beam": Route("fast", with_settings(), "solvers.fast.improvement.rounds"),
    "construct": Route(
        "fast", with_settings(search_cells=0, search_points=0), "solvers.fast.solver.construct"
    ),
}


@dataclass
class Case:
    """A puzzle and a goal, with the true distance of every board that can be solved."""

    seed: int
    rule: oracle.Rule
    puzzle: sg.Puzzle
    goal_boards: list
    goal: sg.Position | None
    to_goal: dict

    def starts(self, paths=math.inf, count=4):
        """Boards at several depths, up to the greatest at which so many paths leave one."""
        random, layers = Random(self.seed), {}
        fan = sum(len(self.rule.steps(b)) for b in islice(self.to_goal, 20))
        fan /= min(20, len(self.to_goal))
        for board, depth in self.to_goal.items():
            if depth * math.log(fan) <= math.log(paths):
                layers.setdefault(depth, []).append(board)
        depths = [*sorted(random.choices(list(layers), k=count)), max(layers)]
        return list(dict.fromkeys(random.choice(layers[depth]) for depth in depths))

    def position(self, board):
        position = position_of(self.rule, self.puzzle, board)
        assert tuple(position.listing()) == self.rule.shown(board)
        return position

    def steps(self, path):
        """A path as the oracle tells it, which does not know how a generator's powers are named."""
        is_named = not self.puzzle.generators
        return tuple((move.name * is_named, *sorted(move.shifts)) for move in path.moves)

    def judge(self, board, solution):
        """It must lead to the goal, and claim no more than is true."""
        shortest = self.to_goal[board]
        assert self.played(board, solution.path) in self.goal_boards
        assert solution.lower_bound <= shortest <= solution.length
        assert not solution.optimal or solution.length == shortest

    def played(self, board, path):
        for step in self.steps(path):
            board = self.rule.steps(board)[step]
        return board

    def check_solutions(self, route, count=4):
        budget = sg.Budget(threads=route.threads)
        for board in self.starts(route.paths, count):
            position = self.position(board)
            solution = sg.solve(position, goal=self.goal, method=route.method, budget=budget)
            self.judge(board, solution)
            if route.method != "optimal":
                continue
            assert solution.optimal
            ways = list(
                islice(oracle.shortest_ways(self.rule, board, self.to_goal), MOST_SOLUTIONS)
            )
            if len(ways) < MOST_SOLUTIONS:
                every = sg.shortest_solutions(position, goal=self.goal, budget=budget)
                assert sorted(self.steps(each.path) for each in every) == sorted(ways)


def random_case(kind, marking, seed, folder):
    random, most = Random(seed), MOST_BOARDS // (1 if marking == "plain" else 8)
    while True:
        rule, puzzle = MARKINGS[marking](random, *SMALL_KINDS[kind](random, folder))
        boards, goal = random_goal(random, rule, puzzle)
        try:
            to_goal = oracle.distances(boards, rule.predecessors, most)
        except oracle.TooMany:
            continue
        return Case(seed, rule, puzzle, boards, goal, to_goal)


def large_case(kind, marking, seed):
    """Only the boards near the goal have their distance."""
    random = Random(seed)
    rule, puzzle = MARKINGS[marking](random, *LARGE_KINDS[kind](random))
    radius = int(math.log(LARGE_BOARDS, max(2, len(rule.arrows))))
    near = oracle.distances(rule.goals, rule.predecessors, math.inf, radius)
    return Case(seed, rule, puzzle, rule.goals, None, near)


def case_numbered(seed):
    """Every kind plain, and then twice with the other markings taking turns."""
    turn, kind = divmod(seed, len(EVERY_KIND))
    return EVERY_KIND[kind], list(MARKINGS)[turn % 3 and 1 + (turn + kind) % 2], seed


def fixture_of(kinds):
    cases = [case for case in map(case_numbered, SEEDS) if case[0] in kinds]
    return pytest.fixture(scope="module", params=cases, ids="{0[0]}-{0[1]}-{0[2]}".format)


@fixture_of(SMALL_KINDS)
def case(request, tmp_path_factory):
    return random_case(*request.param, tmp_path_factory.getbasetemp())


@fixture_of(LARGE_KINDS)
def large(request):
    return large_case(*request.param)


def test_public_verdicts(case):
    random = Random(case.seed)
    for board in [*case.starts(), *(random_board(random, case.rule) for _ in range(12))]:
        position = case.position(board)
        assert sg.check(position, goal=case.goal).solvable == (board in case.to_goal)
        if board not in case.to_goal:
            with pytest.raises(sg.Unsolvable):
                sg.solve(position, goal=case.goal)


@pytest.mark.parametrize("method", ["optimal", "auto", "fast", "hand"])
def test_public_solutions(case, method):
    case.check_solutions(Route(method, {}), count=30 if method == "optimal" else 4)


@pytest.mark.parametrize("direction", ["to", "from"])
def test_depths_and_order(case, direction):
    rule = case.rule
    neighbours = rule.predecessors if direction == "to" else rule.successors
    true = oracle.distances(rule.goals, neighbours, math.inf)
    counts = oracle.layer_sizes(true.values())
    closed = [depth for board, depth in true.items() if rule.empty(board) == rule.holes]
    depths = sg.depths(case.puzzle, direction=direction)
    assert list(depths.counts) == counts
    assert list(depths.closed_counts) == [closed.count(depth) for depth in range(len(counts))]
    if len(set(rule.solved)) == len(rule.solved) - max(0, rule.solved.count(oracle.HOLE) - 1):
        assert sg.loop_group(case.puzzle).order == len(closed) or len(rule.goals) > 1
    deepest = {rule.shown(board) for board, depth in true.items() if depth == depths.radius}
    antipodes = {tuple(position.listing()) for position in depths.antipodes}
    assert antipodes <= deepest and len(antipodes) == min(len(deepest), 1000)
    assert list(sg.depths(case.puzzle, direction=direction, max_depth=3).counts) == counts[:4]
    if can_count_classes(case.puzzle):
        by_classes = ClassCount(case.puzzle, direction, None, sg.Budget()).run()
        assert by_classes[:2] == (counts, list(depths.closed_counts))
    assert ListCount(case.puzzle, direction, 5, sg.Budget()).run().counts == counts[:6]
    table = sg.depth_table(case.puzzle, direction=direction)
    for board in Random(case.seed).choices(list(true), k=10):
        assert table.depth(case.position(board)) == true[board]


def test_no_bound_overestimates(case):
    for board in case.starts(count=30):
        position = case.position(board).relative_to(case.goal or solved(case.puzzle))
        assert lower_bound(position) <= case.to_goal[board]


def test_public_scrambles(case):
    depths = {case.rule.shown(board): depth for board, depth in case.to_goal.items()}
    assert tuple(sg.scramble(case.puzzle, seed=case.seed, goal=case.goal).listing()) in depths
    depth = Random(case.seed).choice(list(depths.values()))
    scrambled = sg.scramble(case.puzzle, seed=case.seed, goal=case.goal, depth=depth)
    assert depths[tuple(scrambled.listing())] == depth


def force(route, monkeypatch):
    for name, value in route.patches.items():
        monkeypatch.setattr(f"slidegroup.{name}", value)


@pytest.mark.parametrize("name", FORCED)
def test_forced_solutions(case, name, monkeypatch):
    force(FORCED[name], monkeypatch)
    case.check_solutions(FORCED[name])


def test_coset_tables(case, monkeypatch):
    """Only a puzzle with no hole and several orbits has any, such as each `symmetric` one."""
    puzzle = (case.goal or solved(case.puzzle)).target_puzzle
    if goals := coarse_goals(puzzle):
        goal = Random(case.seed).choice(goals)
        route = Route("optimal", databases_of(coset_size(puzzle, goal)), paths=1e6)
        force(route, monkeypatch)
        case.check_solutions(route)


def test_large_groups_and_verdicts(large):
    rule, random = large.rule, Random(large.seed)
    points = range(len(rule.solved))
    chain = Chain(len(points), [tuple(a.images.get(p, p) for p in points) for a in rule.arrows])
    assert sg.loop_group(large.puzzle).order == chain.order
    numbers = {label: number for number, label in enumerate(rule.solved)}
    for exchanges in 0, 1, 1, 2:
        board = list(wandered(random, rule, 200))
        for a, b in (random.sample(points, 2) for _ in range(exchanges)):
            board[a], board[b] = board[b], board[a]
        is_solvable = sg.check(large.position(tuple(board))).solvable
        assert is_solvable or exchanges
        if not rule.marks:
            assert is_solvable == (tuple(map(numbers.get, board)) in chain)


def test_large_first_layers(large):
    counts = oracle.layer_sizes(large.to_goal.values())
    assert list(sg.depths(large.puzzle, max_depth=len(counts) - 1).counts) == counts


def test_large_solutions(large, monkeypatch):
    force(FORCED["beam"], monkeypatch)
    (*_, near), far = large.starts(), wandered(Random(large.seed), large.rule, 500)
    large.judge(near, sg.solve(large.position(near), method="fast"))
    solution = sg.solve(large.position(far), method="fast")
    assert large.played(far, solution.path) in large.goal_boards


@pytest.mark.parametrize("name", FORCED)
def test_a_forced_route_is_taken(name, monkeypatch):
    route = FORCED[name]
    force(route, monkeypatch)
    target = f"slidegroup.{route.runs}"
    monkeypatch.setattr(target, spy := mock.Mock(wraps=pkgutil.resolve_name(target)))
    sg.solve("4 5 _/1 2 3", method=route.method, budget=sg.Budget(threads=route.threads))
    assert spy.called
