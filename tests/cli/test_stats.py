"""`solve --stats`."""

import csv
import json

import pytest

import slidegroup as sg

ROSETTA = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"
KEYS = {"nodes", "seconds", "tables", "iterations"}


@pytest.fixture(autouse=True)
def no_proof_is_given_up_for_its_time(ticking):
    ticking(0.0001)


@pytest.mark.parametrize("threads", [1, 3])
def test_iterations_add_up_and_end_at_the_length(cli, threads):
    (answer,) = cli("solve", ROSETTA, "--stats", "--json", "--threads", threads).answers
    bounds = [each["bound"] for each in answer["iterations"]]
    assert bounds == sorted(set(bounds))
    assert bounds[-1] == answer["length"] == 52
    assert sum(each["nodes"] for each in answer["iterations"]) == answer["nodes"] >= 52
    assert "pattern databases" in answer["tables"][-1]


def test_a_straight_way_home_expands_one_node_a_move(cli):
    board = "1 2 3 4 5 6/7 8 9 10 11 12/0 13 14 15 16 17"
    lines = cli("solve", board, "--stats").out.splitlines()
    assert lines[-4].startswith("5 nodes expanded")
    assert [line.split() for line in lines[-2:]] == [["Bound", "Nodes"], ["5", "5"]]


def test_every_outcome_has_them_and_only_when_asked(cli):
    for arguments in (["2 1/3 0"], [ROSETTA, "--method", "hand"], [ROSETTA, "--time-limit", 0]):
        assert cli("solve", *arguments, "--stats", "--json").answers[0].keys() >= KEYS
        assert not cli("solve", *arguments, "--json").answers[0].keys() & KEYS


def test_a_csv_file_keeps_them_and_resumes(tmp_path):
    boards, output = [ROSETTA, "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15"], tmp_path / "answers.csv"
    first = list(sg.solve_many("15", boards, stats=True, output=output))
    again = list(sg.solve_many("15", boards, stats=True, output=output))
    assert json.dumps(again) == json.dumps(first)
    for row, answer in zip(csv.DictReader(output.read_text().splitlines()), first, strict=True):
        assert {key: json.loads(row[key]) for key in KEYS} == {key: answer[key] for key in KEYS}
    with pytest.raises(sg.InputError, match="cannot resume"):
        list(sg.solve_many("15", boards, output=output))
