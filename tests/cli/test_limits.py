"""Every command heeds its limits, from the first byte that it reads."""

import itertools
import math
import re
import subprocess
import sys
from functools import partial
from unittest.mock import Mock

import click
import networkx as nx
import pytest

import slidegroup as sg
from slidegroup.cli import limits, main, terminal
from slidegroup.cli.main import slidegroup
from slidegroup.runtime.budget import checkpoint, clock

COMMANDS = ["depth", "group", "scramble", "symmetry", "crib"]
LINES = [f"{command} {{}}" for command in COMMANDS] + [
    "solve {} ()",
    "check {} ()",
    "draw {} -o -",
    "review {} () [0,1,0]",
]
# A command whose work never looks at its budget.
DEAF = """
import sys, time
import slidegroup as sg
from slidegroup.cli import main

def deaf(*_, **__):
    held = []
    while True:
        held.append(b"x" * {growth})
        time.sleep(0.01)

sg.depths = deaf
sys.argv[1:] = ["depth", "8", *sys.argv[1:]]
main.main()
"""
# `ru_maxrss` would start from the parent's.
PEAK = """
import atexit, pathlib
from slidegroup.__main__ import main

atexit.register(lambda: print(pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1]))
main()
"""


@pytest.fixture
def hasty_clock(ticking):
    ticking(1)


@pytest.mark.parametrize("line", LINES)
def test_building_the_puzzle_counts(line, cli, hasty_clock):
    outcome = cli(*line.format("swap:prism3000").split(), "--time-limit", 0.5)
    assert outcome.status == 3
    assert outcome.err == "slidegroup: not finished in the time allowed (0.5 s)\n"


@pytest.mark.parametrize("line", LINES)
def test_an_answer_is_worked_out_and_printed_within_the_limit(line, cli, monkeypatch):
    """Time runs out just as the answer is printed, and a `checkpoint` there must notice."""

    def say(*_, **__):
        monkeypatch.setattr(clock, "now", lambda: math.inf)
        checkpoint()

    # An answer of `solve` that is in hand is always shown, and the watchdog alone can end that.
    monkeypatch.setattr(terminal, "say", say)
    monkeypatch.setattr(limits, "Thread", Mock())
    status = cli(*line.format("swap:prism").split(), "--time-limit", 600).status
    assert status == (0 if line.startswith("solve") else 3)
    assert limits.Thread.called


def test_every_command_that_computes_has_the_limits():
    context = click.Context(slidegroup)
    commands = [slidegroup.get_command(context, name) for name in main.COMMANDS]
    commands += [each for group in commands for each in getattr(group, "commands", {}).values()]
    free = [c.name for c in commands if not {"time_limit", "memory"} <= {p.name for p in c.params}]
    assert free == ["puzzles", "tables", "list", "clear"]


def test_a_census_holds_each_group_to_the_limit(cli, hasty_clock):
    outcome = cli("census", "swap", "prism3000", "--time-limit", 0.5, "--threads", 1, "--json")
    assert outcome.status == 3
    assert "time allowed" in outcome.answers[0]["unfinished"]


@pytest.mark.parametrize(("count", "headings"), [(1, 0), (2, 2)])
def test_a_board_not_judged_in_time_is_shown_only_among_others(count, headings, cli, monkeypatch):
    def too_slow(_position):
        raise sg.OutOfTime("not finished in the time allowed")

    monkeypatch.setattr("slidegroup.solvers.choice.is_solvable", too_slow)
    outcome = cli("solve", "8", "1 2 3 4 5 6 7 0 8\n" * count, "--threads", 1)
    assert outcome.status == 3
    assert outcome.out.count("Stopped before it was known whether this can be solved.") == count
    assert outcome.out.count("Goal:") == headings


@pytest.mark.parametrize("command", COMMANDS)
def test_a_limit_that_is_not_reached_changes_nothing(command, cli):
    arguments = [command, "2x3", *["--seed", 1] * (command == "scramble")]
    assert cli(*arguments, "--time-limit", 600) == cli(*arguments)


@pytest.mark.parametrize(
    "function",
    [
        *(sg.depths, sg.depth_table, sg.group_report, sg.scramble, sg.crib, sg.symmetry),
        *(sg.loop_group, sg.build_tables),
        lambda *args, **options: list(sg.playable_symmetries(*args, **options)),
        *(partial(judge, position="(1 2 3)") for judge in (sg.check, sg.explain, sg.solve)),
    ],
)
def test_the_library_heeds_the_time_while_it_reads(function, hasty_clock):
    with pytest.raises(sg.OutOfTime):
        function("swap:prism499", budget=sg.Budget(seconds=0.5))


@pytest.mark.parametrize(
    ("growth", "limit", "message"),
    [(0, ["--time-limit", "0.1"], "(0.1 s)"), (5_000_000, ["--memory", "10MB"], "10.0 MB allowed")],
)
def test_work_that_never_checks_is_ended(growth, limit, message):
    command = [sys.executable, "-c", DEAF.format(growth=growth), *limit]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (3, "")
    assert message in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_longer_census_takes_no_more_memory(tmp_path):
    # The cache holds fewer puzzles than these, so a graph that comes again is new to it.
    drawn = filter(nx.is_connected, (nx.random_regular_graph(3, 30, seed) for seed in range(400)))
    lines = b"".join(nx.to_graph6_bytes(graph, header=False) for graph in drawn)

    def kilobytes(count):
        graphs, output = tmp_path / f"{count}.g6", tmp_path / f"{count}.csv"
        graphs.write_bytes(lines * (count // 400))
        arguments = ["census", "swap", graphs, "--output", output, "--threads", "1"]
        printed = subprocess.check_output([sys.executable, "-c", PEAK, *arguments], text=True)
        return int(re.search(r"(\d+) kB", printed)[1])

    assert kilobytes(1200) < 1.2 * kilobytes(400)


def test_a_proof_that_overruns_leaves_time_for_a_solution(monkeypatch):
    """As in a new process, whose imports and tables take longer than the whole limit."""
    now = [0.0]

    def slow_to_start(_position, budget, *_):
        now[0] += 5
        monkeypatch.setattr(clock, "now", itertools.count(now[0], 0.0005).__next__)
        budget.check()

    monkeypatch.setattr(clock, "now", lambda: now[0])
    monkeypatch.setattr("slidegroup.solvers.choice.solve_optimally", slow_to_start)
    solution = sg.solve("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", budget=sg.Budget(seconds=0.1))
    assert solution.lower_bound <= 52 <= solution.length


def test_loading_numba_and_its_kernels_is_charged_to_no_budget():
    script = """if True:
        import sys
        from slidegroup.runtime.budget import clock

        paused = []
        def note(event, details):
            if event in ("import", "open") and str(details[0]).endswith(("numba.core", ".nbi")):
                paused.append(clock.is_paused)

        sys.addaudithook(note)
        import slidegroup as sg
        sg.depths("2x2")
        print(set(paused), clock.is_paused)
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "{True} False\n"
