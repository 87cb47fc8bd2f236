import io
import json
import tracemalloc
from random import Random

import numpy as np
import pytest

import slidegroup as sg
from slidegroup.formats.positions import parse_goal, parse_position
from slidegroup.runtime import limits

BOARD = "8 6 7/2 5 4/3 _ 1"
OTHER = "1 2 3/4 5 6/7 8 _"
FORMS = [
    BOARD,
    "8 6 7\n2 5 4\n3 0 1\n",
    "8 6 7 2 5 4 3 9 1",
    "8,6,7,2,5,4,3,0,1,",
    "8, 6, 7, 2, 5, 4, 3, , 1",
    "8;6;7\r\n2;5;4\r\n3;;1\r\n",
    "8;6;7;\r2;5;4;\r3;;1;\r;;;\r",
    "\t8\t6\t7\n\t2\t5\t4\n\t3\t\t1",
    "8\t\t6\t7\n2\t5\t\t4\n3\t0\t1",
    "8-6-7-2-5-4-3-0-1",
    "8-6-7/2-5-4/3-0-1",
    "8 - 6 - 7 - 2 - 5 - 4 - 3 - 0 - 1",
    "8\u20136\u20137\n2\u20135\u20134\n3\u20130\u20131",
    "8 6 7\n2 5 4\n3 - 1",
    "8 6 7 2 5 4 3 . 1",
    "8 6 7 2 5 4 3 x 1",
    "8 6 7; 2 5 4; 3 0 1",
    "8 6 7 | 2 5 4 | 3 0 1",
    r"8 6 7\n2 5 4\n3 0 1",
    "867254301",
    "8672543-1",
    "867/254/3_1",
    "867\n254\n301",
    "3\n867\n254\n301",
    "867 254 301",
    "867-254-301",
    "hfgbedc.a",
    "HFG\nBED\nC_A",
    "H F G/B E D/C 0 A",
    "08 06 07\n02 05 04\n03 00 01",
    "080607020504030001",
    "[8, 6, 7, 2, 5, 4, 3, -1, 1]",
    "(8, 6, 7, 2, 5, 4, 3, 0, 1)",
    "((8, 6, 7), (2, 5, 4), (3, None, 1))",
    "(8 6 7)(2 5 4)(3 0 1)",
    "[\n [8, 6, 7],\n\n [2, 5, 4], # middle\n [3, null, 1]\n]",
    "[8, 6, 7],\n[2, 5, 4],\n[3, 0, 1]",
    "[['8', '6', '7'], ['2', '5', '4'], ['3', ' ', '1']]",
    '["867", "254", "301"]',
    "[[8. 6. 7.]\n [2. 5. 4.]\n [3. 0. 1.]]",
    "[8 6 7; 2 5 4; 3 0 1]",
    "board = np.array([[8, 6, 7], [2, 5, 4], [3, 0, 1]], dtype=np.int8)",
    "int start[3][3] = {{8,6,7},{2,5,4},{3,0,1}};",
    '"8","6","7"\n"2","5","4"\n"3","","1"',
    '"8 6 7/2 5 4/3 0 1"',
    "8.0e+00,6,7\n2,5,4\n3,0.0,1",
    "\uff18 6 7/2 5 4/3 0 1",
    "# a comment\n03\n8 6 7 # another\n2 5 4\n3 0 1",
    "3 3\n8 6 7\n2 5 4\n3 0 1",
    "3x3\n8 6 7 2 5 4 3 0 1",
    "\ufeffMy puzzle (hard)\n\n8 6 7\n\n2 5 4\n\n3 0 1\n",
    "Puzzle\nExported: 2024-01-31\nMoves: 31\n8 6 7\n2 5 4\n3 0 1",
    "Puzzle 1\n867254301",
    "Start: 8 6 7 2 5 4 3 0 1",
    "12   8 6 7 2 5 4 3 0 1",
    "12. 8 6 7 2 5 4 3 0 1",
    "```\n8 6 7\n2 5 4\n3 0 1\n```",
    "+---+---+---+\n| 8 | 6 | 7 |\n+---+---+---+\n| 2 | 5 | 4 |\n| 3 |   | 1 |\n+---+---+---+",
    '{"position": "8 6 7/2 5 4/3 _ 1", "cycles": "()"}',
    '{\n  "board": [[8, 6, 7], [2, 5, 4], [3, 0, 1]]\n}',
]


