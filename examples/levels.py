"""Make levels for a game: different 4x4 boards that each need exactly so many moves, with hints.

python examples/levels.py MOVES COUNT > levels.jsonl
"""

import json
import sys

import slidegroup as sg

moves, count = map(int, sys.argv[1:])


def hint(position):
    """The tile to slide next, from wherever the player has got to."""
    return sg.solve(position, method="optimal").tiles[0]


try:
    for position in sg.scrambles("4x4", count, depth=moves, seed=2026, distinct=True):
        print(json.dumps({"rows": position.rows(), "par": moves, "hint": hint(position)}))
except sg.InputError as error:
    sys.exit(str(error))
