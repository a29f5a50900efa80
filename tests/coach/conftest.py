import pytest

from barpoint.engine import Engine


@pytest.fixture(scope="package")
def engine():
    return Engine.load(threads=1)
