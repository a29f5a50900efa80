"""The browsers that are signed in to an account. Times are milliseconds since 1970."""

from typing import NamedTuple

import sqlalchemy as sa

from barpoint.storage.database import metadata
from barpoint.storage.players import PlayerId, browsers

MOST_SESSIONS = 50

sessions = sa.Table(
    "sessions",
    metadata,
    sa.Column(
        "browser",
        sa.String(64),
        sa.ForeignKey(browsers.c.fingerprint, ondelete="CASCADE"),
        primary_key=True,
    ),
    sa.Column("device", sa.Text, nullable=False),
    sa.Column("created", sa.BigInteger, nullable=False),
    sa.Column("seen", sa.BigInteger, nullable=False),
    # The fingerprint of the code that signs in another device. It ends with its session.
    sa.Column("link", sa.String(64), index=True),
    sa.Column("link_expires", sa.BigInteger),
)


class Session(NamedTuple):
    browser: str
    device: str
    created: int
    seen: int


def of_player(connection: sa.Connection, player: str) -> list[Session]:
    """Those seen last come first."""
    query = sa.select(*sessions.c[Session._fields]).join(browsers).filter_by(player=player)
    rows = connection.execute(query.order_by(sessions.c.seen.desc(), sessions.c.created.desc()))
    return [Session(*row) for row in rows]


def last_seen(connection: sa.Connection) -> dict[str, int]:
    """By player."""
    query = sa.select(browsers.c.player, sa.func.max(sessions.c.seen)).join(sessions)
    return {row[0]: row[1] for row in connection.execute(query.group_by(browsers.c.player))}


def begin(connection: sa.Connection, player: str, browser: str, device: str, now: int) -> None:
    """With too many, the one that has been away longest ends."""
    for oldest in of_player(connection, player)[MOST_SESSIONS - 1 :]:
        end(connection, oldest.browser)
    connection.execute(browsers.insert().values(fingerprint=browser, player=player))
    connection.execute(sessions.insert().values(Session(browser, device, now, now)._asdict()))


def note_seen(connection: sa.Connection, browser: str, now: int) -> None:
    connection.execute(sessions.update().filter_by(browser=browser).values(seen=now))


def end(connection: sa.Connection, browser: str) -> None:
    connection.execute(browsers.delete().filter_by(fingerprint=browser))


def end_all(connection: sa.Connection, player: str, but: str = "") -> None:
    others = browsers.delete().filter_by(player=player).where(browsers.c.fingerprint != but)
    connection.execute(others)


def offer_link(connection: sa.Connection, browser: str, link: str, expires: int) -> None:
    """In place of this session's earlier one."""
    offered = {"link": link, "link_expires": expires}
    connection.execute(sessions.update().filter_by(browser=browser).values(offered))


def linked_player(connection: sa.Connection, link: str, now: int) -> PlayerId | None:
    query = sa.select(browsers.c.player).join(sessions).filter_by(link=link)
    player: PlayerId | None = connection.scalar(query.where(sessions.c.link_expires > now))
    return player


def spend_link(connection: sa.Connection, link: str) -> None:
    connection.execute(sessions.update().filter_by(link=link).values(link=None, link_expires=None))
