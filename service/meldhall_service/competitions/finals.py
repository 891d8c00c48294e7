"""Runs finals: fixes the field at the deadline, deals the games, and freezes the table.

Every worker does this, under the ladder's lock. Each step is one transaction, and nothing is kept
in memory between steps, so a restart loses nothing.
"""

import time
from collections.abc import Mapping
from functools import partial
from itertools import islice

import msgspec

from meldhall_engine.competition.final import Final, Pair, final_table
from meldhall_engine.competition.finalists import Candidate
from meldhall_engine.competition.scheduling import Bout, PairProgress, next_bouts
from meldhall_engine.competition.timing import allowed_silence, counted_absent_from
from meldhall_engine.game import Abandon, Create, Setup
from meldhall_engine.refusals import Conflict
from meldhall_service.competitions import authors, final_games, hosting
from meldhall_service.competitions.hosting import CompetitionRow
from meldhall_service.games.hosting import new_secret
from meldhall_service.ladders import hosting as ladders
from meldhall_service.ladders.hosting import Ladder
from meldhall_service.ladders.matchmaker import appends_to_create_bout
from meldhall_service.ladders.standings_cache import standings_cache
from meldhall_service.projections.game_stream import GAMES
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import log
from meldhall_service.store.database import Connection
from meldhall_service.store.heartbeat import TimeWithOutages
from meldhall_service.store.leasing import run_without_overlap
from meldhall_service.store.streams import Draft

_BOUTS_A_STEP = 32
_SECONDS_BETWEEN_IDLE_LOOKS = 1

_DUE = """
    SELECT ladder FROM competitions JOIN ladders ON id = ladder
    WHERE status <> 'closed' AND (deadline <= $1 OR final_began_at IS NOT NULL)
"""
_FINALISTS = """
    SELECT player, away_ms, seen_at, CASE WHEN erased THEN 0 ELSE games_at_once END, (
        SELECT count(*) FROM ladder_games
        WHERE ladder = $1 AND ended_at IS NULL AND player = ANY(seats)
    ) AS open
    FROM finalists JOIN ladder_entries USING (ladder, player) JOIN players ON id = player
    WHERE ladder = $1
"""
_ANY_OPEN = """
    SELECT true FROM ladder_games JOIN final_games ON game = id
    WHERE ladder_games.ladder = $1 AND ended_at IS NULL LIMIT 1
"""


async def run(ctx: AppContext) -> None:
    """Advance each competition whose deadline has come, until the worker stops."""
    next_look = 0.0

    async def due() -> list[str]:
        nonlocal next_look
        if time.monotonic() < next_look:
            return []
        found = [row[0] for row in await ctx.db.fetch(_DUE, ctx.now())]
        next_look = 0 if found else time.monotonic() + _SECONDS_BETWEEN_IDLE_LOOKS
        return found

    await run_without_overlap("finals", ctx.wakeups, due, partial(advance_final, ctx))


async def begin_now(ctx: AppContext, caller: Caller, ladder_id: str) -> None:
    """Begin the final before its deadline."""
    ladders.check_director(caller, await ladders.get(ctx.db, ladder_id))
    standings = await standings_cache(ctx).of(ladder_id)
    async with ladders.locked(ctx, ladder_id) as (connection, ladder):
        await hosting.check_final_not_begun(connection, ladder)
        field = await authors.provisional_finalists(connection, ladder_id, standings)
        # With no pair to play, it would be over at once, and for good.
        if len(field) < 2:
            why = "A final needs two authors who have each entered a bot."
            raise Conflict("too_few_finalists", why)
        await _fix_field(connection, ladder_id, field, ctx.now())


async def advance_final(ctx: AppContext, ladder_id: str) -> None:
    """Take the next step, if there is one and no other worker is taking it."""
    ladder = await ladders.get(ctx.db, ladder_id)
    if ladder.stage == "practice":
        await _begin_if_due(ctx, ladder)
        return
    reading = await ctx.heartbeat.reading()
    async with ladders.locked_if_free(ctx, ladder_id) as held:
        if held is None or held[1].status == "closed":
            return
        wakes = await _step(*held, reading)
    ctx.wakeups.wake(*wakes)


async def _begin_if_due(ctx: AppContext, ladder: Ladder) -> None:
    seen, now = await hosting.load_row(ctx.db, ladder), ctx.now()
    if now < await hosting.deadline_of(ctx, seen):
        return
    standings = await standings_cache(ctx).of(ladder.id)
    async with ladders.locked(ctx, ladder.id) as (connection, ladder):
        # Meanwhile the host may have moved the deadline, or another worker begun the final.
        if await hosting.load_row(connection, ladder) == seen and ladder.status != "closed":
            field = await authors.provisional_finalists(connection, ladder.id, standings)
            await _fix_field(connection, ladder.id, field, ctx.now())


