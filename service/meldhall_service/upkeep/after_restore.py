"""Making what players saw after a backup useless to them, once that backup is restored."""

from meldhall_engine.game import Game, Restore, Unveil
from meldhall_service.games.hosting import new_secret
from meldhall_service.projections.game_stream import GAMES
from meldhall_service.store import log
from meldhall_service.store.database import Connection
from meldhall_service.store.streams import Head

_LIVE_GAMES = """
    SELECT stream FROM events WHERE type IN ('game_created', 'game_resumed', 'game_ended')
    GROUP BY stream HAVING (array_agg(type ORDER BY version DESC))[1] <> 'game_ended'
"""
# Nobody gets a notice a microsecond, so this is past any cursor given out before now, even after
# an earlier restore of the same backup.
_PASS_EVERY_CURSOR = """
    INSERT INTO inboxes SELECT id, $1::bigint * 1000 FROM players
    ON CONFLICT (player)
    DO UPDATE SET position = greatest(inboxes.position + 1e9, excluded.position)
"""


async def redeal_live_games(connection: Connection, backup_at: int, now: int) -> tuple[int, int]:
    """Deal every live hand afresh and cancel live twins. Return how many of each there were."""
    await connection.execute(_PASS_EVERY_CURSOR, now)
    # A link works once, and these may have been used.
    await connection.execute("DELETE FROM passes WHERE kind = 'link'")

    voided, twins = 0, set[str]()
    for (game_id,) in await connection.fetch(_LIVE_GAMES):
        head = await _load(connection, game_id)
        if twin := head.state.setup.twin:
            twins |= {game_id, twin}
        else:
            command = Restore(backup_at, new_secret(), new_secret(), at=now)
            await log.write(connection, [GAMES.append_for(game_id, head, command)])
            voided += 1
    for game_id in twins:
        for each in (Restore(backup_at, "", "", at=now), Unveil(at=now)):
            head = await _load(connection, game_id)
            await log.write(connection, [GAMES.append_for(game_id, head, each)])
    return voided, len(twins)


async def _load(connection: Connection, game_id: str) -> Head[Game]:
    return GAMES.advance(None, await log.read(connection, game_id))
