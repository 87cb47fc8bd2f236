"""Graphs and puzzles that the tests of groups and verdicts share."""

import os
from functools import cache
from itertools import pairwise, permutations

import networkx as nx

import slidegroup as sg
from slidegroup.families.graph import connected_graph
from slidegroup.families.slides import slides
from slidegroup.families.swap import slide_and_swap
from slidegroup.groups.chain import Chain
from slidegroup.groups.group import Group
from slidegroup.groups.permutation import inverse
from slidegroup.model.holes import Place
from slidegroup.model.moves import Move, exchange
from slidegroup.model.position import position_of
from slidegroup.model.puzzle import Puzzle

# Set, the tests of several holes try many more boards.
EXHAUSTIVE = "SLIDEGROUP_EXHAUSTIVE" in os.environ


def graph6(graph):
    return nx.to_graph6_bytes(graph, header=False).decode().strip()


def sparse_graph(random, size, cycles):
    """A tree with long corridors, and some more edges."""
    graph = nx.empty_graph(size)
    graph.add_edges_from((c, random.choice([c - 1, random.randrange(c)])) for c in range(1, size))
    graph.add_edges_from(random.sample(range(size), 2) for _ in range(cycles))
    return graph


def sliding(graph):
    return slides(_graph(graph))


def swapping(graph):
    return slide_and_swap(_graph(graph))


def _graph(graph):
    graph = nx.convert_node_labels_to_integers(graph)
    edges = [(str(a), str(b)) for a, b in graph.edges]
    return connected_graph(f"{len(graph)} vertices", map(str, graph), edges)


@cache
def connected_graphs():
    """All 996 on up to seven vertices."""
    return [graph for graph in nx.graph_atlas_g()[1:] if nx.is_connected(graph)]


@cache
def cubic_graphs():
    named = [nx.complete_graph(4), nx.complete_bipartite_graph(3, 3), nx.cubical_graph()]
    named += [nx.petersen_graph(), nx.heawood_graph(), nx.truncated_tetrahedron_graph()]
    named += [nx.circular_ladder_graph(rungs) for rungs in (3, 5, 8)] + [necklace(2), necklace(3)]
    drawn = [nx.random_regular_graph(3, size, seed) for size in (8, 10, 14) for seed in range(4)]
    return [graph for graph in named + drawn if nx.is_connected(graph)]


def necklace(beads):
    """A ring of diamonds: a cubic graph with edges on no triangle, on one, and on two."""
    edges = [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (3, 4)]
    size = 4 * beads
    return nx.Graph((at + a, (at + b) % size) for at in range(0, size, 4) for a, b in edges)


def chained(pieces):
    """Graphs on 0, 1, ..., each joined at its first vertex to the last vertex of the one before."""
    graph, start = nx.Graph(), 0
    for piece in pieces:
        graph.add_edges_from((start + a, start + b) for a, b in piece.edges)
        start += len(piece) - 1
    return graph


def theta0():
    return nx.Graph([(0, 1), (0, 4), *((i, i % 6 + 1) for i in range(1, 7))])


def holeless(*generators):
    """A puzzle whose moves are some permutations."""
    moves = [
        Move(0, 0, tuple((a, b) for a, b in enumerate(images) if a != b), f"g{number}")
        for number, images in enumerate(generators)
    ]
    cells = tuple(map(str, range(len(generators[0]))))
    return Puzzle("holeless", cells, lambda _: moves, 0, "names", own_places=(Place("", ()),))


def arrangements(puzzle):
    return (position_of(puzzle, tiles) for tiles in permutations(range(puzzle.degree)))


def plain_chain(puzzle):
    """The loop group with no shortcut: a generator for each move, and Schreier-Sims."""
    boards, queue, generators = {puzzle.home: list(range(puzzle.degree))}, [puzzle.home], []
    for place in queue:
        for move in puzzle.moves_from(place):
            board = list(boards[place])
            for a, b in move.shifts:
                board[b] = boards[place][a]
            if move.target not in boards:
                boards[move.target] = board
                queue.append(move.target)
            generators.append(tuple(boards[move.target][cell] for cell in inverse(board)))
    return Chain(puzzle.degree, generators)


