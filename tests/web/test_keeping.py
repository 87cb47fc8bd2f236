"""Nothing is lost: not by a reload, a slip of the hand, or closing the page."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from PIL import Image
from showcase import awkward_puzzle, families, random_walk

import slidegroup as sg
from slidegroup.pictures.subjects import read_subject
from slidegroup.web.description import describe_board, describe_play
from web.browsing import (
    SIEHLER,
    arrows_of,
    choose_depth,
    click_cells,
    expect,
    exported,
    press,
    reload,
    says,
    scrambled,
    shows,
    solve_by_keys,
    text,
    type_keys,
    until,
    visit,
)

BACK = {"U": "D", "D": "U", "L": "R", "R": "L"}


def choose_picture(page, folder):
    Image.new("RGB", (9, 9), "red").save(folder / "red.png")
    page.locator("[type=file]").set_input_files(folder / "red.png")
    expect(page.locator(".frame use")).to_have_count(8)


@pytest.mark.parametrize("is_served", [True, False])
def test_reloads_keep_the_scramble_its_clock_the_picture_and_the_review(
    page, server, tmp_path, is_served
):
    visit(page, server, puzzle="8") if is_served else exported(page, tmp_path, "8")
    choose_picture(page, tmp_path)
    choose_depth(page, 4)
    first, *rest = arrows_of(sg.solve(scrambled(page, "8")).path)
    page.reload()
    shows(page, made="0")
    # The first move is made a minute ago.
    page.evaluate("performance.now = () => -60_000")
    type_keys(page, first, BACK[first], first)
    page.reload()
    shows(page, made="3", time=re.compile(r"^\d+:\d\d\.\d$"))
    type_keys(page, *rest)
    says(page, "1 lost ground")
    result = text(page, "result")
    assert re.fullmatch(r"6 moves in \d+:[\d.]+", result)
    page.reload()
    shows(page, result=result, review=re.compile("1 lost ground"), times=re.compile("1 solve "))
    expect(page.locator(".frame use")).to_have_count(8)


def test_a_reload_keeps_a_lesson_and_does_not_forget_help(page, server):
    visit(page, server, puzzle="8")
    choose_depth(page, 9)
    start = scrambled(page, "8")
    press(page, "Teach me")
    step = page.locator(".lesson [aria-current]").inner_text()
    reload(page)
    expect(page.locator(".lesson [aria-current]")).to_have_text(step, use_inner_text=True)
    shows(page, result="This solve will not count, as you had help.")
    press(page, "Stop")
    solve_by_keys(page, start)
    says(page, "Not counted, as you had help.")


def test_a_link_to_the_middle_of_a_game_says_that_it_is_not_timed(page, server):
    visit(page, server, puzzle="8", position="1 2 3/4 _ 6/7 5 8", moves="U")
    shows(page, pace=re.compile("Not timed"))


def test_an_export_opens_the_game_in_its_address(page, tmp_path):
    exported(page, tmp_path, "m13", "(1 2 3)", fragment="#v=1&puzzle=m13&moves=[1,2,4,13]&at=3")
    press(page, "Redo")
    shows(page, cycles=SIEHLER)
    page.evaluate("location.hash = 'position=(1 5 11)(6 9 8)(4 10 12)'")
    shows(page, made="0")
    press(page, "Hint")
    shows(page, left="9")
    page.evaluate("location.hash = 'position=(1 2)'")
    shows(page, cycles="(1 2)")
    press(page, "Hint")
    says(page, "cannot be solved. No moves lead")
    for wrong, words in (("position=1 2 3", "3 cells"), ("moves=[1,99]", "99"), ("v=2", "version")):
        page.evaluate("(wrong) => { location.hash = wrong }", wrong)
        expect(page.get_by_role("alert")).to_contain_text(words)
        shows(page, cycles="(1 2 3)")


def test_a_move_made_just_as_the_address_changes_does_not_change_it_back(page, server, tmp_path):
    for show in (lambda: visit(page, server, puzzle="8"), lambda: exported(page, tmp_path, "8")):
        show()
        page.evaluate(
            """() => {
                location.hash = "puzzle=8&moves=DD";
                document.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
            }"""
        )
        shows(page, path="D2")


def test_a_game_that_is_played_while_the_next_opens_hands_on_none_of_its_notes(page, server):
    visit(page, server, puzzle="8")
    start = scrambled(page, "8")
    press(page, "Hint")
    shows(page, result=re.compile("you had help"))
    held = []
    page.route("**/api/open", lambda request: held.append(request))
    page.evaluate("location.hash = 'puzzle=2x2&position=_ 1/3 2'")
    until(page, lambda: held)
    type_keys(page, arrows_of(sg.solve(start).path)[0])
    held[0].continue_()
    shows(page, made="0", result="")


def test_the_browser_reads_back_what_the_library_writes(page, server):
    page.goto(f"{server.url}static/page.css")
    for puzzle in [*families(), awkward_puzzle()]:
        start = sg.scramble(puzzle, seed=1)
        path = random_walk(start, 30, Random(2))
        read = page.evaluate(
            """async ([board, position, moves]) => {
                const { Game } = await import("/static/game.js");
                const { readPath, readPosition } = await import("/static/reading.js");
                const game = new Game(JSON.parse(board));
                const { tiles, place } = readPosition(game.board, position);
                return [tiles, place, game.choicesOf(place, readPath(game, place, moves))];
            }""",
            [json.dumps(describe_board(read_subject(start).goal)), str(start), str(path)],
        )
        play = json.loads(json.dumps(describe_play(start, path.moves)))
        assert str(sg.Position(puzzle, tuple(read[0]), start.place)) == str(start)
        assert read[1:] == [play["start"]["place"], play["choices"]]


def test_slips_of_the_hand_cost_neither_the_game_nor_the_times(page, server):
    visit(page, server, puzzle="8")
    choose_depth(page, 3)
    start = scrambled(page, "8")
    first = arrows_of(sg.solve(start).path)[0]
    type_keys(page, "z", "y", first, "Space")
    shows(page, made="1")
    type_keys(page, "z", "z", "z")
    shows(page, cycles=str(start.permutation), result="")
    solve_by_keys(page, start)
    says(page, "1 solve from 3 moves away")
    # The review would move the button if it came between the two clicks.
    says(page, "3 moves: none is shorter")
    page.get_by_role("button", name="Clear").dblclick()
    page.reload()
    says(page, "1 solve from 3 moves away")


def test_each_solve_is_listed_and_can_be_reviewed_or_retried_later(page, server):
    visit(page, server, puzzle="8")
    choose_depth(page, 3)
    starts = []
    for detours in (1, 0):
        starts.append(scrambled(page, "8"))
        first = arrows_of(sg.solve(starts[-1]).path)[0]
        type_keys(page, *[first, BACK[first]] * detours)
        solve_by_keys(page, starts[-1])
    page.evaluate("sessionStorage.clear()")
    visit(page, server, puzzle="2x2")
    visit(page, server, puzzle="8")
    page.get_by_text("Each solve").click()
    expect(page.locator(".solves li")).to_have_text([re.compile("3 moves"), re.compile("5 moves")])
    press(page, "Review solve 1")
    says(page, "You took 5 moves, of which 1 lost ground")
    press(page, "Retry solve 2")
    shows(page, made="0", cycles=str(starts[1].permutation), result=re.compile("had seen"))


def test_a_game_is_saved_as_one_file_and_so_is_a_saved_one(page, server, tmp_path):
    visit(page, server, puzzle="8", position="1 2 3/4 _ 6/7 5 8", moves="LRU", at=2)
    choose_picture(page, tmp_path)
    for copy, made in enumerate("23"):
        with page.expect_download() as saving:
            press(page, "Save as one file")
        assert saving.value.suggested_filename == "8-puzzle.html"
        saving.value.save_as(file := tmp_path / f"{copy}.html")
        page.evaluate("sessionStorage.clear()")
        page.goto(file.as_uri())
        shows(page, made=made, path="LRU")
        expect(page.locator(".frame use")).to_have_count(8)
        type_keys(page, "y")
    press(page, "Hint")
    shows(page, left="1")


def test_an_export_leaves_its_address_alone_until_there_is_play(page, tmp_path):
    exported(page, tmp_path, "m13", SIEHLER)
    assert "#" not in page.url
    click_cells(page, 4)
    page.reload()
    shows(page, made="1", path="[4]")


def test_the_games_that_a_release_stored_can_be_reviewed(page, server):
    stored = Path(__file__).parents[1] / "compatibility" / "0.3.0" / "local-storage.json"
    visit(page, server, puzzle="2x2")
    page.evaluate("(all) => { Object.assign(localStorage, all) }", json.loads(stored.read_text()))
    reload(page)
    visit(page, server, puzzle="8")
    page.get_by_text("Each solve").click()
    press(page, "Review solve 1")
    shows(page, made="4", caption="Solved in 4 moves")
