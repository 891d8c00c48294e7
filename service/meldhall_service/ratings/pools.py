"""Logging a result, or a correction of one, in its pool."""

from collections.abc import Iterable

import msgspec

from meldhall_engine.rating import pool as pool_events
from meldhall_engine.rating.model import Parameters
from meldhall_service import jobs, players
from meldhall_service.hall import Hall
from meldhall_service.ratings.rerate import rerate
from meldhall_service.store import log
from meldhall_service.store.database import Connection


async def pool_of(hall: Hall, player_ids: Iterable[str], *, three_handed: bool) -> str:
    """People and bots are rated apart, and so are games of three."""
    seated = await players.find(hall, player_ids)
    kinds = {player.kind for player in seated.values()}
    pool = "mixed" if len(kinds) > 1 else "people" if kinds == {"human"} else "bots"
    return f"{pool}-three-handed" if three_handed else pool


async def rate(hall: Hall, job: jobs.RateResult) -> None:
    """A pool has no state to decide on but its tables, so it is locked instead of loaded."""
    result = job.result
    seated = (player for side in result.sides for player in side)
    pool = await pool_of(hall, seated, three_handed=len(result.sides) == 3)
    stream = f"pool_{pool}"
    # Queueing here first keeps a round's worth of results from holding every connection.
    async with hall.rating_turn, hall.pool.acquire() as connection, connection.transaction():
        await connection.execute("SELECT pg_advisory_xact_lock(hashtext($1))", stream)
        known = await connection.fetchrow(
            "SELECT revision, at FROM results WHERE pool = $1 AND id = $2", pool, result.id
        )
        if known and known["revision"] >= result.revision:
            return
        tip = await log.read_tip(connection, stream)
        events: list[pool_events.Event] = [pool_events.ResultLogged(result)]
        if tip.version == 0:
            events.insert(0, pool_events.log_parameters(Parameters()))
        records = log.chain(stream, tip, events, hall.now(), "system")
        await log.write(connection, [log.Append(stream, records)])
        for event in events:
            await _project(connection, pool, event)
        await rerate(connection, pool, min(result.at, known["at"]) if known else result.at)


async def _project(connection: Connection, pool: str, event: pool_events.Event) -> None:
    if isinstance(event, pool_events.ParametersSet):
        parameters = msgspec.json.encode(pool_events.read_parameters(event)).decode()
        await connection.execute("INSERT INTO pools VALUES ($1, $2)", pool, parameters)
        return
    result = event.result
    await connection.execute(
        """
        INSERT INTO results (id, pool, at, revision, body) VALUES ($1, $2, $3, $4, $5)
        ON CONFLICT (pool, id) DO UPDATE SET at = $3, revision = $4, body = $5
        """,
        result.id,
        pool,
        result.at,
        result.revision,
        msgspec.json.encode(result).decode(),
    )
