"""Which records are one person.

Logs keep the ids that they were written with, and readers map them. So a merge can be undone.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from meldhall_service.store.database import Connection, DbPool


class Merges(NamedTuple):
    """All merges. `into` maps each merged record to the one that stands for its person now."""

    into: Mapping[str, str] = {}

    def person(self, id_: str) -> str:
        """Return the id that this record's person goes by."""
        return self.into.get(id_, id_)

    def records(self, id_: str) -> list[str]:
        """List every id of this record's person, beginning with the one that they go by."""
        person = self.person(id_)
        return [person, *(record for record, into in self.into.items() if into == person)]

    def has_double(self, ids: Iterable[str]) -> bool:
        """Whether two different records among these are one person."""
        records = set(ids)
        return len(set(map(self.person, records))) < len(records)


async def load(db: DbPool | Connection) -> Merges:
    sql = "SELECT id, merged_into FROM players WHERE merged_into IS NOT NULL ORDER BY number"
    return Merges({row[0]: row[1] for row in await db.fetch(sql)})


async def load_with_shared_lock(connection: Connection) -> Merges:
    """Load the merges, and keep them from changing until the transaction ends."""
    await connection.execute("SELECT pg_advisory_xact_lock_shared(hashtext('merging'))")
    return await load(connection)


async def load_with_exclusive_lock(connection: Connection) -> Merges:
    """Load the merges, once no other transaction holds them."""
    await connection.execute("SELECT pg_advisory_xact_lock(hashtext('merging'))")
    return await load(connection)
