"""The memory and the cores that this process may use.

A container, a Slurm job or a systemd unit sets its limits through Linux's cgroups, often on an
ancestor of the process's own. psutil ignores cgroups, and loky reads only the root one, so their
files are read here. On other systems there are no such files.
"""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

# In versions 2 and 1 of cgroups: a limit, and the statistic of what cannot be paged out to files.
_MEMORY_LIMITS = {
    "memory.max": "anon",
    "memory.high": "anon",
    "memory.limit_in_bytes": "total_rss",
}


def free_memory(root: str = "/") -> int:
    """The bytes that this process could still take. `root` is where /proc and /sys are."""
    import psutil

    free = int(psutil.virtual_memory().available)
    for file in _cgroup_files(root, "memory", *_MEMORY_LIMITS):
        # No limit is written as "max" or, in version 1, as a number near 2**63.
        with suppress(OSError, ValueError):
            if (limit := int(file.read_bytes())) < 2**62:
                words = file.with_name("memory.stat").read_text().split()
                free = min(free, limit - int(words[words.index(_MEMORY_LIMITS[file.name]) + 1]))
    if hasattr(psutil, "RLIMIT_AS"):
        import resource

        if (address_space := resource.getrlimit(resource.RLIMIT_AS)[0]) > 0:
            free = min(free, address_space // 2)
    return max(1, free)


def cores(root: str = "/") -> int:
    """The cores that this process may run on, or fewer if its cgroups have a quota of CPU time."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    counts = [count or 1]
    for file in _cgroup_files(root, "cpu", "cpu.max", "cpu.cfs_quota_us"):
        # No quota is written as "max" or -1. Version 1 has the period in a file of its own.
        with suppress(OSError, ValueError):
            quota, *period = map(int, file.read_bytes().split())
            if quota > 0:
                period = period or [int(file.with_name("cpu.cfs_period_us").read_bytes())]
                counts.append(math.ceil(quota / period[0]))
    return min(counts)


@cache
def _cgroup_files(root: str, controller: str, *names: str) -> list[Path]:
    files = (folder / name for folder in _cgroups(root, controller) for name in names)
    return list(filter(os.path.exists, files))


def _cgroups(root: str, controller: str) -> Iterator[Path]:
    """The folders of this process's cgroup and its ancestors, whose limits all apply."""
    with suppress(OSError):
        for line in os.fsdecode(Path(root, "proc/self/cgroup").read_bytes()).splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                top, own = Path(root, "sys/fs/cgroup", controllers and controller), Path(path[1:])
                yield from (top / group for group in (own, *own.parents))
