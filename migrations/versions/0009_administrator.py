"""Which player the administrator is, so that they never rule on their own game."""

from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.execute("ALTER TABLE players ADD administrator boolean NOT NULL DEFAULT false")
    op.execute("CREATE UNIQUE INDEX one_administrator ON players ((true)) WHERE administrator")
