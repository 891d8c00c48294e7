"""Choosing a game's rules and company."""

from litestar import get

from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.table import guests
from meldhall_api.web.admission import account_of
from meldhall_engine.core.seats import CLOCKWISE_FROM
from meldhall_engine.game import Setup
from meldhall_engine.game.clock import TimeControl
from meldhall_engine.game.setup import Enforcement
from meldhall_engine.presets import PRESET_DESCRIPTIONS, PRESETS, choose_rules
from meldhall_service.games import invitations

# The other seats, clockwise from the host's.
_PLACES = {4: ("left", "partner", "right"), 3: ("left", "right")}
_COMPANY = {name: f"house:{name}" for name in ("steady", "expert", "random")} | {"friend": None}
_CLOCKS = {"none": None, "easy": TimeControl(90, 300), "brisk": TimeControl(30, 120)}
_LENGTHS = {"whole": 0, "four": 4, "one": 1}


@get("/play")
async def play_page(request: PageRequest) -> Html:
    return request.render(
        "table/play",
        may_invite=invitations.may_invite(request.ctx, request.holder),
        as_guest=guests.signed_in_player(request) is None,
        presets=[(name, name.capitalize(), words) for name, words in PRESET_DESCRIPTIONS.items()],
    )


@action("/play", play_page)
async def start_game(request: PageRequest) -> Html:
    form = request.form_data
    rules = choose_rules(
        form.choice("rules", "Rules", PRESETS),
        hands=_LENGTHS[form.choice("length", "Length", _LENGTHS)],
        table_talk=form.flag("table_talk"),
    )
    others = CLOCKWISE_FROM[rules.players][invitations.HOSTS_SEAT][1:]
    bots = {
        seat: bot
        for seat, place in zip(others, _PLACES[rules.players], strict=True)
        if (bot := _COMPANY[form.choice(place, "Who plays", _COMPANY)])
    }
    enforcement: Enforcement = "table" if form.flag("reneges") else "strict"
    clock = _CLOCKS[form.choice("clock", "Clock", _CLOCKS)]
    setup = Setup(id="", rules=rules, seats=bots, enforcement=enforcement, clock=clock)
    host, ticket = guests.player_or_guest(request), guests.guest_idempotency_key(request)
    account = account_of(request)
    seated = await invitations.open_lobby(request.ctx, request.holder, account, host, ticket, setup)
    return await guests.redirect_to_lobby(request, seated)
