"""What a solve of hours needs: a solution in hand, progress, and resuming where it stopped."""

import math
from dataclasses import replace
from itertools import count
from random import Random
from threading import Event

import pytest
from policies import BUDGET, LONG, Fixed, heuristic_for, searched, size_of

import slidegroup as sg
from slidegroup.runtime.cache import forget_all
from slidegroup.solvers import choice
from slidegroup.solvers.bounds import lower_bound
from slidegroup.solvers.optimal.checkpoint import Mark
from slidegroup.solvers.optimal.policy import USUAL, Policy
from slidegroup.solvers.optimal.proof import Proof
from slidegroup.solvers.optimal.solver import solve_optimally
from slidegroup.solvers.optimal.tree import Tree
from slidegroup.tables.store.cache import in_memory

SAVING = Fixed(tiles=2, seconds_between_saves=0, diving_shares=(), **LONG)


@pytest.fixture(autouse=True)
def _own_folder(monkeypatch, tmp_path):
    monkeypatch.setattr("slidegroup.solvers.optimal.checkpoint.cache_folder", lambda: tmp_path)


def stopped_after(reports, position, proof, policy=SAVING):
    """A search's solution, or None if it is still at work after so many lines of progress."""
    cancel, lines = Event(), count(1)

    def note(line, _share):
        if line.startswith("No solution") and next(lines) == reports:
            cancel.set()

    budget = sg.Budget(threads=1, cancel=cancel, progress=note)
    try:
        return searched(position, policy, budget=budget, proof=proof)[0]
    except sg.Cancelled:
        return None


def test_prefixes_come_in_lexicographic_order():
    position = sg.scramble("4x4", seed=1)
    tree = Tree(heuristic_for(position.puzzle, 2), position, 70, BUDGET)
    paths = tree.prefixes(13).tolist()
    assert len(paths) > 5000
    assert paths == sorted(paths)


@pytest.mark.parametrize("name", ["3x3", "graph:petersen", "m13"])
def test_a_search_that_is_often_stopped_still_ends_optimally(name, tmp_path):
    """Each run has other tables and other shares, and is too short for one whole iteration."""
    table, random, runs = sg.depth_table(name), Random(0), 0
    position, solution = table.sample(table.radius, random), None
    while solution is None:
        tiles, runs = random.choice([1, 2]) + (name == "m13"), runs + 1
        policy = replace(SAVING, tiles=tiles, prefixes_a_share=random.choice([1, 2, 4]))
        solution = stopped_after(9, position, proof := Proof(), policy)
        assert proof.lower_bound <= table.radius
        assert len(list(tmp_path.glob("sg-proof1-*"))) == 1
        assert runs < 100
    assert runs > 2
    assert len(solution) == table.radius


@pytest.mark.parametrize("policy", [SAVING, Fixed(tiles=5), USUAL], ids=["long", "short", "table"])
def test_a_checkpoint_goes_by_whatever_route_the_solve_ends(policy, tmp_path):
    position, other = (sg.depth_table("3x3").sample(depth, Random(0)) for depth in (31, 30))
    assert stopped_after(20, position, Proof()) is stopped_after(20, other, Proof()) is None
    assert len(list(tmp_path.glob("sg-proof1-*"))) == 2
    assert len(solve_optimally(position, BUDGET, Proof(), None, policy).moves) == 31
    assert len(list(tmp_path.glob("sg-proof1-*"))) == 1


@pytest.mark.parametrize("work", ["Building 5", "looking for one of", "looking for a short one"])
def test_a_search_goes_on_without_the_work_that_runs_out_of_memory(work, tmp_path, monkeypatch):
    class Growing(Policy):
        def tables(self, puzzle, current, *_):
            return size_of(puzzle, 5 if current else 3)

    def fail(line, _share):
        if work in line:
            failures.append(line)
            raise sg.OutOfMemory("the estimate was too low")

    monkeypatch.setenv("SLIDEGROUP_CACHE", str(tmp_path))
    position, proof, failures = sg.read_position("8 6 7/2 5 4/3 _ 1"), Proof(seek=id), []
    policy = Growing(least_dive_width=0, least_seeking_seconds=0, **LONG)
    (moves,) = searched(position, policy, False, sg.Budget(threads=1, progress=fail), None, proof)
    assert (len(moves), len(failures)) == (31, 1)
    assert proof.tables[-1].startswith("5-3" if work == "looking for one of" else "3-3-2")


@pytest.mark.parametrize("length", [2, 3, 4])
def test_a_mark_passes_only_what_lies_wholly_before_it(length):
    position = sg.scramble("4x4", seed=1)
    heuristic = heuristic_for(position.puzzle, 2)
    marks, prefixes = (Tree(heuristic, position, 80, BUDGET).prefixes(n) for n in (3, length))
    for path in marks.tolist():
        before = [each[:3] <= path and each != path[:2] for each in prefixes.tolist()]
        mark = Mark(80, False, tuple(path), 2, 0.5)
        assert mark.passed(prefixes) == sum(before)


def test_a_checkpoint_keeps_the_best_and_serves_only_its_own_position(tmp_path):
    table = sg.depth_table("3x3")
    deep, near = (table.sample(depth, Random(0)) for depth in (31, 12))
    best = table.path(deep).moves
    assert stopped_after(20, deep, first := Proof(best=best)) is None
    (file,) = tmp_path.glob("sg-proof1-*")
    assert len(stopped_after(0, near, Proof())) == 12
    assert stopped_after(1, deep, second := Proof()) is None
    assert (tuple(second.best), second.lower_bound >= first.lower_bound) == (best, True)
    file.write_bytes(file.read_bytes().replace(b'"lower_bound": 2', b'"lower_bound": 9'))
    assert len(stopped_after(0, deep, Proof())) == 31


@pytest.mark.parametrize("detour", [0, 2])
def test_a_solution_in_hand_spares_the_last_iteration_only_if_shortest(detour):
    position = sg.scramble("4x4", seed=3, depth=30)
    shortest = sg.solve(position, method="optimal").path.moves

    def seek(_budget):
        forget_all()
        proof.offer((shortest[0], shortest[0].inverse())[:detour] + shortest)

    proof, policy = Proof(seek=seek), replace(SAVING, least_seeking_seconds=0)
    assert len(searched(position, policy, proof=proof)[0]) == proof.lower_bound == 30
    assert max(proof.iterations) == 28 + detour
    assert in_memory(size_of(position.puzzle, 2).name)


def test_the_search_for_a_solution_in_hand_ends_at_one_of_the_proved_length(ticking):
    ticking(0.01)
    position = sg.scramble("5x5", seed=2, depth=40)
    assert lower_bound(position, math.inf) < 40
    proof, budget = Proof(lower_bound=40), sg.Budget(seconds=600, threads=1).started()
    solution = choice.solve(position, None, "fast", budget, None, proof)
    assert (solution.length, solution.optimal) == (40, True)
    assert budget.seconds_left > 300


def test_progress_has_the_bound_the_best_and_the_time_left():
    table, lines = sg.depth_table("3x3"), []
    position = table.sample(31, Random(0))
    budget = sg.Budget(threads=1, progress=lambda *line: lines.append(line))
    proof = Proof(best=table.path(position).moves)
    searched(position, replace(SAVING, seconds_before_forecast=0), budget=budget, proof=proof)
    (line, _), *_, (_, share) = (each for each in lines if "under 27" in each[0] and each[1])
    assert line.startswith("No solution under 27 moves, one of 31; about ")
    assert line.endswith(" in all")
    assert "about about" not in line
    assert 0.8 < share <= 1
