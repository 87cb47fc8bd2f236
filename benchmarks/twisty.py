"""Named puzzles against the same puzzles given as files, as whole commands.

python benchmarks/twisty.py
"""

import json
import tempfile
from pathlib import Path

from harness import SLIDEGROUP, process, report, rounds

import slidegroup as sg
from slidegroup.groups.permutation import inverse

# Each puzzle's depth to count to, and a scramble to solve optimally.
WORK = {
    "2x2x2": (11, "R U2 F' R U' F2 R2 U F"),
    "3x3x3": (5, "R U2 F' L D B2 R' F U"),
    "4x4x4": (4, "R Uw2 F' Rw U"),
    "megaminx": (3, "R U2 F' L D"),
}


def as_file(puzzle):
    """The same stickers and moves, as CayleyPy would list them."""
    moves = {name: inverse(images) for name, images in puzzle.generators.defined.items()}
    return json.dumps({"generators": moves, "central_state": puzzle.goal.colours})


def main():
    with tempfile.TemporaryDirectory() as folder:
        for name, (depth, scramble) in WORK.items():
            (file := Path(folder, f"{name}.json")).write_text(as_file(sg.read_puzzle(name)))
            tasks = {"group": [], "depth": ["--max-depth", str(depth)], "solve": [scramble]}
            for task, rest in tasks.items():
                commands = [[SLIDEGROUP, task, p, *rest, "--metric", "multi"] for p in (name, file)]
                # The first round builds any tables. One run may be a fifth slower than the next.
                taken = [[process(command).seconds for command in commands] for _ in rounds(5)]
                named, filed = map(min, zip(*taken, strict=True))
                what = f"{name}, {task}: by name / from a file"
                report(what, named / filed, at_most=1.1, detail=f"{named:.2f} s")


if __name__ == "__main__":
    main()
