"""What a person does at the page, for its tests."""

import json
import os
import time
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode

import slidegroup as sg
from slidegroup.web.description import choices

# In milliseconds. The first answers wait for kernels to be compiled.
PATIENCE = int(os.environ.get("SLIDEGROUP_PATIENCE", 120_000))
SIEHLER = "(1 4 2)(5 11 9)(6 10 12)"
ARROWS = {"U": "ArrowUp", "D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight"}


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def visit(page, server, link="", **fields):
    """Open a link, and wait until the page has nothing more to ask."""
    page.evaluate("document.querySelector('dl')?.remove()")
    page.goto(f"http://127.0.0.1:{server.port}/#{link or urlencode(fields)}")
    # A new entry of the history has no state until its own game is on show.
    page.wait_for_function("() => Boolean(history.state && document.querySelector('dl'))")


def reload(page):
    """Reload a served page, and wait for the puzzle's facts, which redraw several cards."""
    page.reload()
    page.locator("dl").wait_for(state="attached")


def until(page, condition):
    """Wait for something that is not on the page, while Playwright goes on handling requests."""
    deadline = time.monotonic() + PATIENCE / 1000
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(20)


@contextmanager
def timers_held(page):
    """No timer that is set in this block ever goes off.

    A replay then stays at its first move, and the tick on a copy button stays on show.
    """
    body = page.locator("body")
    body.evaluate("() => { window.realSetTimeout = setTimeout; window.setTimeout = () => 0 }")
    yield
    body.evaluate("() => { window.setTimeout = realSetTimeout }")


def click_cells(page, *cells):
    """Click cells that are named 1, 2, 3 ..."""
    for cell in cells:
        page.locator(f'[data-cell="{cell - 1}"]').click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def type_keys(page, *keys):
    for key in keys:
        page.keyboard.press(ARROWS.get(key, key))


def arrows_of(path):
    """The letters of a rectangle's path, one for each move."""
    return [sg.Path(path.puzzle, move.source, (move,)).text() for move in path.moves]


def text(page, name):
    return page.locator(f".{name}").inner_text()


def shows(page, **texts):
    for name, wanted in texts.items():
        expect(page.locator(f".{name}")).to_have_text(wanted)


def says(page, words):
    expect(page.locator("main")).to_contain_text(words)


def linked(page):
    return dict(parse_qsl(page.evaluate("location.hash")[1:]))


def scrambled(page, puzzle):
    """Press Scramble, and return the position that is dealt."""
    visit_before = page.evaluate("history.state?.visit")
    press(page, "Scramble")
    page.wait_for_function("(before) => history.state?.visit !== before", arg=visit_before)
    return sg.read_position(puzzle, linked(page)["position"])


def drag(page, locator, across, down):
    """From the middle of something, by so many times its size."""
    box = locator.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + across * box["width"], y + down * box["height"], steps=2)
    page.mouse.up()


def swipe(page, start, end):
    """Draw a finger from the middle of one thing to the middle of another."""
    boxes = [each.bounding_box() for each in (start, end)]
    a, b = (complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes)
    screen = page.context.new_cdp_session(page)
    for step, kind in enumerate(("touchStart", "touchMove", "touchMove", "touchMove", "touchEnd")):
        spot = a + (b - a) * step / 3
        fingers = [] if kind == "touchEnd" else [{"x": spot.real, "y": spot.imag}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def in_view(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


def exported(page, folder, *arguments, fragment="", **options):
    """Open an export from a file, as a reload needs."""
    (file := folder / "game.html").write_text(sg.playable_html(*arguments, **options))
    page.goto(file.as_uri() + fragment)


def choose_depth(page, depth):
    page.get_by_label("Difficulty").select_option("other")
    page.get_by_label("Moves from the goal").fill(str(depth))


def solve_by_keys(page, start):
    type_keys(page, *arrows_of(sg.solve(start).path))


def answer_with(page, route, solve):
    """Stand in for a solver: `solve` takes a request's fields, and gives a path and a bound."""

    def respond(intercepted):
        path, bound = solve(intercepted.request.post_data_json)
        answer = {"solvable": True, "length": len(path), "lower_bound": bound}
        body = json.dumps(answer | {"choices": choices(path.puzzle, path.moves)})
        intercepted.fulfill(body=body + "\n")

    page.route(f"**/api/{route}", respond)
