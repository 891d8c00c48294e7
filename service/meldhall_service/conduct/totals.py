"""Running totals of conduct, for each player and for everybody.

A trigger notes each change to `conduct` in `conduct_changes`, and a loop adds those to the totals.
A reader adds in those that still wait, so its figures are always up to date.
"""

import logging
from collections.abc import Collection

from meldhall_engine.audit.conduct import Fault, FaultCount
from meldhall_service.runtime.context import AppContext
from meldhall_service.store.database import DATABASE_DOWN, DbPool

Tallies = dict[Fault, FaultCount]

_SECONDS_BETWEEN = 5
_SUMS = "sum(faults)::bigint, sum(chances)::bigint, sum(occasions)::bigint"
_BY_PLAYER_AND_FOR_ALL = f"""
    SELECT coalesce(player, ''), fault, {_SUMS} FROM tallies
    GROUP BY GROUPING SETS ((player, fault), (fault))
"""
# One slip can be ruled on in several disputes, so rulings count once a game. See `for_ruling`.
ADD_UP_AFRESH = f"""
    WITH tallies AS (
        SELECT player, fault, faults, chances, occasions
        FROM {{schema}}.conduct WHERE fault <> 'rulings'
        UNION ALL
        SELECT player, fault, least(max(faults), 1), sum(chances), least(max(faults), 1)
        FROM {{schema}}.conduct WHERE fault = 'rulings'
        GROUP BY player, fault, split_part(source, ' ', 1)
    )
    INSERT INTO {{schema}}.conduct_totals {_BY_PLAYER_AND_FOR_ALL}
"""
_ADD_CHANGES = f"""
    WITH tallies AS (
        DELETE FROM conduct_changes WHERE (SELECT pg_try_advisory_xact_lock(hashtext('conduct')))
        RETURNING *
    )
    INSERT INTO conduct_totals AS total {_BY_PLAYER_AND_FOR_ALL}
    ON CONFLICT (player, fault) DO UPDATE SET
        faults = total.faults + excluded.faults,
        chances = total.chances + excluded.chances,
        occasions = total.occasions + excluded.occasions
"""
_OWN_AND_EVERYBODYS = f"""
    SELECT player <> '', fault, {_SUMS} FROM (
        SELECT * FROM conduct_totals WHERE player = ANY($1::text[] || ''::text)
        UNION ALL SELECT * FROM conduct_changes WHERE player = ANY($1)
        UNION ALL SELECT '', fault, faults, chances, occasions FROM conduct_changes
    ) AS tallies GROUP BY 1, 2
"""

_log = logging.getLogger(__name__)


async def own_and_everybodys(db: DbPool, records: Collection[str]) -> tuple[Tallies, Tallies]:
    """The tallies of one person's records together, and those of all players, at one moment."""
    rows = await db.fetch(_OWN_AND_EVERYBODYS, records)
    own = {fault: FaultCount(*sums) for is_own, fault, *sums in rows if is_own}
    return own, {fault: FaultCount(*sums) for is_own, fault, *sums in rows if not is_own}


async def add_changes(db: DbPool) -> None:
    """Bring the totals up to date, unless another worker is doing so."""
    await db.execute(_ADD_CHANGES)


async def keep_totals_up_to_date(ctx: AppContext) -> None:
    with ctx.wakeups.listen("conduct totals") as stopping:
        while not ctx.wakeups.closed:
            await stopping.wait(_SECONDS_BETWEEN)
            try:
                if not ctx.wakeups.closed:
                    await add_changes(ctx.db)
            except Exception as error:
                if not isinstance(error, DATABASE_DOWN):
                    _log.error("Adding up conduct failed, and will be retried.", exc_info=error)
