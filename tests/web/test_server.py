"""The routes and the guards, over real sockets on loopback."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier
from urllib.parse import parse_qsl

import httpx
import pytest
from showcase import HOLELESS

import slidegroup as sg
from slidegroup.runtime.budget import clock
from slidegroup.runtime.errors import Stopped
from slidegroup.solvers import choice
from slidegroup.web import jobs
from slidegroup.web.guard import MOST_REQUEST_BYTES
from slidegroup.web.searches import best_solution
from slidegroup.web.server import serve
from web.asking import UNHURRIED, after, ask, connect, position_from
from web.browsing import PATIENCE


@pytest.fixture
def client(server):
    with connect(server) as opened:
        yield opened


def until_idle(client):
    deadline = time.monotonic() + PATIENCE / 1000
    while client.get("/api/status").json()["jobs"]:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_fifty_requests_at_once_each_get_their_own_answer():
    names = ["m13", "3x3", "swap:cube", "graph:theta0", "2x4"]
    starts = [sg.scramble(names[seed % 5], seed=seed) for seed in range(50)]
    together = Barrier(50)

    def solve(start):
        with connect(server) as client:
            together.wait()
            return ask(client, "solve", puzzle=start.puzzle.name, position=str(start))

    with serve(port=0, budget=UNHURRIED) as server, ThreadPoolExecutor(50) as threads:
        answers = list(threads.map(solve, starts))
    for start, answer in zip(starts, answers, strict=True):
        assert after(start, answer["choices"]).is_solved
        assert answer["length"] == answer["lower_bound"] == sg.solve(start).length


@pytest.mark.parametrize(
    "naming",
    [
        {"puzzle": "swap:petersen", "hole": "3"},
        {"puzzle": "2x3", "goal": "spiral"},
        {"puzzle": "3x2", "metric": "multi", "goal": "blank-first"},
        {"puzzle": "1x1"},
    ],
)
def test_a_deepest_scramble_needs_that_many_hints(client, naming):
    puzzle = sg.read_puzzle(naming["puzzle"], hole=naming.get("hole"), metric=naming.get("metric"))
    radius = len(ask(client, "facts", **naming)["counts"]) - 1
    start = ask(client, "scramble", depth=radius, **naming)["start"]
    position = position_from(puzzle, start)
    for left in range(radius, -1, -1):
        hint = ask(client, "hint", position=str(position), **naming)
        assert hint["length"] == left
        position = after(position, hint["choices"][:1])
    assert sg.solve(position, goal=naming.get("goal")).length == 0


@pytest.mark.parametrize("route", ["open", "hint", "solve"])
def test_an_unsolvable_position_is_explained(client, route):
    ask(client, "facts", puzzle="3x3")
    answer = ask(client, route, puzzle="3x3", position="1 2 3/4 5 6/8 7 0")
    assert (answer["solvable"], "odd" in answer["reason"]) == (False, True)
    assert "(7 8)" in answer["explanation"]


def test_every_puzzle_of_the_gallery_opens(client):
    sections = json.loads(client.get("/api/gallery").text.splitlines()[-1])["sections"]
    cards = [card for section in sections for card in section["puzzles"]]
    for card in cards:
        board = ask(client, "open", puzzle=card["puzzle"], goal=card.get("goal", ""))["board"]
        assert board["title"].startswith(card["title"])
        assert all(board[key].endswith(".") for key in ("rule", "aim", "letters"))
        assert board["rule"].startswith(card.get("rule", ""))
        assert not re.search(r"\w:\S|\.\.\.", card["title"])
    titles = " / ".join(card["title"] for card in cards).lower()
    wanted = "rate your mind pal, alike tiles, 2 holes, 1 wall, torus, first row, pyraminx, "
    assert all(word in titles for word in f"{wanted}pocket cube, pancakes, topspin".split(", "))


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000", "Origin": "http://localhost:8000"}, 200),
        ({"Host": "example.test"}, 403),
        ({"Host": "127.0.0.1.example.test"}, 403),
        ({"Origin": "http://example.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
def test_only_the_servers_own_page_is_answered(client, headers, status):
    assert client.post("/api/open", json={"puzzle": "2x2"}, headers=headers).status_code == status


def test_no_request_opens_a_file(client, tmp_path):
    texts = {"graph": "a b\nb c\nc a", "position": "1 2/0 3", "moves": "R", "rule.toml": "hidden"}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    for fields in (
        {"puzzle": f"graph:{tmp_path / 'graph'}"},
        {"puzzle": f"design:{tmp_path / 'graph'}"},
        {"puzzle": str(tmp_path / "rule.toml")},
        {"puzzle": "graph:-"},
        {"puzzle": "local:0"},
        {"puzzle": "2x2", "position": str(tmp_path / "position")},
        {"puzzle": "2x2", "goal": str(tmp_path / "position")},
        {"puzzle": "2x2", "moves": str(tmp_path / "moves")},
    ):
        assert "hidden" not in ask(client, "open", **fields)["error"]
    assert client.get("/static/..%2Fapp.py").status_code == 404


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"[]", 400),
        (b"\xff{", 400),
        (b"[" * 100_000, 400),
        (b'{"puzzle": 15}', 400),
        (b'{"puzzle": "\\ud800"}', 400),
        (b'{"puzzle": "2x2", "metric": "other"}', 400),
        (b'{"puzzle": "2x2", "position": "1 2"}', 400),
        (b" " * (MOST_REQUEST_BYTES + 1), 413),
    ],
    ids=range(8),
)
def test_a_bad_request_gets_a_message(client, monkeypatch, body, status):
    # On a busy machine the answer would otherwise come as a stream, whose status is always 200.
    monkeypatch.setattr(jobs, "REPORT_SECONDS", 120)
    response = client.post("/api/hint", content=body, headers={"Content-Type": "application/json"})
    assert "error" in json.loads(response.text.splitlines()[-1])
    assert response.status_code == status


@pytest.mark.parametrize(
    "fields",
    [
        {"puzzle": "1400x1400"},
        {"puzzle": "999999"},
        {"puzzle": "50x50", "metric": "multi"},
        {"puzzle": "graph:cycle1900000"},
        {"puzzle": "graph:q19"},
        {"puzzle": "2x2", "moves": "RDLU" * 200_000},
    ],
    ids=range(6),
)
def test_sizes_are_bounded(client, fields):
    assert "limit" in ask(client, "open", **fields)["error"]


@pytest.mark.parametrize("edges", ["9001-9002,9002-5", "9001 9002", "v9001 v9002\nv9002 v5"])
def test_a_large_number_that_names_a_vertex_is_not_a_size(client, edges):
    assert ask(client, "open", puzzle=f"graph:{edges}")["solvable"]


@pytest.mark.parametrize("method", ["optimal", "auto", "fast"])
def test_a_search_that_passes_its_time_gives_its_best_or_says_so(monkeypatch, ticking, method):
    start, goal = sg.apply("6x6", "R2D2"), sg.read_position("6x6", "()")
    finds = [None, sg.Solution(start, goal, sg.solve(start).path, 2)]

    def endless(position, goal, method, budget):
        try:
            while True:
                budget.check()
        except Stopped as stopped:
            stopped.best = finds.pop()
            raise

    monkeypatch.setattr(choice, "solve", endless)
    ticking(0.001)
    assert best_solution(start, goal, method, sg.Budget(seconds=0.02).started()).length == 4
    with pytest.raises(sg.OutOfTime):
        best_solution(start, goal, method, sg.Budget(seconds=0.02).started())


def test_a_search_is_not_cancelled_for_the_time_that_compiling_takes(monkeypatch):
    start, goal = sg.apply("6x6", "R2D2"), sg.read_position("6x6", "()")
    solution = sg.solve(start)

    def compiling(position, goal, method, budget):
        time.sleep(0.05)
        budget.check()
        return solution

    monkeypatch.setattr(choice, "solve", compiling)
    with clock.paused():
        assert best_solution(start, goal, "auto", sg.Budget(seconds=0.001).started()) is solution


def test_a_request_of_the_greatest_size_is_answered(client):
    body = b'{"puzzle": "2x2"}'.ljust(MOST_REQUEST_BYTES)
    response = client.post("/api/open", content=body, headers={"Content-Type": "application/json"})
    assert json.loads(response.text.splitlines()[-1])["solvable"]


def test_one_request_too_many_is_turned_away_until_there_is_room(monkeypatch):
    monkeypatch.setattr(jobs, "MOST_JOBS", 3)
    fields = {"puzzle": "6x6", "position": str(sg.scramble("6x6", seed=1)), "method": "optimal"}
    with serve(port=0, budget=UNHURRIED) as server, connect(server) as client:
        with ExitStack() as held:
            for _ in range(3):
                response = held.enter_context(client.stream("POST", "/api/solve", json=fields))
                assert response.status_code == 200
            assert "too much to do" in ask(client, "solve", **fields)["error"]
        until_idle(client)
        assert ask(client, "solve", puzzle="2x2", position="1 2/0 3")["length"] == 1


def test_hanging_up_ends_a_search(client):
    fields = {"puzzle": "6x6", "position": str(sg.scramble("6x6", seed=1)), "method": "optimal"}
    with client.stream("POST", "/api/solve", json=fields) as response:
        assert "progress" in json.loads(next(response.iter_lines()))
    until_idle(client)


@pytest.mark.skipif(os.name != "posix", reason="Ctrl-C is sent as a POSIX signal")
def test_the_command_takes_a_free_port_and_stops_at_ctrl_c():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "slidegroup", "play", "8", "--hole", "5", "--no-browser"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen([*command, "--port", str(port)], **pipes) as process:
            try:
                url = process.stdout.readline().strip()
                assert url.startswith("http://127.0.0.1:") and f":{port}/" not in url
                assert url.endswith("#v=1&puzzle=3x3&hole=5")
                assert "all.js" in httpx.get(url, timeout=120, trust_env=False).text
                process.send_signal(signal.SIGINT)
                assert "Traceback" not in process.communicate(timeout=30)[1]
                assert process.returncode == 130
            finally:
                process.kill()


@pytest.mark.parametrize(
    ("name", "options", "goal"),
    [
        ("15", {}, "row"),
        ("15", {}, "R A T E/Y O U R/M I N D/P A L _"),
        ("30x30", {"holes": 40}, None),
        ("torus2x3", {}, "a a b/? ? ?"),
        ("m13", {}, "a a a a b b b b c c c c _"),
        ("board:1 2 3/4 @ 5/6 _ _", {"metric": "multi"}, None),
    ],
)
def test_a_link_to_any_goal_opens_on_another_server(client, name, options, goal):
    puzzle = sg.read_puzzle(name, **options)
    start = sg.scramble(puzzle, goal=goal, seed=1)
    with serve(start, goal=goal, port=0) as own:
        fields = dict(parse_qsl(own.url.partition("#")[2]))
    opened = ask(client, "open", **fields)
    assert opened["solvable"]
    board = opened["board"]
    names = ["_" if t in board["holes"] else board["names"][t] for t in opened["start"]["tiles"]]
    assert names == start.listing()
    assert (None in board["wanted"]["points"]) == (goal in ("row", "a a b/? ? ?"))


@pytest.mark.parametrize(
    ("naming", "key", "words"),
    [
        ({"puzzle": "m13-dual"}, "rule", "empty line"),
        ({"puzzle": "m13"}, "rule", "dot is a line"),
        ({"puzzle": "m13-signed"}, "rule", "turn over"),
        ({"puzzle": "torus3x4", "metric": "multi"}, "rule", "one move. A tile can leave"),
        ({"puzzle": "board:1 2 3/4 @ 5/6 _ _"}, "rule", "beside a hole slides into it. Walls"),
        ({"puzzle": "swap:cube"}, "rule", "neighbours swap"),
        ({"puzzle": HOLELESS}, "rule", "moves of its own"),
        ({"puzzle": "2x2x2"}, "letters", "U' is U backwards. U2 is U twice"),
        ({"puzzle": "gens:(1,2,3),(1,2)"}, "letters", "a is (1 2 3). b is (1 2). a' is a back"),
        ({"puzzle": "15", "metric": "multi"}, "letters", "R2 pushes two"),
        ({"puzzle": "15", "goal": "row"}, "aim", "? stands for anything"),
        ({"puzzle": "board:a a/b _"}, "aim", "alike"),
    ],
    ids=range(12),
)
def test_a_board_states_its_own_rule(client, naming, key, words):
    assert words in ask(client, "open", **naming)["board"][key]


def test_just_the_unusual_goals_are_shown(client):
    def is_shown(puzzle, **naming):
        return ask(client, "open", puzzle=puzzle, **naming)["board"]["goalSvg"] is not None

    assert not any(map(is_shown, ("8", "m13", "swap:cube", "2x2x2", "torus3x3", "pancake5")))
    assert all(is_shown("8", goal=goal) for goal in ("spiral", "blank-first", "row", "fringe"))
    assert is_shown("8", hole="5") and is_shown("m13", goal="(1 2 3)") and is_shown("board:a b/a _")


@pytest.mark.parametrize(
    "naming",
    [{"puzzle": "swap:tetrahedron"}, {"puzzle": "1x2"}, {"puzzle": "2x2", "goal": "1 ?/? ?"}],
)
def test_a_scramble_is_never_solved(client, naming):
    puzzle = sg.read_puzzle(naming["puzzle"])
    for _ in range(30):
        start = position_from(puzzle, ask(client, "scramble", **naming)["start"])
        assert sg.solve(start, goal=naming.get("goal")).length > 0


@pytest.mark.parametrize(
    ("name", "holes", "depth", "is_exact"),
    [
        ("15", None, 14, True),
        ("3x4", None, 9, True),
        ("5x5", None, 1, True),
        ("4x4", 2, 6, True),
        ("swap:dodecahedron", None, 7, True),
        ("topspin20", None, 5, True),
        ("10x10", None, 200, False),
    ],
)
def test_a_puzzle_with_no_table_has_any_difficulty(client, name, holes, depth, is_exact):
    answer = ask(client, "scramble", puzzle=name, holes=str(holes or ""), depth=depth)
    start = position_from(sg.read_puzzle(name, holes=holes), answer["start"])
    assert after(start, answer["choices"]).is_solved and not start.is_solved
    assert answer["lower_bound"] <= answer["length"] == len(answer["choices"]) <= depth
    if is_exact:
        assert answer["lower_bound"] == depth == sg.solve(start, method="optimal").length
    else:
        assert answer["length"] > 0.7 * depth


@pytest.mark.parametrize("depth", [-1, 2.5, "3", True, 20_001])
def test_a_depth_is_a_whole_number_within_the_limit(client, depth):
    assert "from 0 to 20,000" in ask(client, "scramble", puzzle="15", depth=depth)["error"]


def test_a_review_is_the_librarys(client):
    game = {"puzzle": "8", "goal": "spiral", "position": "1 2 3/_ 8 4/7 6 5"}
    for moves in ("UDL", "DLUR"):
        answer = ask(client, "review", **game | {"moves": moves})
        reviewed = sg.review("8", game["position"], moves, goal="spiral")
        assert answer["distances"] == list(reviewed.distances) and all(answer["proved"])
        assert after(reviewed.start, answer["choices"]) == reviewed.goal
    assert ask(client, "review", puzzle="8", position="213456780", moves="R")["solvable"] is False


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"puzzle": "8", "position": "1 1 3/4 5 6/7 8 0"}, "1"),
        ({"puzzle": "nosuch"}, "nosuch"),
        ({"puzzle": "8", "moves": "LU"}, "the hole's directions"),
        ({"puzzle": "2x2x2", "generators": "U,R", "moves": "F"}, "F"),
    ],
)
def test_a_message_gives_no_advice_about_the_command_line(client, fields, cause):
    error = ask(client, "open", **fields)["error"]
    assert cause in error and not re.search("--|=|slidegroup", error)


@pytest.mark.parametrize(
    ("puzzle", "position", "remedy"),
    [
        ("15", "(14 15)", "tiles 15 and 14 changed places"),
        ("m13", "2 4 3 1 9 12 8 7 11 6 5 10 _", "tiles 8 and 7 changed"),
        ("m13-signed", "1 2 3' 4 5 6 7 8 9 10 11 12 _", "tile 3' were turned"),
        ("2x2x2", "URF' UFL UBR ULB DFR DLF DRB DBL", "one piece were turned"),
    ],
)
def test_an_unsolvable_position_comes_with_a_change_that_mends_it(client, puzzle, position, remedy):
    answer = ask(client, "open", puzzle=puzzle, position=position)
    start, points = sg.read_position(puzzle, position), answer["faults"]
    assert remedy in answer["remedy"]
    shuffles = (
        dict(zip(points, points[turn:] + points[:turn], strict=True)) for turn in range(len(points))
    )
    mended = (
        tuple(start.tiles[shuffle.get(point, point)] for point in range(len(start.tiles)))
        for shuffle in shuffles
    )
    assert any(sg.check(sg.Position(start.puzzle, tiles, start.place)) for tiles in mended)
