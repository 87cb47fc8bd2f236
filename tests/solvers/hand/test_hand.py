"""The by-hand methods and their crib sheets."""

import re
from dataclasses import replace
from random import Random

import pytest
from boards import odd_rules
from plain import distances

import slidegroup as sg
from slidegroup.api.cribs import crib
from slidegroup.families.design import design
from slidegroup.families.plane import lines_of, plane_labelling
from slidegroup.groups.listing import Listing
from slidegroup.model.holes import Place
from slidegroup.model.moves import Move
from slidegroup.model.position import Position
from slidegroup.model.puzzle import Puzzle
from slidegroup.solvers.hand.solver import solve_by_hand


def turns(place):
    """A rule with no hole, and no move that undoes another."""
    return [
        Move(0, 0, ((0, 1), (1, 2), (2, 3), (3, 0)), "left"),
        Move(0, 0, ((2, 3), (3, 4), (4, 2)), "right"),
    ]


NO_HOLE = Puzzle("rings", tuple("abcde"), turns, 0, "names", own_places=(Place("here", ()),))
SMALL = [
    *map(sg.read_puzzle, ["1x1", "1x4", "2x2", "2x3", "graph:theta0", "swap:tetrahedron"]),
    sg.read_puzzle("swap:cube", hole=5),
    sg.read_puzzle("swap:prism"),
    sg.read_puzzle("2x3", hole=2, metric="multi"),
    NO_HOLE,
    *odd_rules(),
]


def shuffled_plane(seed):
    names = [f"p{number}" for number in Random(seed).sample(range(13), 13)]
    return design("plane", [[names[p] for p in line] for line in lines_of(sg.read_puzzle("m13"))])


@pytest.mark.parametrize("puzzle", SMALL, ids=lambda puzzle: puzzle.name)
def test_every_position_is_solved_as_the_sheet_says(puzzle):
    closed = []
    for position, depth in distances(puzzle).items():
        solution = sg.solve(position, method="hand")
        assert solution.lower_bound <= depth
        assert sum((step.moves for step in solution.steps), ()) == solution.path.moves
        closed += [solution.length] * (position.place == puzzle.home)
    assert crib(puzzle).worst == max(closed)
    assert crib(puzzle).mean == pytest.approx(sum(closed) / len(closed))
    assert puzzle.name in str(crib(puzzle))


def test_all_closed_positions_of_m13():
    puzzle = sg.read_puzzle("m13")
    boards, lengths = Listing(sg.loop_group(puzzle)).elements.argsort(axis=1), 0
    for stage in crib(puzzle).stages:
        cells = (boards == stage.tile).argmax(axis=1)
        for cell, recipe in stage.recipes.items():
            moves = [move for loop in recipe for move in loop.moves]
            effect = Position(puzzle, tuple(range(13)), puzzle.home).after(moves)
            boards[cells == cell] = boards[cells == cell][:, effect.tiles]
            lengths += (cells == cell) * len(moves)
    assert len(boards) == 95040
    assert (boards == range(13)).all()
    assert lengths.mean() <= 31
    assert lengths.max() <= 52


@pytest.mark.parametrize(
    "puzzle",
    [*map(sg.read_puzzle, ["m13", "m13:applet", "m13:cem"]), *map(shuffled_plane, range(3))],
    ids=lambda puzzle: puzzle.name,
)
def test_the_five_stages_carry_over_to_any_labelling_and_home(puzzle):
    for home in (puzzle.home, 3, 7):
        method = crib(moved := puzzle.with_home(home))
        assert (len(method.stages), method.worst) == (5, 52)
        assert "reconstructions" in str(method)
        assert sg.solve(sg.scramble(moved, seed=home), method="hand").length <= 53


def test_a_name_does_not_make_the_plane():
    plane = sg.read_puzzle("m13")
    assert plane_labelling(plane) == tuple(range(13))
    fewer = replace(plane, rule=lambda hole: plane.moves_from(hole)[hole == 0 :])
    assert plane_labelling(fewer) is None
    assert "Siehler" not in str(crib(fewer))


@pytest.mark.parametrize("name", ["m13", "m13-signed", "m13-dual", "swap:petersen", "8", "15"])
def test_each_step_says_what_it_does(name):
    puzzle = sg.read_puzzle(name)
    for seed in range(5):
        position = sg.scramble(puzzle, seed=seed)
        for step in sg.solve(position, method="hand").steps:
            before, position = position, position.after(step.moves)
            if step.stage != "Hole":
                said = re.match(r"Tile (\S+) goes from (\S+) to (\S+): play", step.description)
                tile, source, target = said.groups()
                assert (before.permutation(tile), position.permutation(tile)) == (source, target)


def test_m13_goes_in_the_papers_order():
    assert [stage.tile + 1 for stage in crib("m13").stages[:4]] == [1, 3, 5, 7]


def test_steps_use_the_tiles_real_names_for_another_goal():
    goal, start = sg.scramble("m13", seed=1), sg.scramble("m13", seed=2)
    for step in solve_by_hand(start.relative_to(goal), sg.Budget(), goal).steps:
        start = start.after(step.moves)
        if said := re.match(r"Tile (\S+) goes from \S+ to (\S+):", step.description):
            assert start.permutation(said[1]) == said[2]
    assert start == goal


def test_crib_command(cli):
    assert "Stage 3" in cli("crib", "swap:cube").out
    (sheet,) = cli("crib", "m13", "--json").answers
    assert sheet["stages"][3]["cases"]["12"] == ["s", "4a"]
    refused = cli("crib", "20x20")
    assert (refused.status, refused.out) == (2, "")
    assert "too large" in refused.err


@pytest.mark.parametrize("name", ["8x8", "graph:complete60", "graph:cycle100000"])
def test_a_crib_keeps_to_its_time_limit(name, ticking):
    ticking(0.01)
    with pytest.raises((sg.OutOfTime, sg.InputError), match=r"time allowed|too large"):
        crib(name, budget=sg.Budget(seconds=0.05))


def test_a_crib_keeps_to_its_memory_limit():
    with pytest.raises(sg.OutOfMemory, match="search for sequences"):
        crib("8x8", budget=sg.Budget(memory=10**7))
