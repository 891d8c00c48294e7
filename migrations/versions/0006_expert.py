"""The house bot `expert`."""

from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.execute(
        "INSERT INTO players (id, name, kind) VALUES ('house:expert', 'Expert (house)', 'bot')"
    )
