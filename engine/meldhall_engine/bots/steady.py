"""The `steady` bot, a club player: it bids what it can reach, passes trump and cashes aces."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from meldhall_engine.cards import RANKS, SUIT_OF, SUITS, Card, Suit, card_of
from meldhall_engine.core.holding import pack
from meldhall_engine.core.seats import CLOCKWISE_FROM, SIDE_OF, Seat
from meldhall_engine.game import View
from meldhall_engine.hand.auction import high_bid
from meldhall_engine.hand.scoring import CARD_POINTS, all_trick_points, meld_by_side
from meldhall_engine.meld import count_meld, has_marriage
from meldhall_engine.moves import Bid, Bunch, Give, GoSet, Misdeal, Move, NameTrump, Pass, Play
from meldhall_engine.rules import Rules, deck_of, hand_size
from meldhall_engine.tricks import winner_index


def choose(view: View, rng: Random) -> Move:
    if Misdeal() in view.legal:
        return Misdeal()
    if view.phase == "auction":
        return _choose_call(view)
    if view.phase == "trump":
        choices = [move for move in view.legal if isinstance(move, NameTrump)]
        return max(choices, key=lambda move: expected_points(view.rules, move.suit, view.hand))
    assert view.trump is not None
    if view.phase == "pass":
        return Give(_cards_to_pass(view, view.trump))
    if view.give_count:
        return Give(_cards_to_discard(view, view.trump))
    if GoSet() in view.legal and _cannot_make_it(view):
        return GoSet()
    cards = [move.card for move in view.legal if isinstance(move, Play)]
    return Play((_choose_follow if view.trick else _choose_lead)(view, view.trump, cards))


def _choose_call(view: View) -> Move:
    rules, high = view.rules, high_bid(view.bids)
    if view.bid_range is None or (high and _is_ours(view, high.seat)):
        return Pass()
    suits = [s for s in SUITS if not rules.trump_needs_marriage or has_marriage(pack(view.hand), s)]
    reach = max((expected_points(rules, suit, view.hand) for suit in suits), default=0)
    if reach >= view.bid_range.min:
        return Bid(view.bid_range.min)
    return Bunch() if Bunch() in view.legal else Pass()


def expected_points(rules: Rules, trump: Suit, hand: Sequence[Card]) -> float:
    """Estimate a hand's points: its meld, what a pass may complete, and a share of the tricks."""
    meld = count_meld(rules, trump, hand).total
    table = all_trick_points(rules)
    trumps = sum(SUIT_OF[card] == trump for card in hand)
    aces = sum(card[0] == "A" for card in hand)
    share = (1.0 * trumps + 0.8 * aces) / hand_size(rules)
    if rules.players == 3:
        return meld + table * (share + 0.05)
    hoped = 0.0
    if rules.pass_cards:
        missing = [card for rank in "ATKQJ" if (card := card_of(rank, trump)) not in hand]
        chance = 0.5 ** len(missing) if missing else 0
        hoped = chance * rules.meld.run[0]
    partners_meld = rules.meld.marriage[0] * (1 if rules.pass_cards else 6)
    return meld + hoped + partners_meld + table * min(0.9, share + 0.12)


def _cards_to_pass(view: View, trump: Suit) -> tuple[Card, ...]:
    """Choose the pass: the trump run's cards, aces, more trump, then pinochle halves."""
    seen: Counter[Card] = Counter()
    ranked = []
    for card in view.hand:
        if SUIT_OF[card] == trump:
            want = 2 if card[0] == "9" or seen[card] else 0
        else:
            want = 1 if card[0] == "A" else 3 if card in ("QS", "JD") else 4
        seen[card] += 1
        ranked.append((want, _lowness(card), card))
    return tuple(card for *_, card in sorted(ranked)[: view.give_count])


