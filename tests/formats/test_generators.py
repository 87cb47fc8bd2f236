"""The files of GAP, twsearch, cubing.js and CayleyPy, and the cubers' notation."""

import json
from contextlib import suppress
from random import Random

import pytest

import slidegroup as sg

TWS = """# Three dials and two coins.
Name Toy
Set DIAL 3 3
Set COIN 2 2

Solved
DIAL
1 2 3
End

Move A
DIAL
2 3 1
1 0 0
End

MoveTransformation B
COIN
1 0
0 1
DIAL
1 0 2
End
"""
KPUZZLE = {
    "name": "Toy",
    "orbits": [
        {"orbitName": "DIAL", "numPieces": 3, "numOrientations": 3},
        {"orbitName": "COIN", "numPieces": 2, "numOrientations": 2},
    ],
    "defaultPattern": {"DIAL": {"pieces": [0, 1, 2], "orientation": [0, 0, 0]}},
    "moves": {
        "A": {"DIAL": {"permutation": [1, 2, 0], "orientationDelta": [0, 0, 1]}},
        "B": {
            "DIAL": {"permutation": [1, 0, 2], "orientationDelta": [0, 0, 0]},
            "COIN": {"permutation": [1, 0], "orientationDelta": [0, 1]},
        },
    },
}
GAP = "# Two rings.\nl := (1,2,3,4);;\nr := (3,4,\n  5,6);\nG := Group([l, r]);\n"
TOY_CUBE = "U := (1,2,3,4);; R := (9,10,11,12);; F := (21,22,23,24);;"
CAYLEYPY = '{"generators": [[1, 2, 3, 0], [1, 0, 2, 3]],\n"central_state": [0, 0, 1, 1]}'


def read(text, **options):
    text = text if isinstance(text, str) else json.dumps(text, indent=1)
    return sg.read_puzzle(f"gens:{text}", **options)


def after(text, moves):
    return str(sg.apply(read(text), moves))


def test_each_form_has_its_own_convention():
    assert after(TWS, "A") == "D2 D3 D1' C1 C2"
    assert after(TWS, "A B") == "D3 D2 D1' C2 C1'"
    assert after(KPUZZLE, "A B") == "D2 D1 D0' C1 C0'"
    assert read(TWS).fingerprint == read(KPUZZLE).fingerprint
    assert after(GAP, "l") == "4 1 2 3 5 6"
    assert after(CAYLEYPY, "a") == "0 1 1 0"
    assert [read(t).metric for t in (TWS, KPUZZLE, GAP, CAYLEYPY)] == ["multi"] * 2 + ["single"] * 2


@pytest.mark.parametrize(
    ("suffix", "text"), [("tws", TWS), ("json", json.dumps(KPUZZLE)), ("g", GAP), ("GAP", GAP)]
)
def test_files_as_windows_saves_them(tmp_path, suffix, text):
    (path := tmp_path / f"toy.{suffix}").write_text(text, "utf-16", newline="\r\n")
    assert sg.read_puzzle(str(path)).fingerprint == read(text).fingerprint


@pytest.mark.parametrize(
    ("text", "names", "order"),
    [
        ("(1,2,3)(4,5), (1 2)", "a b", 12),
        ("gap> Group( [ (1,2,\\\n3), (1,2) ] );", "a b", 6),
        ("a := (1,2); b := (2,3); c := (3,4); G := Group(a, b*c);", "a d", 24),
        ("gens = [(0,1,2), (0,1)]", "a b", 6),
        ("M_U := (1,2,3); M_R := (3,4); Gen := [M_U, M_R]; ip := [[1], [2]];", "U R", 24),
        ("x := (1,2,3); y := x^(1,4); z := (x*y)^-1", "x y z", 12),
        ("// From NumPy.\n[[1.0,2.0,0.0], [1,0,2]]", "a b", 6),
        ("\x1b[31mGroup([ (1,2) ])\x1b[0m", "a", 2),
        ('{"generators": [[1,2,0]], "generator_names": ["-f0"]}', '"-f0"', 3),
    ],
)
def test_ways_of_giving_permutations(text, names, order):
    assert " ".join(read(text).generators.chosen) == names
    assert sg.loop_group(read(text)).order == order


def test_alike_pieces_and_orientations_that_do_not_matter():
    tws = TWS.replace("1 2 3\n", "1 1 2\n0 1 ?\n")
    pattern = {"pieces": [0, 0, 1], "orientation": [0, 1, 0], "orientationMod": [0, 0, 1]}
    kpuzzle = KPUZZLE | {"defaultPattern": {"DIAL": pattern}}
    assert after(tws, "A") == "D1' D2 D1' C1 C2"
    assert read(tws).fingerprint == read(kpuzzle).fingerprint
    assert sum(sg.depths(read(tws)).counts) == 3 * 9 * 4
    assert sum(sg.depths(read("(1,2,3,4),(1,2); ip := [[1,3],[2,4]];")).counts) == 6


