"""The hardest optimal solves: the 24-puzzle, and the 15-puzzle in the multi metric.

Each part runs alone. Solves are on one thread with their tables loaded, and are timed by the
processor: a short one is the best of up to five. Tables are built in the cache if they are not
there, and stay.

    five    5x5 boards, blank-first, from FILE: a board a line, perhaps with a tab and its length
    seeded  ten uniform 5x5 boards
    multi   4x4 boards in the multi metric, from FILE as above, or else thirty seeded ones
    four    the same in the single metric, from FILE, blank-last unless --goal says otherwise
    sample  no solving: what sampled search expects the boards of FILE to take, given their lengths
    build   the 5x5's tables, on two threads, in an empty cache
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from harness import peer, process, report, script

import slidegroup as sg

# Of the seeds below 100, those whose trees are smallest, as one run of `--draw 100` found them.
EASIEST_SEEDS = [0, 13, 14, 41, 61, 65, 67, 70, 91, 92]
# This uses only what the last release had.
SOLVE = """
import json, sys, time
import slidegroup as sg
name, metric, goal, memory, boards = json.loads(sys.argv[1])
puzzle, budget = sg.read_puzzle(name, metric=metric), sg.Budget(threads=1, memory=memory)
# A first solve also loads the kernels, and a long one uses those of `fast` too.
if name == "24":
    sg.solve(sg.scramble(puzzle, seed=0), method="fast")
print(sg.build_tables(puzzle, budget=budget).contents)
first = sg.scramble(puzzle, seed=0, depth=40 if name == "24" else None)
sg.solve(first, method="optimal", budget=budget)
if name == "24":
    sg.solve(sg.scramble(puzzle, seed=61), method="optimal", budget=budget)
for board in boards:
    position, timings = sg.read_position(puzzle, board), []
    while len(timings) < 5 and sum(timings) < 0.3:
        start = time.process_time()
        solution = sg.solve(position, goal=goal, method="optimal", budget=budget)
        timings.append(time.process_time() - start)
    assert solution.optimal
    print(json.dumps([solution.length, solution.nodes, min(timings)]))
