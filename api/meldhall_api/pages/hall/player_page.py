"""A player's own page: where to sit, and the score so far."""

from contextlib import suppress

from litestar import get

from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import TOURNAMENT, render_in_tournament
from meldhall_api.web.parameters import PathId
from meldhall_engine.refusals import Conflict, Forbidden
from meldhall_engine.tournament import SetPresence
from meldhall_service.disputes import status_notes
from meldhall_service.tournaments import entries, player_status, scorekeeping

ME = f"{TOURNAMENT}/me"


@get(ME)
async def my_table(request: PageRequest, tournament: PathId) -> Html:
    """Show a player where to sit, and the score sheet of the game in play."""
    ctx, caller = request.ctx, request.caller
    me, sheet = await player_status.of_player(ctx, caller, tournament), None
    if me.now and me.situation == "playing" and not me.now.view.held:
        # There is none online, nor if the game has ended this very moment.
        with suppress(Conflict, Forbidden):
            sheet = await scorekeeping.sheet(ctx, caller, tournament, me.now.view.id)
    disputes = await status_notes.for_player(ctx, caller, tournament, me.matches)
    return await render_in_tournament(
        request, tournament, "hall/me", me=me, sheet=sheet, disputes=disputes
    )


@action(f"{ME}/check-in", my_table)
async def check_in(request: PageRequest, tournament: PathId) -> Html:
    me = await player_status.of_player(request.ctx, request.caller, tournament)
    if me.entrant is None:
        raise Forbidden("not_entered", "You are not in this tournament. Ask the director.")
    command = SetPresence(me.entrant, "present")
    await entries.set_presence(request.ctx, request.caller, tournament, command)
    return redirect_to_my_table(request, tournament, "You are checked in.")


def redirect_to_my_table(request: PageRequest, tournament: str, notice: str = "") -> Html:
    return request.redirect(f"/tournaments/{tournament}/me", notice)
