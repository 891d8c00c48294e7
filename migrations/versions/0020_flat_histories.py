"""Running totals of conduct, and each reader's disputes in order. Triggers keep both in step."""

from alembic import op

revision = "0020"
down_revision = "0019"

STATEMENTS = [
    """
    CREATE TABLE conduct_totals (
        player text COLLATE "C",  -- Blank for everybody together.
        fault text,
        faults bigint NOT NULL,
        chances bigint NOT NULL,
        occasions bigint NOT NULL,
        PRIMARY KEY (player, fault)
    )
    """,
    # What is still to be added to those. If a hand's commit added it, all would wait for one row.
    "CREATE TABLE conduct_changes (LIKE conduct_totals)",
    """
    INSERT INTO conduct_totals
    SELECT coalesce(player, ''), fault, sum(faults), sum(chances), sum(occasions) FROM (
        SELECT player, fault, faults, chances, occasions FROM conduct WHERE fault <> 'rulings'
        UNION ALL
        SELECT player, fault, least(max(faults), 1), sum(chances), least(max(faults), 1)
        FROM conduct WHERE fault = 'rulings' GROUP BY player, fault, split_part(source, ' ', 1)
    ) AS tallies GROUP BY GROUPING SETS ((player, fault), (fault))
    """,
    # A ruling's source is its game and its dispute. Several against a player in a game count once.
    """
    CREATE FUNCTION note_conduct(tally conduct, sign integer) RETURNS void LANGUAGE plpgsql AS $$
    DECLARE game text := split_part(tally.source, ' ', 1);
    BEGIN
        IF tally.fault = 'rulings' AND tally.faults > 0 THEN
            PERFORM pg_advisory_xact_lock(hashtext('rulings ' || game));
            tally.faults := (NOT EXISTS (
                SELECT FROM conduct WHERE source >= game AND source < game || '!'
                    AND source <> tally.source AND player = tally.player
                    AND fault = 'rulings' AND faults > 0
            ))::integer;
            tally.occasions := tally.faults;
        END IF;
        INSERT INTO conduct_changes VALUES (
            tally.player, tally.fault,
            sign * tally.faults, sign * tally.chances, sign * tally.occasions
        );
    END $$
    """,
    """
    CREATE FUNCTION note_conduct_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        IF TG_OP <> 'INSERT' THEN PERFORM note_conduct(OLD, -1); END IF;
        IF TG_OP <> 'DELETE' THEN PERFORM note_conduct(NEW, 1); END IF;
        RETURN NULL;
    END $$
    """,
    """
    CREATE TRIGGER tallied AFTER INSERT OR UPDATE OR DELETE ON conduct
    FOR EACH ROW EXECUTE FUNCTION note_conduct_change()
    """,
    """
    CREATE TABLE dispute_readers (
        dispute text COLLATE "C",
        reader text COLLATE "C",
        status text NOT NULL,
        number bigint NOT NULL,
        PRIMARY KEY (dispute, reader)
    )
    """,
    "INSERT INTO dispute_readers SELECT DISTINCT id, unnest(readers), status, number FROM disputes",
    "DROP INDEX disputes_of_reader",
    "CREATE INDEX disputes_of_reader ON dispute_readers (reader, number)",
    "CREATE INDEX disputes_of_reader_by_status ON dispute_readers (reader, status, number)",
    "CREATE INDEX disputes_appealed_by_status ON disputes (status, number) WHERE appealed",
    """
    CREATE FUNCTION list_dispute_readers() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        DELETE FROM dispute_readers WHERE dispute = coalesce(NEW.id, OLD.id);
        INSERT INTO dispute_readers
        SELECT DISTINCT NEW.id, reader, NEW.status, NEW.number FROM unnest(NEW.readers) AS reader;
        RETURN NULL;
    END $$
    """,
    """
    CREATE TRIGGER listed AFTER INSERT OR UPDATE OR DELETE ON disputes
    FOR EACH ROW EXECUTE FUNCTION list_dispute_readers()
    """,
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
