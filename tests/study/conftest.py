import pytest

from tests.fixtures.evaluator import load_fake


@pytest.fixture
def load_engine():
    return load_fake
