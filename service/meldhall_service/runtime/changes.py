"""Whether the tournament, game, dispute or ladder that a page shows has changed.

A hall full of phones asks at the same moment, so they share their queries.
"""

import asyncio
import logging
from collections.abc import AsyncGenerator
from typing import NamedTuple

from meldhall_engine.refusals import NotFound
from meldhall_service.runtime.context import AppContext, per_worker
from meldhall_service.store.batched_lookups import BatchedLookups
from meldhall_service.store.database import DATABASE_DOWN
from meldhall_service.store.ids import could_be_id

QUIET_SECONDS = 15
# After a change, those that follow are taken as one for as long as its readers need to fetch it.
_SECONDS_A_FOLLOWER, _LONGEST_REST = 0.001, 1.0

# A game that is still an invitation counts downwards, so that its start is a change too.
_EDITIONS = """
    SELECT coalesce(
            stream.version,
            (SELECT -version FROM invitations WHERE game = wanted),
            (SELECT results_revision + changes FROM ladders WHERE id = wanted)
        ),
        (SELECT hash FROM events WHERE events.stream = wanted AND version = stream.version),
        (SELECT string_agg(mark::text, ' ' ORDER BY mark) FROM name_changes)
    FROM (SELECT asked.id COLLATE "C") AS one (wanted)
    LEFT JOIN LATERAL (SELECT version FROM streams WHERE id = wanted LIMIT 1) AS stream ON true
"""

_log = logging.getLogger(__name__)


class Edition(NamedTuple):
    """A stream's version as a page shows it. Any renaming, merge or erasure changes it too.

    The `hash` tells two events of one version apart, as after lost commits.
    """

    version: int | None
    hash: bytes | None = None
    names: str | None = None


class EditionChange(NamedTuple):
    before: Edition
    after: Edition


@per_worker
def _editions(ctx: AppContext) -> BatchedLookups:
    return BatchedLookups(ctx.db, _EDITIONS, id="text")


async def edition_of(ctx: AppContext, stream: str) -> Edition:
    """Read a stream's edition from the database. One that does not exist has no version."""
    rows = await _editions(ctx).find(stream) if could_be_id(stream) else ()
    return Edition(*rows[0][:3]) if rows else Edition(None)


async def edition_or_not_found(ctx: AppContext, stream: str) -> Edition:
    if (edition := await edition_of(ctx, stream)).version is None:
        raise NotFound("unknown_stream", "There is no such tournament, game, dispute or ladder.")
    return edition


class _Watch:
    """Looks at one stream for all of a worker's pages that follow it."""

    def __init__(self, ctx: AppContext, stream: str, edition: Edition) -> None:
        self.edition = edition
        self.followers: set[asyncio.Event] = set()
        self.task = asyncio.create_task(self._look(ctx, stream))
        self.task.add_done_callback(lambda _: self._tell_followers())

    async def _look(self, ctx: AppContext, stream: str) -> None:
        try:
            while not ctx.wakeups.closed:
                self.edition = await ctx.wakeups.until(
                    stream, QUIET_SECONDS, lambda: edition_of(ctx, stream), self.edition.__ne__
                )
                self._tell_followers()
                await asyncio.sleep(min(len(self.followers) * _SECONDS_A_FOLLOWER, _LONGEST_REST))
        except DATABASE_DOWN:
            pass
        except Exception as error:
            _log.error("Watching for changes failed. Pages will connect again.", exc_info=error)

    def _tell_followers(self) -> None:
        for follower in self.followers:
            follower.set()


@per_worker
def _watches(ctx: AppContext) -> dict[str, _Watch]:
    return {}


async def follow(
    ctx: AppContext, stream: str, seen: Edition
) -> AsyncGenerator[EditionChange | None, None]:
    """Yield each change since `seen`, and None when it has been quiet for a while.

    It ends when the worker stops, or loses the database.
    """
    watches, woken = _watches(ctx), asyncio.Event()
    if (watch := watches.get(stream)) is None or watch.task.done():
        watch = watches[stream] = _Watch(ctx, stream, seen)
    watch.followers.add(woken)
    if watch.edition != seen:
        woken.set()
    try:
        while not watch.task.done():
            await woken.wait()
            woken.clear()
            change, seen = EditionChange(seen, watch.edition), watch.edition
            yield change if change.before != change.after else None
    finally:
        watch.followers.remove(woken)
        if not watch.followers:
            watch.task.cancel()
            if watches.get(stream) is watch:
                del watches[stream]
