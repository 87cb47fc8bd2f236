"""The notation for alike tiles, wildcards, several holes and walls."""

import json
import re

import pytest

import slidegroup as sg

RATE = "R A T E/Y O U R/M I N D/P A L _"


@pytest.mark.parametrize(
    ("position", "goal"),
    [
        ("a b a/b a _", "a a a/b b _"),
        ("a b a\nb a _", "a a a\nb b _"),
        ("aba/ba_", "aaa/bb_"),
        ("A,B,A\r\nB,A,0\r\n", "a;a;a\nb;b;_"),
        ("a b a b a _", "a a a/b b _"),
        ([["a", "b", "a"], ["b", "a", None]], [["a", "a", "a"], ["b", "b", None]]),
        ("A hard one\na b a\nb a _\n", "Goal:\na a a\nb b _"),
        ("Start:\na b a\nb a _\n\nGoal:\na a a\nb b _", None),
        ('{"board": "a b a/b a _", "goal": "a a a/b b _"}', None),
    ],
)
@pytest.mark.parametrize("names", ["ab", "xy", ["red", "blue"], "12"])
def test_every_way_of_writing_alike_tiles(position, goal, names):
    def renamed(value):
        if isinstance(value, list):
            return [renamed(part) for part in value]
        for old, new in zip("abAB", [*names, *map(str.upper, names)], strict=True):
            value = value and re.sub(rf"(?<![a-z]){old}(?![a-z]| hard)", new, value)
        return value

    verdict = sg.check(renamed(position), goal=renamed(goal))
    a, b = "ab" if position == "aba/ba_" else names
    assert (str(verdict.position), str(verdict.goal)) == (
        f"{a} {b} {a}/{b} {a} _",
        f"{a} {a} {a}/{b} {b} _",
    )


