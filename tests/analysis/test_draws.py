"""Distinct scrambles, against breadth-first search."""

from collections import Counter
from random import Random
from unittest.mock import Mock

import pytest
from plain import distances
from small_puzzles import each_puzzle

import slidegroup as sg
from slidegroup.analysis import levels
from slidegroup.tables.sweep import first_layers


@each_puzzle
def test_every_position_can_be_drawn_and_no_more(puzzle):
    truth = distances(puzzle)
    depth = (max(truth.values()) + 1) // 2
    layer = {position for position in truth if truth[position] == depth}
    assert set(sg.scrambles(puzzle, len(layer), depth=depth, distinct=True)) == layer
    table = sg.depth_table(puzzle)
    assert {p: d for d in range(table.radius + 1) for p in table.positions_at(d)} == truth
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(levels, "has_table", lambda _: False)
        assert set(sg.scrambles(puzzle, len(layer), depth=depth, distinct=True)) == layer
        assert set(sg.scrambles(puzzle, len(truth), distinct=True)) == set(truth)
        with pytest.raises(sg.InputError, match=f"only {len(layer)} different"):
            sg.scrambles(puzzle, len(layer) + 1, depth=depth, distinct=True)


def test_nearly_all_of_many_positions_are_drawn_from_a_table():
    puzzle = sg.read_puzzle("graph:complete7")
    assert set(sg.scrambles(puzzle, 5040, distinct=True)) == set(distances(puzzle))


@pytest.mark.parametrize("puzzle, count", [("8", 2), ("8", 6), ("15", 3)])
def test_each_way_of_drawing_is_uniform(puzzle, count):
    random, exist = Random(1), sg.depths(puzzle, max_depth=3).counts[3]
    made = (sg.scrambles(puzzle, count, depth=3, seed=random, distinct=True) for _ in range(150))
    firsts = Counter(map(next, made))
    assert len(firsts) == exist and max(firsts.values()) < 2 * 150 / exist


def test_the_command(cli):
    words = "scramble", 15, "--depth", 10, "--seed", 1, "--distinct", "--count"
    drawn = cli(*words, 1000)
    assert len(set(drawn.out.splitlines())) == 1000 and not drawn.err
    assert drawn.out == cli(*words, 1000).out
    assert {sg.solve(board).length for board in drawn.out.splitlines()[::100]} == {10}
    refused = cli(*words, 1949)
    assert (refused.status, refused.out) == (2, "") and "only 1,948 different" in refused.err
    assert "only 12 different" in cli("scramble", "2x2", "--count", 13, "--distinct").err
    assert "not uniform" in cli("scramble", 15, "--depth", 4).err
    assert cli("scramble", 8, "--depth", 4, "--json").answers[0]["uniform"]


def test_a_goal_decides_which_positions_look_different():
    drawn = list(sg.scrambles("8", 20, depth=7, goal="row", seed=1, distinct=True))
    assert len({position.relative_to(sg.read_goal("8", "row")) for position in drawn}) == 20
    assert {sg.solve(position, goal="row").length for position in drawn} == {7}


def test_walks_say_that_they_are_not_uniform_and_give_up(monkeypatch):
    monkeypatch.setattr(first_layers, "first_layers", Mock(side_effect=sg.OutOfMemory))
    drawn = sg.scrambles("15", 3, depth=1, distinct=True, seed=1)
    assert not drawn.uniform and next(drawn) != next(drawn)
    with pytest.raises(sg.OutOfTime, match="only 2 different"):
        next(drawn)


def test_without_distinct_they_are_the_seeds_single_scrambles():
    for depth in (None, 9):
        random = Random(5)
        singles = [sg.scramble("15", seed=random, depth=depth, goal="spiral") for _ in range(5)]
        assert list(sg.scrambles("15", 5, seed=5, depth=depth, goal="spiral")) == singles
