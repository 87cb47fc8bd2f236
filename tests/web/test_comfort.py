"""What a player must not lose or miss: games, text, messages, the keys, and the way back."""

import re
from pathlib import Path

import pytest

import slidegroup as sg
from web.browsing import (
    PATIENCE,
    click_cells,
    expect,
    linked,
    press,
    reload,
    says,
    scrambled,
    shows,
    text,
    timers_held,
    type_keys,
    until,
    visit,
)

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_board_tells_its_rule_aim_keys_and_letters_and_shows_an_unusual_goal(page, server):
    for show in (
        lambda: page.set_content(sg.playable_html("8", goal="spiral")),
        lambda: visit(page, server, puzzle="8", goal="spiral"),
    ):
        show()
        press(page, "Scramble")
        shows(page, rule="A tile beside the hole slides into it.", aim=re.compile("match the goal"))
        shows(page, keys=re.compile("slide a tile.*H hint"), letters=re.compile("^U, D, L and R"))
        names = page.locator(".goal .piece").evaluate_all(
            """(all) => all.map((piece) => [piece.getBoundingClientRect(), piece.textContent])
                .sort(([a], [b]) => Math.round(a.y - b.y) || a.x - b.x).map(([, name]) => name)"""
        )
        assert "".join(names) == "12384765"
        expect(page.locator(".goal")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.locator(".reminder svg")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("puzzle", "count"), [("m13-dual", 6), ("swap:cube", 3), ("m13", 0)])
def test_the_tiles_that_can_move_are_marked_unless_all_can(page, puzzle, count):
    page.set_content(sg.playable_html(puzzle))
    strokes = "(all) => all.filter((cell) => getComputedStyle(cell).stroke !== 'none').length"
    assert page.locator("[data-cell]").evaluate_all(strokes) == count


def test_a_named_move_has_its_button_wherever_the_hole_is(page):
    page.set_content(sg.playable_html(EXAMPLES / "turntable.toml"))
    expect(page).to_have_title("turntable.toml")
    for cell in range(1, 7):
        click_cells(page, cell)
        press(page, "turn")
        type_keys(page, "t")
    shows(page, path=" ".join(["on turn turn"] * 6))


@pytest.mark.parametrize(
    ("width", "height", "is_lecture"), [(1024, 768, True), (768, 1024, False), (760, 600, False)]
)
def test_no_caption_is_cut_off(page, server, width, height, is_lecture):
    page.set_viewport_size({"width": width, "height": height})
    for puzzle in ("m13-signed", "design:boolean4", "pyraminx"):
        visit(page, server, puzzle=puzzle)
        if is_lecture and not page.locator(".lecture").count():
            press(page, "Lecture view")
            reload(page)
            expect(page.get_by_label("Lecture view")).to_have_attribute("aria-pressed", "true")
        board = page.locator(".frame").bounding_box()
        page.locator('[data-cell][aria-disabled="false"], .named button').last.hover()
        shows(page, caption=re.compile("swap|turn$"))
        caption, room = (page.locator(name).bounding_box() for name in (".caption", ".strip"))
        assert caption["height"] <= room["height"] + 1 and caption["width"] <= room["width"] + 1
        expect(page.locator(".caption")).to_be_in_viewport(ratio=0.99)
        assert page.locator(".frame").bounding_box() == board


def test_long_names_that_begin_alike_look_different(page):
    names = [f"Department of {name}" for name in ("History", "Physics", "Music")]
    names += [f"Room {number} of the northern wing" for number in (101, 102)]
    names += [f"A long way down {side} of the corridor" for side in ("left", "right")]
    edges = zip(names, names[1:] + names[:1], strict=True)
    page.set_content(sg.playable_html(sg.read_puzzle([*edges], rule="graph")))
    for part in (".cell", ".piece"):
        labels = page.locator(f".frame {part}").all_text_contents()
        assert len(set(labels)) == len(labels) >= 6


def test_back_finds_the_gallery_as_it_was_left(page, server):
    page.goto(server.url)
    form = page.get_by_role("form", name="Any graph or design")
    form.locator("textarea").fill("x y\ny z\nz x")
    form.get_by_role("button", name="Play").scroll_into_view_if_needed()
    scroll = page.evaluate("scrollY")
    press(form, "Play")
    shows(page, path="[z]")
    page.go_back()
    expect(form.locator("textarea")).to_have_value("x y\ny z\nz x")
    assert page.evaluate("scrollY") == scroll > 1000


def test_histogram_bars_are_chosen_by_keys(page, server):
    visit(page, server, puzzle="8")
    page.get_by_role("button", name="Show me a deepest position").focus()
    type_keys(page, "Shift+Tab", "Shift+Tab", "R", "R")
    shows(page, histogram=re.compile("8 positions at 3 moves"), made="0")
    type_keys(page, "Enter")
    shows(page, left="3")


def test_controls_give_the_arrow_keys_back(page, server):
    visit(page, server, puzzle="15", moves="R3")
    page.get_by_role("slider").click(position={"x": 2, "y": 10})
    type_keys(page, "D")
    shows(page, path="D")
    speed = page.get_by_label("Speed")
    speed.focus()
    speed.dispatch_event("pointerdown")
    speed.select_option("2")
    type_keys(page, "D")
    shows(page, path="D2")
    page.get_by_role("slider").focus()
    type_keys(page, "L")
    shows(page, made="1", path="DD")


