"""The record of each time that the database was restored from a backup."""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.execute(
        """
        CREATE TABLE restores (
            number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
            at bigint NOT NULL,
            backup_at bigint NOT NULL,
            checksum text NOT NULL,
            hands_voided integer NOT NULL,
            twins_cancelled integer NOT NULL
        )
        """
    )
