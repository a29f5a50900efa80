import pytest

from barpoint.engine import Engine


@pytest.fixture(scope="session")
def engine():
    return Engine.load(threads=1)
