"""Routes for who is in a tournament: entries, rosters, presence and substitutes."""

from typing import Annotated

from litestar import Response, delete, get, patch, post, put
from litestar.params import JSONBody, QueryParameter
from msgspec import UNSET, Meta, UnsetType

from meldhall_api.routes.import_parameters import IMPORT, SheetChoices
from meldhall_api.routes.shared import TOURNAMENT, Body, Created, Limit, Name, PlayerId, Preview
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PAGE, After, PathId, paging_window
from meldhall_api.web.responses import CSV, csv_file
from meldhall_engine.tournament import Amend, ChangeEntries, SetPresence, Substitute
from meldhall_engine.tournament.setup import MAX_KNOCKOUT_ENTRANTS, LastRound, Presence, Rounds
from meldhall_service.store.paging import Page
from meldhall_service.tournaments import (
    directing,
    entries,
    exports,
    regulars,
    reports,
    roster_import,
)
from meldhall_service.tournaments.regulars import Regular
from meldhall_service.tournaments.reports import EntrantView
from meldhall_service.tournaments.roster_import import RosterImport

_ENTRANT = f"{TOURNAMENT}/entrants/{{entrant:str}}"

TakeBack = Annotated[
    bool, QueryParameter(description="Lets this take back a round that the entrant is in.")
]
Place = Annotated[int, Meta(ge=1, le=MAX_KNOCKOUT_ENTRANTS)]


class NewEntrant(Body, kw_only=True):
    """One player or a partnership, as the format needs. One with a `table` never leaves it.

    A latecomer plays from the next round, or `from_round`. Players who had left come back.
    """

    players: Annotated[tuple[PlayerId, ...], Meta(min_length=1, max_length=2)]
    name: Name | None = None
    seed: Place | None = None
    table: Place | None = None
    from_round: Rounds | None = None


class Amendment(Body, kw_only=True):
    """What is left out stays as it is, and null takes it away."""

    seed: Place | UnsetType | None = UNSET
    table: Place | UnsetType | None = UNSET


class NewPresence(Body, kw_only=True):
    """Leaving gives up the match at the table, unless it is `after_match`.

    A director may instead give `after_round`, the last round that is theirs, past or to come.
    """

    presence: Presence
    after_match: bool = False
    after_round: LastRound | None = None


class Substitution(Body, kw_only=True):
    """It holds from `from_round`, past or to come; or else for each game called from now on."""

    leaving: PlayerId
    joining: PlayerId
    from_round: Rounds | None = None


@post(f"{TOURNAMENT}/entrants", keyed=True, problems=[403, 422])
async def add_entrant(
    request: ApiRequest, tournament: PathId, data: JSONBody[NewEntrant]
) -> Created:
    """Enter a player or a partnership, before the start or late."""
    entrant = await entries.enter(
        request.ctx,
        request.caller,
        await request.idempotency_key(),
        tournament,
        player_ids=data.players,
        name=data.name,
        seed=data.seed,
        table=data.table,
        from_round=data.from_round,
    )
    return Created(entrant)


@post(f"{TOURNAMENT}/roster", status_code=200, problems=[403, 409, 422], **IMPORT)
async def import_roster(
    request: ApiRequest, tournament: PathId, choices: SheetChoices, preview: Preview = False
) -> RosterImport:
    """Enter everybody in a CSV or xlsx file, or nobody. New names become new players."""
    return await roster_import.import_roster(
        request.ctx, request.caller, tournament, await request.body(), choices, preview=preview
    )


@get(f"{TOURNAMENT}/entrants", token="optional")
async def list_entrants(
    request: ApiRequest, tournament: PathId, after: After = None, limit: Limit = PAGE
) -> Page[EntrantView]:
    """Entrants, in order of entry."""
    return await reports.entrants(request.ctx, tournament, paging_window(after, limit))


@get(f"{TOURNAMENT}/regulars", problems=[403], costly=True)
async def list_regulars(
    request: ApiRequest, tournament: PathId, after: After = None, limit: Limit = PAGE
) -> Page[Regular]:
    """Who might be entered, with those who have come most often lately first."""
    return paging_window(after, limit).of(
        await regulars.list_for(request.ctx, request.caller, tournament)
    )


@get(f"{TOURNAMENT}/entrants.csv", token="optional", replies=[CSV])
async def export_entrants(request: ApiRequest, tournament: PathId) -> Response[bytes]:
    """The entrants, as a roster that can be imported."""
    return csv_file("entrants", await exports.roster(request.ctx, tournament))


@patch(_ENTRANT, problems=[403, 409])
async def amend_entrant(
    request: ApiRequest, tournament: PathId, entrant: PathId, data: JSONBody[Amendment]
) -> EntrantView:
    """Change an entrant's seed, or the table that they keep."""
    command = Amend(entrant, data.seed, data.table)
    await directing.execute_from_desk(request.ctx, request.caller, None, tournament, command)
    return await reports.entrant(request.ctx, tournament, entrant)


@delete(_ENTRANT, problems=[403, 409])
async def remove_entrant(
    request: ApiRequest, tournament: PathId, entrant: PathId, confirm: TakeBack = False
) -> None:
    """Remove an entrant who was added by mistake. Once their round has scores, withdraw them."""
    command = ChangeEntries(removing=(entrant,), confirm=confirm)
    await directing.execute_from_desk(request.ctx, request.caller, None, tournament, command)


@put(f"{_ENTRANT}/presence", problems=[403, 409, 422])
async def set_presence(
    request: ApiRequest, tournament: PathId, entrant: PathId, data: JSONBody[NewPresence]
) -> EntrantView:
    """Check in, withdraw, return, or mark a no-show. Players may do the first two themselves."""
    command = SetPresence(entrant, data.presence, data.after_match, data.after_round)
    await entries.set_presence(request.ctx, request.caller, tournament, command)
    return await reports.entrant(request.ctx, tournament, entrant)


@post(f"{_ENTRANT}/substitute", status_code=200, keyed=True, problems=[403])
async def substitute_player(
    request: ApiRequest, tournament: PathId, entrant: PathId, data: JSONBody[Substitution]
) -> EntrantView:
    """Put one player in another's place. The entrant keeps its score, and each their own rating."""
    command = Substitute(entrant, data.leaving, data.joining, data.from_round)
    await entries.substitute(
        request.ctx, request.caller, await request.idempotency_key(), tournament, command
    )
    return await reports.entrant(request.ctx, tournament, entrant)
