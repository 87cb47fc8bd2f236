from random import Random

import pytest
from programs import installed

from slidegroup.web.server import serve
from web.asking import UNHURRIED
from web.browsing import PATIENCE

# These keep Chromium itself off the network.
_FLAGS = (
    "--disable-background-networking", "--disable-component-update", "--disable-gpu",
    "--disable-quic", "--disable-sync", "--no-first-run",
)  # fmt: skip
# Lehmer's generator, so that an exported page deals the same scrambles in every run.
_SEEDED = "{ let x = 12345; Math.random = () => (x = (x * 48271) % 2147483647) / 2147483647; }"
_WINDOW = {"width": 900, "height": 700}


@pytest.fixture(scope="package")
def server():
    with serve(port=0, budget=UNHURRIED) as running:
        yield running


@pytest.fixture(autouse=True)
def seeded_scrambles(monkeypatch):
    """A server deals each test the same scrambles in every run."""
    random = Random(1)
    monkeypatch.setattr("slidegroup.web.answers.Random", lambda: random)


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import expect, sync_playwright

    # The shell is Chromium with no toolbar to draw, and takes a third of the time.
    program = installed("chromium-headless-shell", "chromium", "chromium-browser")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=_FLAGS)
        yield launched
        launched.close()


@pytest.fixture(scope="package")
def tab(browser):
    """One for all the tests, as a new one costs more than most of them."""
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE)
        context.add_init_script(_SEEDED)
        page = context.new_page()
        page.faults, page.requested = [], []
        page.on("pageerror", lambda error: page.faults.append(error))
        page.on("request", lambda request: page.requested.append(request.url))
        yield page


@pytest.fixture
def page(tab):
    """A blank page that fails its test if a script does, or if it asks anything of another host."""
    tab.set_viewport_size(_WINDOW)
    tab.emulate_media(reduced_motion="reduce", color_scheme="light")
    tab.faults, tab.requested = [], []
    yield tab
    tab.mouse.move(0, 0)
    tab.evaluate("try { localStorage.clear(); sessionStorage.clear() } catch {}")
    tab.goto("about:blank")
    tab.unroute_all(behavior="ignoreErrors")
    assert tab.faults == []
    assert all(url.startswith(("http://127.0.0.1:", "file:", "data:")) for url in tab.requested)


@pytest.fixture
def phone(browser):
    """A small touch screen."""
    screen = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    with browser.new_context(**screen, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE)
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        yield page
    assert faults == []


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    """Playwright drives only its own build of Firefox, so this is Mozilla's Marionette."""
    program = installed("firefox-esr", "firefox")
    from marionette_driver.marionette import Marionette

    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(
        bin=program,
        headless=True,
        port=0,
        gecko_log=str(folder / "log"),
        workspace=str(folder),
        prefs={
            "network.dns.disabled": True,
            "ui.prefersReducedMotion": 1,
            "fission.autostart": False,
        },
    )
    try:
        driver.start_session()
        driver.timeout.implicit = PATIENCE / 1000
        yield driver
    finally:
        driver.cleanup()
