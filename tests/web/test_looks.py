"""Every kind of screen fits its window, and axe-core finds nothing serious on it.

With SLIDEGROUP_SCREENSHOTS=FOLDER, that is every puzzle of the gallery at each width in each
theme, and the screenshots are saved there.
"""

import os
import re
from itertools import product
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

import slidegroup as sg
from slidegroup.web.gallery import gallery
from web.browsing import press, says, scrambled, type_keys, visit

FOLDER = os.environ.get("SLIDEGROUP_SCREENSHOTS")
WINDOWS = {360: 740, 768: 1024, 1280: 800}


def screens():
    if not FOLDER:
        return [("m13", "", [(360, "dark")]), ("4x4", "row", [(768, "light")])]
    cards = [card for section in gallery()["sections"] for card in section["puzzles"]]
    return [(c["puzzle"], c.get("goal", ""), [*product(WINDOWS, ("light", "dark"))]) for c in cards]


def look(page, name, width, theme):
    page.set_viewport_size({"width": width, "height": WINDOWS[width]})
    page.emulate_media(color_scheme=theme)
    page.evaluate("scrollTo(0, 0)")
    if FOLDER:
        page.screenshot(path=Path(FOLDER, f"{width}-{theme}", re.sub(r"\W+", "-", name) + ".png"))
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    found = Axe().run(page).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in serious] == []


@pytest.mark.parametrize(("puzzle", "goal", "looks"), screens())
def test_a_puzzle(page, server, puzzle, goal, looks):
    visit(page, server, puzzle=puzzle, goal=goal)
    scrambled(page, puzzle)
    for width, theme in looks:
        look(page, f"{puzzle} {goal}", width, theme)


def test_the_gallery(page, server):
    page.goto(server.url)
    page.get_by_role("form").first.wait_for()
    for width, theme in product(WINDOWS, ("light", "dark")) if FOLDER else [(360, "light")]:
        look(page, "gallery", width, theme)


def test_records_a_review_a_lesson_and_an_error(page, server):
    visit(page, server, puzzle="2x2")
    start = scrambled(page, "2x2")
    solution = sg.solve(start).path.text()
    type_keys(page, solution[0], {"U": "D", "D": "U", "L": "R", "R": "L"}[solution[0]], *solution)
    says(page, "lost ground")
    page.get_by_text("Each solve").click()
    page.get_by_text("The counts").click()
    press(page, "Set position")
    look(page, "review", 1280, "dark")
    press(page, "Teach me")
    page.locator(".teaching").wait_for()
    look(page, "lesson", 1280, "light")


def test_an_export(page):
    page.set_content(sg.playable_html("pyraminx", moves="U R'"))
    look(page, "export", 360, "light")


@pytest.mark.parametrize(("puzzle", "verb"), [("15", "Set out"), ("pyraminx", "Paint")])
def test_entering_a_puzzle(page, server, puzzle, verb):
    visit(page, server, puzzle=puzzle, position="(14 15)" if puzzle == "15" else "")
    press(page, f"{verb} your own puzzle")
    press(page, "Solve it")
    page.locator(".editor .message:not(.working)").wait_for()
    usual = [(360, "dark" if puzzle == "15" else "light")]
    for width, theme in product(WINDOWS, ("light", "dark")) if FOLDER else usual:
        look(page, f"entering {puzzle}", width, theme)
