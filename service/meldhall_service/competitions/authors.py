"""A competition's authors: admitting and removing them, and the bot that plays for each."""

from meldhall_engine.competition.finalists import Candidate, choose_finalists
from meldhall_engine.game.setup import is_house
from meldhall_engine.ladder.ranking import ranks
from meldhall_engine.ladder.standings import Standings
from meldhall_engine.refusals import Conflict, Invalid, NotFound
from meldhall_service.accounts import players
from meldhall_service.competitions import hosting
from meldhall_service.ladders import admission, reports
from meldhall_service.ladders import hosting as ladders
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.database import Connection, DbPool

# Two records that were merged are one author.
_CANDIDATES = """
    SELECT bot.id, coalesce(account.merged_into, account.id), nominee IS NOT DISTINCT FROM bot.id,
        games_at_once = 0, seen_at
    FROM ladder_entries AS entry JOIN players AS bot ON bot.id = player
    JOIN competition_authors AS authors
        ON (authors.ladder, author) = (entry.ladder, coalesce(bot.owner, bot.id))
    JOIN players AS account ON account.id = author
    WHERE entry.ladder = $1 AND standing = 'admitted' AND NOT bot.erased
"""
_TAKE_OFF_BOTS = """
    UPDATE ladder_entries SET games_at_once = 0 FROM players
    WHERE ladder = $1 AND id = player AND coalesce(owner, id) = $2
"""


async def admit(ctx: AppContext, caller: Caller, ladder_id: str, player: str) -> None:
    """Let an author enter bots. A bot stands for its owner."""
    ladders.check_director(caller, await ladders.get(ctx.db, ladder_id))
    author = admission.author_of((await players.find_unerased(ctx, [player]))[player])
    if is_house(author):
        raise Invalid("house_bot", "A house bot is no author, and plays no final.")
    async with ladders.locked(ctx, ladder_id) as (connection, ladder):
        await hosting.check_final_not_begun(connection, ladder)
        await admission.admit(connection, ladder_id, author)


async def remove(ctx: AppContext, caller: Caller, ladder_id: str, player: str) -> None:
    """Take an author and their bots out. One who withdrew of their own accord may come back."""
    by_host = caller.is_in_charge((await ladders.get(ctx.db, ladder_id)).director)
    author = admission.author_of(await players.get(ctx, player))
    if not by_host:
        await players.check_may_manage(ctx, caller, author)
    sql = """
        UPDATE competition_authors
        SET standing = CASE WHEN $3 OR standing = 'removed' THEN 'removed' ELSE 'withdrawn' END
        WHERE ladder = $1 AND author = $2 RETURNING true
    """
    async with ladders.locked(ctx, ladder_id) as (connection, ladder):
        await hosting.check_final_not_begun(connection, ladder)
        if not await connection.fetchval(sql, ladder_id, author, by_host):
            raise NotFound("unknown_author", f"{author} is not an author in this competition.")
        await connection.execute(_TAKE_OFF_BOTS, ladder_id, author)


async def nominate(ctx: AppContext, caller: Caller, ladder_id: str, player: str) -> None:
    """Choose the bot that plays the final for its author, in place of any chosen before."""
    author = admission.author_of(await players.check_may_manage(ctx, caller, player))
    await players.find_unerased(ctx, [player])
    entered = "SELECT true FROM ladder_entries WHERE ladder = $1 AND player = $2"
    sql = """
        UPDATE competition_authors SET nominee = $3
        WHERE ladder = $1 AND author = $2 AND standing = 'admitted' RETURNING true
    """
    async with ladders.locked(ctx, ladder_id) as (connection, ladder):
        await hosting.check_final_not_begun(connection, ladder)
        if not await connection.fetchval(entered, ladder_id, player):
            raise reports.not_entered_refusal(player)
        if not await connection.fetchval(sql, ladder_id, author, player):
            raise Conflict("not_admitted", "You are out of this competition. Enter the bot again.")


async def provisional_finalists(
    database: DbPool | Connection, ladder_id: str, standings: Standings
) -> dict[str, Candidate]:
    """The bot that would play the final for each author, if it began now."""
    places = {player: place for place, player in enumerate(ranks(standings))}
    return choose_finalists(
        Candidate(bot, author, nominated, has_left, seen_at, places.get(bot, len(places)))
        for bot, author, nominated, has_left, seen_at in await database.fetch(
            _CANDIDATES, ladder_id
        )
    )
