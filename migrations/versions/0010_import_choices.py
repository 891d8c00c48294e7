"""What each director has said about how to read their spreadsheets."""

from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.execute(
        """
        CREATE TABLE import_choices (
            owner text COLLATE "C" NOT NULL,  -- A player, or the administrator.
            kind text NOT NULL,
            headings text COLLATE "C" NOT NULL,  -- A hash of the header.
            choices text NOT NULL,
            cell_values text NOT NULL,  -- Those of its filters. An erasure clears them.
            used_at bigint NOT NULL,
            PRIMARY KEY (owner, kind, headings)
        )
        """
    )
    op.execute(
        """
        CREATE TABLE import_spellings (
            owner text COLLATE "C" NOT NULL,
            kind text NOT NULL,
            headings text COLLATE "C" NOT NULL,
            spelling text NOT NULL,
            player text COLLATE "C" NOT NULL REFERENCES players,
            PRIMARY KEY (owner, kind, headings, spelling),
            FOREIGN KEY (owner, kind, headings) REFERENCES import_choices ON DELETE CASCADE
        )
        """
    )
