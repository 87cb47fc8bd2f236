"""Difficulty, the clock, records, reviews, solutions and the tutor, in a real browser."""

import json
import re
from pathlib import Path

import pytest

import slidegroup as sg
from web.browsing import (
    answer_with,
    arrows_of,
    choose_depth,
    click_cells,
    expect,
    linked,
    press,
    reload,
    says,
    scrambled,
    shows,
    solve_by_keys,
    text,
    timers_held,
    type_keys,
    visit,
)

RELEASE = Path(__file__).parents[1] / "compatibility" / "0.2.0"


def stored_times(page):
    stored = page.evaluate("({ ...localStorage })")
    return {key: json.loads(value) for key, value in stored.items() if "-times-" in key}


def times_table(page):
    return [row.split("\t")[1:] for row in text(page, "times table").splitlines()[1:]]


def test_any_difficulty_can_be_chosen_and_is_remembered(page, server):
    visit(page, server, puzzle="15")
    page.get_by_label("Difficulty").select_option(index=1)
    easy = int(page.get_by_label("Difficulty").input_value())
    assert 5 < easy == sg.solve(scrambled(page, "15")).length < 15
    shows(page, left=str(easy))
    visit(page, server, puzzle="8")
    for wrong in (32, 0, 2.5):
        choose_depth(page, wrong)
        press(page, "Scramble")
        expect(page.get_by_role("alert")).to_contain_text("from 1 to 31")
    choose_depth(page, 13)
    assert sg.solve(scrambled(page, "8")).length == 13
    reload(page)
    expect(page.get_by_label("Moves from the goal")).to_have_value("13")
    visit(page, server, puzzle="7x7")
    choose_depth(page, 150)
    press(page, "Scramble")
    says(page, re.compile(r"needs at most 1\d\d moves"))


def test_a_solve_is_timed_and_joins_the_bests_and_averages(page, server):
    visit(page, server, puzzle="8")
    choose_depth(page, 4)
    start = scrambled(page, "8")
    page.evaluate("window.now = 1000; performance.now = () => window.now")
    first, *rest = arrows_of(sg.solve(start).path)
    type_keys(page, first)
    page.evaluate("window.now += 500")
    shows(page, time="0.5", pace="2.0 moves a second", left="?")
    page.evaluate("window.now += 2000")
    type_keys(page, *rest)
    shows(page, time="2.50", pace="1.6 moves a second", result="4 moves in 2.50 s.")
    type_keys(page, "R", "L")
    shows(page, caption="Solved in 6 moves", result="")
    ((key, record),) = stored_times(page).items()
    assert (record["version"], record["count"], key[-2:]) == (1, 1, "-4")

    # Eleven earlier solves, of 3 to 13 seconds.
    solves = [{"time": 1000 * seconds, "moves": 9} for seconds in range(3, 14)]
    record |= {"count": 11, "solves": solves, "best": {"time": 3000, "moves": 4, "ao5": 5000}}
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(record)])
    first, *rest = arrows_of(sg.solve(scrambled(page, "8")).path)
    type_keys(page, first)
    page.evaluate("window.now += 1230")
    type_keys(page, *rest)
    shows(page, result="4 moves in 1.23 s. Your last five average 11.00 s. Time: a new best!")
    reload(page)
    says(page, "12 solves from 4 moves away")
    assert times_table(page) == [["1.23"] * 2, ["4", "4"], ["11.00", "5.00"], ["7.50"] * 2]
    press(page, "Clear")
    press(page, "Clear for good")
    says(page, "No solves from 4 moves away")


def test_the_times_and_settings_that_a_release_stored(page, server):
    stored = json.loads((RELEASE / "local-storage.json").read_text())
    visit(page, server, puzzle="2x2")
    page.evaluate("(stored) => { Object.assign(localStorage, stored) }", stored)
    reload(page)
    visit(page, server, puzzle="8")
    says(page, "5 solves from 4 moves away")
    assert times_table(page)[1] == ["4", "4"]


