"""The first release gave a session to whoever stayed, whatever the score."""

import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

import sqlalchemy as sa

from barpoint.storage.database import Database
from barpoint.storage.matches import matches

RELEASED = Path(__file__).parents[1] / "releases/94ebfa4/database.sqlite3"
# The length and White's lead, as Black was named the winner.
CASES = {"leader": (None, 5), "level": (None, 0), "trailer": (None, -1), "match": (7, 5)}


def test_only_a_session_that_its_leader_left_changes_hands(tmp_path):
    path = shutil.copyfile(RELEASED, tmp_path / "old.db")
    with contextlib.closing(sqlite3.connect(path)) as old, old:
        for name, (length, lead) in CASES.items():
            summary = {
                "mode": "online",
                "length": length,
                "score": {"white": 1 + lead, "black": 1},
                "result": {"winner": "black", "ending": "claimed"},
            }
            old.execute(
                "INSERT INTO matches (id, version, setup, created, status, summary)"
                " VALUES (?, 1, '{}', 0, 'finished', ?)",
                (name, json.dumps(summary)),
            )
    with contextlib.closing(Database(f"sqlite:///{path}")) as upgraded, upgraded.transaction() as c:
        won = sa.select(matches.c.id).where(matches.c.id.in_(CASES), matches.c.winner == "white")
        assert c.scalars(won).all() == ["leader"]
