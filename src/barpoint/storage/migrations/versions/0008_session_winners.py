"""A session that its leader left was stored as lost. It goes by its score."""

import sqlalchemy as sa
from alembic import op

revision = "0008_session_winners"
down_revision = "0007_events"


def upgrade() -> None:
    matches = sa.table("matches", sa.column("winner"), sa.column("summary"))
    as_json = sa.cast if op.get_bind().dialect.name == "postgresql" else sa.type_coerce
    summary = as_json(matches.c.summary, sa.JSON)
    for leader, trailer in ("white", "black"), ("black", "white"):
        op.execute(
            matches.update()
            .where(
                matches.c.winner == trailer,
                summary["length"].as_integer().is_(None),
                summary["score", leader].as_integer() > summary["score", trailer].as_integer(),
            )
            .values(winner=leader)
        )
