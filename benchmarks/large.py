"""The fast method's lengths and times, on uniformly random positions.

A peer gets a file of square boards, one a line, blank-last with 0 for the hole. Its JSON has
`lengths`.
"""

import argparse
import json
import re
import tempfile
import time
from itertools import count
from pathlib import Path
from random import Random
from statistics import mean

import networkx as nx
from harness import SLIDEGROUP, against_release, chosen, peer, process, report, saved

import slidegroup as sg
from slidegroup.solvers.fast.settings import Settings
from slidegroup.solvers.fast.solver import solve_fast


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", help=f"{' '.join(TOPICS)}; else all")
    parser.add_argument("--five", metavar="FILE", help="5x5 boards, blank-first; else 50 seeded")
    parser.add_argument("--peer", metavar="COMMAND", help="solves square boards in any way")
    parser.add_argument("--release", metavar="PYTHON", help="one that has the last release")
    parser.add_argument("--most", type=int, default=50, help="positions of any one puzzle")
    parser.add_argument("--threads", type=int, help="all cores, unless given")
    options = parser.parse_args()
    options.topics = chosen(parser, options.topics, TOPICS)
    return options


def scrambles(puzzle, many, goal=None):
    random = Random(1)
    return [sg.scramble(puzzle, seed=random, goal=goal) for _ in range(many)]


def timed(positions, goal=None, **limits):
    """The solutions, and the seconds that each took."""
    solutions, seconds = [], []
    for position in positions:
        start = time.perf_counter()
        solutions.append(sg.solve(position, goal=goal, method="fast", budget=sg.Budget(**limits)))
        seconds.append(time.perf_counter() - start)
    return solutions, seconds


def squares(options, folder):
    five = scrambles("5x5", 50, "blank-first")
    five = sg.read_positions("5x5", options.five) if options.five else five
    for positions, goal, limit, target in (
        (five, "blank-first", 3, 101.6),
        (scrambles("10x10", 10), None, 3, 950),
        (scrambles("20x20", 5), None, 5, 9011),
    ):
        positions = positions[: options.most]
        solutions, seconds = timed(positions, goal, seconds=limit, threads=options.threads)
        detail = (
            f"bound {mean(s.lower_bound for s in solutions):,.0f}; slowest {max(seconds):.2f} s"
        )
        if options.peer:
            boards = scrambles(positions[0].puzzle, len(positions)) if goal else positions
            detail += f"; peer {mean(peer(options.peer, saved(boards, folder))['lengths']):,.0f}"
        what = f"{positions[0].puzzle.name}, mean length in {limit} s"
        report(what, mean(s.length for s in solutions), at_most=target, unit="", detail=detail)


def hundred(options, folder):
    """A whole process with no time limit."""
    boards = saved(scrambles("100x100", 1), folder)
    command = ["solve", "100x100", boards, "--method", "fast", "--json"]
    run = process([SLIDEGROUP, *command], repeats=2)
    answer = json.loads(run.output)
    bound = f"bound {answer['lower_bound']:,}"
    report("100x100, length", answer["length"], at_most=2_600_000, unit="", detail=bound)
    report("100x100, memory", run.megabytes, at_most=1000, unit=" MB")
    report("100x100, whole process", run.seconds, unit=" s")
    if options.release:
        against_release("100x100", options.release, command, 3)
    if options.peer:
        theirs = peer(options.peer, boards)
        detail = f"{theirs['lengths'][0]:,} moves in {theirs['seconds']:.1f} s"
        report("100x100: peer / ours", theirs["seconds"] / run.seconds, at_least=2, detail=detail)


def cubic_puzzle(family, size, folder):
    path = Path(folder, f"cubic{size}.g6")
    nx.write_graph6(nx.random_regular_graph(3, size, seed=1), path, header=False)
    return sg.read_puzzle(f"{family}:{path}")


def graphs(options, folder):
    """Random cubic graphs, with a time limit."""
    for family, size, seconds in (
        *(("swap", size, 10) for size in (30, 60, 100)),
        ("graph", 100, 10),
        ("swap", 1000, 60),
        ("graph", 1000, 60),
    ):
        what, puzzle = f"{family}, cubic on {size:,} vertices", cubic_puzzle(family, size, folder)
        mean_length(what, puzzle, min(5, options.most), seconds, None, options.threads)