def read(text, puzzle=None):
    return [str(position) for position in sg.read_positions(*filter(None, [puzzle]), text)]


@pytest.mark.parametrize("puzzle", [None, "8"])
@pytest.mark.parametrize("text", FORMS)
def test_each_form_gives_the_same_board(text, puzzle):
    assert read(text, puzzle) == [BOARD]


@pytest.mark.parametrize("puzzle", [None, "8"])
@pytest.mark.parametrize("text", [form for form in FORMS if "#" not in form])
def test_each_form_can_be_repeated_in_one_file(text, puzzle):
    assert read(f"{text}\n\n{text}", puzzle) == [BOARD, BOARD]


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("fe169b4c0a73d852", ["15 14 1 6/9 11 4 12/_ 10 7 3/13 8 5 2"]),
        ("0x0123456789ABCDEF", ["_ 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15"]),
        ("0123/4567/89ab/cdef", ["_ 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15"]),
        ("1,2,3,4,5,6,7,8,", [OTHER]),
        ("1,2,3\n4,5,6\n7,8,", [OTHER]),
        ("1 2 3\n\n4 5 6\n\n7 8 0", [OTHER]),
        ("1-2-3\n4-5-6\n7-8--", [OTHER]),
        ("1 2\n3 0\n8 6 7\n2 5 4\n3 0 1", ["1 2/3 _", BOARD]),
        ("hfgbedc_a,hard\nabcdefgh_,easy", [BOARD, OTHER]),
        ("1-2\n3-0", ["1 2/3 _"]),
        ("1023", ["1 _/2 3"]),
        ("2\n1\n_", ["2/1/_"]),
        ("2 1 _/", ["2 1 _"]),
        ("[[2, 1, 0]]", ["2 1 _"]),
        ("2 3\n1 2 3\n4 5 0", ["1 2 3/4 5 _"]),
        ("8 6 7\n2 5 4\n3 0 1\n1 2 3\n4 5 6\n7 8 0", [BOARD, OTHER]),
        ("1 8 6 7 2 5 4 3 0 1\n2 1 2 3 4 5 6 7 8 0", [BOARD, OTHER]),
        ("1\t8 6 7 2 5 4 3 0 1\n2\t1 2 3 4 5 6 7 8 0", [BOARD, OTHER]),
        ("id,board\nhard,8,6,7,2,5,4,3,0,1\neasy,1,2,3,4,5,6,7,8,0", [BOARD, OTHER]),
        ("2\n3\n8 6 7\n2 5 4\n3 0 1\n3\n1 2 3\n4 5 6\n7 8 0", [BOARD, OTHER]),
        ("[[8,6,7,2,5,4,3,0,1],[1,2,3,4,5,6,7,8,0]]", [BOARD, OTHER]),
        ("[[[8,6,7],[2,5,4],[3,0,1]],[[1,2],[3,0]]]", [BOARD, "1 2/3 _"]),
        (json.dumps([BOARD, OTHER]), [BOARD, OTHER]),
        (json.dumps([{"position": BOARD}, {"position": OTHER}], indent=1), [BOARD, OTHER]),
        ("1 2\n3 0\n\n8 6 7\n2 5 4\n3 0 1", ["1 2/3 _", BOARD]),
        ("1 2 0\n3 4 5\n\n6 7 8\n1 2 3\n4 5 0", ["1 2 _/3 4 5", "6 7 8/1 2 3/4 5 _"]),
        ("1 2 3 0\n8 6 7 2 5 4 3 0 1", ["1 2/3 _", BOARD]),
    ],
)
def test_shapes_and_lists_of_boards(text, boards):
    assert read(text) == boards


