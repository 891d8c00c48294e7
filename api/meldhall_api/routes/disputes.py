"""Routes for filing, arguing and ruling on disputes, and for conduct reports."""

from typing import Annotated

import msgspec
from litestar import get, post, put
from litestar.params import JSONBody, QueryParameter
from msgspec import Meta

from meldhall_api.routes.matches import Scores
from meldhall_api.routes.shared import (
    MATCH,
    TOURNAMENT,
    Body,
    Confirm,
    GameNumber,
    Limit,
    PlayerId,
    Text,
)
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PAGE, After, PathId, paging_window
from meldhall_engine.core.seats import Seat, Side
from meldhall_engine.dispute.state import Status
from meldhall_engine.rulings import Ruling, RulingType
from meldhall_service.conduct import reports
from meldhall_service.conduct.reports import ConductReport
from meldhall_service.disputes import judging, steps, views
from meldhall_service.disputes.views import DisputeSummary, DisputeView
from meldhall_service.store.paging import Page

ForSide = Annotated[Side | None, Meta(description="From a director who acts for a side.")]


class NewDispute(Body, kw_only=True):
    """With no `hand`, it is the result that is disputed."""

    complaint: Text
    hand: Annotated[int, Meta(ge=1, le=250)] | None = None
    side: ForSide = None


class NewMatchDispute(NewDispute, kw_only=True):
    """In a best of N, `game` says which is meant. With none it is the latest."""

    game: GameNumber | None = None


class NewReply(Body, kw_only=True):
    text: Text
    side: ForSide = None


class NewReferee(Body, kw_only=True):
    player: PlayerId


class NewRuling(Body, kw_only=True):
    """`adjust` adds `points` to the sides' scores. `seat` is at fault, and `forfeit` needs one.

    `penalty` falls on the first renege in the record unless `seat` and `trick` say otherwise.
    Where the dispute has several records, `record` says which. `played` is the real-card figure
    that the judge has looked at, and answers `figure_changed`.
    """

    type: RulingType
    reason: Text
    points: dict[Side, Annotated[int, Meta(ge=-100_000, le=100_000)]] = msgspec.field(
        default_factory=dict
    )
    seat: Seat | None = None
    trick: Annotated[int, Meta(ge=1, le=20)] | None = None
    record: Annotated[str, Meta(min_length=1, max_length=64)] | None = None
    played: Scores | None = None
    confirm: Confirm = False


class NewAppeal(Body, kw_only=True):
    grounds: Text
    side: ForSide = None


@post("/v1/games/{game:str}/disputes", keyed=True, problems=[403, 422])
async def dispute_game(
    request: ApiRequest, game: PathId, data: JSONBody[NewDispute]
) -> DisputeView:
    """Dispute a finished hand, or the result, of a game played here."""
    return await steps.file_on_game(
        request.ctx,
        request.caller,
        await request.idempotency_key(),
        game,
        **msgspec.structs.asdict(data),
    )


@post(f"{MATCH}/disputes", keyed=True, problems=[403, 422])
async def dispute_match(
    request: ApiRequest, tournament: PathId, match: PathId, data: JSONBody[NewMatchDispute]
) -> DisputeView:
    """Dispute a hand or the result of a match, played online or with real cards."""
    key, asked = await request.idempotency_key(), msgspec.structs.asdict(data)
    return await steps.file_on_match(request.ctx, request.caller, key, tournament, match, **asked)


@get("/v1/disputes")
async def list_disputes(
    request: ApiRequest,
    tournament: Annotated[str | None, QueryParameter(description="Only this one's.")] = None,
    status: Annotated[Status | None, QueryParameter(description="Only those that are.")] = None,
    after: After = None,
    limit: Limit = PAGE,
) -> Page[DisputeSummary]:
    """The disputes that the caller plays in or may judge, newest first."""
    wanted = paging_window(after, limit)
    return await views.list_visible(request.ctx, request.caller, tournament, status, wanted)


@get("/v1/disputes/{dispute:str}", problems=[403])
async def get_dispute(request: ApiRequest, dispute: PathId) -> DisputeView:
    """A dispute, with each step so far and the audit of each hand in question."""
    return await views.get(request.ctx, request.caller, dispute)


@post("/v1/disputes/{dispute:str}/replies", status_code=200, keyed=True, problems=[403, 422])
async def reply_to_dispute(
    request: ApiRequest, dispute: PathId, data: JSONBody[NewReply]
) -> DisputeView:
    """Put a side's case while a ruling is awaited. Each side may do so ten times."""
    key = await request.idempotency_key()
    return await steps.reply(request.ctx, request.caller, key, dispute, data.side, data.text)


@put("/v1/disputes/{dispute:str}/referee", problems=[403, 409])
async def appoint_referee(
    request: ApiRequest, dispute: PathId, data: JSONBody[NewReferee]
) -> DisputeView:
    """Name somebody to rule, or to hear an appeal, as a director who cannot do it must."""
    return await steps.appoint(request.ctx, request.caller, dispute, data.player)


@post("/v1/disputes/{dispute:str}/rulings", status_code=200, keyed=True, problems=[403, 422])
async def rule_on_dispute(
    request: ApiRequest, dispute: PathId, data: JSONBody[NewRuling]
) -> DisputeView:
    """Rule on a dispute. A ruling on appeal takes the place of the one before."""
    return await judging.rule(
        request.ctx,
        request.caller,
        await request.idempotency_key(),
        dispute,
        ruling=Ruling(type=data.type, points=data.points, seat=data.seat, trick=data.trick),
        record=data.record,
        reason=data.reason,
        played=data.played,
        confirm=data.confirm,
    )


@post("/v1/disputes/{dispute:str}/appeals", status_code=200, keyed=True, problems=[403, 422])
async def appeal_ruling(
    request: ApiRequest, dispute: PathId, data: JSONBody[NewAppeal]
) -> DisputeView:
    """Appeal to somebody who has not yet ruled on it. Each side may do so once."""
    key = await request.idempotency_key()
    return await steps.appeal(request.ctx, request.caller, key, dispute, data.side, data.grounds)


@post("/v1/disputes/{dispute:str}/withdrawal", status_code=200, keyed=True, problems=[403])
async def withdraw_dispute(request: ApiRequest, dispute: PathId) -> DisputeView:
    """Take back the complaint or appeal that awaits a ruling: as its side, or for it."""
    return await steps.withdraw(
        request.ctx, request.caller, await request.idempotency_key(), dispute
    )


@get("/v1/players/{player:str}/conduct", problems=[403], costly=True)
async def get_player_conduct(request: ApiRequest, player: PathId) -> ConductReport:
    """A player's faults over all their games, against everybody else's."""
    return await reports.of_player(request.ctx, request.caller, player)


@get(f"{TOURNAMENT}/conduct", problems=[403], costly=True)
async def list_tournament_conduct(
    request: ApiRequest, tournament: PathId, after: After = None, limit: Limit = PAGE
) -> Page[ConductReport]:
    """Each player's faults in a tournament, flagged players first. A player gets only their own."""
    return await reports.of_tournament(
        request.ctx, request.caller, tournament, paging_window(after, limit)
    )
