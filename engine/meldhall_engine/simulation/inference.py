"""What a seat has seen proves about the cards that it has not, and drawing deals that fit.

Of the position, this reads only what the seat knows. What it draws is each hidden hand as it was
when the meld was shown, or before that, as it is with any unfinished packet taken back.

Every shuffle that fits is equally likely. The copies of a card are different cards to a shuffle, so
a hand that was dealt `n` of a kind has its weight divided by `n!`. A packet that the seat did not
see is taken to be chosen at random.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Final

from meldhall_engine.core import kernel
from meldhall_engine.core.multiset import EVERY_KIND, Multiset, bit_of, lowest_place, places_in
from meldhall_engine.core.seats import SEATS, Seat
from meldhall_engine.refusals import Invalid
from meldhall_engine.simulation.actions import AUCTION, BURYING, PASSING, PLAYING, RETURNING
from meldhall_engine.simulation.dealing import Allocation, CardGroup, Dealer, MeldCondition
from meldhall_engine.simulation.position import KINDS, Position

if TYPE_CHECKING:
    from mypy_extensions import i64

# For some seats, 24 factors: how many times as likely each copy of a card is to be in that hand.
Lean = Mapping[Seat, Sequence[float]]

_PLACES: Final = 3
_FACTORIALS: Final = [1.0, 1.0, 2.0, 6.0, 24.0]
_MOST_ATTEMPTS: Final = 5_000_000
_MOST_ATTEMPTS_IN_DOUBT: Final = 50_000


class _Place:
    """A hidden hand, or with a `seat` of -1 the widow or the buried cards."""

    def __init__(self, seat: i64, size: i64) -> None:
        self.seat = seat
        self.size = size
        self.least = Multiset()
        self.most = Multiset(EVERY_KIND, EVERY_KIND, EVERY_KIND, EVERY_KIND)
        self.played = Multiset()
        # The seat saw these cards come into the hand and leave it, since the deal.
        self.got = Multiset()
        self.gave = Multiset()
        self.lean: list[float] = []

    def had_no_more(self, kinds: i64, than: Multiset) -> None:
        most = self.most
        most.once &= ~kinds | than.once
        most.twice &= ~kinds | than.twice
        most.thrice &= ~kinds | than.thrice
        most.four &= ~kinds | than.four


class HiddenCardSampler:
    """All that one seat can prove about a position.

    Where reneges are possible, the cards played are trusted to be legal only while a deal fits.
    """

    def __init__(
        self, position: Position, seat: i64, lean: Lean, may_renege: bool, with_partner: bool
    ) -> None:
        self._position = position
        self._seat = seat
        self._in_doubt = may_renege
        self._lean = lean
        self._places = _places(position, seat, True, lean)
        self._open_seats = bit_of(seat)
        if with_partner:
            self._open_seats |= bit_of(seat ^ 2)
            self._places[1].least = _whole_hand(position, seat ^ 2).copy()
            self._places[1].most = self._places[1].least.copy()
        self._dealer = _dealer(position, seat, self._places)

    def deal_into(self, drawn: Position, random: Callable[[], float]) -> None:
        """Give new hidden cards to a copy of the position."""
        attempts = _MOST_ATTEMPTS_IN_DOUBT if self._in_doubt else _MOST_ATTEMPTS
        for _ in range(attempts if self._dealer.weight > 0.0 else 0):
            way = self._dealer.attempt(random)
            if way is not None and self._lay_out(way, drawn, random):
                return
        if not self._in_doubt:
            raise Invalid("impossible_view", "No deal fits what this seat has seen.")
        self._in_doubt = False
        self._places = _places(self._position, self._seat, False, self._lean)
        self._dealer = _dealer(self._position, self._seat, self._places)
        self.deal_into(drawn, random)

    def _lay_out(self, way: Allocation, drawn: Position, random: Callable[[], float]) -> bool:
        """Put the cards in their places, and say whether the bidder could have come this far."""
        seat, stage, bidder = self._seat, drawn.stage, drawn.bidder
        hands = [_whole_hand(self._position, seat)] * drawn.players
        for number, place in enumerate(self._places):
            share = way.share(number)
            if place.seat >= 0:
                hands[place.seat] = share
                drawn.hands[place.seat] = share.minus(place.played)
            elif stage == AUCTION:
                drawn.widow = share
            elif place.size:
                drawn.buried = share
        if stage == AUCTION:
            return True
        if stage == PLAYING:
            drawn.at_meld = hands
        if PASSING <= stage <= BURYING and not self._open_seats & bit_of(drawn.actor):
            _begin_packet(drawn, random)

        # Undo the packets, to find the hand with which the bidder named trump.
        naming = hands[bidder]
        if drawn.tables.stage_after_trump == PASSING and stage >= RETURNING:
            unseen, size = seat % 2 != bidder % 2, drawn.tables.packet_size
            if stage == PLAYING:
                if unseen:
                    drawn.returned = _pick(hands[bidder ^ 2], size, random)
                naming = naming.plus(drawn.returned)
            if unseen:
                drawn.passed = _pick(naming, size, random)
            naming = naming.minus(drawn.passed)
        elif stage == PLAYING:
            naming = naming.plus(drawn.buried)
        suits = drawn.open_suits(naming)
        return (suits if drawn.suit < 0 else suits & bit_of(drawn.suit)) != 0


def kinds_lacking(position: Position, seat: i64) -> i64:
    """Return the kinds that a seat's legal play has shown everybody that it does not hold."""
    place = _Place(seat, 0)
    _read_play(position, place, True)
    return EVERY_KIND & ~place.most.minus(place.played).once & ~place.played.four


