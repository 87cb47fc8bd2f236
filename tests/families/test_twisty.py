"""Named puzzles as their players hold them, against a model that shares no code with them."""

import json
import os
from functools import cache
from math import factorial
from random import Random

import pytest
from real_puzzles import Cube, Megaminx, Pyraminx, Skewb

import slidegroup as sg

# TWISTY_ROUNDS=100 also solves a hundred full scrambles of each puzzle, which takes minutes.
ROUNDS = int(os.environ.get("TWISTY_ROUNDS", 0))
MODELS = {"pyraminx": Pyraminx, "skewb": Skewb, "megaminx": Megaminx}
NAMES = ["2x2x2", "3x3x3", "4x4x4", "5x5x5", *MODELS]
SOLVED = "".join(face * 9 for face in "URFDLB")


@cache
def both(name):
    return sg.read_puzzle(name), MODELS[name]() if name in MODELS else Cube(int(name[0]))


def turned(toy, random, length):
    """A scramble, with the puzzle picked up in any way before it, within it and after it."""
    moves = random.choices(toy.moves(), k=length)
    for place in (length, length // 2, 0):
        moves[place:place] = random.choices(toy.holds, k=random.randrange(6))
    return " ".join(moves) or toy.holds[0]


def entries(toy, scramble, random):
    """The same puzzle as moves, in face letters, and in other colours on a line a face."""
    colours = toy.after(toy.solved, scramble)
    faces = list(dict.fromkeys(toy.solved))
    paint = dict(zip(faces, random.sample("acegikmoqsuz", len(faces)), strict=True))
    painted, size = "".join(map(paint.__getitem__, colours)), len(colours) // len(faces)
    by_face = "\n".join(painted[start : start + size] for start in range(0, len(painted), size))
    return colours, [scramble, " ".join(colours), painted, by_face]


@pytest.mark.parametrize("name", NAMES)
def test_a_scramble_and_its_stickers_are_one_position(name):
    (puzzle, toy), random = both(name), Random(name)
    for _ in range(20):
        colours, texts = entries(toy, turned(toy, random, 30), random)
        first, *others = (sg.read_position(puzzle, text) for text in texts)
        assert [(other, other.tips) for other in others] == [(first, first.tips)] * 3, texts
        assert sg.apply(puzzle, texts[0]) == sg.read_position(puzzle, str(first)) == first
        written = first.stickers()
        assert sg.read_position(puzzle, written) == first
        shown = written.replace("/", " ").split() if " " in written else written
        assert len(set(zip(shown, colours, strict=True))) == len(set(colours))


@pytest.mark.parametrize("name", NAMES)
def test_the_answer_solves_the_puzzle_as_it_is_held(name):
    (puzzle, toy), random = both(name), Random(name)
    is_small = name in ("2x2x2", "pyraminx", "skewb")
    for count in range(100 if is_small or ROUNDS else 8):
        # A large puzzle's long scramble is slow to solve, and says no more about how it is held.
        scramble = turned(toy, random, 25 if is_small or ROUNDS else 2)
        colours, texts = entries(toy, scramble, random)
        method = "fast" if ROUNDS and not is_small else "auto"
        solution = sg.solve(puzzle, texts[count % 4], method=method)
        answer = f"{solution.path} {solution.tips}"
        assert toy.is_solved(toy.after(colours, answer)), (scramble, answer)
        assert len(str(solution.path).split()) == solution.length
        assert name == "megaminx" or set(answer.split()) <= set(toy.moves())
        assert sg.apply(puzzle, answer, start=scramble).is_solved


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("3x3x3", "Rw u2 M E' S2 l' Dw2 2F b"),
        ("4x4x4", "3Rw 2L' r 3Dw2 3U 2Bw"),
        ("5x5x5", "3Rw 4Fw' M 2U2 S' d 4L"),
        ("skewb", "F U F' L B R"),
        ("megaminx", "FR2 DL' B BL2' R++ DR F"),
    ],
)
def test_wide_turns_and_slices(name, moves):
    puzzle, toy = both(name)
    assert sg.read_position(puzzle, moves) == sg.read_position(puzzle, toy.after(toy.solved, moves))


