"""One count on disk, shared by two real workers."""

import os

import pytest

import slidegroup as sg
from slidegroup.runtime import cluster


def test_workers_that_see_another_folder_are_found_out(dask, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # Each process has its own folder under this name.
    outcome = cli("depth", "8", "--work", "/proc/self/cwd/work", "--cluster", dask.address)
    assert (outcome.status, outcome.out) == (2, "")
    assert "the worker at tcp://127.0.0.1" in outcome.err
    assert "does not share /proc/self/cwd/work" in outcome.err
    assert os.listdir("work") == []


def test_a_worker_killed_in_mid_layer_changes_no_count(dask, tmp_path):
    def kill_one(line, _):
        if line.startswith("Depth 7: shard 3 "):
            dask.workers[0].kill()

    with sg.open_executor(cluster=dask.address) as executor:
        budget = sg.Budget(memory=3_000_000, progress=kill_one)
        counted = sg.depths("m13", work=tmp_path, executor=executor, budget=budget)
    expected = sg.depths("m13")
    assert dask.workers[0].wait(10) == -9
    assert (counted.counts, counted.closed_counts) == (expected.counts, expected.closed_counts)
    assert set(counted.antipodes) == set(expected.antipodes)
    assert os.listdir(tmp_path) == ["sg-sweep.manifest"]


def test_a_count_that_lost_every_worker_goes_on_without_them(shared_dask, tmp_path, monkeypatch):
    dask = shared_dask.with_workers(1)

    def kill_all(line, _):
        if line.startswith("Depth 9: "):
            dask.kill(dask.workers)

    monkeypatch.setattr(cluster, "NO_WORKER_SECONDS", 0)
    with (
        sg.open_executor(cluster=dask.address) as executor,
        pytest.raises(sg.Stopped, match="lost all its workers"),
    ):
        sg.depths("2x3", work=tmp_path, executor=executor, budget=sg.Budget(progress=kill_all))
    lines = []
    budget = sg.Budget(progress=lambda line, _: lines.append(line))
    assert sg.depths("2x3", work=tmp_path, budget=budget) == sg.depths("2x3")
    assert "Going on from depth 9." in lines[0]