def test_derived_moves_and_rotations():
    kpuzzle = KPUZZLE | {"derivedMoves": {"D": "[C: B]", "C": "A2"}}
    tws = TWS + "MoveSequence D C B C'\nMoveAlias C A2\nMoveSequence x A B\n"
    assert read(kpuzzle).generators.chosen == ("A", "B", "D", "C")
    assert read(tws).generators.chosen == ("A", "B", "D")
    assert read(tws, generators="x").generators.chosen == ("x",)
    assert read(tws).generators.defined["D"] == read(kpuzzle).generators.defined["D"]
    assert after(tws, "D") == after(tws, "A A B A' A'")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GAP + "Size(G);", "line 6, column 1: Size is not defined, or not supported"),
        (GAP + 'Exec("touch x");', "line 6, column 1: Exec is not defined, or not supported"),
        (GAP + "H := Group(l);", "line 6: there are several groups, the first on line 5"),
        ("(1,2,3)\n(1,2)", "line 2 could be another generator"),
        ("(1,2,3", r"line 1, column 7: expected a comma or \), and found the end"),
        ("(1,99999999)", "points for generators to move, and the limit is 100,000"),
        ("()", "no generator moves anything"),
        ("(" * 500, "past the limit of 20 levels"),
        (TWS + "Illegal DIAL 1 2", "line 24: Illegal is not supported"),
        (TWS + "Ignore\nEnd", "line 24: Ignore is not supported"),
        (TWS + "MoveSequence C A Q", "line 24: there is no move Q"),
        (TWS + "MoveAlias C D\nMoveAlias D C", "is defined by itself"),
        (TWS + "Move A\nEnd", "line 24: the move A is defined twice"),
        (TWS.replace("2 3 1", "2 3 3"), "line 13: this is no permutation of DIAL: 1 is missing"),
        (TWS.replace("1 0 0", "1 0 3"), "line 14: the orientations of DIAL run from 0 to 2"),
        (TWS.replace("1 0 0\nEnd", "1 0 0"), "line 11: this Move has no End"),
        (TWS.replace("COIN\n1", "COINS\n1"), "line 18: there is no set COINS"),
        (TWS.replace("1 2 3\n", "1 1 2\n? 0 0\n"), "the orientation of only some of them"),
        (TWS.replace("DIAL 3 3", "DIAL 999999999 3"), "line 3: that is"),
        ({"startStateData": {}, **KPUZZLE}, "line 2, `startStateData`: this is not supported"),
        (KPUZZLE | {"moves": {"A": {"DAIL": {}}}}, "line 31, `moves.A.DAIL`.*did you mean DIAL"),
        (KPUZZLE | {"orbits": [{"orbitName": 3}]}, r"line 5, `orbits\[0\].orbitName`: expected"),
        ('{"generators": [[1,0],\n[[1,0],[0,1]]]}', "line 2.*matrix generators are not supported"),
        ('{"generators": [[1,2,3]]}', "no permutation of 0 to 2: 0 is missing"),
        ('{"generators": {"a": [1,0], "a": [0,1]}}', "`a` is given twice"),
        ('{"generators": [[1,0]],\n"modulo": 5}', "line 2, `modulo`: this is not supported"),
        ('{"generators": [[1,0]]', "line 1, column 23: this is not valid JSON"),
        ('{"board": [1,0]}', "this JSON is no puzzle"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(sg.InputError, match=message):
        read(text)


@pytest.mark.parametrize("text", [TWS, json.dumps(KPUZZLE), GAP, CAYLEYPY])
def test_a_damaged_file_is_read_or_refused(text):
    random, read_well = Random(0), 0
    debris = [*'()[]{},:;^*-?"\n 019', "null", "true", "1e9", "End\n", "\u00b2", "A", "\\", ""]
    for _ in range(400):
        at = random.randrange(len(text))
        with suppress(sg.InputError):
            puzzle = read(text[:at] + random.choice(debris) + text[at + random.randrange(4) :])
            assert sg.check(sg.apply(puzzle, puzzle.moves_from(0)[0].name))
            read_well += 1
    assert 0 < read_well < 400


@pytest.mark.parametrize(
    ("text", "single", "multi"),
    [
        ("R U2 F'", "R U U F'", "R U2 F'"),
        ("RU2F\u2019", "R U U F'", "R U2 F'"),
        ("R*U^-1 * F^(-2)", "R U' F' F'", "R U' F2"),
        ("R3 U4", "R R R U U U U", "R'"),
        ("[R, U]", "R U R' U'", "R U R' U'"),
        ("[F: [R,U]]'", "F U R U' R' F'", "F U R U' R' F'"),
        ("((R U)' F)2 // a comment", "U' R' F U' R' F", "U' R' F U' R' F"),
        (["R", "U'"], "R U'", "R U'"),
        ('["R", "U"]', "R U", "R U"),
        ("", "", ""),
    ],
)
def test_the_cubers_notation(text, single, multi):
    assert str(sg.read_path(sg.read_puzzle("2x2x2", metric="single"), text)) == single
    assert str(sg.read_path("2x2x2", text)) == multi


@pytest.mark.parametrize(
    ("puzzle", "text", "message"),
    [
        ("2x2x2", "R Rw", "there is no move Rw"),
        ("2x2x2", "[R, U, F]", "write .R, U. for a commutator"),
        ("2x2x2", "R U)", r"\) at character 4"),
        ("2x2x2", "R^U", "is not a move or a power"),
        ("2x2x2", "((R U)9999)9999", "the limit is 5,000,000"),
        ("pancake9", "r22", "there is no move r22"),
    ],
)
def test_bad_moves(puzzle, text, message):
    with pytest.raises(sg.InputError, match=message):
        sg.read_path(puzzle, text)


def test_scrambles_are_positions_and_goals():
    starts = [sg.apply("skewb", moves) for moves in ("R U", "U F' L")]
    assert sg.read_positions("skewb", "1. R U\n2. U F' L") == starts
    assert sg.read_position("skewb", "cycles: (U F R)").permutation.cycle_type == (3,)
    assert str(sg.solve("pancake5", "r2 r4", goal="r2").path) == "r4"
    assert str(sg.solve("pancake5", "1 2 3 4 5", goal="r3").path) == "r3"
    assert str(sg.solve("pancake5", "r2 r4", goal="x x y y z").path) == "r4"
    # The tiles have the names of the moves.
    assert sg.solve("gens:(1,2,3,4),(1,2)", "a b a b", goal="a a b b").length == 2


def test_positions_as_twsearch_and_cubing_js_write_them():
    scrambles = "Scramble one\nDIAL\n2 3 1\n0 0 1\nEnd\nScrambleAlg two\n A\n B\nEnd\n"
    pattern = '{"DIAL": {"pieces": [1, 2, 0], "orientation": [0, 0, 1]}}'
    for puzzle in (read(TWS), read(KPUZZLE)):
        once, twice = sg.apply(puzzle, "A"), sg.apply(puzzle, "A B")
        assert sg.read_positions(puzzle, scrambles) == [once, twice]
        assert sg.read_position(puzzle, pattern) == once
        assert str(sg.solve(puzzle, "A B", goal=pattern).path) == "B'"
    with pytest.raises(sg.InputError, match="line 1: only the definition or the goal"):
        sg.read_positions(read(TWS), scrambles.replace("0 0 1", "? 0 1"))


def test_only_some_generators(cli):
    two = sg.read_puzzle("2x2x2", generators=["U", "R"])
    assert sg.loop_group(two).order == 29_160
    assert sg.loop_group(sg.read_puzzle("2x2x2", generators="<U2, R2>")).order == 6
    assert not sg.check(two, "F")
    with pytest.raises(sg.InputError, match="F is not among the generators in play"):
        sg.apply(two, "R F")
    assert '"order": "29160"' in cli("group", "2x2x2", "--generators", "U,R", "--json").out
    assert sg.read_position("#puzzle=2x2x2&generators=U,R&moves=R").puzzle == two
    assert "there is no move Q" in cli("depth", "2x2x2", "--generators", "U,Q").err
    assert "no names to choose" in cli("group", "15", "--generators", "U").err


def test_a_rule_file_keeps_its_meaning():
    rule = """version = 1
    cells = 4
    moves = [{name = "R", cycles = "(1 2 3)", inverse = true}, {name = "U", cycles = "(3 4)"}]"""
    assert str(sg.read_path(rule, "[R,U]")) == "R U"
    assert [move.name for move in sg.read_puzzle(rule, generators="R").moves()] == ["R", "R'"]
    with pytest.raises(sg.InputError, match="the multi metric is for"):
        sg.read_puzzle(rule, metric="multi")


def test_cayleypy_has_exactly_its_listed_moves():
    lx = '{"generators": {"L": [1, 2, 3, 0], "X": [1, 0, 2, 3]}}'
    assert [move.name for move in read(lx).moves()] == ["L", "X"]
    assert [move.name for move in read(lx, inverses=True).moves()] == ["L", "L'", "X"]
    layers = [{"abcd"}]
    while new := {n for p in layers[-1] for n in (p[1:] + p[0], p[1::-1] + p[2:])}.difference(
        *layers
    ):
        layers.append(new)
    assert list(sg.depths(read(lx)).counts) == list(map(len, layers))
    with pytest.raises(sg.InputError, match=r"L cannot be played backwards.*inverses="):
        sg.read_path(read(lx), "L'")
    assert str(sg.read_path(read(lx, inverses=True), "-L.X.-X")) == "L' X X"
    listed = read('{"generators": {"Aa": [1, 2, 0], "Aa\'": [2, 0, 1]}}')
    assert str(sg.read_path(listed, "Aa' -Aa Aa^-1 Aa")) == "Aa' Aa' Aa' Aa"


@pytest.mark.parametrize("headings", ["initial_state_id,initial_state\n", "id,state\n", ""])
def test_kaggles_files(headings, cli):
    outcome = cli("solve", f"gens:{CAYLEYPY}", f'{headings}0,"0,1,0,1"', "--inverses", "--json")
    assert (outcome.answers[0]["length"], "inverse" in outcome.err) == (2, False)


def test_inverses_of_a_rule_file():
    rule = 'version = 1\ncells = 4\nmoves = [{name = "R", cycles = "(1 2 3)"}, '
    rule += '{name = "U", cycles = "(3 4)"}]'
    assert [move.name for move in sg.read_puzzle(rule, inverses=True).moves()] == ["R", "U", "R'"]
    with pytest.raises(sg.InputError, match="no hole"):
        sg.read_puzzle("15", inverses=True)


@pytest.mark.parametrize("power", ["^(2)", "^ ( 2 )", "^(-2)", "^-2", "^ - 2", "^2"])
def test_an_exponent_in_brackets_is_no_cycle(power):
    assert sg.loop_group(read(f"a := (1,2,3,4);; G := Group(a{power});;")).order == 2


def test_facelets_are_never_played_as_moves():
    facelets = "".join(face * 4 for face in "URF") * 2
    for text in (facelets, facelets[::-1], "UURRFFUU\nRRFFUURR\nFFUURRFF"):
        with pytest.raises(sg.InputError, match=r"facelets, or moves|a scramble a line"):
            sg.read_positions(read(TOY_CUBE), text)
    assert sg.read_position(read(TOY_CUBE), f"moves: {facelets}").is_solved
    turned = "U" * 7 + "RU" + "R" * 7 + "F" * 8
    assert str(
        sg.check(read(TOY_CUBE), turned, goal="".join(sorted(facelets, key="URF".index))).position
    ) == " ".join(turned)


def test_a_pattern_may_free_pieces_as_a_goal():
    goal = {"DIAL": {"pieces": [0, 0, 1], "orientationMod": [1, 1, 1]}}
    start = {"DIAL": {"pieces": [0, 1, 0], "orientation": [2, 1, 0]}}
    solution = sg.solve(read(KPUZZLE), json.dumps(start), goal=json.dumps(goal))
    assert (solution.length, str(solution.goal)) == (1, "D0 D0 D1 C0 C1")
    backwards = {"A": {"DIAL": {"permutation": [1, 2, 0], "orientationDelta": [0, 0, -1]}}}
    assert after(KPUZZLE | {"moves": backwards}, "A") == "D1 D2 D0'' C0 C1"


def test_a_set_that_a_scramble_leaves_out_has_no_turns():
    puzzle = read(TWS.replace("1 2 3\n", "1 2 3\nCOIN\n2 1\n1 1\n"))
    assert str(sg.read_position(puzzle, "Slack 0\nHTM\nScramble s\nEnd")) == "D1 D2 D3 C2 C1"
    for setting in ("Slack 2", "QTM", "MaxDepth 9", "RandomScramble r"):
        with pytest.raises(sg.InputError, match=f"line 1: {setting.split()[0]} is not supported"):
            sg.read_position(puzzle, f"{setting}\nScramble s\nEnd")


def test_the_commands_say_which_moves_cannot_be_played(cli):
    with_x = "gens:" + TWS + "MoveSequence x A B\n"
    assert "Not in play: x." in cli("group", with_x).err
    assert not cli("group", with_x, "--generators", "A").err
    assert (
        "no inverse of a. To add inverses, use --inverses" in cli("group", "gens:" + CAYLEYPY).err
    )
    outcome = cli("apply", "gens:" + CAYLEYPY, "-a.b", "--inverses", "--json")
    assert (outcome.err, outcome.answers[0]["position"]) == ("", "0 1 0 1")


@pytest.mark.parametrize(
    ("value", "scrambles"),
    [
        ([["R", "U"], ["F"]], ["R U", "F"]),
        ([["R", "U'"], ["F2", "U"]], ["R U'", "F2 U"]),
        (["R2U", "FU"], ["R2 U", "F U"]),
        ([("R", "U")], ["R U"]),
    ],
)
def test_a_python_list_of_moves_is_no_commutator(value, scrambles):
    assert sg.read_positions("2x2x2", value) == [sg.apply("2x2x2", text) for text in scrambles]
    assert sg.apply("2x2x2", "", start=["R", "U"]) == sg.apply("2x2x2", "R U")
