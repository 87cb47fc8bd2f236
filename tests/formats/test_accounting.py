"""Every word of a text of positions is data, is checked, is told of as skipped, or is refused."""

import json
from random import Random

import pytest

import slidegroup as sg
from slidegroup.formats.positions import parse_problems
from slidegroup.formats.skipped import listening, one_reading

BOARD, SPIRAL = "8 6 7/2 5 4/3 _ 1", "1 2 3/8 _ 4/7 6 5"
WIDE = "1 2 3 4 5 6 7 _/9 10 11 12 13 14 15 8"
FLAT = "1,2,3,4,5,6,7,0,9,10,11,12,13,14,15,8"
ROWS, GOAL_ROWS = "8 6 7\n2 5 4\n3 0 1", "1 2 3\n8 0 4\n7 6 5"
LISTS, GOAL_LISTS = "[[8, 6, 7], [2, 5, 4], [3, 0, 1]]", "[[1, 2, 3], [8, 0, 4], [7, 6, 5]]"
FORMS = [
    "3x3:8,6,7,2,5,4,3,0,1",
    "(3x3)8 6 7 2 5 4 3 0 1 ",
    "3 3 8 6 7 2 5 4 3 0 1",
    "3\n3\n" + ROWS,
    "rows: 3\ncolumns: 3\n" + ROWS,
    f"Input: grid = {LISTS}\nOutput: 31",
    f"import heapq\n\nstart: list[list[int]] = {LISTS}  # hard",
    "board = np.array([8, 6, 7, 2, 5, 4, 3, 0, 1]).reshape(3, 3)",
    "board = '867254301'",
    "public static final int[][] b = new int[][] {{8, 6, 7}, {2, 5, 4}, {3, 0, 1}};",
    "public class Main {\n  int[][] b = {\n    {8, 6, 7},\n    {2, 5, 4},\n    {3, 0, 1}\n  };\n}",
    "List<List<Integer>> b = List.of(List.of(8, 6, 7), List.of(2, 5, 4), List.of(3, 0, 1));",
    "/* the hardest,\n of two */\nint a[N][N] = { {8,6,7}, {2,5,4}, {3,0,1} };",
    "std::vector<std::vector<int>> v{{8,6,7},{2,5,4},{3,0,1}};",
    "let b = vec![vec![8, 6, 7], vec![2, 5, 4], vec![3, 0, 1]];",
    "% 31 moves\nstart([8,6,7,2,5,4,3,0,1]).",
    "start(8,6,7,2,5,4,3,0,1).",
    "initial([[8,6,7],[2,5,4],[3,b,1]]).",
    "board:\n  - [8, 6, 7]\n  - [2, 5, 4]\n  - [3, 0, 1]",
    "8 6 7\n2 5 4\n3 B 1",
    "8 6 7\n2 5 4\n3 # 1",
    "8,6,7,2,5,4,3,#,1",
    "8672543E1",
    f"###\n{ROWS}",
    f'{{"board": {LISTS}, "blank": 7}}',
    "867254301,31",
    "start(8/6/7/2/5/4/3/0/1).",
    'char *b = "867254301";',
    "board = [[8, 6, 7], [2, 5, 4], [3, '#', 1]]",
    "| A | B | C |\n|---|---|---|\n| 8 | 6 | 7 |\n| 2 | 5 | 4 |\n| 3 |   | 1 |",
    "| 1 | 2 | 3 |\n|:-:|:-:|:-:|\n| 8 | 6 | 7 |\n| 2 | **5** | 4 |\n| 3 | 0 | 1 |",
    "| 8 | 6 | 7 |\n|---|---|---|\n| 2 | 5 | 4 |\n| 3 | 0 | 1 |",
    "| | Col 1 | Col 2 | Col 3 |\n|-|-|-|-|\n| Row 1 |8|6|7|\n| Row 2 |2|5|4|\n| Row 3 |3|0|1|",
    ",A,B,C\n1,8,6,7\n2,2,5,4\n3,3,,1",
    "0,1,2\n8,6,7\n2,5,4\n3,0,1",
    "   0  1  2\n0  8  6  7\n1  2  5  4\n2  3  0  1",
    '"","V1","V2","V3"\n"1",8,6,7\n"2",2,5,4\n"3",3,0,1',
    "left;middle;right\n8;6;7\n2;5;4\n3;0;1",
    "t1,t2,t3,t4,t5,t6,t7,t8,t9,moves\n8,6,7,2,5,4,3,0,1,8",
    "moves,t9,t1,t2,t3,t4,t5,t6,t7,t8\n1,1,8,6,7,2,5,4,3,0",
    ",0,1,2,3,4,5,6,7,8\n0,8,6,7,2,5,4,3,0,1",
    'id,board,moves\n1,"8,6,7,2,5,4,3,0,1",31',
    f'n,layout,seconds\n1,"{LISTS}",0.5',
    "index\tstate\toptimal\n0\t867254301\t31",
    "8 6 7 2 5 4 3 0 1\t8",
    "1,8 6 7/2 5 4/3 0 1,31",
    "\\begin{array}{|c|c|c|}\n\\hline\n8 & 6 & 7 \\\\ \\hline\n2 & 5 & 4 \\\\\n"
    "3 &  & 1 \\\\ \\hline\n\\end{array}",
    "\\[ S = \\begin{pmatrix} 8 & 6 & 7 \\\\ 2 & \\textbf{5} & 4 \\\\ 3 & \\square & 1 "
    "\\end{pmatrix} \\]",
    '{"id": 4, "width": 3, "height": 3, "state": [8, 6, 7, 2, 5, 4, 3, 0, 1]}',
    f'{{"boards": [{{"board": {LISTS}}}]}}',
    f"Source: https://example.org/boards\n{ROWS}\nExported by hand",
    "http://127.0.0.1:1313/#v=1&puzzle=8&position=8+6+7/2+5+4/3+1+_&moves=RL&at=1",
]


