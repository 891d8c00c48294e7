"""The cards and sessions that were ended early, so that a restore does not bring them back."""

from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.execute("CREATE TABLE revoked_passes (hash bytea PRIMARY KEY, expires_at bigint NOT NULL)")
    op.execute("CREATE INDEX revoked_passes_by_expiry ON revoked_passes (expires_at)")
