"""Where a hand stands, in machine words, and how each action moves it on.

This only keeps the books. What is legal and what it scores is asked of `core.kernel`,
`hand.turn_rules`, `meld` and `hand.settlement`, as the decider asks it.

Seats are numbered clockwise from North, and -1 is nobody. A seat's side is `seat % sides`.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Final, Literal

from meldhall_engine.cards import CARDS
from meldhall_engine.core import kernel
from meldhall_engine.core.multiset import Multiset, bit_of, multiset_of, places_in
from meldhall_engine.core.seats import SIDES
from meldhall_engine.hand import turn_rules
from meldhall_engine.hand.scoring import CARD_POINTS, Unplayed, last_trick_bonus
from meldhall_engine.hand.settlement import meld_is_short, settle_play, settle_set_outright
from meldhall_engine.refusals import Invalid
from meldhall_engine.rules import Rules, deck_of, hand_size, widow_size
from meldhall_engine.simulation.actions import (
    AUCTION,
    BID,
    BUNCH,
    BURYING,
    GO_SET,
    MISDEAL,
    NAMING,
    OVER,
    PASS,
    PASSING,
    PHASES,
    PLAYING,
    RETURNING,
    TRUMP,
)
from meldhall_engine.simulation.melding import MeldCounter

if TYPE_CHECKING:
    from mypy_extensions import i64

Ending = Literal["made", "set", "went_set", "no_marriage", "short_meld", "no_bid", "misdeal"]

KINDS: Final = 24
_NINES: Final = 0o40_40_40_40
_KING_AND_QUEEN: Final = 0o14
_LONGEST_JUMP: Final = 1_000_000
_NOTHING: Final = Multiset()


class RuleConstants:
    """What every hand under one set of rules shares. Get it from `rule_constants_for`."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.players: i64 = rules.players
        self.sides: i64 = len(SIDES[rules.players])
        self.hand_size: i64 = hand_size(rules)
        self.widow_size: i64 = widow_size(rules)
        self.heading: i64 = kernel.must_beat_mode(rules.must_beat, rules.head_after_trump)
        self.deck = multiset_of(deck_of(rules))
        self.deck_places: list[int] = [CARDS.index(card) for card in deck_of(rules)]
        self.card_points: list[int] = [CARD_POINTS[rules.counters][card] for card in CARDS]
        self.last_trick_bonus: int = last_trick_bonus(rules)
        self.stage_after_trump: i64 = PHASES.index(turn_rules.phase_after_trump(rules))
        self.packet_size: i64 = turn_rules.cards_to_give(rules, PHASES[self.stage_after_trump])
        self.melder = MeldCounter(rules)
        self.zeros: list[int] = [0] * len(SIDES[rules.players])
        self.no_hands: list[Multiset] = []

    def __reduce__(self) -> tuple[object, ...]:
        return rule_constants_for, (self.rules,)


@lru_cache(maxsize=64)
def rule_constants_for(rules: Rules) -> RuleConstants:
    if not isinstance(rules, Rules):
        raise TypeError(f"Give `Rules`, as `choose_rules` returns them, and not {rules!r}.")
    return RuleConstants(rules)


