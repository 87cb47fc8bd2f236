import networkx as nx
import pytest
from boards import sliding
from plain import distances

import slidegroup as sg
from slidegroup.groups.chain import Chain
from slidegroup.model.symmetries import board_symmetries, rule_symmetries


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize("shape", ["1x1", "1x2", "1x5", "4x1", "2x2", "2x3", "3x3", "3x4", "4x4"])
def test_the_rectangle_shortcut_agrees_with_the_general_route(shape, metric):
    for hole in sg.read_puzzle(shape).cells:
        puzzle = sg.read_puzzle(shape, hole=hole, metric=metric)
        for fixing_home in (False, True):
            short = board_symmetries(puzzle, fixing_home)
            general = rule_symmetries(puzzle, fixing_home)
            chain = Chain(puzzle.degree, [symmetry.points for symmetry in general.generators])
            assert short.order == general.order == chain.order
            assert all(symmetry.points in chain for symmetry in short.generators)


@pytest.mark.parametrize("puzzle", ["2x3", "swap:cube", sliding(nx.house_graph())], ids=str)
def test_symmetries_keep_distances(puzzle):
    puzzle = sg.read_puzzle(puzzle)
    for symmetry in board_symmetries(puzzle).generators:
        for position, distance in list(distances(puzzle).items())[::7]:
            image = symmetry.image(position)
            assert distances(image.puzzle)[image] == distance
