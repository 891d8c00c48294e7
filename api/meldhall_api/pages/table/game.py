"""The table, from a seat or from behind the rail. Only a `View` says what is on it."""

from typing import Annotated

from litestar import get
from litestar.params import QueryParameter

from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.table.moves import offered_bids, read_move
from meldhall_api.pages.table.narration import Narrator
from meldhall_api.pages.table.scene import TableLayout
from meldhall_api.pages.table.seat_names import names_by_seat
from meldhall_api.web.parameters import PathId
from meldhall_engine.refusals import Conflict, Forbidden
from meldhall_engine.text.notation import with_points_as_written
from meldhall_service.disputes import status_notes
from meldhall_service.games import hosting, play, remarks, step_through
from meldhall_service.ladders import hosting as ladders
from meldhall_service.luck import deals as luck
from meldhall_service.store.paging import EVERYTHING
from meldhall_service.tournaments import player_status

GAME = "/games/{game:str}"

_LAST_TURN = 2**31 - 1
_LONGEST_REMARK = 200
_REMARKS_SHOWN = 12

Turn = Annotated[int | None, QueryParameter(ge=0, le=_LAST_TURN)]


@get(GAME)
async def game_page(request: PageRequest, game: PathId, turn: Turn = None) -> Html:
    """Show the table.

    The live part asks for one `turn` after another, so that each move is seen.
    """
    ctx, viewer = request.ctx, request.viewer
    try:
        view, past = await step_through.view_at_turn(ctx, viewer, game, turn)
    except Forbidden as veiled:
        why = "Another table is playing the same deals. You can see this game once both are over."
        raise Forbidden(veiled.code, why) from None
    if request.refusal:
        request.refusal.sentence = with_points_as_written(view.rules, request.refusal.sentence)
    scene, me = TableLayout(view, past, ctx.now()), None
    if viewer and view.tournament and view.seat and (view.ending or view.paused):
        me = await player_status.of_player(ctx, viewer, view.tournament)
    return request.render(
        "table/game",
        view=view,
        scene=scene,
        me=me,
        ladder=await ladders.get(ctx.db, view.ladder) if view.ladder else None,
        disputes=await status_notes.of_game(ctx, viewer, game),
        narrator=Narrator(view, await names_by_seat(ctx, view.seats, on_ladder=bool(view.ladder))),
        luck=await luck.of_cached_game(ctx, game) if view.last_hand else None,
        bids=offered_bids(view),
        pause=scene.pause() if view.turn == turn else None,
        remarks=(await remarks.list_visible(ctx, viewer, game, EVERYTHING)).items[-_REMARKS_SHOWN:],
    )


@action(f"{GAME}/move", game_page)
async def make_move(request: PageRequest, game: PathId) -> Html:
    turn, move = (
        request.form_data.number("turn", "Turn", 0, _LAST_TURN),
        read_move(request.form_data),
    )
    try:
        await play.make_move(request.ctx, request.caller, play.SentMove(game, None, turn, move))
    except Conflict as late:
        if late.code != "wrong_turn":
            raise
        raise Conflict(late.code, "The game had moved on, so that was not played.") from None
    return request.redirect(f"/games/{game}")


@action(f"{GAME}/say", game_page)
async def make_remark(request: PageRequest, game: PathId) -> Html:
    text = request.form_data.text("remark", "Your remark", _LONGEST_REMARK)
    await remarks.say(
        request.ctx, request.caller, await request.idempotency_key(), game, None, text
    )
    return request.redirect(f"/games/{game}")


@action(f"{GAME}/accept", game_page)
async def agree_to_rating(request: PageRequest, game: PathId) -> Html:
    await hosting.accept(request.ctx, request.caller, game)
    return request.redirect(f"/games/{game}", "You have agreed that this game is rated.")


@action(f"{GAME}/cancel", game_page)
async def call_off(request: PageRequest, game: PathId) -> Html:
    await hosting.cancel(request.ctx, request.caller, game)
    return request.redirect(f"/games/{game}")
