"""URLs mean what they mean to libpq: each is tried on a server with TLS, by us and by psql."""

import contextlib
import os
import socket
import subprocess

import pytest
import sqlalchemy as sa

from barpoint.storage.database import Database, StorageError
from barpoint.storage.postgresql_url import target_of
from tests.fixtures.postgresql import PostgreSQL, free_port

ACCESS = """
host      all barpoint all trust
hostssl   all ann      all scram-sha-256
hostssl   all clear    all password
hostnossl all plain    all trust
hostssl   all holder   all cert
"""
ROLES = """
CREATE ROLE ann LOGIN PASSWORD 'p@ss+w/rd'; CREATE ROLE clear LOGIN PASSWORD 'secret';
CREATE ROLE plain LOGIN; CREATE ROLE holder LOGIN;
"""
ANN = "ann:p%40ss+w%2Frd"


@pytest.fixture(autouse=True)
def no_settings_of_the_users(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.fixture(scope="module")
def certificates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    new = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    signed = "-CA ca.crt -CAkey ca.key"
    for name, rest in {
        "ca": "",
        "stranger": "",
        "server": f"{signed} -addext subjectAltName=DNS:localhost",
        "holder": signed,
    }.items():
        command = f"{new} -subj /CN={name} -keyout {name}.key -out {name}.crt {rest}"
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="module")
def secure(postgresql, certificates):
    files = {name: (certificates / name).read_text() for name in ("server.crt", "server.key")}
    files["ca.crt"] = (certificates / "ca.crt").read_text()
    files["postgresql.auto.conf"] = "ssl = on\nssl_ca_file = 'ca.crt'\n"
    cluster = PostgreSQL(postgresql.binaries, files=files | {"pg_hba.conf": ACCESS})
    (roles := certificates / "roles.sql").write_text(ROLES)
    cluster.new_database(roles)
    yield cluster
    cluster.remove()


def ask(url, question="SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"):
    try:
        with contextlib.closing(Database(url, upgrading=False)) as database:  # noqa: SIM117
            with database.transaction(writing=False) as connection:
                return connection.scalar(sa.text(question))
    except StorageError as error:
        return str(error)


@pytest.mark.parametrize(
    ("who", "query", "answer"),
    [
        ("barpoint@localhost", "", True),
        ("barpoint@localhost", "sslmode=disable", False),
        ("barpoint@localhost", "sslmode=allow", False),
        (f"{ANN}@localhost", "sslmode=allow", True),
        ("plain@localhost", "sslmode=prefer", False),
        ("plain@localhost", "ssl=true", "no pg_hba.conf entry"),
        (f"{ANN}@localhost", "sslmode=disable", "no pg_hba.conf entry"),
        (f"{ANN}@127.0.0.1", "sslmode=require&sslrootcert=ca.crt", True),
        (f"{ANN}@127.0.0.1", "sslmode=require&sslrootcert=stranger.crt", "not trusted"),
        (f"{ANN}@127.0.0.1", "sslmode=verify-ca&sslrootcert=ca.crt", True),
        (f"{ANN}@127.0.0.1", "sslmode=verify-ca&sslrootcert=stranger.crt", "not trusted"),
        (f"{ANN}@127.0.0.1", "sslmode=verify-ca", "needs sslrootcert"),
        (f"{ANN}@127.0.0.1", "sslmode=verify-full&sslrootcert=ca.crt", "mismatch"),
        (f"{ANN}@localhost", "sslmode=verify-full&sslrootcert=ca.crt", True),
        (f"{ANN}@localhost", "sslmode=verify-full&sslrootcert=absent.crt", "absent.crt"),
        (f"{ANN}@localhost", "sslmode=require&channel_binding=require&connect_timeout=15", True),
        (f"{ANN}@localhost", "channel_binding=disable", True),
        ("clear:secret@localhost", "sslmode=require", True),
        ("clear:secret@localhost", "sslmode=require&channel_binding=require", "channel binding"),
        ("barpoint@localhost", "channel_binding=require", "channel binding"),
        ("ann:wrong@localhost", "sslmode=require", "password authentication failed"),
        ("ann@localhost", "sslmode=require", "wants a password"),
        ("holder@localhost", "sslcert=holder.crt&sslkey=holder.key", True),
        ("holder@localhost", "sslmode=require", "client certificate"),
        ("localhost", "user=ann&password=p%40ss+w%2Frd&keepalives=1&application_name=x", True),
        ("barpoint@127.0.0.1:CLOSED,localhost", "target_session_attrs=read-write", True),
        (
            "barpoint@localhost",
            "target_session_attrs=read-write&options=-c%20default_transaction_read_only%3Don",
            "read-only",
        ),
    ],
)
def test_as_libpq(who, query, answer, secure, certificates, monkeypatch):
    monkeypatch.chdir(certificates)
    url = f"postgres://{who}:{secure.port}/postgres?{query}".replace("CLOSED", str(free_port()))
    ours = ask(url)
    assert answer in ours if isinstance(answer, str) else ours is answer
    question = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
    psql = [secure.binaries / "psql", "-XAtw", "-c", question, url]
    theirs = subprocess.run(psql, capture_output=True, text=True).stdout.strip()
    assert theirs == {True: "t", False: "f"}.get(answer, "")


