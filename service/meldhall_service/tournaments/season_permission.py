"""Who may put a tournament into a season."""

from meldhall_engine.refusals import Forbidden, NotFound
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.ids import could_be_id

# A condition on `seasons`, given the caller's id and whether they are the administrator.
MAY_ADD = """($2 OR seasons.director = $1 OR EXISTS (
    SELECT FROM season_nights WHERE season = seasons.id AND $1 = ANY(directors)
))"""


async def check_may_add(ctx: AppContext, caller: Caller, season: str) -> None:
    """Refuse all but the season's director, and those who already direct one of its nights."""
    sql, may = f"SELECT {MAY_ADD} FROM seasons WHERE id = $3", None
    if could_be_id(season):
        may = await ctx.db.fetchval(sql, caller.id, caller.is_admin, season)
    if may is None:
        raise NotFound("unknown_season", f"There is no season {season[:64]!r}.")
    if not may:
        detail = "Only the season's director, or a director of one of its nights, adds a night."
        raise Forbidden("not_director", detail)
