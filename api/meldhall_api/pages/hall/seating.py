"""Who sits where in a round, and one table's match."""

from typing import Annotated, Literal

from litestar import get
from litestar.params import QueryParameter

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import (
    TOURNAMENT,
    render_in_tournament,
    render_shared_if_possible,
)
from meldhall_api.web.parameters import PathId, WhichRound, WhichStage
from meldhall_service.disputes import status_notes
from meldhall_service.tournaments import seating

Order = Annotated[Literal["table", "name"], QueryParameter()]


@get(f"{TOURNAMENT}/seating")
async def seating_page(
    request: PageRequest,
    tournament: PathId,
    stage: WhichStage = None,
    round_: WhichRound = None,
    by: Order = "table",
) -> Html:
    async def draw(request: PageRequest) -> Html:
        found = await seating.of_round(request.ctx, tournament, stage, round_, request.viewer)
        return await render_in_tournament(request, tournament, "hall/seating", seating=found, by=by)

    return await render_shared_if_possible(request, tournament, draw, shows_results=True)


@get(f"{TOURNAMENT}/matches/{{match:str}}")
async def match_page(request: PageRequest, tournament: PathId, match: PathId) -> Html:
    ctx = request.ctx
    found = await seating.of_match(ctx, tournament, match, request.viewer)
    return await render_in_tournament(
        request,
        tournament,
        "hall/match",
        match=found,
        disputes=await status_notes.of_matches(ctx, request.viewer, tournament, {match}),
        waits_for=[await seating.of_match(ctx, tournament, id_) for id_ in found.view.held_by],
    )
