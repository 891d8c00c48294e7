"""The luck of rated games, and its sums in a ladder's tallies."""

from alembic import op

revision = "0023"
down_revision = "0022"

STATEMENTS = [
    """
    CREATE TABLE game_luck (
        game text COLLATE "C" PRIMARY KEY,
        revision integer NOT NULL,
        hands text NOT NULL,  -- JSON: each side's points, by the number of the hand.
        ladder_lead integer  -- How much luckier the first of `ladder_games.sides` was.
    )
    """,
    """
    ALTER TABLE ladder_tallies
        ADD with_luck integer NOT NULL DEFAULT 0,
        ADD luck bigint NOT NULL DEFAULT 0, ADD squared_luck bigint NOT NULL DEFAULT 0
    """,
    """
    CREATE OR REPLACE FUNCTION tally_bout(game text, change integer) RETURNS void
    LANGUAGE sql AS $$
        INSERT INTO ladder_tallies
        SELECT ladder, sides,
            count(*) FILTER (WHERE half_points = 2),
            count(*) FILTER (WHERE half_points = 1),
            count(*) FILTER (WHERE half_points = 0),
            change,
            change * count(ladder_lead),
            change * coalesce(sum(ladder_lead), 0),
            change * coalesce(sum(ladder_lead::bigint * ladder_lead), 0)
        FROM ladder_games LEFT JOIN game_luck ON game_luck.game = id
        WHERE bout = (SELECT bout FROM ladder_games WHERE id = $1) AND sides IS NOT NULL
        GROUP BY ladder, sides
        ON CONFLICT (ladder, sides, wins, draws, losses) DO UPDATE SET
            times = ladder_tallies.times + change,
            with_luck = ladder_tallies.with_luck + excluded.with_luck,
            luck = ladder_tallies.luck + excluded.luck,
            squared_luck = ladder_tallies.squared_luck + excluded.squared_luck
    $$
    """,
    # The first step waits for any rebuild, and the second takes turns with `settle_ladder_game`.
    """
    CREATE FUNCTION note_luck(text, integer, text, text, integer) RETURNS void
    LANGUAGE sql AS $$
        LOCK results IN ROW EXCLUSIVE MODE;
        UPDATE ladders SET results_revision = results_revision + 1 WHERE id = $4;
        SELECT tally_bout($1, -1);
        INSERT INTO game_luck VALUES ($1, $2, $3, $5)
        ON CONFLICT (game) DO UPDATE SET (revision, hands, ladder_lead) = ($2, $3, $5)
        WHERE game_luck.revision < $2;
        SELECT tally_bout($1, 1);
    $$
    """,
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
