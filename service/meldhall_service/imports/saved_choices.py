"""Each sender's choices, kept for their next file with the same headings.

They are the sender's own: another director's club may mean something else by Score, or by Bill.
"""

import msgspec
from msgspec.structs import replace

from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.spreadsheets.choices import Choices, SavedChoices
from meldhall_service.spreadsheets.table import FileKind, Upload

MOST_KEPT = 50

_LOAD = """
    SELECT headings, choices, cell_values, (
        SELECT coalesce(json_object_agg(spelling, player), '{}')::text FROM import_spellings
        WHERE (owner, kind, headings) = (kept.owner, kept.kind, kept.headings)
    )
    FROM import_choices AS kept WHERE owner = $1 AND kind = $2
"""
_FORGET = """
    DELETE FROM import_choices WHERE owner = $1 AND kind = $2 AND (headings = $3 OR headings IN (
        SELECT headings FROM import_choices WHERE owner = $1 AND kind = $2
        ORDER BY used_at DESC OFFSET $4
    ))
"""
_SAVE = "INSERT INTO import_choices VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING"
# The lock keeps a spelling from outliving an erasure that comes at the same moment.
_SAVE_SPELLINGS = """
    INSERT INTO import_spellings
    SELECT $1, $2, $3, spelling, id FROM unnest($4::text[], $5::text[]) AS said (spelling, id)
    JOIN players USING (id) WHERE NOT erased FOR SHARE OF players
    ON CONFLICT DO NOTHING
"""


async def upload_with_saved_choices(
    ctx: AppContext, caller: Caller, kind: FileKind, data: bytes, choices: Choices
) -> Upload:
    kept = {
        headings: replace(
            msgspec.json.decode(stored, type=SavedChoices),
            values=msgspec.json.decode(values, type=dict[int, dict[str, bool]]),
            players=msgspec.json.decode(players),
        )
        for headings, stored, values, players in await ctx.db.fetch(_LOAD, caller.id, kind.name)
    }
    return Upload(data, choices, kept)


async def save(
    ctx: AppContext, caller: Caller, kind: FileKind, headings: str, kept: SavedChoices
) -> None:
    """Save a sender's choices. What may name a person is stored apart, where erasure finds it."""
    key = caller.id, kind.name, headings
    async with ctx.db.acquire() as connection, connection.transaction():
        await connection.execute(_FORGET, *key, MOST_KEPT - 1)
        if kept != SavedChoices():
            impersonal = replace(kept, values={}, players={})
            stored = (msgspec.json.encode(each).decode() for each in (impersonal, kept.values))
            await connection.execute(_SAVE, *key, *stored, ctx.now())
            await connection.execute(
                _SAVE_SPELLINGS, *key, [*kept.players], [*kept.players.values()]
            )
