import argon2
import pytest

from tests.fixtures.accounts import sign_up
from tests.fixtures.jobs import HeldEvaluator


@pytest.fixture
def evaluator():
    return HeldEvaluator()


@pytest.fixture
def load_engine(evaluator):
    return lambda _: evaluator


@pytest.fixture
def cheap_hashes(monkeypatch):
    cheap = argon2.PasswordHasher.from_parameters(argon2.profiles.CHEAPEST)
    monkeypatch.setattr("barpoint.services.accounts.passwords.hasher", lambda: cheap)


@pytest.fixture
def api(api, evaluator, cheap_hashes):
    yield api
    evaluator.release()


@pytest.fixture
def ann(another_browser):
    """A browser that is signed in, with the account's `recovery_code`."""
    client = another_browser()
    client.recovery_code = sign_up(client, "Ann").json()["recovery_code"]
    return client


@pytest.fixture
def players(barpoint, database):
    """Runs `barpoint players` on the database of `api`."""
    return lambda *arguments: barpoint("players", *arguments, "--database", str(database))
