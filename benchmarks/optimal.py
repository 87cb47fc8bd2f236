"""The optimal solver beside specialised ones.

A peer that solves gets a file of boards, one a line with 0 for the hole: blank-last on the 4x4,
and blank-first on the 5x5. Its JSON has `lengths`, and on the 5x5 `nodes`, counting those expanded.
"""

import argparse
import os
import tempfile
import time
from random import Random

from harness import SLIDEGROUP, chosen, in_turn, peer, process, report, rounds, saved

import slidegroup as sg

# Room for the peer's one 6-6-6-6 partition of the 5x5, and not for a catalogue.
ONE_PARTITION = 450_000_000


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="4x4 or 5x5; else both")
    parser.add_argument("--random", metavar="FILE", help="4x4 boards, blank-last; else 100 seeded")
    parser.add_argument("--hard", metavar="FILE", help="deep 4x4 boards, blank-last")
    parser.add_argument("--five", metavar="FILE", help="5x5 boards, blank-first; else 3 seeded")
    parser.add_argument("--peer", metavar="COMMAND", help="solves the 4x4, tables loaded")
    parser.add_argument("--peer-cold", metavar="COMMAND", help="solves the 4x4 from no tables")
    parser.add_argument("--peer-build", metavar="COMMAND", help="builds 6-6-3 tables of the 4x4")
    parser.add_argument("--peer-five", metavar="COMMAND", help="solves the 5x5, tables loaded")
    parser.add_argument("--peer-five-build", metavar="COMMAND", help="builds one 6-tile table")
    options = parser.parse_args()
    options.parts = chosen(parser, options.parts, PARTS)
    return options


def against(what, command, ours, target, *peer_arguments, times=1, repeats=1):
    """Report how many times longer a peer takes, if one is given."""
    if command:
        runs = [peer(command, *peer_arguments) for _ in rounds(repeats)]
        theirs = min(runs, key=lambda run: run["seconds"])
        taken = times * theirs["seconds"]
        report(f"{what}: peer / ours", taken / ours, at_least=target, detail=f"{taken:.2f} s")
        return theirs
    return None


def build(name, folder, *options):
    """A whole process that builds a puzzle's largest tables on one thread."""
    command = [SLIDEGROUP, "tables", "build", name, "--threads", 1, *options]
    run = process(command, SLIDEGROUP_CACHE=folder)
    detail = f"{run.megabytes:,.0f} MB"
    report(f"{run.output.strip()}: built in", run.seconds, unit=" s", detail=detail)
    return run


def race(what, positions, command, folder, repeats):
    def solve(threads):
        budget = sg.Budget(threads=threads)
        return list(sg.solve_many(positions, method="optimal", budget=budget))

    solutions = [sg.solve(p, method="optimal", budget=sg.Budget(threads=1)) for p in positions]
    nodes = sum(solution.nodes for solution in solutions)
    one, two = in_turn(lambda: solve(1), lambda: solve(2), repeats=repeats)
    report(f"{what}: one thread", one, unit=" s", detail=f"{nodes:,} nodes")
    report(f"{what}: one thread / two", one / two, at_least=1.7, detail=f"{two:.3f} s")
    if theirs := against(what, command, one, 2, saved(positions, folder), repeats=repeats // 3):
        assert theirs["lengths"] == [solution.length for solution in solutions]


def fifteen(options, folder):
    random = Random(1985)
    positions = [sg.scramble("15", seed=random) for _ in range(100)]
    positions = sg.read_positions("15", options.random) if options.random else positions
    boards = saved(positions, folder)
    process([SLIDEGROUP, "solve", "15", positions[0]], SLIDEGROUP_CACHE=f"{folder}/compiling")
    command = [SLIDEGROUP, "solve", "15", boards, "--json", "--threads", 1]
    cold = process(command, SLIDEGROUP_CACHE=f"{folder}/empty").seconds
    report("random boards from no tables, one thread", cold, unit=" s")
    against("random boards from no tables", options.peer_cold, cold, 1, boards)

    built = build("15", folder)
    report("4x4 tables, memory while building", built.megabytes, at_most=2000, unit=" MB")
    report("4x4 tables on disk", sg.list_tables()[0].size / 1e6, at_most=300, unit=" MB")
    against("building 4x4 tables", options.peer_build, built.seconds, 4)
    sg.build_tables("15")
    race("random boards", positions, options.peer, folder, repeats=15)
    if options.hard:
        race("deep boards", sg.read_positions("15", options.hard), options.peer, folder, repeats=3)


def twenty_four(options, folder):
    built = build("24", folder, "--memory", f"{ONE_PARTITION}B")
    against("building four 6-tile tables", options.peer_five_build, built.seconds, 20, times=4)
    budget = sg.Budget(threads=1, memory=ONE_PARTITION)
    sg.build_tables("24", budget=budget)
    # A long solve uses the kernels of `fast` too, whose loading is not timed.
    sg.solve(sg.scramble("24", seed=0), method="fast")
    if options.five:
        positions = sg.read_positions("24", options.five)
    else:
        positions = [sg.scramble("24", seed=s, depth=66, goal="blank-first") for s in range(3)]
    start = time.perf_counter()
    solutions = [
        sg.solve(p, goal="blank-first", method="optimal", budget=budget) for p in positions
    ]
    taken, nodes = time.perf_counter() - start, sum(solution.nodes for solution in solutions)
    detail = f"{nodes:,} nodes in {taken:.2f} s"
    report("5x5, million nodes expanded a second", nodes / taken / 1e6, unit="", detail=detail)
    if options.peer_five:
        theirs = peer(options.peer_five, saved(positions, folder))
        assert theirs["lengths"] == [solution.length for solution in solutions]
        ratio = nodes / taken / (theirs["nodes"] / theirs["seconds"])
        detail = f"{theirs['nodes']:,} nodes in {theirs['seconds']:.1f} s"
        report("5x5, nodes a second: ours / peer", ratio, at_least=5, detail=detail)
        report("5x5, time: peer / ours", theirs["seconds"] / taken)


PARTS = {"4x4": fifteen, "5x5": twenty_four}


def main():
    options = arguments()
    for part in options.parts:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["SLIDEGROUP_CACHE"] = folder
            PARTS[part](options, folder)


if __name__ == "__main__":
    main()
