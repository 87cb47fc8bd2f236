"""Whatever happens to the files, the answer is right."""

import os
import signal
import subprocess
import sys
import time

import pytest

import slidegroup as sg
from slidegroup.runtime.cache import forget_all
from slidegroup.runtime.locks import locked
from slidegroup.tables.store import cache
from slidegroup.tables.sweep import whole

HARDEST = "8 6 7/2 5 4/3 0 1"
COMMAND = [sys.executable, "-m", "slidegroup"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SLIDEGROUP_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def flip(data, index):
    return data[:index] + bytes([data[index] ^ 4]) + data[index + 1 :]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:3],
        lambda data: data[: len(data) // 2],
        lambda data: data + b"\0",
        lambda data: flip(data, 2),
        lambda data: flip(data, 60),
        lambda data: flip(data, len(data) // 2),
        lambda data: flip(data, len(data) - 1),
    ],
)
@pytest.mark.parametrize("build", [sg.depth_table, sg.build_tables])
def test_a_damaged_file_is_rebuilt(folder, damage, build):
    build("8")
    (path,) = folder.iterdir()
    whole_file = path.read_bytes()
    path.write_bytes(damage(whole_file))
    forget_all()
    assert sg.solve(HARDEST).length == 31
    assert path.read_bytes() == whole_file


def test_another_puzzles_file_is_not_trusted(folder):
    sg.depth_table("8")
    (path,) = folder.iterdir()
    sg.depth_table(sg.read_puzzle("8", hole=5))
    (other,) = set(folder.iterdir()) - {path}
    other.replace(path)
    forget_all()
    assert sg.depth_table("8").depth(HARDEST) == 31


def test_a_cached_table_is_not_built_again(monkeypatch):
    sg.depth_table("8")
    forget_all()
    monkeypatch.setattr(whole, "build_depths", None)
    assert sg.solve(HARDEST).length == 31


def test_no_writable_cache(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SLIDEGROUP_CACHE", str(tmp_path / "file" / "cache"))
    assert sg.solve(HARDEST).length == 31
    assert sg.list_tables() == []
    with pytest.raises(sg.InputError, match="cannot write"):
        sg.build_tables("8")


def test_the_allowance_spares_tables_that_were_asked_for(folder, monkeypatch, cli):
    monkeypatch.setattr(cache, "DISK_ALLOWANCE", 300_000)
    assert cli("tables", "build", "8").status == 0
    (folder / "notes.table").write_text("mine")
    for hole in range(1, 6):
        sg.depth_table(sg.read_puzzle("8", hole=hole))
    listed = cli("tables", "list", "--json").answers
    assert sorted(table["kept"] for table in listed) == [False, False, True]
    assert cli("tables", "clear", "--json").answers == [{"freed": sum(t["size"] for t in listed)}]
    assert [path.name for path in folder.iterdir()] == ["notes.table"]


def test_only_our_own_files_are_ever_removed(folder, monkeypatch):
    monkeypatch.setattr(cache, "DISK_ALLOWANCE", 150_000)
    sg.depth_table("8")
    (table,) = folder.iterdir()
    theirs = ["sg-notes.lock", "sg-video.mp4.part", "sg-a.table", "sg-b1-c.kept", "sg-sweep.lock"]
    theirs += ["sg-mine.checkpoint", ".sg-x.table.01234567.part", f"{table.name}.part"]
    for name in [*theirs, f".{table.name}.01234567.part", f"{table.stem}.lock"]:
        (folder / name).write_text("text" * 50_000)
    sg.depth_table(sg.read_puzzle("8", hole=5))
    assert len(sg.list_tables()) == 1
    with locked(folder / (held := f"sg-depths1-{'0' * 32}.lock")):
        sg.clear_tables()
        assert sorted(os.listdir(folder)) == sorted([*theirs, held])


def test_tables_in_an_earlier_format_are_removed(folder):
    folder.mkdir()
    stale = [f"sg-depths0-to-{'0' * 32}.table", f"sg-depths0-to-{'1' * 32}.kept"]
    others = [f"sg-{kind}-{'0' * 32}.table" for kind in ("depths99", "other0")]
    others.append(f"sg-depths0-{'0' * 32}.checkpoint")
    for name in stale + others:
        (folder / name).touch()
    sg.depth_table("2x2")
    assert sorted(os.listdir(folder)) == sorted(others)


def test_several_processes_on_one_empty_cache(folder):
    sg.depths("2x2")
    children = [
        subprocess.Popen([*COMMAND, "solve", HARDEST], stdout=subprocess.PIPE) for _ in range(3)
    ]
    assert all(b"31 moves, proved" in child.communicate(timeout=200)[0] for child in children)
    assert [path.suffix for path in folder.iterdir()] == [".table"]


def test_a_kill_while_building_blocks_nobody(folder):
    child = subprocess.Popen([*COMMAND, "tables", "build", "3x4"])
    while child.poll() is None and not list(folder.glob("*.lock")):
        time.sleep(0.01)
    child.send_signal(signal.SIGKILL)
    child.wait()
    (lock,) = folder.glob("*.lock")
    with locked(lock):
        pass
