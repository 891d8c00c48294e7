"""A member's season: their place in it, their nights, their best games and their partners."""

from typing import NamedTuple

from meldhall_engine.season.member import (
    OwnGame,
    PartnerRecord,
    best_games,
    own_games,
    partner_records,
)
from meldhall_engine.season.standings import SeasonRow
from meldhall_service.accounts import merges, players
from meldhall_service.runtime.context import AppContext
from meldhall_service.seasons import hosting, nights
from meldhall_service.seasons.hosting import Season
from meldhall_service.seasons.standings import SeasonTable, season_table

_BEST_GAMES = 5


class MemberSeason(NamedTuple):
    """One member's part in a season.

    `row` is None if none of their nights counts. `names` has their partners'.
    """

    seasons: list[Season]
    table: SeasonTable
    row: SeasonRow | None
    best_games: list[OwnGame]
    partners: list[PartnerRecord]
    names: dict[str, str]


async def member_season(ctx: AppContext, player: str, chosen: str | None) -> MemberSeason | None:
    """Return the chosen one of a player's seasons, or else their newest, if they have any."""
    merged = await merges.load(ctx.db)
    person = merged.person(player)
    records = list(merged.records(person))
    if not (seasons := await hosting.list_played_in(ctx, records)):
        return None
    season = next((each for each in seasons if each.id == chosen), seasons[0])
    table = await season_table(ctx, season.id, "players")
    row = next((each.row for each in table.rows if each.row.team == (person,)), None)
    by_night = await nights.games_of_nights_attended(ctx, season, records)
    played = ((night, game) for night in table.nights.scores for game in by_night.get(night, ()))
    games = list(own_games(played, person, merged.person))
    partners = partner_records(games)
    people = await players.find(ctx, (each.partner for each in partners))
    names = {id_: each.name for id_, each in people.items()}
    return MemberSeason(seasons, table, row, best_games(games, _BEST_GAMES), partners, names)