@pytest.mark.parametrize(
    ("puzzle", "text", "words"),
    [
        ("8", "1 2 3/4 5 5/7 8 0", ["tile 5 is repeated", "tile 6 is missing"]),
        ("8", "1 2 3/4 42 6/7 8 0", ["no tile 42", "tile 5 is missing"]),
        ("8", "1 2 3/4 0 6/7 8 0", ["has 2 holes", "5 is missing"]),
        ("8", "1 2 3/4 _ 6/7 8 9", ["hole='5'"]),
        ("8", "1 2 3 4 5 6 7 8", ["9 cells", "has 8", "has no hole"]),
        ("8", "1 2 3 4 5 6 7 8 9 0", ["9 cells", "has 10"]),
        ("8", "1 2 3/4 5/6 7 8 0", ["row 2 (4 5) has 2 cells"]),
        ("8", "(1,2,3,4,5,6,7,8,9)", ["list", "cycle"]),
        ("8", "(1 2)(2 3)", ["repeated"]),
        ("8", f"{BOARD}\n1 2 3/4 5 6/7 8 8", ["line 2", "8 is repeated"]),
        ("8", f"{BOARD}\n1 2 3 4 5 6 7 oops 0\n{BOARD}", ["line 2", "oops"]),
        ("8", f"{OTHER}\nGoal: {BOARD}", ["a goal is given"]),
        ("2x3", "1 2/3 4/5 0", ["3 rows of 2", "2 rows of 3"]),
        ("m13", "1 2 3 4 5 6 7 8 9 10 11 11 _", ["11 is repeated", "12 is missing"]),
        ("m13-signed", "(1 2)(1' 3')", ["faces"]),
        (None, "1 2 3\n4 5 6\n7 8", ["row 3 (7 8)"]),
        (None, "1 2 3 4 5 6 7 8", ["2x4", "hole is left out"]),
        (None, "1 2 3 0 5 4", ["2x3", "3x2"]),
        (None, "9 1 2 3 4 5 6 7 8 0", ["2x5"]),
        (None, "1 2 3 4 5 6 7 8 9 10 11 12 0", ["m13"]),
        (None, "\n".join("867254301"), ["3x3", "9x1"]),
        (None, "(1 2)(3 4)", ["name it first"]),
        (None, "4\n1 2 3 4\n5 6 7 8\n9 10 11 0", ["size line says 4", "3x4"]),
        (None, "abce.fdgh\nabce.fdgg\nabce.fdgh", ["line 2", "repeated"]),
        (None, "1 2\n3 0\nfoo 5", ["line 3"]),
        (None, "[[1, 2], [3, 0]", ["never closed"]),
        (None, "[1, [2, 3, 0]]", ["beside a list"]),
        (None, "[" * 1000, ["limit"]),
        (None, "#N/A,6,7\n2,5,4\n3,0,1", ["line 1", "#N/A"]),
        (None, "8,6,7\n2,n/a,4\n3,0,1", ["line 2", "n/a"]),
        (None, "abce.fdgh\nabce.fdzzz\nabce.fdgh", ["line 2"]),
        (None, "# nothing", ["empty"]),
    ],
)
def test_a_fault_is_named(puzzle, text, words):
    with pytest.raises(sg.InputError) as caught:
        read(text, puzzle)
    assert all(word in str(caught.value) for word in words), caught.value


def test_a_board_with_one_word_changed_is_never_read_as_a_board():
    random = Random(3)
    for _ in range(300):
        side = random.randint(2, 5)
        words = [str(tile) for tile in random.sample(range(side * side), side * side)]
        spot = random.choice([index for index, word in enumerate(words) if word != "0"])
        words[spot] = random.choice(["99", "n/a", "1.5", "nan", "?", words[spot - 1]])
        if words[spot] == "0" and str(side * side - 1) not in words:
            continue  # That is how a board with two holes is written.
        rows = [" ".join(words[start : start + side]) for start in range(0, len(words), side)]
        with pytest.raises(sg.InputError):
            read(random.choice(["\n", "/", " "]).join(rows))


