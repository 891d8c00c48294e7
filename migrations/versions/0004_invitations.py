"""Tables that are waiting for their players, and the guests who sit at them."""

from alembic import op

revision = "0004"
down_revision = "0003"

STATEMENTS = [
    # A guest typed a name to play one game, and is in no list of people.
    "ALTER TABLE players ADD guest boolean NOT NULL DEFAULT false",
    """
    CREATE TABLE invitations (
        game text COLLATE "C" PRIMARY KEY,
        host text COLLATE "C" NOT NULL REFERENCES players,
        setup text NOT NULL,  -- As JSON, with only the seats that are taken.
        version bigint NOT NULL DEFAULT 1,
        expires_at bigint NOT NULL
    )
    """,
    "CREATE INDEX invitations_by_expiry ON invitations (expires_at)",
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
