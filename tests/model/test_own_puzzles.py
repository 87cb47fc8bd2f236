"""What a user's `Puzzle` claims is checked before anything relies on it."""

import pickle
from dataclasses import replace

import pytest
from boards import plain_chain
from plain import distances

import slidegroup as sg
from slidegroup.model.lattice import Grid
from slidegroup.model.moves import Move, exchange


def on_lattice(rows, columns, steps, names=None):
    """Slides by some steps, which wrap round the edges."""

    def rule(hole):
        row, column = divmod(hole, columns)
        cells = {(row + a) % rows * columns + (column + b) % columns for a, b in steps}
        return [exchange(hole, cell, [(hole, cell)]) for cell in sorted(cells - {hole})]

    cells = names or tuple(str(cell + 1) for cell in range(rows * columns))
    return sg.Puzzle("own", cells, rule, len(cells) - 1, "letters", grid=Grid(rows, columns))


ROOK = [(0, 1), (0, -1), (1, 0), (-1, 0)]


@pytest.mark.parametrize(
    "puzzle",
    [
        on_lattice(2, 3, ROOK),
        on_lattice(1, 5, ROOK),
        on_lattice(2, 3, [*ROOK, (1, 1), (-1, -1)]),
        on_lattice(2, 3, [(0, 1), (1, 0)]),
        on_lattice(2, 2, ROOK, ("a b", "c", "d", "e")),
    ],
)
def test_a_grid_is_only_a_lattice_unless_the_rule_is_a_rectangles(puzzle):
    assert (puzzle.lattice.columns, puzzle.rule.rectangle) == (puzzle.grid.columns, None)
    assert sg.loop_group(puzzle).order == plain_chain(puzzle).order
    for position, depth in list(distances(puzzle).items())[::37]:
        solution = sg.solve(position)
        assert (solution.length, solution.optimal) == (depth, True)
        assert sg.read_position(puzzle, str(position)) == position


def test_a_torus_is_symmetric_and_has_letters():
    torus = on_lattice(3, 3, ROOK)
    assert sg.loop_group(torus).name == "S8"
    assert str(sg.solve(torus, "1 2 3/4 5 6/_ 8 7").path) == "R"


def test_a_true_rectangle_keeps_its_shortcuts():
    eight = sg.read_puzzle("8")
    copy = replace(eight, name="mine")
    assert (
        copy.rule.rectangle
        == pickle.loads(pickle.dumps(copy)).with_home(0).rule.rectangle
        == Grid(3, 3)
    )
    assert replace(eight, rule=on_lattice(3, 3, ROOK).rule).rule.rectangle is None


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"home": 3}, "home must be a place"),
        ({"cells": ("a", "a", "b")}, "different names"),
        ({"grid": Grid(2, 2)}, "do not fill a grid of 2x2"),
        ({"rule": lambda hole: [Move(hole, 7, ())]}, "a target from 0 to 2"),
        ({"rule": lambda hole: [Move(hole, 0, ((hole, 0),))] * hole}, "must permute"),
        ({"rule": lambda hole: [Move(hole, (hole + 1) % 3, ())]}, "take the hole to its target"),
        ({"rule": lambda hole: [exchange(2, 0, [(2, 0)])] * (hole == 2)}, "every place"),
    ],
)
def test_a_false_claim_is_refused(changes, cause):
    with pytest.raises(sg.InputError, match=cause):
        replace(sg.read_puzzle("graph:cycle3"), **changes)


@pytest.mark.parametrize("name", ["8", "2x3", "m13", "swap:cube", "graph:theta0"])
def test_numbers_read_back_as_the_same_board(name):
    for seed in range(5):
        position = sg.scramble(name, seed=seed)
        assert sg.read_position(name, position.numbers()) == position


def test_tiles_with_names_have_no_numbers():
    with pytest.raises(sg.InputError, match="use listing"):
        sg.scramble("graph:a-b,b-c,c-a").numbers()


@pytest.mark.parametrize("form", ["1 2/0 3", [[1, 2], [0, 3]], (1, 2, None, 3), "(3 4)"])
def test_the_snake_takes_every_form(form):
    assert sg.Snake("2x2").permutation(form, "blank-last") == sg.Snake("2x2").permutation(
        sg.apply("2x2", "R")
    )


def test_rules_that_differ_only_in_their_moves_names_share_nothing():
    moves = '{name="%s",cycles="(1 2 3 4 5 6 7 8 9)"}, {name="b",cycles="(1 2)"}'
    rule = f"version = 1\ncells = 9\nmoves = [{moves}]"
    for name in "xy":
        solution = sg.solve(rule % name, "(1 5)(2 7 3)", method="fast")
        assert {move.name for move in solution.path.moves} == {name, "b"}
