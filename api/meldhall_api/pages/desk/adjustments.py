"""The forms on an entrant's page that give a bonus or penalty, and take one back."""

from meldhall_api.pages.desk.entrants import entrant_page
from meldhall_api.pages.desk.frame import DESK, desk_url, load_desk, run_desk_command
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.web.parameters import PathId
from meldhall_engine.tournament.commands import TakeBackAdjustment
from meldhall_engine.tournament.scores.adjustments import MAX_ADJUSTMENT
from meldhall_engine.tournament.setup import MAX_STAGES
from meldhall_service.tournaments import adjustments

_ADJUSTMENTS = f"{DESK}/entrants/{{entrant:str}}/adjustments"
_SIGNS = {"bonus": 1, "penalty": -1}


@action(_ADJUSTMENTS, entrant_page)
async def add_adjustment(request: PageRequest, tournament: PathId, entrant: PathId) -> Html:
    form, words = request.form_data, await load_desk(request, tournament)
    kind = form.choice("kind", "Bonus or penalty", _SIGNS)
    written = form.number("points", "Points", 1, MAX_ADJUSTMENT // words.unit)
    await adjustments.adjust(
        request.ctx,
        request.caller,
        await request.idempotency_key(),
        tournament,
        entrant=entrant,
        points=_SIGNS[kind] * written * words.unit,
        reason=form.text("reason", "Reason"),
        stage=form.maybe_number("stage", "Stage", 1, MAX_STAGES),
        confirm=form.flag("confirm"),
    )
    said = f"{words.names.get(entrant)} got a {kind} of {written:,}."
    return request.redirect(f"{desk_url(tournament)}/players", said)


@action(f"{_ADJUSTMENTS}/{{adjustment:str}}/take-back", entrant_page)
async def take_back_adjustment(
    request: PageRequest, tournament: PathId, entrant: PathId, adjustment: PathId
) -> Html:
    command = TakeBackAdjustment(adjustment, entrant, confirm=request.form_data.flag("confirm"))
    await run_desk_command(request, tournament, command)
    return request.redirect(f"{desk_url(tournament)}/players", "It was taken back.")
