"""How many games one account may have started and left open.

Tournaments and ladders start their own games, and have their own limits.
"""

from meldhall_engine.game import Setup
from meldhall_engine.refusals import Conflict
from meldhall_service.projections.game_list import IS_LIVE
from meldhall_service.runtime.bounded_cache import BoundedCache
from meldhall_service.runtime.callers import ADMIN, Account
from meldhall_service.runtime.context import AppContext, per_worker

MOST_OPEN = 100
MOST_OPEN_FOR_DIRECTORS = 1000

_FORGET_CLOSED = f"""
    DELETE FROM started_games WHERE account = $1
        AND NOT coalesce((SELECT {IS_LIVE} FROM games WHERE id = game), begins_by > $2)
"""
_ADD_IF_ROOM = """
    INSERT INTO started_games SELECT $2, $1, $3
    WHERE (SELECT count(*) FROM started_games WHERE account = $1 AND game <> $2) < $4
    ON CONFLICT (game) DO UPDATE SET account = $1 RETURNING true
"""


@per_worker
def _starters(ctx: AppContext) -> BoundedCache[Account]:
    """The account that started each game."""
    return BoundedCache()


async def reserve(ctx: AppContext, account: Account, game: str, begins_by: int) -> None:
    """Count a game that is about to begin against its account, or refuse it."""
    if account.id == ADMIN.id:
        return
    most = MOST_OPEN_FOR_DIRECTORS if account.first else MOST_OPEN
    async with ctx.db.acquire() as connection, connection.transaction():
        lock = "SELECT pg_advisory_xact_lock(hashtextextended('started_games ' || $1, 0))"
        await connection.execute(lock, account.id)
        await connection.execute(_FORGET_CLOSED, account.id, ctx.now())
        added = await connection.fetchval(_ADD_IF_ROOM, account.id, game, begins_by, most)
    if not added:
        raise Conflict(
            "too_many_games",
            f"You have started {most:,} games that are still open, counting your bots' and those"
            " that wait for players. Finish one or call one off, and then start another.",
        )


async def account_charged_for_bots(ctx: AppContext, setup: Setup) -> Account:
    """Whose share of the server a game's house bots use."""
    if organiser := setup.tournament or setup.ladder:
        return Account(organiser, first=True)

    async def find() -> Account:
        sql = """
            SELECT account, coalesce(director, false)
            FROM started_games LEFT JOIN players ON id = account WHERE game = $1
        """
        row = await ctx.db.fetchrow(sql, setup.id)
        return Account(*row) if row else ADMIN.account

    return await _starters(ctx).get(setup.id, find)
