"""Who made each sign-in card, so that it stops if they go on to play."""

from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    # Links and sessions carry it on from their card. It is null if the issuer already played.
    op.execute('ALTER TABLE passes ADD issuer text COLLATE "C"')
    op.execute("CREATE INDEX cards_of_tournament ON passes (scope) WHERE kind = 'card'")
