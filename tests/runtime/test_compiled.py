"""Kernels work whatever has become of Numba's cache."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import slidegroup

KERNELS = """
import resource, sys
from slidegroup.runtime.compiled import kernel

if "full" in sys.argv:
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

@kernel
def twice(number):
    return 2 * number

@kernel
def one_more(number):
    return twice(number) + 1

print(one_more(20), "loaded" if one_more.compiled.stats.cache_hits else "compiled")
"""


def run(folder, *arguments, cache="cache"):
    if not (script := folder / "kernels.py").exists():
        script.write_text(KERNELS)
    places = dict.fromkeys(["NUMBA_CACHE_DIR", "XDG_CACHE_HOME"], str(folder / cache))
    command = [sys.executable, script, *arguments]
    done = subprocess.run(command, env=os.environ | places, capture_output=True, text=True)
    assert done.stderr == ""
    return done.stdout.strip()


def test_a_damaged_cache_is_mended(tmp_path):
    assert run(tmp_path) == "41 compiled"
    for file in tmp_path.glob("cache/**/*.nb[ic]"):
        if "twice" in file.name or file.suffix == ".nbc":
            os.truncate(file, 10)
    assert [run(tmp_path) for _ in range(3)] == ["41 compiled", "41 compiled", "41 loaded"]


def test_a_full_disk(tmp_path):
    assert run(tmp_path, "full") == "41 compiled"
    assert not list(tmp_path.glob("**/*.nbc"))


def test_no_writable_folder(tmp_path):
    # A file where a folder should be stops even the superuser.
    (tmp_path / "__pycache__").touch()
    assert run(tmp_path, cache="__pycache__") == "41 compiled"
    assert not list(tmp_path.glob("**/*.nbc"))


def test_a_change_to_a_file_that_a_kernel_draws_on_compiles_it_again(tmp_path):
    package = tmp_path / "slidegroup"
    # Another process may be writing one of these, and then renames it.
    drafts = shutil.ignore_patterns("*.pyc.*")
    runtime = Path(slidegroup.__file__).with_name("runtime")
    shutil.copytree(runtime, package / "runtime", ignore=drafts)
    header = "from slidegroup.runtime.compiled import inlined, kernel\n"
    files = {
        "slidegroup/__init__.py": "",
        "slidegroup/constants.py": "FACTOR = 2",
        "slidegroup/helpers.py": f"{header}from slidegroup.constants import FACTOR\n"
        "times = inlined(lambda number: FACTOR * number + 1)",
        "scores.py": "from typing import NamedTuple\nclass Score(NamedTuple): a: int; b: int",
        "kernels.py": f"{header}from slidegroup.helpers import times\nfrom scores import Score\n"
        "@kernel\ndef call(score): return times(score.a)\nprint(call(Score(20, 3)))",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert run(tmp_path) == "41"
    for name, old, new, answer in [
        ("slidegroup/constants.py", "2", "10", "201"),
        ("slidegroup/helpers.py", "1", "50", "250"),
        ("scores.py", "a: int; b: int", "b: int;  a: int", "80"),
    ]:
        (tmp_path / name).write_text(files[name].replace(old, new))
        assert run(tmp_path) == answer
        assert len(list(tmp_path.glob("cache/**/*.nbc"))) == 1
