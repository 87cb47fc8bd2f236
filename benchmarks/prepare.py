"""After `sg.prepare`, the first solve of a process over a later solve of the same position."""

import json
import sys

from harness import process, report

import slidegroup as sg

SOLVES = """
import json, sys, time
import slidegroup as sg

name, *boards = sys.argv[1:]
budget = sg.Budget(threads=1)
start = time.perf_counter()
puzzle = sg.prepare(name, budget=budget)
seconds = [time.perf_counter() - start]
for board in [*boards, boards[0]]:
    start = time.perf_counter()
    sg.solve(puzzle, board, budget=budget)
    seconds.append(time.perf_counter() - start)
print(json.dumps(seconds))
"""


def main():
    for name in sys.argv[1:] or ["3x3", "4x4", "m13", "swap:petersen", "2x2x2"]:
        boards = [str(position) for position in sg.scrambles(name, 4, seed=1)]
        # The first run fills the caches on disk, as an earlier start of a service would have.
        command = [sys.executable, "-c", SOLVES, name, *boards]
        _, *runs = (json.loads(process(command).output) for _ in range(4))
        prepare, first, *_, later = map(min, zip(*runs, strict=True))
        detail = f"{1000 * first:.2f} ms, {1000 * later:.2f} ms; prepare {prepare:.1f} s"
        report(f"{name}: first solve / a later one", first / later, at_most=2, detail=detail)


if __name__ == "__main__":
    main()
