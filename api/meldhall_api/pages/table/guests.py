"""Who takes a seat: a player who is signed in, or a guest who types a name."""

import secrets

from meldhall_api.pages.visit import Html, Visit
from meldhall_service.callers import Caller
from meldhall_service.games.invitations import Guest, Seated

LONGEST_NAME = 40
_SHORTEST_TICKET = 24


def player_at(request: Visit) -> Caller | None:
    """The administrator is no player, and sits as a guest."""
    if request.viewer and not request.viewer.is_admin:
        return request.viewer
    return next((each.caller for each in request.passes if each.guest and not each.scope), None)


def ticket(request: Visit) -> str:
    """The form's key, which only this browser was given."""
    key = request.typed.raw("_key")
    return key if len(key) >= _SHORTEST_TICKET else secrets.token_hex()


def sitter(request: Visit) -> Caller | Guest:
    return player_at(request) or Guest(
        request.typed.text("name", "Your name", LONGEST_NAME), ticket(request)
    )


async def go_to_lobby(request: Visit, seated: Seated) -> Html:
    """A new guest gets a session, and is the same guest at every later table."""
    cookies = [] if player_at(request) else [await request.sign_in(seated.player)]
    return request.go(f"/invitations/{seated.game}", "", *cookies)
