"""Puzzles too large for brute force: scrambled by a walk, solved, and replayed by rules made here.

The solvers change their methods at certain sizes, so each kind of puzzle is taken on both sides of
those: 32 points for a depth table, 42 cells and sides of 12 and 32 for the scores on a lattice, 64
cells for a proof, 80 points for a head start, and 100 cells for listing pushes. The sizes at which
search is left out altogether take too long here, and are reached by small settings in test_fast.py.
"""

import re
from random import Random

import networkx as nx
import pytest
from boards import sliding, swapping
from policies import fast

import slidegroup as sg
from slidegroup.families.generated import generated, numbered
from slidegroup.model.position import position_of
from slidegroup.solvers.fast.settings import Settings

WALK = 600


def rotate(board, cells):
    """Each tile goes to the cell before its own in the list, and the first tile to the last."""
    tiles = [board[cell] for cell in cells]
    for cell, tile in zip(cells, tiles[1:] + tiles[:1], strict=True):
        board[cell] = tile


class WithHoles:
    """`cycles(a)` lists the moves of a hole on cell a, each as its cycles, the hole's first."""

    def __init__(self, puzzle, cycles, holes=1):
        self.puzzle, self.cycles = puzzle.with_holes(range(holes)), cycles
        self.holes = set(range(holes))

    def moves(self, board):
        empty = {cell for cell, tile in enumerate(board) if tile in self.holes}
        moves = (move for hole in sorted(empty) for move in self.cycles(hole))
        return [move for move in moves if empty.isdisjoint(move[0][1:])]

    def random_move(self, board, random):
        return random.choice(self.moves(board))

    def read(self, board, move):
        """On a torus, two pushes can take the hole to one cell, so the cells between count too."""
        [(hole, target)] = [(a, b) for a, b in move.shifts if board[a] in self.holes]
        return next(
            cycles
            for cycles in self.moves(board)
            if (cycles[0][0], cycles[0][-1]) == (hole, target)
            and {cell for cycle in cycles for cell in cycle} == {a for a, _ in move.shifts}
        )


class WithoutHole:
    """Each generator is a list of cycles."""

    holes = frozenset()

    def __init__(self, size, generators, metric):
        self.generators, self.metric = dict(zip(names(), generators, strict=False)), metric
        images = {}
        for name, cycles in self.generators.items():
            board = list(range(size))
            for cycle in cycles:
                rotate(board, cycle)
            images[name] = tuple(sorted(range(size), key=board.__getitem__))
        self.puzzle = generated("rule", numbered(size), images, metric=metric)

    def random_move(self, _board, random):
        return random.choice(list(self.generators.values()))

    def read(self, _board, move):
        name, count, prime = re.fullmatch(r"([a-z]+)(\d*)('?)", move.name).groups()
        assert self.metric == "multi" or not count
        return [cycle[:: -1 if prime else 1] for cycle in self.generators[name]] * int(count or 1)


def names():
    return (a + b for a in "abcdefghijklmnopqrstuvwxyz" for b in "abcdefghijklmnopqrstuvwxyz")


def lattice(rows, columns, metric, holes=1, wraps=False):
    def cycles(hole):
        found = []
        for down, across in (0, 1), (1, 0), (0, -1), (-1, 0):
            line, (row, column) = [hole], divmod(hole, columns)
            while len(line) < 2 or metric == "multi":
                row, column = row + down, column + across
                row, column = (row % rows, column % columns) if wraps else (row, column)
                if (
                    not (0 <= row < rows and 0 <= column < columns)
                    or row * columns + column == hole
                ):
                    break
                line = [*line, row * columns + column]
                found.append([line])
        return found

    name = f"{'torus' * wraps}{rows}x{columns}"
    return WithHoles(sg.read_puzzle(name, metric=metric), cycles, holes)


def on_cubic_graph(size, swaps, holes=1):
    graph = nx.convert_node_labels_to_integers(nx.random_regular_graph(3, size, seed=size))

    def cycles(hole):
        return [[[hole, b], *[list({*graph[b]} - {hole})] * swaps] for b in graph[hole]]

    return WithHoles((swapping if swaps else sliding)(graph), cycles, holes)


def reversal(points):
    return [[a, b] for a, b in zip(points, reversed(points), strict=True) if a < b]


def pancakes(size, metric):
    return WithoutHole(size, [reversal(range(top)) for top in range(2, size + 1)], metric)


def topspin(size, metric):
    return WithoutHole(size, [[list(range(size))], reversal(range(4))], metric)


def loopover(side, metric):
    rows = [list(range(first, first + side)) for first in range(0, side**2, side)]
    lines = [*rows, *map(list, zip(*rows, strict=True))]
    return WithoutHole(side**2, [[line] for line in lines], metric)


def twisting(size, metric):
    """Pieces of two faces on overlapping wheels of five, each of which also turns two over."""
    wheels = [range(first, first + 5) for first in range(0, size - 4, 4)]
    faces = [[[2 * c + (face + (c == w[1])) % 2 for c in w] for face in (0, 1)] for w in wheels]
    return WithoutHole(2 * size, faces, metric)


def cases():
    for metric in "single", "multi":
        for shape in (4, 8), (3, 11), (6, 7), (5, 13), (10, 10), (3, 34):
            yield lattice, (*shape, metric), "distinct"
        yield lattice, (6, 13, metric), "alike"
        yield lattice, (9, 12, metric), "wild"
        yield lattice, (7, 11, metric, 3), "distinct"
        yield lattice, (8, 13, metric, 6), "alike"
        yield lattice, (9, 12, metric, 1, True), "distinct"
        yield pancakes, (33, metric), "distinct"
        yield topspin, (30, metric), "alike"
        yield loopover, (5, metric), "wild"
        yield loopover, (6, metric), "alike"
        yield twisting, (13, metric), "distinct"
    yield pancakes, (101, "multi"), "distinct"
    for size, goal in (30, "alike"), (78, "distinct"), (82, "wild"), (102, "distinct"):
        yield on_cubic_graph, (size, True), goal
        yield on_cubic_graph, (size, False), goal
    yield on_cubic_graph, (60, False, 4), "distinct"
    yield on_cubic_graph, (104, False, 9), "alike"


def marks_for(rule, goal):
    """What the solved board shows, where `?` is a cell on which anything may end."""
    tiles = {"distinct": "t{0}", "alike": "c{1}", "wild": "t{0}"}[goal]
    points = range(rule.puzzle.degree)
    marks = [tiles.format(p, p // 5) if goal != "wild" or p % 3 else "?" for p in points]
    return ["_" if point in rule.holes else mark for point, mark in enumerate(marks)]


@pytest.mark.parametrize(
    ("kind", "arguments", "goal"), list(cases()), ids=lambda x: getattr(x, "__name__", str(x))
)
def test_a_scrambled_puzzle_is_solved_by_legal_moves(kind, arguments, goal):
    rule, random = kind(*arguments), Random(str(arguments))
    marks, board = marks_for(rule, goal), list(range(rule.puzzle.degree))
    puzzle = rule.puzzle if goal == "distinct" else rule.puzzle.amended(marks=tuple(marks))
    for _ in range(WALK):
        for cycle in rule.random_move(board, random):
            rotate(board, cycle)
    solution = fast(position_of(puzzle, board), settings=Settings(usual_seconds=0.02))
    for move in solution.path.moves:
        for cycle in rule.read(board, move):
            rotate(board, cycle)
    assert all(mark in ("?", marks[tile]) for mark, tile in zip(marks, board, strict=True))
    assert solution.lower_bound <= min(solution.length, WALK)
