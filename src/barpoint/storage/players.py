"""Players, and the browsers through which they come. A guest has one browser and no name.

A guest's id is their browser's fingerprint, so it is known before anything is stored. An account's
id is not, so a browser whose row is deleted is a newcomer again.
"""

from collections.abc import Collection
from typing import NewType

import sqlalchemy as sa

from barpoint.storage.database import insert, metadata

PlayerId = NewType("PlayerId", str)

players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("name", sa.Text),
    sa.Column("created", sa.BigInteger, nullable=False),
)

browsers = sa.Table(
    "browsers",
    metadata,
    sa.Column("fingerprint", sa.String(64), primary_key=True),
    sa.Column("player", sa.String(64), sa.ForeignKey("players.id"), nullable=False, index=True),
)

_OF_BROWSERS = browsers.select().where(
    browsers.c.fingerprint.in_(sa.bindparam("fingerprints", expanding=True))
)


def of_browsers(connection: sa.Connection, fingerprints: Collection[str]) -> dict[str, PlayerId]:
    rows = connection.execute(_OF_BROWSERS, {"fingerprints": list(fingerprints)})
    return {row.fingerprint: row.player for row in rows}


def enrol(connection: sa.Connection, browser: str, now: int) -> PlayerId:
    """Make a guest of a browser that has no player yet."""
    guest = insert(connection, players).values(id=browser, created=now)
    connection.execute(guest.on_conflict_do_nothing())
    link = insert(connection, browsers).values(fingerprint=browser, player=browser)
    connection.execute(link.on_conflict_do_nothing())
    return PlayerId(browser)
