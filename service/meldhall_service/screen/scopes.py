"""Whose games are screened, and who may ask."""

from typing import NamedTuple

from meldhall_engine.refusals import Forbidden
from meldhall_service.accounts import merges, players
from meldhall_service.ladders import hosting
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.tournaments.directing import is_director
from meldhall_service.tournaments.names import name_of_tournament


class Scope(NamedTuple):
    """The games that one screen covers.

    `condition` picks rows of `games`, given `ids` as $1. A `player` narrows the lines shown.
    """

    name: str
    condition: str
    ids: list[str]
    player: str | None = None


async def of_tournament(ctx: AppContext, caller: Caller, tournament_id: str) -> Scope:
    tournament = (await ctx.tournaments.load(tournament_id)).state
    if not is_director(caller, tournament):
        raise Forbidden("not_director", "The screen is for the tournament's directors.")
    games = [leg.id for match in tournament.matches.values() for leg in match.legs]
    return Scope(await name_of_tournament(ctx, tournament), "games.id = ANY($1)", games)


async def of_ladder(ctx: AppContext, caller: Caller, ladder_id: str) -> Scope:
    ladder = await hosting.get(ctx.db, ladder_id)
    if not caller.is_in_charge(ladder.director):
        raise Forbidden("not_director", "The screen is for the ladder's director.")
    on_it = "games.id IN (SELECT id FROM ladder_games WHERE ladder = ANY($1))"
    return Scope(ladder.name, on_it, [ladder.id])


async def of_player(ctx: AppContext, caller: Caller, player_id: str) -> Scope:
    if not caller.director:
        raise Forbidden("not_director", "The screen is for directors.")
    player = await players.get(ctx, player_id)
    records = (await merges.load(ctx.db)).records(player.id)
    # Each seat has an index of its own.
    seated = " OR ".join(f"players[{seat}] = ANY($1)" for seat in range(1, 5))
    return Scope(player.name, seated, records, records[0])
