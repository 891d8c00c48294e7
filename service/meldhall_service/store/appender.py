"""Group commit: appends that arrive while one commit is under way share the next."""

import asyncio
from collections.abc import Awaitable

from msgspec import Struct

from meldhall_service.store import log
from meldhall_service.store.database import DATABASE_DOWN, DbPool
from meldhall_service.store.wakeups import Wakeups

_BATCH = 256
# After a shared commit, the next waits about as long as the worker needs to send the replies.
# Otherwise it leaves with the first few moves to arrive, and costs nearly as much as a full one.
_SECONDS_A_REPLY, _LONGEST_PAUSE = 0.0003, 0.004


class _Waiting(Struct):
    append: log.Append
    outcome: asyncio.Future[bool]


class Appender:
    def __init__(self, db: DbPool, wakeups: Wakeups) -> None:
        self._db = db
        self._wakeups = wakeups
        self._queue: list[_Waiting] = []
        self._writer: asyncio.Task[None] | None = None

    def append(self, append: log.Append) -> Awaitable[bool]:
        """Commit an append and return True, or return False if the stream has moved on."""
        outcome = asyncio.get_running_loop().create_future()
        self._queue.append(_Waiting(append, outcome))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        return outcome

    async def finish(self) -> None:
        """Wait for the appends that are queued."""
        if self._writer:
            await self._writer

    async def _drain(self) -> None:
        while self._queue:
            batch: dict[str, _Waiting] = {}
            later = []
            for waiting in self._queue:
                if len(batch) < _BATCH and waiting.append.stream not in batch:
                    batch[waiting.append.stream] = waiting
                else:
                    later.append(waiting)
            self._queue = later
            await self._commit(list(batch.values()))
            if len(batch) > 1:
                await asyncio.sleep(min(len(batch) * _SECONDS_A_REPLY, _LONGEST_PAUSE))

    async def _commit(self, batch: list[_Waiting]) -> None:
        try:
            winners = await self._write([waiting.append for waiting in batch])
        except Exception as error:
            # One append's bad side row must not fail the others that happened to share its commit.
            alone = len(batch) == 1 or isinstance(error, DATABASE_DOWN)
            for waiting in batch:
                if not alone:
                    await self._commit([waiting])
                elif not waiting.outcome.done():
                    waiting.outcome.set_exception(error)
            return
        for waiting in batch:
            append, outcome = waiting.append, waiting.outcome
            if append.stream in winners:
                news = append.news(winners[append.stream])
                self._wakeups.wake(append.stream, *append.wakes, news=news)
            if not outcome.done():
                outcome.set_result(append.stream in winners)

    async def _write(self, appends: list[log.Append]) -> dict[str, set[str]]:
        async with self._db.acquire() as connection:
            if log.needs_no_transaction(appends):
                return await log.write(connection, appends)
            async with connection.transaction():
                return await log.write(connection, appends)