def odd_rules():
    """Small puzzles that each break something that holds of plain slides."""

    def ring(name, extra=lambda hole: [], steps=(1, -1), faces=1, size=5):
        def slide(a, b):
            pairs = [(a * faces + face, b * faces + face) for face in range(faces)]
            return exchange(a, b, pairs, f"to{b}")

        moves = [[slide(a, (a + step) % size) for step in steps] + extra(a) for a in range(size)]
        return Puzzle(name, tuple("abcde"[:size]), moves.__getitem__, 0, "names", faces)

    def at_home(*pairs):
        return lambda hole: [exchange(0, 0, pairs, "extra")] * (hole == 0)

    def gears(name, *moves):
        rule = [[move for move in moves if move.source == place] for place in (0, 1)].__getitem__
        return Puzzle(name, tuple("abcd"), rule, 0, "names", 1, (Place("x", ()), Place("y", ())))

    up, down = Move(0, 1, (), "up"), Move(1, 0, (), "down")
    turn = Move(1, 1, ((0, 1), (1, 2), (2, 3), (3, 0)), "turn")
    return [
        ring("still hole", at_home((1, 3))),
        ring("idle move", at_home()),
        ring("twins", lambda a: [exchange(a, (a + 1) % 5, [(a, (a + 1) % 5)], "twin")]),
        ring("one way", steps=(1,)),
        ring("one way, still hole", at_home((1, 2)), steps=(1,)),
        ring("faces", at_home((2, 3)), faces=2, size=4),
        gears("gears", up, down, turn, exchange(0, 0, [(0, 1)], "swap")),
        gears("no shifts", up, down),
    ]


def random_goal(board, random, metric="single"):
    """The board with random colours, wildcards and holes."""
    count = random.choice([1, 1, 2, 3]) if board.is_sliding else 1
    if board.lattice and metric == "multi":
        board, count = board.in_metric(metric), 1 if board.lattice.wraps else count
    holes = random.sample(range(board.degree), count)
    palette = random.choice(["ab", "abc?", "a??", "abcdefg", "abcdefghijk?"])
    marks = [random.choice("__?" if cell in holes else palette) for cell in range(board.degree)]
    return board.with_holes(holes).amended(marks=tuple(marks))


def random_group(random, most):
    """A few shuffles of a few sets of points, which make a group of at most some order."""
    while True:
        degree = random.randint(5, 12)
        cuts = [0, *sorted(random.sample(range(1, degree), random.randint(1, 3))), degree]
        parts = [range(*ends) for ends in pairwise(cuts)]
        generators = [
            tuple(point for part in parts for point in random.sample(part, len(part)))
            for _ in range(random.randint(1, 3))
        ]
        nothing = Group(tuple(map(str, range(degree))), tuple(range(degree)), ())
        if 1 < (group := nothing.generated_by(generators)).order <= most:
            return group


def marked(name, marks, holes=None, **options):
    """A puzzle with a goal. The holes are at home on the `_`s, unless they are given."""
    holes = holes or [cell for cell, mark in enumerate(marks) if mark == "_"]
    return sg.read_puzzle(name, **options).with_holes(holes).amended(marks=tuple(marks))


GOALS = [
    marked("2x3", "abab_c"), marked("2x4", "aaaabbb_"), marked("2x3", "ab????", [5]),
    marked("2x3", "abcd??", [4]), marked("2x3", "a??b?_"), marked("2x3", "abcd__"),
    marked("2x4", "_ab_b_ca"), marked("2x3", "a?b?_c", [1, 4]), marked("2x3", "?a????", [0, 5]),
    marked("2x3", "abab_c", metric="multi"), marked("2x3", "_abcd_", metric="multi"),
    marked("2x4", "ab??????", [7], metric="multi"), marked("torus2x3", "aabc__"),
    marked("graph:cycle6", "?a?b?a", [0]), marked("graph:cycle7", "aaab_bc"),
    marked("graph:0-1,1-2,2-3,2-4,4-5", "ab?a??", [2, 5]), marked("1x6", "a?aa??", [5]),
    marked("graph:theta0", "aaabb_b"), marked("swap:cube", "_pppqqqq"),
    marked("swap:prism", "ab????", [3]),
]  # fmt: skip
