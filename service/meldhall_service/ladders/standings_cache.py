"""Each ladder's standings, fitted off the event loop and kept until there is another result."""

import asyncio
import time
from collections import defaultdict
from importlib import import_module
from typing import NamedTuple

from meldhall_engine.ladder.standings import Standings, standings
from meldhall_service.projections import ladder_games
from meldhall_service.runtime.context import AppContext, per_worker
from meldhall_service.store.database import DbPool

# A slower fit is kept for ten times as long as it took, which bounds its share of the server.
_QUICK_SECONDS = 0.25


class _Fit(NamedTuple):
    standings: Standings
    revision: int
    made_at: float
    took: float


class StandingsCache:
    def __init__(self, db: DbPool) -> None:
        self._db = db
        self._fits: dict[str, _Fit] = {}
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def may_lag(self, ladder: str) -> bool:
        """Whether a ladder's fit is so slow that `of` may give one from before the last result."""
        return ladder in self._fits and self._fits[ladder].took > _QUICK_SECONDS

    async def of(self, ladder: str, seconds_old: float = 0) -> Standings:
        """The standings of a ladder that exists, as they are now or were `seconds_old` ago."""
        asked_at = time.monotonic()
        async with self._turns[ladder]:
            if fit := self._fits.get(ladder):
                kept_for = 10 * fit.took if fit.took > _QUICK_SECONDS else 0
                if asked_at - fit.made_at < max(seconds_old, kept_for):
                    return fit.standings
            else:
                # Otherwise loading SciPy would count as the time that the first fit took.
                await asyncio.to_thread(import_module, "meldhall_engine.ladder.bradley_terry")
            began = time.monotonic()
            sql = "SELECT results_revision FROM ladders WHERE id = $1"
            revision = await self._db.fetchval(sql, ladder)
            if fit is None or fit.revision != revision:
                fitted = await asyncio.to_thread(
                    standings, await ladder_games.result_counts(self._db, ladder)
                )
                fit = self._fits[ladder] = _Fit(fitted, revision, began, time.monotonic() - began)
            return fit.standings


@per_worker
def standings_cache(ctx: AppContext) -> StandingsCache:
    return StandingsCache(ctx.db)
