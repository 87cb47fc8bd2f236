"""What every benchmark shares: timing, peers' commands, and a table of figures beside targets.

For a quicker and rougher run, set BENCHMARK_REPEATS to the most times that a timing is repeated.
"""

import compileall
import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

SLIDEGROUP = str(Path(sys.executable).with_name("slidegroup"))
# Time the package as it is once installed, even where Python is told to write no bytecode.
compileall.compile_dir(Path(__file__).parents[1] / "src", quiet=2)
# A child's peak memory starts from its parent's, so a process that holds nothing starts it.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
figures = [os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss]
print("", figures, sep="\\n", file=sys.stderr)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def rounds(repeats):
    """A range with one number for each time that a timing is to be taken."""
    return range(min(repeats, int(os.environ.get("BENCHMARK_REPEATS", repeats))))


def chosen(parser, names, parts):
    """The parts of a benchmark that the command line names, or else all of them."""
    if unknown := set(names) - set(parts):
        parser.error(f"there is no part {min(unknown)}; choose from {', '.join(parts)}")
    return names or list(parts)


def seconds(work, repeats=3):
    """The best of some timings of a function, in this process."""
    timings = []
    for _ in rounds(repeats):
        start = time.perf_counter()
        work()
        timings.append(time.perf_counter() - start)
    return min(timings)


def in_turn(*works, repeats=3):
    """The best timing of each function. Taking turns lets a machine's slow spells fall on all."""
    taken = [[seconds(work, 1) for work in works] for _ in rounds(repeats)]
    return [min(timings) for timings in zip(*taken, strict=True)]


def process(command, repeats=1, statuses=(0, 1), **environment):
    """The quickest of some runs of a whole process, with its peak memory."""
    runs = []
    for _ in rounds(repeats):
        done = subprocess.run(
            [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            env=os.environ | environment,
            check=True,
        )
        *errors, figures = done.stderr.splitlines()
        status, taken, kilobytes = json.loads(figures)
        if status not in statuses:
            sys.exit("\n".join([*errors, f"{command} ended with status {status}"]))
        runs.append(Run(taken, kilobytes * 1024 / 1e6, done.stdout))
    return min(runs)


def script(python, source, argument, cache=None):
    """Run some source in our Python or in the release's, whose tables are kept in `cache` if given.

    The two never share a folder, as each removes or replaces tables in another format.
    """
    with tempfile.TemporaryDirectory() as folder:
        apart = {"PYTHONPATH": "", "SLIDEGROUP_CACHE": cache or folder}
        environment = {} if python == sys.executable else apart
        return process([python, "-c", source, argument], statuses=[0], **environment)


def against_release(what, python, arguments, repeats, *, is_first=False):
    """Report our whole process over that of the release in another Python, as they take turns.

    A first run has neither tables nor compiled kernels. Otherwise each of the two keeps its tables
    in a folder of its own, as each would remove those of the other.
    """

    def run(command, tables):
        with tempfile.TemporaryDirectory() as empty:
            caches = {"SLIDEGROUP_CACHE": tables}
            if is_first:
                caches = {"SLIDEGROUP_CACHE": empty, "NUMBA_CACHE_DIR": empty}
            return process([command, *arguments], PYTHONPATH="", **caches).seconds

    commands = SLIDEGROUP, Path(python).with_name("slidegroup")
    with tempfile.TemporaryDirectory() as folder:
        caches = f"{folder}/ours", f"{folder}/release"
        pairs = [list(map(run, commands, caches)) for _ in rounds(repeats)]
    ours, theirs = map(min, zip(*pairs, strict=True))
    detail = f"{ours:.3f} s, {theirs:.3f} s"
    report(f"{what} / release", ours / theirs, at_most=0.6 if is_first else 1, detail=detail)


def peer(command, *arguments):
    """Run a peer. Its last line is a JSON object, with the `seconds` of the work itself."""
    return json.loads(process([*shlex.split(command), *arguments]).output.splitlines()[-1])


def saved(positions, folder):
    """A file of boards for a peer: one a line, with 0 for the hole."""
    path = Path(folder, "boards.txt")
    path.write_text("".join(f"{' '.join(p.listing())}\n".replace("_", "0") for p in positions))
    return path


def report(what, figure, *, at_most=None, at_least=None, unit="x", detail=""):
    """Print one figure, beside its target if it has one."""
    target = ""
    if at_most is not None:
        target = f"at most {at_most:,}{unit}: {'met' if figure <= at_most else 'MISSED'}"
    if at_least is not None:
        target = f"at least {at_least:,}{unit}: {'met' if figure >= at_least else 'MISSED'}"
    print(f"{what:62} {f'{figure:,.2f}{unit}':>14}  {target:30} {detail}".rstrip(), flush=True)
