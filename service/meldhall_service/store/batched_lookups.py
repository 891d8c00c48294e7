"""Look-ups that arrive while one query is under way share the next.

Nothing is remembered: each answer comes from a query that began after it was asked for.
"""

import asyncio
from collections.abc import Hashable

from asyncpg import Record

from meldhall_service.store.database import DbPool


class BatchedLookups:
    def __init__(self, db: DbPool, sql: str) -> None:
        """`sql` takes an array of keys, and gives rows that begin with their key."""
        self._db, self._sql = db, sql
        self._queue: list[tuple[Hashable, asyncio.Future[Record | None]]] = []
        self._reader: asyncio.Task[None] | None = None

    async def find(self, key: Hashable) -> Record | None:
        answer: asyncio.Future[Record | None] = asyncio.get_running_loop().create_future()
        self._queue.append((key, answer))
        if self._reader is None or self._reader.done():
            self._reader = asyncio.create_task(self._drain())
        return await answer

    async def _drain(self) -> None:
        while self._queue:
            batch, self._queue = self._queue, []
            try:
                rows = await self._db.fetch(self._sql, [key for key, _ in batch])
            except Exception as error:
                for _, answer in batch:
                    if not answer.done():
                        answer.set_exception(error)
                continue
            found = {row[0]: row for row in rows}
            for key, answer in batch:
                if not answer.done():
                    answer.set_result(found.get(key))
