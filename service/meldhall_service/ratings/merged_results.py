"""Crediting results afresh when records are merged, or a merge is undone."""

import asyncio
from collections import defaultdict
from collections.abc import Collection

from meldhall_engine.scores.results import Result
from meldhall_service.accounts.merges import Merges
from meldhall_service.ratings import pools
from meldhall_service.ratings.rows import BULK_SECONDS, copy_in, result_lines, results_decoder
from meldhall_service.store.database import Connection
from meldhall_service.store.leasing import LEASE_MILLISECONDS

# A void result has no subjects, so the ids are looked for in the text.
_TAKE_OUT = """
    DELETE FROM results WHERE coalesce(logged, body) LIKE ANY($1)
    RETURNING pool, coalesce(logged, body)
"""


async def reassign_results(
    connection: Connection, records: Collection[str], merged: Merges, now: int
) -> list[str]:
    """Rewrite the rows of these records' results, and return the pools that need rating."""
    logged: dict[str, list[Result]] = defaultdict(list)
    patterns = [f'%"{id_}"%' for id_ in records]
    for pool, body in await connection.fetch(_TAKE_OUT, patterns, timeout=BULK_SECONDS):
        logged[pool].append(results_decoder.decode(body))
    for pool, results in sorted(logged.items()):
        lines = await asyncio.to_thread(result_lines, pool, results, merged)
        await copy_in(connection, "results", lines)
        # The sweeper finishes the rating, if this worker does not live to.
        due = "UPDATE streams SET due_at = $2 WHERE id = $1"
        await connection.execute(due, pools.STREAM + pool, now + LEASE_MILLISECONDS)
        since = min(result.at for result in results)
        await connection.execute("INSERT INTO unrated VALUES ($1, $2)", pool, since)
    return sorted(logged)