def read(text, puzzle=None):
    """The positions and their goals, and all that was skipped."""
    skips = []
    with listening(skips.extend), one_reading():
        problems = parse_problems(text, puzzle and sg.read_puzzle(puzzle))
    return [(str(start), goal and str(goal)) for start, goal in problems], skips


@pytest.mark.parametrize("puzzle", [None, "8"])
@pytest.mark.parametrize("text", FORMS)
def test_each_form_gives_the_same_board(text, puzzle):
    assert read(text, puzzle)[0] == [(BOARD, None)]


@pytest.mark.parametrize("puzzle", [None, "8"])
@pytest.mark.parametrize(
    "text",
    [
        f"Start:\n{ROWS}\n\nGoal:\n{GOAL_ROWS}",
        f"GOAL STATE\n{GOAL_ROWS}\nINITIAL STATE\n{ROWS}",
        f"{ROWS}\ngoal\n{GOAL_ROWS}",
        f"Input:\n{ROWS}\nOutput:\n{GOAL_ROWS}",
        f"{ROWS}\nFinal configuration:\n{GOAL_ROWS}",
        f"{BOARD}\nGoal: {SPIRAL}",
        f"{BOARD}\nGoal: snail",
        "start 8 6 7 2 5 4 3 0 1\ngoal 1 2 3 8 0 4 7 6 5",
        'String start = "867254301", goal = "123804765";',
        f"  8  6  7\n  2  5  4\n  3  _  1\nPosition: {BOARD}\nCycles: (1 9 8)\nGoal: spiral",
        "start=867254301\ngoal=123804765",
        f"start = {LISTS}\ngoal_state = {GOAL_LISTS}",
        f"int[][] a = {LISTS}, goalBoard = {GOAL_LISTS};",
        "goal([1,2,3,8,0,4,7,6,5]).\nstart([8,6,7,2,5,4,3,0,1]).",
        json.dumps({"position": BOARD, "goal": SPIRAL}),
        json.dumps({"position": BOARD, "goal": "spiral"}),
        f'{{"targetState": {GOAL_LISTS}, "initial_state": {LISTS}}}',
        "goal,start\n123804765,867254301",
        "s1,s2,s3,s4,s5,s6,s7,s8,s9,g1,g2,g3,g4,g5,g6,g7,g8,g9\n8,6,7,2,5,4,3,0,1,1,2,3,8,0,4,7,6,5",
        "http://localhost:1313/#puzzle=3x3&goal=spiral&position=867254301",
    ],
)
def test_a_goal_in_the_text_is_used(text, puzzle):
    assert read(text, puzzle)[0] == [(BOARD, SPIRAL)]


