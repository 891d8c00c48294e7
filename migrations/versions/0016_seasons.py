"""Seasons, the nights that were imported into them, and what each tournament brings to its own."""

from alembic import op

revision = "0016"
down_revision = "0015"

STATEMENTS = [
    """
    CREATE TABLE seasons (
        id text COLLATE "C" PRIMARY KEY,
        number bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
        name text NOT NULL,
        director text COLLATE "C" NOT NULL,
        terms text NOT NULL,
        playoffs text[] NOT NULL DEFAULT '{}',
        imports integer NOT NULL DEFAULT 0  -- Counts them, so that two at once cannot both add.
    )
    """,
    """
    CREATE TABLE imported_nights (
        id text COLLATE "C" PRIMARY KEY,
        season text COLLATE "C" NOT NULL REFERENCES seasons,
        place integer NOT NULL DEFAULT 0,
        name text NOT NULL,
        date date,
        players text[] NOT NULL,
        night text NOT NULL
    )
    """,
    "CREATE INDEX imported_nights_of_season ON imported_nights (season)",
    # A read model. `season` is null once the tournament has left it, and `scores` until it is over.
    """
    CREATE TABLE season_nights (
        id text COLLATE "C" PRIMARY KEY,
        season text COLLATE "C",
        directors text[] NOT NULL,
        players text[] NOT NULL,
        scores text,
        games text
    )
    """,
    "CREATE INDEX season_nights_of_season ON season_nights (season)",
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
