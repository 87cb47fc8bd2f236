import os

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


@pytest.fixture
def cli(capsys):
    """Run a command line in this process: `cli("group", "m13")` has status, out, err, answers."""
    from plain import Outcome

    from slidegroup.cli.main import run

    def call(*arguments):
        status = run([os.fspath(a) if isinstance(a, os.PathLike) else str(a) for a in arguments])
        return Outcome(status, *capsys.readouterr())

    return call
