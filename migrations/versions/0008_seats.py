"""The devices that have taken up each seat, who started each open game, and downloads."""

from alembic import op

revision = "0008"
down_revision = "0007"

STATEMENTS = [
    # The sessions that one browser holds share a device. A session with none is its own.
    "ALTER TABLE passes ADD device text",
    """
    CREATE TABLE seat_devices (
        game text COLLATE "C" NOT NULL,
        player text COLLATE "C" NOT NULL,
        devices text[] NOT NULL,
        PRIMARY KEY (game, player)
    )
    """,
    """
    CREATE TABLE started_games (
        game text COLLATE "C" PRIMARY KEY,
        account text COLLATE "C" NOT NULL,
        begins_by bigint NOT NULL  -- If it has not begun by then, it never will.
    )
    """,
    "CREATE INDEX started_games_of_account ON started_games (account)",
    "CREATE TABLE downloads (at bigint NOT NULL)",
    "CREATE INDEX games_live ON games (id) WHERE summary::jsonb ->> 'ending' IS NULL",
    # Conduct leaves out games that were called off, and those that a player was only seated in.
    """
    DELETE FROM conduct USING games WHERE games.id = source AND (
        summary::jsonb ->> 'ending' = 'cancelled'
        OR conduct.tournament IS NULL AND summary::jsonb ->> 'ladder' IS NULL AND EXISTS (
            SELECT FROM conduct AS timed WHERE timed.source = games.id AND timed.fault = 'timeouts'
        ) AND NOT EXISTS (
            SELECT FROM events WHERE stream = source AND actor = player AND type IN (
                'seat_accepted', 'bid_made', 'passed', 'bunched', 'misdeal_called', 'trump_named',
                'cards_given', 'went_set', 'card_played', 'renege_called'
            )
        )
    )
    """,
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
