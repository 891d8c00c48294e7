"""Filing a dispute on a match or a game."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from litestar import get
from litestar.params import QueryParameter

from meldhall_api.pages.referee import words
from meldhall_api.pages.referee.record_box import optional_record, refusals_at_record_box
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import TOURNAMENT
from meldhall_api.web.parameters import PathId
from meldhall_engine.core.seats import SIDES, Side
from meldhall_engine.refusals import Conflict, Forbidden
from meldhall_service.audits import hand_records
from meldhall_service.disputes import disputed_games, page_views, steps
from meldhall_service.disputes.disputed_games import DisputedGame

LONGEST_TEXT = 2000

_ON_MATCH = f"{TOURNAMENT}/matches/{{match:str}}/dispute"
_ON_GAME = "/games/{game:str}/dispute"
_FILED = "The dispute is filed. This page keeps itself up to date."
_PLAINLY = {
    "already_disputed": "That side has already disputed this. Add a reply to it, or an appeal.",
    "too_late": "The time for disputing this game has passed.",
}

Number = Annotated[int | None, QueryParameter(ge=1, le=250)]


@get(_ON_MATCH)
async def match_dispute_form(
    request: PageRequest,
    tournament: PathId,
    match: PathId,
    game: Number = None,
    hand: Number = None,
) -> Html:
    subject = await disputed_games.of_match(request.ctx, tournament, match, game)
    return await _render_form(request, subject, hand, f"/tournaments/{tournament}/matches/{match}")


@get(_ON_GAME)
async def game_dispute_form(request: PageRequest, game: PathId, hand: Number = None) -> Html:
    return await _render_form(
        request, await disputed_games.of_game(request.ctx, game), hand, f"/games/{game}"
    )


async def _render_form(
    request: PageRequest, subject: DisputedGame, hand: int | None, back: str
) -> Html:
    if not (sides := subject.sides_for(request.caller)):
        raise Forbidden("not_your_game", "A game is disputed by its players, or by its director.")
    return request.render(
        "referee/file",
        subject=subject,
        sides=sides,
        hand=hand,
        back=back,
        earlier=await page_views.list_for_game(request.ctx, request.caller, subject),
        words=words,
    )


@action(_ON_MATCH, match_dispute_form)
async def dispute_match(
    request: PageRequest, tournament: PathId, match: PathId, game: Number = None
) -> Html:
    ctx, caller, key = request.ctx, request.caller, await request.idempotency_key()
    hand, side, complaint = _read_complaint(request)
    typed = optional_record(request)
    with refusals_at_record_box(typed), _plainly():
        # First, so that a slip in the record files nothing.
        if typed:
            await hand_records.prepare_for_match(ctx, tournament, typed)
        filed = await steps.file_on_match(
            ctx,
            caller,
            key,
            tournament,
            match,
            hand=hand,
            side=side,
            complaint=complaint,
            game=game,
        )
    if typed and not filed.game:
        second_key = key._replace(key=f"{key.key} record") if key else None
        await hand_records.attach(ctx, caller, second_key, tournament, match, typed, game)
    return request.redirect(f"/disputes/{filed.id}", _FILED)


@action(_ON_GAME, game_dispute_form)
async def dispute_game(request: PageRequest, game: PathId) -> Html:
    caller, key = request.caller, await request.idempotency_key()
    hand, side, complaint = _read_complaint(request)
    with _plainly():
        filed = await steps.file_on_game(
            request.ctx, caller, key, game, hand=hand, side=side, complaint=complaint
        )
    return request.redirect(f"/disputes/{filed.id}", _FILED)


def chosen_side(request: PageRequest) -> Side:
    return request.form_data.choice("side", "Side", (*SIDES[4], *SIDES[3]))


def _read_complaint(request: PageRequest) -> tuple[int | None, Side, str]:
    return (
        request.form_data.maybe_number("hand", "Which hand", 1, 250),
        chosen_side(request),
        request.form_data.text("complaint", "What went wrong", LONGEST_TEXT),
    )


@contextmanager
def _plainly() -> Iterator[None]:
    try:
        yield
    except Conflict as refusal:
        refusal.detail = _PLAINLY.get(refusal.code, refusal.detail)
        raise
