"""Describing a table that can be remade from the log, and replaying a stream into such tables."""

from itertools import groupby
from typing import NamedTuple

from meldhall_engine.chain import Record
from meldhall_service.store import inboxes
from meldhall_service.store.database import Connection, Write
from meldhall_service.store.streams import Command, Decider, Event, State

ADD_STREAM = "INSERT INTO streams (id, version, due_at) VALUES ($1, $2, $3)"


class ReadModel(NamedTuple):
    """A table that a rebuild compares with the log, row by row."""

    table: str
    key: str
    # Columns that the log does not settle. A row that is still there keeps them.
    carried: tuple[str, ...] = ()
    # Columns of JSON that are compared by value, since a number may be written 0 or 0.0.
    by_value: tuple[str, ...] = ()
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
    writes: list[Write] = []
    for record in records:
        event = decider.decode(record.body)
        before, state = state, decider.evolve(state, event, record.at)
        effects = decider.effects(before, [event], state)
        # Nearly every move posts a notice, and only the last ones stand.
        writes += (write for write in effects.writes if write.sql != inboxes.POST)
    assert state is not None
    # Only neighbours are batched, since a later event may delete what an earlier one wrote.
    for sql, run in groupby(writes, lambda write: write.sql):
        await connection.executemany(sql, [write.arguments for write in run])
    await connection.execute(ADD_STREAM, stream, records[-1].version, decider.due(state))
    return state
