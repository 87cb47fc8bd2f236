"""`symmetry m13` and `reproduce`, against a warm `solve m13`.

Run: python benchmarks/papers.py
"""

from harness import SLIDEGROUP, process, report

YARDSTICK = ["solve", "m13", "(1 5 11)(6 9 8)(4 10 12)"]
TARGETS = {"symmetry m13": 5, "reproduce": 30}


def warm(arguments):
    """The first run may compile kernels and build tables, so it does not count."""
    process([SLIDEGROUP, *arguments], statuses=(0,))
    return process([SLIDEGROUP, *arguments], repeats=3, statuses=(0,))


def main():
    solve = warm(YARDSTICK)
    for command, most in TARGETS.items():
        run = warm(command.split())
        detail = f"{run.seconds:.2f} s against {solve.seconds:.2f} s"
        report(f"{command} / solve m13", run.seconds / solve.seconds, at_most=most, detail=detail)
        report(f"{command}, peak memory", run.megabytes, at_most=1000, unit=" MB")


if __name__ == "__main__":
    main()
