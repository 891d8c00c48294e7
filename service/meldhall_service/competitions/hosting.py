"""Creating a competition, reading its terms, and moving its deadline."""

from datetime import datetime
from functools import partial
from typing import NamedTuple

from meldhall_engine.competition.timing import deadline_after_outages
from meldhall_engine.ladder.terms import Terms
from meldhall_engine.refusals import Conflict, Invalid, NotFound
from meldhall_service.ladders import hosting as ladders
from meldhall_service.ladders.hosting import Ladder
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.database import Connection, DbPool, Write, commit
from meldhall_service.store.request_keys import RequestKey, run_once

GAMES, MOST_GAMES = 40, 1000
GRACE_SECONDS, MOST_GRACE_SECONDS = 300, 86_400

_FURTHEST_DAYS = 3650
_INSERT = """
    INSERT INTO competitions (ladder, games, grace_seconds, open, deadline, deadline_set_at)
    VALUES ($1, $2, $3, $4, $5, $6)
"""


class CompetitionTerms(NamedTuple):
    """What a host chooses beyond the ladder's own terms."""

    games: int
    grace_seconds: int
    open: bool
    deadline: datetime


class CompetitionRow(NamedTuple):
    """A competition's row. `frozen` is its final's places, as JSON."""

    games: int
    grace_seconds: int
    open: bool
    deadline: int
    deadline_set_at: int
    final_began_at: int | None
    tended_at: int
    frozen_at: int | None
    frozen: str | None


async def create(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    name: str,
    terms: Terms,
    competition: CompetitionTerms,
) -> str:
    id_, insert_ladder = ladders.prepare_new_ladder(caller, name, terms)
    if competition.games % terms.games_a_table:
        raise Invalid("odd_games", "Each deal is played twice, so give an even number of games.")
    games, grace, is_open, deadline = competition
    insert = Write(_INSERT, (id_, games, grace, is_open, _checked(ctx, deadline), ctx.now()))
    return await run_once(ctx.db, key, id_, partial(commit, ctx.db, insert_ladder, insert))


async def load_row(database: DbPool | Connection, ladder: Ladder) -> CompetitionRow:
    sql = f"SELECT {', '.join(CompetitionRow._fields)} FROM competitions WHERE ladder = $1"
    row = await database.fetchrow(sql, ladder.id)
    if row is None:
        raise NotFound("not_a_competition", "This ladder has no deadline and no final.")
    return CompetitionRow(*row)


async def deadline_of(ctx: AppContext, competition: CompetitionRow) -> int:
    """The deadline as it stands, after any outages; or when the final did begin."""
    if competition.final_began_at is not None:
        return competition.final_began_at
    _, outages = await ctx.heartbeat.reading_since(competition.deadline_set_at)
    return deadline_after_outages(outages, competition.deadline, competition.deadline_set_at)


async def move_deadline(ctx: AppContext, caller: Caller, id_: str, deadline: datetime) -> None:
    async with ladders.locked(ctx, id_) as (connection, ladder):
        ladders.check_director(caller, ladder)
        await check_final_not_begun(connection, ladder)
        sql = "UPDATE competitions SET deadline = $2, deadline_set_at = $3 WHERE ladder = $1"
        await connection.execute(sql, id_, _checked(ctx, deadline), ctx.now())


async def check_final_not_begun(connection: Connection, ladder: Ladder) -> None:
    if (await load_row(connection, ladder)).final_began_at is not None:
        raise Conflict("past_deadline", "The deadline has passed, and the final's field is fixed.")
    ladders.check_not_closed(ladder)


def _checked(ctx: AppContext, moment: datetime) -> int:
    """Return a deadline in milliseconds, or refuse it."""
    deadline = round(moment.timestamp() * 1000)
    if deadline <= ctx.now():
        raise Invalid("bad_deadline", "That deadline has passed. Check its date and time zone.")
    if deadline > ctx.now() + _FURTHEST_DAYS * 86_400_000:
        raise Invalid("bad_deadline", "That deadline is over ten years away. Check its year.")
    return deadline
