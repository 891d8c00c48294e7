"""Competitions: their authors, their finalists and their finals' games."""

from alembic import op

revision = "0022"
down_revision = "0021"

STATEMENTS = [
    """
    CREATE TABLE competitions (
        ladder text COLLATE "C" PRIMARY KEY REFERENCES ladders DEFERRABLE INITIALLY DEFERRED,
        games integer NOT NULL,  -- Between each two finalists.
        grace_seconds integer NOT NULL,
        open boolean NOT NULL,
        deadline bigint NOT NULL,
        deadline_set_at bigint NOT NULL,
        final_began_at bigint,
        tended_at bigint NOT NULL DEFAULT 0,  -- Time away has been charged up to here.
        frozen_at bigint,
        frozen text
    )
    """,
    """
    CREATE TABLE competition_authors (
        ladder text COLLATE "C" NOT NULL REFERENCES competitions,
        author text COLLATE "C" NOT NULL REFERENCES players,
        standing text NOT NULL CHECK (standing IN ('admitted', 'withdrawn', 'removed')),
        nominee text COLLATE "C" REFERENCES players,
        PRIMARY KEY (ladder, author)
    )
    """,
    """
    CREATE TABLE finalists (
        ladder text COLLATE "C" NOT NULL REFERENCES competitions,
        player text COLLATE "C" NOT NULL REFERENCES players,
        author text COLLATE "C" NOT NULL REFERENCES players,
        away_ms bigint NOT NULL DEFAULT 0,
        PRIMARY KEY (ladder, player)
    )
    """,
    """
    CREATE TABLE final_games (
        game text COLLATE "C" PRIMARY KEY,
        ladder text COLLATE "C" NOT NULL REFERENCES competitions,
        one text COLLATE "C" NOT NULL,
        other text COLLATE "C" NOT NULL,
        number integer NOT NULL,  -- Of the pair's bout, from 0.
        version integer  -- Of the game's log, when the table was frozen.
    )
    """,
    "CREATE INDEX final_games_of_pair ON final_games (ladder, one, other, number)",
    "ALTER TABLE ladder_games ADD ending text, ADD winner text",
    """
    UPDATE ladder_games
    SET ending = summary::jsonb ->> 'ending', winner = summary::jsonb ->> 'winner'
    FROM games WHERE games.id = ladder_games.id AND ended_at IS NOT NULL
    """,
    "CREATE INDEX ladder_games_cancelled ON ladder_games (ladder) WHERE ending = 'cancelled'",
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
