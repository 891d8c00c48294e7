"""Describing a table that can be remade from the log, and replaying a stream into such tables."""

from collections import defaultdict
from typing import Any, NamedTuple

from meldhall_engine.chain import Record
from meldhall_service.store import inboxes
from meldhall_service.store.database import Connection
from meldhall_service.store.streams import Command, Decider, Event, State

ADD_STREAM = "INSERT INTO streams (id, version, due_at) VALUES ($1, $2, $3)"


class ReadModel(NamedTuple):
    """A table that a rebuild compares with the log, row by row."""

    table: str
    key: str
    # Columns that the log does not settle. A row that is still there keeps them.
    carried: tuple[str, ...] = ()
    # The rows that mean anything.
    where: str = "true"
    # Tables that are written along with this one, and that a replay must leave as they are.
    side_tables: tuple[str, ...] = ()
    # A statement to run after rows have been repaired. `{schema}` stands for the live tables'.
    after_repair: str | None = None
    # For a table that triggers keep in step with others: a statement that fills it from those.
    derived_by: str | None = None


async def replay_stream(
    decider: Decider[State, Command, Event],
    connection: Connection,
    stream: str,
    records: list[Record],
) -> State:
    """Write every row that a stream's events wrote, but for notices, and return its last state."""
    state: State | None = None
    grouped: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
    for record in records:
        event = decider.decode(record.body)
        before, state = state, decider.evolve(state, event, record.at)
        for sql, arguments in decider.effects(before, [event], state).writes:
            # Nearly every move posts a notice, and only the last ones stand.
            if sql != inboxes.POST:
                grouped[sql].append(arguments)
    assert state is not None
    for sql, rows in grouped.items():
        await connection.executemany(sql, rows)
    await connection.execute(ADD_STREAM, stream, records[-1].version, decider.due(state))
    return state
