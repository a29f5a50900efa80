import os

import pytest

from barpoint.engine import Engine

pytest_plugins = ["tests.fixtures.server"]


def pytest_sessionfinish(session):
    """CI has everything that a test needs, so there a skip means that something is broken."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("BARPOINT_FORBID_SKIPS") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, and BARPOINT_FORBID_SKIPS is set.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def engine():
    return Engine.load(threads=1)
