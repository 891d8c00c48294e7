"""Routes for giving an entrant a bonus or penalty, and taking it back."""

from typing import Annotated

from litestar import delete, post
from litestar.params import JSONBody, QueryParameter
from msgspec import Meta
from msgspec.structs import asdict

from meldhall_api.routes.shared import TOURNAMENT, Body, Confirm, Created, Name
from meldhall_api.web.api_request import ApiRequest
from meldhall_api.web.parameters import PathId
from meldhall_engine.tournament.commands import TakeBackAdjustment
from meldhall_engine.tournament.scores.adjustments import MAX_ADJUSTMENT
from meldhall_engine.tournament.setup import MAX_STAGES
from meldhall_service.tournaments import adjustments, directing

_ADJUSTMENTS = f"{TOURNAMENT}/entrants/{{entrant:str}}/adjustments"


class NewAdjustment(Body, kw_only=True):
    """`points` are in full, and below zero for a penalty. The `reason` is shown to everybody.

    With no `stage`, it is for the one that gives the entrant's present place.
    """

    points: Annotated[int, Meta(ge=-MAX_ADJUSTMENT, le=MAX_ADJUSTMENT, examples=[-50])]
    reason: Name
    stage: Annotated[int, Meta(ge=1, le=MAX_STAGES)] | None = None
    confirm: Confirm = False


@post(_ADJUSTMENTS, keyed=True, problems=[403, 422])
async def add_adjustment(
    request: ApiRequest, tournament: PathId, entrant: PathId, data: JSONBody[NewAdjustment]
) -> Created:
    """Give an entrant a bonus or penalty. It counts in the standings, and not in the ratings.

    The same request sent again counts once, unless it has a new `Idempotency-Key`.
    """
    key = await request.idempotency_key()
    return Created(
        await adjustments.adjust(
            request.ctx, request.caller, key, tournament, entrant=entrant, **asdict(data)
        )
    )


@delete(f"{_ADJUSTMENTS}/{{adjustment:str}}", problems=[403, 409])
async def take_back_adjustment(
    request: ApiRequest,
    tournament: PathId,
    entrant: PathId,
    adjustment: PathId,
    confirm: Annotated[
        bool, QueryParameter(description="Lets this void a later stage's results.")
    ] = False,
) -> None:
    """Take a bonus or penalty back. The log keeps it."""
    command = TakeBackAdjustment(adjustment, entrant, confirm=confirm)
    await directing.execute_from_desk(request.ctx, request.caller, None, tournament, command)
