"""The exported file and the notebook's board, which play with no server."""

import json
import sys
from itertools import cycle
from pathlib import Path
from random import Random

import pytest
from random_puzzles import KINDS, MARKINGS
from showcase import AWKWARD_NAMES, HOLELESS, awkward_puzzle, families, random_walk

import slidegroup as sg
from slidegroup.model.labelling import position_count as count
from slidegroup.pictures.drawing import draw
from slidegroup.pictures.subjects import read_subject
from slidegroup.tables.depths import depth_table
from slidegroup.web import notebook
from slidegroup.web.description import describe_game
from slidegroup.web.export import playable_html
from web.asking import after, ask, connect, position_from
from web.browsing import SIEHLER, drag, expect, press, says, shows, text, type_keys

ROOT = Path(__file__).parents[2]


def test_an_exported_file_replays_plays_undoes_and_scrambles(cli, page, tmp_path):
    file = tmp_path / "m13.html"
    assert cli("play", "m13", SIEHLER, "--solve", "--export", file).status == 0
    page.goto(file.as_uri())
    assert text(page, "cycles") == SIEHLER
    page.get_by_label("Speed").select_option("20")
    press(page, "Replay")
    page.get_by_text("Solved in 4 moves").wait_for()
    page.locator('[data-cell="3"]').click()
    assert text(page, "cycles") == "(4 13)(10 12)"
    press(page, "Undo")
    assert text(page, "cycles") == "()"
    scrambles = set()
    for _ in range(3):
        press(page, "Scramble")
        scrambles.add(text(page, "cycles"))
    assert len(scrambles) > 1
    assert all(sg.check("m13", cycles) for cycles in scrambles)
    assert page.requested == [file.as_uri()]


def test_exported_names_stay_text_and_a_rule_with_no_hole_gets_buttons(page):
    page.set_content(playable_html(awkward_puzzle()))
    assert AWKWARD_NAMES[0] in page.locator(".frame .pieces").text_content()
    assert page.locator("img, b").count() == 0
    page.goto("about:blank")
    page.set_content(playable_html(HOLELESS))
    press(page, "left")
    press(page, "right")
    assert (text(page, "path"), text(page, "cycles")) == ("left right", "(1 2 4 5 3)")


@pytest.mark.parametrize(("motion", "animations"), [("no-preference", 6), ("reduce", 0)])
def test_pieces_move_and_turn_over_to_where_the_library_draws_them(page, motion, animations):
    pieces = """Object.fromEntries([...document.querySelectorAll(".piece")].map((piece) => {
        const { e, f } = piece.transform.baseVal.consolidate().matrix;
        return [piece.dataset.piece, [e, f, piece.getAttribute("opacity") ?? "1"]];
    }))"""
    page.emulate_media(reduced_motion=motion)
    page.set_content(playable_html("m13-signed"))
    moving = page.locator('[data-cell="3"]').evaluate(
        """(cell) => {
            cell.dispatchEvent(new MouseEvent("click"));
            return document.querySelector(".pieces").getAnimations({ subtree: true }).length;
        }"""
    )
    played = page.evaluate(pieces)
    page.set_content(draw(sg.apply("m13-signed", "[4]")))
    assert (moving, played) == (animations, page.evaluate(pieces))


def test_two_views_of_a_notebook_board_and_python_all_agree(page):
    board = notebook.widget("m13")
    page.add_style_tag(content=board._css)
    page.evaluate(
        """async ([source, state]) => {
            const module = await import(`data:text/javascript,${encodeURIComponent(source)}`);
            const [values, listeners] = [JSON.parse(state), []];
            window.model = {
                get: (key) => values[key],
                set(key, value) {
                    values[key] = value;
                    for (const listener of listeners) listener();
                },
                on: (_, listener) => listeners.push(listener),
                save_changes: () => (window.saved = values.play),
            };
            for (const view of [1, 2]) module.default.render({ model, el: document.body });
        }""",
        [board._esm, json.dumps({key: getattr(board, key) for key in ("board", "given", "play")})],
    )
    views = page.locator(".widget")
    for turn, cell in enumerate((1, 2, 4, 13, 5)):
        views.nth(turn % 2).locator(f'[data-cell="{cell - 1}"]').click()
    page.keyboard.press("z")
    board.set_state({"play": page.evaluate("window.saved")})
    assert (str(board.path), str(board.position.permutation)) == ("[1,2,4,13]", SIEHLER)
    shows(page, cycles=[SIEHLER] * 2)
    press(views.last, "Scramble")
    board.set_state({"play": page.evaluate("window.saved")})
    assert not board.position.is_solved
    shows(page, cycles=[str(board.position.permutation)] * 2, made=["0", "0"])


