"""The census of cubic graphs on 16 vertices: against GAP, on two workers, and at ten times."""

import argparse
import json
import shlex
import tempfile
from pathlib import Path

from harness import SLIDEGROUP, process, report, rounds

SCRIPT = Path(__file__).with_name("loop_groups.g")


def census(graphs, workers):
    return process([SLIDEGROUP, "census", "swap", graphs, "--threads", workers, "--json"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gap", default="gap", help="the command that starts GAP")
    parser.add_argument("--geng", default="nauty-geng", help="the command that starts nauty's geng")
    options = parser.parse_args()
    graphs = process([*shlex.split(options.geng), "-q", "-c", "-d3", "-D3", 16]).output
    with tempfile.TemporaryDirectory() as folder:
        once, tenfold = Path(folder, "once.g6"), Path(folder, "tenfold.g6")
        once.write_text(graphs)
        tenfold.write_text(graphs * 10)
        # Taking turns lets a machine's slow spells fall on both.
        pairs = [(census(once, 1), census(once, 2)) for _ in rounds(15)]
        one, two = (min(runs) for runs in zip(*pairs, strict=True))
        long_one, long_two = census(tenfold, 1), census(tenfold, 2)
        gap = [*shlex.split(options.gap), "-q", "-A", "-r", "--quitonbreak", SCRIPT, "-c"]
        theirs = process([*gap, f"Census({json.dumps(str(once))}); QUIT;"], repeats=3)
    orders = [json.loads(line)["order"] for line in one.output.splitlines()]
    assert orders == theirs.output.split()[1::2], "GAP disagrees"
    assert (one.output, long_one.output) == (two.output, long_two.output)
    detail = f"{one.seconds:.2f} s, GAP {theirs.seconds:.2f} s"
    ratio = theirs.seconds / one.seconds
    report(
        f"{len(orders):,} graphs, one core: GAP's time over ours", ratio, at_least=1, detail=detail
    )
    for what, alone, shared in ("once", one, two), ("x10", long_one, long_two):
        detail = f"{alone.seconds:.2f} s and {shared.seconds:.2f} s"
        ratio = alone.seconds / shared.seconds
        report(
            f"the input {what}: one worker's time over two's", ratio, at_least=1.7, detail=detail
        )
    for what, short, long in (("one worker", one, long_one), ("two workers", two, long_two)):
        detail = f"{long.megabytes:.0f} MB and {short.megabytes:.0f} MB"
        ratio = long.megabytes / short.megabytes
        report(f"{what}: memory at ten times the input", ratio, at_most=1.2, detail=detail)


if __name__ == "__main__":
    main()
