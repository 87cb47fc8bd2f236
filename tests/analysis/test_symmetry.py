"""The symmetry analysis, and paths related by symmetry."""

import math
from collections import Counter
from dataclasses import replace
from itertools import permutations, product
from random import Random

import numpy as np
import pytest
from boards import random_group
from plain import distances

import slidegroup as sg
from slidegroup.analysis import symmetry as analysis
from slidegroup.analysis.playable import playable_count, playable_elements
from slidegroup.api import symmetry as symmetries
from slidegroup.groups import automorphisms
from slidegroup.groups.chain import metered
from slidegroup.groups.permutation import compose, inverse, write_cycles
from slidegroup.groups.set_stabiliser import count_keeping
from slidegroup.model.symmetries import board_symmetries, rule_symmetries

BUDGET = sg.Budget()


@pytest.mark.parametrize("name", ["2x3", "swap:k33", "swap:prism"])
def test_against_conjugation_in_the_symmetric_group(name):
    """The automorphisms of A5 are the conjugations in S5."""
    puzzle = sg.read_puzzle(name)
    depth = {
        inverse(position.tiles): moves
        for position, moves in distances(puzzle).items()
        if position.place == puzzle.home
    }
    deepest = {x for x in depth if depth[x] == max(depth.values())}
    keeping, keeping_deepest = Counter(), 0
    for by in permutations(range(6)):
        if by[puzzle.home] == puzzle.home:
            image = {x: compose(compose(inverse(by), x), by) for x in depth}
            keeping[by in depth] += all(depth[image[x]] == depth[x] for x in depth)
            keeping_deepest += {image[x] for x in deepest} == deepest
    report = symmetries.symmetry(puzzle)
    assert (report.depth_preserving_inner, report.depth_preserving_outer) == (
        keeping[True],
        keeping[False],
    )
    assert report.keeping_deepest == keeping_deepest
    assert {element.images for element in report.deepest} == deepest
    assert sum((Counter(c.depths) for c in report.classes), Counter()) == Counter(depth.values())


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("swap:cube", (48, 6, 6, 336, 6, 0, False)),
        ("swap:k33", (72, 12, 6, 120, 6, 6, True)),
        ("swap:prism", (12, 2, 2, 120, 2, 0, True)),
        ("graph:theta0", (4, 4, 4, 120, 4, 0, False)),
        ("2x3", (4, 1, 1, 120, 1, 0, False)),
        # All three elements conjugate alike, which makes one inner automorphism.
        ("2x2", (8, 2, 1, 2, 1, 1, True)),
        ("1x1", (1, 1, 1, 1, 1, 0, True)),
        ("swap:tetrahedron", (24, 6, 1, 1, 1, 0, True)),
    ],
)
def test_small_puzzles(cli, name, figures):
    (answer,) = cli("symmetry", name, "--json").answers
    keys = "board_automorphisms fixing_hole in_group automorphisms depth_preserving_inner"
    keys += " depth_preserving_outer deepest_decide"
    assert tuple(answer[key] for key in keys.split()) == figures
    assert cli("symmetry", name).status == 0


@pytest.mark.parametrize(
    "name", ["8", "15", "graph:star6", "graph:cycle6", "graph:k33", "graph:complete6", "swap:k33"]
)
def test_shortcuts_count_the_playable_symmetries(name):
    puzzle = sg.read_puzzle(name)
    assert playable_count(puzzle, sg.Budget()) == len(list(playable_elements(puzzle, sg.Budget())))


def test_paths_for_playable_symmetries_are_shortest(cli):
    puzzle = sg.read_puzzle("swap:cube")
    paths = list(symmetries.playable_symmetries(puzzle))
    assert len({path.permutation for path in paths}) == 6
    assert all(len(path) == distances(puzzle, "from")[sg.apply(puzzle, path)] for path in paths)
    assert len(cli("symmetry", "swap:cube", "--paths", "--json").answers[0]["paths"]) == 6
    assert "Playable symmetries" in cli("symmetry", "swap:cube", "--paths").out


def test_a_large_group_is_left_out_and_said_to_be(cli):
    (answer,) = cli("symmetry", "graph:complete30", "--json").answers
    assert answer["in_group"] == answer["fixing_hole"] == answer["board_automorphisms"] // 30
    assert answer["depth_preserving_inner"] is None
    assert "Left out  classes" in cli("symmetry", "15").out


def test_a_board_past_the_limit_is_refused(cli):
    assert cli("symmetry", "graph:star1001").status == 2


@pytest.mark.parametrize("name", ["graph:theta0", "graph:petersen", "graph:star5", "graph:path1"])
def test_a_graph_has_the_symmetries_of_its_rule(name):
    puzzle = sg.read_puzzle(name)
    for at_home in (False, True):
        assert board_symmetries(puzzle, at_home).order == rule_symmetries(puzzle, at_home).order


def test_what_does_not_fit_the_budget_is_left_out(monkeypatch):
    report = symmetries.symmetry("8", budget=sg.Budget(memory=1000))
    assert (report.in_group, report.classes) == (1, None)
    assert "memory" in report.left_out[0]
    monkeypatch.setattr(automorphisms, "WORK_LIMIT", 0)
    report = symmetries.symmetry("swap:cube")
    assert (report.depth_preserving_inner, report.deepest_decide) == (6, None)
    assert "limit on work" in report.left_out[0]


