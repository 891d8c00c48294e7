"""`Idempotency-Key`: a write that is sent again is answered again, and done once."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import asyncpg

from meldhall_engine.refusals import Conflict, Refusal
from meldhall_service.store.database import DbPool, Write


class RequestKey(NamedTuple):
    """An `Idempotency-Key`, with who sent it and a hash of the request."""

    actor: str
    key: str
    fingerprint: bytes
    at: int
    # What version 0.1.0 stored for the same request: it left out the query.
    stored_by_0_1: bytes | None = None


async def run_once(
    db: DbPool, request: RequestKey | None, reply: str, act: Callable[..., Awaitable[object]]
) -> str:
    """Run `act`, and give `reply`; or give the reply from when this request was first made.

    `act` commits the writes passed to it with its own. A reply is an id, so it never holds a token.
    """
    if request is None:
        await act()
        return reply
    if earlier := await _earlier_reply(db, request):
        return earlier
    remember = Write(
        "INSERT INTO request_keys (actor, key, fingerprint, at, reply) VALUES ($1, $2, $3, $4, $5)",
        (request.actor, request.key, request.fingerprint, request.at, reply),
    )
    try:
        await act(remember)
    except (asyncpg.UniqueViolationError, Refusal):
        # The first try was still under way when this one began.
        if earlier := await _earlier_reply(db, request):
            return earlier
        raise
    # An act that changed nothing wrote nothing, and might change something if it ran again later.
    await db.execute(f"{remember.sql} ON CONFLICT DO NOTHING", *remember.arguments)
    return reply


async def _earlier_reply(db: DbPool, request: RequestKey) -> str | None:
    row = await db.fetchrow(
        "SELECT fingerprint, reply FROM request_keys WHERE actor = $1 AND key = $2",
        request.actor,
        request.key,
    )
    if row and row["fingerprint"] not in (request.fingerprint, request.stored_by_0_1):
        raise Conflict("key_reused", "This Idempotency-Key was used for a different request.")
    return row["reply"] if row else None