@pytest.mark.parametrize("kept", ['{"version":2,"solves":"x"}', "{", '{"version":1,"solves":[0]}'])
def test_damaged_records_start_afresh_and_a_later_releases_are_spared(page, server, kept):
    visit(page, server, puzzle="2x2")
    key = f"slidegroup-times-{sg.read_puzzle('2x2').fingerprint[:16]}-random"
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, kept])
    solve_by_keys(page, scrambled(page, "2x2"))
    says(page, "1 solve of random scrambles")
    assert (page.evaluate("(key) => localStorage.getItem(key)", key) == kept) == ("2" in kept)


def test_a_solve_with_help_or_of_a_retried_scramble_does_not_count(page, server):
    visit(page, server, puzzle="8")
    choose_depth(page, 3)
    counting = page.get_by_label("Count the moves left")
    for get_help in (
        lambda: (press(page, "Hint"), page.locator(".suggested").wait_for()),
        lambda: (press(page, "Solve"), says(page, "Found"), press(page, "Back to the start")),
        lambda: (counting.check(), counting.uncheck()),
    ):
        start = scrambled(page, "8")
        get_help()
        solve_by_keys(page, start)
        says(page, "Not counted, as you had help.")
    start = scrambled(page, "8")
    type_keys(page, arrows_of(sg.solve(start).path)[0], "r")
    shows(page, made="0", time="0.0", cycles=str(start.permutation))
    solve_by_keys(page, start)
    says(page, "Not counted, as you had seen this scramble.")
    start = scrambled(page, "8")
    type_keys(page, arrows_of(sg.solve(start).path)[0], "r", "z", "z")
    solve_by_keys(page, start)
    says(page, "Not counted, as you started it again.")
    assert stored_times(page) == {}


def test_a_review_marks_each_move_that_lost_ground(page, server):
    position, played = "1 2 3/4 _ 6/7 5 8", "LRUDUL"
    visit(page, server, puzzle="8", position=position)
    type_keys(page, *played)
    says(page, "You took 6 moves, of which 2 lost ground. The shortest line has 2.")
    marked = page.locator(".lost").evaluate_all("(all) => all.map((chip) => chip.title)")
    assert marked == [
        f"Move {move}, {played[move - 1]}, lost {lost} moves"
        for move, lost in sg.review(position, played).mistakes
    ]
    shows(page, shortest="UL")
    page.locator(".lost").last.click()
    shows(page, made="3", caption=re.compile("Tile 8 slides"))
    press(page, "Play the shortest line")
    shows(page, caption="Solved in 2 moves")
    type_keys(page, "z", "z", "z")
    shows(page, path="LRUDUL")


def test_finding_the_shortest_keeps_the_game_and_the_best_solution(page, server):
    start = sg.apply("7x7", "R2D2")
    # Going round a square eleven steps one way is as one step the other way.
    routes = ("U2L2", "LURDLURDLUR" + "UL2", "LURDLURDLUR" * 2 + "L2")
    shortest, longer, longest = (sg.read_path("7x7", route, start=start) for route in routes)
    answers = iter([(longer, 2), (longest, 4), (shortest, 4)])
    answer_with(page, "solve", lambda fields: next(answers))
    visit(page, server, puzzle="7x7", position=start)
    with timers_held(page):
        press(page, "Solve")
        says(page, "Found a solution in 14 moves; none has fewer than 2.")
        press(page, "On to the end")
    press(page, "Find the shortest")
    says(page, "ran out of time. The best is still the one in 14 moves; none has fewer than 4.")
    shows(page, made="14", path=str(longer))
    press(page, "Back to the start")
    with timers_held(page):
        press(page, "Solve")
        press(page, "On to the end")
    press(page, "Find the shortest")
    says(page, "Found one in 4 moves; none is shorter.")
    shows(page, made="14", path=str(longer))
    press(page, "Play the shorter one")
    shows(page, caption="Solved in 4 moves")


