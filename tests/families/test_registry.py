"""A new family, written by the recipe in CONTRIBUTING.md, has all that the others have."""

import importlib
import json
import pickle
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from threading import Event

import networkx as nx
import pytest

import slidegroup as sg
from slidegroup.families import registry
from slidegroup.families.graph import naturally_sorted
from slidegroup.families.slides import slides
from slidegroup.formats.puzzles import size_of_name
from slidegroup.pictures.geometry import geometry_of
from slidegroup.web.description import MOST_SHIFTS, playable_puzzle
from slidegroup.web.gallery import gallery

MANUAL = Path(__file__).parents[2] / "CONTRIBUTING.md"
RECIPE, NO_HOLE = re.findall(r"(?ms)^```python\n(.*?)^```", MANUAL.read_text())[:2]


@pytest.fixture(autouse=True)
def registered_for_one_test():
    yield
    registry.forget_registered()


@pytest.fixture
def hop(tmp_path, monkeypatch):
    (tmp_path / "hop.py").write_text(RECIPE)
    monkeypatch.syspath_prepend(tmp_path)
    family = importlib.import_module("hop").FAMILY
    sg.register_family(family)
    yield family
    del sys.modules["hop"]


def never_built(*given):
    raise AssertionError("it was built")


def test_a_registered_family_works_in_every_command(hop, cli, tmp_path):
    start = "2 1 3 4 5 6 _"
    assert cli("check", "hop7", start, "--json").answers[0]["solvable"]
    answer = cli("solve", "hop7", start, "--json").answers[0]
    same_graph = sg.read_puzzle(nx.relabel_nodes(nx.circulant_graph(7, [1, 2]), lambda v: v + 1))
    assert (answer["length"], answer["optimal"]) == (sg.solve(same_graph, start).length, True)
    counts = cli("depth", "hop7", "--json").answers[0]["counts"]
    assert (sum(counts), counts) == (5040, list(sg.depths(same_graph).counts))
    row = {"family": "hop", "name": "hop7", "description": "a ring of n cells"}
    assert cli("puzzles", "--json").answers[-1] == row
    assert "Hopping round a ring\n  hop7 " in cli("puzzles").out
    cli("draw", "hop7", start, "--output", str(tmp_path / "hop.svg"))
    assert (tmp_path / "hop.svg").read_text().count('class="piece"') == 6
    cli("play", "hop7", "--export", str(tmp_path / "hop.html"))
    assert '"title":"hop7"' in (tmp_path / "hop.html").read_text()
    assert "did you mean hop7?" in cli("group", "hpo7").err
    assert "the position is missing" in cli("check", "hop7").err


def test_a_family_with_no_hole_is_read_printed_and_drawn_as_a_grid(cli, tmp_path):
    exec(NO_HOLE, module := {})
    sg.register_family(module["FAMILY"])
    board = "13 1 2 3/4 6 7 8/5 10 11 12/9 14 15 16"
    assert str(sg.apply("loopover4", "R1 C1")) == board
    assert sg.read_position("loopover4", board.replace("/", "\n")) == sg.apply("loopover4", "R1 C1")
    assert ["4", "6", "7", "8"] in map(str.split, cli("check", "loopover4", board).out.splitlines())
    assert cli("solve", "loopover4", board, "--json").answers[0]["moves"] == "C1' R1'"
    assert [sg.loop_group(f"loopover{side}").name for side in (3, 4)] == ["A9", "S16"]
    assert sg.solve(sg.apply(sg.read_puzzle("loopover4", metric="multi"), "R1 R1")).length == 1
    centres = geometry_of(sg.read_puzzle("loopover4")).centres
    assert len({z.real for z in centres}) == len({z.imag for z in centres}) == 4


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"cells": "aab"}, "different names"),
        ({"cells": 0}, "cells"),
        ({"cells": 10**9}, "limit"),
        ({"grid": (2, 2)}, "do not fill"),
        ({"grid": 3}, "rows and the columns"),
        ({"generators": [[1, 0, 2]]}, "a dict"),
        ({"generators": {"a": [1, 2, 3]}}, "from 0 to 2"),
        ({"generators": {"a": "(1 4)"}}, "4"),
        ({"generators": {"a": "()"}}, "moves anything"),
        ({"metric": "quarter"}, "metric"),
    ],
)
def test_bad_generators_are_refused(changes, message):
    with pytest.raises(sg.InputError, match=message):
        sg.generated(**{"name": "mine", "cells": 3, "generators": {"a": "(1 2 3)"}} | changes)


