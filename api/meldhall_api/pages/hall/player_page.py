"""A player's own page: where to sit, and the score so far."""

from contextlib import suppress

from litestar import get

from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import TOURNAMENT, render_in_tournament
from meldhall_api.web.parameters import PathId
from meldhall_engine.refusals import Conflict, Forbidden
from meldhall_engine.text.notation import ordinal
from meldhall_engine.tournament import SetPresence
from meldhall_engine.tournament.setup import flight_name
from meldhall_service.disputes import status_notes
from meldhall_service.tournaments import entries, player_status, scorekeeping
from meldhall_service.tournaments.player_index import EntrantPlacing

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
    place = place_words(me.place) if me.place else None
    return await render_in_tournament(
        request, tournament, "hall/me", me=me, place=place, sheet=sheet, disputes=disputes
    )


def place_words(own: EntrantPlacing) -> dict[str, str]:
    """What My table says of a place: to one who plays on, and to one who has finished."""
    place = "joint " * own.joint + ordinal(own.place)
    if own.flight:
        place += f" in the {flight_name(own.flight).lower()}"
    if own.group:
        place += f" in group {own.group}"
    won = "First, until a dispute is settled" if own.in_dispute else "You won!"
    return {"so_far": f"You are {place} so far.", "came": won if own.leads else f"You came {place}"}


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
