"""The event store, people, and the read models for games, tournaments, disputes and ratings."""

from alembic import op

revision = "0001"
down_revision = None

# Times are milliseconds since 1970, as in the events. Keys sort as bytes, as they do in Python.
STATEMENTS = [
    """
    CREATE TABLE streams (
        id text COLLATE "C" PRIMARY KEY,
        version integer NOT NULL,
        due_at bigint
    )
    """,
    "CREATE INDEX streams_due ON streams (due_at) WHERE due_at IS NOT NULL",
    """
    CREATE TABLE events (
        stream text COLLATE "C" NOT NULL,
        version integer NOT NULL,
        type text NOT NULL,
        at bigint NOT NULL,
        actor text NOT NULL,
        body text NOT NULL,  -- Not jsonb, which would reorder the bytes that were hashed.
        salt bytea NOT NULL,
        hash bytea NOT NULL,
        PRIMARY KEY (stream, version)
    )
    """,
    """
    CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        RAISE EXCEPTION 'events are append-only: % is refused', TG_OP;
    END $$
    """,
    """
    CREATE TRIGGER events_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()
    """,
    """
    CREATE TABLE outbox (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
        kind text NOT NULL,
        payload text NOT NULL,
        run_at bigint NOT NULL DEFAULT 0,
        attempts integer NOT NULL DEFAULT 0,
        last_error text,
        waits_for text
    )
    """,
    "CREATE INDEX outbox_due ON outbox (run_at, id)",
    "CREATE INDEX outbox_parked ON outbox (waits_for) WHERE waits_for IS NOT NULL",
    "CREATE TABLE heartbeat (only_row boolean PRIMARY KEY CHECK (only_row), at bigint NOT NULL)",
    "CREATE TABLE outages (began bigint NOT NULL, ended bigint PRIMARY KEY)",
    """
    CREATE TABLE request_keys (
        actor text NOT NULL,
        key text NOT NULL,
        fingerprint bytea NOT NULL,
        reply text NOT NULL,
        at bigint NOT NULL,
        PRIMARY KEY (actor, key)
    )
    """,
    """
    CREATE TABLE players (
        id text COLLATE "C" PRIMARY KEY,
        number bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
        name text NOT NULL,
        kind text NOT NULL CHECK (kind IN ('human', 'bot')),
        owner text COLLATE "C" REFERENCES players,
        director boolean NOT NULL DEFAULT false,
        erased boolean NOT NULL DEFAULT false
    )
    """,
    """
    INSERT INTO players (id, name, kind)
    VALUES ('house:random', 'Random (house)', 'bot'), ('house:steady', 'Steady (house)', 'bot')
    """,
    """
    CREATE TABLE tokens (
        id text COLLATE "C" PRIMARY KEY,
        number bigint GENERATED ALWAYS AS IDENTITY,
        player text COLLATE "C" NOT NULL REFERENCES players,
        hash bytea NOT NULL UNIQUE,
        created_at bigint NOT NULL,
        revoked_at bigint
    )
    """,
    "CREATE INDEX tokens_of_player ON tokens (player, number)",
    """
    CREATE TABLE texts (
        id text COLLATE "C" PRIMARY KEY,
        salt bytea NOT NULL,
        text text NOT NULL,
        people text[] NOT NULL  -- Who wrote it or is named in it, for erasure.
    )
    """,
    "CREATE INDEX texts_of_player ON texts USING gin (people)",
    """
    CREATE TABLE signing_keys (
        id text PRIMARY KEY,
        private bytea NOT NULL,
        current boolean UNIQUE CHECK (current)
    )
    """,
    """
    CREATE TABLE remarks (
        game text COLLATE "C" NOT NULL,
        number bigint GENERATED ALWAYS AS IDENTITY,
        hand integer NOT NULL,
        seat text NOT NULL,
        event text NOT NULL,  -- Here as soon as it is said, while the log may have to wait.
        PRIMARY KEY (game, number)
    )
    """,
    """
    CREATE TABLE refused_cards (
        game text COLLATE "C" NOT NULL,
        turn integer NOT NULL,
        hand integer NOT NULL,
        player text COLLATE "C" NOT NULL,
        card text NOT NULL,
        reason text NOT NULL,
        PRIMARY KEY (game, turn)
    )
    """,
    # The rest are read models: all that they hold is in the events.
    """
    CREATE TABLE games (
        id text COLLATE "C" PRIMARY KEY,
        number bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
        players text[] NOT NULL,
        summary text NOT NULL
    )
    """,
    "CREATE INDEX games_of_player ON games USING gin (players)",
    'CREATE TABLE inboxes (player text COLLATE "C" PRIMARY KEY, position bigint NOT NULL)',
    """
    CREATE TABLE notices (
        game text COLLATE "C" NOT NULL,
        slot text NOT NULL,
        player text COLLATE "C" NOT NULL,
        position bigint NOT NULL,
        PRIMARY KEY (game, slot)
    )
    """,
    "CREATE INDEX notices_of_player ON notices (player, position)",
    "CREATE INDEX turns_of_player ON notices (player, position) WHERE slot = 'turn'",
    """
    CREATE TABLE tournaments (
        id text COLLATE "C" PRIMARY KEY,
        number bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
        name text COLLATE "C" NOT NULL,
        director text COLLATE "C" NOT NULL,
        status text NOT NULL
    )
    """,
    """
    CREATE TABLE disputes (
        id text COLLATE "C" PRIMARY KEY,
        number bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
        tournament text COLLATE "C",
        status text NOT NULL,
        appealed boolean NOT NULL,
        readers text[] NOT NULL
    )
    """,
    "CREATE INDEX disputes_of_reader ON disputes USING gin (readers)",
    """
    CREATE TABLE conduct (
        source text COLLATE "C" NOT NULL,  -- A game, or the dispute in which there was a ruling.
        player text COLLATE "C" NOT NULL,
        fault text NOT NULL,
        tournament text COLLATE "C",
        faults integer NOT NULL,
        chances integer NOT NULL,
        occasions integer NOT NULL,
        PRIMARY KEY (source, player, fault)
    )
    """,
    "CREATE INDEX conduct_of_player ON conduct (player)",
    "CREATE INDEX conduct_in_tournament ON conduct (tournament) WHERE tournament IS NOT NULL",
    'CREATE TABLE pools (id text COLLATE "C" PRIMARY KEY, terms text NOT NULL)',
    """
    CREATE TABLE results (
        pool text COLLATE "C" NOT NULL,
        id text COLLATE "C" NOT NULL,
        at bigint NOT NULL,
        revision integer NOT NULL,
        subjects text[] NOT NULL,  -- The players and partnerships whose ratings it moves.
        body text NOT NULL,
        PRIMARY KEY (pool, id)
    )
    """,
    "CREATE INDEX results_in_order ON results (pool, at, id)",
    "CREATE INDEX results_of_subject ON results USING gin (subjects)",
    'CREATE TABLE unrated (pool text COLLATE "C" NOT NULL, at bigint NOT NULL)',
    """
    CREATE TABLE priors (
        pool text COLLATE "C" NOT NULL,
        at bigint NOT NULL,
        result text COLLATE "C" NOT NULL,
        skills text NOT NULL,  -- As they were before the game, so that it can be undone.
        PRIMARY KEY (pool, at, result)
    )
    """,
    """
    CREATE TABLE ratings (
        pool text COLLATE "C" NOT NULL,
        subject text COLLATE "C" NOT NULL,
        players text[] NOT NULL GENERATED ALWAYS AS (string_to_array(subject, ' ')) STORED,
        rating float8 NOT NULL,
        deviation float8,
        games integer NOT NULL,
        skill text NOT NULL,
        PRIMARY KEY (pool, subject)
    )
    """,
    "CREATE INDEX ratings_of_player ON ratings USING gin (players)",
    "CREATE INDEX ratings_in_order ON ratings (cardinality(players), pool, rating DESC, subject)",
]


def upgrade() -> None:
    for statement in STATEMENTS:
        op.execute(statement)
