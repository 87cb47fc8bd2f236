"""What version 0.3.0 wrote still opens."""

from pathlib import Path

import pytest

import slidegroup as sg

RELEASE = Path(__file__).with_name("0.3.0")
pytestmark = pytest.mark.usefixtures("copied")


@pytest.mark.parametrize(
    ("puzzle", "options", "saved", "depth"),
    [
        ("burnt-pancake4", {}, {"checkpoint": "sweep.checkpoint"}, 3),
        ("3x3x3", {}, {"checkpoint": "cube-classes.checkpoint"}, 2),
        ("swap:pappus", {"direction": "from"}, {"checkpoint": "swap-classes.checkpoint"}, 3),
        (sg.read_puzzle("5x5", holes=2), {}, {"checkpoint": "list.checkpoint"}, 3),
        ("lrx12", {"goal": "a a a a a a b b b b b b"}, {"work": "sweep"}, 3),
    ],
)
def test_each_kind_of_count_goes_on_from_its_depth(puzzle, options, saved, depth, progress_of):
    options = options | {"max_depth": depth + 2}
    depths, lines = progress_of(lambda budget: sg.depths(puzzle, budget=budget, **options, **saved))
    first = next(line for line in lines if line.startswith("Depth"))
    assert first.startswith(f"Depth {depth + 1}:")
    assert depths == sg.depths(puzzle, **options)


@pytest.mark.parametrize(
    ("name", "puzzle", "boards", "options", "lengths"),
    [
        ("pyraminx.jsonl", "pyraminx", ["R U l", "L' B", "U"], {}, [2, 2, 1]),
        ("cubes.csv", "3x3x3", ["R U", "M2", "F"], {}, [2, 2, 1]),
        (
            "slack.jsonl",
            "2x3",
            ["1 2 3/_ 4 5", "2 1 3/4 5 _", "1 2 3/4 _ 5"],
            {"every": True, "slack": 2},
            [2, None, 1],
        ),
    ],
)
def test_a_batch_resumes(name, puzzle, boards, options, lengths):
    answers = sg.solve_many(puzzle, boards, output=name, **options)
    assert [answer.get("length") for answer in answers] == lengths
    assert Path(name).read_bytes().startswith((RELEASE / name).read_bytes())


def test_a_census_resumes():
    lines = ["(1,2,3,4),(1,2)", "(1,2,3,4,5),(2,5)(3,4)", "(1,2,3)"]
    rows = sg.census("gens", lines, depth=True, output="census.csv")
    assert [row["name"] for row in rows] == ["S4", "D10", "C3"]
    assert Path("census.csv").read_bytes().startswith((RELEASE / "census.csv").read_bytes())
