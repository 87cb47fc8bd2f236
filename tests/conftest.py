import itertools
import os
import signal
from unittest.mock import Mock

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=50,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("quick")
# A shell starts a background job deaf to Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run a command line in this process: `cli("group", "m13")` has status, out, err, answers."""
    from plain import Outcome

    from slidegroup.cli.main import run

    # The watchdog would end this process, which is larger and slower than any command's.
    monkeypatch.setattr("slidegroup.cli.limits.Thread", Mock())

    def call(*arguments):
        status = run([os.fspath(a) if isinstance(a, os.PathLike) else str(a) for a in arguments])
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture
def ticking(monkeypatch):
    """After `ticking(0.01)`, so many seconds pass whenever a budget looks at the time, and no more.

    A time limit then counts checks, whatever the speed of the machine. After `ticking(0)`, no limit
    is ever reached, so use that only where no method searches until its time is up.
    """
    from slidegroup.runtime.budget import clock

    def start(seconds):
        monkeypatch.setattr(clock, "now", itertools.count(0, seconds).__next__)

    return start


@pytest.fixture(scope="session")
def many_graphs(tmp_path_factory):
    """A file of 450 lines: two tasks' worth for each of two workers."""
    import networkx as nx
    from boards import graph6

    path = tmp_path_factory.mktemp("graphs") / "cubic.g6"
    graphs = [graph6(nx.random_regular_graph(3, 16, seed)) for seed in range(30)]
    path.write_text("\n".join(graphs * 15) + "\n")
    return path
