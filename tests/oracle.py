"""Puzzles played from a bare description, by breadth-first search. It imports nothing of ours.

A *board* is a tuple of the label on each point, so equal labels are tiles that look alike. Face f
of cell c is the point `c * faces + f`. A goal is a list of the boards that will do.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

HOLE, ANY = "_", "?"


class Arrow(NamedTuple):
    """What is on point a goes to `images[a]`. With a `source`, that must be its only empty cell."""

    name: str
    source: int | None
    images: dict[int, int]


@dataclass
class Rule:
    cells: int
    holes: tuple[int, ...]
    arrows: list[Arrow]
    faces: int = 1
    # What the solved board shows on each cell, if not its number. Anything may end on ANY.
    marks: tuple[str, ...] = ()

    @property
    def solved(self):
        marks = self.marks or [str(cell + 1) for cell in range(self.cells)]
        return self.laid(HOLE if cell in self.holes else mark for cell, mark in enumerate(marks))

    @property
    def goals(self):
        """The boards that will do: a hole at home on ANY may end on any that it can get to."""
        free = [cell for cell, mark in enumerate(self.marks) if mark == ANY]
        if not (loose := set(free) & set(self.holes)):
            return [self.solved]
        visited = set(self.holes)
        for arrow in self.arrows * self.cells:
            for cell in visited & {arrow.source} if arrow.source is not None else [*visited]:
                visited.add(arrow.images.get(cell * self.faces, cell * self.faces) // self.faces)
        return [
            self.laid(HOLE if cell in empty else mark for cell, mark in enumerate(self.marks))
            for empty in combinations(sorted(visited.intersection(free)), len(loose))
        ]

    def laid(self, marks):
        """The board with these tiles, all the right way up."""
        faces = range(self.faces)
        return tuple(m + "'" * face * (m not in (HOLE, ANY)) for m in marks for face in faces)

    def shown(self, board):
        """The label on top of each cell."""
        return board[:: self.faces]

    def empty(self, board):
        return tuple(cell for cell, label in enumerate(self.shown(board)) if label == HOLE)

    def successors(self, board):
        for arrow in self.arrows:
            if arrow.source is None or self.is_open(board, arrow, arrow.source * self.faces):
                yield arrow, moved(board, arrow.images.items())

    def predecessors(self, board):
        for arrow in self.arrows:
            if arrow.source is None or self.is_open(board, arrow, self.landing(arrow)):
                yield arrow, moved(board, ((b, a) for a, b in arrow.images.items()))

    def is_open(self, board, arrow, hole):
        others = (point for point in arrow.images if point != hole and len(self.holes) > 1)
        return board[hole] == HOLE and all(board[point] != HOLE for point in others)

    def landing(self, arrow):
        """The point to which an arrow takes its hole."""
        point = arrow.source * self.faces
        return arrow.images.get(point, point)

    def steps(self, board):
        """The boards one move on, by how the move is told: its name, and what it shifts."""
        return {(a.name, *sorted(a.images.items())): after for a, after in self.successors(board)}


def moved(board, shifts):
    after = list(board)
    for a, b in shifts:
        after[b] = board[a]
    return tuple(after)


class TooMany(Exception):
    """More boards can be reached than the search was to hold."""


def distances(goal, neighbours, most, radius=None):
    """With a rule's `predecessors`, each board's distance to the goal; else from it."""
    found = dict.fromkeys(goal, 0)
    queue = list(found)
    for board in queue:
        if len(queue) > most:
            raise TooMany
        if found[board] == radius:
            break
        for _, other in neighbours(board):
            if other not in found:
                found[other] = found[board] + 1
                queue.append(other)
    return found


def layer_sizes(depths):
    sizes = Counter(depths)
    return [sizes[depth] for depth in range(max(sizes) + 1)]


def shortest_ways(rule, board, to_goal):
    """Every shortest solution, as steps."""
    if to_goal[board] == 0:
        yield ()
    for step, after in rule.steps(board).items():
        if to_goal[after] < to_goal[board]:
            yield from ((step, *rest) for rest in shortest_ways(rule, after, to_goal))
