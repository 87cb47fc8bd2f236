"""An exported 15-puzzle's hints: their length over the optimum, their delay over the served page's.

python benchmarks/offline.py [POSITIONS]
"""

import shutil
import sys
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from harness import report
from page import OFFLINE, server
from playwright.sync_api import sync_playwright

import slidegroup as sg

# From the click to the count on the screen.
HINT = """async () => {
    const [start, left] = [performance.now(), document.querySelector(".left")];
    [...document.querySelectorAll("button")].find((b) => b.textContent === "Hint").click();
    while (left.textContent === "?") await new Promise((resume) => setTimeout(resume, 2));
    return [Number(left.textContent), (performance.now() - start) / 1000];
}"""


def first_hint(page, address, position):
    """The length and the seconds, on a page that has just been opened."""
    page.goto("about:blank")
    page.goto(f"{address}#{urlencode({'v': 1, 'puzzle': '15', 'position': position})}")
    page.locator(".left").wait_for()
    return page.evaluate(HINT)


def main(count=50):
    positions = [sg.scramble("15", seed=1000 + seed) for seed in range(int(count))]
    optimum = sum(sg.solve(position, method="optimal").length for position in positions)
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with tempfile.TemporaryDirectory() as folder, server() as url, sync_playwright() as playwright:
        (file := Path(folder, "15.html")).write_text(sg.playable_html("15"))
        page = playwright.chromium.launch(executable_path=program, args=OFFLINE).new_page()
        _, served = first_hint(page, url, positions[0])
        hints = [first_hint(page, file.as_uri(), position) for position in positions]
    lengths, delays = zip(*hints, strict=True)
    report("Offline hints on the 15-puzzle / optimum", sum(lengths) / optimum, at_most=1.3)
    detail = f"{max(delays):.2f} s against {served:.2f} s"
    report("Slowest offline hint / first served", max(delays) / served, at_most=2, detail=detail)


if __name__ == "__main__":
    main(*sys.argv[1:])
