"""Counts on disk: against plain search at many sizes of shard, and through every fault."""

import errno
import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from random import Random
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest
from plain import distances
from random_puzzles import KINDS, MARKINGS

import slidegroup as sg
from slidegroup.model.labelling import position_count
from slidegroup.runtime.executors import Inline
from slidegroup.tables.index.fibres import Orders, distinct
from slidegroup.tables.store import checkpoints, table_files
from slidegroup.tables.sweep import forecast, packing, shard_files, sharded

PUZZLES = int(os.environ.get("SLIDEGROUP_RANDOM_PUZZLES", len(KINDS)))
MANIFEST = "sg-sweep.manifest"
# One with two sides, and one with one side whose moves cannot be undone.
BOTH = pytest.mark.parametrize("name", ["2x3", "swap:prism"])


@pytest.fixture
def shard_bytes(monkeypatch):
    return lambda size: monkeypatch.setattr(forecast.Forecast, "shard_bytes", lambda *_: size)


@pytest.fixture
def small_shards(shard_bytes, monkeypatch):
    shard_bytes(5000)
    monkeypatch.setitem(checkpoints.SECONDS, "folder", 0)
    monkeypatch.setattr(checkpoints, "PATIENCE", 0)


def summary(depths):
    return depths.counts, depths.closed_counts, set(depths.antipodes), depths.complete


def watched(name, work, watch=lambda line: None, **options):
    """A count, and its lines of progress."""
    lines = []
    budget = sg.Budget(threads=2, progress=lambda line, _: (lines.append(line), watch(line)))
    return sg.depths(name, work=work, budget=budget, **options), lines


@pytest.mark.parametrize("seed", range(PUZZLES))
def test_random_puzzles_in_shards_of_any_size(seed, tmp_path, shard_bytes):
    random, kind = Random(seed), list(KINDS.values())[seed % len(KINDS)]
    marking = list(MARKINGS.values())[seed % 3]
    while position_count(puzzle := marking(random, *kind(random, tmp_path))[1]) > 400:
        pass
    direction = random.choice(["to", "from"])
    true, results = distances(puzzle, direction), []
    for size in (10**7, random.choice([1, 3000, 10_000, 30_000])):
        shard_bytes(size)
        work, executor = tmp_path / str(size), random.choice([None, Inline()])
        results.append(sg.depths(puzzle, direction=direction, work=work, executor=executor))
        assert os.listdir(work) == [MANIFEST]
    whole, cut = results
    assert cut == whole
    assert dict(enumerate(cut.counts)) == Counter(true.values())
    closed = Counter(depth for position, depth in true.items() if position.place == puzzle.home)
    assert Counter(dict(enumerate(cut.closed_counts))) == closed
    assert Counter(cut.antipodes) == Counter(p for p, d in true.items() if d == cut.radius)


@pytest.mark.parametrize(
    ("name", "size"),
    [
        ("2x5", 400_000),
        ("m13", 5_000_000),
        ("pyraminx", 2_000_000),
        ("pancake9", 300_000),
        ("1x1", 1),
    ],
)
def test_large_fibres_give_what_memory_gives(name, size, tmp_path, shard_bytes, monkeypatch):
    shard_bytes(size)
    monkeypatch.setattr(shard_files, "PIECE_BYTES", 2000)
    counted, expected = sg.depths(name, work=tmp_path), sg.depths(name)
    assert summary(counted)[:2] == summary(expected)[:2]
    assert len(set(counted.antipodes)) == min(1000, counted.counts[-1])
    assert set(counted.antipodes) == set(expected.antipodes) or counted.counts[-1] > 1000


def test_many_deepest_positions_are_chosen_alike_however_the_shards_are_cut(tmp_path, shard_bytes):
    name, results = "pancake8", []
    for size in (10**7, 1):
        shard_bytes(size)
        results.append(sg.depths(name, work=tmp_path / str(size)))
    assert results[0] == results[1]
    assert set(map(sg.depth_table(name).depth, results[0].antipodes)) == {results[0].radius}


