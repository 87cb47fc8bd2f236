"""Bringing a puzzle of one's own: a board by its form, and a position by touch."""

import re

import slidegroup as sg
from web.browsing import expect, in_view, linked, press, says, shows, swipe, type_keys, visit


def slot(page, cell):
    return page.locator(f'[data-slot="{cell - 1}"]')


def test_a_board_is_drawn_in_its_form_and_its_link_is_shared(page, server):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(server.url)
    press(page, "Make a board or a puzzle of your own")
    form = page.get_by_role("form", name="A board of your own")

    def paint(row, column):
        form.get_by_role("button", name=f"Row {row}, column {column}:").click()

    form.get_by_label("Rows").fill("2")
    expect(form.get_by_role("alert")).to_contain_text("no hole")
    form.get_by_label("Columns").fill("5")
    for brush, row, column in (("Hole", 2, 5), ("Anything", 1, 2), ("Hole", 2, 4)):
        press(form, brush)
        paint(row, column)
    form.get_by_label("Another colour").fill("navy")
    paint(1, 1)
    board = "navy ? green green 5/red @ blue _ _"
    expect(form.locator("textarea")).to_have_value(board)
    press(form, "Copy the board's link")
    form.locator(".icon-done").wait_for()
    link = page.evaluate("navigator.clipboard.readText()")
    press(form, "Play")
    shows(page, cycles=board)
    assert page.url == link
    expect(page.locator('.frame .piece [fill="#000080"]')).to_have_count(1)
    page.go_back()
    form.locator("textarea").fill("a @\nb _")
    expect(form.locator(".plan button")).to_have_text(["a", "", "b", ""])


def test_tiles_are_set_out_by_finger_and_the_solution_is_stepped_through(phone, server):
    visit(phone, server, puzzle="8")
    press(phone, "Set out your own puzzle")
    swipe(phone, slot(phone, 1), slot(phone, 5))
    press(phone, "Solve it")
    says(phone, "cannot be solved. It could be if tiles 5 and 1 changed places.")
    expect(phone.locator(".editor .rim")).to_have_count(2)
    phone.reload()
    press(phone, "Set out your own puzzle")
    for cell in (6, 8):
        slot(phone, cell).tap()
    press(phone, "Solve it")
    length = sg.solve("5 2 3/4 1 8/7 6 _").length
    shows(phone, caption=re.compile(f"Next: [DR]move 1 of {length}"))
    assert linked(phone)["position"] == "5 2 3/4 1 8/7 6 _"
    for _ in range(2):
        phone.get_by_role("button", name="Redo").tap()
        in_view(phone, ".frame", ".caption", ".timeline")
    shows(phone, caption=re.compile("move 3 of"))


def test_tiles_are_set_out_and_turned_by_keys(page, server):
    visit(page, server, puzzle="m13-signed")
    press(page, "Set out your own puzzle")
    slot(page, 1).focus()
    type_keys(page, "s", "Enter", "R", "Enter", "Enter", "Enter")
    expect(slot(page, 2)).to_have_attribute("aria-label", "Tile 1', on 2")
    press(page, "Close")
    shows(page, cycles="()")
