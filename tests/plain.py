"""Plain twins of the clever algorithms, for tests to compare against."""

import json
from functools import cache
from typing import NamedTuple

from slidegroup.model.position import Position


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def answers(self):
        return [json.loads(line) for line in self.out.splitlines()]


@cache
def distances(puzzle, direction="to"):
    """Every reachable position's distance, by breadth-first search with a dictionary."""
    arrows = {}
    for move in puzzle.moves():
        move = move.inverse() if direction == "to" else move
        arrows.setdefault(move.source, []).append(move)
    queue = [Position(puzzle, puzzle.goal.tiles_ending_at(p), p) for p in puzzle.goal.places()]
    found = dict.fromkeys(queue, 0)
    for position in queue:
        for move in arrows.get(position.place, ()):
            tiles = list(position.tiles)
            for a, b in move.shifts:
                tiles[b] = position.tiles[a]
            reached = Position(puzzle, tuple(tiles), move.target)
            if reached not in found:
                found[reached] = found[position] + 1
                queue.append(reached)
    return found
