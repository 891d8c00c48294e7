"""Bots joining and leaving a ladder."""

from meldhall_engine.ladder.terms import RUNG
from meldhall_engine.refusals import Conflict, Invalid
from meldhall_service.accounts import players
from meldhall_service.ladders import admission, hosting, reports
from meldhall_service.ladders.reports import LadderEntry
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext

MOST_GAMES_AT_ONCE = 64
# The fit takes time as the cube of this.
MOST_ENTRIES = 2048
# Or one author could fill a ladder.
MOST_OF_ONE_OWNER = 256


async def enter(
    ctx: AppContext, caller: Caller, ladder_id: str, player: str, games_at_once: int
) -> LadderEntry:
    """Enter a bot on a ladder, or change how many games it plays at once."""
    if player == RUNG:
        hosting.check_director(caller, await hosting.get(ctx.db, ladder_id))
        bot = await players.get(ctx, player)
    else:
        bot = await players.check_may_manage(ctx, caller, player)
    if bot.kind != "bot":
        advice = 'Add one with POST /v1/players and {"kind": "bot"}.'
        raise Invalid("not_a_bot", f"A ladder is for bots. {advice}")
    if bot.erased:
        raise Conflict("erased", "This bot has been erased, and could never make a move.")
    async with hosting.locked(ctx, ladder_id) as (connection, ladder):
        hosting.check_not_closed(ladder)
        if ladder.stage and player != RUNG:
            await admission.admit_on_entry(connection, caller, ladder, bot)
        if games_at_once < ladder.games_a_table:
            raise Invalid(
                "too_few_games",
                "This ladder plays both halves of a deal together. Ask for 2 games or more.",
            )
        others, owners = await connection.fetchval(
            """
            SELECT (count(*), count(*) FILTER (WHERE owner = $3))
            FROM ladder_entries JOIN players ON id = player WHERE ladder = $1 AND player <> $2
            """,
            ladder_id,
            player,
            bot.owner,
        )
        if others >= MOST_ENTRIES:
            raise Conflict("ladder_full", f"A ladder takes {MOST_ENTRIES:,} entries in all.")
        if owners >= MOST_OF_ONE_OWNER:
            raise Conflict("owners_limit", f"A ladder takes {MOST_OF_ONE_OWNER} bots of one owner.")
        await connection.execute(
            """
            INSERT INTO ladder_entries (ladder, player, games_at_once) VALUES ($1, $2, $3)
            ON CONFLICT (ladder, player) DO UPDATE SET games_at_once = $3
            """,
            ladder_id,
            player,
            games_at_once,
        )
    return await reports.entry(ctx, ladder_id, player)


async def leave(ctx: AppContext, caller: Caller, ladder_id: str, player: str) -> None:
    """Take a bot off a ladder.

    Its open games go on, and its results stay: they are part of the other bots' ratings.
    """
    if not caller.is_in_charge((await hosting.get(ctx.db, ladder_id)).director):
        await players.check_may_manage(ctx, caller, player)
    await players.get(ctx, player)
    async with hosting.locked(ctx, ladder_id) as (connection, _):
        sql = "UPDATE ladder_entries SET games_at_once = 0 WHERE ladder = $1 AND player = $2"
        if not await connection.fetchval(f"{sql} RETURNING true", ladder_id, player):
            raise reports.not_entered_refusal(player)
