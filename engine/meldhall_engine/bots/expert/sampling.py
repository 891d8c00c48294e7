"""Sampling ways in which the unseen cards may lie, given all that a seat has seen."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Literal

from meldhall_engine.bots.expert.constrained_deal import PartialHand, deal_unseen
from meldhall_engine.bots.expert.inference import cards_of_others, infer_hands, is_bidder
from meldhall_engine.cards import Card
from meldhall_engine.core.seats import PARTNER, Seat
from meldhall_engine.game import View
from meldhall_engine.rules import hand_size, widow_size
from meldhall_engine.solver.solver import BIT

Place = Seat | Literal["aside"]
# What each seat holds now. With three players the widow, or what was buried, is `aside`.
SampledDeal = dict[Place, list[Card]]

_MOST_FAILED_DEALS = 1000
_CARD = {bit: card for card, bit in BIT.items()}


def sample_deals(view: View, rng: Random) -> Iterator[SampledDeal]:
    """Yield deals that fit the view, without end.

    If nothing fits, somebody has reneged, and then only the cards seen are trusted.
    """
    assert view.seat is not None
    for trusting in (True, False):
        known, partial_hands, unseen = _constraints(view, trusting)
        while any(
            deal_unseen([*partial_hands.values()], unseen, rng.random)
            for _ in range(_MOST_FAILED_DEALS)
        ):
            sample: SampledDeal = {view.seat: list(view.hand)}
            for place, partial_hand in partial_hands.items():
                sample[place] = known[place] + [_CARD[bit] for bit in partial_hand.dealt]
            yield sample


def _constraints(
    view: View, trusting: bool
) -> tuple[SampledDeal, dict[Place, PartialHand], list[int]]:
    """Return the cards whose place is known, the hands to be filled, and the cards to deal."""
    known: SampledDeal = {}
    partial_hands: dict[Place, PartialHand] = {}
    unseen = cards_of_others(view)
    for seat, (had, played, never) in infer_hands(view).items():
        size = hand_size(view.rules) - had.total()
        if view.phase == "return" and PARTNER[seat] == view.seat:
            size -= view.rules.pass_cards
        known[seat] = list((had - Counter(played)).elements())
        partial_hands[seat] = PartialHand(size, [BIT[card] for card in had.elements()])
        for cards in never if trusting else ():
            partial_hands[seat].forbid(sum({BIT[card] for card in cards}), cards.count(cards[0]))
        unseen -= had
    if aside := widow_size(view.rules):
        known["aside"] = list(view.gave)
        partial_hands["aside"] = PartialHand(0 if is_bidder(view) else aside, [])
        unseen -= Counter(view.gave)
    return known, partial_hands, [BIT[card] for card in unseen.elements()]
