"""Optimal solving with goals and several holes beside the plain 4x4, and on generator puzzles.

Boards are seeded and uniform. There is one thread and 2 GB, and the tables are warm. They are
built in the cache if they are not there, which takes minutes, and they stay.
"""

import argparse
from random import Random
from statistics import mean

from harness import chosen, report, seconds

import slidegroup as sg

BUDGET = sg.Budget(threads=1, memory=2_000_000_000)
BOARDS = 50


def timings(puzzle, goal=None, boards=None):
    """The seconds that each board takes, and the boards."""
    random = Random(1985)
    boards = boards or [sg.scramble(puzzle, seed=random) for _ in range(BOARDS)]
    goal = sg.read_goal(puzzle, goal)
    sg.build_tables(puzzle, goal=goal, budget=BUDGET)

    def solving(board):
        return seconds(lambda: sg.solve(board, goal=goal, method="optimal", budget=BUDGET))

    return [solving(board) for board in boards], boards


def goals():
    fifteen = sg.read_puzzle("15")
    plain, boards = timings(fifteen)
    report("plain 4x4, mean", 1000 * mean(plain), unit=" ms")
    for goal in ("row", "fringe"):
        taken, _ = timings(fifteen, goal, boards=boards)
        worst = max(a / b for a, b in zip(taken, plain, strict=True))
        detail = f"{1000 * mean(taken):.2f} ms; {mean(taken) / mean(plain):.2f}x in the mean"
        report(f"best {goal} / whole solve, worst board", worst, at_most=1, detail=detail)
    for what, puzzle, target in [
        ("two holes", fifteen.with_holes([14, 15]), 30),
        ("four colours", fifteen.amended(marks=tuple("aabbaabbccddccd_")), 10),
    ]:
        taken = mean(timings(puzzle)[0])
        detail = f"{1000 * taken:.2f} ms"
        report(f"{what} / plain 4x4, mean", taken / mean(plain), at_most=target, detail=detail)


def generators():
    for name in ("pancake14", "topspin14"):
        report(f"{name}, mean", 1000 * mean(timings(sg.read_puzzle(name))[0]), unit=" ms")


if __name__ == "__main__":
    parts = {"goals": goals, "generators": generators}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="goals or generators; else both")
    for name in chosen(parser, parser.parse_args().parts, parts):
        parts[name]()