@pytest.mark.parametrize(
    ("position", "goal", "solved"),
    [
        ("2 1 3/4 5 6/7 _ _", None, "1 2 3/4 5 6/7 _ _"),
        ("2 0 1\n3 0 4", None, "1 2 3/4 _ _"),
        ("1 4 3/5 @ 7/2 6 _", None, "1 2 3/4 @ 5/6 7 _"),
        ("_ 8 6/1 @ 2/3 7 4", None, "1 2 3/4 @ 6/7 8 _"),
        ("@ 1 2\n@ _ 3\n4 _ 5", "blank-first", "@ _ _/@ 1 2/3 4 5"),
        ("2 1 3/4 _ _", "_ 1 2/3 4 _", "_ 1 2/3 4 _"),
        ("2 1 3/4 5 _", "1 2 ?/? ? ?", "1 2 ?/? ? ?"),
        ("2 1 3/4 _ _", "1 2 ?/? ? _", "1 2 ?/? ? _"),
        ("2 1 3/4 5 _", "fringe", "1 2 3/4 ? ?"),
        ("O X N/Y _ _", "N O ?/? ? ?", "N O ?/? ? ?"),
        ("1 2 1/3 @ 2/_ 3 1", "1 1 2/1 @ 2/3 3 _", "1 1 2/1 @ 2/3 3 _"),
    ],
)
def test_the_goal_that_is_meant(position, goal, solved):
    verdict = sg.check(position, goal=goal)
    assert str(verdict.goal) == solved
    assert sg.read_position(verdict.position.puzzle, str(verdict.position)) == verdict.position


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["1 2 3/4 0 6/7 8 0"], "tile 5 is missing"),
        (["1 2 3/4 4 6/7 8 0"], "--goal"),
        (["1 2 3/4 4 6/7 8 0", "--goal", "row"], "tile 4 is repeated"),
        (["1 2 3/4 4 6/7 8 0", "--goal", "1 2 3/? ? ?/? ? ?"], "tile 4 is repeated"),
        (["1 2 3/4 5 6/7 8 0", "--goal", "1 2 3/4 4 6/7 8 0"], "too few of 4"),
        (["red red blue/blue tan _", "--goal", "red blue blue/blue tan _"], "too few of blue"),
        (["a a b/b _ _", "--goal", "a a b/b c _"], "2 holes"),
        (["a a b/a b _", "--goal", "a a ?/? ? ?"], "too many of a"),
        (["a a b/a b _", "--goal", "a a/b _"], "4 cells"),
        (["m13", "_ 2 3 4 5 6 7 8 9 10 11 12 _"], "only plain slides"),
        (["swap:cube", "(1 2)", "--holes", 2], "only plain slides"),
        (["1 @ 2/3 @ _"], "cut the board in two"),
        (["1 @ 2/3 4 _", "--goal", "@ 1 2/3 4 _"], "walls never move"),
        (["1 2 3/4 @ 5/6 9 _"], "no tile 5 or 9"),
        (["8", "1 2 3/4 5 6/7 8 _", "--holes", 2], "has one hole"),
        (["8", "(1 2)", "--holes", 9], "room for 1 to 8"),
        (["8", "(1 2)", "--holes", 2, "--hole", 1], "give a goal"),
        (["torus3x3", "(1 2)", "--holes", 2, "--metric", "multi"], "two pushes"),
        (["board:a a/b", "(1 2)"], "rows of equal length"),
        (["board:a a/b b", "(1 2)"], "write a hole as _"),
        (["8", "(1 2)", "--goal", "rwo"], "there is no goal rwo"),
    ],
)
def test_refusals(arguments, cause, cli):
    outcome = cli("check", *arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


@pytest.mark.parametrize(
    "board",
    [RATE, "1 2 3/4 @ 5/6 7 _", "1 2 3/4 _ _", "a a ?/? ? ?", "1 2/3 _", '"a b" "?"/_ "a b"'],
)
def test_a_board_is_named_by_its_solved_position(board, tmp_path):
    puzzle = sg.read_puzzle(f"board:{board}")
    assert puzzle.name == f"board:{board}"
    (tmp_path / "board.txt").write_text(board.replace("/", "\n"))
    assert sg.read_puzzle(f"board:{tmp_path / 'board.txt'}").tile_names == puzzle.tile_names
    position = sg.scramble(puzzle, seed=1)
    assert sg.read_position(puzzle.name, str(position)) == position


@pytest.mark.parametrize(
    ("name", "goal"),
    [
        ("m13", "a a a a b b b b c c c c _"),
        ("m13", "1 2 ? ? ? ? ? ? ? ? ? ? ?"),
        ("m13-signed", "a a' a b b b ? ? ? ? ? ? _"),
        ("m13-dual", "1 2 3" + " ?" * 23),
        ("swap:cube", "_ p p p q q q q"),
        ("graph:theta0", "p _ q q _ r ?"),
        ("torus2x3", "a a @/b b _"),
        ("pancake5", "a a b b ?"),
    ],
)
def test_scrambles_read_back_with_their_goal(name, goal, cli):
    boards = cli("scramble", name, "--goal", goal, "--count", 4, "--seed", 1).out
    outcome = cli("check", name, boards, "--goal", goal, "--json")
    assert [answer["solvable"] for answer in outcome.answers] == [True] * 4
    assert sg.check(name, boards.splitlines()[0], goal=sg.read_goal(name, goal))


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize(
    ("name", "position", "goal"),
    [
        ("3x3", "2 1 3/4 5 6/7 _ _", "1 2 3/4 5 6/7 _ _"),
        ("2x3", "b _ a/_ a b", "a a b/b _ _"),
        ("3x3", "2 3 5/1 @ 7/_ 4 6", "1 2 3/4 @ 5/6 7 _"),
        ("torus2x3", "2 1 3/4 _ 5", "1 2 3/4 5 _"),
    ],
)
def test_apply_reads_solutions_back(name, position, goal, metric, cli):
    options = ["--goal", goal, "--metric", metric, "--json"]
    (answer,) = cli("solve", name, position, "--method", "fast", *options).answers
    assert ("slides" in answer) == ("path" not in answer) == (position.count("_") > 1)
    for moves in (json.dumps(answer), answer["moves"]):
        assert (
            cli("apply", name, moves, "--from", position, *options).answers[0]["position"] == goal
        )


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("7-4", "no hole on 7"),
        ("8-9", "another hole"),
        ("8-1", "no move leads"),
        ("R", "R is no cell"),
    ],
)
def test_an_illegal_slide(moves, cause, cli):
    assert cause in cli("apply", "8", moves, "--holes", 2).err


def test_a_batch_with_slides_resumes(tmp_path):
    def answers():
        found = sg.solve_many("2 1/_ _\n_ 1/2 _", method="fast", output=tmp_path / "rows.csv")
        return json.dumps(list(found), sort_keys=True)

    assert '"slides": [["' in answers() == answers()


@pytest.mark.parametrize("boards", [["a b/_ z", "_ b/a z"], ["a b _ z", "_ b a z"]])
@pytest.mark.parametrize(("puzzle", "goal"), [("board:a b/? _", None), ("2x2", "a b/? _")])
def test_a_list_of_positions_is_no_row_of_tiles_that_a_wildcard_would_take(puzzle, goal, boards):
    assert [answer["length"] for answer in sg.solve_many(puzzle, boards, goal=goal)] == [1, 2]
