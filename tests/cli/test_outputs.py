"""No command writes over what it reads."""

import os
import shutil
import sys
from pathlib import Path

import click
import pytest

import slidegroup as sg
from slidegroup.cli.main import COMMANDS, slidegroup
from slidegroup.cli.parsing import Output

EDGES, BOARD = "a,b\nb,c\nc,a\n", "1 2/0 3\n"
RULE = 'name = "mine"\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))


def refused(outcome):
    return (outcome.status, outcome.out, "would overwrite" in outcome.err) == (2, "", True)


@pytest.mark.parametrize(
    ("line", "name", "text"),
    [
        ("play {} --export {}", "mine.toml", RULE),
        ("play 2x2 {} --export {}", "board", BOARD),
        ("draw {} --output {}", "mine.toml", RULE),
        ("draw 2x2 --goal {} -o {}", "goal", BOARD),
        ("draw 2x2 --moves={} -o{}", "moves", "U"),
        ("draw design:{} -o {}", "lines", "1 2 3"),
        ("depth graph:{} --output {}", "e.csv", EDGES),
        ("depth swap:~/{} --plot {}", "e.svg", EDGES),
        ("depth graph:{} --checkpoint {}", "a:b:c:d", EDGES),
        ("solve 2x2 {} --output {}", "boards", ""),
        ("census swap {} --output {}", "graphs", ""),
    ],
)
@pytest.mark.parametrize("spelling", ["{}", "./{}", "nowhere/../{}", "{}/", "soft-{}", "hard-{}"])
def test_an_input_is_never_an_output(cli, line, name, text, spelling):
    Path(name).write_text(text)
    os.symlink(name, f"soft-{name}")
    os.link(name, f"hard-{name}")
    assert refused(cli(*line.format(name, spelling.format(name)).split()))
    assert refused(cli(*line.format(f"soft-{name}", spelling.format(name)).split()))
    assert Path(name).read_text() == text


@pytest.mark.parametrize("line", ["draw 2x2 -", "draw graph:-", "census swap -", "solve 2x2 -"])
def test_nor_is_the_file_on_standard_input(cli, monkeypatch, line):
    Path("board").write_text(BOARD)
    with open("board") as file:
        monkeypatch.setattr(sys, "stdin", file)
        assert refused(cli(*line.split(), "--output", "board"))
    assert Path("board").read_text() == BOARD


def test_standard_output_is_not_added_to_the_input(cli, monkeypatch):
    Path("graphs").write_text("C~\n")
    with open("graphs", "a") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", file)
        assert cli("census", "swap", "graphs").status == 2
    assert Path("graphs").read_text() == "C~\n"


@pytest.mark.parametrize("other", ["new.csv", "./new.csv", "link"])
def test_two_outputs_are_not_one_file(cli, other):
    os.symlink("new.csv", "link")
    assert refused(cli("depth", "2x2", "--output", "new.csv", "--checkpoint", other))
    assert os.listdir() == ["link"]


def test_other_files_are_still_written_over(cli):
    Path("board").write_text(BOARD)
    for output in ("hole", "hole", os.devnull):
        assert cli("draw", "2x2", "board", "--letters", "hole", "-o", output).status == 0
    assert Path("hole").read_text().startswith("<svg")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_for_a_file_to_write_is_declared_so(name):
    command = slidegroup.get_command(click.Context(slidegroup), name)
    for each in getattr(command, "commands", {name: command}).values():
        for option in each.params:
            if option.name in ("output", "export", "plot", "checkpoint"):
                assert isinstance(option.type, Output)


@pytest.mark.parametrize("name", ["kept.csv", "kept.json"])
@pytest.mark.parametrize("job", ["census swap C~ --threads 1", "solve 1230"])
@pytest.mark.parametrize(
    "line",
    [
        "depth 2x2 --output {}",
        "depth 2x2 --plot link.svg",
        "depth 2x2 --checkpoint {}",
        "draw 2x2 -o link.svg",
        "play 2x2 --export {}",
        "census graph C~ --threads 1 --output {}",
        "solve 1203 --output {}",
    ],
)
def test_the_results_of_a_job_are_never_replaced(cli, name, job, line):
    assert cli(*job.split(), "--output", name).status == 0
    os.symlink(name, "link.svg")
    results = Path(name).read_bytes()
    outcome = cli(*line.format(name).split())
    assert (outcome.status, outcome.out) == (2, "")
    with pytest.raises(sg.InputError, match="can be resumed"):
        sg.draw("2x2", output="link.svg")
    assert Path(name).read_bytes() == results


def test_nor_is_a_checkpoint(cli):
    shutil.copy(Path(__file__).parents[1] / "compatibility/0.1.0/2x3.checkpoint", "kept.csv")
    assert "can be resumed" in cli("depth", "2x2", "--output", "kept.csv").err


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o755])
@pytest.mark.parametrize("line", ["depth 2x2 --output out.csv", "draw 2x2 -o out.svg"])
def test_a_file_that_is_replaced_keeps_its_permissions(cli, line, mode):
    (path := Path(line.split()[-1])).write_text("old")
    path.chmod(mode)
    assert cli(*line.split()).status == 0
    assert (path.read_text() != "old", path.stat().st_mode & 0o777) == (True, mode)
