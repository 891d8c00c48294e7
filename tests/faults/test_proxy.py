from pathlib import Path
from urllib.parse import parse_qs, quote, urlsplit

import asyncpg
import pytest

from tests.faults import proxy

INSERT = "INSERT INTO events VALUES ($1, 1, $2, 0, '', '', '', '')"


@pytest.mark.anyio
@pytest.mark.parametrize("in_transaction", [False, True])
async def test_only_the_reply_to_a_committed_event_is_lost(database, in_transaction):
    target, trap = Path(parse_qs(urlsplit(database).query)["host"][0]), proxy.Trap()
    front = target / f"proxy-{in_transaction}"
    async with await proxy.listen(front, target, trap):
        url = database.replace(quote(str(target)), str(front)) + "&sslmode=disable"
        connection, trap.aims = await asyncpg.connect(url), {b"wanted"}

        await connection.execute("SELECT $1::text", "wanted")
        await connection.execute(INSERT, "a", "other")
        with pytest.raises(asyncpg.UniqueViolationError):
            await connection.execute(INSERT, "a", "wanted")
        await connection.execute("BEGIN")
        await connection.execute(INSERT, "b", "wanted")
        await connection.execute("ROLLBACK")

        last = [INSERT, "c", "wanted"]
        if in_transaction:
            await connection.execute("BEGIN")
            await connection.execute(*last)
            last = ["COMMIT"]
        with pytest.raises(asyncpg.ConnectionDoesNotExistError):
            await connection.execute(*last)

    direct = await asyncpg.connect(database)
    assert await direct.fetchval("SELECT array_agg(stream ORDER BY stream) FROM events") == [
        "a",
        "c",
    ]
    await direct.close()
