"""Who takes a seat: a player who is signed in, or a guest who types a name."""

import secrets

from meldhall_api.pages.cookies import SEAT, cookie
from meldhall_api.pages.visit import Html, Visit
from meldhall_service.callers import Caller
from meldhall_service.games.invitations import Guest, Seated

LONGEST_NAME = 40
_SHORTEST_TICKET = 24


def player_at(request: Visit) -> Caller | None:
    viewer = request.viewer
    return None if viewer is None or viewer.is_admin else viewer


def ticket(request: Visit) -> str:
    """The form's key, which only this browser was given."""
    key = request.typed.raw("_key")
    return key if len(key) >= _SHORTEST_TICKET else secrets.token_hex()


def sitter(request: Visit) -> Caller | Guest:
    return player_at(request) or Guest(
        request.typed.text("name", "Your name", LONGEST_NAME), ticket(request)
    )


def go_to_lobby(request: Visit, seated: Seated) -> Html:
    lobby, session = f"/invitations/{seated.game}", seated.session
    paths = [lobby, f"/games/{seated.game}"]
    if request.viewer is None:
        # There too it counts only for this game. The administrator stays free to rule.
        paths.append("/disputes")
    seats = [cookie(request, SEAT, session, path=path) for path in paths] if session else []
    return request.go(lobby, "", *seats)
