"""Where an invitation leads. Only a post takes a seat, so a preview of the link takes nothing."""

from litestar import get

from meldhall_api.pages.shared.actions import action
from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_api.pages.table import guests
from meldhall_api.pages.table.seat_names import names_by_seat
from meldhall_api.web.parameters import PathId
from meldhall_engine.core.seats import CLOCKWISE_FROM, PARTNER, SEATS
from meldhall_engine.presets import PRESET_DESCRIPTIONS
from meldhall_service.games import invitations

INVITATION = "/invitations/{game:str}"


@get(INVITATION)
async def lobby_page(request: PageRequest, game: PathId) -> Html:
    begun = await invitations.has_begun(request.ctx, game)
    if (
        begun
        or not (lobby := await invitations.load_lobby_and_begin_if_full(request.ctx, game)).free
    ):
        return request.redirect(f"/games/{game}", request.refusal.detail if request.refusal else "")
    player, rules = guests.signed_in_player(request), lobby.setup.rules
    return request.render(
        "table/lobby",
        setup=lobby.setup,
        about=PRESET_DESCRIPTIONS[rules.preset],
        order=CLOCKWISE_FROM[rules.players][invitations.HOSTS_SEAT],
        partners=PARTNER if rules.players == 4 else {},
        names=await names_by_seat(request.ctx, lobby.setup.seats),
        as_guest=player is None,
        mine=lobby.seat_of(player.id if player else None),
        hosts_seat=lobby.seat_of(lobby.host),
        link=f"{request.public_url}/invitations/{game}",
        hours_open=invitations.HOURS_OPEN,
    )


@action(f"{INVITATION}/sit", lobby_page)
async def take_seat(request: PageRequest, game: PathId) -> Html:
    seat = request.form_data.choice("seat", "Seat", SEATS[4])
    seated = await invitations.sit(request.ctx, game, guests.player_or_guest(request), seat)
    return await guests.redirect_to_lobby(request, seated)


@action(f"{INVITATION}/free", lobby_page)
async def free_seat(request: PageRequest, game: PathId) -> Html:
    seat = request.form_data.choice("seat", "Seat", SEATS[4])
    await invitations.free_seat(request.ctx, request.caller, game, seat)
    return request.redirect(f"/invitations/{game}")


@action(f"{INVITATION}/start", lobby_page)
async def start_with_bots(request: PageRequest, game: PathId) -> Html:
    await invitations.fill_with_bots(request.ctx, request.caller, game)
    return request.redirect(f"/games/{game}")