def test_without_anywidget_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(sg.InputError, match=r"\[notebook\]"):
        notebook.widget("m13")


def click_towards(page, cell, across, down):
    """Click a cell, named from 1, near one of its sides."""
    target = page.locator(f'[data-cell="{cell - 1}"]')
    box = target.bounding_box()
    target.click(position={"x": box["width"] * across, "y": box["height"] * down})


def test_a_tile_between_two_holes_goes_to_the_side_that_is_clicked(page):
    page.set_content(playable_html(sg.read_puzzle("3x3").with_holes([5, 7])))
    click_towards(page, 5, 0.9, 0.5)
    assert (text(page, "path"), text(page, "cycles")) == ("6-5", "1 2 3/4 _ 5/7 _ 9")
    press(page, "Undo")
    click_towards(page, 5, 0.5, 0.9)
    page.keyboard.press("ArrowDown")
    assert (text(page, "path"), text(page, "cycles")) == ("8-5 5-2", "1 _ 3/4 2 _/7 5 9")


def test_with_several_holes_a_drag_or_a_key_chooses_the_slide(page):
    page.set_content(playable_html(sg.read_puzzle("3x3").with_holes([5, 7])))
    middle = page.locator('[data-cell="4"]')
    for way, played in (((0.4, 0), "6-5"), ((0, 1.2), "8-5"), ((-0.4, -0.4), None)):
        drag(page, middle, *way)
        shows(page, made="1" if played else "0", **{"path": played} if played else {})
        type_keys(page, "z")
    # Tiles 5 and 7 can both go right.
    type_keys(page, "R")
    first = text(page, "path")
    type_keys(page, "z", "c", "R")
    assert {first, text(page, "path")} == {"6-5", "8-7"}
    for hole, played in ((5, "6-5"), (7, "8-7")):
        type_keys(page, "z")
        page.locator(f'[data-cell="{hole}"]').click(force=True)
        expect(page.locator(".active")).to_have_attribute("data-cell", str(hole))
        type_keys(page, "R")
        shows(page, path=played)


def test_many_holes_play_and_scramble_though_their_places_are_past_counting(page):
    page.set_content(playable_html(sg.read_puzzle("10x10").with_holes(range(70, 100))))
    click_towards(page, 61, 0.5, 0.5)
    assert text(page, "path") == "71-61"
    press(page, "Scramble")
    assert (text(page, "made"), text(page, "cycles").count("_")) == ("0", 30)


def test_a_goal_is_met_whichever_alike_tile_is_where(page):
    colours = sg.read_puzzle("2x2").amended(marks=tuple("aaa_"))
    page.set_content(playable_html(sg.apply(colours, "R")))
    for cell in (1, 2, 4):
        click_towards(page, cell, 0.5, 0.5)
    assert text(page, "caption") == "Solved in 3 moves"
    page.goto("about:blank")
    page.set_content(playable_html("8", "1 2 _/5 4 3/6 7 8", goal="row"))
    click_towards(page, 6, 0.5, 0.5)
    assert text(page, "caption") == "Solved in 1 move"


def test_the_notebook_board_reads_back_several_holes():
    start = sg.scramble(sg.read_puzzle("3x3").with_holes([7, 8]), seed=1)
    path = random_walk(start, 9, Random(1))
    board = notebook.widget(start, moves=path)
    board.set_state({"play": json.loads(json.dumps(board.play | {"at": 9}))})
    assert (board.path, board.position) == (path, start.after(path.moves))


