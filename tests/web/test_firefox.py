"""The main flows in a second browser."""

import time
from urllib.parse import parse_qsl

from PIL import Image

import slidegroup as sg
from slidegroup.pictures.colours import palette_of
from web.browsing import PATIENCE, SIEHLER, arrows_of

# WebDriver's codes.
ARROWS = {"L": "\ue012", "U": "\ue013", "R": "\ue014", "D": "\ue015"}
SHIFT = "\ue008"


def find(firefox, selector):
    return firefox.find_element("css selector", selector)


def press(firefox, name):
    firefox.find_element("xpath", f'//button[.="{name}" or @aria-label="{name}"]').click()


def type_keys(firefox, keys):
    find(firefox, ".stage").send_keys("".join(ARROWS.get(key, key) for key in keys))


def shows(firefox, **texts):
    deadline = time.monotonic() + PATIENCE / 1000
    read = "return document.querySelector(arguments[0])?.textContent ?? ''"
    for name, wanted in texts.items():
        while wanted not in (shown := firefox.execute_script(read, [f".{name}"])):
            assert time.monotonic() < deadline, (name, shown)
            time.sleep(0.02)


def test_choosing_scrambling_solving_and_reviewing(firefox, server):
    firefox.navigate(server.url)
    find(firefox, 'a[href$="puzzle=3x3"]').click()
    find(firefox, ".histogram")
    find(firefox, 'option[value="8"]').click()
    press(firefox, "Scramble")
    shows(firefox, left="8")
    start = dict(parse_qsl(firefox.get_url().partition("#")[2]))["position"]
    first, *rest = arrows_of(sg.solve(start).path)
    type_keys(firefox, [first, {"U": "D", "D": "U", "L": "R", "R": "L"}[first], first, *rest])
    shows(firefox, caption="Solved in 10 moves", review="1 lost ground", times="1 solve")
    firefox.refresh()
    shows(firefox, made="10", times="1 solve from 8 moves away")
    firefox.go_back()
    shows(firefox, path="none yet")


def test_clicks_hints_drags_and_the_tutor(firefox, server):
    firefox.navigate(f"{server.url}#puzzle=m13")
    shows(firefox, window="M13", lesson="Put a few tiles")
    for cell in (1, 2, 4, 13):
        find(firefox, f'[data-cell="{cell - 1}"]').click()
    shows(firefox, cycles=SIEHLER)
    press(firefox, "Hint")
    shows(firefox, left="4")
    press(firefox, "Teach me")
    shows(firefox, lesson="bring tile 1 home")
    firefox.navigate(f"{server.url}#puzzle=3x3&holes=2&position=1 2 3/4 5 _/6 _ 7")
    shows(firefox, caption="Drag a tile")
    mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    mouse.pointer_move(0, 0, origin=find(firefox, '[data-cell="4"]')).pointer_down()
    mouse.pointer_move(0, 70, origin="pointer").pointer_up().perform()
    shows(firefox, path="8-5")


def test_an_export_opened_from_a_file(firefox, tmp_path):
    (file := tmp_path / "cube.html").write_text(sg.playable_html("2x2x2"))
    firefox.navigate(file.as_uri())
    type_keys(firefox, ["r", "u", "u", SHIFT, "f"])
    shows(firefox, path="R U2 F'")
    Image.new("RGB", (9, 9), "red").save(tmp_path / "red.png")
    firefox.execute_script("document.querySelector('[type=file]').hidden = false")
    find(firefox, "[type=file]").send_keys(str(tmp_path / "red.png"))
    find(firefox, ".frame .cutting use")
    press(firefox, "Solve")
    shows(firefox, summary="Found a solution in 3 moves; none is shorter", caption="Solved again")


def test_painting_a_puzzle_and_stepping_through_its_solution(firefox, server):
    firefox.navigate(f"{server.url}#puzzle=2x2x2")
    shows(firefox, window="Pocket Cube")
    press(firefox, "Paint your own puzzle")
    start = sg.apply("2x2x2", "R U")
    palette, stickers = palette_of(start.puzzle), start.puzzle.drawing.stickers
    for pot, fill in zip(firefox.find_elements("css selector", ".pot"), palette, strict=True):
        pot.click()
        for point in (p for p, tile in enumerate(start.tiles) if stickers[tile].colour == fill):
            find(firefox, f'[data-point="{point}"] path').click()
    press(firefox, "Solve it")
    shows(firefox, caption="Next: U'")
    press(firefox, "Redo")
    shows(firefox, caption="Next: R'")


def test_a_large_export_gives_hints_and_keeps_its_game_through_a_reload(firefox, tmp_path):
    (file := tmp_path / "15.html").write_text(sg.playable_html("15"))
    firefox.navigate(file.as_uri())
    press(firefox, "Scramble")
    press(firefox, "Hint")
    shows(firefox, summary="Left, at most")
    press(firefox, "Play it")
    position = find(firefox, ".cycles").text
    firefox.refresh()
    shows(firefox, made="1", cycles=position, result="as you had help")
