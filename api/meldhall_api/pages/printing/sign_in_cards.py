"""Cards that sign a player in. Only their hashes are kept, so each showing makes new ones."""

import asyncio
from typing import NamedTuple

from litestar import get
from markupsafe import Markup

from meldhall_api.drawings.qr import qr_code
from meldhall_api.pages.printing.paper_forms import PRINT
from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.shared.tournament_frame import render_in_tournament
from meldhall_api.web.parameters import PathId
from meldhall_service.accounts.issuers import IssuerIsPlaying
from meldhall_service.tournaments import sign_in_cards

_CARDS = f"{PRINT}/cards"


class SignInCard(NamedTuple):
    player: str
    name: str
    link: str
    code: Markup


@get(_CARDS)
async def cards_page(request: PageRequest, tournament: PathId) -> Html:
    ctx, caller, ask = request.ctx, request.caller, []
    try:
        people = await sign_in_cards.card_holders(ctx, caller, tournament)
    except IssuerIsPlaying as refusal:
        people, ask = await sign_in_cards.callers_own_players(ctx, caller, tournament), refusal.ask
    withheld = await sign_in_cards.withheld_card_holders(ctx, caller, tournament)
    return await _render_cards(
        request, tournament, "printing/cards_desk", people=people, ask=ask, withheld=withheld
    )


@action(_CARDS, cards_page)
async def make_cards(request: PageRequest, tournament: PathId) -> Html:
    cards = await _make_cards(request, tournament, None)
    return await _render_cards(request, tournament, "printing/cards", cards=cards)


@action(f"{_CARDS}/one", cards_page)
async def make_one_card(request: PageRequest, tournament: PathId) -> Html:
    cards = await _make_cards(request, tournament, request.form_data.text("player", "Player"))
    return await _render_cards(request, tournament, "printing/cards", cards=cards)


@action(f"{_CARDS}/cancel", cards_page)
async def cancel_card(request: PageRequest, tournament: PathId) -> Html:
    ctx, caller, player = request.ctx, request.caller, request.form_data.text("player", "Player")
    await sign_in_cards.cancel_cards(ctx, caller, tournament, player)
    name = (await sign_in_cards.card_holders(ctx, caller, tournament, player))[player]
    notice = f"The cards made so far for {name} no longer work. You can make a new one."
    return request.redirect(f"/tournaments/{tournament}/print/cards", notice)


async def _make_cards(request: PageRequest, tournament: str, only: str | None) -> list[SignInCard]:
    ctx, caller, address = request.ctx, request.caller, request.public_url
    secrets = await sign_in_cards.issue_cards(ctx, caller, tournament, only)
    names = await sign_in_cards.card_holders(ctx, caller, tournament, only)
    links = {player: f"{address}/in/{secrets[player]}" for player in names if player in secrets}
    return await asyncio.to_thread(
        lambda: [
            SignInCard(player, names[player], link, qr_code(link)) for player, link in links.items()
        ]
    )


async def _render_cards(
    request: PageRequest, tournament: str, template: str, **values: object
) -> Html:
    return await render_in_tournament(
        request, tournament, template, unreachable=request.is_only_local, **values
    )
