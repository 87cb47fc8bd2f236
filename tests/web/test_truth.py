"""What the page says and shows is true of the position that is on the board."""

import json
import re
from itertools import cycle
from random import Random

from random_puzzles import KINDS, MARKINGS
from showcase import families

import slidegroup as sg
from slidegroup.pictures.subjects import read_subject
from slidegroup.web.description import describe_board, describe_position
from web.asking import after
from web.browsing import (
    answer_with,
    expect,
    linked,
    press,
    says,
    shows,
    timers_held,
    type_keys,
    visit,
)

SOLVE_IN_THE_BROWSER = """async (text) => {
    const [board, start] = JSON.parse(text);
    const { Game } = await import("/static/game.js");
    const { offlineOracle } = await import("/static/offline.js");
    return offlineOracle(new Game({ ...board, ...window.changes }), { start }).hint(start);
}"""


def offline_hint(page, start):
    """As a page finds it that is given no exact search."""
    described = describe_board(read_subject(start).goal), describe_position(start)
    hint = page.evaluate(SOLVE_IN_THE_BROWSER, json.dumps(described))
    assert after(start, hint["choices"]).is_solved, start.puzzle
    assert hint["lower_bound"] <= hint["length"] == len(hint["choices"])
    return hint


def test_offline_hints_solve_every_kind_of_puzzle_with_a_beam_or_without(page, server, tmp_path):
    page.goto(f"{server.url}static/page.css")
    random, markings = Random(2), zip(KINDS.values(), cycle(MARKINGS.values()))
    drawn = [mark(random, *kind(random, tmp_path))[1] for kind, mark in markings]
    # A puzzle that seems so deep is given no beam.
    modes = cycle(({"typicalDepth": 1e9}, {}))
    for puzzle, changes in zip([*families(), *drawn], modes, strict=False):
        page.evaluate("(changes) => { window.changes = changes }", changes)
        offline_hint(page, sg.scramble(puzzle, seed=1))


def test_offline_hints_solve_large_puzzles(page, server):
    page.goto(f"{server.url}static/page.css")
    offline_hint(page, sg.scramble("15", seed=1))
    page.evaluate("window.changes = { typicalDepth: 1e9 }")
    # Two alike tiles must change places too.
    alike = sg.read_puzzle("6x6").amended(marks=("a", "a", *map(str, range(1, 34)), "_"))
    odd = sg.Position(alike, (*range(33), 34, 33, 35), 35)
    puzzles = "10x10", "3x3x3", sg.read_puzzle("5x5", holes=6)
    for start in (odd, *(sg.scramble(puzzle, seed=1) for puzzle in puzzles)):
        offline_hint(page, start)


def test_a_puzzle_past_every_method_is_still_hinted_and_an_odd_address_is_not_misjudged(page):
    page.set_content(sg.playable_html("lrx301"))
    press(page, "Scramble")
    type_keys(page, "x", "l")
    press(page, "Solve")
    says(page, "Found a solution")
    press(page, "On to the end")
    shows(page, cycles="()")
    page.goto("about:blank")
    page.set_content(sg.playable_html("2x6"))
    page.evaluate("location.hash = 'position=(1 2)'")
    shows(page, cycles="(1 2)")
    press(page, "Hint")
    says(page, "That does not prove that there is none.")


def test_an_offline_review_of_a_large_puzzle_finds_the_move_that_lost_ground(page):
    page.set_content(sg.playable_html(sg.apply("15", "R2D2")))
    type_keys(page, *"UDUULL")
    says(page, "You took 6 moves, of which 1 lost ground. The shortest line has 4.")


def test_an_offline_hint_is_marked_unless_it_is_proved(page):
    start = sg.scramble("15", seed=3, depth=30)
    page.set_content(sg.playable_html(start))
    press(page, "Hint")
    expect(page.locator(".figure:has(.left)")).to_have_text(re.compile(r"Left, at most3[02468]$"))
    press(page, "Solve")
    press(page, "Look for a shorter one")
    says(page, re.compile(r"(Found one|still the one) in 30 moves; none has fewer than"))


def test_an_export_has_the_difficulties_of_the_served_page(page, server):
    visit(page, server, puzzle="8")
    served = page.get_by_label("Difficulty").inner_text()
    page.goto("about:blank")
    page.set_content(sg.playable_html("8"))
    assert "Hardest: 31" in served == page.get_by_label("Difficulty").inner_text()


def test_the_move_that_is_played_is_the_one_shown_whatever_came_before(page, server):
    link = "v=1&puzzle=m13&position=6+8+7+1+5+_+3+10+11+12+4+9+2"
    for presses in (("Hint", "Teach me"), ("Teach me", "Hint", "Stop")):
        page.goto("about:blank")
        visit(page, server, link)
        for name in presses:
            press(page, name)
            page.locator(
                {"Hint": ".suggested", "Stop": ".lesson p"}.get(name, ".teaching")
            ).wait_for()
        press(page, "Hint")
        shown = int(page.locator(".suggested").get_attribute("data-cell"))
        press(page, "Play it")
        assert linked(page)["moves"] == f"[{shown + 1}]"


def test_solving_during_a_lesson_ticks_no_stage(page, server):
    visit(page, server, puzzle="m13", position=sg.scramble("m13", seed=5))
    press(page, "Teach me")
    page.locator(".teaching").wait_for()
    with timers_held(page):
        press(page, "Solve")
        says(page, "Found a solution")
        press(page, "On to the end")
    shows(page, lesson="It is solved, but not by the method.")


def test_news_and_errors_show_only_while_they_are_true(page, server):
    visit(page, server, puzzle="8", position="1 2 3/_ 4 6/7 5 8")
    type_keys(page, "L")
    press(page, "Solve")
    news = page.get_by_text("Found a solution in 2 moves")
    expect(news).to_be_visible()
    press(page, "Back to the start")
    expect(news).to_be_hidden()
    press(page, "Redo")
    expect(news).to_be_visible()
    page.get_by_label("A position or moves").fill("1 1")
    press(page, "Set position")
    page.locator("[type=file]").set_input_files({"name": "a", "mimeType": "x/y", "buffer": b"no"})
    expect(page.get_by_role("alert")).to_have_count(2)
    press(page, "Scramble")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_cancelling_the_search_for_the_shortest_keeps_the_solution(page, server):
    start = sg.apply("7x7", "R2D2")
    answer_with(page, "solve", lambda fields: (sg.read_path("7x7", "U2L2", start=start), 1))
    visit(page, server, puzzle="7x7", position=start)
    press(page, "Solve")
    says(page, "Found a solution in 4 moves")
    page.route("**/api/solve", lambda request: None)
    press(page, "Find the shortest")
    press(page, "Cancel")
    says(page, "Found a solution in 4 moves")
    shows(page, path="U2L2")
    expect(page.get_by_role("button", name="Find the shortest")).to_be_visible()