@pytest.mark.parametrize("fibre", [distinct(0), distinct(8), Orders((3, 4, 4), 2)])
def test_records_come_back_and_any_flipped_bit_is_seen(fibre):
    random, full = np.random.default_rng(0), fibre.full
    mixed = random.integers(-(2**63), 2**63, (6, len(full)))
    bits = np.choose(random.integers(0, 3, mixed.shape), [0, -1, mixed]) & full
    slots, entries = np.array([3, -1, 0, 5]), np.zeros((4, 5), np.int32)
    packed, back = np.zeros(4 * packing.longest_record(len(full)), np.int64), np.ones_like(bits)
    used = packing.pack(bits, slots, full, entries, packed)
    assert packing.unpack(packed, entries, full, np.arange(4), back)
    assert (back[:4] == [bits[3], full, bits[0], bits[5]]).all()
    for bit in range(64):
        flipped = packed.copy()
        flipped[random.integers(used)] ^= np.int64(1) << bit
        assert not packing.unpack(flipped, entries, full, np.arange(4), back)


def test_memory_decides_the_shards_and_may_change_between_runs(tmp_path):
    shards = {}
    for depth, memory in ((16, 10**8), (18, 2_000_000)):
        lines = []
        budget = sg.Budget(memory=memory, threads=1, progress=lambda *a, to=lines: to.append(a[0]))
        counted = sg.depths("3x4", work=tmp_path, max_depth=depth, budget=budget)
        shards[memory] = len(list(tmp_path.glob("*.shard")))
        assert counted == sg.depths("3x4", max_depth=depth)
    assert lines[1].startswith("Depth 17: shard 1 of 1")
    assert shards[10**8] == 2
    assert shards[2_000_000] > 10
    assert sg.depths("3x4", work=tmp_path, max_depth=3).counts == (1, 2, 4, 9)


@pytest.mark.parametrize("name", ["2x7", "3x5", "4x4"])
def test_a_large_cluster_is_not_given_a_flood_of_small_tasks(name):
    puzzle = sg.read_puzzle(name)
    one, *more = (
        forecast.Forecast(puzzle, None, n).shard_bytes(10**10) for n in (1, 16, 128, 4096)
    )
    assert min(more) >= one
    assert forecast.Forecast(puzzle, None, 4096).shard_bytes(10**8) <= 10**8 // 2


def test_the_first_layers_of_a_vast_puzzle(tmp_path, small_shards):
    assert sg.depths("5x5", work=tmp_path, max_depth=5) == sg.depths("5x5", max_depth=5)


@BOTH
def test_a_stopped_count_resumes_in_mid_layer(name, tmp_path, small_shards):
    def interrupt(line):
        if "shard 2 of" in line:
            raise KeyboardInterrupt(*map(int, re.findall(r"\d+", line)))

    with pytest.raises(KeyboardInterrupt) as stop:
        watched(name, tmp_path, interrupt)
    depth, _, shards, *_ = stop.value.args
    counted, lines = watched(name, tmp_path)
    assert summary(counted) == summary(sg.depths(name))
    assert f"Going on from depth {depth}." in lines[0]
    assert lines[1].startswith(f"Depth {depth}: shard 1 of {shards - 1},")
    assert lines[1].endswith(" left")
    assert watched(name, tmp_path) == (counted, [])


@BOTH
def test_the_folder_resumes_as_it_is_at_any_moment(name, tmp_path, small_shards):
    """A kill leaves the files as they are, with no tidying up."""
    work, copies, random = tmp_path / "work", [], Random(0)

    def copy(line):
        if random.random() < 0.06:
            copies.append(shutil.copytree(work, tmp_path / str(len(copies))))

    counted, _ = watched(name, work, copy, executor=Inline())
    assert len(copies) > 1
    for folder in copies[:4]:
        assert sg.depths(name, work=folder) == counted
        assert os.listdir(folder) == [MANIFEST]


