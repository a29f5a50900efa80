import pytest

from barpoint.services.jobs import kinds
from tests.fixtures.jobs import HeldEvaluator


@pytest.fixture
def evaluator():
    return HeldEvaluator()


@pytest.fixture
def load_engine(evaluator):
    return lambda _: evaluator


@pytest.fixture
def api(api, evaluator):
    yield api
    evaluator.release()


@pytest.fixture
def one_moment_a_slice(monkeypatch):
    monkeypatch.setattr(kinds, "SLICE_SECONDS", 0)
