"""Correcting an imported night by hand, so that its spreadsheet need not be kept."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from meldhall_engine.refusals import Conflict, Invalid, NotFound
from meldhall_engine.season.imported_night import Figures, ImportedNight
from meldhall_engine.season.night import Team
from meldhall_service.accounts import merges, players
from meldhall_service.runtime.callers import Caller
from meldhall_service.runtime.context import AppContext
from meldhall_service.seasons import hosting
from meldhall_service.store.database import Connection, DbPool
from meldhall_service.store.ids import could_be_id


class NightLine(NamedTuple):
    team: Team
    name: str
    figure: float


class NightToCorrect(NamedTuple):
    id: str
    name: str
    figures: Figures
    lines: list[NightLine]


async def get(ctx: AppContext, caller: Caller, season_id: str, night_id: str) -> NightToCorrect:
    """Return an imported night, with its lines in order of name."""
    await hosting.get_as_director(ctx, caller, season_id)
    name, night = await _load(ctx.db, season_id, night_id)
    person = (await merges.load(ctx.db)).person
    people = await players.find(ctx, map(person, night.players))
    lines = [
        NightLine(team, " & ".join(people[person(id_)].name for id_ in team), figure)
        for team, figure in night.rows
    ]
    lines.sort(key=lambda line: line.name.casefold())
    return NightToCorrect(night_id, name, night.figures, lines)


async def correct(
    ctx: AppContext,
    caller: Caller,
    season_id: str,
    night_id: str,
    changes: Mapping[Team, float | None],
    added: Mapping[Team, float],
) -> None:
    """Change some lines and add others. A line that is changed to None is taken out."""
    await hosting.get_as_director(ctx, caller, season_id)
    newcomers = [id_ for team in added for id_ in team]
    people, person = await players.find_unerased(ctx, newcomers), (await merges.load(ctx.db)).person
    async with ctx.db.acquire() as connection, connection.transaction():
        # This waits for an import that is being saved, and has one that is being read start again.
        await connection.execute(
            "UPDATE seasons SET imports = imports + 1 WHERE id = $1", season_id
        )
        _, night = await _load(connection, season_id, night_id)
        changed = ((team, changes.get(team, figure)) for team, figure in night.rows)
        rows = {team: figure for team, figure in changed if figure is not None}
        here = {person(id_) for team in rows for id_ in team}
        for id_ in newcomers:
            if person(id_) in here:
                raise Conflict(
                    "repeated", f"{people[id_].name} has a figure for this night already."
                )
            here.add(person(id_))
        if not here:
            raise Invalid(
                "no_figures", "That leaves nobody. Take the night out of the season instead."
            )
        night = ImportedNight(night.figures, (*rows.items(), *added.items()))
        sql = "UPDATE imported_nights SET (players, night) = ($2, $3) WHERE id = $1"
        await connection.execute(sql, night_id, night.players, msgspec.json.encode(night).decode())


async def _load(
    db: DbPool | Connection, season_id: str, night_id: str
) -> tuple[str, ImportedNight]:
    sql = "SELECT name, night FROM imported_nights WHERE season = $1 AND id = $2"
    if not (could_be_id(night_id) and (row := await db.fetchrow(sql, season_id, night_id))):
        raise NotFound("unknown_night", f"This season has no imported night {night_id[:64]!r}.")
    return row["name"], msgspec.json.decode(row["night"], type=ImportedNight)
