"""What symmetry gains: optimal solves of the 3x3x3 and of slide-and-swap, and compact counts.

Solves are on one thread with their tables built, and are timed by the processor.

    cube    3x3x3 positions in the half-turn metric: a line of 54 stickers each from FILE, or else
            seeded walks of --moves turns. It is solved from the six faces' bare permutations
    swap    uniform boards of --puzzle
    build   the cube's tables on two threads, beside the 24-puzzle's in 8 GB
    counts  the 3x3x3 to depth 7, and LRX on 28 points in two colours, as whole processes
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from harness import SLIDEGROUP, peer, process, report, script

import slidegroup as sg
from slidegroup.groups.permutation import write_cycles

# This uses only what the release has. A position is its tiles, with fixed centres last.
SOLVE = """
import json, sys, time
import slidegroup as sg
name, metric, memory, boards = json.loads(sys.argv[1])
puzzle, budget = sg.read_puzzle(name, metric=metric), sg.Budget(threads=1, memory=memory)
print(sg.build_tables(puzzle, budget=budget).contents)
for tiles, place in boards:
    position, start = sg.Position(puzzle, tuple(tiles[: puzzle.degree]), place), time.process_time()
    solution = sg.solve(position, method="optimal", budget=budget)
    assert solution.optimal
    print(json.dumps([solution.length, solution.nodes, time.process_time() - start]))
"""
LRX = """
import slidegroup as sg
ring = sg.read_puzzle(f"gens:{tuple(range(1, 29))},(1,2)")
assert sum(sg.depths(ring.amended(marks=("a",) * 14 + ("b",) * 14)).counts) == 40_116_600
"""


def arguments():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=["cube", "swap", "build", "counts"])
    parser.add_argument("file", metavar="FILE", nargs="?")
    parser.add_argument("--count", type=int, help="how many positions: 10 cubes, or 20 boards")
    parser.add_argument("--moves", type=int, default=16)
    parser.add_argument("--puzzle", default="swap:pappus")
    parser.add_argument("--memory", type=float, default=4, metavar="GB")
    parser.add_argument("--release", metavar="PYTHON", help="one that has the last release")
    parser.add_argument("--release-cache", metavar="FOLDER", help="keeps the release's tables")
    parser.add_argument("--release-count", type=int, help="compare on only the first few positions")
    parser.add_argument("--peer", metavar="COMMAND", help="is given the count and FILE")
    return parser.parse_args()


def solve(what, python, name, metric, options, positions):
    """Each position's seconds and length. The first position only loads the kernels."""
    boards = [(position.tiles, position.place) for position in positions]
    job = json.dumps([name, metric, int(options.memory * 1e9), boards])
    run = script(python, SOLVE, job, options.release_cache)
    contents, _, *lines = run.output.splitlines()
    lengths, nodes, seconds = zip(*map(json.loads, lines), strict=True)
    detail = f"{sum(nodes) / 1e6:,.1f} million nodes; {run.megabytes:,.0f} MB; {contents}"
    report(
        f"{what}, lengths {min(lengths)} to {max(lengths)}", sum(seconds), unit=" s", detail=detail
    )
    print("   ", *(f"{n}: {each:.2f} s," for n, each in zip(lengths, seconds, strict=True)))
    return seconds, lengths


def race(name, metric, options, positions, target):
    ours, lengths = solve("ours", sys.executable, name, metric, options, positions)
    if options.release:
        count = min(options.release_count or len(ours), len(ours))
        first = positions[: 1 + count]
        theirs, their_lengths = solve("release", options.release, name, metric, options, first)
        assert lengths[:count] == their_lengths
        ratio = sum(theirs) / sum(ours[:count])
        report(f"release / ours, on {count} positions", ratio, at_least=target)
    return sum(ours)


def cube(options):
    puzzle, count = sg.read_puzzle("3x3x3", metric="multi"), options.count or 10
    if options.file:
        lines = Path(options.file).read_text().split()[:count]
        cubes = [sg.read_position(puzzle, line) for line in lines]
    else:
        cubes = [sg.scramble(puzzle, seed=seed, walk=options.moves) for seed in range(count)]
    # The release has no 3x3x3, so both get the bare permutations of the six faces.
    names = [str(point + 1) for point in range(puzzle.degree)]
    turns = (sg.apply(puzzle, face).permutation.images for face in "UDFBLR")
    name = "gens:" + ",".join(write_cycles(turn, names).replace(" ", ",") for turn in turns)
    ours = race(name, "multi", options, [sg.scramble(puzzle, seed=0, walk=12), *cubes], 25)
    if options.peer:
        theirs = peer(options.peer, count, options.file)["seconds"]
        report("peer / ours", theirs / ours, detail=f"{theirs:.1f} s")


def swap(options):
    boards = [sg.scramble(options.puzzle, seed=seed) for seed in range(options.count or 20)]
    race(options.puzzle, None, options, [sg.scramble(options.puzzle, seed=0, walk=24), *boards], 3)


def build(options):
    def seconds(*arguments):
        with tempfile.TemporaryDirectory() as folder:
            command = [SLIDEGROUP, "tables", "build", *arguments, "--threads", 2]
            run = process(command, statuses=[0], SLIDEGROUP_CACHE=folder)
        report(arguments[0], run.seconds, unit=" s", detail=f"{run.megabytes:,.0f} MB")
        return run.seconds

    ours = seconds("3x3x3", "--metric", "multi", "--memory", f"{options.memory}GB")
    report(
        "3x3x3 / 24-puzzle", ours / seconds("24", "--memory", f"{2 * options.memory}GB"), at_most=3
    )


def counts(_options):
    command = [SLIDEGROUP, "depth", "3x3x3", "--metric", "multi", "--max-depth", 7, "--json"]
    # In the usual cache, a count could resume from the checkpoint of an earlier run.
    with tempfile.TemporaryDirectory() as folder:
        commands = command, [sys.executable, "-c", LRX]
        cubes, ring = (process(each, statuses=[0], SLIDEGROUP_CACHE=folder) for each in commands)
    assert json.loads(cubes.output)["counts"][-1] == 100_803_036
    for what, run in (("3x3x3 to depth 7", cubes), ("LRX on 28 points in two colours", ring)):
        report(what, run.megabytes, at_most=1000, unit=" MB", detail=f"{run.seconds:.1f} s")


if __name__ == "__main__":
    options = arguments()
    {"cube": cube, "swap": swap, "build": build, "counts": counts}[options.part](options)
