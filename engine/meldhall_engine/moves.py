"""What a player can do on their turn."""

from typing import Annotated

from msgspec import Meta, Struct

from meldhall_engine.cards import Card, Suit
from meldhall_engine.refusals import Invalid
from meldhall_engine.sentences import Sentence


class _Move(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    entropy: Annotated[
        str, Meta(max_length=256, description="Any text, to be mixed into the next deal.")
    ] = ""


class Bid(_Move, frozen=True, tag="bid"):
    amount: Annotated[int, Meta(ge=0, le=1_000_000)]


class Pass(_Move, frozen=True, tag="pass"):
    """Leave the auction."""


class Bunch(_Move, frozen=True, tag="bunch"):
    """Pass, unless somebody bids."""


class Misdeal(_Move, frozen=True, tag="misdeal"):
    """Show the nines and have the hand dealt again."""


class NameTrump(_Move, frozen=True, tag="trump"):
    suit: Suit


class Give(_Move, frozen=True, tag="give"):
    """Pass cards to the bidder, return them, or bury them."""

    cards: Annotated[tuple[Card, ...], Meta(max_length=20)]


class GoSet(_Move, frozen=True, tag="go_set"):
    """Concede the hand instead of making the first lead."""


class Play(_Move, frozen=True, tag="play"):
    card: Card


class CallRenege(_Move, frozen=True, tag="call_renege"):
    """End the hand by claiming that an opponent reneged. A wrong claim is your own renege."""


Move = Bid | Pass | Bunch | Misdeal | NameTrump | Give | GoSet | Play | CallRenege


class IllegalMove(Invalid):
    def __init__(self, reason: str, detail: str | Sentence, legal: tuple[Move, ...]) -> None:
        super().__init__("illegal_move", detail)
        self.reason = reason
        self.legal = legal
