from threading import Event

import pytest

import slidegroup as sg
from slidegroup.formats.paths import parse_path
from slidegroup.model.moves import Move


@pytest.mark.parametrize(
    ("puzzle", "text", "places"),
    [
        *[
            ("8", text, "9 8 7 4")
            for text in (
                "R2D",
                "rrd",
                "R R D",
                "r, r, d.",
                "right right down",
                "['Right', 'Right', 'Down']",
                "\u2192\u2192\u2193",
                "Moves: R^2 D # three",
                "[9,8,7,4]",
                "8 7 4",
                "9 -> 8 -> 7 -> 4",
                '{"path": ["9", "8", "7", "4"], "moves": "L2U"}',
                '{"moves": "R2D"}',
            )
        ],
        ("m13", "[1, 2, 4, 13]", "13 1 2 4 13"),
        ("m13", "[13,1,2,4,13]", "13 1 2 4 13"),
        ("m13", "[1,13][13,2,13]^2", "13 1 13 2 13 2 13"),
        ("m13:applet", "[0-3-8-0]", "0 3 8 0"),
        ("m13:applet", "[0\u20133\u20138\u20130]", "0 3 8 0"),
        ("m13-dual", "[1@l13]", "13@L13 1@L13"),
        ("graph:up-down,down-left", "down-left", "up down left"),
        ("8", "", "9"),
        ("m13", "[]", "13"),
        ("swap:cube", "[0]", "0"),
    ],
)
def test_each_form(puzzle, text, places):
    assert sg.read_path(puzzle, text).places == tuple(places.split())


@pytest.mark.parametrize(
    ("puzzle", "text", "words"),
    [
        ("8", "R3", ["move 3", "R3", "cell 7", "left edge"]),
        ("8", "RDLL", ["move 4", "character 4"]),
        ("8", "LU", ["move 1", "letters='hole'"]),
        ("8", "R2X", ["found X", "character 3"]),
        ("8", "R0", ["1 or more"]),
        ("8", "R" + "9" * 5000, ["move 3"]),
        ("8", "[8,4]", ["move 2", "from 8 to 4", "5, 7 or 9"]),
        ("8", '{"path": ["5", "8"]}', ["start="]),
        ("8", '{"solvable": false}', ["unsolvable"]),
        ("m13", "[1,14]", ["move 2", "no cell 14"]),
        ("m13", "[1,1]", ["move 2", "from 1 to 1"]),
        ("m13", "RU", ["rectangles"]),
        ("m13", "[1,2]^2", ["cannot be repeated"]),
        ("m13", "[1,13]^99999999999", ["limit"]),
    ],
)
def test_the_first_fault_is_named(puzzle, text, words):
    with pytest.raises(sg.InputError) as caught:
        sg.read_path(puzzle, text)
    assert all(word in str(caught.value) for word in words), caught.value


def test_the_hint_about_letters_is_given_only_when_it_would_help():
    with pytest.raises(sg.InputError, match="letters='tile'"):
        sg.read_path(8, "RD", letters="hole")
    with pytest.raises(sg.InputError) as caught:
        sg.read_path(8, "RRR")
    assert "--letters" not in str(caught.value)


def test_a_count_is_one_push_in_the_multi_metric():
    puzzle = sg.read_puzzle(15, metric="multi")
    assert parse_path("R3D", puzzle, puzzle.home).places == ("16", "13", "9")
    assert len(parse_path("RRRD", puzzle, puzzle.home)) == 4
    with pytest.raises(sg.InputError, match=r"move 1 .* cell 16, and would go over the left edge"):
        parse_path("R4", puzzle, puzzle.home)


def test_python_lists():
    assert str(sg.read_path("m13", [1, 2, 4, 13])) == "[1,2,4,13]"
    assert str(sg.read_path(8, ["R", "R", "D"])) == str(sg.read_path(8, ("9", 8, 7, 4))) == "R2D"


def test_a_torus_reads_rows_and_letters():
    def rule(cell):
        row, column = divmod(cell, 3)
        ends = [row * 3 + (column + step) % 3 for step in (1, 2)] + [(cell + 3) % 9, (cell + 6) % 9]
        return [Move(cell, end, ((cell, end), (end, cell))) for end in ends]

    torus = sg.Puzzle("torus", tuple("123456789"), rule, 8, grid=(3, 3))
    path = sg.read_path(torus, "R2D", letters="hole")
    assert [move.target for move in path.moves] == [6, 7, 1]
    with pytest.raises(sg.InputError, match="row 1"):
        sg.read_position(torus, "1 2 3 4/5 6 7 8 _")


def test_reading_heeds_the_budget():
    (cancel := Event()).set()
    with sg.Budget(cancel=cancel).in_force(), pytest.raises(sg.Cancelled):
        sg.read_position("1 2/3 _")