"""


def arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=["five", "seeded", "multi", "four", "sample", "build"])
    parser.add_argument("file", metavar="FILE", nargs="?")
    parser.add_argument("--lines", type=int, nargs="+", help="only these boards, counted from 1")
    parser.add_argument("--memory", type=float, nargs="+", metavar="GB", help="8, or less on 4x4")
    parser.add_argument("--release", metavar="PYTHON", help="one that has the last release")
    parser.add_argument("--release-cache", metavar="FOLDER", help="keeps the release's tables")
    parser.add_argument("--goal", choices=["blank-first", "blank-last"])
    parser.add_argument("--peer", metavar="COMMAND", help="solves a file of 4x4 boards in multi")
    parser.add_argument("--draw", type=int, metavar="N", help="seeded: the easiest of N, anew")
    options = parser.parse_args()
    if options.part in ("five", "four", "sample") and not options.file:
        parser.error(f"{options.part} needs a FILE")
    options.memory = options.memory or [{"multi": 0.5, "four": 1}.get(options.part, 8)]
    return options


def boards_of(options):
    """Each with its length, where that is known."""
    if options.file:
        rows = [line.split("\t") for line in Path(options.file).read_text().splitlines()]
        boards = [(board, int(rest[0]) if rest else None) for board, *rest in rows]
    else:
        seeds = easiest_seeds(options.draw) if options.draw else EASIEST_SEEDS
        name, seeds = ("15", range(30)) if options.part == "multi" else ("24", seeds)
        boards = [(" ".join(map(str, sg.scramble(name, seed=s).numbers())), None) for s in seeds]
    return [boards[line - 1] for line in options.lines] if options.lines else boards


def easiest_seeds(count):
    """By the sampled tree under the 6-6-6-6 tables, at the length that `fast` finds."""
    from slidegroup.solvers.optimal.heuristic import databases_for
    from slidegroup.solvers.optimal.sampling import nodes_in, sample
    from slidegroup.tables.patterns.costs import partition_sizes

    def size(seed):
        position, budget = sg.scramble("24", seed=seed), sg.Budget(threads=1)
        length = sg.solve(position, method="fast", budget=sg.Budget(threads=1, seconds=0.4)).length
        sixes = partition_sizes(position.puzzle)[5]
        heuristic = databases_for(position.puzzle, sixes, budget).usual
        return nodes_in(sample(heuristic, position, length, 500, budget))

    seeds = sorted(sorted(range(count), key=size)[:10])
    print("seeds:", seeds)
    return seeds


def solve(what, python, problem, gigabytes, boards, cache=None):
    job = json.dumps([*problem, int(gigabytes * 1e9), [board for board, _ in boards]])
    run = script(python, SOLVE, job, cache)
    contents, *lines = run.output.splitlines()
    lengths, nodes, seconds = zip(*map(json.loads, lines), strict=True)
    assert all(known in (None, found) for (_, known), found in zip(boards, lengths, strict=True))
    detail = f"{sum(nodes) / 1e6:,.0f} million nodes; {run.megabytes:,.0f} MB; {contents}"
    report(
        f"{what}, {len(boards)} boards in {gigabytes} GB", sum(seconds), unit=" s", detail=detail
    )
    if len(boards) <= 50:
        print("   ", *(f"{n}: {each:.2f} s," for n, each in zip(lengths, seconds, strict=True)))
    return sum(seconds), lengths, run.megabytes


def race(options):
    boards, is_multi = boards_of(options), options.part == "multi"
    goal = options.goal or ("blank-first" if options.part == "five" else None)
    name, target = {"multi": ("15", 1), "four": ("15", 1.2)}.get(options.part, ("24", 2))
    problem = name, "multi" if is_multi else "single", goal
    for gigabytes in options.memory:
        ours, lengths, megabytes = solve("ours", sys.executable, problem, gigabytes, boards)
    if is_multi and gigabytes <= 0.5:
        report("memory of the whole process", megabytes, at_most=500, unit=" MB")
    if options.release:
        known = [(board, length) for (board, _), length in zip(boards, lengths, strict=True)]
        cache = options.release_cache
        theirs, *_ = solve("the release", options.release, problem, gigabytes, known, cache)
        report("the release / ours", theirs / ours, at_least=target)
    if options.peer:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "boards.txt")).write_text("".join(f"{b}\n" for b, _ in boards))
            report("peer / ours", peer(options.peer, path)["seconds"] / ours, at_least=3)


def expect(options):
    """The iterations below each board's length, and a quarter of the last."""
    from slidegroup.solvers.optimal.conjugates import conjugate_position
    from slidegroup.solvers.optimal.plans import Plan, Planner
    from slidegroup.solvers.optimal.policy import USUAL
    from slidegroup.tables.sizes import largest_affordable

    goal = sg.read_position("24", " ".join(map(str, range(25))))
    for gigabytes in options.memory:
        budget, expected = sg.Budget(threads=1, memory=int(gigabytes * 1e9)), []
        sg.build_tables("24", budget=budget)
        for board, length in boards_of(options):
            position = sg.read_position("24", board).relative_to(goal)
            position = conjugate_position(position)
            size = largest_affordable(position.puzzle, None, 0, budget)
            planner = Planner(Plan(position, size), budget, USUAL)
            # With so many workers, the sampling is as brief for the largest tree as for any.
            before, last = (planner.plans(length - n, 1e9, 10**8, 10**9, {})[0] for n in (2, 0))
            growth = max(2, last.seconds / before.seconds)
            expected.append(before.seconds * growth / (growth - 1) + last.seconds / 4)
        report(f"{len(expected)} boards in {gigabytes} GB, by sampling", sum(expected), unit=" s")
        print("   ", *(f"{seconds:.1f}" for seconds in expected))


def build(options):
    def seconds(python, gigabytes, **environment):
        command = [python, "-m", "slidegroup", "tables", "build", "24", "--threads", 2]
        with tempfile.TemporaryDirectory() as folder:
            run = process(
                [*command, "--memory", f"{gigabytes}GB"], SLIDEGROUP_CACHE=folder, **environment
            )
        report(run.output.strip(), run.seconds, unit=" s", detail=f"{run.megabytes:,.0f} MB")
        return run.seconds

    ours = [seconds(sys.executable, gigabytes) for gigabytes in options.memory][-1]
    if options.release:
        theirs = seconds(options.release, options.memory[-1], PYTHONPATH="")
        report("ours / the release", ours / theirs)


if __name__ == "__main__":
    options = arguments()
    {"sample": expect, "build": build}.get(options.part, race)(options)