def test_a_skewb_keeps_its_generators_and_answers_as_players_do():
    assert [move.name for move in sg.read_path("skewb", "U F' L")] == ["U", "F'", "L"]
    assert str(sg.solve("skewb", "U F").path) == "B' R'"
    assert str(sg.solve("skewb", "U F", goal="U").path) == "F'"
    assert str(sg.solve(sg.read_puzzle("skewb", generators="U,F"), "U F").path) == "F' U'"


def test_pieces_may_be_listed_any_way_round():
    assert sg.read_position("2x2x2", "UBR URF ULB UFL DRB DFR DBL DLF").is_solved


def test_a_goal_may_leave_pieces_free():
    assert sg.solve("2x2x2", "R U D", goal="URF ? ? ? ? ? ? DBL").length <= 2


def test_moves_may_be_chosen_among_a_players_turns():
    assert sg.loop_group(sg.read_puzzle("3x3x3", generators="U,R")).order == 73_483_200
    assert sg.loop_group(sg.read_puzzle("3x3x3", generators="M2,E2,S2")).order == 8


def test_a_megaminx_scramble_has_seven_lines():
    lines = [("R++ D-- " * 5 if row % 3 else "R-- D++ " * 5) + "U'" for row in range(7)]
    wanted = sg.read_position("megaminx", " ".join(lines))
    assert sg.read_positions("megaminx", "\n".join([*lines, "", *lines])) == [wanted] * 2
    with pytest.raises(sg.InputError, match="one scramble, or several"):
        sg.read_positions("megaminx", "\n".join(lines[:3]))


def swapped(*places):
    """The solved 3x3x3 in colours, with some stickers passed round."""
    stickers = list(SOLVED.translate(str.maketrans("URFDLB", "wrgyob")))
    for place, colour in zip(places, [stickers[p] for p in (*places[1:], places[0])], strict=True):
        stickers[place] = colour
    return "".join(stickers)


@pytest.mark.parametrize(
    ("name", "stickers", "message"),
    [
        ("3x3x3", swapped(8, 36), "corner at URF has both orange and red"),
        ("3x3x3", swapped(8, 9), "corner at URF has its colours in mirror order"),
        ("3x3x3", swapped(7, 10), "edge at UR has white twice"),
        ("3x3x3", SOLVED[:19] + "R" + SOLVED[20:], "edge at UR has U and R, as UF has"),
        ("3x3x3", SOLVED[:4] + "R" + SOLVED[5:], "centre at U has R, as R has"),
        ("3x3x3", SOLVED[:-1], "54 stickers, and there are 53"),
        ("3x3x3", SOLVED[:20], "54 stickers, and there are 20"),
        ("3x3x3", SOLVED[:-1] + "Q", "6 colours, and these stickers have 7"),
        ("2x2x2", "wwwwrrrrggggyyryooooybbb", "corner at"),
        ("pyraminx", "LFFFFFFFF" + "LLLLFLLLL" + "R" * 9 + "D" * 9, "tip u"),
    ],
)
def test_an_impossible_entry_names_its_piece(name, stickers, message):
    with pytest.raises(sg.InputError, match=message):
        sg.read_position(name, stickers)


@pytest.mark.parametrize(
    ("stickers", "reason"),
    [(swapped(8, 9, 20), "twist"), (swapped(7, 19), "flipped"), (swapped(19, 10), "parit")],
)
def test_an_unsolvable_entry_names_its_fault(stickers, reason):
    assert reason in sg.check("3x3x3", stickers).reason


def test_stickers_in_other_layouts():
    wanted = sg.read_position("3x3x3", "R U F'")
    text = wanted.stickers()
    faces = {face: text[9 * n : 9 * n + 9] for n, face in enumerate("URFDLB")}
    words = dict(zip("URFDLB", ["white", "red", "green", "yellow", "orange", "blue"], strict=True))
    forms = [
        " ".join(faces.values()),
        "/".join(faces.values()),
        "\n".join(f"{face}: {faces[face]}" for face in "ULFRBD"),
        "\n\n".join("\n".join(" ".join(f[r : r + 3]) for r in (0, 3, 6)) for f in faces.values()),
        f"My cube\n# by hand\n{text.lower()}",
        [words[face] for face in text],
        ["URFDLB".index(face) for face in text],
        f"1. {text}",
        f"Start: {text}\nGoal: {SOLVED}",
        json.dumps({"stickers": text}),
        f"id,facelets\n1,{text}",
        f"id,state\n1,{text}",
    ]
    assert [sg.read_position("3x3x3", form) for form in forms] == [wanted] * len(forms)
    assert sg.solve("3x3x3", "R U", goal=text).length == 1


