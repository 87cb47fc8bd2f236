"""Short solutions with no hole: length against time, on seeded random positions.

    python benchmarks/words.py cube [--peer COMMAND] [--boards N]
    python benchmarks/words.py others [--boards N]

The peer is given a file with the 54 face letters of one cube on each line, and an effort. Its last
line is a JSON object with the `seconds` of all the solves and their mean `length`.
"""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import mean

from harness import SLIDEGROUP, peer, process, report

import slidegroup as sg

SECONDS = {"megaminx": 10, "4x4x4": 5, "7x7x7": 10, "globe3x4": 5, "globe3x33": 10}


def solved_in(boards, seconds, threads):
    """The mean length and the mean time."""
    start, budget = time.perf_counter(), sg.Budget(seconds=seconds, threads=threads)
    lengths = [sg.solve(board, method="fast", budget=budget).length for board in boards]
    return mean(lengths), (time.perf_counter() - start) / len(boards)


def cube(options):
    boards = [sg.scramble("3x3x3", seed=seed) for seed in range(options.boards or 30)]
    with tempfile.TemporaryDirectory() as folder:
        caches = {"SLIDEGROUP_CACHE": folder, "NUMBA_CACHE_DIR": folder}
        first = process([SLIDEGROUP, "solve", "3x3x3", boards[0].stickers()], **caches)
    with tempfile.TemporaryDirectory() as folder:
        caches = {"SLIDEGROUP_CACHE": folder, "NUMBA_CACHE_DIR": folder}
        board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"
        fifteen = process([SLIDEGROUP, "solve", board], **caches)
    detail = f"{first.seconds:.1f} s, {fifteen.seconds:.1f} s"
    report("first 3x3x3 / first 4x4", first.seconds / fifteen.seconds, at_most=2, detail=detail)
    sg.build_tables("3x3x3", method="fast")
    for seconds, threads in (0.05, 1), (0.2, 1), (1, 1), (1, 2):
        length, taken = solved_in(boards, seconds, threads)
        target = 19.5 if seconds == 1 else None
        what = f"3x3x3 in {seconds} s, --threads {threads}"
        report(what, length, at_most=target, unit="", detail=f"{taken:.3f} s")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cubes.txt")
        path.write_text("".join(f"{board.stickers()}\n" for board in boards))
        for effort in (1, 100, 1000, 10_000, 50_000) if options.peer else ():
            found = peer(options.peer, path, effort)
            detail = f"{found['seconds'] / len(boards):.3f} s"
            report(f"the peer, with effort {effort:,}", found["length"], unit="", detail=detail)


def others(options):
    for name, seconds in SECONDS.items():
        sg.build_tables(name, method="fast")
        boards = [sg.scramble(name, seed=seed) for seed in range(options.boards or 3)]
        for limit in None, seconds:
            length, taken = solved_in(boards, limit, 2)
            what = f"{name} in {limit} s" if limit else f"{name} with no limit"
            report(what, length, unit="", detail=f"{taken:.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("part", choices=["cube", "others"])
    parser.add_argument("--peer")
    parser.add_argument("--boards", type=int)
    arguments = parser.parse_args()
    globals()[arguments.part](arguments)
