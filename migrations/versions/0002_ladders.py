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
    "CREATE INDEX ladder_bouts ON ladder_games (bout)",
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
    # How many bouts came out each way, so that a fit never has to read a ladder's whole history.
    """
    CREATE TABLE ladder_tallies (
        ladder text COLLATE "C" NOT NULL,
        sides text COLLATE "C" NOT NULL,
        wins smallint NOT NULL,
        draws smallint NOT NULL,
        losses smallint NOT NULL,
        times integer NOT NULL,
        PRIMARY KEY (ladder, sides, wins, draws, losses)
    )
    """,
    """
    CREATE FUNCTION tally_bout(game text, change integer) RETURNS void LANGUAGE sql AS $$
        INSERT INTO ladder_tallies
        SELECT ladder, sides,
            count(*) FILTER (WHERE half_points = 2),
            count(*) FILTER (WHERE half_points = 1),
            count(*) FILTER (WHERE half_points = 0),
            change
        FROM ladder_games
        WHERE bout = (SELECT bout FROM ladder_games WHERE id = game) AND sides IS NOT NULL
        GROUP BY ladder, sides
        ON CONFLICT (ladder, sides, wins, draws, losses)
        DO UPDATE SET times = ladder_tallies.times + change
    $$
    """,
    # Twins may be settled by two workers at once. The first step makes them take turns, and only
    # in a function do the later steps then see what the other has committed.
    """
    CREATE FUNCTION settle_ladder_game(text, text, bigint, text, smallint) RETURNS void
    LANGUAGE sql AS $$
        UPDATE ladders SET results_revision = results_revision + 1 WHERE id = $1;
        SELECT tally_bout($2, -1);
        UPDATE ladder_games SET ended_at = $3, sides = $4, half_points = $5 WHERE id = $2;
        SELECT tally_bout($2, 1);
    $$
    """,
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