def test_it_is_in_the_gallery(hop):
    (section,) = [each for each in gallery()["sections"] if each["heading"] == hop.title]
    assert (section["rule"], [card["puzzle"] for card in section["puzzles"]]) == (
        hop.rule,
        ["hop7"],
    )


def test_its_size_is_judged_before_it_is_built(hop):
    sg.register_family(replace(hop, build=never_built))
    with pytest.raises(sg.InputError, match="too large to play"):
        playable_puzzle("hop999999")
    with pytest.raises(sg.InputError, match="3,000,000 cells"):
        sg.read_puzzle("hop3000000")


def test_workers_that_never_registered_it_take_a_census_and_solve(hop):
    with sg.open_executor(sg.Budget(threads=2)) as executor:
        rows = list(sg.census("hop", ["hop5", "hop6", "hop4", "3x3"], executor=executor))
        assert executor.submit(sg.check, sg.scramble("hop6", seed=1)).result().solvable
    assert [row.get("name") for row in rows] == ["S4", "S5", None, None]
    assert "5 cells or more" in rows[2]["error"] and "not a name in" in rows[3]["error"]


def test_the_same_file_among_the_families_needs_no_other_change(tmp_path):
    # Other processes write these while they compile, and then rename or remove them.
    passing = shutil.ignore_patterns("*.pyc.*", "*.nb[ic]*", "tmp*")
    shutil.copytree(Path(sg.__file__).parent, tmp_path / "slidegroup", ignore=passing)
    (tmp_path / "slidegroup" / "families" / "hop.py").write_text(RECIPE)
    command = [sys.executable, "-m", "slidegroup", "group", "hop7", "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    assert json.loads(done.stdout)["name"] == "S6"


def test_a_rule_on_graphs_reads_every_form_of_graph(tmp_path):
    family = sg.Family(name="glide", title="Glides", rule="Slide.", reads="graph", build=slides)
    sg.register_family(family)
    (tmp_path / "square").write_text("a b\nb c\nc d\nd a")
    for given in (
        "cycle4",
        nx.cycle_graph(4),
        tmp_path / "square",
        [[1, 2], [2, 3], [3, 4], [4, 1]],
    ):
        assert sg.loop_group(sg.read_puzzle(given, rule="glide")).order == 3
    assert [row["order"] for row in sg.census("glide", ["C~", "cycle4"])] == ["6", "3"]
    with pytest.raises(sg.InputError, match="too large to play"):
        playable_puzzle("glide:complete1400")


def test_a_family_can_read_its_own_text_and_files(tmp_path):
    def strip(text):
        return sg.read_puzzle(f"1x{len(text.split())}")

    family = sg.Family(name="words", title="", rule="", reads="text", build=strip, suffixes=(".w",))
    sg.register_family(family)
    (path := tmp_path / "three.w").write_text("a b c")
    for given in ("words:a b c", f"words:{path}", str(path), path):
        assert len(sg.read_puzzle(given).cells) == 3


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": "Hop:"}, "lower case"),
        ({"name": "m13"}, "its own family"),
        ({"reads": "graph"}, "either a pattern"),
        ({"examples": {"skip7": ""}}, "not a name in"),
    ],
)
def test_a_bad_declaration_is_refused(hop, changes, message):
    with pytest.raises(sg.InputError, match=message):
        sg.register_family(replace(hop, **changes))


@pytest.mark.parametrize("family", registry.families(), ids=repr)
def test_a_declared_size_is_no_more_than_the_true_one(family):
    for name in pickle.loads(pickle.dumps(family)).listing():
        puzzle, (cells, shifts) = sg.read_puzzle(name), size_of_name(name)
        assert cells <= len(puzzle.cells)
        assert shifts <= sum(len(move.shifts) for move in puzzle.moves())


@pytest.mark.parametrize(
    "name", ["graph:k1400", "swap:bipartite(999,999)", "design:boolean7", "design:symplectic4-"]
)
def test_a_dense_board_with_few_cells_is_known_to_be_large(name):
    assert size_of_name(name)[1] > MOST_SHIFTS


@pytest.mark.parametrize(
    "name", ["graph:k1400", "graph:cycle1500000", "1400x1400", "design:boolean8"]
)
def test_building_a_huge_board_heeds_the_budget(name):
    (cancel := Event()).set()
    with sg.Budget(cancel=cancel).in_force(), pytest.raises(sg.Cancelled):
        sg.read_puzzle(name)


def test_names_are_sorted_across_runs():
    names = naturally_sorted(str(n * 7919 % 60_000) for n in range(70_000))
    assert len(names) == 60_000 and all(int(a) < int(b) for a, b in pairwise(names))
