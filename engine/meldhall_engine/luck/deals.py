"""A deal's luck: each side's mean score, over playouts by tables of every kind.

Most of the doubt in a deal is who takes the bid, and an auction is cheap. So many auctions are
held, and an even sample of them is played out.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random

from meldhall_engine.bots import steady
from meldhall_engine.cards import Card
from meldhall_engine.core.seats import CLOCKWISE_FROM, SEATS, SIDE_OF, SIDES, Seat, Side
from meldhall_engine.luck.auctions import AuctionSimulator
from meldhall_engine.playouts import Policy
from meldhall_engine.rules import Rules
from meldhall_engine.simulation import Simulation
from meldhall_engine.simulation.actions import PLAYING

Points = dict[Side, int]

# Three seats or four deal this many equally often.
_AUCTIONS, _PLAYED = 168, 56
# Auctions run from the most careful table to the least. These first ones pass as `steady` does.
_ORTHODOX = 133
_WILD_CARDS = 0.5


def luck_of(rules: Rules, hands: Mapping[Seat, Iterable[Card]]) -> Points:
    """Return what each side would score on average from these cards, as they were dealt."""
    return mean_scores([each for each in playout_scores(rules, hands) if each])


def mean_scores(scores: Sequence[Points]) -> Points:
    return {side: round(sum(each[side] for each in scores) / len(scores)) for side in scores[0]}


def playout_scores(rules: Rules, hands: Mapping[Seat, Iterable[Card]]) -> Iterator[Points | None]:
    """Yield each playout's scores, and None after other steps, so that the work can be paused.

    The figures depend on the cards alone. They take no account of the dealer, whose seat a host
    may choose, and they go round the table exactly as the hands do.
    """
    players, held = rules.players, {seat: sorted(cards) for seat, cards in hands.items()}
    order = min(CLOCKWISE_FROM[players].values(), key=lambda seats: [held[s] for s in seats])
    turned = {seat: held[own] for seat, own in zip(SEATS[players], order, strict=True)}
    starts = [Simulation.from_hands(rules, turned, dealer) for dealer in turned]
    rng = Random(" ".join(card for hand in turned.values() for card in hand))

    bidders, auctions = AuctionSimulator(starts[0], rng), []
    for number in range(_AUCTIONS):
        hand = starts[number % players].copy()
        bidders.hold_auction(hand, 100 * (2 * number + 1) // (2 * _AUCTIONS))
        auctions.append((hand.bidder % hand.sides, hand.bidder, hand.suit, hand.bid, number, hand))
        yield None

    policy = Policy(rules, rng.getrandbits(30), card_noise=_WILD_CARDS)
    place = {SIDE_OF[players][seat]: n for n, seat in enumerate(order[: len(SIDES[players])])}
    packets: dict[tuple[int, int, int], list[int]] = {}
    step = _AUCTIONS // _PLAYED
    for _, bidder, trump, _, number, hand in sorted(auctions)[step // 2 :: step]:
        while number < _ORTHODOX and hand.stage < PLAYING:
            if (key := (bidder, trump, hand.stage)) not in packets:
                view = hand.view(SEATS[players][hand.actor])
                packets[key] = hand.actions_of(steady.choose(view, rng))
                yield None
            for action in packets[key]:
                hand.step(action)
        policy.play_out(hand)
        yield {side: hand.score(place[side]) for side in SIDES[players]}
