"""Each kind of count in memory saves itself, and goes on from there."""

import errno
import os
from pathlib import Path
from threading import Event
from unittest.mock import Mock

import pytest

import slidegroup as sg
from slidegroup.tables.store import checkpoints, table_files

TWO_COLOURS = sg.read_puzzle("lrx20").amended(marks=tuple("ab" * 10))
# A puzzle, the depth and the memory of its count, and the format of that count's checkpoint.
COUNTS = {
    "sweep": ("2x4", None, None, "sweep1"),
    "one-way": ("swap:petersen", None, None, "sweep1"),
    "wildcards": (sg.read_goal("8", "fringe").target_puzzle, None, None, "sweep1"),
    "first-sweeps": ("2x4", 15, None, "sweep1"),
    "classes": (TWO_COLOURS, None, 3_000_000, "classes1"),
    "first-classes": ("5x5", 12, None, "classes1"),
    "list": (sg.read_puzzle("5x5", holes=2), 11, None, "list1"),
}
EACH = pytest.mark.parametrize("kind", COUNTS)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SLIDEGROUP_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(checkpoints, "SECONDS", {"cache": 0, "file": 0})
    monkeypatch.setattr(checkpoints, "PATIENCE", 0)
    return tmp_path / "cache"


def run(kind, stop=None, **options):
    """The result, or None if it is cancelled at the depth `stop`; and the depths that it began."""
    puzzle, max_depth, memory, _ = COUNTS[kind]
    cancel, begun = Event(), []

    def watch(line, _share):
        if line.startswith("Depth") and line.endswith("positions"):
            begun.append(int(line.split()[1].rstrip(":")))
            if begun[-1] == stop:
                cancel.set()

    budget = sg.Budget(memory=memory, cancel=cancel, progress=watch)
    try:
        return sg.depths(puzzle, budget=budget, **{"max_depth": max_depth} | options), begun
    except sg.Cancelled:
        return None, begun


@EACH
def test_a_count_resumes_from_the_cache_unless_that_is_damaged(kind, cache):
    assert run(kind, stop=6)[0] is None
    (path,) = cache.iterdir()
    assert path.name.startswith(f"sg-{COUNTS[kind][3]}-")
    saved = path.read_bytes()
    resumed, begun = run(kind)
    assert begun[0] == 6 and not os.listdir(cache)
    path.write_bytes(saved[: len(saved) // 2])
    afresh, begun = run(kind)
    assert begun[0] == 1 and not os.listdir(cache)
    assert resumed == afresh


@pytest.mark.parametrize("kind", ["first-sweeps", "first-classes", "list"])
def test_a_file_is_kept_at_a_depth_and_serves_any_other_depth(kind, tmp_path):
    path, counts = tmp_path / "saved", run(kind, max_depth=8)[0].counts
    for depth, begun in (5, [1, 2, 3, 4, 5]), (8, [6, 7, 8]), (8, []), (2, []):
        counted, now_begun = run(kind, max_depth=depth, checkpoint=path)
        assert (counted.counts, counted.complete, now_begun) == (counts[: depth + 1], False, begun)


def test_a_whole_count_goes_on_from_its_first_layers_or_replaces_them(tmp_path):
    path = tmp_path / "saved"
    sg.depths("2x4", max_depth=9, checkpoint=path)
    assert run("sweep", checkpoint=path) == (sg.depths("2x4"), list(range(10, 37)))
    assert not path.exists()
    sg.depths("2x5", max_depth=9, checkpoint=path, budget=sg.Budget(memory=200_000))
    assert table_files.read_about(path)["name"].startswith("sg-classes1")
    assert sg.depths("2x5", checkpoint=path).radius == 55


def test_a_count_to_a_depth_leaves_a_whole_counts_checkpoint(cache):
    run("sweep", stop=6)
    run("first-sweeps")
    assert run("sweep")[1][0] == 6


@pytest.mark.parametrize("kind", ["wildcards", "classes", "list"])
def test_a_file_that_holds_anything_else_is_refused_and_left(kind, tmp_path):
    path = tmp_path / "saved"
    run(kind, stop=3, checkpoint=path)
    saved = path.read_bytes()
    for content, options, words in [
        (saved, {"direction": "from"}, "holds another job"),
        (saved[:-1], {}, "is damaged"),
        (b"my thesis", {}, "not a checkpoint"),
    ]:
        path.write_bytes(content)
        with pytest.raises(sg.InputError, match=words):
            run(kind, checkpoint=path, **options)
        with pytest.raises(sg.InputError, match=words):
            sg.depths("2x3", checkpoint=path)
        assert path.read_bytes() == content


@pytest.mark.parametrize("kind", ["sweep", "first-classes"])
def test_a_full_disk_stops_only_a_count_that_was_asked_to_save(kind, cache, tmp_path, monkeypatch):
    expected = run(kind)
    monkeypatch.setattr(Path, "replace", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
    assert run(kind) == expected and not os.listdir(cache)
    with pytest.raises(sg.InputError, match=r"cannot write .*: No space left"):
        run(kind, checkpoint=tmp_path / "saved")


def test_another_run_that_takes_a_draft_away_does_not_stop_a_count(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "replace", Mock(side_effect=FileNotFoundError))
    assert run("sweep", checkpoint=tmp_path / "saved")[0].radius == 36
