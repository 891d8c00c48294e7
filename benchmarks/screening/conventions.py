"""An honest pair, made to look as much like cheats as the law allows.

Its first bid jumps to send a message, and its spare cards show aces. It also reads the pass and
everybody's play. Then it chooses by the screen's own yardsticks, in the deals that fit all that.
Of other seats it reads only their calls, meld and cards played.
"""

from collections.abc import Callable, Iterator
from random import Random

from benchmarks.screening.searchers import DEALS, Searcher
from meldhall_engine.core.kernel import SPADES, beaters, suit_of
from meldhall_engine.core.multiset import Multiset, count_bits, lowest_place, places_in
from meldhall_engine.core.seats import SEATS
from meldhall_engine.hand.turn_rules import lowest_bid_over, round_up_to_bid
from meldhall_engine.playouts.ranks import ACES, JACKS, KINGS, NINES, QUEENS, TENS
from meldhall_engine.rules import Rules
from meldhall_engine.simulation import Simulation
from meldhall_engine.simulation.actions import AUCTION, BID, PLAYING, RETURNING

# A hand's message is the number of steps that its first bid jumps.
Convention = Callable[[Multiset], int]

_SUITS = [SPADES << 6 * suit for suit in range(4)]
_SPARE = QUEENS | JACKS | NINES
_DRAWS = 6 * DEALS


def asking_for_a_king(hand: Multiset) -> int:
    """Name the first suit with a queen and no king, which tells the partner what to pass."""
    lonely = hand.once & QUEENS & ~(hand.once << 1)
    return lowest_place(lonely) // 6 + 1 if lonely else 0


def showing_strength(hand: Multiset) -> int:
    """Name the suit with the most aces, and of those the longest."""
    return 1 + max(
        range(4), key=lambda n: (hand.size_in(_SUITS[n] & ACES), hand.size_in(_SUITS[n]))
    )


class Signaller(Searcher):
    def __init__(self, rules: Rules, convention: Convention) -> None:
        super().__init__(rules)
        self._convention = convention

    def __call__(self, sim: Simulation, rng: Random) -> list[int]:
        hand = sim.hands[sim.actor]
        if sim.stage == AUCTION:
            if not sim.spoken >> sim.actor & 1 and sim.amount_of(BID + 4):
                return [BID + self._convention(hand)]
            return self.usual(sim, rng)
        actions = super().__call__(sim, rng)
        if sim.stage == PLAYING and sim.led and (bit := 1 << actions[0]) & _SPARE:
            # Of its spare cards in a suit, the highest shows an ace and the lowest denies one.
            spare = sim.legal_cards() & _SPARE & suit_of(bit)
            has_ace = hand.once & _ace_asked_about(sim, bit)
            return [lowest_place(spare) if has_ace else places_in(spare)[-1]]
        return actions

    def deals(self, sim: Simulation, rng: Random) -> list[Simulation]:
        partner = sim.actor ^ 2
        message, signals, lacks = _message(sim, partner), list(_signals(sim, partner)), _lacks(sim)

        def misfit(deal: Simulation) -> int:
            hands = deal.hands
            held = hands[partner].once
            wrong = sum(1 for had, ace, says in signals if held & had and bool(held & ace) != says)
            if message is not None:
                wrong += self._convention(_as_dealt(deal, partner)) != message
            return 4 * wrong + sum(count_bits(hands[seat].once & kinds) for seat, kinds in lacks)

        sampler = sim.sampler_for(SEATS[4][sim.actor])
        return sorted((sampler.draw(rng) for _ in range(_DRAWS)), key=misfit)[:DEALS]


def _as_dealt(deal: Simulation, seat: int) -> Multiset:
    hand = deal.at_meld[seat] if deal.stage == PLAYING else deal.hands[seat]
    return hand.plus(deal.given_by(seat)).minus(deal.received_by(seat))


def _message(sim: Simulation, seat: int) -> int | None:
    high = 0
    for caller, action, amount in sim.calls:
        if caller == seat:
            steps, bid = 0, lowest_bid_over(sim.rules, high)
            while 0 < bid < amount:
                steps, bid = steps + 1, round_up_to_bid(sim.rules, bid + 1)
            return steps if action == BID else None
        high = amount or high
    return None


def _ace_asked_about(sim: Simulation, bit: int) -> int:
    suits = _SUITS[lowest_place(bit) // 6 + 1 :] + _SUITS
    return next(suit for suit in suits if suit != sim.trump) & ACES


def _signals(sim: Simulation, seat: int) -> Iterator[tuple[int, int, bool]]:
    """Yield for each signal the cards that it was chosen over, the ace, and if that is held."""
    for place, play in enumerate(sim.plays):
        if place % 4 and play // 24 == seat and (bit := 1 << play % 24) & _SPARE:
            ace, spare = _ace_asked_about(sim, bit), _SPARE & suit_of(bit)
            if seat * 24 + lowest_place(ace) not in sim.plays[place:]:
                yield spare & bit - 1, ace, False
                if any(each % 24 < play % 24 for each in _in_suit_before(sim, place)):
                    yield spare & -bit << 1, ace, True


def _in_suit_before(sim: Simulation, place: int) -> list[int]:
    """The trick's earlier cards in a card's suit. Only one below them was surely a free choice."""
    suit = sim.plays[place] % 24 // 6
    return [each for each in sim.plays[place - place % 4 : place] if each % 24 // 6 == suit]


def _lacks(sim: Simulation) -> list[tuple[int, int]]:
    """Guess what each hidden seat lacks, from what it would have passed or played."""
    lacks = [0] * 4
    if sim.stage >= RETURNING and sim.rules.pass_cards:
        lacks[sim.bidder ^ 2] = sim.trump | ACES
    led = best = winner = 0
    for place, play in enumerate(sim.plays):
        seat, bit = play // 24, 1 << play % 24
        if not place % 4:
            led, best, winner = suit_of(bit), bit, seat
            lacks[seat] |= 0 if bit & (ACES | sim.trump) else ACES & ~sim.trump
        elif bit & beaters(sim.trump, led, best):
            best, winner = bit, seat
        elif winner == seat ^ 2:
            lacks[seat] |= suit_of(bit) & (KINGS | TENS) if bit & _SPARE else 0
        elif not bit & _SPARE:
            lacks[seat] |= suit_of(bit) & _SPARE
    return [(seat, kinds) for seat, kinds in enumerate(lacks) if kinds and seat != sim.actor]