async def _fix_field(
    connection: Connection, ladder: str, field: Mapping[str, Candidate], now: int
) -> None:
    await connection.executemany(
        "INSERT INTO finalists (ladder, player, author) VALUES ($1, $2, $3)",
        [(ladder, finalist.bot, author) for author, finalist in field.items()],
    )
    sql = "UPDATE competitions SET final_began_at = $2, tended_at = $2 WHERE ladder = $1"
    await connection.execute(sql, ladder, now)


async def _step(connection: Connection, ladder: Ladder, reading: TimeWithOutages) -> list[str]:
    """Deal what can be dealt, or freeze a final that is over. Return whom to wake."""
    competition = await hosting.load_row(connection, ladder)
    sql = "UPDATE competitions SET tended_at = $2 WHERE ladder = $1"
    # Another worker's reading may be the later by a moment. A date that was put back is no moment.
    if not 0 <= competition.tended_at - reading.at < 60_000:
        await connection.execute(sql, ladder.id, reading.at)
    if ladder.status == "paused":
        return []
    final = await final_games.final_of(connection, ladder, competition)
    progress = await final_games.progress(connection, final)
    if not any(each.owed for each in progress.values()):
        if not await connection.fetchval(_ANY_OPEN, ladder.id):
            await _freeze(connection, final, reading.at)
        return []
    room, out_of_grace = await _call_the_roll(connection, final, competition, progress, reading)
    bouts = list(islice(next_bouts(progress, room, out_of_grace), _BOUTS_A_STEP))
    return await _deal(connection, final, bouts, reading.at) if bouts else []


async def _call_the_roll(
    connection: Connection,
    final: Final,
    competition: CompetitionRow,
    progress: Mapping[Pair, PairProgress],
    reading: TimeWithOutages,
) -> tuple[dict[str, int], set[str]]:
    """Charge those who are away. Return the room of those who are here, and who is out of grace.

    One with a game open is on that game's clock instead.
    """
    (now, outages), silence = reading, allowed_silence(final.terms.clock)
    awaited = {id_ for pair, each in progress.items() if each.owed for id_ in pair}
    room, out_of_grace, charges = {}, set(), []
    for player, away_ms, seen_at, games_at_once, open_games in await connection.fetch(
        _FINALISTS, final.ladder
    ):
        if games_at_once and now - seen_at < silence:
            room[player] = (games_at_once - open_games) // final.terms.games_a_table
        elif player in awaited and not open_games:
            since = counted_absent_from(outages, seen_at, silence)
            if charge := max(0, now - max(since, competition.tended_at)):
                charges.append((final.ladder, player, charge))
            if now > since and away_ms + charge >= 1000 * competition.grace_seconds:
                out_of_grace.add(player)
    sql = "UPDATE finalists SET away_ms = away_ms + $3 WHERE ladder = $1 AND player = $2"
    await connection.executemany(sql, charges)
    return room, out_of_grace


async def _deal(connection: Connection, final: Final, bouts: list[Bout], now: int) -> list[str]:
    appends, listed = [], []
    for pair, number, absent in bouts:
        setups = final.setups(pair, number, walkover=bool(absent))
        listed += [(setup.id, pair, number) for setup in setups]
        if absent:
            shared_secret = new_secret()
            appends += [_walkover(setup, absent, shared_secret, now) for setup in setups]
        else:
            appends += appends_to_create_bout(setups, now)
    await log.write(connection, appends)
    await final_games.add(connection, final.ladder, listed)
    await ladders.mark_pages_changed(connection, final.ladder)
    return [topic for append in appends for topic in append.wakes]


def _walkover(setup: Setup, absent: tuple[str, ...], secret: str, now: int) -> log.Append:
    """End a game as it is created, so that it has a signed log and gives nobody a turn."""
    create = Create(setup, secret, new_secret(), at=now)
    draft = Draft(GAMES, setup.id, None, create, GAMES.decide(None, create))
    draft.follow_with(Abandon(setup.seats_of(absent[0])[0] if len(absent) == 1 else None, at=now))
    return draft.finish()[0]


async def _freeze(connection: Connection, final: Final, now: int) -> None:
    results = await final_games.results(connection, final.ladder, pin=True)
    # A ruling may just have reopened or cancelled a game.
    if sum(each.times for each in results) != final.games * len(final.pairs):
        return
    places = msgspec.json.encode(final_table(final.finalists, results)).decode()
    sql = "UPDATE competitions SET frozen = $2, frozen_at = $3 WHERE ladder = $1"
    await connection.execute(sql, final.ladder, places, now)
    sql = "UPDATE ladders SET status = 'closed', changes = changes + 1 WHERE id = $1"
    await connection.execute(sql, final.ladder)
