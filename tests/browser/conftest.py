"""A real browser on a real server. A console error or a request to another host fails the test.

The server thinks with the fake evaluator, so that no verdict here changes with the network.
"""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.helpers import DESKTOP, PATIENCE_MS
from tests.fixtures.server import ServerProcess

# The headless shell builds no tabs or address bar, which are a third of a whole Chromium's work.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET = {"speed": "off", "sound": False, "ignoreStrayTaps": False}

expect.set_options(timeout=PATIENCE_MS)


def serve(folder, fake):
    running = ServerProcess(folder, fake=fake)
    yield running
    running.kill()
    assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    yield from serve(tmp_path_factory.mktemp("server"), fake=True)


@pytest.fixture(scope="session")
def engine_server(tmp_path_factory):
    """With the real engine. Ask it only about the last rolls, which every network agrees on."""
    yield from serve(tmp_path_factory.mktemp("server"), fake=False)


# Not for the session, since Playwright keeps an event loop running that other tests trip over.
@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        found = [*map(shutil.which, BROWSERS)]
        found.append(playwright.chromium.executable_path)
        executable = next((path for path in found if path and Path(path).exists()), None)
        if executable is None:
            pytest.skip("Chromium is not on PATH, and Playwright has not installed its own")
        chromium = playwright.chromium.launch(executable_path=executable, args=["--disable-gpu"])
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser, request):
    """Opens a page in a browser of its own, with its own cookies.

    `settings` are those of the client, which starts without animation or sound and takes every
    tap, however soon. `expected` holds parts of the console errors that the test causes on purpose.
    """
    contexts, faults = [], []

    def open_page(screen=DESKTOP, *, url=None, settings=None, expected=(), **options):
        url = url or request.getfixturevalue("server").url
        context = browser.new_context(base_url=url, **screen | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        for name, value in (QUIET | (settings or {})).items():
            saved = f"localStorage['barpoint.v1.{name}'] ??= {json.dumps(json.dumps(value))}"
            context.add_init_script(f"if (location.host) {saved}")

        def on_console(message):
            if message.type == "error" and not any(part in message.text for part in expected):
                faults.append(f"{message.text} ({message.location['url']})")

        def on_request(sent):
            if not sent.url.startswith((f"{url}/", "data:", "blob:")):
                faults.append(f"A request to another host: {sent.url}")

        context.on("console", on_console)
        context.on("request", on_request)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        return context.new_page()

    yield open_page
    found = list(faults)
    for context in contexts:
        context.close()
    assert not found


@pytest.fixture
def page(new_page):
    return new_page()