def test_the_commands_print_stickers_and_tips(cli, tmp_path):
    stickers = cli("scramble", "skewb", "--stickers", "--seed", 1).out
    assert sg.read_position("skewb", stickers) == sg.scramble("skewb", seed=1)
    applied = cli("apply", "3x3x3", "R U").out
    assert sg.read_position("3x3x3", applied).stickers() in applied
    for flags in ([], ["--json"]):
        assert sg.solve("pyraminx", cli("apply", "pyraminx", "U b", *flags).out).tips == "b'"
    scramble = "L R' U B' L' U R l' b"
    assert "Then turn the tips: l b'" in cli("solve", "pyraminx", scramble).out
    answer = cli("solve", "pyraminx", scramble, "--json").out
    solved = cli("apply", "pyraminx", answer, "--from", scramble, "--json").answers[0]
    assert solved["stickers"] == "".join(face * 9 for face in "FLRD")
    for _ in ("write", "resume"):
        rows = sg.solve_many("pyraminx", "U l\nU l'", output=tmp_path / "rows.csv")
        assert [row["tips"] for row in rows] == ["l'", "l"]


@pytest.mark.parametrize("name", ["2x2x2", "3x3x3", "megaminx"])
def test_a_list_may_hold_positions_in_any_form(name):
    scrambles = ["R U", "F2 U'", "R"]
    first, second, third = positions = [sg.apply(name, text) for text in scrambles]
    mixed = [first, second.stickers(), third.listing()]
    for given in scrambles, iter(scrambles), mixed, [each.stickers() for each in positions]:
        assert sg.read_positions(name, given) == positions
    assert sg.read_positions(name, ["R", "U2"]) == [third, sg.apply(name, "U2")]
    assert sg.read_positions(name, first.listing()) == [first]
    with pytest.raises(sg.InputError, match="position 2"):
        sg.read_positions(name, ["R U", "F Q"])


def test_solve_many_takes_a_list_of_scrambles_or_of_packed_boards():
    assert [row["length"] for row in sg.solve_many("2x2x2", ["R U", "F2 U R"])] == [2, 3]
    assert [row["length"] for row in sg.solve_many("8", ["123456708", "123456780"])] == [1, 0]


@pytest.mark.parametrize(
    ("name", "positions"),
    [
        ("3x3x3", 43_252_003_274_489_856_000),
        ("4x4x4", factorial(7) * 3**6 * factorial(24) ** 2 // 24**6),
        ("megaminx", factorial(20) * 3**19 * factorial(30) * 2**27),
        ("burnt-pancake6", 2**6 * factorial(6)),
        ("lrx7", factorial(7)),
    ],
)
def test_published_counts(name, positions):
    assert sg.group_report(name).positions == positions


@pytest.mark.parametrize(
    ("name", "moves", "position"),
    [
        ("burnt-pancake4", "r3 r1", "3 2' 1' 4"),
        ("lrx5", "L X", "3 2 4 5 1"),
        ("wreath6", "l", "2 3 4 5 6 1 7 8 9 10"),
        ("wreath6", "r", "7 2 9 4 5 6 8 3 10 1"),
        ("globe2x2", "r1", "1 2 3 4/6 7 8 5/9 10 11 12"),
        ("globe2x2", "f3", "12 2 3 9/5 6 7 8/4 10 11 1"),
    ],
)
def test_the_other_named_puzzles(name, moves, position):
    assert str(sg.apply(name, moves)) == position
    assert "<svg" in sg.draw(name, moves=moves)
    assert sg.solve(name, position).length == len(moves.split())
