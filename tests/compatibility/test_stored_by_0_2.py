"""What version 0.2.0 wrote still opens: its new formats, and tables of its new kinds of puzzle."""

from pathlib import Path

import pytest

import slidegroup as sg
from slidegroup.solvers.optimal.checkpoint import Checkpoint
from slidegroup.solvers.optimal.heuristic import Databases, heuristic_for
from slidegroup.solvers.optimal.ida import search
from slidegroup.solvers.optimal.proof import Proof
from slidegroup.solvers.optimal.tree import Tree
from slidegroup.tables.index.bases import base_of
from slidegroup.tables.store import table_files

RELEASE = Path(__file__).with_name("0.2.0")
ALIKE, BUDGET = "board:a a b/b c _", sg.Budget(threads=1)
pytestmark = pytest.mark.usefixtures("copied")


def length_by(heuristic, position):
    """Of the first solution that a search meets."""
    return len(next(filter(None, Tree(heuristic, position, 0, BUDGET).solutions(10**7))))


def test_pattern_databases_of_alike_tiles_are_not_built_again(progress_of):
    puzzle = sg.read_puzzle(ALIKE)
    heuristic, lines = progress_of(lambda budget: heuristic_for(puzzle, 3, False, budget))
    assert lines == []
    assert length_by(heuristic, sg.apply(puzzle, "RRDLULD")) == 7


def test_a_catalogue_serves_with_every_view():
    (path,) = Path("cache").glob("sg-patterns2-*")
    puzzle = sg.read_puzzle("2x4")
    databases = Databases(puzzle, table_files.read(path, BUDGET), False, BUDGET)
    views, deepest = databases.views(puzzle.home), sg.read_position("_ 7 2 1/4 3 6 5")
    assert len(views) > 2
    assert {length_by(databases.heuristic([view]), deepest) for view in views} == {36}


def test_the_checkpoint_of_a_solve_resumes():
    position, proof = sg.read_position("8 6 7/2 5 4/3 _ 1"), Proof()
    mark = Checkpoint(position, position, proof).restore()
    assert (mark.bound, len(mark.path), proof.lower_bound) == (27, 13, 27)
    assert position.after(proof.best).is_solved
    assert len(next(search(position, proof, False, BUDGET, None))) == 31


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
