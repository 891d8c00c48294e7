"""Who may see what. Everything that leaves the server about a game passes through here."""

from collections.abc import Collection

from meldhall_engine.core.seats import Seat
from meldhall_engine.game import events as ev
from meldhall_engine.game.state import Game
from meldhall_engine.refusals import Forbidden


def check_may_watch(game: Game, seats: Collection[Seat] = ()) -> None:
    """Refuse a spectator while a game with the same deals is still being played.

    Even the bids and the score of one twin say something about the cards in the other.
    """
    if game.veiled and not seats:
        raise Forbidden(
            "game_veiled",
            f"This game shares its deals with {game.setup.twin}. Until both have ended, only its"
            " players may watch it, and nobody may export, audit or dispute it.",
        )


def may_see(game: Game, seats: Collection[Seat], event: ev.Event) -> bool:
    """Whether someone who holds `seats` (none, for a spectator) may see an event's body."""
    witnesses: tuple[Seat | None, ...]
    match event:
        case ev.DealsShared():
            return not game.veiled
        case ev.SecretCommitted():
            witnesses = ()
        case ev.CardsDealt():
            witnesses = (event.seat,)
        case ev.CardsGiven():
            witnesses = (event.seat, event.to)
        case ev.RemarkMade() if not game.rules.table_talk:
            witnesses = (event.seat,)
        case _:
            return True
    return event.hand <= game.last_open_hand or any(seat in witnesses for seat in seats)
