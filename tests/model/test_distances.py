"""A tile's distance, in each of its three forms, against NetworkX."""

from random import Random

import networkx as nx
import numpy as np
import pytest
from boards import GOALS

import slidegroup as sg
from slidegroup.model.distance_table import distance_table
from slidegroup.model.distances import sliding_distance, tile_distances
from slidegroup.model.labelling import homes_of

NAMES = ["3x4", "graph:cycle70", "swap:cube", "m13-signed", "topspin9", "skewb"]


@pytest.mark.parametrize("puzzle", [*NAMES, *GOALS], ids=str)
def test_every_form_gives_the_shortest_way_to_a_home(puzzle):
    puzzle = sg.read_puzzle(puzzle)
    board, homes = puzzle.one_hole, homes_of(puzzle)
    backwards = nx.DiGraph(
        (b, a)
        for move in board.moves()
        for a, b in move.shifts
        if a not in board.holes(move.source)
    )
    backwards.add_nodes_from(range(puzzle.degree))
    true = {c: nx.multi_source_dijkstra_path_length(backwards, {*h}) for c, h in homes.items()}
    rows = [[row.get(point, 0) for point in range(puzzle.degree)] for row in true.values()]
    steps = np.array(backwards.reverse().edges)
    assert distance_table(steps, puzzle.degree, list(homes.values())).tolist() == rows
    position = sg.scramble(puzzle, seed=Random(1))
    each = [true[c][point] if c in true else 0 for point, c in enumerate(position.colours)]
    assert sorted(tile_distances(position, 10**9)) == sorted(filter(None, each))
    if puzzle.is_sliding:
        assert list(map(sliding_distance(puzzle), position.tiles, range(puzzle.degree))) == each
