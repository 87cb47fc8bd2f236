"""Whole processes: quick commands, a warm solve, and the first solve ever."""

import argparse
import sys
import tempfile
from pathlib import Path

from harness import SLIDEGROUP, against_release, process, report

ONE_KERNEL = """
import numba

@numba.njit(cache=True)
def double(number):
    return 2 * number

double(1)
"""
ROSETTA = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"
QUICK = [
    ["--help"],
    ["check", "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"],
    ["check", "m13", "(1 2)(3 4)"],
    ["check", "swap:cube", "(1 2)(3 4)"],
    ["apply", "15", "R2D2L"],
    ["apply", "m13", "[1,2,4,13]"],
    ["apply", "swap:cube", "[0,1,3,2,0]"],
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", metavar="PYTHON", help="one that has the last release")
    if release := parser.parse_args().release:
        against_release("check", release, QUICK[1], 25)
        against_release("first solve ever", release, ["solve", ROSETTA], 3, is_first=True)
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "one_kernel.py")
        script.write_text(ONE_KERNEL)
        process([sys.executable, script])  # This compiles the kernel.
        kernel = process([sys.executable, script], repeats=5).seconds
        numpy = process([sys.executable, "-c", "import numpy"], repeats=7).seconds
        print(f"One cached kernel: {kernel:.2f} s. Importing NumPy: {numpy:.3f} s.")
        for arguments in QUICK:
            run = process([SLIDEGROUP, *arguments], repeats=7)
            what = f"{' '.join(arguments)[:36]} / import numpy"
            report(what, run.seconds / numpy, at_most=3, detail=f"{run.seconds:.3f} s")

        caches = {"SLIDEGROUP_CACHE": f"{folder}/tables", "NUMBA_CACHE_DIR": f"{folder}/kernels"}
        first = process([SLIDEGROUP, "solve", ROSETTA], **caches)
        assert "52 moves, proved shortest" in first.output
        detail = f"{first.seconds:.1f} s"
        report("first solve ever / one kernel", first.seconds / kernel, at_most=25, detail=detail)
        report("first solve ever, memory", first.megabytes, at_most=1000, unit=" MB")

        m13 = [SLIDEGROUP, "solve", "m13", "(1 5 11)(6 9 8)(4 10 12)"]
        process(m13, **caches)  # This builds the table.
        warm = process(m13, 5, **caches)
        detail = f"{warm.seconds:.2f} s"
        report("warm M13 solve / one kernel", warm.seconds / kernel, at_most=2, detail=detail)


if __name__ == "__main__":
    main()