def test_one_goal_is_for_all_and_several_take_turns():
    assert read(f"{BOARD}\n{BOARD}\nGoal: spiral")[0] == [(BOARD, SPIRAL)] * 2
    turns = f"{BOARD}\nGoal: spiral\n{SPIRAL}\nGoal: {BOARD}"
    assert read(turns)[0] == [(BOARD, SPIRAL), (SPIRAL, BOARD)]
    lines = "\n".join(map(json.dumps, [{"position": BOARD, "goal": SPIRAL}, {"position": BOARD}]))
    assert read(lines)[0] == [(BOARD, SPIRAL), (BOARD, None)]


@pytest.mark.parametrize(
    "text",
    [
        f"8x2:{FLAT}",
        f"(8x2){FLAT.replace(',', ' ')}",
        f"2x8\n{FLAT}",
        f"2 8\n{FLAT}",
        f"2,8,{FLAT}",
        f"width = 8\nboard = [{FLAT}]",
        f"{FLAT}\nHeight: 2",
        f"int b[2][8] = {{{FLAT}}};",
        f"np.array([{FLAT}]).reshape(-1, 8)",
        f'{{"tiles": [{FLAT}], "rows": 2, "cols": 8}}',
        f'{{"puzzle": "2x8", "position": [{FLAT}]}}',
        f'width,board\n8,"{FLAT}"',
        ",".join(f"r{r}c{c}" for r in (1, 2) for c in range(1, 9)) + f"\n{FLAT}",
    ],
)
def test_a_size_in_the_text_is_used_or_checked(text):
    assert read(text)[0] == read(text, "2x8")[0] == [(WIDE, None)]
    with pytest.raises(sg.InputError, match="4x4"):
        read(text, "4x4")