def _whole_hand(position: Position, seat: i64) -> Multiset:
    """Return the seat's own hand, at the moment for which the hidden hands are drawn."""
    if position.stage == PLAYING:
        return position.at_meld[seat]
    hand = position.hands[seat]
    return hand.plus(position.packet()) if seat == position.actor else hand


def _places(position: Position, seat: i64, trust_play: bool, lean: Lean) -> list[_Place]:
    """Return the three places that the seat cannot see. The last may have no room."""
    tables, stage, bidder = position.tables, position.stage, position.bidder
    places: list[_Place] = []
    for step in range(1, position.players):
        place = _Place((seat + step) % position.players, tables.hand_size)
        places.append(place)
        place.lean = [float(factor) for factor in lean.get(SEATS[4][place.seat], ())]
        if stage == RETURNING and place.seat % 2 == bidder % 2:
            place.size += tables.packet_size if place.seat == bidder else -tables.packet_size
        if stage >= RETURNING and tables.players == 4 and place.seat == seat ^ 2:
            returned = position.returned if stage == PLAYING else Multiset()
            if seat == bidder:
                place.got, place.gave = returned, position.passed
                place.least.include(returned)
            elif place.seat == bidder:
                place.got, place.gave = position.passed, returned
        if stage != AUCTION and place.seat == bidder and tables.widow_size:
            place.got = position.widow
            place.size += 0 if stage == PLAYING else tables.widow_size
        if stage == PLAYING:
            _read_play(position, place, trust_play)
            place.least.include(place.played)
            place.least.include(position.shown(place.seat))
    if len(places) < _PLACES:
        hidden = stage == AUCTION or (stage == PLAYING and seat != bidder)
        places.append(_Place(-1, tables.widow_size if hidden else 0))
        if not hidden:
            places[-1].most = Multiset()
    return places


def _read_play(position: Position, place: _Place, trust: bool) -> None:
    """Note the place's cards, and that it lacked any card that would have made one a renege."""
    trump = position.trump
    led: i64 = 0
    top: i64 = 0
    best: i64 = 0
    for number, play in enumerate(position.plays):
        bit = bit_of(play % KINDS)
        leading = number % int(position.players) == 0
        if play // KINDS == place.seat:
            if trust and not leading:
                lacked = kernel.cards_shown_lacking(position.heading, trump, led, top, best, bit)
                place.had_no_more(lacked, place.played)
            place.played.add(bit)
        if leading:
            led, top, best = kernel.suit_of(bit), bit, bit
        else:
            best = bit if bit & kernel.beaters(trump, led, best) else best
            top = kernel.top_after(led, top, bit)