def test_a_folder_in_use_is_refused_until_its_job_is_killed(tmp_path, cli):
    script = """if True:
        import sys, slidegroup as sg
        halt = lambda line, _: line.startswith("Depth 20:") and input("halted\\n")
        sg.depths("2x5", work=sys.argv[1], budget=sg.Budget(memory=400_000, progress=halt))
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, tmp_path], **pipes) as child:
        assert child.stdout.readline() == b"halted\n"
        refused = cli("depth", "2x5", "--work", tmp_path)
        child.kill()
    assert (refused.status, "in use by another job" in refused.err) == (2, True)
    assert summary(sg.depths("2x5", work=tmp_path)) == summary(sg.depths("2x5"))
    assert os.listdir(tmp_path) == [MANIFEST]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_folder_that_cannot_be_locked_is_refused(code, tmp_path, monkeypatch):
    monkeypatch.setattr("fcntl.flock", Mock(side_effect=OSError(code, os.strerror(code))))
    with pytest.raises(sg.InputError, match=r"cannot work in .*[Nn]o locks"):
        sg.depths("2x2", work=tmp_path)


@pytest.mark.parametrize("max_depth", [None, 4])
def test_only_a_long_count_is_flushed(max_depth, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", flush := Mock())
    sg.depths("2x3", work=tmp_path, max_depth=2)
    assert not flush.called
    monkeypatch.setattr(sharded, "DURABLE_SECONDS", 0)
    counted = sg.depths("2x3", work=tmp_path, max_depth=max_depth)
    # A shard for each new layer, and the manifest.
    assert flush.call_count > len(counted.counts) - 3


@BOTH
def test_tasks_that_run_twice_or_late_change_nothing(name, tmp_path, small_shards):
    class Repeating(Inline):
        def submit(self, *task):
            tasks.append(task)
            super().submit(*random.choice(tasks[-8:]))
            return super().submit(*task)

    tasks, random = [], Random(0)
    assert summary(sg.depths(name, work=tmp_path, executor=Repeating())) == summary(sg.depths(name))
    Inline().submit(*tasks[-1])
    assert os.listdir(tmp_path) == [MANIFEST]


@pytest.mark.parametrize("writer", [(shard_files, "write_section"), (table_files, "write")])
def test_a_full_disk_stops_the_count_and_loses_nothing(writer, tmp_path, small_shards, cli):
    write, calls = getattr(*writer), []

    def write_until_full(*arguments):
        calls.append(arguments)
        if len(calls) > (3 if writer[1] == "write" else 40):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(*arguments)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(*writer, write_until_full)
        stopped = cli("depth", "2x3", "--work", tmp_path)
    assert (stopped.status, stopped.out) == (3, "")
    assert "No space left on device; once that is put right, the same command" in stopped.err
    counted, lines = watched("2x3", tmp_path)
    assert summary(counted) == summary(sg.depths("2x3"))
    assert "Going on from depth" in lines[0]


@pytest.mark.parametrize("depth", [0, 4, 21])
def test_ctrl_c_between_a_layer_and_its_count_loses_nothing(depth, tmp_path, small_shards):
    add_layer = sharded.Shards.add_layer

    def add_and_interrupt(shards, left):
        layer = add_layer(shards, left)
        if len(shards.counts) == depth:
            raise KeyboardInterrupt
        return layer

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(sharded.Shards, "add_layer", add_and_interrupt)
        sg.depths("2x3", work=tmp_path)
    assert summary(sg.depths("2x3", work=tmp_path)) == summary(sg.depths("2x3"))


def test_damage_is_detected_and_a_copy_repairs_it(tmp_path, shard_bytes):
    shard_bytes(60_000)
    sg.depths("swap:cube", work=tmp_path / "work", max_depth=8)
    expected, random = summary(sg.depths("swap:cube")), Random(0)
    harms = {
        "missing": lambda path, data: path.unlink(),
        "short": lambda path, data: path.write_bytes(data[: len(data) // 4]),
        "zeros": lambda path, data: path.write_bytes(bytes(len(data))),
        "record": lambda path, data: path.write_bytes(data[:16] + b"\x55" + data[17:]),
        "section": lambda path, data: path.write_bytes(data[:-9] + b"\x55" + data[-8:]),
        "swapped": lambda path, _: path.write_bytes(shards[shards.index(path) - 1].read_bytes()),
    }
    for kind, harm in harms.items():
        work = shutil.copytree(tmp_path / "work", tmp_path / kind)
        shards = sorted(work.glob("*.shard"), key=lambda path: path.read_bytes())
        path = random.choice(shards)
        harm(path, data := path.read_bytes())
        with pytest.raises(sg.InputError, match=f"{path.name} is (damaged|missing)"):
            sg.depths("swap:cube", work=work)
        path.write_bytes(data)
        assert summary(sg.depths("swap:cube", work=work)) == expected


def test_only_its_own_folder_and_files_are_touched(tmp_path, cli):
    mine = ["thesis.tex", "sg-notes.shard", "sg-0123456789abcdef.shard.bak", ".hidden.part"]
    for name in mine:
        (tmp_path / name).write_text("mine")
    assert cli("depth", "swap:cube", "--work", tmp_path, "--max-depth", 5).status == 0
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for other in (["2x3"], ["swap:cube", "--direction", "from"], ["swap:cube", "--hole", 3]):
        refused = cli("depth", *other, "--work", tmp_path)
        assert (refused.status, "holds another job: swap:cube" in refused.err) == (2, True)
    manifest = tmp_path / MANIFEST
    table_files.write(manifest, table_files.Stored({"name": "sg-shards3-to"}, {}), sg.Budget())
    assert "a format that this version" in cli("depth", "swap:cube", "--work", tmp_path).err
    manifest.write_bytes(before[manifest].replace(b".shard", b".shart", 1))
    assert f"{manifest} is damaged" in cli("depth", "swap:cube", "--work", tmp_path).err
    manifest.write_bytes(before[manifest])
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    done = cli("depth", "swap:cube", "--work", tmp_path, "--json")
    assert json.loads(done.out)["counts"] == list(sg.depths("swap:cube").counts)
    assert sorted(os.listdir(tmp_path)) == sorted([*mine, MANIFEST])


def test_the_forecast_of_disk_holds(tmp_path, monkeypatch):
    sizes, save = [], sharded.Shards.save

    def measure_and_save(*arguments):
        sizes.append(sum(path.stat().st_size for path in tmp_path.iterdir()))
        save(*arguments)

    monkeypatch.setattr(sharded.Shards, "save", measure_and_save)
    _, lines = watched("swap:petersen", tmp_path, executor=Inline())
    most = float(lines[0].partition("needs up to ")[2].partition(" MB of disk, and about ")[0])
    assert most / 4 < max(sizes) / 1e6 < most


def test_refusals_come_at_once_and_say_how_to_go_on(tmp_path, cli, monkeypatch):
    work, file = tmp_path / "work", tmp_path / "file"
    file.write_text("mine")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**10))
    for arguments, status, words in [
        (["4x4", "--memory", "1GB"], 3, "--work FOLDER counts on disk"),
        (["4x4", "--work", work], 3, "TB of disk, and"),
        (["5x5", "--work", work], 3, "more disk than any machine has; --max-depth"),
        (["2x7", "--work", work, "--memory", "1MB"], 3, "each task of counting 2x7 needs"),
        (["8", "--cluster", "tcp://127.0.0.1:99999"], 2, "--cluster needs --work"),
        (["8", "--work", work, "--checkpoint", tmp_path / "saved"], 2, "not both"),
        (["8", "--work", file], 2, "not a folder"),
        (["8", "--work", file / "below"], 2, "cannot work in"),
        (["8", "--work", ""], 2, "is empty"),
    ]:
        outcome = cli("depth", *arguments)
        assert (outcome.status, outcome.out, words in outcome.err) == (status, "", True)
    assert (os.listdir(work), file.read_text()) == ([], "mine")
    with pytest.raises(sg.InputError, match="name one with"):
        sg.depths("8", executor=Inline())
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=20_000))
    outcome = cli("depth", "4x4", "--work", work, "--max-depth", 40)
    assert (outcome.status, "shows the count so far" in outcome.err) == (3, True)