def test_sizes_of_narrow_boards_and_of_many():
    assert read("3 2\n4 1\n2 0\n3 5")[0] == [("4 1/2 _/3 5", None)]
    assert read("2 2\n3 1\n2 0")[0] == [("3 1/2 _", None)]
    assert read("3 2\n4 1\n6 0\n7 5")[0] == [("3 2/4 1/6 _/7 5", None)]
    assert read(f"2x8\n{FLAT}\n{FLAT}")[0] == [(WIDE, None)] * 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(define (problem p)\n (:init (at t1 p1)))", ["PDDL", "row by row"]),
        ("SAVEFILE:41:Simon Tatham's Portable Puzzle Collection", ["saved game", "game ID"]),
        ("4x4#123456789", ["random seed", "game ID"]),
        ("2 2\nstarting positions for each tile:\n3\n0\n1\n2", ["starting positions"]),
        (f"*\n{ROWS.replace('0', '*')}", ["line 1", "hole's symbol"]),
        (f"blank = 5\n{ROWS}", ["line 1", "hole"]),
        ("8 6 7\n2 5 4\n3   1", ["gap is the hole"]),
        ("https://example.org/replay?r=eJwLMgp1AQAD", ["https://example.org/replay", "link"]),
        ("http://localhost/#v=2&puzzle=8", ["another version"]),
        ("http://localhost/#puzzle=graph:pyproject.toml", ["link"]),
        ("1,2,3,4,5,0,7,8,6,1", ["a numbered line, or a board and its length"]),
        ("t1,t2,t3,t4,moves\ninf,2,3,0,1", ["no tile inf"]),
        ("8,6,7,2,5,4,3,0,1,31", ["last column (31)"]),
        (f"2 rows and 8 columns\n{FLAT}", ["2 by 8"]),
        (f"Enter the goal state:\n{GOAL_ROWS}\nEnter the start:\n{ROWS}", ["line 2", "Goal:"]),
        (f"Start:\n{ROWS}\nSemi-final:\n{GOAL_ROWS}", ["Semi-final", "Goal:"]),
        (f"{BOARD} -> {SPIRAL}", ["->"]),
        (f"np.transpose({LISTS})", ["np.transpose", "never run"]),
        (f"list(reversed({LISTS}))", ["reversed", "never run"]),
        (f"b = {LISTS}[::-1]", ["[::-1]", "never run"]),
        (f"b = {LISTS}\nb.reverse()", ["line 2", "b.reverse"]),
        (f"b = {LISTS}\nb[0][0] = 1", ["line 2", "b[0][0]"]),
        (f"b = {LISTS}\nb = b.T", ["line 2", "b.T"]),
        ("1 2 3/4 # 5/7 6 _", ["#", "wall as @"]),
        ("1 2 3\n- - -\n4 5 _", ["-", "wall as @"]),
        ("1 2 3/4 X 5/7 6 _", ["X", "wall as @"]),
        ("1 _ _ 2\n# # _ #\n# # _ #", ["#", "wall as @"]),
        ("1 2 0\n3 4 5\n6 7 8\n1 2 3\n4 5 0", ["line 4", "blank line"]),
        (f"A 2x8 board\n{FLAT}", ["2 by 8", "rows"]),
        (f"8x2: {FLAT.replace(',', ' ')}", ["8 by 2"]),
        (f'{{"m": 2, "n": 8, "board": [{FLAT}]}}', ["2 by 8"]),
        (json.dumps({"position": BOARD, "options": {"goal": "spiral"}}), ["options", "goal"]),
        ("867254301,123804765", ["second board"]),
        (f"Size: 4\n{ROWS}", ["says 4", "3x3"]),
        (f"5\n3\n{ROWS}", ["says 5"]),
        (f"metric: multi\n{ROWS}", ["metric='multi'"]),
        (json.dumps({"position": BOARD, "other": SPIRAL}), ["other", "second board"]),
        (f"a,b\n{BOARD},{SPIRAL}", ["column b", "second board"]),
        (f"solve({LISTS}, {GOAL_LISTS})", ["solve", "never run"]),
        (f"np.array({LISTS}).T", [".T", "never run"]),
        (f"{ROWS}\n\nWhat we want as our goal\n{GOAL_ROWS}", ["line 6", "Goal:"]),
        (f"{BOARD}\nGoal: spiral\nGoal: {BOARD}", ["2 goals"]),
        (f"{BOARD}\nGoal: 1 2/3 0", ["the goal", "2 rows"]),
        (f"{BOARD}\nGoal: spirl", ["did you mean spiral"]),
        ("x = [[8, 6, 7],\n     [2, 55, 4],\n     [3, 0, 1]]", ["line 2, column 10", "55"]),
    ],
)
def test_what_could_change_the_answer_is_refused_by_name(text, words):
    with pytest.raises(sg.InputError) as caught:
        read(text)
    assert all(word in str(caught.value) for word in words), caught.value