def test_related_paths():
    path = sg.read_path("m13", "[2,10,3,7,8,13]")
    turn = sg.loop_group("m13").permutation("(1 2 3 4 5 6 7 8 9 10 11 12 13)")
    mapped = symmetries.map_path("m13", path, turn)
    assert mapped.permutation == turn**-1 * path.permutation * turn
    assert mapped.start == mapped.puzzle.home == 0
    assert symmetries.reverse_path("m13", path).permutation == path.permutation**-1
    assert symmetries.rotate_path("m13", path, -1).places[:3] == ("8", "13", "2")
    assert symmetries.rotate_path("m13", path, 6) == path
    assert symmetries.reverse_path("swap:cube", "[0,1,3]").places == ("3", "1", "0")
    with pytest.raises(sg.InputError, match="not a symmetry"):
        symmetries.map_path("m13", path, "(1 2)")
    with pytest.raises(sg.InputError, match="closed"):
        symmetries.rotate_path("m13", "[1,2]")


def test_the_dual_game_gives_an_outer_automorphism():
    outer, group = symmetries.m12_outer_automorphism(), sg.loop_group("m13")
    a, b = (sg.apply("m13", path).permutation for path in ("[4,11,3,4,13]", "[1,2,4,13]"))
    assert outer(a * b) == outer(a) * outer(b)
    assert outer(a) in group
    assert not outer.is_inner


def test_the_cuts_of_the_cube_give_an_outer_automorphism():
    outer, group = sg.cube_outer_automorphism(), sg.loop_group("swap:cube")
    a, b = (sg.apply("swap:cube", path).permutation for path in ("[0,1,3,2,0]", "[0,1,0]"))
    assert outer(a * b) == outer(a) * outer(b)
    # No renaming of the tiles does it: a tile's stabiliser goes to a subgroup that fixes none.
    images = group.subgroup(*map(outer, group.stabiliser(1).generators))
    assert sorted(map(len, images.orbits)) == [3, 4]


def with_generators(generators):
    numbers = [str(point + 1) for point in range(len(generators[0]))]
    cycles = (write_cycles(images, numbers).replace(" ", ",") for images in generators)
    return sg.read_puzzle(f"gens:{','.join(cycles)}")


def skewb_with_a_corner_held():
    """A sticker is a piece's centre and a face's. A third of a turn permutes the coordinates."""
    corners = list(product((1, -1), repeat=3))
    faces = [tuple(sign * row) for row in np.eye(3, dtype=int) for sign in (1, -1)]
    stickers = [(at, face) for at in corners + faces for face in faces if np.dot(at, face) > 0]

    def turned(sticker, axis):
        image = tuple(tuple(np.roll(np.multiply(v, axis), 1) * axis) for v in sticker)
        return stickers.index(image if np.dot(sticker[0], axis) > 0 else sticker)

    axes = [corner for corner in corners if sum(corner) < 0]
    return with_generators([[turned(sticker, axis) for sticker in stickers] for axis in axes])


@pytest.mark.parametrize("seed", range(12))
def test_with_no_hole_the_moves_decide_what_a_list_decides(seed):
    group = random_group(Random(seed), most=2000)
    puzzle = with_generators([each.images for each in group.generators])
    listed = sg.symmetry(puzzle)
    counted = analysis.symmetry_of(puzzle, sg.Budget(), listed=0)
    assert set(counted.deepest) == set(listed.deepest)
    assert replace(counted, deepest=None) == replace(listed, deepest=None)


@pytest.mark.parametrize(
    ("make", "figures"),
    [
        (skewb_with_a_corner_held, (90, 3, 18, 6)),
        (lambda: sg.read_puzzle("2x2x2", metric="single"), (276, 2, 6, 6)),
    ],
)
def test_twisty_puzzles_against_values_from_gap(make, figures):
    """The deepest positions, their group's index, and the automorphisms that keep them, or all."""
    puzzle = make()
    group, (deepest, _) = sg.loop_group(puzzle), analysis.deepest_elements(puzzle, sg.Budget())
    kept = [element.images for element in deepest], analysis.move_elements(puzzle)
    index = group.order // group.subgroup(*deepest).order
    assert (len(deepest), index, *(count_keeping(group, each, BUDGET) for each in kept)) == figures


def test_each_finding_is_left_out_alone():
    report = sg.symmetry("topspin30")
    assert (report.depth_preserving_inner, report.automorphisms) == (2, math.factorial(30))
    assert (report.deepest, report.classes, len(report.left_out)) == (None, None, 2)


@pytest.mark.parametrize(
    ("name", "inner", "outer"),
    [("3x3x3", 12, 36), ("megaminx", 60, 60), ("burnt-pancake30", 1, 0), ("globe3x4", 64, 64)],
)
def test_a_vast_group_is_answered_with_almost_no_stabiliser_chain(name, inner, outer):
    work = []
    with metered(work.append):
        report = sg.symmetry(name)
    assert (report.depth_preserving_inner, report.depth_preserving_outer) == (inner, outer)
    assert report.automorphisms is None and "the limit is" in report.left_out[1]
    assert sum(work) < 1_000_000


def test_a_cut_table_of_classes_keeps_the_deepest(cli):
    name = "graph:cycle100"
    table = cli("symmetry", name).out.split("Deepest closed positions:")[0]
    assert f" {sg.symmetry(name).greatest_depth}:1" in table and "60 of the 99 classes" in table