def _dealer(position: Position, seat: i64, places: list[_Place]) -> Dealer:
    unseen = position.tables.deck.minus(_whole_hand(position, seat))
    if position.stage == PLAYING and seat == position.bidder:
        unseen = unseen.minus(position.buried)
    conditions = _meld_conditions(position, places, unseen) if position.stage == PLAYING else []
    # The buried cards came out of the bidder's hand, so they were dealt with it.
    burier: i64 = -1
    if position.stage == PLAYING and places[2].seat < 0 and places[2].size:
        burier = 0 if places[0].seat == position.bidder else 1
    groups = [
        _ways_to_share(bit_of(card), unseen.count(bit_of(card)), places, burier)
        for card in range(KINDS)
    ]
    return Dealer(groups, conditions, places[0].size, places[1].size)


def _meld_conditions(
    position: Position, places: list[_Place], unseen: Multiset
) -> list[MeldCondition]:
    """Return what the meld rules out. One card that would have changed it is simply barred."""
    conditions: list[MeldCondition] = []
    for part in position.melder.parts(position.suit):
        for number, place in enumerate(places):
            if place.seat < 0:
                continue
            free = unseen
            for other in places:
                if other is not place:
                    free = free.minus(other.least)
            place.had_no_more(EVERY_KIND, free)
            worth = part.worth(position.shown(place.seat))
            for card in places_in(part.kinds):
                bit, allowed = bit_of(card), place.least.copy()
                while allowed.count(bit) < place.most.count(bit):
                    allowed.add(bit)
                    if part.worth(allowed) is not worth:
                        allowed.remove(bit)
                        place.had_no_more(bit, allowed)
            if part.worth(place.most) is not worth or part.worth(place.least) is not worth:
                conditions.append(MeldCondition(number, part, worth))
    return conditions


def _ways_to_share(bit: i64, copies: i64, places: list[_Place], burier: i64) -> CardGroup:
    one, two, three = places[0], places[1], places[2]
    ways: list[Allocation] = []
    for first in range(one.least.count(bit), min(copies, one.most.count(bit)) + 1):
        for second in range(two.least.count(bit), min(copies - first, two.most.count(bit)) + 1):
            third = copies - first - second
            if not three.least.count(bit) <= third <= three.most.count(bit):
                continue
            weight = _weight(one, bit, first, third if burier == 0 else 0)
            weight *= _weight(two, bit, second, third if burier == 1 else 0)
            if burier < 0:
                weight *= _weight(three, bit, third, 0)
            if weight > 0.0:
                ways.append(
                    Allocation(
                        _copies(bit, first), _copies(bit, second), _copies(bit, third), weight
                    )
                )
    return CardGroup(bit, ways)


def _weight(place: _Place, bit: i64, held: i64, buried: i64) -> float:
    """Count, in proportion, the shuffles and burials that leave a place with these copies."""
    dealt = held + buried + place.gave.count(bit) - place.got.count(bit)
    if not 0 <= dealt < len(_FACTORIALS):
        return 0.0
    burials = _FACTORIALS[held + buried] / (_FACTORIALS[held] * _FACTORIALS[buried])
    weight = burials / _FACTORIALS[dealt]
    for _ in range(held if place.lean else 0):
        weight *= place.lean[lowest_place(bit)]
    return weight


def _copies(bit: i64, count: i64) -> Multiset:
    return Multiset(
        bit if count > 0 else 0,
        bit if count > 1 else 0,
        bit if count > 2 else 0,
        bit if count > 3 else 0,
    )


def _begin_packet(drawn: Position, random: Callable[[], float]) -> None:
    """Set aside the cards that a hidden hand has so far chosen to give."""
    hand = drawn.hands[drawn.actor]
    packet = _pick(hand, drawn.tables.packet_size - drawn.to_give, random)
    drawn.hands[drawn.actor] = hand.minus(packet)
    drawn.set_packet(packet)


def _pick(hand: Multiset, size: i64, random: Callable[[], float]) -> Multiset:
    """Choose some of a hand's cards at random."""
    picked = Multiset()
    left = hand.size()
    for kinds in (hand.once, hand.twice, hand.thrice, hand.four):
        while kinds and size:
            if random() * float(left) < float(size):
                picked.add(kinds & -kinds)
                size -= 1
            kinds &= kinds - 1
            left -= 1
    return picked