def test_a_stray_number_row_or_column_is_refused_or_told_of():
    """77 is no tile of these boards, so an answer that is silent about it has dropped it."""
    random = Random(18)
    texts = [ROWS, BOARD, LISTS, f"3\n{ROWS}", f"Start:\n{ROWS}\nGoal:\n{GOAL_ROWS}", *FORMS[:-1]]
    for text in [text.replace("|c|c|c|", "ccc") for text in texts] * 12:
        lines = text.split("\n")
        row = random.randrange(len(lines))
        mark = next((mark for mark in "|;,\t&" if mark in lines[row]), " ")
        kind = random.choice(["number", "row", "column"])
        if kind == "number":
            gaps = [i for i, c in enumerate(lines[row] + mark) if c == mark]
            at = random.choice(gaps)
            lines[row] = f"{lines[row][:at]}{mark}77{lines[row][at:]}"
        elif kind == "row":
            lines.insert(row + random.randint(0, 1), mark.join(["77"] * random.randint(1, 3)))
        else:
            form = random.choice([f"77{mark}{{}}", f"{{}}{mark}77"])
            lines = [form.format(line) for line in lines]
        try:
            _, skips = read("\n".join(lines))
        except sg.InputError:
            continue
        assert any("77" in skip.text for skip in skips), lines


def test_a_stray_tile_never_makes_another_board():
    random = Random(81)
    for _ in range(400):
        rows, columns = random.randint(2, 4), random.randint(2, 4)
        tiles = list(map(str, random.sample(range(rows * columns), rows * columns)))
        table = [tiles[start : start + columns] for start in range(0, len(tiles), columns)]
        mark = random.choice(" ,\t")
        wanted = read("\n".join(map(mark.join, table)))[0]
        kind = random.choice(["number", "row", "column"])
        if kind == "row":
            table.insert(random.randint(0, rows), random.choices(tiles, k=columns))
        for row in {"number": [random.choice(table)], "column": table}.get(kind, []):
            row.insert(random.choice([0, columns]), random.choice(tiles))
        try:
            found, skips = read("\n".join(map(mark.join, table)))
        except sg.InputError:
            continue
        if len(found) > 1:
            # The row is a whole 2x2 board itself.
            assert sum(len(start.replace("/", " ").split()) for start, _ in found) == 4 * len(table)
            continue
        if found[0][0].count("_") > 1:
            # Holes alone were added, and every word is a cell of the board with several.
            assert len(found[0][0].replace("/", " ").split()) == sum(map(len, table))
            continue
        # Only a line that gives the size rightly needs no remark.
        assert found == wanted, table
        assert skips or sorted(table[0]) == sorted([str(rows), str(columns)]), table


def test_the_commands_use_the_goal_and_say_what_they_skip(cli, tmp_path):
    (path := tmp_path / "game.txt").write_text(f"Homework\n1 2 3/_ 8 4/7 6 5\nGoal: {SPIRAL}")
    outcome = cli("solve", path)
    assert "1 move, proved shortest" in outcome.out
    assert outcome.err == f"Skipped a title in {path}: line 1 (Homework)\n"
    assert sg.check(path).solvable
    assert [answer["length"] for answer in sg.solve_many(path)] == [1]
    outcome = cli("check", path, "--goal", "blank-last")
    assert (outcome.status, "Skipped the goal" in outcome.err) == (1, True)
    with pytest.raises(sg.InputError, match="a goal is given"):
        sg.read_position(path)


def test_a_link_opens_as_its_game(cli, tmp_path):
    link = "http://127.0.0.1:1313/#v=1&puzzle=m13&moves=[1,2,4,13]"
    assert sg.read_position(link) == sg.apply("m13", "[1,2,4,13]")
    assert sg.read_position(f"{link}&at=2") == sg.apply("m13", "[1,2]")
    cli("draw", link, "-o", tmp_path / "link.svg")
    cli("draw", "m13", "--moves", "[1,2,4,13]", "-o", tmp_path / "moves.svg")
    assert (tmp_path / "link.svg").read_text() == (tmp_path / "moves.svg").read_text()
    with pytest.raises(sg.InputError, match="not of 3x3"):
        sg.read_position("8", link)


def test_holes_and_walls_as_spreadsheets_save_them():
    wanted = read("2 1 3/4 @ 5/0 6 0")[0]
    assert read('"2","1","3"\n"4","@","5"\n"0","6","0"')[0] == wanted
    assert read("2.0;1.0;3.0\n4.0;@;5.0\n0.0;6.0;0.0")[0] == wanted
