"""House rules that are saved under a name."""

from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE saved_rules (
            id text PRIMARY KEY,
            name text NOT NULL,
            name_key text NOT NULL UNIQUE,
            saved_by text NOT NULL,
            rules text NOT NULL
        )
    """)