def test_tiles_of_other_families():
    assert read("1 0 2 3", "graph:tetrahedron") == ["1 _ 2 3"]
    assert read("cell 3 2 1 0\ntile 2 3 _ 1", "graph:tetrahedron") == ["1 _ 3 2"]
    assert read("X w Z y", "graph:w-x,x-y,y-z") == read("xw_y", "graph:w-x,x-y,y-z") == ["x w _ y"]
    assert read("(1 2')", "m13-signed") == ["2' 1' 3 4 5 6 7 8 9 10 11 12 _"]


def test_goals():
    puzzle = sg.read_puzzle(8)
    assert str(parse_goal("Snail", puzzle)) == "1 2 3/8 _ 4/7 6 5"
    assert str(parse_goal("blank_first", puzzle)) == "_ 1 2/3 4 5/6 7 8"
    assert str(parse_goal("867254301", puzzle)) == BOARD
    with pytest.raises(sg.InputError, match="did you mean spiral"):
        parse_goal("spirl", puzzle)
    with pytest.raises(sg.InputError, match="there are 2"):
        parse_position(f"{BOARD}\n{OTHER}")


def test_python_values():
    rows = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]
    flat = np.array(rows).ravel()
    values = [rows, np.array(rows, dtype=float), flat, list(flat), tuple(flat), iter(flat.tolist())]
    assert {str(sg.read_position(value)) for value in values} == {BOARD}
    position = sg.read_position(8, [8, 6, 7, 2, 5, 4, 3, None, 1])
    assert sg.read_position(8, position.permutation) == position
    assert sg.read_positions(np.array([rows, rows])) == [position, position]
    assert sg.read_positions([position, position]) == sg.read_positions([BOARD, BOARD])
    assert sg.read_positions(position, metric="multi")[0].puzzle.grid.metric == "multi"
    endless = []
    endless.append(endless)
    for value in (endless, {1, 2, 3, 0}, object(), [1, 2, 3, 0.5], 10**5000):
        with pytest.raises(sg.InputError):
            sg.read_position(value)
    with pytest.raises(sg.InputError, match="not of 4x4"):
        sg.read_position(15, position)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_of_files_and_of_standard_input(encoding, tmp_path, monkeypatch):
    data = "Caf\u00e9 puzzle\r\n8 6 7\r\n2 5 4\r\n3 0 1\r\n".encode(encoding)
    (path := tmp_path / "board").write_bytes(data)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert {str(sg.read_position(source)) for source in (path, str(path), "-")} == {BOARD}


def test_a_text_that_is_also_a_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("123456780", "board", "15"):
        (tmp_path / name).write_text(BOARD)
    with pytest.raises(sg.InputError, match=r"write \./123456780"):
        sg.read_position("123456780")
    assert str(sg.read_position(" 123456780")) == OTHER
    assert str(sg.read_position("./123456780")) == str(sg.read_position("board")) == BOARD
    assert sg.read_puzzle("15").name == "4x4"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["15"], "position is missing"),
        (["swap:cube"], "position is missing"),
        (["15", "bord.txt"], "no file bord.txt; did you mean board.txt?"),
        (["15", "."], "folder"),
        (["15", "board.txt"], "board.txt: the position has 3 rows"),
        ([BOARD, "8"], "comes first"),
    ],
)
def test_the_command_says_what_is_wrong(arguments, words, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "board.txt").write_text(BOARD)
    outcome = cli("check", *arguments)
    assert outcome.status == 2
    assert words in outcome.err


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.txt").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    tracemalloc.start()
    with pytest.raises(sg.InputError, match="limit"):
        sg.read_position(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10**6


def test_a_large_board():
    tiles = np.random.default_rng(1).permutation(300 * 200).reshape(300, 200)
    position = parse_position("\n".join(" ".join(map(str, row)) for row in tiles))
    assert position.puzzle.name == "300x200"
    assert position.tiles == tuple((tiles.ravel() - 1) % tiles.size)
