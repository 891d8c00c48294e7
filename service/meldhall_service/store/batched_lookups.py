"""Look-ups that arrive while one query is under way share the next.

Nothing is remembered: each answer comes from a query that began after it was asked for.
"""

import asyncio
from collections.abc import Hashable, Sequence

from asyncpg import Record

from meldhall_service.store.database import DbPool

_Key = tuple[Hashable, ...]
_Answer = asyncio.Future[Sequence[Record]]


def unnest_sql(*types: str, first: int = 1) -> str:
    """Return SQL for a table whose columns are the array parameters from `$first` on.

    The subqueries hide the arrays' length. Otherwise PostgreSQL may find a plan for each short
    batch cheaper than its stored one, and plan the statement every time.
    """
    arrays = (f"(SELECT ${place}::{type_}[])" for place, type_ in enumerate(types, first))
    return f"unnest({', '.join(arrays)})"


class BatchedLookups:
    def __init__(self, db: DbPool, sql: str, **key: str) -> None:
        """`sql` finds the rows for one key. It reads the key's parts as `asked.NAME`.

        Each part is given here with its type.
        """
        self._db = db
        # OFFSET keeps the plan to one look-up for each key, however small the tables once were.
        self._sql = f"""
            SELECT found.*, asked.place
            FROM {unnest_sql(*key.values())} WITH ORDINALITY AS asked ({", ".join(key)}, place),
                LATERAL ({sql} OFFSET 0) AS found
        """
        self._queue: dict[_Key, list[_Answer]] = {}
        self._reader: asyncio.Task[None] | None = None

    def find(self, *key: Hashable) -> _Answer:
        """Return a key's rows, in the query's order. Those who ask for the same key share them."""
        answer: _Answer = asyncio.get_running_loop().create_future()
        self._queue.setdefault(key, []).append(answer)
        if self._reader is None or self._reader.done():
            self._reader = asyncio.create_task(self._drain())
        return answer

    async def _drain(self) -> None:
        while self._queue:
            batch, self._queue = self._queue, {}
            try:
                rows = await self._db.fetch(self._sql, *zip(*batch, strict=True))
            except Exception as error:
                for answer in (answer for answers in batch.values() for answer in answers):
                    if not answer.done():
                        answer.set_exception(error)
                continue
            found: list[list[Record]] = [[] for _ in batch]
            for row in rows:
                found[row[-1] - 1].append(row)
            for own, answers in zip(found, batch.values(), strict=True):
                for answer in answers:
                    if not answer.done():
                        answer.set_result(own)
