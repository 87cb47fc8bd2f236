"""Kernels work whatever has become of Numba's cache."""

import os
import subprocess
import sys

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
