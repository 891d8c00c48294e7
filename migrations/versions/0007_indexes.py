"""Indexes that give a page of a list in order, however long the history behind it."""

from alembic import op

revision = "0007"
down_revision = "0006"

STATEMENTS = [
    # A GIN index finds all of a player's rows, in no order. One for each place in the array can
    # stop after a page.
    "DROP INDEX games_of_player, results_of_subject",
    *(f"CREATE INDEX games_by_seat_{n} ON games ((players[{n}]), number)" for n in range(1, 5)),
    *(
        f"CREATE INDEX results_by_subject_{n} ON results ((subjects[{n}]), at, id)"
        for n in range(1, 7)
    ),
    "CREATE INDEX disputes_in_tournament ON disputes (tournament, number)",
    "CREATE INDEX disputes_by_status ON disputes (status, number)",
    "CREATE INDEX disputes_appealed ON disputes (number) WHERE appealed",
    "CREATE INDEX players_listed ON players (number) WHERE NOT guest",
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
