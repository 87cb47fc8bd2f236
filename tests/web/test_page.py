"""The page in a real browser, used as a person would."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from showcase import AWKWARD_NAMES, awkward_puzzle, families, random_walk, torus

import slidegroup as sg
from slidegroup.pictures.subjects import read_subject
from slidegroup.web.description import describe_board, describe_play
from slidegroup.web.server import serve
from web.browsing import (
    PATIENCE,
    SIEHLER,
    answer_with,
    click_cells,
    expect,
    press,
    reload,
    says,
    shows,
    timers_held,
    until,
    visit,
)

RELEASES = Path(__file__).parents[1] / "compatibility"


def test_m13_by_clicks_with_no_request_then_undo_and_reload(page, server):
    visit(page, server, "v=1&puzzle=m13")
    asked = len(page.requested)
    page.locator('[data-cell="3"]').hover()
    shows(page, caption=re.compile("Tile 4 slides into the hole.*10 and 12 swap"))
    expect(page.locator(".line.lit")).to_have_attribute("data-cells", "3 9 11 12")
    click_cells(page, 1, 2, 4, 13)
    shows(page, cycles=SIEHLER, path="[1,2,4,13]", made="4")
    press(page, "Undo")
    shows(page, made="3")
    assert len(page.requested) == asked
    expect(page).to_have_url(re.compile("at=3"))
    page.reload()
    shows(page, made="3")
    press(page, "Redo")
    shows(page, cycles=SIEHLER, made="4")


@pytest.mark.parametrize(
    ("puzzle", "moves", "promise"),
    [("m13", "[1,2,4,13,6,12]", "at best"), ("swap:cube", "[1,3,2]", "at best"), ("7x7", "", "")],
)
def test_hints_reach_the_goal_in_the_promised_number_of_moves(page, server, puzzle, moves, promise):
    start = sg.apply(puzzle, moves) if moves else sg.scramble(puzzle, seed=1)
    visit(page, server, f"puzzle={puzzle}&position={start}")
    press(page, "Hint")
    shows(page, left=re.compile(r"^\d+$"))
    expect(page.locator(".figure:has(.left)")).to_contain_text(promise)
    promised = int(page.locator(".left").inner_text())
    for _ in range(min(promised, 6)):
        page.locator(".suggested").click()
        press(page, "Hint")
    # H points out a move, and H again makes it.
    page.evaluate(
        """async (count) => {
            for (let n = 0; n < count; n++) {
                document.dispatchEvent(new KeyboardEvent("keydown", { key: "h" }));
                await null;
            }
        }""",
        2 * max(0, promised - 6),
    )
    shows(page, cycles="()", left="0", caption=f"Solved in {promised} moves")


def test_pasting_positions_and_moves(page, server):
    visit(page, server, "puzzle=m13")
    box = page.get_by_label("A position or moves")
    box.fill("(1 99)")
    press(page, "Set position")
    expect(page.get_by_role("alert")).to_contain_text("99")
    box.fill("(1 2)")
    press(page, "Set position")
    shows(page, cycles="(1 2)", unsolvable=re.compile("cannot be solved.*odd"))
    page.go_back()
    shows(page, cycles="()")
    box.fill("[1, 2, 4, 13]")
    press(page, "Make moves")
    shows(page, cycles=SIEHLER, made="4")


def test_a_deepest_position_is_solved_paused_and_scrubbed(page, server):
    visit(page, server, "puzzle=m13")
    press(page, "Show me a deepest position")
    shows(page, left="9", histogram=re.compile("You are here: .* at 9 moves"))
    with timers_held(page):
        press(page, "Solve")
        press(page, "Pause")
    page.get_by_role("slider").fill("7")
    shows(page, made="7", left="2")
    press(page, "Play")
    shows(page, caption="Solved in 9 moves")


def test_keys_and_pushing_a_row(page, server):
    visit(page, server, "puzzle=4x4")
    click_cells(page, 13)
    for key in ("ArrowDown", "ArrowRight", "ArrowLeft", "z"):
        page.keyboard.press(key)
    shows(page, made="4", path="R3DL", cycles=str(sg.apply("4x4", "R3D").permutation))
    visit(page, server, "puzzle=m13")
    page.get_by_role("button", name=re.compile("^Tile 1, on 1")).focus()
    for key in ("Enter", "ArrowRight", "Enter", "ArrowRight", "ArrowRight", " "):
        page.keyboard.press(key)
    shows(page, path="[1,2,4]")


def test_a_long_search_leaves_play_free_and_can_be_cancelled(page, server):
    start = sg.apply("6x6", path := random_walk(sg.read_position("6x6", "()"), 4000, Random(1)))
    back = sg.read_path("6x6", list(reversed(path.places)), start=start)
    answer_with(page, "solve", lambda fields: (back, 1))
    visit(page, server, puzzle="6x6", position=start)
    press(page, "Solve")
    press(page, "Pause")
    page.unroute_all()
    press(page, "Find the shortest")
    page.get_by_role("progressbar").wait_for()
    page.locator('[data-cell][aria-disabled="false"]').first.click()
    expect(page.locator(".made")).not_to_have_text("0")
    press(page, "Cancel")
    until(page, lambda: not page.request.get(f"{server.url}api/status").json()["jobs"])
    expect(page.get_by_role("progressbar")).to_have_count(0)


def test_a_graph_is_pasted_into_the_gallery_on_a_narrow_touch_screen(browser, server):
    with browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(server.url)
        form = page.get_by_role("form", name="Any graph or design")
        form.locator("textarea").fill("a b\nc d")
        form.get_by_role("button", name="Play").tap()
        expect(form.get_by_role("alert")).to_contain_text("not connected")
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        form.locator("textarea").fill("a b\nb c\nc a")
        form.get_by_role("button", name="Play").tap()
        page.locator('[data-cell="0"]').tap()
        shows(page, path="[c,a]", cycles="(a c)")
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_given_puzzle_survives_reloading_and_its_names_stay_text(page):
    with serve(awkward_puzzle(), port=0) as server:
        page.goto(server.url)
        page.locator('[data-cell][aria-disabled="false"]').first.click()
        expect(page).to_have_url(re.compile("moves="))
        page.reload()
        shows(page, made="1")
        expect(page.locator(".frame .pieces")).to_contain_text(AWKWARD_NAMES[0])
        expect(page.locator("body :is(img, b, script)")).to_have_count(0)


def test_a_torus_plays_by_keys_and_clicks_across_its_edges(page):
    with serve(torus(3, 4), port=0) as server:
        page.goto(server.url)
        page.get_by_text("Positions", exact=True).wait_for()
        expect(page.locator(".tray")).to_have_count(1)
        page.keyboard.press("ArrowLeft")
        shows(page, cycles="(9 12)", made="1")
        page.keyboard.press("ArrowRight")
        click_cells(page, 4)
        shows(page, cycles="(4 12)")


def test_stored_links_still_open_and_later_ones_are_refused(page, server):
    for path in sorted(RELEASES.glob("*/page-links.json")):
        for sample in json.loads(path.read_text()):
            visit(page, server, sample.pop("link")[1:])
            shows(page, **{name: str(value) for name, value in sample.items()})
    page.goto(f"{server.url}#v=2&puzzle=m13")
    expect(page.get_by_role("alert")).to_contain_text("another version")


def test_the_browser_plays_and_writes_as_the_library_does(page, server):
    page.goto(server.url)
    for puzzle in [*families(), awkward_puzzle(), sg.read_puzzle("4x4x4")]:
        start = sg.scramble(puzzle, seed=1)
        path, goal = random_walk(start, 40, Random(2)), read_subject(start).goal
        written = page.evaluate(
            """async (text) => {
                const { board, start, choices } = JSON.parse(text);
                const { Game } = await import("/static/game.js");
                const notation = await import("/static/notation.js");
                const game = new Game(board);
                game.load(start, game.chosen(start.place, choices), Infinity);
                const cycles = notation.writeCycles(board, game.tiles);
                const path = notation.writePath(board, start.place, game.made);
                game.seek(0);
                return [notation.writePosition(board, game.tiles), path, board.permutes && cycles];
            }""",
            json.dumps({"board": describe_board(goal), **describe_play(start, path.moves)}),
        )
        permutes = puzzle.goal.is_permutation
        cycles = str(start.after(path.moves).permutation)
        assert written == [str(start), str(path), permutes and cycles]
        assert sg.read_path(puzzle, written[1], start=start).moves == path.moves


@pytest.mark.parametrize(
    "naming",
    [
        "puzzle=board:r r g/b b _",
        "puzzle=2x3&holes=2&metric=multi",
        "puzzle=board:1 2 3/4 @ 5/6 _ _",
        "puzzle=3x3&goal=row",
        "puzzle=graph:theta0&goal=_ _ a a b ? ?",
    ],
)
def test_goals_and_holes_are_hinted_solved_and_kept_in_the_link(page, server, naming):
    visit(page, server, naming)
    press(page, "Show me a deepest position")
    shows(page, left=re.compile("^[1-9]"))
    promised = page.locator(".left").inner_text()
    press(page, "Hint")
    page.locator(".suggested").click()
    played, board = (page.locator(name).inner_text() for name in (".path", ".cycles"))
    reload(page)
    shows(page, made="1", path=played, cycles=board)
    press(page, "Solve")
    says(page, "Found a solution")
    page.get_by_role("slider").press("End")
    shows(page, caption=f"Solved in {promised} moves")


def test_a_groups_name_has_subscripts_and_powers(page, server):
    visit(page, server, puzzle="3x3x3")
    name = page.locator("dd").first
    assert {"3", "2", "12", "8"} == set(name.locator("sub").all_inner_texts())
    assert {"7", "11"} == set(name.locator("sup").all_inner_texts())
    assert "^" not in name.inner_text()
