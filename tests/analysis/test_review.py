"""Reviews, against breadth-first search and against solving every position afresh."""

from itertools import accumulate
from random import Random

import pytest
from plain import distances
from showcase import random_walk
from small_puzzles import each_puzzle

import slidegroup as sg


def positions(start, path):
    return list(accumulate(path.moves, lambda p, move: p.after([move]), initial=start))


@each_puzzle
def test_every_kind_of_puzzle_agrees_with_a_plain_search(puzzle):
    start = sg.scramble(puzzle, seed=1)
    game = sg.review(start, path := random_walk(start, 25, Random(1)))
    met = positions(start, path)
    assert game.optimal and list(game.distances) == [distances(puzzle)[p] for p in met]
    assert sum(lost for _, lost in game.mistakes) == 25 + game.distances[-1] - game.shortest
    for made, position in enumerate(met):
        assert len(line := game.line(made)) == game.distances[made]
        assert position.after(line.moves).is_solved


@pytest.mark.parametrize("metric, goal, depth", [("single", "spiral", 24), ("multi", None, 9)])
def test_searches_cut_short_by_a_known_line_give_true_distances(metric, goal, depth):
    puzzle = sg.read_puzzle("4x4", metric=metric)
    scramble = random_walk(sg.apply(puzzle, "", goal=goal), depth, Random(2))
    start = sg.apply(puzzle, scramble, goal=goal)
    game = sg.review(start, path := random_walk(start, 20, Random(3)), goal=goal)
    lengths = [sg.solve(p, goal=goal, method="optimal").length for p in positions(start, path)]
    assert game.optimal and not game.solved and list(game.distances) == lengths


def test_what_is_not_proved_is_marked_and_has_a_line(cli, ticking):
    ticking(0.0002)
    walk = random_walk(sg.apply("6x6", ""), 1000, Random(1))
    start, moves = sg.apply("6x6", walk), str(list(map(int, reversed(walk.places))))
    game = sg.review(start, moves, budget=sg.Budget(seconds=0.3))
    assert game.solved and not game.optimal and not game.proved[0] and game.proved[-1]
    assert start.after(game.line().moves).is_solved
    assert len(game.line()) == game.shortest < game.length
    assert "? is not proved" in cli("review", start, moves, "--time-limit", 0.3).out


def test_the_command(cli):
    (answer,) = cli("review", 8, "1 2 3/4 _ 6/7 5 8", "RLDR", "--letters=hole", "--json").answers
    assert answer["distances"] == [2, 3, 2, 1, 0] and answer["solved"] and answer["optimal"]
    assert answer["mistakes"] == [{"move": 1, "played": "R", "lost": 2, "line": "DR"}]
    assert "1 mistake cost 1 move" in cli("review", "1 2 3/_ 4 5", "LL", "--metric=multi").out
    assert "not solved: 1 more" in cli("review", "b a/_ a", "L", "--goal", "b _/a a").out
    assert cli("review", "2 1/3 _", "R").status == 1
    illegal = cli("review", "1 2/3 _", "RDD")
    assert illegal.status == 2 and "move 3" in illegal.err
    assert cli("review", "1 2/3 _").status == 2


def test_too_long_a_game_is_refused_before_it_is_played():
    start = sg.read_position("15", "()")
    unplayable = sg.Path(start.puzzle, start.place, start.puzzle.moves_from(15)[:1] * 625_001)
    with pytest.raises(sg.InputError, match="the limit is 10,000,000"):
        sg.review(start, unplayable)


def test_a_path_of_another_puzzle_is_refused():
    with pytest.raises(sg.InputError, match="another puzzle"):
        sg.review("1 2 3/4 5 _", sg.read_path(sg.read_puzzle("2x3", metric="multi"), "R2"))
