import contextlib

import argon2
import pytest
from fastapi.testclient import TestClient

from barpoint.server.app import create_app
from barpoint.server.settings import Settings
from barpoint.services.limits import Limits
from barpoint.storage.database import Database, metadata
from barpoint.storage.door import door
from tests.fixtures.accounts import sign_up
from tests.fixtures.jobs import HeldEvaluator


@pytest.fixture(scope="module")
def evaluator():
    return HeldEvaluator()


@pytest.fixture(scope="module")
def load_engine(evaluator):
    return lambda _: evaluator


@pytest.fixture(scope="module")
def shared_api(tmp_path_factory, load_engine):
    """Starting a server costs more than most of these tests do."""
    url = f"sqlite:///{tmp_path_factory.mktemp('accounts') / 'barpoint.sqlite3'}"
    settings = Settings(limits=Limits(requests_per_second=10_000))
    with (
        contextlib.closing(Database(url)) as database,
        TestClient(create_app(database, settings, load_engine=load_engine)) as client,
    ):
        yield client


def needs_its_own_server(request):
    return {"database_url", "limits"} & set(request.fixturenames)


@pytest.fixture
def database(request):
    if needs_its_own_server(request):
        return request.getfixturevalue("database")
    shared = request.getfixturevalue("shared_api").app.state.services.database
    with shared.transaction() as connection:
        for table in reversed(metadata.sorted_tables):
            connection.execute(
                door.update().values(by_invitation=False) if table is door else table.delete()
            )
    return shared


@pytest.fixture
def api(request, database, evaluator, monkeypatch):
    cheap = argon2.PasswordHasher.from_parameters(argon2.profiles.CHEAPEST)
    monkeypatch.setattr("barpoint.services.accounts.passwords.hasher", lambda: cheap)
    client = request.getfixturevalue("api" if needs_its_own_server(request) else "shared_api")
    client.cookies.clear()
    client.get("/healthz")
    yield client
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
