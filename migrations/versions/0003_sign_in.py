"""Sign-in links, and the browsers that have used them."""

from alembic import op

revision = "0003"
down_revision = "0002"

STATEMENTS = [
    """
    CREATE TABLE passes (
        hash bytea PRIMARY KEY,
        kind text NOT NULL CHECK (kind IN ('link', 'card', 'session')),
        player text COLLATE "C" REFERENCES players,  -- Null for the administrator,
        admin_key bytea,  -- whose passes lapse when the administrator's token is changed.
        scope text COLLATE "C",  -- The one tournament or game that it is good for.
        expires_at bigint NOT NULL,
        CHECK ((player IS NULL) <> (admin_key IS NULL))
    )
    """,
    "CREATE INDEX passes_of_player ON passes (player)",
    "CREATE INDEX passes_by_expiry ON passes (expires_at)",
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
