"""A mark that changes whenever a name does, since names are in no stream."""

from alembic import op

revision = "0019"
down_revision = "0018"

STATEMENTS = [
    "CREATE TABLE name_changes (mark uuid PRIMARY KEY DEFAULT gen_random_uuid())",
    # The rows together are the mark. Updating a single one would make renamers wait for each other.
    """
    CREATE FUNCTION note_name_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        DELETE FROM name_changes
        WHERE mark IN (SELECT mark FROM name_changes FOR UPDATE SKIP LOCKED);
        INSERT INTO name_changes DEFAULT VALUES;
        RETURN NULL;
    END $$
    """,
    """
    CREATE TRIGGER renamed AFTER UPDATE OF name, merged_into, erased ON players
    EXECUTE FUNCTION note_name_change()
    """,
    "CREATE TRIGGER erased AFTER UPDATE OR DELETE ON texts EXECUTE FUNCTION note_name_change()",
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
