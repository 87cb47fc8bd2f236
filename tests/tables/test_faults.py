"""Each kind of cached table, through each thing that can go wrong while it is built or kept."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from unittest.mock import Mock

import pytest
from policies import BUDGET, Fixed, fast, searched, size_of
from symmetric_puzzles import symmetric_puzzle

import slidegroup as sg
from slidegroup.runtime.cache import forget_all
from slidegroup.solvers.fast.settings import Settings
from slidegroup.solvers.words.solver import largest_tables
from slidegroup.tables.cosets.costs import coset_size
from slidegroup.tables.cosets.goals import coarse_goals
from slidegroup.tables.depths import stored_depths
from slidegroup.tables.sizes import stored_tables
from slidegroup.tables.store import cache

PUZZLE = symmetric_puzzle(1)
PATTERNS = size_of(PUZZLE, 3)
COSETS = coset_size(PUZZLE, max(coarse_goals(PUZZLE), key=lambda goal: goal.positions))
# How each kind is built, and a shortest solution that is found with it.
KINDS = {
    "depths": (
        lambda budget: stored_depths(PUZZLE, "to", budget).stored,
        lambda position: sg.depth_table(PUZZLE).path(position),
    ),
    "patterns": (
        lambda budget: stored_tables(PUZZLE, PATTERNS, budget).stored,
        lambda position: searched(position, Fixed(tiles=PATTERNS))[0],
    ),
    "cosets": (
        lambda budget: stored_tables(PUZZLE, COSETS, budget).stored,
        lambda position: searched(position, Fixed(tiles=COSETS))[0],
    ),
    "phases": (
        lambda budget: largest_tables(PUZZLE, budget),
        lambda position: fast(position, settings=Settings(table_positions=0)).path,
    ),
}
pytestmark = pytest.mark.parametrize("kind", KINDS)


@pytest.fixture(scope="module")
def start():
    return sg.depth_table(PUZZLE).sample(5, Random(0))


@pytest.fixture(autouse=True)
def folder(start, tmp_path, monkeypatch):
    monkeypatch.setenv("SLIDEGROUP_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "SMALLEST_KEPT", 0)
    forget_all()
    return tmp_path / "cache"


def build(kind, budget=BUDGET):
    KINDS[kind][0](budget)


def solves(kind, start):
    return len(KINDS[kind][1](start)) == 5


def forget(monkeypatch):
    """Go on as a new process would: tables in memory are known by the name of their folder."""
    forget_all()
    monkeypatch.setenv("SLIDEGROUP_CACHE", os.environ["SLIDEGROUP_CACHE"] + "/.")


def test_a_damaged_file_is_built_again(kind, start, folder, monkeypatch):
    build(kind)
    (path,) = folder.glob(f"sg-{kind}*")
    whole, half = path.read_bytes(), path.stat().st_size // 2
    for damaged in whole[:half], whole[:half] + bytes([whole[half] ^ 1]) + whole[half + 1 :]:
        forget(monkeypatch)
        path.unlink()
        path.write_bytes(damaged)
        assert solves(kind, start)
        assert path.read_bytes() == whole


def test_a_damaged_file_stops_counting_as_built(kind, folder, monkeypatch):
    path = cache.keep(KINDS[kind][0](BUDGET), BUDGET).path
    os.truncate(path, 100)
    forget(monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        build(kind, sg.Budget(progress=Mock(side_effect=KeyboardInterrupt)))
    assert not cache.on_disk(path.stem)
    build(kind)
    assert cache.on_disk(path.stem) and os.listdir(folder) == [path.name]


def test_ctrl_c_leaves_nothing_half_made(kind, start, folder):
    with pytest.raises(KeyboardInterrupt):
        build(kind, sg.Budget(progress=Mock(side_effect=KeyboardInterrupt)))
    assert not os.listdir(folder)
    assert solves(kind, start)


def test_what_a_kill_leaves_is_cleared_away(kind, start, folder, monkeypatch):
    build(kind)
    (path,) = folder.glob(f"sg-{kind}*")
    path.rename(folder / f".{path.name}.01234567.part")
    path.with_suffix(".lock").touch()
    forget(monkeypatch)
    stored = KINDS[kind][0](BUDGET)
    assert os.listdir(folder) == [path.name]
    path.rename(folder / f".{path.stem}.kept.01234567.part")
    assert [cache.keep(stored, BUDGET).path.name] == os.listdir(folder)


def test_a_full_disk_only_loses_the_file(kind, start, folder, monkeypatch):
    monkeypatch.setattr(Path, "replace", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
    assert solves(kind, start)
    assert not os.listdir(folder)


def test_a_folder_that_cannot_be_written_only_loses_the_file(kind, start, folder):
    # A file where the folder should be stops even the superuser.
    folder.touch()
    assert solves(kind, start)


def test_two_at_once_build_it_once(kind, start, folder, monkeypatch):
    monkeypatch.setattr(cache.store, "write", write := Mock(wraps=cache.store.write))
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(build, [kind] * 2))
    assert write.call_count == 1
    assert solves(kind, start)
