from typing import Annotated

from litestar import get, post, put
from litestar.params import JSONBody
from msgspec import Meta

from meldhall_api.call import Call
from meldhall_api.routes.common import (
    PAGE,
    After,
    Body,
    Created,
    Limit,
    Name,
    PathId,
    PlayerId,
    window,
)
from meldhall_api.routes.rules import RulesChoice, chosen_rules
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.setup import Enforcement
from meldhall_engine.rulings import DisputeTerms
from meldhall_engine.tournament import Stage
from meldhall_engine.tournament.setup import MAX_KNOCKOUT_ENTRANTS, Format, PlayMode
from meldhall_service.paging import Page
from meldhall_service.tournaments import directing, reports
from meldhall_service.tournaments.reports import (
    EntrantView,
    MatchView,
    StandingView,
    TournamentSummary,
    TournamentView,
)


class NewTournament(Body, kw_only=True):
    """`format` is short for one stage of that format, and is not read when `stages` is given."""

    name: Name
    rules: RulesChoice = "standard"
    play: PlayMode = "online"
    format: Format = "single_elimination"
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1, max_length=1)] | None = None
    enforcement: Enforcement = "strict"
    clock: TimeControl = TimeControl()
    rated: bool = True
    disputes: DisputeTerms = DisputeTerms()


class NewEntrant(Body, kw_only=True):
    """Entrants with a seed come first, in its order, and then the rest in order of entry."""

    players: Annotated[tuple[PlayerId, ...], Meta(min_length=2, max_length=2)]
    name: Name | None = None
    seed: Annotated[int, Meta(ge=1, le=MAX_KNOCKOUT_ENTRANTS)] | None = None


class NewResult(Body, kw_only=True):
    """`winner` is an index into the sides, for when the scores cannot tell."""

    scores: Annotated[
        tuple[Annotated[int, Meta(ge=-1_000_000, le=1_000_000)], ...],
        Meta(min_length=2, max_length=2),
    ]
    winner: Annotated[int, Meta(ge=0, le=1)] | None = None
    confirm: Annotated[bool, Meta(description="Lets a correction void later results.")] = False


@post("/v1/tournaments", keyed=True, problems=[403, 422])
async def create_tournament(request: Call, data: JSONBody[NewTournament]) -> Created:
    """Create a tournament, with the caller as its director."""
    tournament = await directing.create(
        request.hall,
        request.caller,
        await request.key(),
        name=data.name,
        rules=chosen_rules(data.rules),
        stages=data.stages or (Stage(format=data.format),),
        play=data.play,
        enforcement=data.enforcement,
        clock=data.clock,
        rated=data.rated,
        disputes=data.disputes,
    )
    return Created(tournament)


@get("/v1/tournaments", token="optional")
async def list_tournaments(
    request: Call, after: After = None, limit: Limit = PAGE
) -> Page[TournamentSummary]:
    """Tournaments, newest first."""
    return await reports.list_all(request.hall, window(after, limit))


@get("/v1/tournaments/{tournament:str}", token="optional")
async def get_tournament(request: Call, tournament: PathId) -> TournamentView:
    """One tournament: its terms, and whether it is open, running or finished."""
    return await reports.overview(request.hall, tournament)


@post("/v1/tournaments/{tournament:str}/entrants", keyed=True, problems=[403, 422])
async def add_entrant(request: Call, tournament: PathId, data: JSONBody[NewEntrant]) -> Created:
    """Enter a partnership."""
    entrant = await directing.enter(
        request.hall,
        request.caller,
        await request.key(),
        tournament,
        player_ids=data.players,
        name=data.name,
        seed=data.seed,
    )
    return Created(entrant)


@get("/v1/tournaments/{tournament:str}/entrants", token="optional")
async def list_entrants(
    request: Call, tournament: PathId, after: After = None, limit: Limit = PAGE
) -> Page[EntrantView]:
    """Entrants, in order of entry."""
    return await reports.entrants(request.hall, tournament, window(after, limit))


@post("/v1/tournaments/{tournament:str}/start", status_code=200, keyed=True, problems=[403])
async def start_tournament(request: Call, tournament: PathId) -> TournamentView:
    """Draw the bracket. From here on, online games start and advance by themselves."""
    await directing.start(request.hall, request.caller, await request.key(), tournament)
    return await reports.overview(request.hall, tournament)


@get("/v1/tournaments/{tournament:str}/matches", token="optional")
async def list_matches(
    request: Call, tournament: PathId, after: After = None, limit: Limit = PAGE
) -> Page[MatchView]:
    """The bracket, round by round."""
    return await reports.matches(request.hall, tournament, window(after, limit))


@put("/v1/tournaments/{tournament:str}/matches/{match:str}/result", problems=[403, 409, 422])
async def enter_result(
    request: Call, tournament: PathId, match: PathId, data: JSONBody[NewResult]
) -> MatchView:
    """Enter the totals of a match played with real cards. Enter them again to correct them."""
    return await directing.enter_result(
        request.hall,
        request.caller,
        tournament,
        match,
        scores=data.scores,
        winner=data.winner,
        confirm=data.confirm,
    )


@get("/v1/tournaments/{tournament:str}/standings", token="optional")
async def list_standings(
    request: Call, tournament: PathId, after: After = None, limit: Limit = PAGE
) -> Page[StandingView]:
    """Entrants by rank. Those still in a knockout share first place."""
    return await reports.standings(request.hall, tournament, window(after, limit))
