"""Who takes a seat: a player who is signed in, or a guest who types a name."""

import secrets

from meldhall_api.pages.shared.page_request import Html, PageRequest
from meldhall_service.games.invitations import Guest, Seated
from meldhall_service.runtime.callers import Caller

LONGEST_NAME = 40
_SHORTEST_TICKET = 24


def signed_in_player(request: PageRequest) -> Caller | None:
    """Return the player or earlier guest at this browser, if any.

    The administrator is no player, and sits as a guest.
    """
    if request.viewer and not request.viewer.is_admin:
        return request.viewer
    return next((each.caller for each in request.passes if each.guest and not each.scope), None)


def guest_idempotency_key(request: PageRequest) -> str:
    """Return the secret by which a guest's repeated post is known.

    It is the form's key, which only this browser was given.
    """
    key = request.form_data.raw("_key")
    return key if len(key) >= _SHORTEST_TICKET else secrets.token_hex()


def player_or_guest(request: PageRequest) -> Caller | Guest:
    """Return who is taking a seat: the browser's player, or a new guest with the typed name."""
    return signed_in_player(request) or Guest(
        request.form_data.text("name", "Your name", LONGEST_NAME), guest_idempotency_key(request)
    )


async def redirect_to_lobby(request: PageRequest, seated: Seated) -> Html:
    """Send somebody who has taken a seat to the lobby.

    A new guest gets a session, and is the same guest at every later table.
    """
    cookies = [] if signed_in_player(request) else [await request.sign_in(seated.player)]
    return request.redirect(f"/invitations/{seated.game}", "", *cookies)