def cubic(options, folder):
    """With no time limit. The time for each move should not grow with the graph."""
    for family in ("swap", "graph"):
        for size in (12, 100, 1000):
            positions = scrambles(cubic_puzzle(family, size, folder), min(5, options.most))
            solutions, seconds = timed(positions)
            length = mean(solution.length for solution in solutions)
            if size == 12:
                best = (
                    f"optimum {mean(sg.solve(p, method='optimal').length for p in positions):.1f}"
                )
            else:
                best = f"bound {mean(solution.lower_bound for solution in solutions):,.0f}"
            detail = f"{best}; {mean(seconds):.2f} s, {1e6 * mean(seconds) / length:,.0f} us a move"
            report(
                f"{family}, cubic on {size:,} vertices, mean length", length, unit="", detail=detail
            )


def boards(options, folder):
    """Several holes, against a quarter of Push and Rotate's moves on one such board; and others."""
    walled = "/".join(
        " ".join("@" if (row % 5, column % 5) == (2, 2) else "x" for column in range(20))
        for row in range(20)
    )
    numbers = count(1)
    walled = re.sub("x", lambda _: str(next(numbers)), walled[:-1]) + "_"
    stripes = "/".join(" ".join("abc"[3 * row // 100] * 100) for row in range(100))[:-1] + "_"
    for what, puzzle, seconds, target in (
        ("8x8, 2 holes", sg.read_puzzle("8x8", holes=2), 5, 586),
        ("8x8, 8 holes", sg.read_puzzle("8x8", holes=8), 5, 429),
        ("16x16, 2 holes", sg.read_puzzle("16x16", holes=2), 5, 4613),
        ("16x16, 26 holes", sg.read_puzzle("16x16", holes=26), 5, 3634),
        ("torus20x20", sg.read_puzzle("torus20x20"), 5, None),
        ("20x20, 16 walls", sg.read_puzzle(f"board:{walled}"), 5, None),
        ("100x100, 3 stripes", sg.read_puzzle(f"board:{stripes}"), 20, None),
    ):
        mean_length(what, puzzle, min(5, options.most), seconds, target)


def rules(options, folder):
    for name, target in ("pancake100", 110), ("topspin20", 74), ("lrx30", 345):
        mean_length(name, name, min(10, options.most), 3, target)


def efforts(options, folder):
    """Length against counted work, which is the same on every machine."""
    path = Path(folder, "cubic100.g6")
    nx.write_graph6(nx.random_regular_graph(3, 100, seed=1), path, header=False)
    for name in f"swap:{path}", f"graph:{path}", "pancake100", "topspin20", "lrx30":
        positions = scrambles(sg.read_puzzle(name), min(3, options.most))
        for seconds in 0.1, 1, 5:
            settings = Settings(usual_seconds=seconds)
            found = [solve_fast(each, sg.Budget(), settings=settings) for each in positions]
            what = f"{name.partition(':')[0]}, mean length in {seconds} nominal seconds"
            report(what, mean(len(each.moves) for each in found), unit="")


def mean_length(what, puzzle, many, limit, target, threads=1):
    try:
        solutions, _ = timed(scrambles(puzzle, many), seconds=limit, threads=threads)
    except sg.OutOfTime as error:
        print(f"{what}: {error}")
        return
    lengths, bound = [s.length for s in solutions], mean(s.lower_bound for s in solutions)
    detail = f"bound {bound:,.0f}; longest {max(lengths):,}"
    report(
        f"{what}, mean length in {limit} s", mean(lengths), at_most=target, unit="", detail=detail
    )


TOPICS = {
    topic.__name__: topic for topic in (squares, hundred, graphs, cubic, boards, rules, efforts)
}


def main():
    options = arguments()
    timed(scrambles("5x5", 1), seconds=0.2)
    with tempfile.TemporaryDirectory() as folder:
        for topic in options.topics:
            TOPICS[topic](options, folder)


if __name__ == "__main__":
    main()