@pytest.mark.parametrize(
    ("puzzle", "keys", "path"),
    [
        ("2x2x2", "r u Shift+R u u f f f", "R U R' U2 F'"),
        ("pyraminx", "b Shift+L u u", "B L' U U"),
        ("pancake6", "3 6 2", "r3 r6 r2"),
        ("topspin8", "s t Shift+S R U L", "S T S' S T S'"),
        (ROOT / "examples" / "rings.toml", "l Shift+R r", "L r R"),
        (sg.read_puzzle("3x4", metric="multi"), "R R D L", "R2DL"),
    ],
    ids=lambda value: str(value)[-10:],
)
def test_moves_have_keys(page, puzzle, keys, path):
    page.set_content(playable_html(puzzle))
    type_keys(page, *keys.split())
    shows(page, path=path, cycles=str(sg.apply(puzzle, path).permutation))


def test_pieces_with_no_hole_are_clicked_and_dragged(page):
    def piece(puzzle, name):
        return page.locator(f'[data-piece="{sg.read_puzzle(puzzle).labels.index(name)}"]')

    page.set_content(playable_html("pancake6"))
    piece("pancake6", "4").click()
    shows(page, path="r4")
    page.goto("about:blank")
    page.set_content(playable_html("2x2x2"))
    # The top sticker of the front right corner.
    sticker = piece("2x2x2", "URF")
    for act, played in (
        (sticker.click, "U"),
        (lambda: sticker.click(button="right"), "U'"),
        (lambda: drag(page, sticker, 0, 1), "R'"),
        (lambda: drag(page, sticker, -0.5, 0), "U"),
    ):
        act()
        shows(page, made="1", path=played)
        press(page, "Undo")


@pytest.mark.parametrize(
    ("puzzle", "position"),
    [
        ("8", "867254301"),
        ("m13", "(1 5 11)(6 9 8)(4 10 12)"),
        ("swap:cube", sg.scramble("swap:cube", seed=1)),
        ("2x2x2", sg.apply("2x2x2", "R U F2 R' U2 F R2 U' F'")),
    ],
    ids=lambda value: str(value)[:9],
)
def test_an_export_gives_exact_hints_from_a_small_file(page, puzzle, position):
    exported, depth = playable_html(puzzle, position), sg.solve(puzzle, position).length
    assert len(exported) < 300_000
    page.set_content(exported)
    press(page, "Hint")
    shows(page, left=str(depth))
    page.locator(".suggested").click()
    shows(page, left=str(depth - 1), made="1")
    type_keys(page, *"hh" * (depth - 1))
    shows(page, caption=f"Solved in {depth} moves")
    says(page, f"{depth} moves: none is shorter")


def test_the_browsers_own_solver_agrees_with_the_librarys(page, server, tmp_path):
    page.goto(f"{server.url}static/page.css")
    random = Random(1)
    markings = zip(KINDS.values(), cycle(MARKINGS.values()))
    drawn = [mark(random, *kind(random, tmp_path))[1] for kind, mark in markings]
    puzzles = [puzzle for puzzle in [*families(), *drawn] if count(puzzle) < 30_000]
    assert len(puzzles) > 30
    for puzzle, depth in zip(puzzles, cycle((2, 20_000))):
        start, table = sg.scramble(puzzle, seed=1), depth_table(puzzle, sg.Budget())
        solved, dealt = page.evaluate(
            """async ([text, depth]) => {
                const given = JSON.parse(text);
                const { Game } = await import("/static/game.js");
                const { offlineOracle } = await import("/static/offline.js");
                const oracle = offlineOracle(new Game(given.board), given);
                return [await oracle.hint(given.start), await oracle.scramble(depth)];
            }""",
            [json.dumps(describe_game(read_subject(start))), depth],
        )
        assert after(start, solved["choices"]).is_solved
        assert solved["length"] == table.depth(start)
        assert dealt["length"] == table.depth(position_from(puzzle, dealt["start"]))
        assert dealt["length"] == min(depth, table.radius)


