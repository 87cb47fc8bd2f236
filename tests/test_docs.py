"""The manual's examples run, and what it mentions exists."""

import doctest
import json
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import textwrap
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from programs import installed
from starlette.testclient import TestClient

import slidegroup as sg

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@each_page
def test_python_examples(page, ticking):
    # An example with a time limit needs that limit to be reached, but not too soon.
    if re.search(r"seconds=\d", page.read_text()):
        ticking(0.002)
    assert not doctest.testfile(str(page), module_relative=False).failed
    names = {"__name__": "example"}
    for block in re.findall(r"(?ms)^```python\n(.*?)^```", page.read_text()):
        if ">>>" not in block:
            exec(block, names)


@each_page
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text())
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@each_page
def test_commands_after_a_prompt_print_what_is_shown(page, cli):
    transcripts = r"(?m)^    \$ (slidegroup )?(.*)\n((?:    [^$].*\n)*)"
    for is_ours, command, shown in re.findall(transcripts, page.read_text()):
        if not is_ours:
            for word in re.findall(r"nauty-\w+", command):
                installed(word)
            subprocess.run(command, shell=True, check=True)
            continue
        outcome, wanted = cli(*shlex.split(command)), textwrap.dedent(shown)
        printed = outcome.out or outcome.err
        assert outcome.status == ("Unsolvable" in shown)
        assert doctest.OutputChecker().check_output(wanted, printed, doctest.ELLIPSIS), printed


@each_page
def test_every_command_has_the_flags_that_it_is_shown_with(page, cli):
    for line in re.findall(r"(?m)(?:^ *|\| |`)slidegroup ([a-z][^|`#\n]*)", page.read_text()):
        words = line.split()
        if flags := [word for word in words if re.fullmatch(r"--?[a-z][\w-]*", word)]:
            usage = cli(*words[: 1 + (words[0] == "tables")], "--help").out
            assert set(flags) <= set(re.findall(r"-[\w-]+", usage)), line


def test_the_tutorial_shows_the_example_rule():
    (rule,) = re.findall(r"(?s)```toml\n(.*?)```", (ROOT / "docs" / "tutorial.md").read_text())
    assert Path("examples/trapdoor.toml").read_text().endswith(rule)


def test_the_readmes_commands_do_what_their_comments_say(cli):
    lines = re.findall(r"(?m)^    \./slidegroup (.*?) +# (.*)", (ROOT / "README.md").read_text())
    assert len(lines) > 5
    for command, comment in lines:
        if not command.startswith("play"):
            outcome = cli(*shlex.split(command))
            assert outcome.status == ("unsolvable" in comment)
            for figure in re.findall(r"\d[\d,]*\d|\d", comment):
                assert figure in outcome.out


@pytest.fixture
def example(monkeypatch, capsys):
    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(f"examples/{name}")
        return capsys.readouterr().out

    return run


def test_the_lecturer(example):
    assert "15 classes; 432" in example("lecture.py", "class")
    assert "4 4,2970,0,0,0,0,0,0,1188,1782,0,0" in Path("class/classes.csv").read_text()
    assert len(list(Path("class").iterdir())) == 5


def test_the_researcher(example):
    assert "is C3, of order 3" in example("new_rule.py", "examples/trapdoor.toml", "trapdoor.g")
    assert "G := Group(" in Path("trapdoor.g").read_text()


def test_the_games_author(example):
    levels = [json.loads(line) for line in example("levels.py", "24", "1000").splitlines()]
    assert len({str(level["rows"]) for level in levels}) == 1000
    for level in levels[::50]:
        assert sg.solve(level["rows"]).length == 24
        swap = {"_": level["hint"], level["hint"]: "_"}
        assert sg.solve([[swap.get(t, t) for t in row] for row in level["rows"]]).length == 23


@pytest.mark.parametrize("name", sg.__all__)
def test_each_name_has_an_example_and_is_in_the_manual(name):
    # A type that only names a result has its example in the function that returns it.
    value = getattr(sg, name)
    assert ">>>" in value.__doc__ or (isinstance(value, type) and value.__doc__)
    assert f"`{name}`" in (ROOT / "docs" / "library.md").read_text()


def test_the_games_author_is_told_how_many_boards_exist(example):
    with pytest.raises(SystemExit, match="only 4 different positions"):
        example("levels.py", "2", "5")


def test_the_hint_service(ticking):
    with TestClient(runpy.run_path("examples/hints.py")["app"]) as client:
        ticking(0)
        board = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 0, 11], [13, 14, 15, 12]]
        answer = client.post("/hint", json=board).json()
        assert (answer["tile"], answer["length"], answer["optimal"]) == ("11", 2, True)
        for wrong in ("examples/hints.py", ["examples/hints.py"], [[1, 2]], board[::-1], [0] * 900):
            assert client.post("/hint", json=wrong).status_code in (400, 413)


def test_the_sylow_subgroups_of_the_plane_group(example):
    printed = example("sylow.py")
    assert "27 Sylow 2-subgroups, of order 16" in printed
    assert "4 Sylow 3-subgroups, of order 27" in printed


def test_the_mixing_time_of_the_cube(example):
    """The chances are carried forward again here, move by move, with no graph or matrix."""
    cube, steps = sg.read_puzzle("swap:cube"), 0
    after = cache(lambda position: [*map(position.after, cube.moves_from(position.place))])
    chances = {sg.apply(cube, ""): 1.0}
    while sum(max(0, chance - 1 / 1344) for chance in chances.values()) > 1 / 4:
        onward, steps = Counter(), steps + 1
        for position, chance in chances.items():
            onward[position] += chance / 2
            onward.update(dict.fromkeys(after(position), chance / 6))
        chances = onward
    assert (
        f"1,344 positions, the lazy walk comes within 1/4 of uniform in {steps} steps"
        in example("mixing.py")
    )
