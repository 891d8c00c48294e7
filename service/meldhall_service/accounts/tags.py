"""Members' tags, such as "ladies". They are for directors alone, which callers see to.

Each record keeps its own, and a person has those of all their records.
"""

from collections.abc import Iterable

from meldhall_engine.refusals import Invalid
from meldhall_service.store.database import Connection, DbPool
from meldhall_service.store.ids import could_be_id
from meldhall_service.store.texts import clean_text

LONGEST, MOST = 40, 20

_OF = """
    WITH asked AS (SELECT id, coalesce(merged_into, id) AS person FROM players WHERE id = ANY($1))
    SELECT asked.id, tags FROM asked JOIN players ON players.id = person
    UNION ALL SELECT asked.id, tags FROM asked JOIN players ON merged_into = person
"""


def normalise_tag(tag: str) -> str:
    """Return a tag as it is stored, in small letters and with single spaces."""
    tag = " ".join(clean_text(tag, "tag").lower().split())
    if len(tag) > LONGEST or "," in tag:
        raise Invalid("bad_tag", f"A tag has at most {LONGEST} characters, and no comma.")
    return tag


async def of_players(db: DbPool | Connection, ids: Iterable[str]) -> dict[str, list[str]]:
    """Return the tags of these records' people, in order, by the ids given."""
    found: dict[str, set[str]] = {id_: set() for id_ in ids}
    for id_, tags in await db.fetch(_OF, list(filter(could_be_id, found))):
        found[id_].update(tags)
    return {id_: sorted(tags) for id_, tags in found.items()}


async def in_use(db: DbPool) -> list[str]:
    return sorted(row[0] for row in await db.fetch("SELECT DISTINCT unnest(tags) FROM players"))


async def replace(connection: Connection, person: str, tags: Iterable[str]) -> None:
    """Give a person just these tags. One that they had stays on the record that had it."""
    wanted = set(map(normalise_tag, tags))
    sql = "SELECT id, tags FROM players WHERE id = $1 OR merged_into = $1 ORDER BY id FOR UPDATE"
    held = {row[0]: set(row[1]) for row in await connection.fetch(sql, person)}
    added = wanted.difference(*held.values())
    if added and len(wanted) > MOST:
        raise Invalid("too_many_tags", f"A member has at most {MOST} tags.")
    held[person] |= added
    await connection.executemany(
        "UPDATE players SET tags = $2 WHERE id = $1",
        [(id_, sorted(own & wanted)) for id_, own in held.items()],
    )
