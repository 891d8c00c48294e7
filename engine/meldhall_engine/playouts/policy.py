"""The rule-of-thumb player of every phase, with its noise."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Final

from meldhall_engine.core.multiset import bit_of, count_bits, lowest_place
from meldhall_engine.playouts.bidding import Appraiser
from meldhall_engine.playouts.packets import card_to_give
from meldhall_engine.playouts.playing import CardPlayer
from meldhall_engine.rules import Rules
from meldhall_engine.simulation.actions import (
    AUCTION,
    BID,
    BUNCH,
    GO_SET,
    MISDEAL,
    NAMING,
    OVER,
    PASS,
    PLAYING,
    TRUMP,
)
from meldhall_engine.simulation.simulation import Simulation

if TYPE_CHECKING:
    from mypy_extensions import i64

# Lehmer's generator. Its products fit 64 bits, so it runs the same compiled and plain.
_MODULUS: Final = (1 << 31) - 1
_MULTIPLIER: Final = 48271
# House rules with huge melds and tiny raises could make one auction last for minutes.
_MOST_CALLS: Final = 400

_appraiser_for: Final = lru_cache(maxsize=64)(Appraiser)


class Policy:
    """Chooses for whichever seat is to move, from what that seat may know.

    `call_noise` is the chance that a call is a toss-up between passing and the lowest bid, and
    `card_noise` the chance of playing any legal card. Only they depend on the seed.
    """

    def __init__(
        self, rules: Rules, seed: int = 0, call_noise: float = 0.0, card_noise: float = 0.0
    ) -> None:
        self.appraiser: Appraiser = _appraiser_for(rules)
        self._player = CardPlayer()
        self._call_noise: i64 = int(call_noise * _MODULUS)
        self._card_noise: i64 = int(card_noise * _MODULUS)
        self._state: i64 = 1
        # Each seat's reach in the auction under way, or -1 until it is needed.
        self._reaches = [-1, -1, -1, -1]
        self.reseed(seed)

    def reseed(self, seed: int) -> None:
        """Start the noise afresh. Neighbouring seeds give unrelated noise."""
        mixed = (seed + 1) * 0x9E3779B97F4A7C15 % (1 << 64)
        mixed = (mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9 % (1 << 64)
        self._state = (mixed >> 16) % (_MODULUS - 1) + 1

    def choose(self, sim: Simulation) -> int:
        """Return a legal action for the seat to move."""
        if sim.stage != PLAYING:
            self._reaches = [-1, -1, -1, -1]
            return self._choose_before_play(sim)
        if self._gives_up(sim):
            return GO_SET
        self._player.catch_up(sim)
        return lowest_place(self._choose_card(sim))

    def play_to_lead(self, sim: Simulation) -> None:
        """Play on until the first card is to be led, or the hand is over."""
        self._reaches = [-1, -1, -1, -1]
        last_call = len(sim.calls) + _MOST_CALLS
        while sim.stage < PLAYING:
            if sim.stage == AUCTION and len(sim.calls) >= last_call:
                sim.award(sim.bidder, sim.bid)
            else:
                sim.step(self._choose_before_play(sim))

    def play_out(self, sim: Simulation) -> None:
        """Play on until the hand is over."""
        self.play_to_lead(sim)
        if sim.stage == PLAYING and self._gives_up(sim):
            sim.step(GO_SET)
        if sim.stage == PLAYING:
            self._player.catch_up(sim)
            self._play_cards(sim)

    def after(self, sim: Simulation, action: int) -> Simulation:
        """Return a copy of the hand in which this legal action was taken, played to its end."""
        sim = sim.copy()
        if sim.stage == PLAYING and action != GO_SET:
            self._player.catch_up(sim)
            self._player.watch(sim, bit_of(action))
            sim.play(action)
            self._play_cards(sim)
        else:
            sim.step(action)
            self.play_out(sim)
        return sim

    def total_scores(self, sim: Simulation, times: int) -> list[int]:
        """Play out this many copies of the hand, and return the sum of each side's scores."""
        totals = [0] * int(sim.sides)
        for _ in range(times):
            played = sim.copy()
            self.play_out(played)
            for side in range(len(totals)):
                totals[side] += int(played.score(side))
        return totals

    def _play_cards(self, sim: Simulation) -> None:
        while sim.stage != OVER:
            card = self._choose_card(sim)
            self._player.watch(sim, card)
            sim.play(lowest_place(card))

    def _choose_card(self, sim: Simulation) -> i64:
        cards = sim.legal_cards()
        if not cards & (cards - 1):
            return cards
        if self._card_noise and self._roll() < self._card_noise:
            skip = self._roll() % count_bits(cards)
            while skip:
                cards, skip = cards & (cards - 1), skip - 1
            return cards & -cards
        return self._player.choose(sim, cards)

    def _gives_up(self, sim: Simulation) -> bool:
        """Whether the bidder may go set, and would need more than all the tricks."""
        if sim.plays or not sim.legal_mask() >> GO_SET & 1:
            return False
        meld: i64 = sim.meld[sim.bidder % sim.sides]
        return meld + self.appraiser.table < sim.bid

    def _choose_before_play(self, sim: Simulation) -> i64:
        if sim.stage > NAMING:
            return lowest_place(card_to_give(sim, self.appraiser.table))
        legal = sim.legal_mask()
        if legal >> MISDEAL & 1:
            return MISDEAL
        if sim.stage == AUCTION:
            return self._choose_call(sim, legal)
        return TRUMP + self.appraiser.best_suit(sim.melder, sim.hands[sim.actor])[0]

    def _choose_call(self, sim: Simulation, legal: i64) -> i64:
        if not legal >> BID & 1:
            return PASS
        if self._call_noise and self._roll() < self._call_noise:
            return BID if self._roll() & 1 else PASS
        if sim.bidder >= 0 and sim.bidder % sim.sides == sim.actor % sim.sides:
            return PASS
        reach: i64 = self._reaches[sim.actor]
        if reach < 0:
            reach = self.appraiser.best_suit(sim.melder, sim.hands[sim.actor])[1]
            self._reaches[sim.actor] = reach
        if reach >= sim.lowest_bid():
            return BID
        return BUNCH if legal >> BUNCH & 1 else PASS

    def _roll(self) -> i64:
        self._state = self._state * _MULTIPLIER % _MODULUS
        return self._state
