"""The launcher and scripts/install, with a stand-in for Python so that nothing is downloaded."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# It acts as python, pip or slidegroup, by its name, and fails at the step that FAIL names.
STAND_IN = """#!/bin/sh
case "$(basename "$0") $*" in
  *version_info*) [ "$FAIL" != version ] ;;
  *"-m venv"*)
    mkdir -p .venv/bin && cp "$0" .venv/bin/python
    [ "$FAIL" != venv ] && cp "$0" .venv/bin/pip ;;
  pip*) echo "$*" >> pip.log; [ "$FAIL" != pip ] && cp "$0" .venv/bin/slidegroup ;;
  slidegroup*) echo "ran $*" ;;
esac
"""


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path / "a clone"
    shutil.copytree(ROOT / "scripts", clone / "scripts")
    for name in ("slidegroup", "pyproject.toml"):
        shutil.copy(ROOT / name, clone)
    (clone / "python").write_text(STAND_IN)
    (clone / "python").chmod(0o755)
    return clone


def launch(clone, launcher=None, fail=""):
    environment = os.environ | {"PYTHON": str(clone / "python"), "FAIL": fail}
    command = [launcher or clone / "slidegroup", "group", "m13"]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_links_lead_to_the_clone_which_is_installed_once(clone, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/relative").symlink_to("../a clone/slidegroup")
    (tmp_path / "absolute").symlink_to(tmp_path / "bin/relative")
    for link in ("absolute", "bin/relative"):
        assert launch(clone, tmp_path / link).stdout == "ran group m13\n"
    (installation,) = (clone / "pip.log").read_text().splitlines()
    assert "--only-binary numba,llvmlite" in installation


@pytest.mark.parametrize(
    ("step", "message"), [("version", "3.11"), ("venv", "python3-venv"), ("pip", "pip could not")]
)
def test_a_failure_is_explained_and_leaves_nothing(clone, step, message):
    done = launch(clone, fail=step)
    assert (done.returncode, done.stdout, message in done.stderr) == (2, "", True)
    assert not (clone / ".venv").exists()
    assert launch(clone).returncode == 0


def test_a_failed_update_keeps_what_worked_and_a_broken_one_is_made_again(clone):
    launch(clone)
    (clone / "pyproject.toml").write_text("changed")
    assert launch(clone, fail="pip").returncode == 2
    assert (clone / ".venv/bin/slidegroup").exists()
    assert launch(clone).returncode == 0
    (clone / ".venv/bin/python").unlink()
    assert launch(clone).returncode == 0
    assert (clone / ".venv/bin/python").exists()
