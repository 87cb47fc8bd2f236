"""`solve`, `apply` and `scramble`, as a user meets them."""

import pytest

import slidegroup as sg
from slidegroup.solvers import choice
from slidegroup.solvers.solution import Found, replayed

ROSETTA = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"
LOYD = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"


def test_the_readme_board_has_two_shortest_solutions(cli):
    (answer,) = cli("solve", ROSETTA, "--all", "--json").answers
    assert (answer["length"], answer["optimal"], answer["lower_bound"]) == (52, True, 52)
    assert len({solution["moves"] for solution in answer["solutions"]}) == 2
    for solution in answer["solutions"]:
        assert sg.apply("15", solution["moves"], start=ROSETTA).is_solved


def test_text_draws_the_board_and_states_the_goal(cli):
    lines = cli("solve", "1 2 3/4 0 6/7 5 8", "--letters", "hole").out.splitlines()
    assert lines[2].split() == ["4", "_", "6"]
    assert lines[4:7] == [
        "Goal: blank-last (1 2 3/4 5 6/7 8 _)",
        "2 moves, proved shortest.",
        "  DR",
    ]


@pytest.mark.parametrize("threads", [1, 3])
def test_many_positions_are_answered_in_order(cli, threads):
    boards = "\n".join(["867254301", "123456870", "123456708"] * 3)
    outcome = cli("solve", "8", boards, "--json", "--threads", threads)
    assert [answer.get("length") for answer in outcome.answers] == [31, None, 1] * 3
    assert outcome.status == 1


def test_an_unsolvable_position_is_never_searched(monkeypatch):
    monkeypatch.setattr(choice, "solve_optimally", None)
    with pytest.raises(sg.Unsolvable, match="odd"):
        sg.solve(LOYD, method="optimal")


def test_a_stopped_search_gives_its_bound_and_best_solution(cli, ticking):
    ticking(0.002)
    position = sg.scramble("6x6", seed=1)
    outcome = cli("solve", position, "--method", "optimal", "--time-limit", 0.3, "--json")
    (answer,) = outcome.answers
    assert (outcome.status, answer["stopped"], answer["optimal"]) == (3, "time", False)
    assert 100 < answer["lower_bound"] < answer["length"]
    assert sg.apply("6x6", answer["moves"], start=position).is_solved


def test_auto_marks_what_it_has_not_proved(cli):
    outcome = cli("solve", sg.scramble("2x20", seed=1))
    assert outcome.status == 0
    assert "not proved shortest" in outcome.out
    assert "--method optimal" in outcome.out


def test_little_memory_means_smaller_tables():
    position = sg.scramble("15", depth=30, seed=2)
    assert sg.solve(position, method="optimal", budget=sg.Budget(memory=300_000)).length == 30


@pytest.mark.parametrize("name", ["1x1", "1x7", "6x1", "2x2", "swap:tetrahedron"])
@pytest.mark.parametrize("method", ["auto", "optimal", "fast", "hand"])
def test_degenerate_puzzles(cli, name, method):
    positions = cli("scramble", name, "--count", 4, "--seed", 0).out
    outcome = cli("solve", name, positions, "--method", method, "--json")
    assert (outcome.status, len(outcome.answers)) == (0, 4)


def test_a_wrong_answer_is_never_returned():
    start, goal = sg.read_position("1 2/0 3"), sg.read_position("1 2/3 0")
    (right,) = sg.solve(start).path.moves
    forged = right._replace(shifts=(*right.shifts, (0, 0)))
    for found in (Found([], 0), Found([right], 2), Found([forged], 1)):
        with pytest.raises(AssertionError):
            replayed(start, goal, found)


def test_scrambles_repeat_with_their_seed(cli):
    first, second, other = (
        cli("scramble", "m13", "--count", 5, "--seed", s).out for s in (7, 7, 8)
    )
    assert first == second != other
    assert len(set(first.splitlines())) == 5
    assert cli("check", "m13", first).status == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "8", "1 2 3/4 5 5/7 8 0"], "5"),
        (["solve", "8", "1 2 3 0"], "9"),
        (["solve", "nonesuch", "1 0"], "nonesuch"),
        (["solve", "867254301", "--time-limit", "-1"], "time limit"),
        (["solve", "867254301", "--time-limit", "nan"], "time limit"),
        (["solve", "867254301", "--threads", "0"], "threads"),
        (["solve", "867254301", "--memory", "lots"], "lots"),
        (["solve", "867254301", "--all", "--method", "fast"], "--all"),
        (["solve", "m13", "()", "--metric", "multi"], "rectangle"),
        (["apply", "swap:cube", "[0,7]"], "7"),
        (["group", "swap:theta0"], "degree 2"),
        (["group", "graph:C`"], "not connected"),
        (["depth", "2x2", "--max-depth", "-1"], "-1"),
        (["solve", "0321", "--all", "--first", 10**22], "--first must be a whole number from 1 to"),
        (["solve", "0321", "--all", "--first", 0], "--first must be a whole number from 1 to"),
        (["solve", "0321", "--all", "--slack", 1_000_001], "from 0 to 1,000,000"),
        (["sequences", "2x2", "--moved", 2_000_001], "from 1 to 2,000,000"),
        (["sequences", "2x2", "--moved", 3, "--max-length", 1_000_001], "from 0 to 1,000,000"),
        (["sequences", "2x2", "--moved", 3, "--first", 10**22], "--first must"),
        (["scramble", "2x2", "--walk", 50_000_001], "from 0 to 50,000,000"),
        (["scramble", "2x2", "--count", 10**22], "--count must"),
        (["scramble", "2x2", "--depth", -1], "0 or more"),
        *(
            (["rule", name], "the limit is")
            for name in ("57x57x57", "burnt-pancake2237", "lrx100001", "wreath50002", "globe1x1600")
        ),
    ],
)
def test_bad_input_gets_one_message(cli, arguments, cause):
    outcome = cli(*arguments)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err
