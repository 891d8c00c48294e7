"""Ladders, their entries, and the read models of their games."""

from alembic import op

revision = "0002"
down_revision = "0001"

STATEMENTS = [
    """
    CREATE TABLE ladders (
        id text COLLATE "C" PRIMARY KEY,
        number bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
        name text NOT NULL,
        director text COLLATE "C" NOT NULL,
        terms text NOT NULL,
        status text NOT NULL DEFAULT 'running' CHECK (status IN ('running', 'paused', 'closed')),
        results_revision bigint NOT NULL DEFAULT 0  -- Tells a worker that its fit is out of date.
    )
    """,
    """
    CREATE TABLE ladder_entries (
        ladder text COLLATE "C" NOT NULL REFERENCES ladders,
        player text COLLATE "C" NOT NULL REFERENCES players,
        games_at_once integer NOT NULL,  -- 0 once it has left.
        seen_at bigint NOT NULL DEFAULT 0,
        PRIMARY KEY (ladder, player)
    )
    """,
    "CREATE INDEX ladder_entries_of_player ON ladder_entries (player)",
    # The rest are read models.
    """
    CREATE TABLE ladder_games (
        id text COLLATE "C" PRIMARY KEY,
        ladder text COLLATE "C" NOT NULL,
        bout text COLLATE "C" NOT NULL,  -- The lesser id of two twins, or else the game's own.
        seats text[] NOT NULL,  -- North, South, East, West.
        began_at bigint NOT NULL,
        ended_at bigint,
        sides text COLLATE "C",  -- The four ids of the outcome, if it has one, between spaces.
        half_points smallint
    )
    """,
    "CREATE INDEX ladder_bouts ON ladder_games (ladder, bout)",
    "CREATE INDEX ladder_games_open ON ladder_games (ladder) WHERE ended_at IS NULL",
    """
    CREATE TABLE ladder_seats (
        ladder text COLLATE "C" NOT NULL,
        player text COLLATE "C" NOT NULL,
        began_at bigint NOT NULL,
        bout text COLLATE "C" NOT NULL,
        PRIMARY KEY (ladder, player, began_at, bout)
    )
    """,
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
