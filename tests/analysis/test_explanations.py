from itertools import islice
from random import Random

import networkx as nx
import pytest
from boards import (
    arrangements,
    chained,
    cubic_graphs,
    holeless,
    random_goal,
    sliding,
    swapping,
    theta0,
)
from plain import distances

import slidegroup as sg
from slidegroup.analysis.swapping import (
    affine_map,
    cube_vectors,
    is_slide_and_swap,
    shortest_undo,
    triangles_on,
)
from slidegroup.api.explanations import explain
from slidegroup.families.named_designs import named_design
from slidegroup.model.position import position_of, solved

BLOCKS = sliding(chained([nx.cycle_graph(5), nx.path_graph(2), theta0(), nx.ladder_graph(3)]))
# Each argument says one of these exactly when it has found the position unsolvable.
OBJECTIONS = ("so is odd", "But ", " but ", "nothing can change that")


def flat(explanation):
    return " ".join(str(explanation).split())


def shuffled(puzzle, random):
    """A solvable position, or half the time one with two tiles swapped."""
    position = sg.scramble(puzzle, seed=random)
    tiles = list(position.tiles)
    full = [point for point in range(puzzle.degree) if point not in puzzle.holes(position.place)]
    if random.random() < 0.5:
        a, b = random.sample(full, 2)
        tiles[a], tiles[b] = tiles[b], tiles[a]
    return position_of(puzzle, tiles)


@pytest.mark.parametrize(
    "puzzle",
    [
        *["2x2", "3x4", "31x2", "m13", "m13-signed", "m13-dual", "graph:theta0", "graph:cube"],
        *["swap:cube", "swap:petersen", "swap:tetrahedron", BLOCKS, named_design("affine2")],
        holeless((1, 2, 3, 0, 4, 5, 6), (0, 1, 2, 3, 5, 6, 4)),
    ],
    ids=str,
)
def test_the_argument_objects_exactly_when_the_verdict_does(puzzle):
    puzzle, random = sg.read_puzzle(puzzle), Random(1)
    for _ in range(25):
        explanation = explain(shuffled(puzzle, random), goal=sg.scramble(puzzle, seed=random))
        objects = any(words in flat(explanation) for words in OBJECTIONS)
        assert objects != explanation.verdict.solvable, explanation
        assert ("cannot" in explanation.lines[-1]) == objects


@pytest.mark.parametrize(
    ("puzzle", "position", "words"),
    [
        ("15", "2 10 3 4/1 9 6 8/5 0 7 12/13 14 11 15", "13 5 7 12 14 11 15 _"),
        ("15", "2 10 3 4/1 9 6 8/5 0 7 12/13 14 11 15", "(3 4 5 11)(6 7 10 14 13 12)"),
        ("1x3", "2 1 0", "only the identity"),
        ("1x1", "0", "can be solved"),
        ("graph:petersen", "(1 2)", "not bipartite"),
        ("graph:cube", "(1 2)", "one end among 0, 3, 5 and 6"),
        ("graph:theta0", "(1 2)", "theta0"),
        (BLOCKS, "(1 7)", "The tile on 7 cannot leave the block {5 6 7 8 9 10 11}"),
        (BLOCKS, "(1 2)", "is a cycle"),
        (sliding(nx.path_graph(1)), "()", "can be solved"),
        (sliding(nx.path_graph(2)), "(0 1)", "can be solved"),
        ("m13", "(1 2 3)", "must be on 6 9 12 10 7 8 11"),
        ("swap:cube", "(1 2 3)", "000 + 100 + 110 + 011 = 001"),
        ("swap:cube", "(0 1)(3 5)", "Mx + 110"),
    ],
)
def test_the_board_is_in_the_argument(puzzle, position, words):
    assert words in flat(explain(puzzle, position))


def test_the_command_explains_in_text_and_in_json(cli):
    argument = str(explain("m13", "(1 2)"))
    assert argument in cli("check", "m13", "(1 2)", "--explain").out
    outcome = cli("check", "m13", "(1 2)", "--explain", "--json")
    assert (outcome.status, outcome.answers[0]["explanation"]) == (1, argument)
    assert set(cli("check", "m13", "(1 2)", "--json").answers[0]) == {"solvable", "reason"}


def test_only_the_cube_has_vectors_however_it_is_labelled():
    for graph in cubic_graphs():
        is_cube = nx.is_isomorphic(graph, nx.cubical_graph())
        for home in range(4):
            assert bool(cube_vectors(swapping(graph).with_home(home))) == is_cube
        assert is_slide_and_swap(swapping(graph))
        assert not is_slide_and_swap(sliding(graph))


def test_the_affine_positions_of_the_cube_are_the_solvable_ones():
    cube = sg.read_puzzle("swap:cube")
    assert all(map(affine_map, distances(cube)))
    for position in islice(arrangements(cube), 0, None, 37):
        assert bool(affine_map(position)) == (position in distances(cube))


def test_the_shortest_undo_goes_by_triangles():
    lengths = set()
    for puzzle in map(swapping, cubic_graphs()[:14]):
        for move in puzzle.moves_from(0) + puzzle.moves_from(1):
            start, undo = solved(puzzle.with_home(move.source)), shortest_undo(puzzle, move)
            assert start.after([move, *undo.moves]) == start
            lengths.add((triangles_on(puzzle, move), len(undo)))
    assert lengths == {(0, 3), (1, 5), (2, 1)}


@pytest.mark.parametrize(
    "name",
    [
        *["2x3", "1x5", "torus2x3", "swap:cube", "graph:theta0", "graph:cycle7", "m13", BLOCKS],
        "graph:0-1,1-2,2-3,2-4,4-5,5-6,6-7,6-8",
    ],
    ids=str,
)
def test_the_argument_agrees_with_the_verdict_for_any_goal(name):
    board, random = sg.read_puzzle(name), Random(1)
    for turn in range(40):
        puzzle = random_goal(board, random, "multi" if turn % 2 else "single")
        puzzle = puzzle if turn % 3 else puzzle.plain
        explanation = explain(shuffled(puzzle, random))
        # With alike tiles an odd permutation is not the last word.
        objections = OBJECTIONS if puzzle.goal.is_unique else OBJECTIONS[1:]
        objects = any(words in flat(explanation) for words in objections)
        # The snake of one row says it in other words.
        is_silent = name == "1x5" and puzzle.goal.is_permutation
        assert is_silent or objects != explanation.verdict.solvable, explanation


def test_the_two_rs_hide_the_parity():
    puzzle = sg.read_puzzle("15").amended(marks=tuple("RATEYOURMINDPAL_"))
    words = flat(explain(position_of(puzzle, [*range(13), 14, 13, 15])))
    assert "the permutation (A#2 L), which takes 1 swap and so is odd" in words
    assert "exchange the two Rs" in words
    assert "(R#1 R#2)(A#2 L), which takes 1 + 1 = 2 swaps and so is even" in words


def test_a_tile_too_far_down_a_corridor_is_named():
    puzzle = sg.read_puzzle("graph:0-1,1-2,2-3,3-4,3-5").with_holes([4, 5])
    words = flat(explain(position_of(puzzle, [1, 0, 2, 3, 4, 5])))
    assert "The tile on 1 can use no hub" in words
    assert "the hub 3 is 2 edges away, and that side has 2 holes" in words
