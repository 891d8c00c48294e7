"""Moves, as the table's form offers them and sends them."""

from meldhall_api.pages.shared.forms import BadField, FormData, validated_struct
from meldhall_engine.cards import CARDS, SUITS
from meldhall_engine.game import View
from meldhall_engine.hand.auction import is_on_step
from meldhall_engine.moves import (
    Bid,
    Bunch,
    CallRenege,
    Give,
    GoSet,
    Misdeal,
    Move,
    NameTrump,
    Pass,
    Play,
)

_HIGHEST_BID = 100_000
_MOST_BIDS_OFFERED = 400

# The buttons that say all there is to say, by their values.
BUTTONS: dict[str, Move] = {
    "pass": Pass(),
    "bunch": Bunch(),
    "misdeal": Misdeal(),
    "go_set": GoSet(),
    "call_renege": CallRenege(),
    **{suit: NameTrump(suit) for suit in SUITS},
    **{card: Play(card) for card in CARDS},
}


def read_move(form: FormData) -> Move:
    """Read the move that the table's form sent."""
    pressed = form.choice("move", "Your move", ("bid", "give", *BUTTONS))
    if pressed == "bid":
        return Bid(form.number("amount", "Your bid", 0, _HIGHEST_BID))
    if pressed == "give":
        # A box's value goes on to say which copy of the card it is.
        cards = [ticked[:2] for ticked in form.all("cards")]
        if not set(cards) <= set(CARDS):
            raise BadField("cards", "Choose cards from your hand.")
        return validated_struct(Give, type="give", cards=cards)
    return BUTTONS[pressed]


def offered_bids(view: View) -> list[int]:
    """List the amounts that the bid menu offers."""
    if view.bid_range is None:
        return []
    amounts = range(view.bid_range.min, view.bid_range.max + 1)
    return [amount for amount in amounts if is_on_step(view.rules, amount)][:_MOST_BIDS_OFFERED]
