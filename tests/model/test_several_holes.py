"""Zones, the gathering of holes, and the reasons given for several holes."""

from itertools import permutations
from random import Random

import networkx as nx
import pytest
from boards import EXHAUSTIVE, sliding, sparse_graph

import slidegroup as sg
from slidegroup.model.gathering import gathered
from slidegroup.model.position import position_of
from slidegroup.model.routes import closed, way_home, way_out


def pairs_reached(graph, holes, pair):
    """Where two tiles can be when the holes are home again. The other tiles are all alike."""
    found = {start := (frozenset(holes), pair)}
    queue = [start]
    for empty, cells in queue:
        for hole in empty:
            for cell in graph[hole].keys() - empty:
                after = empty ^ {hole, cell}, tuple(hole if c == cell else c for c in cells)
                if after not in found:
                    found.add(after)
                    queue.append(after)
    return {cells for empty, cells in found if empty == start[0]}


@pytest.mark.parametrize("size", range(8, 12))
def test_zones_of_sparse_graphs_against_a_search_for_each_pair_of_tiles(size):
    random = Random(size)
    for _ in range(60 if EXHAUSTIVE else 3):
        graph = sparse_graph(random, size, random.choice([0, 0, 1, 2]))
        if nx.is_regular(graph):
            continue
        holes = random.sample(range(size), random.choice([2, 2, 3, 3, 4, 5, size - 3]))
        group = sg.loop_group(sliding(graph).with_holes(holes))
        assert not any(factor.action.alternating for factor in group.factors)
        pairs = set(permutations(group.domain, 2))
        while pairs:
            a, b = pair = pairs.pop()
            expected = {(c, d) for c in group.orbit(a) for d in group.orbit(b) if c != d}
            assert pairs_reached(graph, holes, pair) == expected
            pairs -= expected


def test_the_outcome_of_gathering_is_that_of_its_moves():
    random = Random(1)
    boards = [sliding(sparse_graph(random, 24, number % 3)) for number in range(20)]
    boards += [sg.read_puzzle(name, metric="multi") for name in ("4x6", "1x24", "torus4x6")]
    for board in boards:
        for count in (2, 5, 12, 22):
            puzzle = board.with_holes(random.sample(range(24), count))
            position = position_of(puzzle, random.sample(range(24), 24))
            home, moves = closed(position), way_home(puzzle, position.place)
            assert all(map(puzzle.has_move, moves))
            assert position.after(moves) == home
            assert home.after(way_out(puzzle, position.place)) == gathered(home, position.place)


def test_a_verdict_plays_none_of_the_moves_that_gather_the_holes(ticking):
    puzzle = sg.read_puzzle("1x20000").with_holes(range(19_500, 20_000))
    position = position_of(puzzle, [*range(19_500, 20_000), *range(19_500)])
    # There are nearly ten million, and playing them would look at the time 38,000 times.
    ticking(0.002)
    with sg.Budget(seconds=20).in_force():
        assert sg.check(position).solvable


FORK, RING = "graph:0-1,1-2,2-3,3-4,3-5", "graph:0-1,1-2,2-3,3-4,4-5,5-0"


@pytest.mark.parametrize(
    ("name", "tiles", "reason"),
    [
        (FORK, [1, 0, 2, 4, 3, 5], "tile 0 belongs on 0, but closed paths never move it from 1."),
        (FORK, [3, 1, 2, 4, 5, 0], "tile 0 belongs on 0, but closed paths keep it on 2 or 3."),
        (FORK, [0, 1, 3, 4, 5, 2], "every permutation of the tiles on 2 and 3"),
        (RING, [0, 4, 2, 1, 5, 3], "tile 1 is followed by 2, and in the goal by 0."),
        (RING, [3, 4, 0, 1, 5, 2], "puts them right"),
        ("2x3", [1, 0, 2, 4, 3, 5], "closed paths make every permutation of the tiles."),
        ("1x6", [4, 0, 1, 5, 2, 3], "have been brought home, every tile is in its place"),
    ],
)
def test_reasons(name, tiles, reason):
    assert reason in sg.check(position_of(sg.read_puzzle(name).with_holes([4, 5]), tiles)).reason


def test_a_hole_that_the_goal_names_stays_named_when_a_loose_one_ends_elsewhere():
    puzzle = sg.read_puzzle("2x3").with_holes([2, 5]).amended(marks=tuple("?a_bc?"))
    assert puzzle.with_home(puzzle.hole.place_of([0, 2])).marks == puzzle.marks
