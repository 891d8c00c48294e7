"""The screen's weights for each game, which are kept because they are slow to work out."""

from alembic import op

revision = "0021"
down_revision = "0020"

STATEMENT = """
    CREATE TABLE weighed_games (
        game text COLLATE "C" PRIMARY KEY,
        version integer NOT NULL,  -- Of the game's stream.
        method integer NOT NULL,
        hands text NOT NULL  -- JSON. It speaks of seats, and names no player.
    )
"""


def upgrade() -> None:
    op.execute(STATEMENT)
