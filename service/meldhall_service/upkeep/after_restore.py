"""Play went on after the backup. This makes what players remember of that useless to them."""

from meldhall_engine.game import Command, Game, Restore, Unveil
from meldhall_service.games.hosting import new_secret
from meldhall_service.projections.game_stream import GAMES
from meldhall_service.store import log, outbox
from meldhall_service.store.database import Connection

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
    """Gives the number of hands dealt afresh, and of twin games cancelled."""
    await connection.execute(_PASS_EVERY_CURSOR, now)
    # A link works once, and these may have been used.
    await connection.execute("DELETE FROM passes WHERE kind = 'link'")

    voided, twins = 0, set[str]()
    for (game_id,) in await connection.fetch(_LIVE_GAMES):
        game, tip = await _load(connection, game_id)
        if game.setup.twin:
            twins |= {game_id, game.setup.twin}
        else:
            command = Restore(backup_at, new_secret(), new_secret(), at=now)
            await _execute(connection, game, tip, command)
            voided += 1
    for game_id in twins:
        for each in (Restore(backup_at, "", "", at=now), Unveil(at=now)):
            await _execute(connection, *await _load(connection, game_id), each)
    return voided, len(twins)


async def _load(connection: Connection, game_id: str) -> tuple[Game, log.Tip]:
    game, records = None, await log.read(connection, game_id)
    for record in records:
        game = GAMES.evolve(game, GAMES.decode(record.body), record.at)
    assert game is not None
    return game, log.Tip.of(records[-1])


async def _execute(connection: Connection, before: Game, tip: log.Tip, command: Command) -> None:
    """As `Streams.execute`, but in the restore's own transaction."""
    game, events = before, GAMES.decide(before, command)
    for event in events:
        game = GAMES.evolve(game, event, command.at)
    effects = GAMES.effects(before, events, game)
    records = log.chain(game.setup.id, tip, events, command.at, command.actor)
    writes = [*effects.writes, *map(outbox.enqueue, effects.jobs)]
    await log.write(connection, [log.Append(game.setup.id, records, GAMES.due(game), writes)])
