"""All can be reached and read, by keys alone or by a finger on a small screen."""

import re
from pathlib import Path

import pytest

import slidegroup as sg
from web.browsing import (
    drag,
    expect,
    in_view,
    linked,
    press,
    says,
    shows,
    swipe,
    text,
    type_keys,
    visit,
)

EXAMPLES = Path(__file__).parents[2] / "examples"


def cell(page, number):
    return page.locator(f'[data-cell="{number}"]')


def kings():
    """A grid on which the arrows make some of the slides, but not the diagonal ones."""

    def slides_from(hole):
        return [sg.Move(hole, c, ((hole, c), (c, hole))) for c in range(4) if c != hole]

    return sg.Puzzle("kings", tuple("1234"), slides_from, 3, grid=(2, 2))


@pytest.mark.parametrize(
    ("puzzle", "keys", "position"),
    [
        (EXAMPLES / "turntable.toml", "Enter", "(5 6)"),
        (EXAMPLES / "turntable.toml", "R Enter", "(1 6)"),
        (kings(), "Enter", "(1 4)"),
    ],
    ids=range(3),
)
def test_the_keyboard_reaches_every_tile_that_can_move(page, puzzle, keys, position):
    page.set_content(sg.playable_html(puzzle))
    page.locator('[data-cell][tabindex="0"]').first.focus()
    type_keys(page, *keys.split())
    shows(page, cycles=position)


def test_a_drag_across_a_tiles_only_way_moves_nothing(page):
    page.set_content(sg.playable_html(sg.read_puzzle("3x3", holes=2)))
    for way, made in (((1, 0), "0"), ((-1, 0), "0"), ((0, -1), "0"), ((0, 1), "1")):
        drag(page, cell(page, 4), *way)
        shows(page, made=made)


def test_a_finger_drags_tiles_on_a_graph_and_can_read_the_names_and_counts(phone, server):
    for puzzle, tile, hole in (("graph:petersen", 1, 0), ("m13", 5, 12)):
        visit(phone, server, puzzle=puzzle)
        swipe(phone, cell(phone, tile), cell(phone, hole))
        shows(phone, made="1")
    game = linked(phone)
    phone.get_by_role("button", name=re.compile("at 3 moves")).tap()
    says(phone, "918 positions at 3 moves")
    phone.get_by_text("The counts").tap()
    expect(phone.locator(".histogram tr").nth(4)).to_have_text("3918")
    assert linked(phone) == game
    visit(phone, server, puzzle="m13-dual")
    # The names are enlarged when the first frame is drawn.
    phone.wait_for_function(
        """() => {
            const name = document.querySelector(".frame .cell text");
            return parseFloat(getComputedStyle(name).fontSize) * name.getScreenCTM().a > 10;
        }"""
    )


def test_a_phone_shows_progress_and_a_lessons_step_with_the_board(phone, server):
    visit(phone, server, puzzle="m13", position=sg.scramble("m13", seed=5))
    press(phone, "Teach me")
    in_view(phone, ".frame", ".timeline", ".lesson [aria-current]", ".teaching .row")
    phone.route("**/api/solve", lambda request: None)
    press(phone, "Solve")
    in_view(phone, ".working.asked")
    phone.evaluate("scrollTo(0, 0)")
    in_view(phone, ".working.asked", ".frame")


def test_a_hint_on_a_net_leaves_the_colours_and_names_no_piece(page):
    page.set_content(sg.playable_html("2x2x2", sg.apply("2x2x2", "R")))
    press(page, "Hint")
    expect(page.locator(".spotlight .rim")).to_have_count(12)
    assert text(page, "caption").split() == ["R':", "the", "outlined", "stickers", "turn"]
    opacities = "(all) => all.map((shape) => getComputedStyle(shape).opacity)"
    assert set(page.locator(".frame .piece, .frame .piece *").evaluate_all(opacities)) == {"1"}


def test_no_card_is_cut_off_and_the_famous_puzzle_opens_on_its_start(page, server):
    page.goto(server.url)
    page.locator("a.card").first.wait_for()
    rules = page.locator("a.card small")
    assert all(rule.endswith(".") for rule in rules.all_text_contents())
    assert rules.evaluate_all("(all) => all.every((s) => s.scrollHeight <= s.clientHeight + 1)")
    page.get_by_role("link", name="RATE YOUR MIND PAL").click()
    shows(page, cycles="R A T E/Y O U R/M I N D/P L A _")
    expect(page.locator(".unsolvable")).to_have_count(0)
