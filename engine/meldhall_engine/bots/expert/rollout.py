"""Playing a hand out from before the pass, with everybody going by rules of thumb."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from meldhall_engine.bots.expert import payoff
from meldhall_engine.bots.expert.inference import Cards
from meldhall_engine.bots.expert.sampling import SampledDeal
from meldhall_engine.cards import PLACE, SUIT_OF, SUITS, Card, Suit
from meldhall_engine.core.holding import pack
from meldhall_engine.core.seats import PARTNER, SEATS, SIDE_OF, Seat, Side
from meldhall_engine.game import View
from meldhall_engine.hand.auction import Contract
from meldhall_engine.hand.scoring import counters_in, meld_by_side
from meldhall_engine.meld import MeldCount, count_meld, has_marriage
from meldhall_engine.rules import Rules, hand_size
from meldhall_engine.solver import Solver


def roll_out(view: View, sample: SampledDeal, contract: Contract, trump: Suit | None) -> float:
    """Finish any pass, play the deal out, and return what the hand is worth to the viewer."""
    rules, bidder = view.rules, contract.seat
    hands = {seat: sample[seat] for seat in SEATS[rules.players]}
    aside, full = sample.get("aside", []), hand_size(rules)
    if trump is None:
        return payoff.if_conceded(view, contract, _meld_by_side(rules, trump, hands))
    if view.phase == "auction":
        hands[bidder], aside = hands[bidder] + aside, []
    if rules.pass_cards and view.phase in ("auction", "trump"):
        packet = most_wanted(trump, hands[PARTNER[bidder]])[: rules.pass_cards]
        hands[PARTNER[bidder]] = without(hands[PARTNER[bidder]], packet)
        hands[bidder] = hands[bidder] + packet
    if extra := len(hands[bidder]) - full:
        packet = least_useful(rules, trump, hands[bidder])[:extra]
        hands[bidder] = without(hands[bidder], packet)
        if rules.pass_cards:
            hands[PARTNER[bidder]] = hands[PARTNER[bidder]] + packet
        else:
            aside = packet
    side = SIDE_OF[rules.players][bidder]
    points = Solver(rules, trump, hands, bidder, side).rollout() + counters_in(rules, aside)
    return payoff.if_played(view, contract, _meld_by_side(rules, trump, hands), points)


def most_wanted(trump: Suit, hand: Sequence[Card]) -> list[Card]:
    """Sort a partner's cards, first those that the bidder would most like to be passed."""

    def want(place: int) -> tuple[int, int]:
        card = hand[place]
        if SUIT_OF[card] == trump:
            return 2 if card[0] == "9" or hand.index(card) < place else 0, PLACE[card]
        return 1 if card[0] == "A" else 3 if card in ("QS", "JD") else 4, -(PLACE[card] % 6)

    return [hand[place] for place in sorted(range(len(hand)), key=want)]


def least_useful(rules: Rules, trump: Suit, hand: Sequence[Card]) -> list[Card]:
    """Sort a bidder's cards, first those that are not meld, trump or aces, in short suits."""
    melded = list(_cached_meld(rules, trump, tuple(sorted(hand))).cards)
    lengths = Counter(SUIT_OF[card] for card in hand if card[0] != "A")
    ranked = []
    for card in hand:
        use = 3 * (SUIT_OF[card] == trump) + 2 * (card[0] == "A")
        if card in melded:
            melded.remove(card)
            use += 4
        ranked.append((use, lengths[SUIT_OF[card]], PLACE[card], card))
    return [card for *_, card in sorted(ranked)]


def likely_trumps(rules: Rules, hand: Sequence[Card]) -> list[Suit]:
    """List the suits that this hand may name, the strongest first."""
    holding = pack(hand)
    suits = [s for s in SUITS if not rules.trump_needs_marriage or has_marriage(holding, s)]
    return sorted(suits, key=lambda suit: -trump_strength(suit, hand))


def trump_strength(trump: Suit, hand: Sequence[Card]) -> int:
    """Rate a hand roughly, by its length in trump, its cards of the run and its aces."""
    trumps = [card[0] for card in hand if card[1] == trump]
    return len(trumps) + len(set(trumps) - {"9"}) + sum(card[0] == "A" for card in hand)


def without(hand: Sequence[Card], cards: Iterable[Card]) -> list[Card]:
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return rest


def _meld_by_side(
    rules: Rules, trump: Suit | None, hands: dict[Seat, list[Card]]
) -> dict[Side, int]:
    melds = {
        seat: _cached_meld(rules, trump, tuple(sorted(hand))).total for seat, hand in hands.items()
    }
    return meld_by_side(rules, melds)


@lru_cache(maxsize=1 << 8)
def _cached_meld(rules: Rules, trump: Suit | None, hand: Cards) -> MeldCount:
    """Count a hand's meld, with a cache: most hands are the same from one choice to the next."""
    return count_meld(rules, trump, hand)