def test_an_export_too_large_to_search_still_deals_any_difficulty(page):
    page.set_content(playable_html("15"))
    page.get_by_label("Difficulty").select_option("other")
    page.get_by_label("Moves from the goal").fill("5")
    press(page, "Scramble")
    shows(page, left="5")
    assert sg.solve("15", text(page, "cycles")).length == 5
    page.get_by_label("Moves from the goal").fill("33")
    press(page, "Scramble")
    shows(page, left="33")
    # The beam that measures it may miss a way that is a little shorter, and says so.
    assert 31 <= sg.solve("15", text(page, "cycles")).length <= 33
    says(page, "needs at most 33 moves")


def test_an_export_never_deals_a_solved_board(page):
    page.set_content(playable_html("swap:tetrahedron"))
    dealt = page.evaluate(
        """async () => {
            const dealt = [];
            while (dealt.length < 40) {
                document.querySelector(".primary").click();
                await new Promise((resume) => setTimeout(resume));
                dealt.push(document.querySelector(".cycles").textContent);
            }
            return dealt;
        }"""
    )
    assert "()" not in dealt and len(set(dealt)) > 1


@pytest.mark.parametrize("given", [("8", "213456780"), ("8", "123456780", "--goal", "spiral")])
def test_exporting_an_impossible_board_warns_and_the_page_says_why(cli, page, tmp_path, given):
    outcome = cli("play", *given, "--export", tmp_path / "x.html")
    assert outcome.status == 0 and "cannot be solved" in outcome.err
    page.goto((tmp_path / "x.html").as_uri())
    expect(page.locator(".unsolvable")).to_contain_text("odd")
    press(page, "Scramble")
    expect(page.locator(".unsolvable")).to_have_count(0)
    press(page, "Reset")
    shows(page, left="\N{INFINITY}")


@pytest.mark.parametrize(
    ("prefix", "name", "content"),
    [
        ("", "rule.toml", HOLELESS),
        ("graph:", "edges.txt", "a b\nb c\nc a"),
        ("board:", "board.txt", "a a\nb _"),
        ("", "group.g", "(1,2,3),(1,2)"),
    ],
    ids=range(4),
)
def test_no_page_tells_where_its_file_was(cli, tmp_path, prefix, name, content):
    (file := tmp_path / "private" / name).parent.mkdir()
    file.write_text(content)
    assert cli("play", f"{prefix}{file}", "--export", tmp_path / "x.html").status == 0
    with sg.serve(f"{prefix}{file}", port=0) as server, connect(server) as client:
        served = server.url + json.dumps(ask(client, "open"))
    widget = notebook.widget(f"{prefix}{file}")
    for published in ((tmp_path / "x.html").read_text(), served, json.dumps(widget.board)):
        assert "private" not in published and str(tmp_path)[:12] not in published


def test_a_site_has_a_page_for_each_card_and_spares_other_files(cli, page, tmp_path):
    site = tmp_path / "course" / "puzzles"
    assert cli("play", "--site", site).out == f"{site / 'index.html'}\n"
    page.goto((site / "index.html").as_uri())
    links = page.locator("a.card").evaluate_all("(all) => all.map((a) => a.getAttribute('href'))")
    assert sorted([*links, "index.html"]) == sorted(file.name for file in site.iterdir())
    page.get_by_role("link", name="8-puzzle: a spiral").click()
    expect(page.locator(".goal svg")).to_be_visible()
    press(page, "Scramble")
    press(page, "Hint")
    expect(page.locator(".suggested")).to_have_count(1)
    page.get_by_role("link", name="Puzzles").click()
    expect(page.locator("a.card")).to_have_count(len(links))
    (site / "m13.html").write_text("My own notes")
    for arguments, words in (
        ((site,), "m13.html is not a page that slidegroup wrote"),
        ((site / "m13.html",), "not a folder"),
        ((site, "m13"), "whole gallery"),
    ):
        outcome = cli("play", "--site", *arguments)
        assert outcome.status == 2 and words in outcome.err
    assert (site / "m13.html").read_text() == "My own notes"
