"""Members' tags, notes and former names, and records that were merged into one person."""

from alembic import op

revision = "0013"
down_revision = "0012"

STATEMENTS = [
    """
    ALTER TABLE players
        ADD tags text[] NOT NULL DEFAULT '{}',
        ADD notes text NOT NULL DEFAULT '',
        ADD former_names text[] NOT NULL DEFAULT '{}',
        ADD distinct_from text[] NOT NULL DEFAULT '{}',  -- Other people with a name like theirs.
        ADD merged_into text COLLATE "C"  -- The end of this record's chain in `merges`.
    """,
    "CREATE INDEX players_merged ON players (merged_into) WHERE merged_into IS NOT NULL",
    """
    CREATE TABLE merges (
        player text COLLATE "C" PRIMARY KEY REFERENCES players,
        target text COLLATE "C" NOT NULL REFERENCES players,
        at bigint NOT NULL,
        actor text NOT NULL
    )
    """,
    # The result as the log has it, where a merge has made `body` differ.
    "ALTER TABLE results ADD logged text",
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
