import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from plain import distances

import slidegroup as sg
from slidegroup.api.solving import solve_many
from slidegroup.jobs import answers as answering

BOARDS = ["4 5 0/1 2 3", "1 2 3/4 5 0", "2 1 3/4 5 0", "1 2 3/0 4 5"]
both_formats = pytest.mark.parametrize("name", ["answers.csv", "answers.jsonl"])


def as_json(answers):
    return json.loads(json.dumps(list(answers)))


def test_every_route_gives_the_same_answers_in_order():
    depths = distances(sg.read_puzzle("2x3"))
    wanted = [depths.get(sg.read_position(board)) for board in BOARDS]
    with ThreadPoolExecutor(2) as threads:
        for options in ({}, {"budget": sg.Budget(seconds=600)}, {"executor": threads}):
            assert [found.get("length") for found in solve_many("2x3", BOARDS, **options)] == wanted


@both_formats
@pytest.mark.parametrize("options", [{}, {"every": True}, {"method": "hand"}], ids=str)
def test_a_cut_file_resumes_with_the_same_answers(name, options, tmp_path):
    path = tmp_path / name
    answers = as_json(solve_many("2x3", BOARDS, output=path, **options))
    assert answers == as_json(solve_many("2x3", BOARDS, **options))
    whole = path.read_bytes()
    for length in range(len(whole), 0, -len(whole) // 9):
        path.write_bytes(whole[:length])
        assert as_json(solve_many("2x3", BOARDS, output=path, **options)) == answers
        assert path.read_bytes() == whole


@both_formats
@pytest.mark.parametrize(
    ("boards", "options"),
    [
        (BOARDS[::-1], {}),
        (BOARDS, {"goal": "blank-first"}),
        (BOARDS, {"method": "fast"}),
        (BOARDS, {"letters": "hole"}),
        (BOARDS, {"budget": sg.Budget(seconds=9)}),
        (sg.read_positions("2x3", BOARDS, metric="multi"), {}),
    ],
)
def test_another_batch_is_refused(name, boards, options, tmp_path):
    list(solve_many("2x3", BOARDS, output=tmp_path / name))
    with pytest.raises(sg.InputError, match="cannot resume"):
        list(
            solve_many(
                sg.read_position(boards[0]).puzzle, boards, output=tmp_path / name, **options
            )
        )


def test_an_interrupted_answer_is_shown_but_not_kept(tmp_path, monkeypatch):
    path, real = tmp_path / "answers.jsonl", answering.solve

    def interrupted_on_the_second(start, *rest):
        if start.is_solved:
            raise sg.Cancelled("interrupted")
        return real(start, *rest)

    monkeypatch.setattr(answering, "solve", interrupted_on_the_second)
    for output in (None, path):
        answers = solve_many("2x3", BOARDS, output=output)
        assert [found.get("stopped") for found in answers] == [None, "interrupted"]
    assert len(path.read_text().splitlines()) == 1


def test_a_lone_position_that_lacked_memory_is_tried_again(tmp_path, monkeypatch):
    path = tmp_path / "answers.csv"
    with monkeypatch.context() as patch:
        patch.setattr(answering, "solve", Mock(side_effect=sg.OutOfMemory("too large")))
        assert [found["stopped"] for found in solve_many(BOARDS[0], output=path)] == ["memory"]
    assert [found["length"] for found in solve_many(BOARDS[0], output=path)] == [21]


def test_the_command_resumes_with_the_same_status(cli, tmp_path):
    command = ["solve", "2x3", "\n".join(BOARDS), "--output", tmp_path / "answers.csv"]
    first, again = cli(*command), cli(*command)
    assert first == again
    assert (first.status, first.out) == (1, cli(*command[:3]).out)


@both_formats
@pytest.mark.parametrize("style", [[], ["--json"]])
def test_the_command_keeps_every_solution_without_gathering_them(
    name, style, cli, tmp_path, monkeypatch
):
    gathered, streamed = tmp_path / f"gathered-{name}", tmp_path / name
    list(solve_many("2x3", BOARDS, slack=8, output=gathered))
    monkeypatch.setattr(answering, "within_memory", None)
    command = ["solve", "2x3", "\n".join(BOARDS), "--all", "--slack", 8, *style]
    assert cli(*command, "--output", streamed) == cli(*command)
    assert streamed.read_bytes() == gathered.read_bytes()
    assert cli(*command, "--output", streamed, "--json").answers == cli(*command, "--json").answers


@both_formats
def test_a_file_cut_at_any_byte_of_its_beginning_resumes(name, tmp_path):
    path = tmp_path / name
    list(solve_many("2x2", ["1 2/0 3"], output=path))
    whole = path.read_bytes()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        list(solve_many("2x2", ["1 2/0 3"], output=path))
        assert path.read_bytes() == whole


@both_formats
@pytest.mark.parametrize("rows_before", [0, 1, 2])
@pytest.mark.parametrize(
    "mine",
    [
        '{"position": "8 6 7/2 5 4/3 _ 1", "notes": "mine"}',
        '{"position": "1 2 3/4 5 _", "solvable": true, "notes": "mine"}',
        '{"position": "4 5 _/1 2 3", "solvable": true} and a remark',
        '{"position": "another, cut sh',
        "position,notes",
        "a note with no newline",
    ],
)
def test_a_line_that_the_job_did_not_write_is_never_cut_off(name, rows_before, mine, tmp_path):
    path = tmp_path / name
    if rows_before:
        list(solve_many("2x3", BOARDS[:rows_before], output=path))
    with path.open("a") as file:
        file.write(mine)
    before = path.read_bytes()
    with pytest.raises(sg.InputError, match="cannot resume"):
        list(solve_many("2x3", BOARDS[:2], output=path))
    assert path.read_bytes() == before


RULE = """version = 1
cells = ["{2}", "{3}", "3", "4"]
[[moves]]
name = "{0}"
cycles = "({2} {3} 3)"
[[moves]]
name = "{1}"
cycles = "({3} 3 4)"
"""
RENAMED = [
    ("p.g", "a := (1,2,3);\nb := (2,3,4);\n", "b := (1,2,3);\na := (2,3,4);\n"),
    ("p.toml", RULE.format("a", "b", 1, 2), RULE.format("b", "a", 1, 2)),
    ("p.toml", RULE.format("a", "b", 1, 2), RULE.format("c", "d", 1, 2)),
]


def as_first_version(path, problem):
    """Give a file's only row the stamp of v1, which knew no names."""
    puzzle = problem.puzzle
    text = f"{puzzle.fingerprint} {puzzle.notation} {problem} to {sg.apply(puzzle, '')}"
    rest, options, _ = path.read_text().rsplit("-", 2)
    digest = hashlib.sha256(text.encode()).hexdigest()[:10]
    ending = "\n" if path.suffix == ".csv" else '"}\n'
    path.write_text(f"{rest.removesuffix('v2')}v1-{options}-{digest}{ending}")


@both_formats
@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize(("file", "before", "after"), RENAMED)
def test_moves_are_not_resumed_under_other_names(name, is_old, file, before, after, tmp_path):
    path, definition = tmp_path / name, tmp_path / file
    definition.write_text(before)
    answers = as_json(solve_many(definition, "2 3 1 4", output=path))
    if is_old:
        as_first_version(path, sg.read_position(definition, "2 3 1 4"))
    assert as_json(solve_many(definition, "2 3 1 4", output=path)) == answers
    definition.write_text(after)
    with pytest.raises(sg.InputError, match="from different input"):
        list(solve_many(definition, "2 3 1 4", output=path))


@both_formats
@pytest.mark.parametrize("scrambles", ["U R l' b\nU R", "U R"])
def test_a_file_keeps_the_tips_of_a_pyraminx(name, scrambles, tmp_path):
    for _ in range(2):
        kept = solve_many("pyraminx", scrambles, output=tmp_path / name)
        assert list(kept) == list(solve_many("pyraminx", scrambles))
