"""The papers' constructions: seeing a rule, M13's labellings, and the lettered cubes."""

from itertools import combinations, permutations

import pytest

import slidegroup as sg

LABELLINGS = ["m13", "m13:applet", "m13:cem"]


def test_the_lines_of_m13_join_each_pair_of_points_once(cli):
    (answer,) = cli("rule", "m13", "--json").answers
    pairs = [frozenset(pair) for line in answer["lines"] for pair in combinations(line, 2)]
    assert (len(answer["lines"]), len(pairs), len(set(pairs))) == (13, 78, 78)
    assert "13 lines:\n  1 2 6 12\n" in cli("rule", "m13").out


def test_a_rule_shows_edges_or_else_moves(cli):
    assert "15 edges:\n  0-1\n" in cli("rule", "swap:petersen").out
    assert "  0 to 1: (0 1)(2 6)" in cli("rule", "swap:petersen", "--moves").out
    assert "  r3: (1 3)" in cli("rule", "pancake4").out
    assert len(sg.rule("2x3").edges) == 7


@pytest.mark.parametrize("name", ["2x3", "m13-signed", "m13-dual", "skewb", "board:a _/_ b"])
def test_the_moves_that_are_shown_are_the_rules(name):
    board = sg.read_puzzle(name).one_hole
    for shown, move in zip(sg.rule(name).moves, board.moves(), strict=True):
        images = sg.Permutation(shown["cycles"], board.labels).images
        assert {(a, b) for a, b in enumerate(images) if a != b} == set(move.shifts)
    assert str(sg.rule(name))


@pytest.mark.parametrize(("source", "target"), list(permutations(LABELLINGS, 2)))
def test_relabelling_commutes_with_playing(source, target):
    walks = sg.scrambles(source, 1, walk=15, seed=1)
    position, path = next(walks), walks.path
    assert sg.relabel(position, target) == sg.apply(target, str(sg.relabel(path, target)))
    (third,) = {*LABELLINGS} - {source, target}
    assert sg.relabel(sg.relabel(path, third), target) == sg.relabel(path, target)
    assert sg.relabel(sg.relabel(position, target), source) == position


def test_the_command_relabels_as_the_blog_does(cli):
    words = ["apply", "m13:cem", "[0-11-7-9-8-3-0]", "--json", "--as"]
    assert cli(*words, "m13:applet").answers[0]["moves"] == "[0-3-8-2-6-5-0]"
    assert cli(*words, "m13").answers[0]["moves"] == "[3,8,2,6,5,13]"
    assert cli(*words, "swap:cube").status == 2


def test_any_dictionary_is_checked():
    path = sg.read_path("swap:cube-figure1", "[a,b,d,c,a]")
    cells = dict(zip("abcdefgh", range(8), strict=True))
    assert str(sg.relabel(path, "swap:cube", cells=cells)) == "[0,1,3,2,0]"
    for wrong in (cells | {"a": 1, "b": 0}, cells | {"a": 1}, None):
        with pytest.raises(sg.InputError):
            sg.relabel(path, "swap:cube", cells=wrong)


@pytest.mark.parametrize(
    ("figure", "path", "printed"),
    [
        (1, "[a, b, d, c, a]", "(b g c h d f e)"),
        (17, "[q, e, q, d, b, f, b, f, q]", "(d e)(a g b c)"),
        (17, "[q, f, q]", "(d e)(a b)"),
        (17, "[q, d, b, f, q]", "(f g b c e d a)"),
    ],
)
def test_the_papers_paths_can_be_typed_as_printed(figure, path, printed):
    assert sg.apply(f"swap:cube-figure{figure}", path).permutation == sg.Permutation(printed)
