"""Deals games to the bots that are present. Every worker runs this, and a lock gives them turns."""

import asyncio
from functools import partial
from itertools import islice
from random import SystemRandom

import asyncpg

from meldhall_engine.game import Create, Setup
from meldhall_engine.game.setup import is_house
from meldhall_engine.ladder.matchmaking import REMEMBERED, WaitingBot, choose_tables
from meldhall_engine.ladder.terms import Lineup, setups_for_bout
from meldhall_service.games.hosting import new_secret
from meldhall_service.games.presence import AWAY_AFTER_MILLISECONDS, presence
from meldhall_service.ladders import hosting
from meldhall_service.ladders.hosting import Ladder
from meldhall_service.ladders.standings_cache import standings_cache
from meldhall_service.projections.game_stream import GAMES
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import log
from meldhall_service.store.database import Connection
from meldhall_service.store.ids import new_id
from meldhall_service.store.leasing import run_without_overlap

_TABLES_A_ROUND = 64
_RATINGS_SECONDS_OLD = 5

_STORE_PRESENCE = """
    WITH here AS MATERIALIZED (
        SELECT ladder, player, at FROM ladder_entries
        JOIN unnest($1::text[], $2::bigint[]) AS seen (player, at) USING (player)
        WHERE games_at_once > 0 FOR UPDATE OF ladder_entries SKIP LOCKED
    ), stored AS (
        UPDATE ladder_entries AS entry SET seen_at = at FROM here
        WHERE (entry.ladder, entry.player) = (here.ladder, here.player) AND seen_at < at
    )
    SELECT id FROM ladders WHERE status = 'running' AND id IN (SELECT ladder FROM here)
        AND id NOT IN (SELECT ladder FROM competitions WHERE final_began_at IS NOT NULL)
"""
_PRESENT = """
    SELECT player, coalesce(owner, player) AS owner, games_at_once, coalesce(open.games, 0) AS open
    FROM ladder_entries JOIN players ON players.id = player
    LEFT JOIN (
        SELECT seated, count(DISTINCT id) AS games FROM ladder_games, unnest(seats) AS seated
        WHERE ladder = $1 AND ended_at IS NULL GROUP BY seated
    ) AS open ON seated = player
    WHERE ladder = $1 AND games_at_once > 0 AND NOT erased
        AND (seen_at > $2 OR player LIKE 'house:%')
"""
_RECENT = """
    SELECT bot, seats, games.began_at, ended_at FROM unnest($2::text[]) AS bot, LATERAL (
        SELECT bout FROM ladder_seats WHERE ladder = $1 AND player = bot
        ORDER BY began_at DESC LIMIT $3
    ) AS latest JOIN ladder_games AS games ON id = latest.bout ORDER BY games.began_at DESC
"""

_rng = SystemRandom()


async def run(ctx: AppContext) -> None:
    """Deal games on each ladder where this worker has seen a bot, until the worker stops."""

    async def due() -> list[str]:
        """The ladders on which this worker has just seen a bot, in a random order."""
        if not (here := presence(ctx).here()):
            return []
        rows = await ctx.db.fetch(_STORE_PRESENCE, list(here), list(here.values()))
        return _rng.sample([row["id"] for row in rows], len(rows))

    await run_without_overlap("matchmaker", ctx.wakeups, due, partial(deal_round, ctx))


async def deal_round(ctx: AppContext, ladder_id: str) -> None:
    """Start games for bots with room, in one transaction with the count, so none gets too many."""
    ratings = (await standings_cache(ctx).of(ladder_id, _RATINGS_SECONDS_OLD)).estimates
    async with hosting.locked_if_free(ctx, ladder_id) as held:
        if held is None:
            return
        connection, ladder = held
        seekers = await _seekers(connection, ladder, ctx.now())
        if ladder.status != "running" or ladder.stage == "final" or not seekers:
            return
        tables = islice(choose_tables(ladder, seekers, ratings, ctx.now(), _rng), _TABLES_A_ROUND)
        lineups = await asyncio.to_thread(list[Lineup], tables)
        bouts = (_setups(ladder, lineup) for lineup in lineups)
        openings = [each for setups in bouts for each in appends_to_create_bout(setups, ctx.now())]
        if openings:
            await log.write(connection, openings)
            await hosting.mark_pages_changed(connection, ladder_id)
    ctx.wakeups.wake(*(topic for opening in openings for topic in opening.wakes))


def appends_to_create_bout(setups: list[Setup], now: int) -> list[log.Append]:
    """Create a game, or twins, which have one secret for their deals."""
    first_secret = new_secret()
    return [
        GAMES.append_for(setup.id, None, Create(setup, first_secret, new_secret(), at=now))
        for setup in setups
    ]


def _setups(ladder: Ladder, lineup: Lineup) -> list[Setup]:
    return setups_for_bout(
        ladder.id, ladder, lineup, [new_id("g") for _ in range(ladder.games_a_table)]
    )


async def _seekers(connection: Connection, ladder: Ladder, now: int) -> list[WaitingBot]:
    """Everybody who is present; or nobody, if none of them has room for a game."""
    present = await connection.fetch(_PRESENT, ladder.id, now - AWAY_AFTER_MILLISECONDS)
    size = ladder.games_a_table
    if all(row["games_at_once"] - row["open"] < size for row in present if not is_house(row[0])):
        return []
    recent: dict[str, list[asyncpg.Record]] = {row["player"]: [] for row in present}
    for game in await connection.fetch(_RECENT, ladder.id, list(recent), REMEMBERED):
        recent[game["bot"]].append(game)
    return [_seeker(row, recent[row["player"]], size) for row in present]


def _seeker(entry: asyncpg.Record, games: list[asyncpg.Record], games_a_table: int) -> WaitingBot:
    free = max(0, entry["games_at_once"] - entry["open"]) // games_a_table
    lengths = (game["ended_at"] - game["began_at"] for game in games if game["ended_at"])
    return WaitingBot(
        id=entry["player"],
        owner=entry["owner"],
        free=free,
        busy=entry["games_at_once"] // games_a_table - free,
        last_seated_at=games[0]["began_at"] if games else 0,
        last_game_took=next(lengths, 0),
        recent=tuple(((n, s), (e, w)) for n, s, e, w in (game["seats"] for game in games)),
    )
