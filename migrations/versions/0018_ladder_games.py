"""Listing a ladder's games, newest first, and telling its page that something has changed."""

from alembic import op

revision = "0018"
down_revision = "0017"

STATEMENTS = [
    "CREATE INDEX ladder_games_in_order ON ladder_games (ladder, began_at, bout) WHERE id = bout",
    # Counts what changes a ladder's page, other than the results that `results_revision` counts.
    "ALTER TABLE ladders ADD changes bigint NOT NULL DEFAULT 0",
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