class Position:
    """A hand's cards and history. Read the fields freely, and change them only by an action.

    Only `hands`, `plays`, `counters` and `tricks` are changed in place, so copies share the rest.
    """

    def __init__(
        self, tables: RuleConstants, dealer: i64, hands: list[Multiset], widow: Multiset
    ) -> None:
        self.tables = tables
        self.rules = tables.rules
        self.players = tables.players
        self.sides = tables.sides
        self.heading = tables.heading
        self.card_points = tables.card_points
        self.melder = tables.melder
        self.dealer = dealer
        self.hands = hands
        self.widow = widow
        self.stage: i64 = AUCTION
        self.actor: i64 = (dealer + 1) % tables.players

        # Each call is its seat, its action (PASS, BUNCH or BID) and any amount.
        self.calls: tuple[tuple[int, int, int], ...] = ()
        self.bidder: i64 = -1
        self.bid: i64 = 0
        self.spoken: i64 = 0
        self.passed_out: i64 = 0
        self.suit: i64 = -1
        self.trump: i64 = 0

        # A card leaves the giver's hand at once, and reaches the partner's with the whole packet.
        self.to_give: i64 = 0
        self.passed = _NOTHING
        self.returned = _NOTHING
        self.buried = _NOTHING
        self.at_meld = tables.no_hands
        self.meld = tables.zeros

        # Each play is `seat * KINDS + card`.
        self.plays: list[int] = []
        self.leader: i64 = -1
        self.winner: i64 = -1
        self.led: i64 = 0
        self.top: i64 = 0
        self.best: i64 = 0
        self.in_trick: i64 = 0
        self.trick_points: i64 = 0
        self.tricks_left = tables.hand_size
        self.counters = tables.zeros.copy()
        self.tricks = tables.zeros.copy()

        self.outcome: Ending | None = None
        self.side_scores = tables.zeros

    def copy_progress(self, other: Position) -> None:
        """Take over all that has happened in another position, apart from its cards."""
        self.stage = other.stage
        self.actor = other.actor
        self.calls = other.calls
        self.bidder = other.bidder
        self.bid = other.bid
        self.spoken = other.spoken
        self.passed_out = other.passed_out
        self.suit = other.suit
        self.trump = other.trump
        self.to_give = other.to_give
        self.passed = other.passed
        self.returned = other.returned
        self.buried = other.buried
        self.at_meld = other.at_meld
        self.meld = other.meld
        self.plays = other.plays.copy()
        self.leader = other.leader
        self.winner = other.winner
        self.led = other.led
        self.top = other.top
        self.best = other.best
        self.in_trick = other.in_trick
        self.trick_points = other.trick_points
        self.tricks_left = other.tricks_left
        self.counters = other.counters.copy()
        self.tricks = other.tricks.copy()
        self.outcome = other.outcome
        self.side_scores = other.side_scores

    def legal_cards(self) -> i64:
        """Return the mask of the cards that may be played or given."""
        if not PASSING <= self.stage <= PLAYING:
            return 0
        held = self.hands[self.actor].once
        if self.led:
            return kernel.playable(self.heading, self.trump, self.led, self.top, self.best, held)
        return held

    def legal_mask(self) -> i64:
        """Return a mask that has the bit of each legal action, apart from jump bids."""
        if self.stage > NAMING:
            cards = self.legal_cards()
            if not self.plays and turn_rules.going_set_is_open(
                self.rules, PHASES[self.stage], False
            ):
                return cards | bit_of(GO_SET)
            return cards
        hand = self.hands[self.actor]
        if self.stage == NAMING:
            mask = self.open_suits(hand) << TRUMP
        else:
            mask = bit_of(PASS)
            if self.lowest_bid():
                mask |= bit_of(BID)
            if turn_rules.bunch_is_open(self.rules, self.bidder >= 0):
                mask |= bit_of(BUNCH)
        spoken = self.spoken >> self.actor & 1 == 1
        if turn_rules.misdeal_is_open(self.rules, PHASES[self.stage], spoken, hand.size_in(_NINES)):
            mask |= bit_of(MISDEAL)
        return mask

    def allows(self, action: int) -> bool:
        if action > BID:
            return self.stage == AUCTION and self.amount_of(min(action, _LONGEST_JUMP)) > 0
        return action >= 0 and self.legal_mask() & bit_of(action) != 0

    def open_suits(self, hand: Multiset) -> i64:
        """Return a bit for each suit, from spades, that a bidder with this hand may name."""
        suits: i64 = 0
        suit: i64 = 0
        while suit < 4:
            married = hand.once >> 6 * suit & _KING_AND_QUEEN == _KING_AND_QUEEN
            if turn_rules.may_name_trump(self.rules, married):
                suits |= bit_of(suit)
            suit += 1
        return suits

    def lowest_bid(self) -> i64:
        """Return the amount of the action `BID`, or 0 if the bidding can go no higher."""
        return turn_rules.lowest_bid_over(self.rules, self.bid)

    def amount_of(self, action: i64) -> i64:
        """Return the amount of a bid or a jump bid, or 0 if it would be above the highest."""
        amount = self.lowest_bid()
        while amount and action > BID:
            amount = turn_rules.round_up_to_bid(self.rules, amount + 1)
            action -= 1
        return amount

    def step(self, action: i64) -> None:
        """Take an action that is known to be legal."""
        if action < TRUMP:
            if self.stage == PLAYING:
                self.play(action)
            else:
                self._give(bit_of(action))
        elif action < PASS:
            self._name_trump(action - TRUMP)
        elif action == MISDEAL:
            self._end("misdeal", self.tables.zeros)
        elif action == GO_SET:
            self._set_without_play("went_set")
        else:
            self.note_call(min(action, BID), self.amount_of(action) if action >= BID else 0)
            if self.actor < 0:
                self._close_auction()

    def play(self, card: i64) -> None:
        """Play a card that is known to be legal."""
        seat, bit = self.actor, bit_of(card)
        self.hands[seat].remove(bit)
        self.plays.append(seat * KINDS + card)
        self.trick_points += self.card_points[card]
        if not self.led:
            self.led = kernel.suit_of(bit)
            self.top = bit
            self.best = bit
            self.winner = seat
        else:
            if bit & kernel.beaters(self.trump, self.led, self.best):
                self.best = bit
                self.winner = seat
            self.top = kernel.top_after(self.led, self.top, bit)
        self.in_trick += 1
        if self.in_trick < self.players:
            self.actor = seat + 1 if seat + 1 < self.players else 0
        else:
            self._gather_trick()

    def award(self, seat: i64, amount: i64) -> None:
        """End the auction now with this contract. The bidder takes any widow."""
        self.note_contract(seat, amount)
        self.hands[seat] = self.hands[seat].plus(self.widow)
        if not self.open_suits(self.hands[seat]):
            self._count_meld()
            self._set_without_play("no_marriage")

    def score(self, side: i64) -> i64:
        """Return a side's score, which is 0 until the hand is over."""
        return self.side_scores[side]

    def margin(self, seat: i64) -> float:
        """Return the score of a seat's side, less the mean of the other sides'."""
        if not 0 <= seat < self.players:
            advice = "`actor` is -1 once the hand is over, so note it before then."
            raise Invalid("wrong_seats", f"No seat has the number {seat}. {advice}")
        ours = self.side_scores[seat % self.sides]
        total = 0
        for score in self.side_scores:
            total += score
        return ours - (total - ours) / (len(self.side_scores) - 1)

    def has_contract(self) -> bool:
        # A misdeal can end the hand in the auction, or when a stuck dealer is to name trump.
        if self.outcome == "misdeal":
            return self.bidder >= 0 and not self.spoken & bit_of(self.bidder)
        return self.stage != AUCTION and self.bidder >= 0

    def shown(self, seat: i64) -> Multiset:
        """Return the cards that a seat showed as meld."""
        return self.melder.shown(self.at_meld[seat], self.suit)

    def given_by(self, seat: i64) -> Multiset:
        """Return the cards that a seat has passed, returned or buried so far."""
        if seat == self.bidder:
            return self.returned if self.players == 4 else self.buried
        return self.passed if seat == self.bidder ^ 2 else _NOTHING

    def received_by(self, seat: i64) -> Multiset:
        """Return the packet that a seat has had from its partner."""
        if self.players != 4 or (self.to_give and self.actor == seat ^ 2):
            return _NOTHING
        return self.given_by(seat ^ 2)

    def packet(self) -> Multiset:
        """Return the cards so far in the packet that is being given."""
        return self.given_by(self.actor) if self.to_give else _NOTHING

    def set_packet(self, packet: Multiset) -> None:
        if self.stage == PASSING:
            self.passed = packet
        elif self.stage == RETURNING:
            self.returned = packet
        else:
            self.buried = packet

    def buried_points(self) -> int:
        points = 0
        for card in places_in(self.buried.once):
            points += self.card_points[card] * int(self.buried.count(bit_of(card)))
        return points

    def note_call(self, action: i64, amount: i64) -> None:
        """Record the actor's call and pass the turn, to -1 if that ends the auction."""
        seat = self.actor
        self.calls += ((int(seat), int(action), int(amount)),)
        self.spoken |= bit_of(seat)
        if action == PASS:
            self.passed_out |= bit_of(seat)
        elif action == BID:
            self.bidder = seat
            self.bid = amount
        self.actor = turn_rules.next_caller(
            self.rules, seat, len(self.calls), self.bidder, self.passed_out
        )

    def note_contract(self, seat: i64, amount: i64) -> None:
        self.bidder = seat
        self.bid = amount
        self.stage = NAMING
        self.actor = seat

    def note_trump(self, suit: i64) -> None:
        self.suit = suit
        self.trump = kernel.suit_of(bit_of(6 * suit))

    def begin(self, stage: i64) -> None:
        """Start to pass, return, bury or play."""
        self.stage = stage
        self.actor = self.bidder ^ 2 if stage == PASSING else self.bidder
        if stage == PLAYING:
            self.leader = self.bidder
            self._count_meld()
        else:
            self.to_give = self.tables.packet_size

    def _close_auction(self) -> None:
        if self.bidder >= 0:
            self.award(self.bidder, self.bid)
        elif turn_rules.sticks_dealer(self.rules):
            self.award(self.dealer, turn_rules.stuck_bid_amount(self.rules))
        else:
            self._end("no_bid", self.tables.zeros)

    def _name_trump(self, suit: i64) -> None:
        self.note_trump(suit)
        self._move_on(self.tables.stage_after_trump)

    def _give(self, bit: i64) -> None:
        self.hands[self.actor].remove(bit)
        packet = self.packet().copy()
        packet.add(bit)
        self.set_packet(packet)
        self.to_give -= 1
        if self.to_give:
            return
        if self.stage != BURYING:
            self.hands[self.actor ^ 2] = self.hands[self.actor ^ 2].plus(packet)
        self._move_on(RETURNING if self.stage == PASSING else PLAYING)

    def _move_on(self, stage: i64) -> None:
        self.begin(stage)
        if stage == PLAYING and meld_is_short(self.rules, self.meld[self.bidder % self.sides]):
            self._set_without_play("short_meld")

    def _count_meld(self) -> None:
        self.at_meld = [hand.copy() for hand in self.hands]
        meld = self.tables.zeros.copy()
        for seat, hand in enumerate(self.hands):
            meld[seat % len(meld)] += int(self.melder.points(hand, self.suit))
        self.meld = meld

    def _gather_trick(self) -> None:
        side = self.winner % self.sides
        self.counters[side] += int(self.trick_points)
        self.tricks[side] += 1
        self.actor = self.winner
        self.leader = self.winner
        self.winner = -1
        self.led = 0
        self.top = 0
        self.best = 0
        self.in_trick = 0
        self.trick_points = 0
        self.tricks_left -= 1
        if self.tricks_left:
            return
        bidders = self.bidder % self.sides
        counters, bonus = self.counters.copy(), self.tables.zeros.copy()
        counters[bidders] += self.buried_points()
        bonus[side] = self.tables.last_trick_bonus
        made, scores = settle_play(
            self.rules, self.bid, bidders, self.meld, counters, self.tricks, bonus
        )
        self._end("made" if made else "set", scores)

    def _set_without_play(self, why: Unplayed) -> None:
        bidders = self.bidder % self.sides
        self._end(
            why, settle_set_outright(self.rules, self.bid, bidders, self.meld, self.tables.zeros)
        )

    def _end(self, outcome: Ending, scores: list[int]) -> None:
        self.stage = OVER
        self.actor = -1
        self.outcome = outcome
        self.side_scores = scores
