"""Each family's rule, against the figures that its authors give."""

import pickle
from collections import Counter
from itertools import combinations

import networkx as nx
import pytest
from boards import plain_chain, sliding, swapping

import slidegroup as sg
from slidegroup.families.design import design
from slidegroup.families.graph import connected_graph, naturally_sorted
from slidegroup.families.named_designs import named_design
from slidegroup.families.swap import slide_and_swap
from slidegroup.model.labelling import position_count

NAMES = ["1x3", "3x4", "m13", "m13:applet", "m13-signed", "m13-dual", "swap:cube", "graph:theta0"]


@pytest.mark.parametrize("name", NAMES)
def test_moves_permute_the_board_and_carry_the_hole(name):
    puzzle = sg.read_puzzle(name)
    for move in puzzle.moves():
        goes = dict(move.shifts)
        assert sorted(goes) == sorted(goes.values())
        holes = tuple(goes.get(point, point) for point in puzzle.holes(move.source))
        assert holes == puzzle.holes(move.target)
    assert puzzle.is_reversible == (name != "swap:cube")
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("name", "order", "positions"),
    [
        ("m13", 95040, 1235520),
        ("m13:applet", 95040, 1235520),
        ("m13:cem", 95040, 1235520),
        ("m13-signed", 190080, 2471040),
        ("m13-dual", 95040, 4942080),
    ],
)
def test_the_variants_of_m13(name, order, positions):
    puzzle = sg.read_puzzle(name)
    assert sg.loop_group(puzzle).order == plain_chain(puzzle).order == order
    assert position_count(puzzle) == positions


def test_signed_m13_can_turn_every_counter_over():
    assert "".join(f"({n} {n}')" for n in range(1, 13)) in sg.loop_group("m13-signed")


def test_dual_m13_acts_on_lines_otherwise_than_on_points():
    assert sorted(map(len, sg.loop_group("m13-dual").stabiliser(1).orbits)) == [11, 12]


@pytest.mark.parametrize(
    ("puzzle", "points", "through_a_pair", "order"),
    [
        (named_design("boolean2"), 4, 1, 1),
        (named_design("boolean3"), 8, 3, 1),
        (named_design("boolean4"), 16, 7, 1),
        (named_design("symplectic2+"), 10, 2, 72),
        (named_design("symplectic3-"), 28, 5, 51840),
        (named_design("symplectic3+"), 36, 9, 40320),
        (named_design("affine2"), 16, 3, 720),
        (named_design("affine3"), 64, 15, 1451520),
    ],
    ids=str,
)
def test_binary_designs(puzzle, points, through_a_pair, order):
    pairs = Counter(pair for line in puzzle.drawing.lines for pair in combinations(line, 2))
    assert (len(puzzle.cells), set(pairs.values())) == (points, {through_a_pair})
    assert sg.loop_group(puzzle).order == order


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: named_design("boolean1"), "from 2 to 8"),
        (lambda: named_design("affine999999999"), "from 2 to 4"),
        (lambda: named_design("symplectic2-"), "from 3 to 4"),
        (lambda: named_design("symplectic3"), r"symplectic3\+ or symplectic3-"),
        (lambda: design("d", []), "no blocks"),
        (lambda: design("d", ["abc"]), "4 points"),
        (lambda: design("d", ["abca"]), "repeats"),
        (lambda: design("d", ["abcd", "abce"]), "supersimple"),
        (lambda: design("d", ["abcd", "aefg"]), "2-design"),
        (lambda: swapping(nx.cycle_graph(4)), "cubic"),
        (lambda: sliding(nx.empty_graph(2)), "not connected"),
        (lambda: sliding(nx.Graph([(0, 0)])), "itself"),
        (lambda: sliding(nx.Graph()), "no vertices"),
    ],
)
def test_unsuitable_boards_are_refused(make, cause):
    with pytest.raises(sg.InputError, match=cause):
        make()


def test_the_first_figure_of_the_slide_and_swap_paper():
    edges = ["ab", "bd", "dc", "ca", "ef", "fh", "hg", "ge", "ae", "bf", "cg", "dh"]
    cube = slide_and_swap(connected_graph("cube", "abcdefgh", edges)).with_home(0)
    assert str(sg.apply(cube, "[a,b,d,c,a]").permutation) == "(b g c h d f e)"


def test_cells_are_in_naturally_sorted():
    assert naturally_sorted(["v10", "10", "v2", "2"]) == ("2", "10", "v2", "v10")
