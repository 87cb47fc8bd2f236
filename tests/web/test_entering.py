"""Bringing a puzzle of one's own: a board by its form, and a position by touch."""

import re

import pytest

import slidegroup as sg
from slidegroup.pictures.colours import palette_of
from slidegroup.web.description import describe_board
from web.asking import ask, connect, position_from
from web.browsing import (
    expect,
    in_view,
    linked,
    press,
    reload,
    says,
    shows,
    swipe,
    timers_held,
    type_keys,
    visit,
)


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
    with timers_held(page):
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
    reload(phone)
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


PAINT = """(colours) => colours.forEach((colour, point) => {
    document.querySelectorAll(".pot")[colour].click();
    document.querySelector(`[data-point="${point}"]`).dispatchEvent(new MouseEvent("click"));
})"""
# The colour that the board shows on each point.
SHOWN = """(poses) => poses.map(([x, y]) => {
    const piece = [...document.querySelectorAll(".frame .piece")].find((each) => {
        const { e, f } = each.transform.baseVal.consolidate().matrix;
        return Math.hypot(e - x, f - y) < 1;
    });
    return piece.firstElementChild.getAttribute("fill");
})"""


def colours_of(position):
    palette, stickers = palette_of(position.puzzle), position.puzzle.drawing.stickers
    return [palette.index(stickers[tile].colour) for tile in position.tiles]


def holdings(puzzle):
    """Each renaming of the colours that turning the whole puzzle makes: those that keep every
    corner a real one, found from the net alone."""
    home = colours_of(sg.read_position(puzzle, "()"))
    cells = [[home[p] for p in puzzle.points_of(cell)] for cell in range(len(puzzle.cells))]
    corners = {tuple(c[n:] + c[:n]) for c in cells if len(c) == 3 for n in range(3)}
    for image in corners:
        renaming = dict(zip(min(corners), image, strict=True))
        while len(renaming) < len(set(home)):
            for a, b, c in corners:
                if a in renaming and b in renaming:
                    renaming[c] = next(
                        z for *two, z in corners if two == [renaming[a], renaming[b]]
                    )
        yield renaming


def is_each_side_one_colour(puzzle, colours):
    sides = [sticker.colour for sticker in puzzle.drawing.stickers]
    return len(set(zip(sides, colours, strict=True))) == len(set(sides))


@pytest.mark.parametrize(
    ("name", "ways"),
    [("2x2x2", 24), ("3x3x3", 24), ("pyraminx", 12), ("skewb", 24), ("megaminx", 60)],
)
def test_painted_stickers_are_read_however_the_puzzle_is_held(server, name, ways):
    puzzle = sg.read_puzzle(name)
    start, renamings = sg.scramble(puzzle, seed=1), list(holdings(puzzle))
    assert len(renamings) == ways
    with connect(server) as client:
        for renaming in renamings:
            painted = [renaming[colour] for colour in colours_of(start)]
            answer = ask(client, "painted", puzzle=name, colours=painted)
            assert answer["solvable"] and position_from(puzzle, answer["start"]) == start
            assert answer["colours"] == [renaming[colour] for colour in range(len(renaming))]
        for wrong in (None, painted[1:], [True] * len(painted), [99] * len(painted)):
            assert "colour" in ask(client, "painted", puzzle=name, colours=wrong)["error"]


def test_each_way_of_holding_goes_from_paint_to_a_solution_that_solves_the_stickers(page, server):
    puzzle = sg.read_puzzle("2x2x2")
    start = sg.apply(puzzle, "R U F2 R'")
    visit(page, server, puzzle="2x2x2")
    for renaming in holdings(puzzle):
        painted = [renaming[colour] for colour in colours_of(start)]
        page.evaluate(
            f"""async (colours) => {{
                const press = (name) => [...document.querySelectorAll("button")]
                    .find((button) => button.textContent === name).click();
                const before = history.state.id;
                press("Paint your own puzzle");
                ({PAINT})(colours);
                press("Solve it");
                const isLinked = () => history.state.id !== before && /moves=/.test(location.hash);
                // A closed dialog stays until the next frame, and would be the one painted next.
                while (!isLinked() || document.querySelector("dialog")) {{
                    await new Promise((resume) => setTimeout(resume, 5));
                }}
            }}""",
            painted,
        )
        moved = sg.apply(puzzle, linked(page)["moves"]).tiles
        assert is_each_side_one_colour(puzzle, [painted[point] for point in moved])


def test_a_cube_is_painted_on_a_phone_with_its_mistakes_shown_and_keeps_its_colours(phone, server):
    puzzle = sg.read_puzzle("3x3x3")
    renaming = max(holdings(puzzle), key=lambda renaming: renaming[0])
    painted = [renaming[colour] for colour in colours_of(sg.apply(puzzle, "R U F"))]
    corner = next(p for p in map(puzzle.points_of, range(26)) if len(p) == 3)
    a, b, c = (painted[point] for point in corner)

    def paint_corner(*colours):
        for point, colour in zip(corner, colours, strict=True):
            phone.locator(".pot").nth(colour).tap()
            phone.locator(f'[data-point="{point}"]').tap()
        press(phone, "Solve it")

    visit(phone, server, puzzle="3x3x3")
    press(phone, "Paint your own puzzle")
    paint_corner(a, b, c)
    says(phone, "51 stickers still to paint.")
    phone.evaluate(PAINT, painted)
    for colours, words in (((a, a, c), "twice"), ((b, c, a), "one piece were turned")):
        paint_corner(*colours)
        expect(phone.locator(".editor .message")).to_contain_text(words)
        expect(phone.locator(".editor .rim")).to_have_count(3)
    paint_corner(a, b, c)
    shows(phone, caption="Next: F'move 1 of 3")
    reload(phone)
    in_view(phone, ".frame", ".caption", ".timeline")
    shown = phone.evaluate(SHOWN, describe_board(sg.read_position(puzzle, "()"))["poses"])
    assert shown == [palette_of(puzzle)[colour] for colour in painted]