def test_tiles_can_slide_as_the_mouse_passes(page, server):
    visit(page, server, puzzle="15")
    page.get_by_label("Slide tiles by pointing").check()
    for cell in (14, 6):
        page.locator(f'[data-cell="{cell - 1}"]').hover()
    shows(page, path="R2D2")


def test_solving_a_board_that_was_shuffled_by_hand_is_announced(page, server):
    visit(page, server, puzzle="8")
    type_keys(page, *"RDUL")
    expect(page.get_by_role("status")).to_have_text("Solved again, after 4 moves")


def test_a_paste_error_is_in_view_until_the_text_is_corrected(page, server):
    page.set_viewport_size({"width": 1280, "height": 720})
    visit(page, server, puzzle="8")
    page.get_by_label("A position or moves").fill("1 1 3/4 5 6/7 8 0")
    page.get_by_role("button", name="Set position").evaluate(
        "(button) => button.scrollIntoView({ block: 'end' })"
    )
    press(page, "Set position")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=0.99)
    page.get_by_label("A position or moves").fill("1 2 3/4 5 6/7 0 8")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_undo_and_back_bring_back_any_game_that_was_replaced(page, server):
    visit(page, server, puzzle="15")
    for keys in ("RD", "DDR"):
        press(page, "Reset")
        type_keys(page, *keys)
    press(page, "Reset")
    page.go_back()
    shows(page, path="D2R", made="3")
    for replace in ("Reset", "Retry", "Scramble"):
        press(page, replace)
        shows(page, made="0")
        replaced = text(page, "cycles")
        press(page, "Undo")
        shows(page, path="D2R", made="3")
        press(page, "Redo")
        shows(page, cycles=replaced, made="0")
        press(page, "Undo")


def test_a_silent_server_is_reported_and_its_late_answers_take_no_game(page, server):
    visit(page, server, puzzle="15")
    page.get_by_label("A position or moves").fill("(1 2 3)")
    held = []
    page.route("**/api/*", lambda request: held.append(request))
    press(page, "Set position")
    press(page, "Scramble")
    until(page, lambda: len(held) == 2)
    says(page, "The server is not answering")
    with page.expect_event("requestfailed"):
        type_keys(page, *"RD")
    says(page, "the scramble was called off")
    assert len(held) == 2
    for request in held:
        request.continue_()
    page.unroute_all()
    press(page, "Hint")
    shows(page, left="2", path="RD")


def test_with_the_server_stopped_back_and_play_go_on(page):
    with sg.serve(port=0) as server:
        visit(page, server, puzzle="swap:cube")
        visit(page, server, puzzle="8", moves="RD")
        start = scrambled(page, "8")
    # Whatever has the port next is none of this test's business.
    page.route("**/api/*", lambda request: request.abort())
    page.go_back()
    shows(page, path="RD", made="2")
    page.go_back()
    expect(page).to_have_title("Cube: slide-and-swap")
    page.go_forward()
    shows(page, path="RD", made="2")
    page.go_forward()
    shows(page, cycles=str(start.permutation))
    page.get_by_role("link", name="Puzzles").click()
    expect(page.get_by_role("alert")).to_contain_text("still running")
    page.locator('[data-cell][aria-disabled="false"]').first.click()
    assert linked(page)["position"] == str(start)


def test_with_site_data_blocked_all_works_until_the_page_closes(browser, server):
    with browser.new_context(reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE)
        context.add_init_script(
            """Object.defineProperty(window, "localStorage", {
                get() { throw new DOMException("Access is denied", "SecurityError"); },
            })"""
        )
        page = context.new_page()
        visit(page, server, puzzle="1x2")
        press(page, "Switch between light and dark")
        expect(page.locator("body")).to_have_attribute("data-theme", "dark")
        for _ in range(2):
            scrambled(page, "1x2")
            type_keys(page, "L")
        says(page, "2 solves of random scrambles. This browser will not keep them.")


@pytest.mark.parametrize("clipboard", ["undefined", "{ writeText: () => Promise.reject() }"])
def test_with_no_clipboard_copying_still_works_or_shows_the_text(page, clipboard):
    page.set_content(sg.playable_html("8", moves="R2D"))
    page.evaluate(
        f"""Object.defineProperty(navigator, "clipboard", {{ value: {clipboard} }});
        addEventListener("copy", ({{ target }}) => (window.copied = target.value));"""
    )
    with timers_held(page):
        press(page, "Copy the moves")
        page.locator(".icon-done").wait_for()
    assert page.evaluate("window.copied") == "R2D"
    page.evaluate("document.execCommand = () => false")
    press(page, "Copy the moves")
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value("R2D")


def test_an_export_plays_and_copies_in_a_small_frame_that_is_denied_storage(page, tmp_path):
    (tmp_path / "game.html").write_text(sg.playable_html("m13-signed", moves="[1,2]"))
    (course := tmp_path / "course.html").write_text(
        '<iframe src="game.html" sandbox="allow-scripts" width="760" height="600"></iframe>'
    )
    page.goto(course.as_uri())
    frame = page.frame_locator("iframe")
    frame.locator('[data-cell="3"]').hover()
    shows(frame, caption=re.compile("10 and 12 swap and turn over"))
    expect(frame.locator(".caption")).to_be_in_viewport(ratio=0.99)
    with timers_held(frame):
        press(frame, "Copy the moves")
        expect(frame.locator(".icon-done, dialog")).to_have_count(1)
