"""Changing a tournament's terms after it has been created."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from meldhall_engine.tournament import ChangeTerms
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.store import texts
from meldhall_service.store.database import Write
from meldhall_service.store.request_keys import RequestKey, run_once
from meldhall_service.tournaments.directing import check_pool_and_season, execute, load_as_director
from meldhall_service.tournaments.names import name_of_tournament


async def change(
    ctx: AppContext,
    caller: Caller,
    key: RequestKey | None,
    tournament_id: str,
    *,
    name: str | None = None,
    stage: dict[str, Any] | None = None,
    **terms: Any,
) -> None:
    """Change these fields of `Setup`, and these options of the `stage` in play or of the first."""
    tournament = await load_as_director(ctx, caller, tournament_id)
    writes: list[Write] = []
    if name is not None and texts.clean_name(name) != await name_of_tournament(ctx, tournament):
        terms["name"], keep_name = texts.reference_and_write(texts.clean_name(name), [])
        writes.append(keep_name)
    await check_pool_and_season(ctx, caller, replace(tournament.setup, **terms), tournament.setup)
    act = partial(execute, ctx, caller, tournament_id, ChangeTerms(terms, stage or {}), *writes)
    await run_once(ctx.db, key, tournament_id, act)
