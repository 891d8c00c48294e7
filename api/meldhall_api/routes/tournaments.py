"""Routes for creating, running and reading a tournament."""

import datetime
from typing import TYPE_CHECKING, Annotated, Any

from litestar import Response, get, patch, post
from litestar.params import JSONBody, QueryParameter
from msgspec import UNSET, Meta, UnsetType, defstruct
from msgspec.structs import asdict, fields

from meldhall_api.routes.rules import HouseRulesChoice, chosen_or_saved_rules
from meldhall_api.routes.shared import (
    TOURNAMENT,
    Body,
    Confirm,
    Created,
    Id,
    Limit,
    Name,
    PoolChoice,
    Written,
)
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PAGE, After, PathId, WhichStage, paging_window
from meldhall_api.web.responses import CSV, csv_file
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.setup import Enforcement
from meldhall_engine.refusals import Invalid
from meldhall_engine.rulings import DisputeTerms
from meldhall_engine.tournament import Command, End, SetPaused, Stage, UndoRound
from meldhall_engine.tournament.setup import (
    MAX_KNOCKOUT_ENTRANTS,
    MAX_STAGES,
    LastRound,
    PlayMode,
    Rounds,
    Seeding,
)
from meldhall_service.store.paging import Page
from meldhall_service.tournaments import (
    directing,
    exports,
    history,
    listing,
    repeating,
    reports,
    terms,
)
from meldhall_service.tournaments.history import LogEntry
from meldhall_service.tournaments.reports import StandingView, TournamentSummary, TournamentView

ClubDay = Annotated[
    datetime.date,
    Meta(description="The club's own day. With none, it is the day on which it is started."),
]
Archived = Annotated[bool, QueryParameter(description="List those that are archived, instead.")]


