"""What version 0.1.0 wrote still opens."""

import json
import pickle
from pathlib import Path
from urllib.parse import parse_qsl

import httpx
import pytest

import slidegroup as sg

RELEASE = Path(__file__).with_name("0.1.0")
BOARDS = ["4 5 0/1 2 3", "2 1 3/4 5 0", "1 2 3/0 4 5"]
pytestmark = pytest.mark.usefixtures("copied")


def test_a_rule():
    puzzle = sg.read_puzzle("rule.toml")
    assert (puzzle.cells, puzzle.home) == (("a", "b", "c", "4"), 3)
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle == sg.read_puzzle(puzzle.name)
    assert str(sg.apply(puzzle, "in spin^3 out spin")) == "c a b _"


@pytest.mark.parametrize("line", (RELEASE / "links.jsonl").read_text().splitlines())
def test_a_link_and_the_routes(line):
    link, answers = json.loads(line)
    fields = dict(parse_qsl(link))
    with sg.serve(port=0) as server, httpx.Client(base_url=server.url, timeout=60) as client:
        for route, released in answers.items():
            asked = client.get(route) if route.endswith(("status", "gallery")) else None
            answer = json.loads((asked or client.post(route, json=fields)).text.splitlines()[-1])
            assert answer.keys() >= released.keys()
            assert all(answer[key] == value for key, value in released.items() if value is not None)


@pytest.mark.parametrize("name", ["census.csv", "census.jsonl"])
def test_a_census_resumes(name):
    graphs = ["C~", "DhC", "G?zTb_", "petersen"]
    rows = list(sg.census("swap", graphs, depth=True, output=name))
    assert [row.get("order") for row in rows] == ["1", None, "168", "181440"]
    assert Path(name).read_bytes().startswith((RELEASE / name).read_bytes())
    Path(name).write_bytes(Path(name).read_bytes().replace(b"v1-", b"v2-"))
    with pytest.raises(sg.InputError, match="another version"):
        list(sg.census("swap", graphs, depth=True, output=name))


@pytest.mark.parametrize("name", ["solves.csv", "solves.jsonl"])
def test_a_batch_resumes(name):
    answers = list(sg.solve_many("2x3", [*BOARDS, "1 2 3/4 0 5"], output=name))
    assert [answer.get("length") for answer in answers] == [21, None, 2, 1]
    assert Path(name).read_bytes().startswith((RELEASE / name).read_bytes())


def test_a_batch_with_a_goal_resumes():
    options = {"goal": "spiral", "method": "optimal", "output": "spiral.jsonl"}
    assert [answer["length"] for answer in sg.solve_many("8", ["283164705"], **options)] == [5]
    assert Path("spiral.jsonl").read_bytes() == (RELEASE / "spiral.jsonl").read_bytes()


def test_stale_tables_are_built_again_and_removed():
    (stale,) = Path("cache").glob("sg-patterns1-*")
    assert sg.build_tables("3x3", goal="row").contents == "3 pattern databases"
    assert not stale.exists()


def test_a_checkpoint_resumes(progress_of):
    depths, lines = progress_of(lambda b: sg.depths("2x3", checkpoint="2x3.checkpoint", budget=b))
    assert next(line for line in lines if line.startswith("Depth")).startswith("Depth 10")
    assert (sum(depths.counts), depths.counts[-3:]) == (360, (12, 6, 1))
