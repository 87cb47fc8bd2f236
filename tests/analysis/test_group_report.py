import math
from fractions import Fraction
from itertools import permutations
from random import Random

import networkx as nx
import pytest
from boards import chained, connected_graphs, holeless, necklace, random_goal, sliding, swapping

import slidegroup as sg
from slidegroup.api.groups import group_report
from slidegroup.families.graph import connected_graph
from slidegroup.families.named_designs import named_design
from slidegroup.families.slides import slides
from slidegroup.model.labelling import position_count
from slidegroup.model.position import solved
from slidegroup.runtime.text import digits

SMALL = [
    *["1x1", "1x5", "2x2", "15", "m13", "m13-signed", "m13-dual", "swap:cube", "swap:petersen"],
    *[
        sg.read_puzzle("3x4", hole=6, metric="multi"),
        named_design("affine3"),
        swapping(necklace(3)),
    ],
    holeless((1, 2, 0, 3, 4), (0, 1, 3, 4, 2)),
    *map(sliding, connected_graphs()[::40]),
    sliding(nx.cycle_graph(500)),
]
LARGE = [
    sg.read_puzzle("20x20"),
    sg.read_puzzle("60x60", hole=70, metric="multi"),
    swapping(necklace(30)),
    sliding(chained([nx.cycle_graph(3)] * 50)),
]


@pytest.mark.parametrize("puzzle", SMALL + LARGE, ids=str)
def test_the_listed_paths_are_closed_and_generate_what_is_said(puzzle):
    report = group_report(puzzle)
    start, group = solved(report.puzzle), report.group
    ends = [start.after(loop.moves) for loop in report.loops]
    assert all(end.place == start.place for end in ends)
    assert all(m in report.puzzle.moves_from(m.source) for p in report.loops for m in p.moves)
    assert group.subgroup(*(end.permutation for end in ends)).order == report.generated.order
    complete = report.generated.order == group.order
    assert complete == (puzzle in SMALL) == report.as_dict()["generators_complete"]
    assert ("only a subgroup" in str(report)) != complete
    assert len(str(report)) < 2000


@pytest.mark.parametrize(
    ("puzzle", "one_in"),
    [("15", 2), ("1x4", 6), ("graph:petersen", 1), ("m13", 5040), ("m13-signed", 5040 * 2**11)],
)
def test_the_share_that_can_be_solved(puzzle, one_in):
    report = group_report(puzzle)
    assert report.one_in == int(report.as_dict()["solvable_one_in"]) == one_in


def test_json_generators_replay_through_apply(cli):
    (answer,) = cli("group", "m13", "--json").answers
    wanted = {"name": "M12", "order": "95040", "positions": "1235520", "transitivity": 5}
    assert (wanted | {"primitive": True, "sharply_transitive": True}).items() <= answer.items()
    for generator in answer["generators"]:
        assert str(sg.apply("m13", generator["moves"]).permutation) == generator["cycles"]


def test_a_long_order_is_whole_in_json_and_abridged_in_text(cli):
    (answer,) = cli("group", "50x50", "--json").answers
    assert answer["order"] == digits(math.factorial(2499) // 2)
    assert f"({len(answer['order']):,} digits)" in cli("group", "50x50").out


def test_gap_output_is_the_export_alone(cli):
    assert cli("group", "swap:cube", "--gap").out == sg.loop_group("swap:cube").to_gap() + "\n"


def test_names_of_cells_cannot_control_the_terminal():
    names = ["\x1b[2J", "<b>", "=1+1"]
    ring = zip(names, names[1:] + names[:1], strict=True)
    assert "\x1b" not in str(group_report(slides(connected_graph("ring", names, ring))))


def test_closed_paths_of_several_holes_generate_the_group():
    random = Random(0)
    graphs = [*connected_graphs()[3::12], nx.cycle_graph(30), nx.lollipop_graph(3, 12)]
    graphs += [nx.random_labeled_tree(size, seed=size) for size in range(5, 22)]
    for graph in graphs:
        holes = random.sample(range(len(graph)), random.randrange(2, len(graph)))
        report = group_report(puzzle := sliding(graph).with_holes(holes))
        assert all(puzzle.has_move(move) for loop in report.loops for move in loop.moves)
        assert all(solved(puzzle).after(loop.moves).place == puzzle.home for loop in report.loops)
        made = report.group.subgroup(*(loop.permutation for loop in report.loops))
        assert made.order == report.group.order


@pytest.mark.parametrize("name", ["2x3", "1x5", "torus2x3", "graph:cycle6", "graph:theta0"])
def test_positions_and_the_share_count_what_looks_different(name):
    board, random = sg.read_puzzle(name), Random(name)
    for _ in range(12):
        report = group_report(puzzle := random_goal(board, random))
        every = len(set(permutations(puzzle.goal.colours)))
        assert report.positions == position_count(puzzle) == int(report.as_dict()["positions"])
        share = Fraction(every, report.positions)
        assert report.one_in == Fraction(report.as_dict()["solvable_one_in"]) == share


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_a_large_board_with_several_holes_and_colours(metric):
    puzzle = sg.read_puzzle("90x90", metric=metric).with_holes(range(8095, 8100))
    report = group_report(puzzle.amended(marks=(*"a" * 8000, *"b" * 95, *"_" * 5)))
    assert report.positions == math.comb(8100, 5) * math.comb(8095, 95)
    assert (report.group.name, report.one_in, len(report.loops)) == ("S8095", 1, 4)
    assert "Every cell is a hub" in report.proof
