"""The library's values behave as Python's own do."""

import json
import pickle
import typing
from itertools import islice

import pytest
from sympy.combinatorics import Permutation as Theirs
from sympy.combinatorics import PermutationGroup
from sympy.combinatorics.named_groups import DihedralGroup

import slidegroup as sg

PUZZLES = ["8", "m13", "m13-signed", "swap:cube", "pancake5", "board:a a b/b _ _", "torus2x3"]
MULTI = sg.read_puzzle("3x3", metric="multi")


@pytest.fixture(params=[*PUZZLES, MULTI], ids=str)
def solution(request):
    return sg.solve(sg.scramble(request.param, seed=3, walk=9), method="fast")


def test_a_position_takes_moves_in_every_form(solution):
    start, path = solution.start, solution.path
    for moves in (path, str(path), list(path), path.moves, iter(path)):
        assert start.after(moves).is_solved
    for moves in (path, str(path), list(path)):
        assert sg.apply(start, moves).is_solved
    assert start.after(path[0]) == start.after(path[:1]) == sg.apply(start, path[0])


def test_a_path_is_a_sequence(solution):
    path = solution.path
    assert (tuple(path), path[-1]) == (path.moves, path.moves[-1])
    assert list(reversed(path)) == list(path)[::-1]
    for cut in range(-len(path) - 1, len(path) + 2):
        assert path[:cut] + path[cut:] == path
    assert path[:1] + str(path[1:]) == path


def test_a_solution_has_the_json_of_the_command(cli):
    for puzzle in PUZZLES:
        start = sg.scramble(puzzle, seed=1, walk=3)
        assert cli("solve", puzzle, start, "--json").answers == [sg.solve(start).to_dict()]
    assert json.dumps(sg.solve("m13", "(1 4 2)(5 11 9)(6 10 12)", method="hand").to_dict())


def test_a_solution_says_which_tile_slides(solution):
    position, tiles = solution.start, []
    for move in solution.path:
        before, after = position.listing(), (position := position.after(move)).listing()
        tiles += [old for old, new in zip(before, after, strict=True) if new == "_" != old]
    assert solution.tiles == tuple(tiles)


def test_a_board_may_stand_for_its_puzzle():
    for board in ([[4, 1, 3], [7, 2, 6], [0, 5, 8]], "4 1 3/7 2 6/_ 5 8"):
        assert str(sg.apply(board, "D")) == "4 1 3/_ 2 6/7 5 8"


@pytest.mark.parametrize(
    "slip",
    [
        lambda start, path: start.after("U"),
        lambda start, path: start.after(None),
        lambda start, path: start.after(3.5),
        lambda start, path: start.after(path[1:]),
        lambda start, path: start.after(sg.solve("swap:cube", "(2 4)(3 5)").path),
        lambda start, path: sg.apply(start, list(path)[1:]),
        lambda start, path: path + path,
        lambda start, path: path[::-1],
    ],
)
def test_moves_that_cannot_be_played_are_refused(slip):
    solution = sg.solve([[4, 1, 3], [7, 2, 6], [0, 5, 8]])
    with pytest.raises(sg.InputError):
        slip(solution.start, solution.path)


def test_after_never_reads_a_file(tmp_path):
    (file := tmp_path / "moves.txt").write_text("R")
    with pytest.raises(sg.InputError):
        sg.apply("8", "").after(str(file))


def test_a_permutation_in_every_form():
    turn = sg.Permutation("(1 2 3)")
    forms = ["(2,3,1)", "(1 2 3)(7)", [0, 2, 3, 1], Theirs(1, 2, 3), turn]
    assert {sg.Permutation(form) for form in forms} == {turn, pickle.loads(pickle.dumps(turn))}
    assert (turn.cycles, turn.order, turn(3)) == ((("1", "2", "3"),), 3, "1")
    assert str(sg.Permutation("(a b)") * sg.Permutation("(b c)")) == "(a c b)"
    assert sg.Permutation("()") == turn**3 != turn
    assert sg.Permutation([1, 0], labels="xy").cycles == (("x", "y"),)
    assert sg.Permutation("(1 4 2)(5 11 9)(6 10 12)") == sg.apply("m13", "[1,2,4,13]").permutation
    assert sg.Permutation("(1 2 3)") in sg.loop_group("8")
    assert sg.Permutation("(1 2)") not in sg.loop_group("8")
    for wrong in ("(1 2", "(1 1)", [0, 0], [1, 2], None, 5, ["a"]):
        with pytest.raises(sg.InputError):
            sg.Permutation(wrong)


@pytest.mark.parametrize(
    "name",
    [
        *("swap:cube", "2x3", "2x2", "1x3", "pancake4", "graph:theta0"),
        *("gens:(1,2,3),(4,5),(4,5,6,7)", "gens:(1,2)(3,4),(1,3,5)(2,4,6),(1,2)"),
    ],
)
def test_a_group_lists_what_sympy_lists(name):
    group = sg.loop_group(name)
    elements = list(group)
    assert (len(elements), len(group), elements[0].order) == (group.order, group.order, 1)
    assert set(elements) == set(map(group.permutation, group.to_sympy().generate()))


def test_a_vast_group_is_listed_lazily():
    for name in ("30x30", "2x2x2"):
        group = sg.loop_group(name)
        assert group and all(element in group for element in islice(group, 5))


def test_sympys_groups_are_generators():
    assert sg.loop_group(DihedralGroup(5)).order == 10
    assert sg.depths([Theirs(0, 1, 2), Theirs(2)(0, 1)]).counts == (1, 3, 2)
    assert sg.read_puzzle([sg.Permutation("(1 2 3)")]) == sg.read_puzzle("gens:(1 2 3)")
    group = sg.loop_group("swap:cube")
    assert group.subgroup(group.to_sympy()) == group
    element = next(each for each in group if each.order == 2)
    centraliser = group.subgroup(group.to_sympy().centralizer(Theirs(list(element.images))))
    assert set(centraliser) == {each for each in group if each * element == element * each}
    with pytest.raises(sg.InputError, match="not in the group"):
        group.subgroup(PermutationGroup(Theirs(1, 2)))


def test_every_type_that_a_function_returns_has_a_public_name():
    def named_in(annotation):
        yield annotation
        for part in typing.get_args(annotation):
            yield from named_in(part)

    public = [getattr(sg, name) for name in sg.__all__]
    for function in public:
        returned = getattr(function, "__annotations__", {}).get("return")
        for kind in named_in(returned):
            if isinstance(kind, type) and kind.__module__.startswith("slidegroup"):
                assert kind in public
