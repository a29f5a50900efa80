"""A real browser on a real server. A console error or a request to another host fails the test.

The server thinks with the fake evaluator, so that no verdict here changes with the network.
"""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.helpers import DESKTOP, PATIENCE_MS
from tests.browser.profiles import Profiles
from tests.fixtures.server import ServerProcess

# The headless shell builds no tabs or address bar, which are a third of a whole Chromium's work.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
SWITCHES = [
    "--disable-gpu",
    "--process-per-site",  # so that a profile's pages share their compiled scripts
    "--js-flags=--no-opt --no-maglev",  # no page lives long enough to repay optimising
]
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
        chromium = playwright.chromium.launch(executable_path=executable, args=SWITCHES)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def profiles(browser):
    return Profiles(browser)


@pytest.fixture
def new_page(profiles, request):
    """Opens a page in a browser of its own, with its own cookies.

    `settings` are those of the client, which starts without animation or sound and takes every
    tap, however soon. `expected` holds parts of the console errors that the test causes on purpose.
    A `fresh` browser has nothing in its cache, as is always so on a server of the test's own.
    """
    listeners, faults = [], []

    def open_page(
        screen=DESKTOP,
        *,
        url=None,
        settings=None,
        expected=(),
        fresh=False,
        reduced_motion=None,
        **options,
    ):
        url = url or request.getfixturevalue("server").url
        fresh = fresh or "start_server" in request.fixturenames
        context = profiles.lend(fresh=fresh, base_url=url, **screen | options)
        context.set_default_timeout(PATIENCE_MS)

        def on_console(message):
            if message.type == "error" and not any(part in message.text for part in expected):
                faults.append(f"{message.text} ({message.location['url']})")

        def on_request(sent):
            if not sent.url.startswith((f"{url}/", "data:", "blob:")):
                faults.append(f"A request to another host: {sent.url}")

        def on_error(error):
            faults.append(str(error.error))

        for event in ("console", on_console), ("request", on_request), ("weberror", on_error):
            context.on(*event)
            listeners.append((context, event))
        page = context.new_page()
        if reduced_motion:
            page.emulate_media(reduced_motion=reduced_motion)
        saved = [
            f"localStorage['barpoint.v1.{name}'] ??= {json.dumps(json.dumps(value))}"
            for name, value in (QUIET | (settings or {})).items()
        ]
        page.add_init_script(f"if (location.host) {{ {'; '.join(saved)} }}")
        return page

    yield open_page
    for context, event in listeners:
        context.remove_listener(*event)
    profiles.take_back()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
