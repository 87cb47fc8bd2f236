import os
import shutil

import pytest

from slidegroup.web.server import serve

# These keep Chromium itself off the network.
_FLAGS = (
    "--disable-background-networking", "--disable-component-update", "--disable-gpu",
    "--disable-quic", "--disable-sync", "--no-first-run",
)  # fmt: skip


@pytest.fixture(scope="module")
def server():
    with serve(port=0) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    missing = pytest.fail if os.environ.get("SLIDEGROUP_REQUIRE_TOOLS") == "1" else pytest.skip
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if program is None:
        missing("there is no chromium on PATH")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        missing("Playwright is not installed")
    # The first answers wait for kernels to be compiled.
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=_FLAGS)
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    """A page that fails its test if a script does, or if it asks anything of another host."""
    context = browser.new_context(viewport={"width": 900, "height": 700}, reduced_motion="reduce")
    context.set_default_timeout(120_000)
    page, faults = context.new_page(), []
    page.requested = []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: page.requested.append(request.url))
    yield page
    context.close()
    assert faults == []
    assert all(url.startswith(("http://127.0.0.1:", "file:")) for url in page.requested)