def test_the_systems_authorities(secure, certificates, monkeypatch):
    url = f"postgresql://{ANN}@localhost:{secure.port}/postgres?sslrootcert=system"
    assert "not trusted" in ask(url)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificates / "ca.crt"))
    assert ask(url) is ask(url.replace("sslrootcert=system", "sslmode=verify-full")) is True
    assert "mismatch" in ask(url.replace("localhost", "127.0.0.1"))
    assert "needs sslmode=verify-full" in ask(f"{url}&sslmode=require")


def test_the_users_own_authority_and_variables(secure, certificates, tmp_path, monkeypatch):
    url = f"postgresql://ann@localhost:{secure.port}/postgres?sslmode=require"
    monkeypatch.setenv("PGPASSWORD", "p@ss+w/rd")
    assert ask(url) is True
    (tmp_path / ".postgresql").mkdir()
    (tmp_path / ".postgresql/root.crt").symlink_to(certificates / "stranger.crt")
    assert "not trusted" in ask(url)


def test_a_server_without_tls_is_refused_where_it_is_required(postgresql):
    url = f"postgresql://barpoint@127.0.0.1:{postgresql.port}/postgres"
    assert ask(url) is False
    assert "refuses SSL" in ask(f"{url}?sslmode=require")


def test_a_silent_server_is_given_up(postgresql):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://ann@127.0.0.1:{silent.getsockname()[1]}/x?connect_timeout=1"
        assert ask(url).endswith("did not answer in time")


@pytest.mark.parametrize(
    ("rest", "meaning"),
    [
        (
            "a.b:x/y=@db.example.org:6543/c?sslmode=require&supa=base-pooler.x",
            "a.b@db.example.org:6543/c",
        ),
        ("a:x@db.example.org/c?pgbouncer=true&schema=public&", "a@db.example.org:5432/c"),
        ("a%40b:x@db.example.org?options=endpoint%3Dquiet-lake", "a@b@db.example.org:5432/a@b"),
        ("a@[2001:db8::1]:1,b/my%20club", "a@[2001:db8::1]:1,b:5432/my club"),
        ("a:x@/c?host=/cloudsql/p:r:i", "a@[/cloudsql/p:r:i]:5432/c"),
        ("%2Frun%2Fpg:7/c?user=a@b", "a@b@/run/pg:7/c"),
    ],
)
def test_the_forms_that_providers_hand_out(rest, meaning):
    assert str(target_of(f"postgresql://{rest}")) == f"postgresql://{meaning}"


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("h/c", "names no user"),
        ("a@h:0/c", "port"),
        ("a@h?sslmode=on", "sslmode must be disable, allow,"),
        ("a@h?connect_timeout=soon", "whole number"),
        ("a@h?sslcrl=revoked.pem", "'sslcrl' is not supported"),
        ("a@h?schema=club", "'schema' is not supported"),
        ("a:hun@ter2@h", "is not like postgresql://"),
    ],
)
def test_what_cannot_be_honoured_is_named(rest, cause):
    with pytest.raises(ValueError, match=cause):
        target_of(f"postgresql://{rest}")
