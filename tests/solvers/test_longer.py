"""Listing solutions: as they are found, the first few, and those a little longer."""

import json
import subprocess
import sys

import pytest

import slidegroup as sg

ENDLESS = "_ _ _ _/_ _ _ _/1 2 3 4/5 6 7 8"


def by_brute_force(start, longest):
    """Paths that pass no position twice, and have no two moves in a row that one could replace."""
    puzzle, found = start.puzzle, []

    def extend(moves, positions):
        if positions[-1].is_solved:
            found.append(moves)
        elif len(moves) < longest:
            for move in dict.fromkeys(puzzle.moves_from(positions[-1].place)):
                after = positions[-1].after(move)
                singles = puzzle.moves_from(moves[-1].source) if moves else ()
                is_merged = any(positions[-2].after(one).tiles == after.tiles for one in singles)
                if after not in positions and not is_merged:
                    extend((*moves, move), [*positions, after])

    extend((), [start])
    return sorted(found, key=len)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("name", "walk", "slack"),
    [
        ("3x3", 5, 6),
        ("2x2", 2, 1000),
        ("swap:prism", 3, 3),
        ("pancake5", 3, 2),
        ("m13", 2, 1),
        ("board:a a b/b _ _", 3, 2),
        ("board:1 2 ?/? ? ?", 6, 4),
        ("4x4", 6, 2),
    ],
)
def test_slack_gives_what_brute_force_gives(name, walk, slack, seed):
    start = sg.scramble(name, walk=walk, seed=seed)
    solutions = sg.shortest_solutions(start, slack=slack)
    shortest = solutions[0].length
    assert [each.path.moves for each in solutions] == by_brute_force(start, shortest + slack)
    assert all(each.optimal == (each.length == shortest) for each in solutions)


def test_a_longer_solution_wastes_no_turn_across_turns_that_commute():
    puzzle = sg.read_puzzle("gens:(1,2,3),(4,5,6)")
    solutions = sg.shortest_solutions(sg.apply(puzzle, "a b"), slack=3)
    assert [str(each.path) for each in solutions] == ["a' b'", "b' a'"]


@pytest.mark.parametrize("options", [["--first", 3], ["--slack", 8], ["--slack", 8, "--first", 3]])
def test_the_pieces_of_json_make_the_object_that_is_kept(options, cli, tmp_path):
    words = ["solve", "0 3/2 1\n1 2/3 0\n2 1/3 0\n1 2/0 3", "--all", *options]
    kept = [*words, "--output", tmp_path / "kept.csv"]
    assert cli(*words, "--json").answers == cli(*kept, "--json").answers
    assert cli(*words) == cli(*kept)
    assert "different options" in cli(*words[:3], "--output", tmp_path / "kept.csv").err


def test_the_first_few_of_billions():
    solutions = sg.shortest_solutions(ENDLESS, first=5)
    assert [each.length for each in solutions] == [16] * 5


def test_solutions_are_printed_as_they_are_found():
    command = [sys.executable, "-m", "slidegroup", "solve", ENDLESS, "--all", "--time-limit", "99"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        lines = [child.stdout.readline() for _ in range(100)]
        child.stdout.close()
    assert (child.returncode, len(lines[-1].split())) == (0, 16)


def test_a_list_that_is_cut_short_is_still_one_json_object(cli, ticking):
    sg.shortest_solutions(ENDLESS, first=1)
    ticking(0.001)
    outcome = cli("solve", ENDLESS, "--all", "--json", "--time-limit", 1, "--threads", 1)
    answer = json.loads(outcome.out)
    assert (outcome.status, answer["stopped"], answer["optimal"]) == (3, "time", True)
    assert len(answer["solutions"]) > 1
