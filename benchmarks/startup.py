"""Time a first start, which compiles the engine, and a later one.

    python benchmarks/startup.py [--json]

usable_s    from starting the server until a new tab of a running Chromium shows the button to play.
            Without Playwright or Chromium, until the page and its files have been fetched.
engine_s    from starting the server until the engine is ready
notice      whether the server told pages that it was compiling
hint_s      `barpoint hint --plies 2` as a whole process, the median of five
"""

import argparse
import contextlib
import json
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from _server import BARPOINT, Server

POSITION = "XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:7:10"


@contextlib.contextmanager
def page_loader():
    """The method's name, and a function that returns once a server's first page can be used."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser"]
    chromium = next(filter(None, map(shutil.which, names)), None)
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        chromium = None

    def fetch(server):
        for path in re.findall(r'"(/assets/[^"]+)"', server.request("GET", "/").decode()):
            server.request("GET", path)

    def show(server):
        with browser.new_context(locale="en") as context:
            page = context.new_page()
            page.goto(server.url, wait_until="commit")
            page.get_by_role("button", name="Play the computer").wait_for()
            return time.perf_counter()

    if chromium is None:
        yield "fetched", lambda server: fetch(server) or time.perf_counter()
        return
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        browser.new_page().close()  # The browser's own start is not what is timed.
        yield "chromium", show


def time_start(folder, environment, load_page):
    server = Server(f"sqlite:///{folder / 'barpoint.sqlite3'}", environment)
    started = time.perf_counter()
    try:
        server.start()
        usable = load_page(server)
        states = list(server.engine_states())
        return {
            "usable_s": round(usable - started, 2),
            "engine_s": round(time.perf_counter() - started, 1),
            "notice": "compiling" in states,
            "cpu_s": round(server.cpu_seconds(), 1),
        }
    finally:
        server.kill()


def time_hint(environment):
    started = time.perf_counter()
    command = [*BARPOINT, "hint", POSITION, "--plies", "2"]
    subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)
    return time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, page_loader() as (method, load_page):
        environment = {"BARPOINT_CACHE": str(Path(name, "cache"))}
        figures = {
            "method": method,
            "first_start": time_start(Path(name), environment, load_page),
            "later_start": time_start(Path(name), environment, load_page),
            "hint_s": round(statistics.median(time_hint(environment) for _ in range(5)), 2),
        }
    if options.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name:14}{value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
