"""Counting every position by depth: in process, kernels compiled, index building included."""

import argparse
import json
import tempfile

from harness import SLIDEGROUP, in_turn, peer, process, report

import slidegroup as sg


def count(name, threads):
    return lambda: sg.depths(name, budget=sg.Budget(threads=threads))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer-3x4", metavar="COMMAND", help="searches all of 3x4")
    parser.add_argument("--peer-m13", metavar="COMMAND", help="searches all of M13")
    parser.add_argument("--2x7", dest="long", action="store_true", help="count 2x7 too (6 GB)")
    options = parser.parse_args()

    sg.depths("2x3")
    one, two, m13 = in_turn(count("3x4", 1), count("3x4", 2), count("m13", 1), repeats=15)
    report("3x4, one thread", one, unit=" s")
    report("M13, one thread", m13 * 1000, unit=" ms")
    report("3x4, one thread / two", one / two, at_least=1.7, detail=f"{two:.3f} s")
    whole = process([SLIDEGROUP, "depth", "3x4", "--threads", 1, "--json"])
    report("3x4, memory of the whole process", whole.megabytes, at_most=400, unit=" MB")
    for name, command, ours, target in [
        ("3x4", options.peer_3x4, one, 30),
        ("M13", options.peer_m13, m13, 40),
    ]:
        if command:
            theirs = peer(command)["seconds"]
            report(f"{name}, peer / ours", theirs / ours, at_least=target, detail=f"{theirs:.1f} s")
    if options.long:
        with tempfile.TemporaryDirectory() as cache:
            command = [SLIDEGROUP, "depth", "2x7", "--threads", 1, "--json"]
            run = process(command, SLIDEGROUP_CACHE=cache)
        counts = json.loads(run.output)["counts"]
        rate = sum(counts) / run.seconds / (239_500_800 / one)
        print(f"2x7: {counts}")
        report("2x7, rate / 3x4's rate", rate, at_least=0.5, detail=f"{run.seconds:.0f} s")
        report("2x7, memory", run.megabytes / 1000, at_most=16, unit=" GB")


if __name__ == "__main__":
    main()
