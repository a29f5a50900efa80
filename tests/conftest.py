import gc
import os

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from barpoint.engine import Engine
from tests.fixtures.shared import ABSENT, SHARED

pytest_plugins = ["tests.fixtures.command", "tests.fixtures.server"]

# As `barpoint` itself does. By default, collecting garbage takes a tenth of a worker's time.
gc.set_threshold(200_000)

# The same examples in every run, however busy the machine is.
# `--hypothesis-profile=thorough` tries many more, and other ones each time.
settings.register_profile(
    "quick",
    derandomize=True,
    max_examples=50,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=5_000
)
settings.load_profile("quick")
# Hypothesis also draws the constants of whichever modules a worker happens to have imported.
providers._get_local_constants = lambda: providers._local_constants


def pytest_collection_finish():
    gc.freeze()


def pytest_sessionfinish(session):
    """CI has all that a test needs, other people's files apart, so there a skip is a fault."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    skipped = reporter.stats.get("skipped", []) if reporter else []
    faults = [each for each in skipped if SHARED.is_dir() or not each.longrepr[2].endswith(ABSENT)]
    if faults and os.environ.get("BARPOINT_FORBID_SKIPS"):
        reporter.write_line("\nTests were skipped, and BARPOINT_FORBID_SKIPS is set.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def engine():
    return Engine.load(threads=1)
