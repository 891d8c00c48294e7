"""A season's nights, played here or imported, in the order in which they were played."""

import datetime as dt
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from meldhall_engine.refusals import NotFound
from meldhall_engine.season.imported_night import USABLE_FIGURES, ImportedNight
from meldhall_engine.season.night import NightScores, PersonOf, PlayedGame
from meldhall_engine.tournament import ChangeTerms
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.seasons import hosting
from meldhall_service.seasons.hosting import Season
from meldhall_service.store.ids import could_be_id
from meldhall_service.store.paging import Page, Window
from meldhall_service.tournaments import directing

NightStatus = Literal["counted", "open", "running", "cancelled", "other_figures"]

_PLAYED = """
    SELECT id, (SELECT text FROM texts WHERE id = name) AS title, date, status, scores
    FROM season_nights JOIN tournaments USING (id) WHERE season = $1 ORDER BY date, number
"""
_IMPORTED = "SELECT id, name, date, night FROM imported_nights WHERE season = $1 ORDER BY place"
_LOOSE = """
    SELECT id, (SELECT text FROM texts WHERE id = name), date FROM tournaments
    WHERE ($2 OR director = $1)
        AND NOT EXISTS (SELECT FROM season_nights WHERE id = tournaments.id AND season IS NOT NULL)
        AND id NOT IN (SELECT unnest(playoffs) FROM seasons)
    ORDER BY date DESC, number DESC OFFSET $3 LIMIT $4
"""
_GAMES = "SELECT id, games FROM season_nights WHERE season = $1 AND players && $2"

_decode_scores = msgspec.json.Decoder(NightScores).decode
_decode_imported = msgspec.json.Decoder(ImportedNight).decode
_decode_games = msgspec.json.Decoder(list[PlayedGame]).decode


class Night(Struct, frozen=True):
    """A tournament counts once it is over. One that ended with nothing played is `cancelled`.

    An `imported` night has `other_figures` if the season is now ranked by something that its
    spreadsheet did not record. Its `date` is null unless its heading gave one.
    """

    id: str
    name: str
    date: dt.date | None
    imported: bool
    status: NightStatus
    in_dispute: bool = False


class AddableTournament(NamedTuple):
    id: str
    name: str
    date: dt.date


class SeasonNights(NamedTuple):
    """All of a season's nights, with their scores.

    `scores` has the nights that count, by id. `unit` is 10 where the club writes in tens.
    """

    listed: list[Night]
    scores: dict[str, NightScores]
    imported: dict[str, ImportedNight]
    unit: int


async def load(ctx: AppContext, season: Season, person_of: PersonOf) -> SeasonNights:
    played, scores = [], {}
    for id_, name, date, status, stored in await ctx.db.fetch(_PLAYED, season.id):
        if stored:
            scores[id_] = _decode_scores(stored).merged(person_of)
        over: NightStatus = "counted" if stored else "cancelled"
        night_status = over if status == "finished" else status
        in_dispute = id_ in scores and scores[id_].in_dispute
        played.append(Night(id_, name, date, False, night_status, in_dispute))
    unit = next((each.unit for each in scores.values()), 1)

    earlier, imported = [], {}
    for id_, name, date, stored in await ctx.db.fetch(_IMPORTED, season.id):
        night = imported[id_] = _decode_imported(stored)
        if counts := night.figures in USABLE_FIGURES[season.rank_by]:
            scores[id_] = night.scores(person_of, unit)
        earlier.append(Night(id_, name, date, True, "counted" if counts else "other_figures"))

    listed = earlier + played
    if all(night.date for night in listed):
        listed.sort(key=lambda night: night.date or dt.date.min)
    in_order = {night.id: scores[night.id] for night in listed if night.id in scores}
    return SeasonNights(listed, in_order, imported, unit)


async def games_of_nights_attended(
    ctx: AppContext, season: Season, records: list[str]
) -> dict[str, list[PlayedGame]]:
    """Return, by night, all the games of the nights on which any of these players came."""
    rows = await ctx.db.fetch(_GAMES, season.id, records)
    return {id_: _decode_games(games) for id_, games in rows}


async def addable_tournaments(
    ctx: AppContext, caller: Caller, window: Window
) -> Page[AddableTournament]:
    """List the caller's tournaments that are in no season and are no playoff, latest first."""
    rows = await ctx.db.fetch(_LOOSE, caller.id, caller.is_admin, window.offset, window.limit + 1)
    return window.of_rows(
        rows, lambda _: window.offset + window.limit, lambda r: AddableTournament(*r)
    )


async def remove(ctx: AppContext, caller: Caller, season_id: str, night: str) -> None:
    """Take a night out of a season. An imported one is deleted, and a tournament only leaves."""
    await hosting.get_as_director(ctx, caller, season_id)
    sql = "SELECT true FROM season_nights WHERE season = $1 AND id = $2"
    if could_be_id(night) and await ctx.db.fetchval(sql, season_id, night):
        await directing.execute(ctx, caller, night, ChangeTerms({"season": None}))
        return
    sql = "DELETE FROM imported_nights WHERE season = $1 AND id = $2 RETURNING true"
    if not (could_be_id(night) and await ctx.db.fetchval(sql, season_id, night)):
        raise NotFound("unknown_night", f"This season has no night {night[:64]!r}.")
