"""A puzzle's three parts, and the digest that names its stored files."""

import pickle

import pytest

import slidegroup as sg


@pytest.mark.parametrize(
    ("name", "options", "digest"),
    [
        ("8", {}, "aece7b3327782eca"),
        ("2x3", {"metric": "multi"}, "ee41cae7a4bec67e"),
        ("3x3", {"holes": 2}, "d02ba6c1ec97e81a"),
        ("1x1", {}, "e4e1de386b38aee4"),
        ("m13", {}, "cd6158e5ec6d7b3c"),
        ("m13-dual", {}, "65e2b40dd6e34ec3"),
        ("m13-signed", {}, "1f79d396f1727a90"),
        ("swap:cube", {}, "6fe48a02f441505d"),
        ("torus3x3", {}, "c97161d352080904"),
        ("board:a a/b _", {}, "8e1c2c289f54d178"),
        ("board:1 ?/? ?", {}, "eedf1668ce27951f"),
        ("board:1 2 3/4 @ 5/6 7 _", {}, "49191b8005591daf"),
        ("pancake5", {}, "8b1732e35cccacf6"),
        ("pancake2", {}, "343228b7d53c7d4e"),
        ("2x2x2", {}, "b890bba54003188c"),
        ("graph:theta0", {"holes": 3}, "685ae9f29b83fcae"),
    ],
)
def test_the_fingerprint_is_the_one_in_released_files(name, options, digest):
    assert sg.read_puzzle(name, **options).fingerprint.startswith(digest)


@pytest.mark.parametrize(
    ("name", "holes", "is_on_cells", "is_unique", "is_permutation", "is_classic"),
    [
        ("8", 1, True, True, True, True),
        ("torus3x3", 1, True, True, True, False),
        ("board:1 2 3/4 _ _", 2, True, True, False, False),
        ("board:a a/b _", 1, True, False, False, False),
        ("m13-signed", 1, False, True, True, False),
        ("m13-dual", 1, False, True, True, False),
        ("pancake4", 0, False, True, True, False),
        ("examples/rings.toml", 0, False, True, True, False),
    ],
)
def test_what_each_part_knows(name, holes, is_on_cells, is_unique, is_permutation, is_classic):
    puzzle = sg.read_puzzle(name)
    hole, goal = puzzle.hole, puzzle.goal
    assert (hole.count, hole.is_on_cells) == (holes, is_on_cells)
    assert (goal.is_unique, goal.is_permutation) == (is_unique, is_permutation)
    assert bool(puzzle.classic_grid) == is_classic
    places = range(puzzle.place_count)
    assert [hole.place_of(hole.points(place)) for place in places] == list(places)


def test_listed_moves_are_shared_between_goals_and_not_sent_to_other_processes():
    puzzle = sg.read_puzzle("9x9")
    size = len(pickle.dumps(puzzle))
    moves = list(puzzle.moves())
    assert puzzle.with_home(3).moves_from(0)[0] is moves[0]
    assert len(pickle.dumps(puzzle)) < 1.5 * size
    assert list(pickle.loads(pickle.dumps(puzzle)).moves()) == moves