class NewTournament(Stage, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Give `stages`; or for just one, give its `format`, `rounds` and the like beside `name`."""

    name: Name
    date: ClubDay | None = None
    season: Annotated[Id | None, Meta(description="The season in which it counts.")] = None
    rules: HouseRulesChoice = "standard"
    play: PlayMode = "online"
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1, max_length=MAX_STAGES)] | None = None
    seeding: Seeding = "manual"
    tables: Annotated[int, Meta(ge=1, le=MAX_KNOCKOUT_ENTRANTS)] | None = None
    check_in: Annotated[bool, Meta(description="Only those checked in are drawn.")] = False
    pause_between_rounds: bool = False
    hold_clock: Annotated[
        bool, Meta(description="A timed round is seated, and its clock waits for `resume`.")
    ] = False
    hide_standings: Annotated[
        bool, Meta(description="With real cards: only the desk sees the standings until the end.")
    ] = False
    enforcement: Enforcement = "strict"
    clock: TimeControl = TimeControl()
    rated: bool = True
    pool: PoolChoice | None = None
    disputes: DisputeTerms = DisputeTerms()


if TYPE_CHECKING:
    TermChanges = Body
else:
    TermChanges = defstruct(
        "TermChanges",
        [
            *((each.name, each.type | UnsetType, UNSET) for each in fields(NewTournament)),
            ("archived", bool | UnsetType, UNSET),
        ],
        bases=(Body,),
        namespace={"__doc__": "Any fields of a new tournament. What is left out stays as it is."},
    )


class Repeat(Body, kw_only=True):
    """With no `name` it keeps the old one, with any number such as `Week 3` counted on."""

    name: Name | None = None
    date: ClubDay | None = None


class Undo(Body, kw_only=True):
    round: Rounds
    confirm: Confirm = False


class EarlyEnd(Body, kw_only=True):
    """The rounds past `after_round` are left out of the standings."""

    after_round: LastRound | None = None


class TieChoice(Body, kw_only=True):
    """The `entrants` who go on, of those who are level; or `lots`, to have them drawn."""

    entrants: Annotated[tuple[Id, ...], Meta(max_length=MAX_KNOCKOUT_ENTRANTS)] = ()
    lots: bool = False


@post("/v1/tournaments", keyed=True, problems=[403, 404, 422])
async def create_tournament(request: ApiRequest, data: JSONBody[NewTournament]) -> Created:
    """Create a tournament, with the caller as its director."""
    chosen = asdict(data)
    only = Stage(**_pop_stage_options(chosen))
    if data.stages and only not in (Stage(), Stage(format=data.stages[0].format)):
        raise _options_beside_stages()
    chosen = await _as_setup_fields(request, chosen | {"stages": data.stages or (only,)})
    key = await request.idempotency_key()
    return Created(await directing.create(request.ctx, request.caller, key, **chosen))


def _pop_stage_options(given: dict[str, Any]) -> dict[str, Any]:
    return {option: given.pop(option) for option in Stage.__struct_fields__ if option in given}


def _options_beside_stages() -> Invalid:
    return Invalid("wrong_stages", "With `stages`, a format and its options go in each stage.")


async def _as_setup_fields(request: ApiRequest, given: dict[str, Any]) -> dict[str, Any]:
    """Convert those of a body's fields that `Setup` holds in another form."""
    if "rules" in given:
        given["rules"] = await chosen_or_saved_rules(request.ctx, given["rules"])
    return given


@get("/v1/tournaments", token="optional")
async def list_tournaments(
    request: ApiRequest, archived: Archived = False, after: After = None, limit: Limit = PAGE
) -> Page[TournamentSummary]:
    """Tournaments, newest first."""
    return await listing.list_by_creation(
        request.ctx, paging_window(after, limit), archived=archived
    )


@get(TOURNAMENT, token="optional")
async def get_tournament(request: ApiRequest, tournament: PathId) -> TournamentView:
    """One tournament: its terms, and how far it has got."""
    return await reports.tournament_view(request.ctx, tournament, request.viewer)


@patch(TOURNAMENT, problems=[403, 409, 422])
async def change_tournament(
    request: ApiRequest, tournament: PathId, data: JSONBody[TermChanges]
) -> TournamentView:
    """Change any terms before the start. After it, the name, date and rounds can still change.

    `format`, `rounds` and the like are those of the stage in play, or of the first. `archived`
    takes the tournament out of lists, and changes no result.
    """
    given = {name: value for name, value in asdict(data).items() if value is not UNSET}
    stage = _pop_stage_options(given)
    if given.get("stages") is None:
        given.pop("stages", None)
    elif stage:
        raise _options_beside_stages()
    given = await _as_setup_fields(request, given)
    await terms.change(request.ctx, request.caller, None, tournament, stage=stage, **given)
    return await reports.tournament_view(request.ctx, tournament, request.viewer)


@post(f"{TOURNAMENT}/again", keyed=True, problems=[403, 422])
async def run_tournament_again(
    request: ApiRequest, tournament: PathId, data: JSONBody[Repeat | None] = None
) -> Created:
    """Create a tournament with the same terms, director and volunteers, and nobody entered."""
    given, key = data or Repeat(), await request.idempotency_key()
    copy = await repeating.run_again(
        request.ctx, request.caller, key, tournament, name=given.name, date=given.date
    )
    return Created(copy)


@post(f"{TOURNAMENT}/start", status_code=200, keyed=True, problems=[403])
async def start_tournament(request: ApiRequest, tournament: PathId) -> TournamentView:
    """Seed the field and call the first round. Each later one is called when its time comes."""
    await directing.start(request.ctx, request.caller, await request.idempotency_key(), tournament)
    return await reports.tournament_view(request.ctx, tournament, request.viewer)


@post(f"{TOURNAMENT}/pause", status_code=200, keyed=True, problems=[403])
async def pause_tournament(request: ApiRequest, tournament: PathId) -> TournamentView:
    """Stop the clocks and call no more matches. Scores can still be entered."""
    return await run_director_command(request, tournament, SetPaused(True))


@post(f"{TOURNAMENT}/resume", status_code=200, keyed=True, problems=[403])
async def resume_tournament(request: ApiRequest, tournament: PathId) -> TournamentView:
    """Go on after a pause or an early end, or start the round that waits for the director."""
    return await run_director_command(request, tournament, SetPaused(False))


@post(f"{TOURNAMENT}/end", status_code=200, keyed=True, problems=[403])
async def end_tournament(
    request: ApiRequest, tournament: PathId, data: JSONBody[EarlyEnd | None] = None
) -> TournamentView:
    """End early. Decided matches stand, and a round with no result counts for nothing.

    In a round that is part played, each unfinished table scores a draw and its own average.
    """
    return await run_director_command(request, tournament, End(data.after_round if data else None))


@post(f"{TOURNAMENT}/tie", status_code=200, keyed=True, problems=[403, 422])
async def break_tie(
    request: ApiRequest, tournament: PathId, data: JSONBody[TieChoice]
) -> TournamentView:
    """Say who goes on to the next stage, when its last places are level."""
    return await run_director_command(
        request, tournament, directing.break_tie_command(data.entrants, lots=data.lots)
    )


@post(f"{TOURNAMENT}/undo", status_code=200, keyed=True, problems=[403])
async def undo_round(
    request: ApiRequest, tournament: PathId, data: JSONBody[Undo]
) -> TournamentView:
    """Take back a round of the current stage and any after it, and pause.

    Taking back the very first round opens the tournament for entries again.
    """
    return await run_director_command(
        request, tournament, UndoRound(data.round, confirm=data.confirm)
    )


@get(f"{TOURNAMENT}/standings", token="optional", problems=[403])
async def list_standings(
    request: ApiRequest,
    tournament: PathId,
    stage: WhichStage = None,
    after: After = None,
    limit: Limit = PAGE,
) -> Page[StandingView]:
    """Entrants by rank, overall or in one stage. Those still in a knockout share first place."""
    return await reports.standings(
        request.ctx, tournament, stage, paging_window(after, limit), request.viewer
    )


@get(f"{TOURNAMENT}/standings.csv", token="optional", problems=[403], replies=[CSV])
async def export_standings(
    request: ApiRequest, tournament: PathId, stage: WhichStage = None, written: Written = False
) -> Response[bytes]:
    """The standings, for a spreadsheet."""
    content = await exports.standings(
        request.ctx, tournament, stage, written=written, viewer=request.viewer
    )
    return csv_file("standings", content)


@get(f"{TOURNAMENT}/log", problems=[403])
async def list_tournament_log(
    request: ApiRequest, tournament: PathId, after: After = None, limit: Limit = PAGE
) -> Page[LogEntry]:
    """Who changed what, oldest first. It is for the director."""
    return await history.entries(
        request.ctx, request.caller, tournament, paging_window(after, limit)
    )


async def run_director_command(
    request: ApiRequest, tournament: str, command: Command
) -> TournamentView:
    """Carry out a director's command, and return the tournament as it then stands."""
    await directing.execute_from_desk(
        request.ctx, request.caller, await request.idempotency_key(), tournament, command
    )
    return await reports.tournament_view(request.ctx, tournament, request.viewer)
