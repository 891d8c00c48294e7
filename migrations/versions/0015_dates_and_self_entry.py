"""A tournament's date, archiving, and entering oneself with a code."""

from datetime import UTC, datetime

from alembic import op
from sqlalchemy import text

revision = "0015"
down_revision = "0014"

# When each tournament was last started, or else created.
BEGINNINGS = """
    SELECT id, (
        SELECT at FROM events WHERE stream = id AND (
            version = 1 OR type = 'stage_started' AND body::jsonb ->> 'stage' = '1'
        ) ORDER BY version DESC LIMIT 1
    ) FROM tournaments
"""
STATEMENTS = [
    "ALTER TABLE tournaments ALTER date SET NOT NULL",
    "CREATE INDEX tournaments_by_number ON tournaments (archived, number)",
    "CREATE INDEX tournaments_by_date ON tournaments (archived, date, number)",
    """
    CREATE INDEX tournaments_unfinished ON tournaments (date, number)
    WHERE NOT archived AND status <> 'finished'
    """,
    """
    CREATE TABLE entry_codes (
        tournament text COLLATE "C" PRIMARY KEY,
        code text COLLATE "C" NOT NULL UNIQUE
    )
    """,
    """
    CREATE TABLE entry_requests (
        id text COLLATE "C" PRIMARY KEY,
        tournament text COLLATE "C" NOT NULL,
        at bigint NOT NULL,
        names text[] NOT NULL,
        team text,
        people text[] NOT NULL  -- The members who have those names, for erasure.
    )
    """,
    "CREATE INDEX entry_requests_of_tournament ON entry_requests (tournament)",
]


def upgrade() -> None:
    op.execute("ALTER TABLE tournaments ADD date date, ADD archived boolean NOT NULL DEFAULT false")
    # The day is worked out here, since the database's time zone need not be the club's.
    connection = op.get_bind()
    for id_, at in connection.execute(text(BEGINNINGS)).all():
        day = datetime.fromtimestamp((at or 0) // 1000, UTC).astimezone().date()
        dating = text("UPDATE tournaments SET date = :day WHERE id = :id")
        connection.execute(dating, {"day": day, "id": id_})
    for statement in STATEMENTS:
        op.execute(statement)