def test_the_count_of_moves_left_never_jumps_up(page, server):
    start = sg.apply("10x10", "R2D2")
    best = sg.read_path("10x10", "U2L2", start=start)

    # Three turns round a square change nothing.
    routes = {"": "U2L2", "D": "LURD" * 3 + "U3L2", "DR": "DRUL" * 3 + "LU3L2"}
    # Hint asks again if it is pressed before the page has read the answer to the count.
    ways = {sg.apply("10x10", played, start=start): route for played, route in routes.items()}

    def worse_each_time(fields):
        here = sg.read_position("10x10", fields["position"])
        return sg.read_path("10x10", ways[here], start=here), 1

    answer_with(page, "hint", worse_each_time)
    visit(page, server, puzzle="10x10", position=start)
    page.get_by_label("Count the moves left").check()
    shows(page, left=str(len(best)))
    for key, left in (("D", 5), ("R", 6)):
        with page.expect_response("**/api/hint"):
            type_keys(page, key)
        press(page, "Hint")
        page.locator(".suggested").wait_for()
        shows(page, left=str(left))
    type_keys(page, *"h" * 11)
    shows(page, caption="Solved in 8 moves")


def test_a_solution_is_listed_and_copied_whole_and_its_news_ends_with_it(page, server):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    start = sg.read_position("2x5", "_ 9 3 7 1/5 4 8 2 6")
    visit(page, server, puzzle="2x5", position=start)
    press(page, "Solve")
    says(page, "Found a solution in 55")
    press(page, "Back to the start")
    with timers_held(page):
        press(page, "Copy the moves")
        page.locator(".icon-done").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert sg.apply("2x5", copied, start=start).is_solved and text(page, "path") == copied
    type_keys(page, "L" if copied[0] == "U" else "U")
    expect(page.locator("main")).not_to_contain_text("Found a solution")


def test_the_tutor_teaches_in_plain_words_and_hints_agree_with_it(page, server):
    position = sg.scramble("m13", seed=5)
    solution = sg.solve(position, method="hand")
    visit(page, server, puzzle="m13", position=position)
    page.get_by_label("Speed").select_option("20")
    press(page, "Teach me")
    expect(page.locator("[aria-current]")).to_be_in_viewport(ratio=0.99)
    made = 0
    for step in solution.steps:
        lesson = page.locator("[aria-current]")
        expect(lesson.locator(".sequence")).to_have_text(
            "".join(str(m.target + 1) for m in step.moves)
        )
        assert not re.search(r"=|\[|\b\d[a-z]\b|reconstruction", lesson.inner_text())
        type_keys(page, "h")
        expect(page.locator(".suggested")).to_have_attribute("data-cell", str(step.moves[0].target))
        press(page, "Play this step")
        shows(page, made=str(made := made + len(step.moves)))
    shows(page, caption=f"Solved in {solution.length} moves")


def test_the_tutor_accepts_just_the_moves_that_are_as_good_as_its_own(page, server):
    position = sg.read_position("m13", "(1 4 2)(5 11 9)(6 10 12)")
    step = sg.solve(position, method="hand").steps[0]

    def ways(here, length):
        if not length:
            return [[]] * (here.tiles[0] == 0 and here.place == 12)
        moves = here.puzzle.moves_from(here.place)
        return [[m.target, *way] for m in moves for way in ways(here.after([m]), length - 1)]

    own, good = step.moves[0].target, {way[0]: way for way in ways(position, len(step.moves))}
    other, bad = min(good.keys() - {own}), min({*range(12)} - good.keys())
    visit(page, server, puzzle="m13", position=position)
    press(page, "Teach me")
    page.locator(".suggested").wait_for()
    click_cells(page, bad + 1)
    press(page, "Take it back")
    click_cells(page, other + 1)
    says(page, "That works too.")
    page.get_by_label("Speed").select_option("20")
    press(page, "Play this step")
    expect(page.locator(".done").first).to_have_text("Stage 1: tile 1")
    assert sg.apply("m13", linked(page)["moves"], start=position).tiles[0] == 0
