"""Cgroups are simulated by folders like the kernel's."""

import os
from types import SimpleNamespace

import psutil
import pytest

import slidegroup as sg
from slidegroup.runtime import machine

GB = 10**9
V1_JOB = "4:memory:/slurm/job/step\n3:cpu,cpuacct:/slurm/job/step\n1:name=systemd:/other\n0::/"


@pytest.fixture
def limits_under(tmp_path, monkeypatch):
    """The free memory and the cores of a machine with 100 GB and 64, given its cgroups' files."""

    def limits(membership, files):
        files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
        for name, text in (files | {"proc/self/cgroup": membership}).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        return machine.free_memory(str(tmp_path)), machine.cores(str(tmp_path))

    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=100 * GB))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64))
    return limits


@pytest.mark.parametrize("group", ["slurm/job/step/", "slurm/job/", ""])
@pytest.mark.parametrize("limit", ["memory.max", "memory.high"])
def test_limits_of_version_2_hold_from_any_ancestor(limits_under, group, limit):
    unlimited = {"slurm/memory.max": "max", "slurm/cpu.max": "max 100000"}
    limited = {limit: 3 * GB, "memory.stat": f"anon {GB}\nfile {GB}", "cpu.max": "250000 100000"}
    assert limits_under(
        "0::/slurm/job/step", unlimited | {group + name: limited[name] for name in limited}
    ) == (2 * GB, 3)


@pytest.mark.parametrize("group", ["slurm/job/step", "slurm/job", "."])
def test_limits_of_version_1_hold_from_any_ancestor(limits_under, group):
    files = {
        "memory/slurm/memory.limit_in_bytes": 9223372036854771712,
        f"memory/{group}/memory.limit_in_bytes": 3 * GB,
        f"memory/{group}/memory.stat": f"rss 5\ntotal_rss {GB}",
        "cpu/slurm/cpu.cfs_quota_us": -1,
        f"cpu/{group}/cpu.cfs_quota_us": 25000,
        f"cpu/{group}/cpu.cfs_period_us": 50000,
    }
    assert limits_under(V1_JOB, files) == (2 * GB, 1)


def test_the_tightest_limit_holds_and_a_neighbour_has_none_on_us(limits_under):
    limits = {"a": (5 * GB, 4 * GB), "a/us": (2 * GB, 0), "a/them": (1, 0)}
    files = {f"{group}/memory.max": limit for group, (limit, _) in limits.items()}
    files |= {f"{group}/memory.stat": f"anon {used}" for group, (_, used) in limits.items()}
    assert limits_under("0::/a/us", files | {"a/them/cpu.max": "1 1"}) == (GB, 64)


def test_with_no_cgroup_the_machine_is_the_limit(limits_under):
    assert limits_under(V1_JOB, {}) == (100 * GB, 64)


def test_a_system_without_cgroups_or_affinity(limits_under, tmp_path, monkeypatch):
    monkeypatch.delattr(os, "sched_getaffinity")
    assert machine.free_memory(str(tmp_path)) == 100 * GB
    assert machine.cores(str(tmp_path)) == os.cpu_count()


def test_a_budget_takes_most_of_the_machine(monkeypatch):
    monkeypatch.setattr(machine, "free_memory", lambda: 2 * GB)
    monkeypatch.setattr(machine, "cores", lambda: 3)
    assert (sg.Budget().memory_allowed, sg.Budget().threads_allowed) == (1.4 * GB, 3)


@pytest.mark.parametrize("size", ["5 potatoes", "2 gallons", "1 mile", "8GBs"])
def test_a_size_with_an_unknown_unit_is_refused(size):
    with pytest.raises(sg.InputError, match="not a size"):
        sg.Budget(memory=size)
