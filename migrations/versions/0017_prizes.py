"""Which entrants were in the running for a tag's prizes when their tournament ended."""

from alembic import op

revision = "0017"
down_revision = "0016"

STATEMENT = """
    CREATE TABLE tagged_entrants (
        tournament text COLLATE "C",
        tag text COLLATE "C",  -- The id of its text.
        wholly text[] NOT NULL,
        partly text[] NOT NULL,
        PRIMARY KEY (tournament, tag)
    )
"""


def upgrade() -> None:
    op.execute(STATEMENT)
