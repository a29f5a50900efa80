import contextlib
import shutil
import sqlite3
from pathlib import Path

import pytest

from barpoint.storage.database import Database, sqlite_file
from tests.fixtures.seats import browser_of

RELEASE = Path(__file__).parents[1] / "releases/94ebfa4/database.sqlite3"


def rows(file):
    with contextlib.closing(sqlite3.connect(file)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: set(connection.execute(f'SELECT * FROM "{name}"')) for (name,) in names}


def refusal(finished):
    (line,) = finished.stderr.splitlines()
    assert finished.status == 1
    return line


def test_a_server_is_backed_up_and_not_disturbed_and_leaves_a_whole_file(
    start_server, barpoint, tmp_path
):
    server = start_server(fake=True)
    browser, option = browser_of(server), f"--database={server.database}"
    browser.post("/api/matches", json={"mode": "device"})
    assert barpoint("backup", backup := tmp_path / "backup", option).status == 0
    assert (len(rows(backup)["matches"]), backup.stat().st_mode & 0o777) == (1, 0o600)

    assert "already using" in refusal(barpoint("restore", backup, option, "--replace"))
    (link := tmp_path / "link").symlink_to(file := sqlite_file(server.database))
    second = barpoint("serve", "--no-browser", "--port=0", f"--database=sqlite:///{link}")
    assert "already using" in refusal(second)

    browser.post("/api/matches", json={"mode": "device"})
    server.process.terminate()
    assert server.process.wait(60) == 0
    assert len(rows(shutil.copyfile(file, tmp_path / "alone"))["matches"]) == 2


def test_restoring_replaces_only_when_asked_and_forgets_a_killed_servers_log(barpoint, tmp_path):
    option = f"--database=sqlite:///{(file := tmp_path / 'club.sqlite3')}"
    with contextlib.closing(Database(f"sqlite:///{file}")) as database:
        with database.transaction() as connection:
            connection.exec_driver_sql("DELETE FROM alembic_version")
        left_behind = Path(f"{file}-wal").read_bytes()
    Path(f"{file}-wal").write_bytes(left_behind)
    assert "--replace" in refusal(barpoint("restore", RELEASE, option))
    backup = shutil.copyfile(RELEASE, tmp_path / "backup")
    assert barpoint("restore", backup, option, "--replace").status == 0
    assert rows(file) == rows(backup)  # so the version that wrote it can still open it


@pytest.mark.parametrize("upgraded", [False, True])
def test_every_row_goes_to_postgresql_and_back(upgraded, barpoint, postgresql, tmp_path):
    backup = shutil.copyfile(RELEASE, tmp_path / "backup")
    if upgraded:
        Database(f"sqlite:///{backup}").close()
    option = f"--database={postgresql.new_database()}"
    assert "not a barpoint database" in refusal(barpoint("backup", tmp_path / "again", option))
    assert barpoint("restore", backup, option).status == 0
    assert "not empty" in refusal(barpoint("restore", backup, option, "--replace"))
    assert barpoint("backup", tmp_path / "again", option).status == 0
    revision = {"alembic_version": None}
    assert rows(tmp_path / "again") | revision == rows(backup) | revision


def test_a_bad_backup_is_named_and_costs_nothing(barpoint, tmp_path):
    file = shutil.copyfile(RELEASE, tmp_path / "club.sqlite3")
    option, whole = f"--database=sqlite:///{file}", RELEASE.read_bytes()
    with contextlib.closing(
        sqlite3.connect(later := shutil.copy(file, tmp_path / "later"))
    ) as newer:
        newer.executescript("INSERT INTO alembic_version VALUES ('9999_later')")
    for contents, cause in {
        b"": "not a barpoint database",
        b"Dear diary, " * 100: "not a database",
        whole[: len(whole) // 2]: "malformed",
        later.read_bytes(): "newer version",
    }.items():
        (bad := tmp_path / "bad").write_bytes(contents)
        assert cause in refusal(barpoint("restore", bad, option, "--replace"))
    assert "no file" in refusal(barpoint("restore", tmp_path / "absent", option, "--replace"))
    assert "exists" in refusal(barpoint("backup", file, option))
    assert "cannot write" in refusal(barpoint("backup", file / "below", option))
    assert file.read_bytes() == whole