def _cards_to_discard(view: View, trump: Suit) -> tuple[Card, ...]:
    """Choose cards that cost no meld, trump or ace, from short suits so as to trump them."""
    rules, kept, given = view.rules, list(view.hand), []
    trick_worth = all_trick_points(rules) / hand_size(rules)

    def value_without(card: Card) -> tuple[float, int, int]:
        rest = kept.copy()
        rest.remove(card)
        tricks_lost = 1.5 * (SUIT_OF[card] == trump) + (card[0] == "A")
        length = sum(SUIT_OF[other] == SUIT_OF[card] for other in rest)
        meld = count_meld(rules, trump, rest).total
        return meld - tricks_lost * trick_worth, -length, CARD_POINTS[rules.counters][card]

    for _ in range(view.give_count):
        given.append(max(dict.fromkeys(kept), key=value_without))
        kept.remove(given[-1])
    return tuple(given)


def _cannot_make_it(view: View) -> bool:
    assert view.contract is not None
    meld = meld_by_side(view.rules, {seat: meld.total for seat, meld in view.melds.items()})
    ours = meld[SIDE_OF[view.rules.players][view.contract.seat]]
    return ours + all_trick_points(view.rules) < view.contract.amount


def _choose_lead(view: View, trump: Suit, cards: list[Card]) -> Card:
    """Cash sure winners, side suits first. Otherwise lose cheaply and save trump for the end."""
    out = _unseen_cards(view)
    for card in sorted(cards, key=lambda card: (SUIT_OF[card] == trump, _lowness(card))):
        if _is_top(card, out) and (SUIT_OF[card] == trump or not _gets_trumped(view, card, out)):
            return card
    points = CARD_POINTS[view.rules.counters]
    return min(cards, key=lambda card: (SUIT_OF[card] == trump, points[card], -_lowness(card)))


def _choose_follow(view: View, trump: Suit, cards: list[Card]) -> Card:
    """Put a counter on a trick that is safely ours, and otherwise lose cheaply."""
    assert view.leader is not None
    order = CLOCKWISE_FROM[view.rules.players][view.leader]
    to_come = [seat for seat in order[len(view.trick) + 1 :] if not _is_ours(view, seat)]
    out, points = _unseen_cards(view), CARD_POINTS[view.rules.counters]

    def merit(card: Card) -> tuple[int, int]:
        trick = (*view.trick, card)
        place = winner_index(trump, trick)
        best = trick[place]
        trumped = SUIT_OF[best] != SUIT_OF[trick[0]]
        safe = _is_ours(view, order[place]) and (not to_come or trumped or _is_top(best, out))
        if not safe:
            return -points[card], _lowness(card)
        # An ace can win a trick of its own, so it is not a counter to throw.
        return 100 + (points[card] if card[0] != "A" else -1), _lowness(card)

    return max(cards, key=merit)


def _lowness(card: Card) -> int:
    """Return a card's rank as a number, from 0 for an ace to 5 for a nine."""
    return RANKS.index(card[0])


def _is_ours(view: View, seat: Seat) -> bool:
    assert view.seat is not None
    if view.rules.players == 3 and view.contract:
        return (seat == view.contract.seat) == (view.seat == view.contract.seat)
    side_of = SIDE_OF[view.rules.players]
    return side_of[seat] == side_of[view.seat]


def _unseen_cards(view: View) -> Counter[Card]:
    played = [card for trick in view.tricks for card in trick.cards]
    buried = view.gave if view.widow else ()
    return Counter(deck_of(view.rules)) - Counter((*view.hand, *view.trick, *played, *buried))


def _is_top(card: Card, out: Counter[Card]) -> bool:
    """Whether no unseen card of its suit is higher."""
    return not any(card_of(rank, SUIT_OF[card]) in out for rank in RANKS[: _lowness(card)])


def _gets_trumped(view: View, card: Card, out: Counter[Card]) -> bool:
    """Whether an opponent has shown out of the suit while trump is still about."""
    suit, order = SUIT_OF[card], CLOCKWISE_FROM[view.rules.players]
    return any(SUIT_OF[other] == view.trump for other in out) and any(
        SUIT_OF[played] == view.trump and not _is_ours(view, seat)
        for trick in view.tricks
        if SUIT_OF[trick.cards[0]] == suit
        for seat, played in zip(order[trick.leader], trick.cards, strict=True)
    )
