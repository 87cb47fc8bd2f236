"""Verdicts, counts and scrambles for alike tiles, wildcards and several holes, by brute force."""

import weakref
from collections import Counter
from itertools import combinations, permutations
from random import Random

import networkx as nx
import pytest
from boards import EXHAUSTIVE, connected_graphs, random_goal, sliding

import slidegroup as sg
from slidegroup.model.labelling import labelled, position_count
from slidegroup.model.position import position_of
from slidegroup.model.verdict import is_solvable

RULES = ["2x3", "1x5", "torus2x3", "swap:k33", "graph:theta0", "graph:cycle6", "graph:star6"]
RULES += [
    "graph:0-1,1-2,2-0,2-3,3-4,4-5,5-3",
    "graph:0-1,1-2,2-3,2-4,4-5",
    "design:fano-complement",
]


def reached(boards, board):
    """Boards as tuples of marks, searched with the moves of one hole turned round."""
    arrows = [move.inverse() for move in board.moves()]
    found = set(boards)
    queue = list(found)
    for marks in queue:
        for source, target, shifts, _ in arrows:
            if marks[source] == "_" != marks[target]:
                after = list(marks)
                for a, b in shifts:
                    after[b] = marks[a]
                if tuple(after) not in found:
                    found.add(tuple(after))
                    queue.append(tuple(after))
    return found


def looking_like(puzzle, marks):
    homes = {}
    for tile, mark in enumerate(puzzle.tile_names):
        homes.setdefault("_" if tile in puzzle.goal.holes else mark, []).append(tile)
    return position_of(puzzle, [homes[mark].pop() for mark in marks])


@pytest.mark.parametrize("name", RULES)
def test_random_goals(name):
    board, random = sg.read_puzzle(name), Random(name)
    for _ in range(12):
        puzzle = random_goal(board, random)
        holes = puzzle.goal.holes
        tiles = ["_" if cell in holes else mark for cell, mark in enumerate(puzzle.marks)]
        every = sorted(set(permutations(tiles)))
        goals = {
            b for b in every if all(m in ("?", t) for m, t in zip(puzzle.marks, b, strict=True))
        }
        solvable = reached(goals, board)
        assert position_count(puzzle) == len(solvable)
        for marks in random.sample(every, min(len(every), 25)):
            position = looking_like(puzzle, marks)
            assert position.is_solved == (marks in goals)
            assert sg.check(position).solvable == (marks in solvable)
            if marks in solvable:
                assert labelled(position).puzzle.goal.is_unique
                assert is_solvable(labelled(position))
            assert tuple(sg.scramble(puzzle, seed=random).listing()) in solvable


def test_scrambles_are_uniform_over_classes_of_different_sizes():
    puzzle = sg.read_puzzle("graph:cycle6").amended(marks=tuple("?a?b?a"))
    random, count = Random(1), position_count(puzzle)
    seen = Counter(sg.scramble(puzzle, seed=random) for _ in range(60 * count))
    assert len(seen) == count
    assert 30 < min(seen.values()) <= max(seen.values()) < 95


def closed_orbit(graph, holes):
    """Every way of laying the tiles that has the holes at home again, by plain search."""
    start = tuple(None if cell in holes else cell for cell in range(len(graph)))
    found, queue, edges = {start}, [start], [*graph.edges]
    for tiles in queue:
        for a, b in edges:
            if (tiles[a] is None) != (tiles[b] is None):
                after = list(tiles)
                after[a], after[b] = after[b], after[a]
                if (after := tuple(after)) not in found:
                    found.add(after)
                    queue.append(after)
    return found, [t for t in found if all(t[hole] is None for hole in holes)]


@pytest.mark.parametrize("size", range(3, 8))
def test_several_holes_on_every_connected_graph(size):
    random = Random(size)
    graphs = [graph for graph in connected_graphs() if len(graph) == size]
    if size == 7 and not EXHAUSTIVE:
        graphs = random.sample(graphs, 50)
    for graph in graphs:
        board = sliding(graph)
        for count in range(2, size):
            # The small graphs get every set of holes.
            sets = list(combinations(range(size), count))
            tries = len(sets) if size < 6 else 1 + nx.has_bridges(graph) * (size == 6)
            for holes in random.sample(sets, min(tries, len(sets))):
                puzzle, (found, closed) = board.with_holes(holes), closed_orbit(graph, holes)
                group = sg.loop_group(puzzle)
                assert (group.order, position_count(puzzle)) == (len(closed), len(found))
                tiles = random.sample(range(size), size)
                marks = tuple(None if tile in holes else tile for tile in tiles)
                assert is_solvable(position_of(puzzle, tiles)) == (marks in found)


def test_the_reason_names_the_alike_tiles():
    puzzle = sg.read_puzzle("15").amended(marks=tuple("RATEYOURMINDPAL_"))
    verdict = sg.check(looking_like(puzzle, "RATEYOURMINDPLA_"))
    assert verdict.solvable
    assert "exchange the two Rs" in verdict.reason


def test_vast_numbers_of_places():
    puzzle = sg.read_puzzle("40x40").with_holes(range(1400, 1600))
    assert puzzle.place_count > 2**64
    assert sg.check(sg.scramble(puzzle, seed=1))
    assert sg.loop_group(puzzle).name == "S1400"


@pytest.mark.parametrize("options", [{}, {"metric": "multi"}])
def test_a_puzzle_is_freed_without_the_collector(options):
    puzzle = sg.read_puzzle("2x3", **options).amended(name="a copy")
    assert puzzle.plain is puzzle.one_hole is puzzle
    assert puzzle.graph.is_sliding
    gone = weakref.ref(puzzle)
    del puzzle
    assert gone() is None
