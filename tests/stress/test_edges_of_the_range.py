"""The smallest puzzles, sizes where packed integers overflow, limits, and threads."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import slidegroup as sg
from slidegroup.formats import words
from slidegroup.formats.graphs import checks
from slidegroup.formats.graphs import reader as edge_lists
from slidegroup.groups import listing
from slidegroup.runtime import limits
from slidegroup.solvers.bounds import lower_bound

RULES = sorted(map(str, (Path(__file__).parents[2] / "examples").glob("*.toml")))
CHAIN = "".join(f"{n} {n + 1}\n" for n in range(50))
TINY = [["1x1"], ["1x5"], ["2x2"], ["swap:tetrahedron"], ["graph:@"], ["graph:a-b,"]]
TINY += [[shape, "--hole", "1", "--metric", "multi"] for shape in ("1x1", "4x1", "2x2")]


@pytest.mark.parametrize("given", TINY + [[rule] for rule in RULES if "rings" not in rule])
def test_every_command_on_a_tiny_puzzle(cli, tmp_path, given):
    puzzle, *options = given
    position = cli("scramble", *given, "--seed", 1, "--json").answers[0]["position"]
    for command, *rest in [
        *(("solve", position, "--method", m) for m in ("auto", "optimal", "fast", "hand")),
        ("solve", position, "--all"),
        ("check", position, "--explain"),
        ("draw", position, "--solve", "--output", tmp_path / "a.svg"),
        ("play", position, "--export", tmp_path / "a.html"),
        ("scramble", "--depth", 0),
        ("group",),
        ("depth", "--joint"),
        ("symmetry", "--paths"),
        ("crib",),
    ]:
        outcome = cli(command, puzzle, *rest, *options)
        assert (command, outcome.status, outcome.err) == (command, 0, "")


@pytest.mark.parametrize("shape", ["7x9", "8x8", "5x13", "15x17", "16x16", "2x129"])
def test_depths_round_64_and_256_cells(shape):
    counts = sg.depths(shape, max_depth=2).counts
    assert counts == ((1, 2, 3) if shape == "2x129" else (1, 2, 4))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["group", "graph:a-b"], "put a comma after it"),
        (["group", "1x2000001"], "2,000,000"),
        (["group", "graph:complete3163"], "5,000,000"),
        (["apply", "8", "[9,8,9]^25000001"], "50,000,000"),
        (["symmetry", "graph:cycle1001"], "1,000"),
        (["symmetry", "design:boolean7"], "1,000,000"),
        (["crib", "graph:cycle65"], "64 cells"),
        (["draw", "200x201", "--output", "a.svg"], "40,000"),
        (["play", "50x51", "--export", "a.html"], "2,500"),
        (["play", "1x500", "--metric", "multi", "--export", "a.html"], "300,000"),
    ],
)
def test_just_past_a_limit(cli, tmp_path, monkeypatch, arguments, said):
    monkeypatch.chdir(tmp_path)
    outcome = cli(*arguments)
    assert outcome.status == 2
    assert said in outcome.err


@pytest.mark.parametrize(
    ("module", "limit", "amount", "arguments"),
    [
        (words, "LINES", 4, ["check", "1 2\n\n\n3 0\n"]),
        (words, "WORDS_IN_A_LINE", 7, ["check", "2x2", "1, 2, 3, 0"]),
        (limits, "NESTING", 3, ["check", "[[[1,2,3,0]]]"]),
        (limits, "PATH_MOVES", 6, ["apply", "8", "[9,8,9]^3"]),
        (checks, "EDGES", 4, ["group", "graph:0 1\n1 2\n2 3\n3 0\n"]),
        (checks, "EDGES", 50, ["group", "graph:" + CHAIN]),
        (checks, "EDGES", 50, ["group", "graph:source target\n" + CHAIN]),
    ],
)
def test_a_limit_is_exact(cli, monkeypatch, module, limit, amount, arguments):
    monkeypatch.setattr(module, limit, amount)
    assert cli(*arguments).status == 0
    monkeypatch.setattr(module, limit, amount - 1)
    outcome = cli(*arguments)
    assert (outcome.status, "limit" in outcome.err) == (2, True)


def test_far_too_many_edges_are_refused_unread(cli, monkeypatch):
    monkeypatch.setattr(edge_lists, "EDGES", 20)
    monkeypatch.delattr("slidegroup.formats.graphs.reader.parse_lists")
    assert "50 lines of edges" in cli("group", "graph:" + CHAIN).err


@pytest.mark.parametrize(("limit", "amount"), [("ELEMENT_LIMIT", 168), ("ENTRY_LIMIT", 168 * 8)])
def test_the_limit_on_listing_is_exact(monkeypatch, limit, amount):
    monkeypatch.setattr(listing, limit, amount)
    assert sg.symmetry("swap:cube").depth_preserving_inner == 6
    monkeypatch.setattr(listing, limit, amount - 1)
    report = sg.symmetry("swap:cube")
    assert report.depth_preserving_inner is None
    assert "is 167" in report.left_out[-1]


def test_threads_agree_with_one_thread():
    def study(name, seed):
        position = sg.scramble(name, seed=seed)
        lengths = [sg.solve(position, method=method).length for method in ("optimal", "fast")]
        return lengths, sg.depths(name).counts, sg.group_report(name).text(), sg.draw(position)

    names = ["4x2", "swap:wagner", "graph:wheel7"] * 4
    with ThreadPoolExecutor(8) as threads:
        together = list(threads.map(study, names, range(len(names))))
    assert together == list(map(study, names, range(len(names))))


def test_a_short_time_limit_cuts_the_work_on_a_bound():
    position = sg.scramble("graph:cycle300", seed=1)
    bounds = [lower_bound(position, seconds) for seconds in (0, 0.01, 100)]
    assert 0 < bounds[0] < bounds[1] < bounds[2] == lower_bound(position)
