"""A count of milliseconds that stands still while no server can write to the database.

Match clocks run on it, so that an outage costs the players nothing.
"""

import sqlalchemy as sa

from barpoint.storage.database import insert, metadata

uptime = sa.Table(
    "uptime",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("seen", sa.BigInteger, nullable=False),
    sa.Column("total", sa.BigInteger, nullable=False),
)


def last_beat(connection: sa.Connection) -> tuple[int, int]:
    """When it was, and the count then."""
    row = connection.execute(sa.select(uptime.c.seen, uptime.c.total)).first()
    return (row.seen, row.total) if row else (0, 0)


def beat(connection: sa.Connection, now: int, longest_gap: int) -> int:
    """Count the time since any process's last beat, unless it was longer than `longest_gap`."""
    gap = sa.literal(now, sa.BigInteger) - uptime.c.seen
    statement = (
        insert(connection, uptime)
        .values(id=1, seen=now, total=0)
        .on_conflict_do_update(
            index_elements=["id"],
            set_={
                "seen": now,
                # A small negative gap is another host's clock running ahead: it evens out.
                "total": uptime.c.total + sa.case((sa.func.abs(gap) <= longest_gap, gap), else_=0),
            },
        )
        .returning(uptime.c.total)
    )
    return int(connection.execute(statement).scalar_one())
