"""What version 0.2.0 wrote still opens."""

from pathlib import Path

import pytest
from policies import LONG, Fixed, searched

import slidegroup as sg
from slidegroup.solvers.optimal.checkpoint import Checkpoint
from slidegroup.solvers.optimal.proof import Proof
from slidegroup.tables.index.bases import base_of

RELEASE = Path(__file__).with_name("0.2.0")
ALIKE = "board:a a b/b c _"
pytestmark = pytest.mark.usefixtures("copied")


def test_the_checkpoint_of_a_solve_resumes():
    position, proof = sg.read_position("8 6 7/2 5 4/3 _ 1"), Proof()
    mark = Checkpoint(position, proof, 10).restore()
    assert (mark.bound, len(mark.path), proof.lower_bound) == (27, 13, 27)
    assert position.after(proof.best).is_solved
    assert len(searched(position, Fixed(tiles=3, **LONG))[0]) == 31


def test_a_count_on_disk_resumes(progress_of):
    depths, lines = progress_of(lambda budget: sg.depths("2x3", work="sweep", budget=budget))
    assert next(line for line in lines if line.startswith("Depth")).startswith("Depth 10")
    assert (sum(depths.counts), depths.counts[-3:]) == (360, (12, 6, 1))


def test_counts_are_indexed_as_the_release_indexed_them():
    """A count's folder or checkpoint opens only under the base whose checksum it carries."""
    released = {
        "2x2x2": 547951835,
        "skewb": 3773028534,
        "m13": 4289313642,
        "pancake7": 367669571,
        "swap:cube": 2320261905,
        ALIKE: 438607592,
    }
    assert {name: base_of(sg.read_puzzle(name)).checksum for name in released} == released


@pytest.mark.parametrize(
    ("name", "puzzle", "options"),
    [("pancakes.jsonl", ["pancake5"], ["--stats"]), ("two-holes.csv", ["2x3", "--holes", 2], [])],
)
def test_a_batch_resumes(name, puzzle, options, cli):
    boards = cli("scramble", *puzzle, "--count", 4, "--seed", 1).out
    assert len(cli("solve", *puzzle, boards, *options, "--output", name, "--json").answers) == 4
    assert Path(name).read_bytes().startswith((RELEASE / name).read_bytes())


def test_a_census_keeps_the_columns_that_it_began_with(ticking):
    ticking(0)
    name, timed = "timed-census.csv", sg.Budget(seconds=5)
    for _ in range(2):
        rows = sg.census("rectangle", ["2x2", "2x3", "2x4"], output=name, budget=timed)
        assert [row["order"] for row in rows] == ["3", "60", "2520"]
    assert Path(name).read_bytes().startswith((RELEASE / name).read_bytes())
